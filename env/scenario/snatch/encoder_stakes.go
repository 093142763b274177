package snatch

import (
	"math"

	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

// The price of victory points, in the points that models cost.
const (
	hostagePrice = 100
	quarterPrice = 80
)

// fleetMove is the mean of a D6.
const fleetMove = 7 * table.Inch / 2

// weigh works out what each unit is worth, and what depends on the acting one.
func (b *battle) weigh() {
	v := b.v
	b.spare = max(v.MinTurns-v.Turn, 0)
	b.weighUnits()
	for slot := range b.hostages.N {
		h := b.hostage(slot)
		if b.hostageGaps[slot] = b.gapTo(h.Base()); h.Holder != rules.None {
			keeper := &b.units[v.Models[h.Holder].Unit]
			keeper.hostages, keeper.worth = keeper.hostages+1, keeper.worth+hostagePrice
		}
	}
	if b.self != nil {
		b.shareQuarters()
		b.asked = b.bracingGuns()
	}
}

func (b *battle) weighUnits() {
	units, models := b.v.Units, b.v.Models
	var last [2][4]uint8 // the last unit that was found to control each quarter
	for i := range units {
		u, s := &units[i], &b.units[i]
		if u.Left == 0 {
			continue
		}
		army, m := &b.armies[u.Seat&1], &models[u.Lead]
		if army.points += u.Worth; !u.OnTable() {
			army.reserves++
		}
		s.Unit, s.lead, s.worth = u, m, u.Worth
		switch s.speed = table.Inches(m.M); {
		case m.Has(rules.Immobilised):
			s.speed = 0
		case m.Is(rules.Fleet) && !m.Is(rules.JumpPack):
			s.speed += fleetMove
		}
		if s.controls = u.Controls(models); s.controls {
			b.controllers[u.Seat&1][u.Quarter&3]++
			last[u.Seat&1][u.Quarter&3] = uint8(i)
		}
	}
	for seat := range last {
		for q := range last[seat] {
			if b.controllers[seat][q] == 1 {
				s := &b.units[last[seat][q]]
				s.sole, s.worth = true, s.worth+quarterPrice
			}
		}
	}
}

// otherControllers counts the army's controlling units in a quarter, leaving out the acting one.
func (b *battle) otherControllers(q int) int32 {
	if b.self != nil && int(b.self.Quarter) == q && b.me().controls {
		return b.controllers[b.seat&1][q&3] - 1
	}
	return b.controllers[b.seat&1][q&3]
}

// stride returns how far a unit goes in a sixteenth of a turn, which is the unit of time here.
func (s *standing) stride() uint32 { return uint32(max(s.speed, table.Inch)) / 16 }

// shareQuarters pairs the army's controlling units with quarters, the quickest pair first. The acting unit is needed
// in any quarter that goes to it or to nobody, and is only a second string in the others.
func (b *battle) shareQuarters() {
	if b.self.UnderHalf() || b.lead.Is(rules.Character) {
		return
	}
	// A bid is a time. Below it are what break ties: the slower unit, so that of two in a quarter it stays, then the later
	// unit, and then the earlier slot.
	const orderAt, speedAt, timeAt, none = 2, 7, 12, math.MaxUint32
	var bids [squad.MaxUnits][4]uint32
	n, own := uint32(0), uint32(none)
	for i := range b.v.Units {
		s := &b.units[i]
		if !s.controls || s.Seat != b.seat {
			continue
		}
		if i == b.index {
			own = n
		}
		bid, stride := &bids[n], s.stride()
		step, home := s.Extent.At.Sub(b.v.Table.Bounds().Centre()), int(rules.Quarter(b.v.Table, s.Extent.At))^b.corner
		tie := uint32(s.speed/table.Inch)<<speedAt | (squad.MaxUnits-n)<<orderAt
		offer := func(slot int, away table.Dist) { bid[slot&3] = uint32(away)/stride<<timeAt + tie + uint32(slot) }
		offer(home, 0)
		offer(home^1, max(step.X, -step.X))
		offer(home^2, max(step.Y, -step.Y))
		offer(home^3, step.Len())
		n++
	}
	b.need = [4]int32{flat.Full, flat.Full, flat.Full, flat.Full}
	var taken [4]uint32
	for range min(n, 4) {
		best := uint32(none)
		for i := range bids[:n] {
			bid := &bids[i]
			best = min(best, bid[0]|taken[0], bid[1]|taken[1], bid[2]|taken[2], bid[3]|taken[3])
		}
		slot, winner := best&3, squad.MaxUnits-best%(1<<speedAt)>>orderAt
		taken[slot], bids[winner] = none, [4]uint32{none, none, none, none}
		if q := (int(slot) ^ b.corner) & 3; winner != own && int(best>>timeAt) <= 16*(b.spare+1) {
			b.need[q] = min(24+24*b.controllers[1-b.seat&1][q], 72)
		}
	}
}

// claim returns how much a loose hostage depends on the acting unit: all of 127 if no friend could reach it sooner.
func (b *battle) claim(h *rules.Model) int32 {
	own, rivals := uint32(b.origin.To(h.At))/b.me().stride(), uint32(0)
	for slot := range b.friends.N {
		s := &b.units[b.friends.Index(slot)]
		sooner, way := int64(own*s.stride()), h.At.Sub(s.Extent.At)
		rivals += only(0, way.Dot(way) < sooner*sooner)
	}
	// Each rival takes a third of what is left.
	return [unitSlots + 1]int32{flat.Full, 84, 56, 37, 24, 16, 10}[rivals]
}
