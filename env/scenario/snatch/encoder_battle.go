package snatch

import (
	"math"

	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/snatch"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

const maxSquads = 2 * squad.MaxUnits

// battle is a view of the squad game, sorted and weighed for one seat.
type battle struct {
	v        *rules.View
	seat     rules.Seat
	deciding bool
	// corner is the seat's own. The table is mirrored so that it lies to the south-west, and both armies see one game.
	corner int
	// flip is 1 or -1 for each axis.
	flip   table.Point
	origin table.Point
	// self is the unit that the decision is for, lead stands for it and index counts it. They may be nil, nil and -1.
	self  *rules.Unit
	lead  *rules.Model
	index int
	// reach is how far the decision lets the unit go without a dash.
	reach table.Dist
	// radius is the room that the unit takes up, or roughly will once it is placed.
	radius table.Dist

	enemies, friends, hostages scan.Rank
	// attacks holds, for each unit, the kind of attack on it that is on offer.
	attacks [maxSquads]rules.Kind

	// The rest is filled by weigh.
	units [maxSquads]standing
	// groups holds each unit's, from the index of its first model on.
	groups      [rules.MaxModels]group
	controllers [2][4]int
	// hostageGaps holds gapTo for each slot.
	hostageGaps [hostageSlots]table.Dist
	// spare is how many more turns are sure to be played.
	spare int
	// need is how much each quarter depends on this unit, out of 127.
	need [4]int
	// braces is set if firing would stop the unit from assaulting.
	braces bool
}

// standing is what a unit amounts to.
type standing struct {
	points, wounds, hostages, groups int
	// worth adds to points a price for the hostages and quarter that would be lost with the unit.
	worth int
	// away is how far its middle is from the origin, which survey fills.
	speed, away table.Dist
	controls    bool
}

func (b *battle) survey(v *rules.View) {
	b.v, b.seat, b.index = v, max(v.Seat, 0), -1
	b.deciding = v.Decision.Seat == b.seat && len(v.Decision.Options) > 0
	for _, m := range v.Markers {
		if m.Kind == snatch.Home && v.Models[m.Model].Seat == b.seat {
			b.corner = int(rules.Quarter(v.Table, m.At))
		}
	}
	b.flip = table.Point{X: table.Dist(1 - b.corner&1*2), Y: table.Dist(1 - b.corner&2)}
	if b.deciding {
		b.findActor()
	}
	b.findOrigin()
	for i := range v.Units {
		u := &v.Units[i]
		if !u.OnTable() || i == b.index {
			continue
		}
		b.units[i].away = b.origin.To(u.Extent.At)
		switch away := int64(b.units[i].away); {
		case u.Seat == b.seat:
			b.friends.Offer(unitSlots, away, i)
		case b.attacks[i] == 0:
			b.enemies.Offer(unitSlots, away+int64(table.Far), i)
		default:
			b.enemies.Offer(unitSlots, away, i)
		}
	}
	for i := len(v.Models) - 1; i >= 0 && v.Models[i].Unit == rules.None; i-- {
		if h := &v.Models[i]; h.OnTable() {
			b.hostages.Offer(hostageSlots, int64(b.origin.To(h.At)), i)
		}
	}
}

func (b *battle) findActor() {
	v := b.v
	m := v.Actor()
	if m != nil && m.Seat == rules.Nobody {
		m = b.holder(m)
	}
	if m != nil {
		b.index, b.self = int(m.Unit), &v.Units[m.Unit]
		b.lead = b.leadOf(b.index)
	}
	for _, o := range v.Decision.Options {
		switch o.Kind {
		case rules.Shoot, rules.Charge, rules.Advance:
			b.attacks[v.Models[o.Target].Unit] = o.Kind
		case rules.Move, rules.Run:
			if b.reach == 0 {
				b.reach = o.Reach
			}
		default:
		}
	}
}

// findOrigin centres the frame on the acting unit, or else on the army, or else on the table.
func (b *battle) findOrigin() {
	if b.self != nil && b.self.OnTable() {
		b.origin, b.radius = b.self.Extent.At, b.self.Extent.Radius
		return
	}
	b.radius = 2 * table.Inch
	var sum table.Point
	n := table.Dist(0)
	for i := range b.v.Units {
		if u := &b.v.Units[i]; u.Seat == b.seat && u.OnTable() {
			sum, n = sum.Add(u.Extent.At), n+1
		}
	}
	if b.origin = b.v.Table.Bounds().Centre(); n > 0 {
		b.origin = table.Point{X: sum.X / n, Y: sum.Y / n}
	}
}

// mirror takes a step from the table to the frame, or back.
func (b *battle) mirror(step table.Point) table.Point {
	return table.Point{X: step.X * b.flip.X, Y: step.Y * b.flip.Y}
}

func (b *battle) see(p table.Point) table.Point { return b.mirror(p.Sub(b.origin)) }

func (b *battle) leadOf(unit int) *rules.Model { return &b.v.Models[b.v.Units[unit].Lead] }

func (b *battle) hostage(slot int) *rules.Model { return &b.v.Models[b.hostages.Index(slot)] }

func (b *battle) holder(h *rules.Model) *rules.Model {
	if h.Holder == rules.None {
		return nil
	}
	return &b.v.Models[h.Holder]
}

func (b *battle) quarter(q int) table.Box {
	bounds := b.v.Table.Bounds()
	return table.Span(bounds.Centre(), table.Point{X: bounds.Max.X * table.Dist(q&1), Y: bounds.Max.Y * table.Dist(q>>1)})
}

// toQuarters returns the distance from a point on the table to each quarter.
func (b *battle) toQuarters(p table.Point) (away [4]table.Dist) {
	step, q := p.Sub(b.v.Table.Bounds().Centre()), rules.Quarter(b.v.Table, p)&3
	away[q^1], away[q^2], away[q^3] = max(step.X, -step.X), max(step.Y, -step.Y), step.Len()
	return away
}

func flying(m *rules.Model) bool { return m.Is(rules.JumpPack | rules.Skimmer) }

// gapTo returns the distance to a base from the nearest model of the acting unit, or else from the origin.
func (b *battle) gapTo(base table.Base) table.Dist {
	if b.self == nil || !b.self.OnTable() {
		return b.origin.To(base.At)
	}
	least, models := table.Far, b.self.Of(b.v.Models)
	for i := range models {
		if m := &models[i]; m.OnTable() {
			least = min(least, m.Base().Gap(base))
		}
	}
	return least
}

// coverAt returns the save of the terrain that p is in.
func coverAt(t *table.Table, p table.Point) (best int8) {
	for near := t.Near(table.Box{Min: p, Max: p}, table.Cover); near != 0; {
		if piece := &t.Pieces()[near.Pop()]; piece.Holds(p) && piece.Save != 0 && (best == 0 || piece.Save < best) {
			best = piece.Save
		}
	}
	return best
}

// sole reports whether a unit is all that its side has to contest its quarter with.
func (b *battle) sole(unit int) bool {
	u := &b.v.Units[unit]
	return b.units[unit].controls && b.controllers[u.Seat][u.Quarter] == 1
}

// otherControllers counts the army's controlling units in a quarter, leaving out the acting one.
func (b *battle) otherControllers(q int) int {
	if b.self != nil && b.units[b.index].controls && int(b.self.Quarter) == q {
		return b.controllers[b.seat][q] - 1
	}
	return b.controllers[b.seat][q]
}

// The price of victory points, in the points that models cost.
const (
	hostagePrice = 100
	quarterPrice = 80
)

func (b *battle) weigh() {
	v := b.v
	b.spare = max(v.MinTurns-v.Turn, 0)
	for i := range v.Units {
		b.weighUnit(i)
	}
	for slot := range b.hostages.N {
		h := b.hostage(slot)
		if b.hostageGaps[slot] = b.gapTo(h.Base()); h.Holder != rules.None {
			b.units[v.Models[h.Holder].Unit].hostages++
		}
	}
	for i := range v.Units {
		s := &b.units[i]
		if s.worth = s.points + hostagePrice*s.hostages; b.sole(i) {
			s.worth += quarterPrice
		}
	}
	if b.self != nil {
		b.shareQuarters()
	}
}

func (b *battle) weighUnit(i int) {
	u, s := &b.v.Units[i], &b.units[i]
	if u.Left == 0 {
		return
	}
	var card *rules.Card
	var points, wounds, kinds, run int
	models, groups := u.Of(b.v.Models), b.groups[u.First:]
	for j := range models {
		if m := &models[j]; m.Status == rules.Standing || m.Status == rules.Reserve {
			// A model that was given no cost is still worth killing.
			points, wounds = points+max(m.Cost, 5), wounds+int(m.Wounds)
			differs := int(flat.Flag(m.Card != card) & 1)
			card, kinds, run = m.Card, kinds+differs, run&(differs-1)+1
			groups[kinds-1] = group{m.ID, int8(run)}
		}
	}
	s.points, s.wounds, s.groups = points, wounds, kinds
	m := b.leadOf(i)
	switch s.speed = table.Inches(m.M); {
	case m.Has(rules.Immobilised):
		s.speed = 0
	case m.Is(rules.Fleet) && !m.Is(rules.JumpPack):
		s.speed += fleetMove
	}
	if s.controls = u.Controls(b.v.Models); s.controls {
		b.controllers[u.Seat][u.Quarter]++
	}
}

// fleetMove is the mean of a D6.
const fleetMove = 7 * table.Inch / 2

// turnsFor returns, in sixteenths of a turn, how long a unit needs to go a distance.
func (b *battle) turnsFor(unit int, d table.Dist) int {
	return int(16 * max(d, 0) / max(b.units[unit].speed, table.Inch))
}

// shareQuarters pairs the army's controlling units with quarters, the quickest pair first. The acting unit is needed
// in any quarter that goes to it or to nobody, and is only a second string in the others.
func (b *battle) shareQuarters() {
	if b.self.UnderHalf() || b.lead.Is(rules.Character) {
		return
	}
	// A bid is a time, above a unit and a slot that break ties in favour of later units and earlier slots.
	const slotBits, timeBits, none = 2, 7, math.MaxInt32
	var bids [squad.MaxUnits][4]int32
	n := 0
	for i := range b.v.Units {
		if u, s := &b.v.Units[i], &b.units[i]; u.Seat == b.seat && s.controls {
			away := b.toQuarters(u.Extent.At)
			for slot := range bids[n] {
				// Of two units that are there already, the slower stays.
				time := 32*b.turnsFor(i, away[slot^b.corner]) + int(s.speed/table.Inch)
				bids[n][slot] = int32(time<<timeBits | (maxSquads-i)<<slotBits | slot)
			}
			n++
		}
	}
	b.need = [4]int{flat.Full, flat.Full, flat.Full, flat.Full}
	var taken [4]int32
	for range min(n, len(taken)) {
		best, winner := int32(none), 0
		for i := range bids[:n] {
			bid := &bids[i]
			least := min(bid[0]|taken[0], bid[1]|taken[1], bid[2]|taken[2], bid[3]|taken[3])
			winner += (i - winner) & int((least-best)>>31)
			best = min(best, least)
		}
		slot, unit := best&3, maxSquads-int(best&(1<<timeBits-1))>>slotBits
		taken[slot], bids[winner] = none, [4]int32{none, none, none, none}
		if q := int(slot) ^ b.corner; unit != b.index && int(best>>timeBits)/32 <= 16*(b.spare+1) {
			b.need[q] = min(24+24*b.controllers[1-b.seat][q], 72)
		}
	}
}

// claim returns how much a loose hostage depends on the acting unit: all of 127 if no friend could reach it sooner.
func (b *battle) claim(h *rules.Model) int32 {
	own, rivals := int64(b.turnsFor(b.index, b.origin.To(h.At))), 0
	for slot := range b.friends.N {
		i := b.friends.Index(slot)
		sooner, way := (own*int64(max(b.units[i].speed, table.Inch))+15)/16, h.At.Sub(b.v.Units[i].Extent.At)
		rivals += int(flat.Flag(way.Dot(way) < sooner*sooner) & 1)
	}
	// Each rival takes a third of what is left.
	return [unitSlots + 1]int32{flat.Full, 84, 56, 37, 24, 16, 10}[rivals]
}
