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
	enemy *standing
	// fire and reply leave out the ranges that neither unit can close to.
	fire, reply firepower
	// shoots says that either could do some harm, and shot is the unit's fire from where it stands.
	shoots bool
	shot   int
	// gap is from the middle of the acting unit.
	gap table.Dist
	// assault is the worth that the unit gains by charging, less what it loses. Mauled is the same for the enemy.
	assault, mauled int
}

// compare fills a duel that has only its enemy and gap, for a unit that will stay within an area.
func (b *battle) compare(d *duel, area table.Box) {
	me, e := b.me(), d.enemy
	// Firepower never grows with range, so what has none from the nearest point has none at all.
	least := area.Clamp(e.Extent.At).To(e.Extent.At) - e.Extent.Radius
	if band := scan.BandOf(min(least-closing(me.speed), d.gap-b.radius)); e.Foes == 0 && (me.covers(band) || b.asked != 0) {
		s := salvo{target: e, cover: b.coverOf(e.lead)}
		if s.volley(b.v.Models, me, band, b.asked); s.fired&b.asked != 0 {
			b.braces, b.asked = true, 0
		}
		d.shoots = s.total(band, &d.fire)
		d.shot = d.fire.at(d.gap, b.lead.Has(rules.Moved))
	}
	busy := e.Foes != 0 || e.lead.Has(rules.Fleeing)
	if band := scan.BandOf(least - b.radius - closing(e.speed)); !busy && e.covers(band) {
		s := salvo{target: me, cover: b.lead.Cover}
		s.volley(b.v.Models, e, band, 0)
		d.shoots = s.total(band, &d.reply) || d.shoots
	}
	// The unit's nearest model is within its radius of its middle.
	const remote = 5 * assaultMove
	if me.OnTable() && (d.gap-b.radius > remote || d.gap+b.radius > remote && b.gapTo(e.Extent) > remote) {
		return
	}
	dealt, charging := me.blows(b.v.Models, e.lead)
	taken, charged := e.blows(b.v.Models, b.lead)
	d.assault = me.melee(e, charging, taken)
	if !busy {
		d.mauled = e.melee(me, charged, dealt)
	}
}

// covers reports whether a unit has a gun that counts in a band.
func (s *standing) covers(band int) bool { return s.Range >= table.Dist(band+1)*scan.BandWidth }

// coverOf returns the cover save that an enemy has from the origin.
func (b *battle) coverOf(m *rules.Model) int8 {
	if cover := b.v.Table.CoverSave(b.origin, m.Base()); cover != 0 && (m.Cover == 0 || cover < m.Cover) {
		return cover
	}
	return m.Cover
}

// loss converts expected wounds, in parts of oneWound, into the worth that a unit loses.
func (s *standing) loss(wounds int) int { return min(wounds, s.life()) * int(s.worth) / s.life() }

// life returns the wounds that a unit has left, in parts of oneWound.
func (s *standing) life() int { return oneWound * int(s.Wounds) }

// bracing holds the kinds of gun that keep infantry from assaulting.
const bracing = rules.RapidFire | rules.Heavy

// bracingGuns returns those of the bracing rules that the acting unit's guns have.
func (b *battle) bracingGuns() (has rules.WeaponRule) {
	for id := range b.self.Groups() {
		m := &b.v.Models[id]
		for i := 0; i < len(m.Missiles) && !m.Is(rules.Vehicle); i++ {
			has |= m.Missiles[i].Rules
		}
	}
	return has & bracing
}

// salvo adds up a unit's guns against one target.
type salvo struct {
	target *standing
	cover  int8
	// fades holds the harm that is done in the bands before each one, and no further. None is after longest.
	fades   [bands + 1]shots
	longest int
	// fired holds the rules of all the guns.
	fired rules.WeaponRule
}

// volley adds a unit's guns. It may leave out any that falls short of a band, unless it has one of some rules.
func (s *salvo) volley(models []rules.Model, from *standing, band int, asked rules.WeaponRule) {
	needed := table.Dist(band+1) * scan.BandWidth
	for id, n := range from.Groups() {
		switch m := &models[id]; {
		case m.Has(rules.Shaken):
		case len(m.Missiles) != 1 || from.LostGuns != 0:
			s.choose(m, n, from.LostGuns)
		case m.Missiles[0].Range >= needed || m.Missiles[0].Has(asked):
			s.fire(m, &m.Missiles[0], n*s.harm(m, &m.Missiles[0]))
		}
	}
}

