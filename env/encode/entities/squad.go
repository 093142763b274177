package entities

import (
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// maxUnits is how many units a Unit's Foes can name.
	maxUnits = 32
	// pace is a move on foot, an assault move and the width of a band.
	pace = 6 * table.Inch
	// meanDie is the mean of a D6, and meanSlog that of the higher of two, which difficult ground allows.
	meanDie, meanSlog = 7 * table.Inch / 2, 9 * table.Inch / 2
	// packed is the most models that a blast or template is taken to find together.
	packed = 5
	// usualCover is the save that cover is taken to give.
	usualCover = 5
	// woundPrice is how many points' worth of models count as a wound's harm, and leastPrice the worth of a free model.
	woundPrice, leastPrice = 25, 5
)

func flies(m *rules.Model) bool { return m.Is(rules.JumpPack | rules.Skimmer) }

func tank(m *rules.Model) bool { return m.Is(rules.Vehicle) && !m.Is(rules.Walker) }

// assaultReach is a unit's move, fleet move and assault move together, or 0 if it cannot assault.
func assaultReach(m *rules.Model) table.Dist {
	switch {
	case tank(m) || m.Has(rules.Immobilised) || m.A == 0:
		return 0
	case m.Is(rules.JumpPack):
		return 3 * pace
	case m.Is(rules.Fleet):
		return 2*pace + meanDie
	}
	return 2 * pace
}

func braces(m *rules.Model) bool {
	return len(m.Missiles) > 0 && !m.Is(rules.Vehicle) && m.Missiles[0].Has(rules.RapidFire|rules.Heavy)
}

// muster makes an entity of a lead model stand for its whole unit.
func (s *Scene) muster(e *entity, u *rules.Unit) {
	e.life, e.price = max(int32(e.model.Wounds), 1), max(e.price, leastPrice)
	if e.Radius = 2 * table.Inch; u.OnTable() { // the first is about the room that it will take
		e.Base = u.Extent
	}
}

// enrol adds a model to its unit's entity, which its lead model has begun.
func (s *Scene) enrol(m *rules.Model) {
	if e := s.entityOf(s.View.Units[m.Unit].Lead); e != nil {
		s.index[m.ID] = s.index[e.id]
		e.ownConditions |= uint8(m.Conditions & ownConditions)
		e.life, e.price, e.gun = e.life+max(int32(m.Wounds), 1), e.price+max(int32(m.Cost), leastPrice), max(e.gun, longestRange(m))
	}
}

// weighUnit is weigh for a unit, once all its models are enrolled.
func (s *Scene) weighUnit(e *entity) {
	whole, models := 0, s.View.Units[e.model.Unit].Of(s.View.Models)
	for i := range models {
		whole += max(int(models[i].W), 1)
	}
	e.weigh(whole)
}

func (s *Scene) unitMover(o *rules.Option) table.Mover {
	lead := s.actor.model
	m := table.Mover{Base: lead.Base(), Reach: s.expectedReach(o), Ignores: table.Difficult}
	if flies(lead) {
		m.Ignores |= table.BlocksMove
	}
	return m
}

func (s *Scene) unitRoute(m *table.Mover, goal table.Point) (end table.Point, spent bool) {
	t, offset := s.View.Table, m.At.Sub(s.origin.At)
	r := t.Walk(m, goal.Add(offset))
	if r.Cost > meanSlog && s.slogs(m.At, r.End()) {
		slowed := *m
		slowed.Reach = meanSlog
		r = t.Walk(&slowed, goal.Add(offset))
	}
	return r.End().Sub(offset), r.Cost >= m.Reach
}

// slogs reports whether the acting unit must roll for difficult ground between two points.
func (s *Scene) slogs(from, to table.Point) bool {
	t := s.View.Table
	for near := t.Near(table.Span(from, to), table.Difficult); near != 0 && !flies(s.actor.model); {
		if t.Pieces()[near.Pop()].Crosses(from, to) {
			return true
		}
	}
	return false
}

// nearestGap is from the nearest model of the acting unit to a base.
func (s *Scene) nearestGap(b table.Base) table.Dist {
	if s.actor.model.Unit == rules.None {
		return s.origin.Gap(b)
	}
	least, models := int64(1<<62), s.View.Units[s.actor.model.Unit].Of(s.View.Models)
	for i := range models {
		if m := &models[i]; m.OnTable() {
			least = min(least, squared(m.At, b.At))
		}
	}
	return root(least) - s.actor.model.Radius - b.Radius
}

