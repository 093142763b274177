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

// Advanced reports whether a chit is on the table, and clear of the band where chits start.
func Advanced(v *rules.View, chit *rules.Model) bool {
	return chit.OnTable() && v.Table.Bounds().Grow(-chitDepth).Holds(chit.At)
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

// ProspectAt works out the prospect from p.
func ProspectAt(v *rules.View, p table.Point, target *rules.Model) Prospect {
	const bases, interceptRange = table.Inch, 2 * table.Inch
	stop, warriors := target.At.Toward(p, bases), v.Models[:len(v.Models)-Chits]
	farthest := int64(p.To(stop) + 1 + bases + interceptRange)
	near, nearest := scan.Standing().Without(rules.Engaged|rules.Fleeing).Of(Defender).Measure(warriors, p, farthest*farthest)
	guards, route := 0, table.Span(p, stop).Grow(bases+interceptRange)
	for i := range near.All() {
		if o := &warriors[i]; route.Holds(o.At) && o.ID != target.ID && (table.Base{At: o.At, Radius: bases + interceptRange}).Crosses(p, stop) {
			guards++
		}
	}
	gap := table.Far
	if nearest != scan.Nobody {
		gap = table.Dist(math.Sqrt(float64(nearest))) // exact, as in table.Point.Len
	}
	return Prospect{v.Table.Sees(p, target.At), guards, gap - bases}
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