// total fills a zero firepower from a band on, and reports whether there is any.
func (s *salvo) total(first int, f *firepower) bool {
	if s.longest <= first {
		return false
	}
	whole, rate := uint32(s.target.life()), int64(int(s.target.worth)<<16/s.target.life())
	var sum shots
	for band := s.longest - 1; band >= first; band-- {
		sum += s.fades[band&7+1]
		f.still[band&7] = int32(int64(min(uint32(sum), whole)) * rate >> 16)
		f.moving[band&7] = int32(int64(min(uint32(sum>>32), whole)) * rate >> 16)
	}
	return sum != 0
}

// choose fires for n like models: a vehicle the best mode of each gun, and anyone else the best gun.
func (s *salvo) choose(m *rules.Model, n int, lost uint16) {
	guns, vehicle := m.Missiles, m.Is(rules.Vehicle)
	for i := 0; i < len(guns); {
		best, most := &guns[i], 0
		for start := i; i < len(guns) && (i == start || !vehicle || guns[i].Has(rules.OtherMode)); i++ {
			if harm := s.harm(m, &guns[i]); lost&(1<<i) == 0 && harm > most {
				best, most = &guns[i], harm
			}
		}
		s.fire(m, best, n*most)
	}
}

func (s *salvo) fire(m *rules.Model, w *rules.Weapon, harm int) {
	rate := &ratesOfFire[flat.Flag(m.Is(rules.Vehicle))&1][w.Rules&bracing/rules.RapidFire]
	long := int(min(uint32(w.Range)/uint32(scan.BandWidth), uint32(bands)))
	s.fades[long] += shots(harm) * rate.long
	s.fades[min(long, shortBands)] += shots(harm) * rate.extra
	s.longest, s.fired = max(s.longest, long), s.fired|w.Rules
}

// harm returns the wounds, in parts of oneWound, that a gun is expected to cause at its plain rate of fire.
func (s *salvo) harm(m *rules.Model, w *rules.Weapon) int {
	hits := 7 - rules.ShootNeed(m.BS)
	switch {
	case w.Has(rules.Template):
		hits = 6 * min(int(s.target.Left), 3)
	case w.Has(rules.Blast):
		hits = hits * min(int(s.target.Left)+1, 6) / 2
	case w.Has(rules.TwinLinked):
		hits += hits * (6 - hits) / 6
	}
	return int(w.Shots) * hits * s.target.lead.Harm(w, w.StrengthFor(m.S), s.cover)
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

var bareHands rules.Weapon

// blows returns the wounds, in parts of oneWound, that one unit is expected to cause another in a round of combat,
// without and with the extra attack for charging.
func (s *standing) blows(models []rules.Model, target *rules.Model) (wounds, charging int) {
	for id, n := range s.Groups() {
		m := &models[id]
		w, hits := &bareHands, 7-rules.HitNeed(m.WS, target.WS)
		if len(m.Melee) > 0 {
			w = &m.Melee[0]
		}
		if target.Is(rules.Skimmer) {
			hits = 1
		}
		each, attacks := n*hits*target.Harm(w, w.MeleeStrength(m.S), 0), int(m.A)+min(len(m.Melee)/2, 1)
		wounds, charging = wounds+attacks*each, charging+(attacks+1)*each
	}
	return wounds, charging
}

// melee returns what one unit stands to gain by charging another, counting the hostages that go to the winner.
func (s *standing) melee(at *standing, dealt, taken int) int {
	m, enemy := s.lead, at.lead
	if m.Is(rules.Vehicle) && !m.Is(rules.Walker) {
		return 0
	}
	own, theirs := s.life(), at.life()
	switch {
	case at.Foes != 0:
		taken /= 2
	case m.I > enemy.I:
		taken = taken * max(theirs-dealt, 0) / theirs
	case m.I < enemy.I:
		dealt = dealt * max(own-taken, 0) / own
	}
	// Chances out of 100 to win and to lose, from the expected margin. Few wounds make a draw likely.
	decisive := min(100*(dealt+taken)/oneWound, 80)
	wins := decisive * (dealt*dealt + 1) / (dealt*dealt + taken*taken + 2)
	stakes := hostagePrice * (wins*int(at.hostages) - (decisive-wins)*int(s.hostages)) / 100
	return at.loss(dealt) - s.loss(taken) + stakes
}

// attackWorth returns the worth of an attack that is on offer.
func (b *battle) attackWorth(d *duel, kind rules.Kind) int {
	switch kind {
	case rules.Shoot:
		// Some model is in range, or there would be no shot.
		return max(d.shot, d.fire.at(b.gapTo(d.enemy.Extent), b.lead.Has(rules.Moved))/2, 1)
	case rules.Charge:
		return d.assault
	case rules.Advance:
		beats := [...]int{36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0} // ways in 36 for 2D6 to beat each roll
		return int(d.enemy.worth) * beats[min(d.enemy.Retreat, 12)] / 36
	default:
		return 0
	}
}
