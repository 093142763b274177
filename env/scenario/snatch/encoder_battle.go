package snatch

import (
	"math"
	"math/bits"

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
	units   [maxSquads]standing
	// hazards are what a unit that infiltrates or Deep Strikes must keep clear of.
	hazards  [squad.MaxUnits + hostageSlots]table.Base
	nHazards int

	// The rest is filled by weigh.
	controllers [2][4]int32
	armies      [2]struct{ points, reserves int32 }
	// hostageGaps holds gapTo for each slot.
	hostageGaps [hostageSlots]table.Dist
	// spare is how many more turns are sure to be played.
	spare int
	// need is how much each quarter depends on this unit, out of 127.
	need [4]int32
	// braces is set if firing would stop the unit from assaulting, and until then asked holds the rules of its guns that could.
	braces bool
	asked  rules.WeaponRule
}

// standing is what a unit amounts to. Survey fills away, and weigh the rest.
type standing struct {
	*rules.Unit
	lead *rules.Model
	// away is how far its middle is from the origin.
	away, speed table.Dist
	// worth adds to the unit's own a price for the hostages and quarter that would be lost with it.
	worth, hostages int32
	// sole says that it is all that its side has to contest its quarter with.
	controls, sole bool
}

func (b *battle) survey(v *rules.View) {
	b.v, b.seat, b.index = v, max(v.Seat, 0), -1
	b.deciding = v.Decision.Seat == b.seat && len(v.Decision.Options) > 0
	for i := range v.Markers {
		if m := &v.Markers[i]; m.Kind == snatch.Home && v.Models[m.Model].Seat == b.seat {
			b.corner = int(rules.Quarter(v.Table, m.At))
		}
	}
	b.flip = table.Point{X: table.Dist(1 - b.corner&1*2), Y: table.Dist(1 - b.corner&2)}
	if b.deciding {
		b.findActor()
	}
	b.findOrigin()
	b.rankUnits(b.seat, &b.friends)
	b.rankUnits(1-b.seat, &b.enemies)
	var keys [hostageSlots]int64
	n, models := 0, v.Models
	for i := len(models) - 1; i >= 0 && models[i].Unit == rules.None; i-- {
		if h := &models[i]; h.OnTable() {
			keys[n] = scan.KeyOf(int64(b.origin.To(h.At)), i)
			n++
		}
	}
	b.hostages.Take(hostageSlots, keys[:], scan.UpTo(n))
	if q := v.Decision.Question; q == rules.AskInfiltrate || q == rules.AskDeepStrike {
		b.findHazards()
	}
}

// rankUnits puts a seat's other units on the table in order: those that can be attacked, and then the nearest.
func (b *battle) rankUnits(seat rules.Seat, rank *scan.Rank) {
	var keys [squad.MaxUnits]int64
	n, units := 0, b.v.Units
	for i := range units {
		if u := &units[i]; u.Seat == seat && u.OnTable() && i != b.index {
			away := b.origin.To(u.Extent.At)
			b.units[i].away, keys[n] = away, scan.KeyOf(int64(away)+int64(table.Far)*int64(only(0, b.attacks[i] == 0)), i)
			n++
		}
	}
	rank.Take(unitSlots, keys[:], scan.UpTo(n))
}

// findHazards lists the enemies and, for infiltrators, the hostages.
func (b *battle) findHazards() {
	for i := range b.v.Units {
		if u := &b.v.Units[i]; u.Seat != b.seat && u.OnTable() {
			b.hazards[b.nHazards] = u.Extent
			b.nHazards++
		}
	}
	for slot := 0; slot < b.hostages.N && b.v.Decision.Question == rules.AskInfiltrate; slot++ {
		b.hazards[b.nHazards] = b.hostage(slot).Base()
		b.nHazards++
	}
}

// clearance returns the distance from p to the nearest hazard.
func (b *battle) clearance(p table.Point) table.Dist {
	least := table.Far
	for _, h := range b.hazards[:b.nHazards] {
		least = min(least, p.To(h.At)-h.Radius)
	}
	return least
}

func (b *battle) findActor() {
	v := b.v
	m := v.Actor()
	if m != nil && m.Seat == rules.Nobody {
		m = b.holder(m)
	}
	if m != nil {
		b.index, b.self = int(m.Unit), &v.Units[m.Unit]
		b.lead = &v.Models[b.self.Lead]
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

func (b *battle) me() *standing { return &b.units[b.index] }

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
	// Like models are equally wide, so a run of them takes only one root.
	least, squared, models, ends := table.Far, int64(math.MaxInt64), b.self.Of(b.v.Models), b.self.GroupEnds
	for rest := b.self.Present; rest != 0; rest &= rest - 1 {
		m := &models[bits.TrailingZeros32(rest)]
		step := m.At.Sub(base.At)
		if squared = min(squared, step.Dot(step)); ends&rest&-rest != 0 {
			least, squared = min(least, table.Dist(math.Sqrt(float64(squared)))-m.Radius), math.MaxInt64
		}
	}
	return least - base.Radius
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
