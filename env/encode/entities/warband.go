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
	t, there := s.View.Table, table.Base{At: p, Radius: s.origin.Radius}
	for i := range s.watches() {
		w, sensed := &s.watch[i], 0
		for k, at := range w.Points() {
			sensed |= one(at.Within(p, w.senses[k]))
		}
		if sensed != 0 {
			return true
		}
		for seeing := scan.Sighted(t, p, &w.Targets, math.MaxUint32); seeing != 0; seeing &= seeing - 1 {
			if !t.Covered(w.Points()[bits.TrailingZeros32(seeing)], there) {
				return true
			}
		}
	}
	return false
}

// A watch is some of the standing enemies, with how far each senses the actor, from centre to centre.
type watch struct {
	scan.Targets
	senses [scan.MaxTargets]table.Dist
}

// watches lays the enemies out the first time that it is called in a decision.
func (s *Scene) watches() []watch {
	if s.watch != nil {
		return s.watch
	}
	n := 0
	for i := range s.enemies.all() {
		if e := &s.entities[s.enemies.sites[i].entity]; e.model.Status == rules.Standing {
			w, k := &s.watchRoom[n/scan.MaxTargets], n%scan.MaxTargets
			if n++; k == 0 {
				w.Clear()
			}
			w.Add(e.At)
			w.senses[k] = e.senses + e.Radius + s.origin.Radius
		}
	}
	s.watch = s.watchRoom[:(n+scan.MaxTargets-1)/scan.MaxTargets]
	return s.watch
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
	for _, site := range s.enemies.all() {
		guard := table.Base{At: site.At, Radius: site.Radius + s.origin.Radius + interceptRange}
		n += one(!s.unseen && site.reach > 0 && site.At != target.At && guard.Crosses(s.origin.At, end))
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
		row.entity = e.row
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
	for _, g := range [...]*group{&s.enemies, &s.neutrals} {
		for i := range g.all() {
			e := &s.entities[g.sites[i].entity]
			near[n] = uint8(e.entity)
			n += one(s.spread.Clamp(e.At).Within(e.At, max(e.charge, e.gun, ownRange)+e.Radius+self.Radius))
		}
	}
	for _, index := range near[:n] {
		s.exposeTo(&s.entities[index])
	}
	for i := 0; self.gun > 0 && i < len(s.spots); i++ {
		p, spot := &s.prospects[i], &s.spots[i]
		if p.mark == 0 {
			continue
		}
		e := &s.entities[p.mark-1]
		cover := one(t.Covered(spot.at, e.Base))
		if p.nextShot = s.harmOf(self, e, shot(self, p.markGap, 0, cover)); !spot.is(silent) {
			p.shot = s.harmOf(self, e, shot(self, p.markGap, one(spot.is(moved)), cover))
		}
	}
}

// measure gives the distance from p to each of some points, and a bit for each that is within range. The roots are all
// taken here, where no branch waits for one.
//
//go:noinline
func measure(points []table.Point, p table.Point, within table.Dist, apart *[maxOptions]table.Dist) (inRange uint32) {
	for i := len(points) - 1; i >= 0; i-- {
		d := p.To(points[i])
		apart[i], inRange = d, inRange<<1|uint32(d-within-1)>>31
	}
	return inRange
}

func (s *Scene) exposeTo(e *entity) {
	// These are the gaps across which each could charge and shoot, or far below 0.
	const never = -table.Far
	self := s.self
	theirCharge, theirGun, ownCharge, ownGun := never, never, never, never
	if e.free() && e.seat != rules.Nobody {
		if theirCharge = e.charge; e.gun > 0 {
			theirGun = e.gun
		}
	}
	if !e.model.Has(rules.Hiding) {
		if ownCharge = self.charge; self.gun > 0 && s.allies(e) == 0 {
			ownGun = self.gun
		}
	}
	bases := e.Radius + self.Radius
	farthest := max(theirCharge, theirGun, ownCharge, ownGun) + bases
	if farthest < 0 {
		return
	}
	t, inRange := s.View.Table, measure(s.ends.Points(), e.At, farthest, &s.apart)
	sighted := scan.Sighted(t, e.At, &s.ends, inRange)
	if theirGun == never && !s.spread.Clamp(e.At).Within(e.At, max(theirCharge, senseRange)+bases+1) {
		inRange = sighted // nothing else counts out of sight
	}
	for ; inRange != 0; inRange &= inRange - 1 {
		i := bits.TrailingZeros32(inRange)
		p, spot, gap, seen := &s.prospects[i], &s.spots[i], s.apart[i]-bases, sighted>>i&1 != 0
		sensed := seen || gap <= senseRange
		if gap <= theirCharge && (!spot.is(locked) || gap > table.Touch) {
			if risk := s.harmOf(e, self, charging); sensed && !spot.is(hidden) {
				p.chargers, p.chargeRisk = p.chargers+1, p.chargeRisk+risk
			} else {
				p.screenedRisk += risk
			}
		}
		if spot.is(locked) {
			continue
		}
		if gap <= theirGun {
			if seen && !spot.is(hidden) {
				cover := one(s.footings[i].cover == full || s.footings[i].cover != 0 && t.Covered(e.At, table.Base{At: spot.at, Radius: self.Radius}))
				p.shooters, p.shotRisk = p.shooters+1, p.shotRisk+s.harmOf(e, self, shot(e, gap, 0, cover))
			} else {
				p.screenedRisk += s.harmOf(e, self, shot(e, gap, 0, 0))
			}
		}
		if gap <= ownCharge && sensed {
			p.charges++
			if gain := s.harmOf(self, e, charging); gain > p.chargeGain {
				p.chargeGain, p.chargeCost = gain, s.harmOf(e, self, charged)
			}
		}
		// A warrior must as a rule shoot at the nearest.
		if gap <= ownGun && seen && (p.mark == 0 || gap < p.markGap) {
			p.mark, p.markGap = e.entity+1, gap
		}
	}
}
