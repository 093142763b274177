package assassination

import (
	"math/bits"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// maxShots is how many hidden shots are remembered. Most give their shooter away at even odds, so few games see five.
const maxShots = 16

// evidence is what the defender can work out about the chits. Nothing here may depend on which are real.
type evidence struct {
	// strides is what each chit's move has cost in this round.
	strides [Chits]table.Dist
	// suspects holds, for each of the party, the chits on the table that have never gone faster than he can.
	suspects [MaxAssassins]uint64
	// shots are the latest hidden ones, oldest first.
	shots     [maxShots]hiddenShot
	shotCount int
	// attempt is the latest charge by an assassin, if its Turn is set. Whom he chose hints at the target.
	attempt rules.Marker
}

type hiddenShot struct {
	bearing rules.Marker
	// from is who could have shot from where. It is empty once a chit that has been turned over explains the shot.
	from rules.Clue
}

// pop removes the lowest ID from a set that is not empty, and returns it.
func pop(set *uint64) rules.ID {
	id := rules.ID(bits.TrailingZeros64(*set))
	*set &= *set - 1
	return id
}

func (g *game) stride(chit *rules.Model) *table.Dist { return &g.strides[chit.ID-g.chits()[0].ID] }

// exceeds allows for the rounding in measuring a path leg by leg.
func exceeds(stride, reach table.Dist) bool { return stride > reach+table.Touch }

// noteStride measures a chit's move as an onlooker would: by the path that it took, and not the one that it meant to.
func (g *game) noteStride(chit *rules.Model, route *table.Route) {
	var stride table.Dist
	for path := route.Points(); len(path) > 1; path = path[1:] {
		stride += g.leastCost(path[0], path[1])
	}
	*g.stride(chit) = stride
	g.judgeRun(chit, g.paceUnder(chit))
	for i, id := range g.assassins() {
		if exceeds(stride, paceOf(&g.Models[id]).reach(chit)) {
			g.suspects[i] &^= 1 << chit.ID
		}
	}
}

// leastCost gives a leg the benefit of the doubt. Where it grazes difficult ground, the rounding of its end can move
// the crossing a long way.
func (g *game) leastCost(from, to table.Point) table.Dist {
	const doubt = 2
	_, least := g.Table.Stride(&table.Mover{}, from, to, table.Far)
	if least > from.To(to) {
		for _, nudge := range [...]table.Point{{X: doubt}, {X: -doubt}, {Y: doubt}, {Y: -doubt}} {
			_, cost := g.Table.Stride(&table.Mover{}, from, to.Add(nudge), table.Far)
			least = min(least, cost)
		}
	}
	return least
}

// judgeRun has a chit count as running if it went beyond a walk at the given pace.
func (g *game) judgeRun(chit *rules.Model, p pace) {
	if chit.Conditions &^= rules.Ran; chit.Has(rules.Acted) && exceeds(*g.stride(chit), p.walk) {
		chit.Conditions |= rules.Ran
	}
}

// walkers returns the chits that have moved no farther in this round than a warrior walks.
func (g *game) walkers(warrior *rules.Model) uint64 {
	var set uint64
	for i, chit := range g.chits() {
		if !exceeds(g.strides[i], warrior.WalkReach()) {
			set |= 1 << chit.ID
		}
	}
	return set
}

// noteShot works out who could have made a hidden shot, and from which chits.
func (g *game) noteShot(bearing rules.Marker) {
	target, shot := &g.Models[bearing.Model], hiddenShot{bearing: bearing}
	for i, id := range g.assassins() {
		shooter := g.Models[id]
		for chits := g.suspects[i] & g.walkers(&shooter); chits != 0; {
			chit := &g.Models[pop(&chits)]
			shooter.At, shooter.Conditions, shooter.Spent = chit.At, chit.Conditions&rules.Moved, rules.Arsenal
			if _, ok := warband.Aim(&g.Table, &shooter, target); ok && compassPoint(target.At.Bearing(chit.At)) == bearing.Facing {
				shot.from.Warriors |= 1 << id
				shot.from.Tokens |= 1 << chit.ID
			}
		}
	}
	if g.shotCount == maxShots {
		g.shotCount = copy(g.shots[:], g.shots[1:])
	}
	g.shots[g.shotCount] = shot
	g.shotCount++
}

func (g *game) noteAttempt(victim *rules.Model) {
	g.attempt = g.Mark(attemptMarker, victim.ID, victim.At, 0)
}

// learn takes in the underside of a chit.
func (g *game) learn(chit *rules.Model) {
	var seen rules.Clue
	if seen.Tokens = 1 << chit.ID; chit.Hides != rules.None {
		seen.Warriors = 1 << chit.Hides
		g.suspects[slices.Index(g.assassins(), chit.Hides)] = 0
	}
	for i := range g.suspects {
		g.suspects[i] &^= seen.Tokens
	}
	for i := range g.shots[:g.shotCount] {
		from := &g.shots[i].from
		if from.Warriors&seen.Warriors != 0 && from.Tokens&seen.Tokens != 0 {
			*from = rules.Clue{}
		}
		from.Warriors &^= seen.Warriors
		from.Tokens &^= seen.Tokens
	}
}

// appendClues lists the chits that each hidden assassin may be under, and then each shot that is still unexplained.
func (g *game) appendClues(clues []rules.Clue) []rules.Clue {
	for i, id := range g.assassins() {
		if g.suspects[i] != 0 {
			clues = append(clues, rules.Clue{Warriors: 1 << id, Tokens: g.suspects[i]})
		}
	}
	for i := range g.shots[:g.shotCount] {
		if from := g.shots[i].from; from.Tokens != 0 {
			clues = append(clues, from)
		}
	}
	return clues
}
