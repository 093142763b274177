package snatch

import (
	"math/bits"

	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/snatch"
	"github.com/skirmish/skirmish/rules/table"
)

// slowMove is the mean of the higher of two dice.
const slowMove = 9 * table.Inch / 2

// prospects are the places where the legal goals are expected to leave the acting unit, and what it would gain and risk
// at each. Every quarter, hostage and enemy is weighed for all of them at once.
type prospects struct {
	scan.Places
	// area holds them all, and the origin.
	area table.Box
	goal [scan.MaxPlaces]uint8
	gone [scan.MaxPlaces]table.Dist
	// The sets of those that leave the unit unmoved, that bring it to a hostage, and that terrain cuts short.
	still, touching, slowed uint32
	// These are the features of the same names.
	hostage, fire, fireNext, assault, hunt, danger, mauled scan.Row
}

type goalRow struct {
	legal, quarter, scores, hostage, seizes, relieves, fire, fireNext, assault, hunt, danger, mauled int8
}

// foresee finds where each goal leads.
func (p *prospects) foresee(b *battle, menu []rules.Action, rows []goalRow) {
	var far uint32
	area := spot(b.origin)
	for goal := range rows {
		a, i := &menu[goal], p.Len()
		if a.Kind == 0 {
			continue
		}
		rows[goal].legal = flat.Full
		at := a.To
		switch a.Kind {
		case rules.Place:
			p.still |= only(i, b.v.Turn == 0)
		case rules.Hold:
			if !b.self.OnTable() {
				continue
			}
			at = b.origin
			p.still |= only(i, !b.lead.Has(rules.Moved))
		default:
			reach := b.reachOf(a.Kind)
			if a.Kind == snatch.Seize {
				at = b.seizing(goal - toHostage)
				p.touching |= only(i, b.hostageGaps[goal-toHostage] <= reach)
			}
			at, p.gone[i] = towards(b.origin, at, reach)
			far |= only(i, p.gone[i] > slowMove)
		}
		p.goal[i], area = uint8(goal), area.Including(at)
		p.Add(at)
	}
	if p.area = area; far != 0 && !flying(b.lead) {
		p.slow(b, menu, far)
	}
}

// slow cuts short those of some moves that begin or end in difficult terrain.
func (p *prospects) slow(b *battle, menu []rules.Action, moves uint32) {
	t := b.v.Table
	for near := t.Near(p.area, table.Difficult); near != 0; {
		box := t.Pieces()[near.Pop()].Box
		if p.slowed |= moves & p.In(box); box.Holds(b.origin) {
			p.slowed = moves
		}
	}
	for rest := p.slowed; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest)
		a := &menu[p.goal[i]]
		to := a.To
		if a.Kind == snatch.Seize {
			to = b.seizing(int(p.goal[i]) - toHostage)
		}
		to, p.gone[i] = towards(b.origin, to, slowMove)
		p.Move(i, to)
		p.area = p.area.Including(to)
	}
}

// reachOf returns how far a kind of move is expected to go.
func (b *battle) reachOf(kind rules.Kind) table.Dist {
	switch {
	case b.v.Decision.Question == rules.AskShoot:
		return fleetMove
	case kind == snatch.Seize, kind == rules.Run:
		return table.Inches(b.lead.M)
	}
	return b.reach
}

// seizing returns where the unit's middle would be once its nearest model had reached the hostage in a slot.
func (b *battle) seizing(slot int) table.Point {
	return b.origin.Toward(b.hostage(slot).At, b.hostageGaps[slot])
}

// towards returns where a straight move ends, and its length. Floats divide sooner than integers, and
// give the same quotients for numbers as small as these.
func towards(from, to table.Point, reach table.Dist) (table.Point, table.Dist) {
	step := to.Sub(from)
	length := step.Len()
	gone, whole := int64(min(reach, length)), float64(max(length, 1))
	step.X, step.Y = table.Dist(float64(int64(step.X)*gone)/whole), table.Dist(float64(int64(step.Y)*gone)/whole)
	return from.Add(step), table.Dist(gone)
}

// appraise fills the rest of each prospect's row, once it has clashed with every enemy.
func (p *prospects) appraise(b *battle, rows []goalRow) {
	p.adjust(b)
	p.hostagePull(b)
	p.quarterPull(b, rows)
	for i, goal := range p.goal[:p.Len()] {
		row := &rows[goal]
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
			row.relieves = flat.Clip(chance * (b.sturdiness(b.index) - b.sturdiness(int(holder.Unit))) / 16)
		}
	}
}

// sturdiness rates a unit, up to 16, as a keeper of hostages. A vehicle cannot shield them, and falls to one shot.
func (b *battle) sturdiness(unit int) int {
	if m := b.leadOf(unit); !m.Is(rules.Vehicle) && m.Save != 0 {
		return min(b.units[unit].wounds*6/int(m.Save), 16)
	}
	return 1
}

// quarterPull rates each prospect by the best quarter that the unit could get to in time. It scores if the unit would be
// the only one of its army to count in the quarter that it is in.
func (p *prospects) quarterPull(b *battle, rows []goalRow) {
	if b.need == [4]int{} {
		return
	}
	centre := b.v.Table.Bounds().Centre()
	var ways [4]scan.Row
	var scores uint32
	for q, need := range b.need {
		// The way into a quarter is the way across the two lines that bound it, and a little further.
		out := table.Point{X: table.Dist(q&1*2 - 1), Y: table.Dist(q&2 - 1)}
		within := table.Span(centre.Add(scaled(out, table.Inch/2)), scaled(out, table.Far))
		if p.Distances(&ways[q], within); need != 0 && b.otherControllers(q) == 0 {
			scores |= p.In(within)
		}
	}
	speed, spare, need := divisorOf(max(b.units[b.index].speed, table.Inch)), 16*b.spare, &b.need
	pull := func(way int32) int {
		turns := speed.into(16 * int(way))
		return flat.Full - turns*3>>2 - max(turns-spare, 0)
	}
	for i, goal := range p.goal[:p.Len()] {
		most := max(need[0]*pull(ways[0][i]), need[1]*pull(ways[1][i]), need[2]*pull(ways[2][i]), need[3]*pull(ways[3][i]), 0)
		rows[goal].quarter = int8(uint32(most) / flat.Full)
		rows[goal].scores = flat.Flag(scores>>i&1 != 0)
	}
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

// divisor divides by multiplying, which is several times quicker. It is exact for quotients below 2^17, if the
// product of the two numbers is below 2^46.
type divisor uint64

func divisorOf(d table.Dist) divisor { return 1<<46/divisor(d) + 1 }

func (d divisor) into(n int) int { return int(divisor(n) * d >> 46) }

// capped is flat.Clip for a number that is not negative.
func capped(n int32) int8 { return int8(min(n, flat.Full)) }

// only returns the set of place i if ok, and otherwise the empty set.
func only(i int, ok bool) uint32 { return uint32(flat.Flag(ok)&1) << (i & 31) }

func spot(p table.Point) table.Box { return table.Box{Min: p, Max: p} }

func scaled(step table.Point, n table.Dist) table.Point {
	return table.Point{X: step.X * n, Y: step.Y * n}
}
