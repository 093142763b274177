package entities

import (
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

// listUnits lists each unit by its lead model, and each model that is in none.
func (s *Scene) listUnits() {
	v := s.View
	for i := 0; i < len(v.Models); i++ {
		lead, end := i, i+1
		if m := &v.Models[i]; m.Unit != rules.None {
			u := &v.Units[m.Unit]
			lead, end = int(u.Lead), int(u.First)+int(u.Size)
		}
		if i = end - 1; lead >= 0 && playing(&v.Models[lead]) {
			s.list(&v.Models[lead], v.Models[lead+1:end])
		}
	}
}

// muster makes an entity of a lead model stand for it and some others of its unit. It returns their conditions.
func (s *Scene) muster(e *entity, u *rules.Unit, others []rules.Model) (conditions rules.Condition) {
	if e.Radius = 2 * table.Inch; u.OnTable() { // the first is about the room that it will take
		e.Base = u.Extent
	}
	life, price, card, index := max(int32(e.model.Wounds), 1), max(e.price, leastPrice), (*rules.Card)(nil), s.index[e.id]
	for i := range others {
		if m := &others[i]; playing(m) {
			s.index[m.ID&rules.MaxModels] = index
			conditions, life, price = conditions|m.Conditions, life+max(int32(m.Wounds), 1), price+max(int32(m.Cost), leastPrice)
			if m.Card != card {
				card, e.gun = m.Card, max(e.gun, longestRange(m))
			}
		}
	}
	whole, models := 0, u.Of(s.View.Models)
	for i := range models {
		whole += max(int(models[i].W), 1)
	}
	e.life, e.price = life, price
	e.weigh(whole)
	return conditions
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
		shots, cover := &s.duelWith(e).dealt.volley, one(s.View.Table.CoverSave(s.origin.At, e.model.Base()) != 0)
		moved := one(m.Has(rules.Moved))
		return e.loss().of(max(shots.at(s.origin.At.To(e.At) - e.Radius)[moved][cover], shots.at(s.nearestGap(e.Base))[moved][cover]/2)), 0
	}
	// Whoever is quicker strikes first, and the fallen do not strike back.
	duel := s.duelWith(e)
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
	self := s.self
	if self.model.Unit == rules.None {
		return
	}
	// Until its assault phase is over, a unit's next charge is one assault move, and perhaps a fleet move before it.
	ownLoss, ownCharge := self.loss(), self.charge
	if v := s.View; v.Active == s.seat && self.placed != 0 && v.Decision.Question != rules.AskPursue && ownCharge > 0 {
		if ownCharge = pace; v.Phase == rules.Movement && self.model.Is(rules.Fleet) && !self.model.Is(rules.JumpPack) {
			ownCharge += meanDie
		}
	}
	for _, index := range s.groups[enemies].all() {
		e := &s.room[index]
		if e.model.Unit != rules.None && s.spread.Clamp(e.At).Within(e.At, max(e.gun+pace, e.charge, self.gun, ownCharge)+e.Radius+self.Radius) {
			s.exposeToUnit(e, ownLoss, ownCharge)
		}
	}
}

func (s *Scene) exposeToUnit(e *entity, ownLoss loss, ownCharge table.Dist) {
	t, duel, loss, depth := s.View.Table, s.duelWith(e), e.loss(), s.self.Radius*3/4
	if e.free && e.charge > 0 {
		spots := s.ends.Closer(e.At, closerThan(e.charge+e.Radius+depth)) & s.spots
		s.riskCharge(spots, spots, duel.taken.charging)
	}
	if ownCharge > 0 {
		s.gainCharge(s.ends.Closer(e.At, closerThan(ownCharge+e.Radius+depth))&s.spots&^(s.locked|s.braced), duel.dealt.charging, duel.taken.steady)
	}
	taken, dealt := &duel.taken.volley, &duel.dealt.volley
	if !e.free {
		taken = &noVolley
	}
	if e.engaged != 0 {
		dealt = &noVolley
	}
	var fire [maxOptions]struct{ risk, shot, next int32 }
	var matter uint32
	ends, cover := s.ends.Points(), one(t.At(e.At)&table.Cover != 0)
	for left := s.spots &^ s.locked; left != 0; left &= left - 1 {
		i := first(left)
		gap, then, sheltered := e.At.To(ends[i])-e.Radius, s.stances[i], one(s.footings[firstOptionSite+i].Cover == full)
		f, shots := &fire[i], dealt.at(gap)
		f.risk = max(taken.at(gap - depth)[0][sheltered], taken.at(gap - depth - pace)[1][sheltered])
		f.shot, f.next = shots[then&moved][cover]&-int32(one(!then.is(silent))), shots[0][cover]
		matter |= uint32(one(f.risk|f.shot|f.next != 0)) << i
	}
	seen := scan.Sighted(t, e.At, &s.ends, matter)
	for ; matter != 0; matter &= matter - 1 {
		i := first(matter)
		p, f := &s.prospects[i], &fire[i]
		risk, shot, next := ownLoss.of(f.risk), loss.of(f.shot), loss.of(f.next)
		if risk == 0 && next <= p.nextShot && shot <= p.shot {
			continue
		}
		if seen>>i&1 != 0 && t.SeesThroughWoods(ends[i], e.At) {
			p.shooters, p.shotRisk = p.shooters+int32(one(risk > 0)), p.shotRisk+risk
			p.shot, p.nextShot = max(p.shot, shot), max(p.nextShot, next)
		} else {
			p.screenedRisk += risk
		}
	}
}