// unitCloses sets the chance that a unit gets to its target, and returns the gap and how far it may expect to go.
func (s *Scene) unitCloses(f *Option, o *rules.Option, there table.Base) (gap, reach table.Dist) {
	gap, reach = s.nearestGap(there), o.Reach
	switch {
	case o.Kind == rules.Advance && f.about != nil && f.about.model.Unit != rules.None:
		f.arrives = Share(36-waysUpTo(s.View.Units[f.about.model.Unit].Retreat), 36)
	case s.slogs(s.origin.At, s.origin.At.Toward(there.At, min(gap, reach)+s.origin.Radius)):
		short := min(int(max(gap-1, 0)/table.Inch), 6) // both dice must fall short
		f.arrives, reach = Share(36-short*short, 36), min(reach, meanSlog)
	default:
		f.arrives = Flag(gap <= reach)
	}
	return gap, reach
}

// unitAttack returns the harm that an option would do to the enemy that it concerns, and would bring back.
func (s *Scene) unitAttack(o *Option, e *entity) (dealt, taken int32) {
	switch m := s.actor.model; {
	case e.model.Unit == rules.None || m.Unit == rules.None:
		return 0, 0
	case o.Kind == rules.Advance:
		return e.loss().of(e.life * oneWound), 0
	case o.Kind == rules.Shoot:
		// Its models are about as far off as its middle, but at least one is in range.
		shots, cover := &s.duels[e.model.Unit%maxUnits].dealt.volley, one(s.View.Table.CoverSave(s.origin.At, e.model.Base()) != 0)
		moved := one(m.Has(rules.Moved))
		return e.loss().of(max(shots.at(s.origin.At.To(e.At) - e.Radius)[moved][cover], shots.at(s.nearestGap(e.Base))[moved][cover]/2)), 0
	}
	// Whoever is quicker strikes first, and the fallen do not strike back.
	duel := &s.duels[e.model.Unit%maxUnits]
	dealt, taken = duel.dealt.charging, duel.taken.steady
	survivors := func(u *entity, harm int32) int32 {
		return 256 - int32(256*int64(harm)/int64(max(u.loss().of(u.life*oneWound), 1)))
	}
	if own, theirs := s.actor.model.I, e.model.I; own > theirs {
		taken = taken * survivors(e, dealt) >> 8
	} else if own < theirs {
		dealt = dealt * survivors(s.actor, taken) >> 8
	}
	return dealt, taken
}

// exposeUnit fills in the prospects, an enemy at a time. Sight and range are from the middle of each unit.
func (s *Scene) exposeUnit() {
	self, t := s.self, s.View.Table
	if self.model.Unit == rules.None {
		return
	}
	// Until its assault phase is over, a unit's next charge is one assault move, and perhaps a fleet move before it.
	ownLoss, ownCharge := self.loss(), self.charge
	if v := s.View; v.Active == s.seat && self.placed && v.Decision.Question != rules.AskPursue && ownCharge > 0 {
		if ownCharge = pace; v.Phase == rules.Movement && self.model.Is(rules.Fleet) && !self.model.Is(rules.JumpPack) {
			ownCharge += meanDie
		}
	}
	for _, site := range s.enemies.all() {
		e := &s.entities[site.entity]
		if e.model.Unit == rules.None || !s.spread.Clamp(e.At).Within(e.At, max(e.gun+pace, e.charge, self.gun, ownCharge)+e.Radius+self.Radius) {
			continue
		}
		duel, loss, free, exposed := &s.duels[e.model.Unit%maxUnits], e.loss(), e.free(), !e.model.Has(rules.Engaged)
		cover, seen := one(t.At(e.At)&table.Cover != 0), scan.Sighted(t, e.At, &s.ends, math.MaxUint32)
		for i := range s.spots {
			p, spot := &s.prospects[i], &s.spots[i]
			gap := root(squared(spot.at, e.At)) - e.Radius
			apart := gap - self.Radius*3/4
			if free && e.charge > 0 && apart <= e.charge {
				p.chargers, p.chargeRisk = p.chargers+1, p.chargeRisk+duel.taken.charging
			}
			if spot.is(locked) {
				continue
			}
			if apart <= ownCharge && ownCharge > 0 && !spot.is(braced) {
				if p.charges++; duel.dealt.charging > p.chargeGain {
					p.chargeGain, p.chargeCost = duel.dealt.charging, duel.taken.steady
				}
			}
			var risk, shot, next int32
			if sheltered := one(s.footings[i].cover == full); free {
				risk = ownLoss.of(max(duel.taken.at(apart)[0][sheltered], duel.taken.at(apart - pace)[1][sheltered]))
			}
			if shots := duel.dealt.at(gap); exposed {
				shot, next = loss.of(shots[one(spot.is(moved))][cover])*int32(one(!spot.is(silent))), loss.of(shots[0][cover])
			}
			if risk == 0 && next <= p.nextShot && shot <= p.shot {
				continue
			}
			if seen>>i&1 != 0 && t.SeesThroughWoods(spot.at, e.At) {
				p.shooters, p.shotRisk = p.shooters+int32(one(risk > 0)), p.shotRisk+risk
				p.shot, p.nextShot = max(p.shot, shot), max(p.nextShot, next)
			} else {
				p.screenedRisk += risk
			}
		}
	}
}
