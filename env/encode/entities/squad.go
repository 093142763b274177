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
	pace = scan.BandWidth
	// meanDie is the mean of a D6, and meanSlog that of the higher of two, which difficult ground allows.
	meanDie, meanSlog = 7 * table.Inch / 2, 9 * table.Inch / 2
	// packed is the most models that a blast or template is taken to find together.
	packed = 5
	// usualCover is the save that cover is taken to give.
	usualCover = 5
	// woundPrice is how many points' worth of models count as a wound's harm.
	woundPrice = 25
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
	e.life, e.price = max(int32(e.model.Wounds), 1), max(e.price, rules.LeastWorth)
	if len(others) > 0 {
		e.life, e.price, e.gun = max(u.Wounds, 1), u.Worth, u.Range
	}
	for i := range others {
		if m := &others[i]; playing(m) {
			s.index[m.ID&rules.MaxModels], conditions = s.index[e.id], conditions|m.Conditions
		}
	}
	whole, models := 0, u.Of(s.View.Models)
	for i := range models {
		whole += max(int(models[i].W), 1)
	}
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
		shots := &s.duelWith(e).dealt.volley[one(m.Has(rules.Moved))][one(s.View.Table.CoverSave(s.origin.At, e.model.Base()) != 0)]
		return e.loss().of(max(shots.At(s.origin.At.To(e.At)-e.Radius), shots.At(s.nearestGap(e.Base))/2)), 0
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
	s.places = [len(s.places)]scan.Places{}
	for i, end := range s.ends.Points() {
		s.places[i/scan.MaxPlaces].Add(end)
	}
	for _, index := range s.groups[enemies].all() {
		e := &s.room[index]
		if e.model.Unit != rules.None && s.spread.Clamp(e.At).Within(e.At, max(e.gun+pace, e.charge, self.gun, ownCharge)+e.Radius+self.Radius) {
			s.exposeToAssault(e, ownCharge)
			s.exposeToFire(e, ownLoss)
		}
	}
}

// front is how far before its middle the acting unit is taken to be met.
func (s *Scene) front() table.Dist { return s.self.Radius * 3 / 4 }

func (s *Scene) exposeToAssault(e *entity, ownCharge table.Dist) {
	duel, rims, nearest := s.duelWith(e), e.Radius+s.front(), squared(s.spread.Clamp(e.At), e.At)
	if limit := upTo(e.charge + rims); e.free && e.charge > 0 && nearest < limit {
		spots := s.spotsWithin(e.At, limit)
		s.riskCharge(spots, spots, duel.taken.charging)
	}
	if limit := upTo(ownCharge + rims); ownCharge > 0 && nearest < limit {
		s.gainCharge(s.spotsWithin(e.At, limit)&^(s.locked|s.braced), e, duel.dealt.charging)
	}
}

func (s *Scene) exposeToFire(e *entity, ownLoss loss) {
	t, duel, loss, rims := s.View.Table, s.duelWith(e), e.loss(), e.Radius+s.front()
	cover := one(t.At(e.At)&table.Cover != 0)
	for start := uint(0); s.spots>>start != 0; start += scan.MaxPlaces {
		// The enemy's fire is by whether a place is in cover, and the unit's own by whether it has moved.
		var away, none scan.Row
		var taken, dealt [2]scan.Row
		places := &s.places[start/scan.MaxPlaces]
		places.Distances(&away, table.Box{Min: e.At, Max: e.At})
		for k := range 2 {
			if fire := &duel.taken.volley; e.free {
				places.LookUp(&taken[k], &away, fire[0][k].Less(rims), fire[1][k].Less(rims+pace))
			}
			if fire := duel.dealt.volley[k][cover].Less(e.Radius); e.engaged == 0 {
				places.LookUp(&dealt[k], &away, fire, fire)
			}
		}
		// Neither cover nor moving ever adds to fire.
		underFire := (places.Above(&taken[0], &none) | places.Above(&dealt[0], &none)) & (s.spots &^ s.locked >> start)
		for seen := ^places.Hidden(t, e.At, underFire, s.spread); underFire != 0; underFire &= underFire - 1 {
			k := first(underFire)
			i := (start + k) % maxOptions
			p, then, open := &s.prospects[i], s.stances[i], -int32(seen>>k&1)
			risk := ownLoss.of(taken[one(s.footings[firstOptionSite+i].Cover == full)][k])
			p.shooters, p.shotRisk, p.screenedRisk = p.shooters+min(risk, 1)&open, p.shotRisk+risk&open, p.screenedRisk+risk&^open
			p.shot = max(p.shot, loss.of(dealt[then&moved][k])&open&-int32(one(!then.is(silent))))
			p.nextShot = max(p.nextShot, loss.of(dealt[0][k])&open)
		}
	}
}
