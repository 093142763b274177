package snatch

import (
	"math/bits"
	"slices"

	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/snatch"
	"github.com/skirmish/skirmish/rules/table"
)

// slowMove is the mean of the higher of two dice.
const slowMove = int32(9 * table.Inch / 2)

var slowMoves = everywhere(slowMove)

// prospects are the places where the legal goals are expected to leave the acting unit, and what it would gain and risk
// at each. Every quarter, hostage and enemy is weighed for all of them at once.
type prospects struct {
	scan.Places
	// area holds them all, and the origin.
	area table.Box
	goal [scan.MaxPlaces]uint8
	// gone is the length of each move.
	gone scan.Row
	// holds says that the first is to stay put, and moved that the others count as moves.
	holds, moved bool
	// The sets of those that bring the unit to a hostage, and that terrain cuts short.
	touching, slowed uint32
	// These are the features of the same names.
	quarter, hostage, fire, fireNext, assault, hunt, danger, mauled scan.Row
}

type goalRow struct {
	legal, quarter, scores, hostage, seizes, relieves, fire, fireNext, assault, hunt, danger, mauled int8
}

// foresee finds where each goal leads.
func (p *prospects) foresee(b *battle, menu []rules.Action, rows []goalRow) {
	var goals scan.Places
	area, longest := spot(b.origin), table.Dist(0)
	// A dash, or a move to seize a hostage, may go further than the rest.
	near, far := b.reach, table.Inches(b.lead.M)
	if b.v.Decision.Question == rules.AskShoot {
		near, far = fleetMove, fleetMove
	}
	for goal := range rows {
		a, i := &menu[goal], goals.Len()
		if a.Kind == 0 {
			continue
		}
		rows[goal].legal = flat.Full
		to := a.To
		switch a.Kind {
		case rules.Place:
			area = area.Including(to)
		case rules.Hold:
			if !b.self.OnTable() {
				continue
			}
			to, p.holds = b.origin, true
		default:
			reach := far
			if a.Kind == rules.Move {
				reach = near
			}
			if a.Kind == snatch.Seize {
				gap := b.hostageGaps[goal-toHostage]
				to = b.origin.Toward(b.hostage(goal-toHostage).At, gap)
				p.touching |= only(i, gap <= reach)
			}
			p.gone[i], longest = int32(reach), max(longest, reach)
		}
		p.goal[i] = uint8(goal)
		goals.Add(to)
	}
	if p.area, p.moved = area.Grow(longest), b.v.Turn > 0; longest == 0 {
		p.Places = goals
	} else if p.Approach(b.origin, &goals, &p.gone); !flying(b.lead) {
		p.slow(b, &goals)
	}
}

// slow cuts short the long moves that begin or end in difficult terrain.
func (p *prospects) slow(b *battle, goals *scan.Places) {
	t, long := b.v.Table, p.Above(&p.gone, &slowMoves)
	for near := t.Near(p.area, table.Difficult); near != 0 && p.slowed != long; {
		box := t.Pieces()[near.Pop()].Box
		if p.slowed |= long & p.In(box); box.Holds(b.origin) {
			p.slowed = long
		}
	}
	if p.slowed == 0 {
		return
	}
	for rest := p.slowed; rest != 0; rest &= rest - 1 {
		p.gone[bits.TrailingZeros32(rest)] = slowMove
	}
	p.Approach(b.origin, goals, &p.gone)
}

// appraise fills the rest of each prospect's row, once it has clashed with every enemy.
func (p *prospects) appraise(b *battle, rows []goalRow) {
	p.adjust(b)
	p.hostagePull(b)
	scores := p.quarterPull(b)
	for i, goal := range p.goal[:p.Len()] {
		row := &rows[goal]
		row.quarter = int8(uint32(p.quarter[i]) / flat.Full)
		row.scores, scores = int8(scores&1)*flat.Full, scores>>1
		row.hostage = capped(p.hostage[i])
		row.fire = capped(p.fire[i])
		row.fireNext = capped(p.fireNext[i])
		row.assault = capped(p.assault[i])
		row.hunt = capped(p.hunt[i])
		row.danger = capped(p.danger[i] >> 1)
		row.mauled = capped(p.mauled[i])
	}
	for rest := p.touching; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest)
		row, chance := &rows[p.goal[i]], flat.Full>>(p.slowed>>i&1)
		if holder := b.holder(b.hostage(int(p.goal[i]) - toHostage)); holder == nil {
			row.seizes = int8(chance)
		} else {
			row.relieves = flat.Clip(chance * (b.me().sturdiness() - b.units[holder.Unit].sturdiness()) / 16)
		}
	}
}

// sturdiness rates a unit, up to 16, as a keeper of hostages. A vehicle cannot shield them, and falls to one shot.
func (s *standing) sturdiness() int {
	if m := s.lead; !m.Is(rules.Vehicle) && m.Save != 0 {
		return min(int(s.Wounds)*6/int(m.Save), 16)
	}
	return 1
}

// pulls gives what a quarter is worth, out of 127, by the sixteenths of a turn that it takes to get there. There is a chart
// for each number of spare turns, until more would make no difference.
var pulls = func() (charts [12]scan.Chart) {
	for spare := range charts {
		for time := range charts[spare] {
			charts[spare][time] = int32(flat.Full - time*3/4 - max(time-16*spare, 0))
		}
	}
	return charts
}()

// quarterPull rates each prospect by the best quarter that the unit could get to in time. It returns those where the unit
// would be the only one of its army to count in the quarter.
func (p *prospects) quarterPull(b *battle) (scores uint32) {
	centre, chart := b.v.Table.Bounds().Centre(), &pulls[min(b.spare, len(pulls)-1)]
	var way scan.Row
	for q, need := range b.need {
		if need == 0 {
			continue
		}
		// The way into a quarter is the way across the two lines that bound it, and a little further.
		out := table.Point{X: table.Dist(q&1*2 - 1), Y: table.Dist(q&2 - 1)}
		within := table.Span(centre.Add(scaled(out, table.Inch/2)), scaled(out, table.Far))
		p.Distances(&way, within)
		p.Read(&p.quarter, &way, chart, table.Dist(b.me().stride()), need)
		if b.otherControllers(q) == 0 {
			scores |= p.In(within)
		}
	}
	return scores
}

// hostagePull rates each prospect by the loose hostages that will be within a move or two.
func (p *prospects) hostagePull(b *battle) {
	span := 2*assaultMove + 2*table.Inches(b.lead.M)
	for slot := range b.hostages.N {
		if h := b.hostage(slot); h.Holder == rules.None && p.area.Clamp(h.At).Within(h.At, span) {
			var away, pull scan.Row
			p.Distances(&away, spot(h.At))
			p.Climb(&pull, &away, scan.Slope{End: span, Run: 2 * span, Rise: b.claim(h), Top: flat.Full})
			p.Sum(&p.hostage, &pull)
		}
	}
}

// capped is flat.Clip for a number that is not negative.
func capped(n int32) int8 { return int8(min(n, flat.Full)) }

// only returns the set of place i if ok, and otherwise the empty set.
func only(i int, ok bool) uint32 { return uint32(flat.Flag(ok)&1) << (i & 31) }

func everywhere(n int32) scan.Row { return scan.Row(slices.Repeat([]int32{n}, scan.MaxPlaces)) }

func spot(p table.Point) table.Box { return table.Box{Min: p, Max: p} }

func scaled(step table.Point, n table.Dist) table.Point {
	return table.Point{X: step.X * n, Y: step.Y * n}
}
