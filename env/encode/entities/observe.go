package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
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
		if t := s.tallies[seat+1]; seat != s.seat {
			enemy += t
			rivals += one(t.count(standing)+t.count(down)+t.count(waiting) > 0)
			best, row.enemyLost = max(best, int(v.Score[seat])), max(row.enemyLost, Share(t.count(lost), t.count(enlisted)))
		}
	}
	own, score := s.tallies[s.seat+1], int(v.Score[s.seat])
	row.rivalsLeft, row.score, row.rivalScore, row.lead = Count(rivals), clip(16*score), clip(16*best), clip(32*(score-best))
	row.ownStanding, row.ownDown, row.ownWaiting = crowd(own.count(standing)), Count(own.count(down)), crowd(own.count(waiting))
	row.ownLost, row.ownEscaped, row.ownToAct = Share(own.count(lost), own.count(enlisted)), Count(own.count(escaped)), crowd(own.count(toAct))
	row.enemyStanding, row.enemyDown, row.enemyWaiting = crowd(enemy.count(standing)), Count(enemy.count(down)), crowd(enemy.count(waiting))
	row.enemyEscaped = Count(enemy.count(escaped))
	row.ownShaken, row.enemyShaken = Flag(row.ownLost >= full/4), Flag(row.enemyLost >= full/4)
}

// crowd is 8 for each of the first ten models, and 1 for each after that.
func crowd(n int) int8 { return clip(min(8*n, 70+n)) }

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

func (s *Scene) observeEntities() {
	// How near each side is must not depend on who acts, so for now the actor is one of his side again.
	n, side := len(s.entities), &s.groups[bystanders]
	switch a := s.actor; {
	case a == nil || !a.model.OnTable() || a.seat == rules.Nobody:
	case a.seat == s.seat:
		side = &s.groups[friends]
	case a.token == 0:
		side = &s.groups[enemies]
	}
	if side.n++; s.actor != nil {
		side.list[side.n-1] = s.actor.index
	}
	s.sites.Sweep(0, n, s.groups[friends].all(), &s.gaps[friends])
	s.sites.Sweep(0, n, s.groups[enemies].all(), &s.gaps[enemies])
	side.n--
	s.sweepTo(0, n, originSite, s.origin, &s.toOrigin)
	s.sites.Locate(0, n, s.View.Table, s.bounds, &s.footings)
	s.fillEntityRows()

	for _, index := range s.engaged.all() {
		if e := &s.room[index]; e.row != 0 && e.placed != 0 {
			row := s.entityRow(e)
			row.ownContact, row.enemyContact = countOf(int32(e.ownContact)), countOf(int32(e.enemyContact))
		}
	}
	for _, id := range s.held.all() {
		m := &s.View.Models[id]
		if holder := s.entityOf(m.Holder); holder != nil && holder.row != 0 {
			s.entityRow(holder).carrying = Count(int(holder.carrying))
		}
		if e := s.entityOf(m.ID); e != nil && e.row != 0 && e.model.ID == m.ID {
			s.entityRow(e).holder = int8(full - 2*full*one(s.View.Models[m.Holder].Seat != s.seat))
		}
	}
	if s.actor != nil {
		s.entityRow(s.actor).acting = full
	}
	if s.subject != nil {
		s.entityRow(s.subject).actorSubject = full
	}
}

func (s *Scene) entityRow(e *entity) *entityRow {
	return rowIn[entityRow](s.obs, s.encoder.entities, int(e.row-1))
}

// sweepTo sounds a base that is no entity's, from n sites. The gaps to an actor who is not on the table are 0.
func (s *Scene) sweepTo(first, n int, site uint8, b table.Base, out *scan.Soundings) {
	if site == originSite && !s.afoot() {
		clear(out[first:][:n])
		return
	}
	s.sites.Set(site, b, 0)
	s.sites.Sweep(first, n, []uint8{site}, out)
}

// fillEntityRows writes the features that most entities have.
func (s *Scene) fillEntityRows() {
	var scores [len(s.tallies)]int8
	for seat, score := range s.View.Score {
		scores[seat+1] = clip(16 * int(score))
	}
	entities, obs, b := s.entities, s.obs, s.encoder.entities
	for i := range entities {
		e, site := &entities[i], uint8(i)
		if e.row == 0 {
			continue
		}
		row := rowIn[entityRow](obs, b, 0)
		b.offset += b.width
		row.stateRow = e.stateRow
		row.cardRow = e.cardRow
		if e.model != nil {
			row.seatScore = scores[uint8(e.seat+1)%uint8(len(scores))]
		}
		if e.placed != 0 {
			row.Footing = s.footings[site]
			own, enemy := &s.gaps[friends][site], &s.gaps[enemies][site]
			row.ownGap, row.ownReach, row.enemyGap, row.enemyReach = own.Gap, own.InReach, enemy.Gap, enemy.InReach
			row.actorGap = s.toOrigin[site].Gap
		}
	}
}
