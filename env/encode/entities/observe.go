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

var downBy = [16]int8{rules.KnockedDown: full / 2, rules.Stunned: full}

func (s *Scene) observeEntities() {
	s.probes.n = 0
	for i := range s.entities {
		if e := &s.entities[i]; e.row != 0 {
			s.probes.add(e.Base, i)
		}
	}
	// How near each side is must not depend on who acts, so for now the actor is one of his side again.
	friends, enemies := s.friends.n, s.enemies.n
	switch a := s.actor; {
	case a == nil || !a.model.OnTable() || a.seat == rules.Nobody:
	case a.seat == s.seat:
		s.friends.add(a, int(s.index[a.id])-1)
	case !a.token:
		s.enemies.add(a, int(s.index[a.id])-1)
	}
	s.probes.sweep(&s.friends, &s.soundings[0])
	s.probes.sweep(&s.enemies, &s.soundings[1])
	for i, index := range s.probes.entity[:s.probes.n] {
		e, row := &s.entities[index], rowIn[entityRow](s.obs, s.encoder.entities, i)
		row.present = full
		row.acting = Flag(e == s.actor)
		row.actorSubject = Flag(e == s.subject)
		row.own = Flag(e.seat == s.seat)
		row.enemy = Flag(e.seat != rules.Nobody) &^ row.own
		if e.placed {
			s.observePlace(e, i, row)
		}
		if e.model == nil {
			row.marker = full
			code(row.sign[:], hash(string(s.View.Markers[e.id].Kind)))
		} else {
			s.observeModel(e, row)
		}
	}
	s.friends.n, s.enemies.n = friends, enemies
}

// position measures from the table's centre, with 127 for half its longer side.
func (s *Scene) position(p table.Point) (x, y int8) {
	size := s.bounds.Max
	return clip(int(int64(2*p.X-size.X) * s.scale >> 24)), clip(int(int64(2*p.Y-size.Y) * s.scale >> 24))
}

func (s *Scene) edgeGap(b table.Base) table.Dist {
	return min(b.At.X, b.At.Y, s.bounds.Max.X-b.At.X, s.bounds.Max.Y-b.At.Y) - b.Radius
}

// coverAt is full in cover, and half within an inch of it.
func (s *Scene) coverAt(p table.Point) (cover int8) {
	const beside = int64(rules.HidingGap+table.Inch/2) * int64(rules.HidingGap+table.Inch/2)
	t := s.View.Table
	for near := t.Near(table.Box{Min: p, Max: p}.Grow(rules.HidingGap+table.Inch/2), table.Cover); near != 0; {
		apart := squared(t.Pieces()[near.Pop()].Clamp(p), p)
		cover |= Flag(apart == 0) | Flag(apart <= beside)>>1
	}
	return cover
}

func (s *Scene) observePlace(e *entity, probe int, row *entityRow) {
	own, enemy := &s.soundings[0], &s.soundings[1]
	row.placed = full
	row.x, row.y = s.position(e.At)
	row.edgeGap = Length(s.edgeGap(e.Base))
	row.cover = s.coverAt(e.At)
	row.ownGap = Length(own.gap[probe])
	row.ownReach = Count(int(own.inReach[probe]))
	row.enemyGap = Length(enemy.gap[probe])
	row.enemyReach = Count(int(enemy.inReach[probe]))
	if e.model != nil && e.model.Has(rules.Engaged) {
		row.ownContact, row.enemyContact = Count(s.fighting(&s.friends, e)), Count(s.fighting(&s.enemies, e))
	}
	if s.afoot() {
		row.actorGap = Length(e.Gap(s.origin))
	}
}

// fighting counts those of a group who stand in combat with e.
func (s *Scene) fighting(g *group, e *entity) (n int) {
	for _, site := range g.all() {
		if !site.At.Within(e.At, site.Radius+e.Radius+table.Inch) {
			continue
		}
		switch m := s.entities[site.entity].model; {
		case m.Seat == e.seat || m.Status != rules.Standing || !m.Has(rules.Engaged):
		case s.squads && e.model.Unit != rules.None:
			n += int(s.View.Units[e.model.Unit].Foes >> m.Unit & 1)
		default:
			n += one(m.Touches(e.model))
		}
	}
	return n
}

func (s *Scene) observeModel(e *entity, row *entityRow) {
	m := e.model
	row.cardRow = e.cardRow
	row.token = Flag(e.token)
	row.down = downBy[m.Status&15]
	row.asleep = Flag(m.Status == rules.Asleep)
	row.fallen = Flag(m.Status == rules.Fallen)
	row.waiting = Flag(m.Status == rules.Reserve)
	row.wounds = Count(int(e.wounds))
	row.cost = clip(int(min(e.cost, 64+e.cost>>2)))
	if row.strength = full; e.wounds < e.whole {
		row.strength = Share(int(e.wounds), int(e.whole))
	}
	row.carrying = Count(int(e.carrying))
	if e.seat != rules.Nobody {
		row.seatScore = clip(16 * int(s.View.Score[e.seat]))
	}
	if m.Holder != rules.None {
		row.holder = int8(full - 2*full*one(s.View.Models[m.Holder].Seat != s.seat))
	}
	if m.Conditions == 0 {
		return
	}
	row.hiding = Flag(m.Has(rules.Hiding))
	row.fleeing = Flag(m.Has(rules.Fleeing))
	row.engaged = Flag(m.Has(rules.Engaged))
	row.hampered = Flag(m.Has(rules.Dazed | rules.Immobilised | rules.Shaken | rules.Stalled | rules.Stupefied | rules.Snared | rules.Cursed))
	row.acted = Flag(m.Has(rules.Acted))
	row.spent = Flag(m.Has(rules.Ran | rules.Charged | rules.FailedCharge | rules.Rallied))
	for i := 0; m.Has(ownConditions) && i < len(row.condition); i++ {
		row.condition[i] = Flag(m.Has(rules.OwnCondition<<i)) - 64&Flag(m.Has(rules.OwnCondition<<(i+len(row.condition))))
	}
}
