package snatch

import (
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	assaultMove = 6 * table.Inch
	bands       = len(scan.Bands{})
	// shortBands are those in which rapid fire is at its best.
	shortBands = 2
	// oneWound is a certain wound: six chances in six to hit, and then certain harm.
	oneWound = 6 * rules.Certain
)

// firepower is the worth that a volley is expected to destroy in each band of range, standing still and on the move.
type firepower struct{ still, moving scan.Bands }

func (f *firepower) at(gap table.Dist, moved bool) int {
	if moved {
		return int(f.moving.At(gap))
	}
	return int(f.still.At(gap))
}

// next returns the most that can be done in a coming turn, by standing still or by closing the range first.
func (f *firepower) next(gap, closing table.Dist) int {
	return int(max(f.still.At(gap), f.moving.At(gap-closing)))
}

// closing returns how far a unit can move and still shoot.
func closing(speed table.Dist) table.Dist { return min(speed, 2*assaultMove) }

// duel compares the acting unit with one enemy.
type duel struct {
	enemy table.Base
	// fire and reply leave out the ranges that neither unit can close to.
	fire, reply firepower
	// gap is from the middle of the acting unit, and least from the nearest point that it might move to.
	gap, least table.Dist
	// speed is the enemy's.
	speed table.Dist
	// assault is the worth that the unit gains by charging, less what it loses. Mauled is the same for the enemy.
	assault, mauled int
}

// compare fills a zero duel, for a unit that will stay within an area.
func (b *battle) compare(enemy int, area table.Box, d *duel) {
	e, m := &b.v.Units[enemy], b.leadOf(enemy)
	d.enemy, d.gap, d.speed = e.Extent, b.units[enemy].away-e.Extent.Radius, b.units[enemy].speed
	if b.self == nil {
		return
	}
	d.least = area.To(e.Extent.At) - e.Extent.Radius
	if e.Foes == 0 {
		b.volley(b.index, enemy, min(d.least-closing(b.units[b.index].speed), d.gap-b.radius), &d.fire)
	}
	busy := e.Foes != 0 || m.Has(rules.Fleeing)
	if !busy {
		b.volley(enemy, b.index, d.least-b.radius-closing(d.speed), &d.reply)
	}
	// The unit's nearest model is within its radius of its middle.
	const remote = 5 * assaultMove
	if b.self.OnTable() && (d.gap-b.radius > remote || d.gap+b.radius > remote && b.gapTo(e.Extent) > remote) {
		return
	}
	dealt, charging := b.blows(b.index, enemy)
	taken, charged := b.blows(enemy, b.index)
	d.assault = b.melee(b.index, enemy, charging, taken)
	if !busy {
		d.mauled = b.melee(enemy, b.index, charged, dealt)
	}
}

// coverOf returns the cover save that the acting unit, or an enemy that it shoots at, is taken to have.
func (b *battle) coverOf(unit int) int8 {
	m := b.leadOf(unit)
	if unit == b.index {
		return m.Cover
	}
	if cover := b.v.Table.CoverSave(b.origin, m.Base()); cover != 0 && (m.Cover == 0 || cover < m.Cover) {
		return cover
	}
	return m.Cover
}

// group is a run of like models in a unit that are still in the game: the last of them, and how many there are.
type group struct {
	model rules.ID
	n     int8
}

func (b *battle) groupsOf(unit int) []group {
	return b.groups[b.v.Units[unit].First:][:b.units[unit].groups]
}

// loss converts expected wounds, in parts of oneWound, into the worth that a unit loses.
func (b *battle) loss(unit, wounds int) int {
	s := &b.units[unit]
	return min(wounds, oneWound*s.wounds) * s.worth / (oneWound * s.wounds)
}

// bracing holds the kinds of gun that keep infantry from assaulting.
const bracing = rules.RapidFire | rules.Heavy

// volley works out one unit's firepower against another, from some range on. It notes whether the acting unit braces.
func (b *battle) volley(from, at int, nearest table.Dist, f *firepower) {
	first := scan.BandOf(nearest)
	needed, asked := table.Dist(first+1)*scan.BandWidth, rules.WeaponRule(0)
	if from == b.index && !b.braces && !b.lead.Is(rules.Vehicle) {
		asked = bracing
	}
	lost, target, crowd, cover := b.v.Units[from].LostGuns, b.leadOf(at), int(b.v.Units[at].Left), int8(-1)
	// fades holds the harm that is done in the bands before each one, and no further.
	var fades [bands + 1]shots
	longest := 0
	for _, g := range b.groupsOf(from) {
		m := &b.v.Models[g.model]
		if m.Has(rules.Shaken) {
			break
		}
		guns, vehicle := m.Missiles, m.Is(rules.Vehicle)
		if !concerns(guns, needed, asked) {
			continue
		}
		if cover < 0 {
			cover = b.coverOf(at)
		}
		for i := 0; i < len(guns); {
			// A vehicle fires the best mode of each gun, and anyone else the best gun.
			best, most := &guns[i], 0
			for start := i; i < len(guns) && (i == start || !vehicle || guns[i].Has(rules.OtherMode)); i++ {
				w := &guns[i]
				if harm := int(w.Shots) * shotHarm(m, w, target, crowd, cover); lost&(1<<i) == 0 && harm > most {
					best, most = w, harm
				}
			}
			b.braces = b.braces || best.Has(asked)
			rate, harm := &ratesOfFire[flat.Flag(vehicle)&1][best.Rules&bracing/rules.RapidFire], shots(most*int(g.n))
			long := min(int(best.Range/scan.BandWidth), bands)
			fades[long] += harm * rate.long
			fades[min(long, shortBands)] += harm * rate.extra
			longest = max(longest, long)
		}
	}
	if longest <= first {
		return
	}
	s := &b.units[at]
	whole, rate := uint32(oneWound*s.wounds), int64(s.worth<<16/(oneWound*s.wounds))
	var sum shots
	for band := longest - 1; band >= first; band-- {
		sum += fades[band+1]
		f.still[band] = int32(int64(min(uint32(sum), whole)) * rate >> 16)
		f.moving[band] = int32(int64(min(uint32(sum>>32), whole)) * rate >> 16)
	}
}

