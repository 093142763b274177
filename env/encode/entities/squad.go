package entities

import (
	"cmp"

	"github.com/skirmish/skirmish/rules"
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
	e.whole, e.cost = 0, max(e.cost, leastPrice)
	models := u.Of(s.View.Models)
	for i := range models {
		e.whole += max(int32(models[i].W), 1)
	}
	if e.Radius = 2 * table.Inch; u.OnTable() { // the first is about the room that it will take
		e.Base = u.Extent
	}
}

// enrol adds a model to its unit's entity, which its lead model has begun.
func (s *Scene) enrol(m *rules.Model) {
	if e := s.entityOf(s.View.Units[m.Unit].Lead); e != nil {
		s.index[m.ID] = s.index[e.id]
		e.wounds, e.cost, e.gun = e.wounds+max(int32(m.Wounds), 1), e.cost+max(int32(m.Cost), leastPrice), max(e.gun, longestRange(m))
	}
}

// ofSquad works out one model's part in its unit's attack.
func (a *attack) ofSquad(m, target *rules.Model, lostGuns uint16, crowd int) {
	w, hits := &commoner.Melee[0], 7-rules.HitNeed(m.WS, target.WS)
	if len(m.Melee) > 0 {
		w = &m.Melee[0]
	}
	if target.Is(rules.Skimmer) {
		hits = 1
	}
	if each, attacks := hits*target.Harm(w, w.MeleeStrength(m.S), 0), int(m.A)+min(len(m.Melee)/2, 1); !tank(m) {
		a.steady, a.charging = int32(attacks*each), int32((attacks+1)*each)
	}
	// A vehicle fires the best mode of every gun, unless it is slow and has moved. Anyone else fires his best gun.
	vehicle := m.Is(rules.Vehicle)
	var gun volley
	for i := 0; i < len(m.Missiles) && !m.Has(rules.Shaken); i++ {
		w := &m.Missiles[i]
		for cover, save := range [...]int8{target.Cover, min(cmp.Or(target.Cover, usualCover), usualCover)} {
			each := shotHits(m, w, crowd) * target.Harm(w, w.StrengthFor(m.S), save) * int(^lostGuns>>i&1)
			for band := range gun {
				gap := min(table.Dist(band+1)*pace, max(w.Range, table.Dist(band)*pace+pace/2))
				gun[band][0][cover] = max(gun[band][0][cover], int32(each*w.ShotsAt(gap, false)))
				gun[band][1][cover] = max(gun[band][1][cover], int32(each*w.ShotsAt(gap, !vehicle)))
			}
		}
		if i+1 < len(m.Missiles) && (!vehicle || m.Missiles[i+1].Has(rules.OtherMode)) {
			continue
		}
		for band := range gun {
			for cover := range 2 {
				sum, moving := &a.volley[band], gun[band][1][cover]
				if sum[0][cover] += gun[band][0][cover]; m.Is(rules.Fast | rules.Walker) {
					moving += sum[1][cover]
				}
				sum[1][cover] = max(sum[1][cover], moving)
			}
		}
		gun = volley{}
	}
}

// shotHits returns the hits, in sixths, that one shot is expected to score.
func shotHits(m *rules.Model, w *rules.Weapon, crowd int) int {
	hits := 7 - rules.ShootNeed(m.BS)
	switch {
	case w.Has(rules.Template):
		return 6 * min(crowd, 3)
	case w.Has(rules.Blast):
		return hits * (crowd + 1) / 2
	case w.Has(rules.TwinLinked):
		return hits + hits*(6-hits)/6
	}
	return hits
}

// weighUnit adds up the actor's attack on a unit, and that unit's on the actor.
func (s *Scene) weighUnit(e *entity) {
	if e.model.Unit == rules.None || s.actor.model.Unit == rules.None {
		return
	}
	volleys := &s.volleys[e.model.Unit%maxUnits]
	e.dealt, e.taken = s.addUp(s.actor, e, &volleys[0]), s.addUp(e, s.actor, &volleys[1])
}

