package tabletop

import (
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// aim shows where an action would lead.
func (g *game) aim(decision int, action replay.Action) (*guide.Preview, error) {
	a, err := g.intend(decision, action)
	if err != nil {
		return nil, err
	}
	return guide.Foresee(g.live.Decision(), a)
}

// nearestIn brings a point into a zone, since some zones are strips too thin to hit.
func nearestIn(z *rules.Zone, p table.Point) table.Point {
	const rounding = 4
	if c := z.Circle; c.Radius != 0 && !c.At.Within(p, c.Radius) {
		p = c.At.Toward(p, c.Radius-rounding)
	}
	if p = z.Area.Clamp(p); z.Hole.Encloses(p) {
		p = z.Hole.Rim(p)
	}
	return p
}
