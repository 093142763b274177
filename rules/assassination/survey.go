package assassination

import (
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// Quarry returns the warrior whom the assassins came for, or nil if the view does not show him.
func Quarry(v *rules.View) *rules.Model {
	for i := range v.Models {
		if m := &v.Models[i]; m.Has(Target) {
			return m
		}
	}
	return nil
}

// Threatened returns the defender whom an assassin last charged or, failing that, shot at from hiding. It is nil
// if there is none, or if he has left the table.
func Threatened(v *rules.View) *rules.Model {
	if len(v.Markers) == 0 {
		return nil
	}
	// A view lists the shots in order, and then the charge.
	if m := &v.Models[v.Markers[len(v.Markers)-1].Model]; m.OnTable() {
		return m
	}
	return nil
}

// Field returns the table without the band where chits start.
func Field(v *rules.View) table.Box { return v.Table.Bounds().Grow(-chitDepth) }

// Advanced reports whether a chit is on the table, and in the Field.
func Advanced(v *rules.View, chit *rules.Model) bool {
	return chit.OnTable() && Field(v).Holds(chit.At)
}

// Prospect is what an assassin who stood at some point would face.
type Prospect struct {
	// Seen is whether he would have sight of the target.
	Seen bool
	// Guards counts the defenders placed to intercept a straight charge at the target.
	Guards int
	// Nearest is the gap to the nearest standing defender who is not in combat. It is very large if there is none.
	Nearest table.Dist
}

// Cordon is a target with the defenders who are free to act, for weighing the prospects from several points.
type Cordon struct {
	table  *table.Table
	target table.Point
	// guards holds the places of the n others, and alert is whether the target is free to act himself.
	guards [warband.MaxWarriors]table.Point
	n      int
	alert  bool
}

// Take makes c the cordon round a target.
func (c *Cordon) Take(v *rules.View, target *rules.Model) {
	c.table, c.target, c.n, c.alert = v.Table, target.At, 0, false
	for i := range scan.Standing().Without(rules.Engaged | rules.Fleeing).Of(Defender).Among(v.Models[:len(v.Models)-Chits]).All() {
		if i == int(target.ID) {
			c.alert = true
		} else {
			c.guards[c.n] = v.Models[i].At
			c.n++
		}
	}
}

// From works out the prospect from p.
func (c *Cordon) From(p table.Point) Prospect {
	const bases, interceptRange = table.Inch, 2 * table.Inch
	const reach = int64(bases + interceptRange)
	line, nearest := c.target.Toward(p, bases).Sub(p), int64(table.Far)*int64(table.Far)
	if step := c.target.Sub(p); c.alert {
		nearest = step.Dot(step)
	}
	// This is Base.Crosses for each guard, with one root for all and no branch.
	guards, whole, wide := 0, line.Dot(line), reach*int64(line.Len())
	for _, at := range c.guards[:c.n] {
		step := at.Sub(p)
		away, ahead, aside := step.Dot(step), line.Dot(step), line.Cross(step)
		miss := max(aside, -aside) - wide
		if ahead >= whole {
			miss = away - 2*ahead + whole - reach*reach
		}
		if ahead <= 0 {
			miss = away - reach*reach
		}
		guards, nearest = guards-int(miss>>63), min(nearest, away)
	}
	gap := table.Dist(math.Sqrt(float64(nearest))) // exact, as in table.Point.Len
	return Prospect{c.table.Sees(p, c.target), guards, gap - bases}
}

// ProspectAt works out the prospect from one point.
func ProspectAt(v *rules.View, p table.Point, target *rules.Model) Prospect {
	var c Cordon
	c.Take(v, target)
	return c.From(p)
}

// Watch is the guard that is kept on a chit.
type Watch struct {
	// Need is the best spotting roll of the defenders who have had their move in this turn, as SpotNeed gives it.
	Need int
	// Shooters counts the defenders who have it in range and in sight, and have not given up their shot.
	Shooters int
}

// WatchOn works out the watch on a chit, leaving out the model that is deciding.
func WatchOn(v *rules.View, chit *rules.Model) Watch {
	w := Watch{Need: 7}
	for i := range scan.Standing().Of(Defender).Among(v.Models[:len(v.Models)-Chits]).All() {
		o := &v.Models[i]
		if o.ID == v.Decision.Actor {
			continue
		}
		if o.Has(rules.Acted) && o.Within(chit, 2*o.WalkReach()) {
			w.Need = min(w.Need, SpotNeed(o, o.Gap(chit)))
		}
		if warband.MayShoot(o) && o.Within(chit, o.Missiles[0].Range) && v.Table.Sees(o.At, chit.At) {
			w.Shooters++
		}
	}
	return w
}