// concerns reports whether any of some guns has a range, or one of some rules.
func concerns(guns []rules.Weapon, needed table.Dist, asked rules.WeaponRule) bool {
	for i := range guns {
		if guns[i].Range >= needed || guns[i].Has(asked) {
			return true
		}
	}
	return false
}

// shots counts those of a firer who stands still in its low half, and of one on the move in its high half.
type shots uint64

// ratesOfFire gives what one shot of a gun comes to at long range, and the extra in the short bands. It is for infantry
// and then vehicles, by the gun's bracing rules.
var ratesOfFire = func() (rates [2][bracing/rules.RapidFire + 1]struct{ long, extra shots }) {
	for vehicle := range rates {
		for kind := range rates[vehicle] {
			gun := rules.Weapon{Range: table.Far, Shots: 1, Rules: rules.WeaponRule(kind) * rules.RapidFire}
			at := func(gap table.Dist) shots {
				return shots(gun.ShotsAt(gap, false)) | shots(gun.ShotsAt(gap, vehicle == 0))<<32
			}
			rates[vehicle][kind].long, rates[vehicle][kind].extra = at(gun.Range), at(0)-at(gun.Range)
		}
	}
	return rates
}()

// shotHarm returns the wounds, in parts of oneWound, that one shot is expected to cause.
func shotHarm(m *rules.Model, w *rules.Weapon, target *rules.Model, crowd int, cover int8) int {
	hits := 7 - rules.ShootNeed(m.BS)
	switch {
	case w.Has(rules.Template):
		hits = 6 * min(crowd, 3)
	case w.Has(rules.Blast):
		hits = hits * min(crowd+1, 6) / 2
	case w.Has(rules.TwinLinked):
		hits += hits * (6 - hits) / 6
	}
	return hits * target.Harm(w, w.StrengthFor(m.S), cover)
}

var bareHands rules.Weapon

// blows returns the wounds, in parts of oneWound, that one unit is expected to cause another in a round of combat,
// without and with the extra attack for charging.
func (b *battle) blows(from, at int) (wounds, charging int) {
	target := b.leadOf(at)
	for _, g := range b.groupsOf(from) {
		m := &b.v.Models[g.model]
		w, hits := &bareHands, 7-rules.HitNeed(m.WS, target.WS)
		if len(m.Melee) > 0 {
			w = &m.Melee[0]
		}
		if target.Is(rules.Skimmer) {
			hits = 1
		}
		each, attacks := int(g.n)*hits*target.Harm(w, w.MeleeStrength(m.S), 0), int(m.A)+min(len(m.Melee)/2, 1)
		wounds, charging = wounds+attacks*each, charging+(attacks+1)*each
	}
	return wounds, charging
}

// melee returns what one unit stands to gain by charging another, counting the hostages that go to the winner.
func (b *battle) melee(from, at, dealt, taken int) int {
	m, enemy := b.leadOf(from), b.leadOf(at)
	if m.Is(rules.Vehicle) && !m.Is(rules.Walker) {
		return 0
	}
	own, theirs := oneWound*b.units[from].wounds, oneWound*b.units[at].wounds
	switch {
	case b.v.Units[at].Foes != 0:
		taken /= 2
	case m.I > enemy.I:
		taken = taken * max(theirs-dealt, 0) / theirs
	case m.I < enemy.I:
		dealt = dealt * max(own-taken, 0) / own
	}
	// Chances out of 100 to win and to lose, from the expected margin. Few wounds make a draw likely.
	decisive := min(100*(dealt+taken)/oneWound, 80)
	wins := decisive * (dealt*dealt + 1) / (dealt*dealt + taken*taken + 2)
	stakes := hostagePrice * (wins*b.units[at].hostages - (decisive-wins)*b.units[from].hostages) / 100
	return b.loss(at, dealt) - b.loss(from, taken) + stakes
}

// attackWorth returns the worth of an attack that is on offer.
func (b *battle) attackWorth(enemy int, d *duel, kind rules.Kind, shot int) int {
	switch kind {
	case rules.Shoot:
		// Some model is in range, or there would be no shot.
		return max(shot, d.fire.at(b.gapTo(d.enemy), b.lead.Has(rules.Moved))/2, 1)
	case rules.Charge:
		return d.assault
	case rules.Advance:
		beats := [...]int{36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0} // ways in 36 for 2D6 to beat each roll
		return b.units[enemy].worth * beats[min(b.v.Units[enemy].Retreat, 12)] / 36
	default:
		return 0
	}
}
