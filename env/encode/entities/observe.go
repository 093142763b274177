package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func (s *Scene) observeGame() {
	v, row := s.View, rowIn[gameRow](s.obs, s.encoder.game, 0)
	if s.deciding {
		row.ask(v.Decision.Question)
		row.actorWalk, row.actorRun = Length(s.walk.Reach), Length(s.run.Reach)
	}
	row.ownTurn, row.setUp = Flag(v.Active == s.seat), Flag(v.Phase == rules.SetUp)
	row.movement, row.shooting, row.combat = Flag(v.Phase == rules.Movement), Flag(v.Phase == rules.Shooting), Flag(v.Phase == rules.Combat)
	left := v.TurnLimit - v.Turn
	if v.MinTurns > 0 {
		left = min(left, max(v.MinTurns-v.Turn, 0))
	}
	row.turn, row.turnsLeft = clip(8*v.Turn), Count(left)
	if row.mayEnd = Flag(v.Turn >= v.TurnLimit); v.PlayOn != 0 && v.Turn < v.TurnLimit {
		row.mayEnd = Share(int(v.PlayOn-1), 6)
	}
	row.lastWord = Flag(s.squads && v.Turn > 0 && v.Second == (v.Active == s.seat))
	row.squads, row.seats = Flag(s.squads), Count(v.Seats-2)
	row.width, row.depth = Length(s.bounds.Max.X), Length(s.bounds.Max.Y)
	row.leftOut = Count(max(len(s.entities)-maxEntities, 0))

	var enemy tally
	rivals, best := 0, -1<<15
	for seat := range rules.Seat(v.Seats) {
		t := &s.tallies[seat+1]
		if seat == s.seat {
			continue
		}
		for status, n := range t.statuses[:rules.Unknown+1] {
			enemy.statuses[status] += n
		}
		rivals += one(t.count(rules.Standing)+t.down()+t.waiting() > 0)
		best, row.enemyLost = max(best, int(v.Score[seat])), max(row.enemyLost, t.lost())
	}
	own, score := &s.tallies[s.seat+1], int(v.Score[s.seat])
	row.rivalsLeft, row.score, row.rivalScore, row.lead = Count(rivals), clip(16*score), clip(16*best), clip(32*(score-best))
	row.ownStanding, row.ownDown, row.ownWaiting = crowd(own.count(rules.Standing)), Count(own.down()), crowd(own.waiting())
	row.ownLost, row.ownEscaped, row.ownToAct = own.lost(), Count(own.count(rules.Escaped)), crowd(int(own.toAct))
	row.enemyStanding, row.enemyDown, row.enemyWaiting = crowd(enemy.count(rules.Standing)), Count(enemy.down()), crowd(enemy.waiting())
	row.enemyEscaped = Count(enemy.count(rules.Escaped))
	row.ownShaken, row.enemyShaken = Flag(row.ownLost >= full/4), Flag(row.enemyLost >= full/4)
}

// crowd is 8 for each of the first ten models, and 1 for each after that.
func crowd(n int) int8 { return clip(min(8*n, 70+n)) }

func (t *tally) count(status rules.Status) int { return int(t.statuses[status]) }

func (t *tally) down() int { return t.count(rules.KnockedDown) + t.count(rules.Stunned) }

func (t *tally) waiting() int {
	return t.count(rules.Asleep) + t.count(rules.Reserve) + t.count(rules.Unknown)
}

func (t *tally) lost() int8 {
	size := -t.count(rules.Absent)
	for _, n := range t.statuses[:rules.Unknown+1] {
		size += int(n)
	}
	return Share(t.count(rules.OutOfAction), size)
}

func (row *gameRow) ask(q rules.Question) {
	switch q {
	case rules.AskDeploy:
		row.deploy = full
	case rules.AskCharge:
		row.charge = full
	case rules.AskMove:
		row.move = full
	case rules.AskShoot:
		row.shoot = full
	case rules.AskFight:
		row.fight = full
	case rules.AskIntercept:
		row.intercept = full
	case rules.AskRout:
		row.rout = full
	case rules.AskDeepStrike:
		row.deepStrike = full
	case rules.AskPursue:
		row.pursue = full
	case rules.AskCast, rules.AskAim:
		row.cast = full
	default:
		code(row.question[:], hash(string(q)))
	}
}

var statusRows = [16]statusRow{
	rules.KnockedDown: {down: full / 2}, rules.Stunned: {down: full}, rules.Asleep: {asleep: full}, rules.Fallen: {fallen: full},
	rules.Reserve: {waiting: full},
}