// addUp leaves the volley in wounds, and returns the blows as harm.
func (s *Scene) addUp(by, at *entity, sum *volley) (b blows) {
	*sum = volley{}
	models, target, alike := s.View.Units[by.model.Unit].Of(s.View.Models), s.fighterOf(at.model), int32(0)
	for i := range models {
		m := &models[i]
		alike += int32(inPlay >> m.Status & 1)
		if alike == 0 || i+1 < len(models) && models[i+1].Card == m.Card {
			continue
		}
		f := s.fighterOf(by.model)
		f.card, f.crowd = m.Card, 0
		a := s.attackOf(&s.dealing, f, target)
		b.steady, b.charging = b.steady+alike*a.steady, b.charging+alike*a.charging
		for band := 0; band < bands && a.volley[band][0][0] != 0; band++ {
			to, from := &sum[band], &a.volley[band]
			to[0][0], to[0][1] = to[0][0]+alike*from[0][0], to[0][1]+alike*from[0][1]
			to[1][0], to[1][1] = to[1][0]+alike*from[1][0], to[1][1]+alike*from[1][1]
		}
		alike = 0
	}
	loss := at.loss()
	return blows{loss.of(b.steady), loss.of(b.charging)}
}

// A loss turns a unit's wounds into harm, by what its models cost.
type loss struct {
	most int32
	rate int64
}

func (e *entity) loss() loss {
	return loss{e.wounds * oneWound, int64(uint32(e.cost) << 10 / uint32(e.wounds*woundPrice))}
}

func (l loss) of(wounds int32) int32 { return int32(int64(min(wounds, l.most)) * l.rate >> 10) }

var noShots [2][2]int32

// at returns the band for a gap, which is empty beyond the last.
func (v *volley) at(gap table.Dist) *[2][2]int32 {
	if band := uint32(max(gap-1, 0)) / uint32(pace); band < bands {
		return &v[band]
	}
	return &noShots
}

func (s *Scene) unitMover(o rules.Option) table.Mover {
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
func (s *Scene) unitCloses(f *Option, o rules.Option, there table.Base) (gap, reach table.Dist) {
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
		return e.loss().of(e.wounds * oneWound), 0
	case o.Kind == rules.Shoot:
		// Its models are about as far off as its middle, but at least one is in range.
		shots, cover := &s.volleys[e.model.Unit%maxUnits][0], one(s.View.Table.CoverSave(s.origin.At, e.model.Base()) != 0)
		moved := one(m.Has(rules.Moved))
		return e.loss().of(max(shots.at(s.origin.At.To(e.At) - e.Radius)[moved][cover], shots.at(s.nearestGap(e.Base))[moved][cover]/2)), 0
	}
	// Whoever is quicker strikes first, and the fallen do not strike back.
	dealt, taken = e.dealt.charging, e.taken.steady
	survivors := func(u *entity, harm int32) int32 {
		return 256 - int32(256*int64(harm)/int64(max(u.loss().of(u.wounds*oneWound), 1)))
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
	self, t, n := s.self, s.View.Table, len(s.spots)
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
		volleys, loss, free, exposed := &s.volleys[e.model.Unit%maxUnits], e.loss(), e.free(), !e.model.Has(rules.Engaged)
		cover := one(s.coverAt(e.At) == full)
		t.SeesEach(e.At, s.ends[:n], s.seen[:n])
		for i := range s.spots {
			p, spot := &s.prospects[i], &s.spots[i]
			gap := root(squared(spot.at, e.At)) - e.Radius
			apart := gap - self.Radius*3/4
			if free && e.charge > 0 && apart <= e.charge {
				p.chargers, p.chargeRisk = p.chargers+1, p.chargeRisk+e.taken.charging
			}
			if spot.locked {
				continue
			}
			if apart <= ownCharge && ownCharge > 0 && !spot.braced {
				if p.charges++; e.dealt.charging > p.chargeGain {
					p.chargeGain, p.chargeCost = e.dealt.charging, e.taken.steady
				}
			}
			var risk, shot, next int32
			if sheltered := one(p.cover == full); free {
				risk = ownLoss.of(max(volleys[1].at(apart)[0][sheltered], volleys[1].at(apart - pace)[1][sheltered]))
			}
			if shots := volleys[0].at(gap); exposed {
				shot, next = loss.of(shots[spot.moved&1][cover])*int32(one(!spot.silent)), loss.of(shots[0][cover])
			}
			if risk == 0 && next <= p.nextShot && shot <= p.shot {
				continue
			}
			if s.seen[i] && t.SeesThroughWoods(spot.at, e.At) {
				p.shooters, p.shotRisk = p.shooters+int32(one(risk > 0)), p.shotRisk+risk
				p.shot, p.nextShot = max(p.shot, shot), max(p.nextShot, next)
			} else {
				p.screenedRisk += risk
			}
		}
	}
}
