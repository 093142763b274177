package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// assaultMove is also the width of a range band.
	assaultMove = 6 * table.Inch
	bands       = 8
	// oneWound is a certain wound: six chances in six to hit, and then certain harm.
	oneWound = 6 * rules.Certain
)

// firepower is the worth that a volley is expected to destroy in each band of range, standing still and on the move.
// The band after the last is always empty.
type firepower [2][bands + 1]int32

func bandOf(gap table.Dist) uint32 { return min(uint32(max(gap-1, 0))/uint32(assaultMove), bands) }

func (f *firepower) at(gap table.Dist, moved bool) int {
	if moved {
		return int(f[1][bandOf(gap)])
	}
	return int(f[0][bandOf(gap)])
}

// next returns the most that can be done in a coming turn, by standing still or by closing the range first.
func (f *firepower) next(gap, speed table.Dist) int {
	return int(max(f[0][bandOf(gap)], f[1][bandOf(gap-min(speed, 2*assaultMove))]))
}

// duel compares the acting unit with one enemy.
type duel struct {
	fire, reply firepower
	// gap is from the middle of the acting unit, and apart from its nearest model.
	gap, apart, speed table.Dist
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
	d.assault = b.melee(b.index, enemy)
	if !busy {
		d.mauled = b.melee(enemy, b.index)
	}
}

func (b *battle) targetCover(enemy int) int8 {
	m := b.leadOf(enemy)
	if cover := b.v.Table.CoverSave(b.origin, m.Base()); cover != 0 && (m.Cover == 0 || cover < m.Cover) {
		return cover
	}
	return m.Cover
}

// nextGroup returns the first of some models that is still in the game, how many like it follow, and the rest.
func nextGroup(models []rules.Model) (first *rules.Model, n int, rest []rules.Model) {
	for i := range models {
		switch m := &models[i]; {
		case m.Status != rules.Standing && m.Status != rules.Reserve:
		case first == nil || m.Card == first.Card:
			first, n = m, n+1
		default:
			return first, n, models[i:]
		}
	}
	return first, n, nil
}

// loss converts expected wounds, in parts of oneWound, into the worth that a unit loses.
func (b *battle) loss(unit, wounds int) int {
	s := &b.units[unit]
	return min(wounds, oneWound*s.wounds) * s.worth / (oneWound * s.wounds)
}

// volley works out one unit's firepower against another, and reports whether firing would rule out an assault.
func (b *battle) volley(from, at int, cover int8, f *firepower) (braces bool) {
	u, target, crowd := &b.v.Units[from], b.leadOf(at), int(b.v.Units[at].Left)
	for m, n, rest := nextGroup(u.Of(b.v.Models)); m != nil && !m.Has(rules.Shaken); m, n, rest = nextGroup(rest) {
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
			for band, gap := 0, assaultMove; band < bands && gap <= best.Range; band, gap = band+1, gap+assaultMove {
				f[0][band] += int32(harm * best.ShotsAt(gap, false))
				f[1][band] += int32(harm * best.ShotsAt(gap, !vehicle))
			}
		}
	}
	s := &b.units[at]
	whole, rate := int32(oneWound*s.wounds), int64(s.worth<<16/(oneWound*s.wounds))
	for band := range bands {
		f[0][band] = int32(int64(min(f[0][band], whole)) * rate >> 16)
		f[1][band] = int32(int64(min(f[1][band], whole)) * rate >> 16)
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

// blows returns the wounds, in parts of oneWound, that one unit is expected to cause another in a round of combat.
func (b *battle) blows(from, at, extraAttacks int) (wounds int) {
	target := b.leadOf(at)
	for m, n, rest := nextGroup(b.v.Units[from].Of(b.v.Models)); m != nil; m, n, rest = nextGroup(rest) {
		w, hits := &bareHands, 7-rules.HitNeed(m.WS, target.WS)
		if len(m.Melee) > 0 {
			w = &m.Melee[0]
		}
		if target.Is(rules.Skimmer) {
			hits = 1
		}
		wounds += n * (int(m.A) + extraAttacks + len(m.Melee)/2) * hits * target.Harm(w, w.MeleeStrength(m.S), 0)
	}
	return wounds
}

// melee returns what one unit stands to gain by charging another, counting the hostages that go to the winner.
func (b *battle) melee(from, at int) int {
	m, enemy := b.leadOf(from), b.leadOf(at)
	if m.Is(rules.Vehicle) && !m.Is(rules.Walker) {
		return 0
	}
	dealt, taken := b.blows(from, at, 1), b.blows(at, from, 0)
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
	enemy, d := b.enemies.index(slot), &b.duels[slot]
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
