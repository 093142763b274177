package snatch

import (
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// assaultMove is also the width of a range band.
	assaultMove = 6 * table.Inch
	bands       = 8
	// shortBands are those in which rapid fire is at its best.
	shortBands = 2
	// oneWound is a certain wound: six chances in six to hit, and then certain harm.
	oneWound = 6 * rules.Certain
)

// firepower is the worth that a volley is expected to destroy in each band of range, standing still and on the move.
// Those after the last are always empty, and spare the look-ups their bounds checks.
type firepower [2][16]int32

// bandsByStep gives the band for each step of 2 inches. Its upper half is for gaps below zero, which wrap round.
var bandsByStep = func() (steps [512]uint8) {
	for i := range len(steps) / 2 {
		steps[i] = uint8(min(i/3, bands))
	}
	return steps
}()

// bandOf looks the band up, since the compiler branches on a min or max that leads to an index.
func bandOf(gap table.Dist) uint8 { return bandsByStep[uint32(gap-1)/uint32(assaultMove/3)%512] & 15 }

func (f *firepower) at(gap table.Dist, moved bool) int {
	return int(f[flat.Flag(moved)&1][bandOf(gap)])
}

// next returns the most that can be done in a coming turn, by standing still or by closing the range first.
func (f *firepower) next(gap, closing table.Dist) int {
	return int(max(f[0][bandOf(gap)], f[1][bandOf(gap-closing)]))
}

// closing returns how far a unit can move and still shoot.
func closing(speed table.Dist) table.Dist { return min(speed, 2*assaultMove) }

// duel compares the acting unit with one enemy.
type duel struct {
	fire, reply firepower
	// gap is from the middle of the acting unit, and apart from its nearest model.
	gap, apart table.Dist
	// speed is the enemy's.
	speed table.Dist
	// assault is the worth that the unit gains by charging, less what it loses. Mauled is the same for the enemy.
	assault, mauled int
}

func (b *battle) compare(enemy int, d *duel) {
	e, m := &b.v.Units[enemy], b.leadOf(enemy)
	d.gap, d.speed = b.origin.To(e.Extent.At)-e.Extent.Radius, b.units[enemy].speed
	if b.self == nil {
		return
	}
	d.apart = b.gapTo(e.Extent)
	if e.Foes == 0 {
		b.braces = b.volley(b.index, enemy, b.targetCover(enemy), &d.fire) || b.braces
	}
	busy := e.Foes != 0 || m.Has(rules.Fleeing)
	if !busy {
		b.volley(enemy, b.index, b.lead.Cover, &d.reply)
	}
	if b.self.OnTable() && d.apart > 5*assaultMove {
		return
	}
	dealt, charging := b.blows(b.index, enemy)
	taken, charged := b.blows(enemy, b.index)
	d.assault = b.melee(b.index, enemy, charging, taken)
	if !busy {
		d.mauled = b.melee(enemy, b.index, charged, dealt)
	}
}

func (b *battle) targetCover(enemy int) int8 {
	m := b.leadOf(enemy)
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

// volley works out one unit's firepower against another, and reports whether firing would rule out an assault.
func (b *battle) volley(from, at int, cover int8, f *firepower) (braces bool) {
	u, target, crowd := &b.v.Units[from], b.leadOf(at), int(b.v.Units[at].Left)
	// fades holds the harm that is done in the bands before each one, and no further.
	var fades firepower
	var longest table.Dist
	for _, g := range b.groupsOf(from) {
		m, n := &b.v.Models[g.model], int(g.n)
		if m.Has(rules.Shaken) {
			break
		}
		vehicle := m.Is(rules.Vehicle)
		for i := 0; i < len(m.Missiles); {
			// A vehicle fires the best mode of each gun, and anyone else the best gun.
			best, harm := &m.Missiles[i], 0
			for first := i; i < len(m.Missiles) && (i == first || !vehicle || m.Missiles[i].Has(rules.OtherMode)); i++ {
				w := &m.Missiles[i]
				if h := n * shotHarm(m, w, target, crowd, cover); u.LostGuns&(1<<i) == 0 && h*int(w.Shots) > harm*int(best.Shots) {
					best, harm = w, h
				}
			}
			braces = braces || !vehicle && best.Has(rules.RapidFire|rules.Heavy)
			// The rate of fire changes only where the short bands end.
			long := min(best.Range/assaultMove, bands)
			short := min(long, shortBands)
			longest = max(longest, long)
			still, moving := harm*best.ShotsAt(best.Range, false), harm*best.ShotsAt(best.Range, !vehicle)
			fades[0][long] += int32(still)
			fades[1][long] += int32(moving)
			fades[0][short] += int32(harm*best.ShotsAt(assaultMove, false) - still)
			fades[1][short] += int32(harm*best.ShotsAt(assaultMove, !vehicle) - moving)
		}
	}
	s := &b.units[at]
	whole, rate := int32(oneWound*s.wounds), int64(s.worth<<16/(oneWound*s.wounds))
	var still, moving int32
	for band := longest - 1; band >= 0; band-- {
		still, moving = still+fades[0][band+1], moving+fades[1][band+1]
		f[0][band] = int32(int64(min(still, whole)) * rate >> 16)
		f[1][band] = int32(int64(min(moving, whole)) * rate >> 16)
	}
	return braces
}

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
func (b *battle) attackWorth(slot int, kind rules.Kind, shot int) int {
	enemy, d := b.enemies.Index(slot), &b.duels[slot]
	switch kind {
	case rules.Shoot:
		// Some model is in range, or there would be no shot.
		return max(shot, d.fire.at(d.apart, b.lead.Has(rules.Moved))/2, 1)
	case rules.Charge:
		return d.assault
	case rules.Advance:
		beats := [...]int{36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0} // ways in 36 for 2D6 to beat each roll
		return b.units[enemy].worth * beats[min(b.v.Units[enemy].Retreat, 12)] / 36
	default:
		return 0
	}
}
