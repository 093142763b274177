package entities

import (
	"math"
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

const (
	// senseRange is how near an enemy out of sight must be to be charged.
	senseRange     = 4 * table.Inch
	interceptRange = 2 * table.Inch
)

func (s *Scene) byCover(p table.Point) bool {
	return s.View.Table.Beside(table.Base{At: p, Radius: s.origin.Radius}, rules.HidingGap, table.Cover)
}

// found reports whether an enemy would find the actor hiding at p: one with a clear view, or near enough to sense him.
func (s *Scene) found(p table.Point) bool {
	if s.unseen {
		return false
	}
	if s.watch.begin() {
		for _, index := range s.groups[enemies].all() {
			if e := &s.room[index]; e.standing {
				senses := int64(e.senses + e.Radius + s.origin.Radius)
				s.watch.add(e.At, senses*senses+1)
			}
		}
	}
	if s.watch.hold(p) {
		return true
	}
	t, there, watch := s.View.Table, table.Base{At: p, Radius: s.origin.Radius}, s.watch.all()
	if len(watch) == 0 || t.At(p)&table.Cover != 0 { // he is covered from every side
		return false
	}
	for i := range watch {
		for seeing := scan.Sighted(t, p, &watch[i], math.MaxUint32); seeing != 0; seeing &= seeing - 1 {
			if !t.Covered(watch[i].Points()[bits.TrailingZeros32(seeing)], there) {
				return true
			}
		}
	}
	return false
}

// observeBlows gives the harm that an option would do to the enemy that it concerns, and would bring back. An attack has
// its exact odds. Any other option has those of a charge, by the actor or, if he is the enemy's, on the one concerned.
func (s *Scene) observeBlows(o *Option, e *entity, row *optionRow) {
	v, m := s.View, s.actor.model
	var dealt warband.Odds
	switch {
	case s.actor.seat != s.seat:
		row.dealt, row.taken = harm(s.harmOf(e, s.actor, charged)), harm(s.harmOf(s.actor, e, charging))
		return
	case o.Kind == rules.Shoot:
		dealt = warband.ShotOdds(v, m, e.model)
	case o.Kind == rules.Charge:
		s.pair[0] = *m
		m = &s.pair[0]
		m.Conditions |= rules.Charged
		row.interceptors = Count(s.interceptors(o.End, e))
		fallthrough
	case o.Kind == rules.Fight:
		if dealt = warband.MeleeOdds(v, m, e.model); e.model.Status == rules.Standing {
			row.taken = harm(inWounds(warband.MeleeOdds(v, e.model, m)))
		}
	default:
		row.dealt, row.taken = harm(s.harmOf(s.actor, e, charging)), harm(s.harmOf(e, s.actor, charged))
		return
	}
	row.dealt, row.finishes = harm(inWounds(dealt)), Share(dealt.OutOfAction, warband.Certain)
}

// interceptors counts the enemies who are free, and near enough to a straight charge to step into it.
func (s *Scene) interceptors(end table.Point, target *entity) (n int) {
	span := table.Span(s.origin.At, end).Grow(s.origin.Radius + interceptRange)
	for _, index := range s.groups[enemies].all() {
		if e := &s.room[index]; span.Grow(e.Radius).Holds(e.At) {
			guard := table.Base{At: e.At, Radius: e.Radius + s.origin.Radius + interceptRange}
			n += one(!s.unseen && e.reach > 0 && e.At != target.At && guard.Crosses(s.origin.At, end))
		}
	}
	return n
}

// observeSpell describes the choice of a spell, or of its target, by its chance and its harm to each side. Spells that
// only help are told apart by a code for their names.
func (s *Scene) observeSpell(o *Option, row *optionRow) {
	option, _ := s.View.Decision.Allows(o.Action)
	p, index := warband.SpellOdds(s.View, option), s.View.Decision.Spell
	if option.On == rules.OnSpell {
		index = option.Target
	}
	if e := s.entityOf(p.Target); e != nil {
		row.entity = int8(e.row)
	}
	row.attack, row.arrives, row.finishes = Flag(!p.Helps), Share(p.Cast, warband.Certain), Share(p.Foes.OutOfAction, warband.Certain)
	if row.dealt, row.taken = harm(inWounds(p.Foes)), harm(inWounds(p.Friends)); p.Helps {
		code(row.kind[:], hash(s.actor.model.Spells[index]))
	}
}

// exposeWarrior fills in the prospects, an enemy at a time.
func (s *Scene) exposeWarrior() {
	self, t := s.self, s.View.Table
	// Most are too far from every spot to matter, and are sifted out without a branch.
	var near [maxListed]uint8
	n, ownRange := 0, max(self.charge, self.gun)
	for _, r := range [...]role{enemies, neutrals} {
		for _, index := range s.groups[r].all() {
			e := &s.room[index]
			near[n] = index
			n += one(s.spread.Clamp(e.At).Within(e.At, max(e.charge, e.gun, ownRange)+e.Radius+self.Radius))
		}
	}
	var marked uint32
	for _, index := range near[:n] {
		marked |= s.exposeTo(&s.room[index])
	}
	for ; marked != 0; marked &= marked - 1 {
		i := first(marked)
		p, then := &s.prospects[i], s.stances[i]
		e := &s.entities[p.mark-1]
		cover := one(t.Covered(s.ends.Points()[i], e.Base))
		if p.nextShot = s.harmOf(self, e, shot(self, p.markGap, 0, cover)); !then.is(silent) {
			p.shot = s.harmOf(self, e, shot(self, p.markGap, one(then.is(moved)), cover))
		}
	}
}

// exposeTo adds what one enemy means to each spot, and returns those from which the actor could shoot at him.
func (s *Scene) exposeTo(e *entity) (marked uint32) {
	self, t := s.self, s.View.Table
	bases := e.Radius + self.Radius
	within := func(gap table.Dist) uint32 { return s.spotsWithin(e.At, upTo(gap+bases)) }
	// These are the spots that are in range of each one's charge and gun.
	var theirCharge, theirGun, ownCharge, ownGun, sensed uint32
	if e.free && e.seat != rules.Nobody {
		if theirCharge = within(e.charge); theirCharge&s.locked != 0 {
			theirCharge &^= within(table.Touch) & s.locked
		}
		if e.gun > 0 {
			theirGun = within(e.gun) &^ s.locked
		}
	}
	if e.hiding == 0 {
		if ownCharge = within(self.charge) &^ s.locked; self.gun > 0 && e.allies == 0 {
			ownGun = within(self.gun) &^ s.locked
		}
	}
	if theirCharge|ownCharge != 0 {
		sensed = within(senseRange)
	}
	seen := s.Seeing(e.At, (theirCharge&^s.hidden|ownCharge)&^sensed|theirGun&^s.hidden|ownGun)
	sensed |= seen
	if theirCharge != 0 {
		s.riskCharge(theirCharge, sensed&^s.hidden, s.harmOf(e, self, charging))
	}
	if ownCharge &= sensed; ownCharge != 0 {
		s.gainCharge(ownCharge, e, s.harmOf(self, e, charging))
	}
	ends := s.ends.Points()
	for ; theirGun != 0; theirGun &= theirGun - 1 {
		i := first(theirGun)
		p, gap := &s.prospects[i], e.At.To(ends[i])-bases
		if (seen&^s.hidden)>>i&1 == 0 {
			p.screenedRisk += s.harmOf(e, self, shot(e, gap, 0, 0))
			continue
		}
		footing := s.footings[firstOptionSite+i].Cover
		cover := one(footing == full || footing != 0 && t.Covered(e.At, table.Base{At: ends[i], Radius: self.Radius}))
		p.shooters, p.shotRisk = p.shooters+1, p.shotRisk+s.harmOf(e, self, shot(e, gap, 0, cover))
	}
	// A warrior must as a rule shoot at the nearest.
	for left := ownGun & seen; left != 0; left &= left - 1 {
		i := first(left)
		if p, gap := &s.prospects[i], e.At.To(ends[i])-bases; p.mark == 0 || gap < p.markGap {
			p.mark, p.markGap = e.index+1, gap
		}
	}
	return ownGun & seen
}