func (s *Scene) observeEntities() {
	p := &s.probes
	p.n = 0
	for i := range s.entities {
		if e := &s.entities[i]; e.row != 0 {
			p.add(e.grain, e.Radius, e.entity)
		}
	}
	// How near each side is must not depend on who acts, so for now the actor is one of his side again.
	friends, enemies := s.friends.n, s.enemies.n
	switch a := s.actor; {
	case a == nil || !a.model.OnTable() || a.seat == rules.Nobody:
	case a.seat == s.seat:
		s.friends.add(a)
	case a.token == 0:
		s.enemies.add(a)
	}
	own, enemy, actor := p.sweep(s.friends.all(), &s.soundings[0]), p.sweep(s.enemies.all(), &s.soundings[1]), &soundings{}
	if s.friends.n, s.enemies.n = friends, enemies; s.afoot() {
		actor = p.sweepTo(s.origin, &s.soundings[2])
	}
	p.locate(s.View.Table, s.bounds, &s.footings)
	for i, index := range p.entity[:p.n] {
		e, row := &s.entities[index], rowIn[entityRow](s.obs, s.encoder.entities, i)
		row.present = full
		row.own = Flag(e.seat == s.seat)
		row.enemy = Flag(e.seat != rules.Nobody) &^ Flag(e.seat == s.seat)
		if e.placed {
			row.placed, row.footing, row.actorGap = full, s.footings[i], actor[i].gap
			row.ownGap, row.ownReach, row.enemyGap, row.enemyReach = own[i].gap, own[i].inReach, enemy[i].gap, enemy[i].inReach
		}
		if e.model == nil {
			row.marker, row.sign = full, e.sign
		} else {
			s.observeModel(e, row)
		}
	}
	if s.actor != nil {
		rowIn[entityRow](s.obs, s.encoder.entities, int(s.actor.row-1)).acting = full
	}
	if s.subject != nil {
		rowIn[entityRow](s.obs, s.encoder.entities, int(s.subject.row-1)).actorSubject = full
	}
}

// fighting counts those of each side who stand in combat with e, but for one, which may be nil.
func (s *Scene) fighting(e, but *entity) (own, enemy int) {
	for i := range s.melee.all() {
		site := &s.melee.sites[i]
		if !site.At.Within(e.At, site.Radius+e.Radius+table.Inch) {
			continue
		}
		other, n := &s.entities[site.entity], 0
		switch m := other.model; {
		case other == but || m.Seat == e.seat:
		case s.squads && e.model.Unit != rules.None:
			n = int(s.View.Units[e.model.Unit].Foes >> m.Unit & 1)
		default:
			n = one(m.Touches(e.model))
		}
		own, enemy = own+n*one(other.seat == s.seat), enemy+n*one(other.seat != s.seat)
	}
	return own, enemy
}

// allies counts the seat's models, other than the actor, who stand in combat with e.
func (s *Scene) allies(e *entity) (n int) {
	if e.model.Has(rules.Engaged) {
		n, _ = s.fighting(e, s.actor)
	}
	return n
}

func (s *Scene) observeModel(e *entity, row *entityRow) {
	m := e.model
	if s.squads && m.Unit != rules.None {
		s.weighUnit(e)
	}
	row.cardRow, row.statusRow = e.cardRow, statusRows[m.Status&15]
	if e.carrying != 0 {
		row.carrying = Count(int(e.carrying))
	}
	if e.seat != rules.Nobody {
		row.seatScore = clip(16 * int(s.View.Score[e.seat]))
	}
	if m.Holder != rules.None {
		row.holder = int8(full - 2*full*one(s.View.Models[m.Holder].Seat != s.seat))
	}
	row.hiding = Flag(m.Has(rules.Hiding))
	row.fleeing = Flag(m.Has(rules.Fleeing))
	row.engaged = Flag(m.Has(rules.Engaged))
	row.hampered = Flag(m.Has(rules.Dazed | rules.Immobilised | rules.Shaken | rules.Stalled | rules.Stupefied | rules.Snared | rules.Cursed))
	row.acted = Flag(m.Has(rules.Acted))
	row.spent = Flag(m.Has(rules.Ran | rules.Charged | rules.FailedCharge | rules.Rallied))
	if m.Has(rules.Engaged) && e.placed {
		own, enemy := s.fighting(e, nil)
		row.ownContact, row.enemyContact = Count(own), Count(enemy)
	}
	for i := 0; e.ownConditions != 0 && i < len(row.condition); i++ {
		row.condition[i] = Flag(e.ownConditions>>i&1 != 0) - 64&Flag(e.ownConditions>>(i+len(row.condition))&1 != 0)
	}
}
