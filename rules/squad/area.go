package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	blastRadius = 3 * table.Inch / 2
	// The template is a teardrop: a cone from the firer's base, capped by a circle.
	templateLength = 8 * table.Inch
	templateRadius = 5 * table.Inch / 4
	coneLength     = templateLength - templateRadius
)

// Area is the ground under a blast marker or a template.
type Area struct {
	// disc is the blast marker, or the round end of a template whose point is at tip.
	disc table.Base
	tip  table.Point
	// firer is the unit behind a template, which it passes over, or None for a blast.
	firer rules.ID
}

// Touches reports whether any of a model's base is under the area.
func (a *Area) Touches(m *rules.Model) bool {
	if a.firer == rules.None {
		return a.disc.Overlaps(m.Base())
	}
	if m.Unit == a.firer || !m.At.Within(a.tip, templateLength+m.Radius) {
		return false
	}
	axis, v := a.disc.At.Sub(a.tip), m.At.Sub(a.tip)
	along, aside := table.Dist(axis.Dot(v)/int64(coneLength)), table.Dist(axis.Cross(v)/int64(coneLength))
	inCone := along >= 0 && along <= coneLength && max(aside, -aside) < along*templateRadius/coneLength+m.Radius
	return inCone || a.disc.Overlaps(m.Base())
}

// covers reports whether a model that the area touches is hit without a roll.
func (a *Area) covers(m *rules.Model) bool {
	return a.firer != rules.None || m.At == a.disc.At ||
		m.Radius <= blastRadius && m.At.Within(a.disc.At, blastRadius-m.Radius)
}

// bestArea centres a marker or template on the model, in range and sight, that puts most of the target under it.
// A friend under it counts for two enemies, and the firer holds fire rather than do more harm than good.
func (g *Game) bestArea(m *rules.Model, w *rules.Weapon, target *rules.Unit) (best Area, found bool) {
	most, r, s := 0, g.roster(target), g.sight()
	for _, mark := range r.all() {
		if !m.Within(mark, w.Range) {
			continue
		}
		area := Area{disc: table.Base{At: mark.At, Radius: blastRadius}, firer: rules.None}
		if w.Has(rules.Template) {
			area.tip, area.firer = m.At.Toward(mark.At, m.Radius), m.Unit
			area.disc = table.Base{At: m.At.Toward(mark.At, m.Radius+coneLength), Radius: templateRadius}
		}
		worth := 0
		for i := range g.Models {
			switch o := &g.Models[i]; {
			case !o.OnTable() || !area.Touches(o):
			case o.Unit == mark.Unit:
				worth++
			case o.Seat == m.Seat || o.Holder != rules.None && g.Models[o.Holder].Seat == m.Seat:
				worth -= 2
			}
		}
		if worth > most && s.sees(m, mark) {
			best, most = area, worth
		}
	}
	return best, most > 0
}

// lay puts an area down. Each unit takes a hit for each of its models that is caught, whoever then falls. If
// the mission plans steps, the volley waits for them.
func (g *Game) lay(area Area, firer *rules.Model, target *rules.Unit) (interrupted bool) {
	if area.firer == rules.None {
		g.Say(placesBlast, firer, "lands a blast on", g.Lead(target))
	} else {
		g.Say(laysTemplate, firer, "lays a template over", g.Lead(target))
	}
	for i := range g.soldiers {
		m := &g.Models[i]
		if !m.OnTable() || !area.Touches(m) {
			continue
		}
		caught := area.covers(m)
		if !caught {
			_, caught = g.AtLeast(partialHit, firer, m, 4)
		}
		if caught {
			g.volley.hits[m.Unit]++
		}
	}
	g.Then(Step{Op: opVolley})
	planned := g.pending
	if g.mission.Marked(area); g.pending > planned {
		return true
	}
	g.pending--
	return false
}
