package entities

import (
	"cmp"
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// How many of each kind of goal a move may make for, the nearest first.
const (
	fallenGoals, neutralGoals, markerGoals, keyGoals = 3, 4, 3, 2
	enemyGoals, tokenGoals, bedGoals, coverGoals     = 3, 3, 2, 3
	headings                                         = 8
)

// offerMoves lists the goals in order of purpose. Each is left out if it would end where an earlier option does.
func (s *Scene) offerMoves() {
	if s.fastest().Kind == 0 {
		return
	}
	if s.hide.Kind != 0 && s.afoot() && !s.options[0].Hidden && s.byCover(s.origin.At) {
		s.foresee(s.draft(), &s.hide, s.origin.At)
		s.admit(0)
	}
	s.readManners()
	if goals := s.encoder.own.Goals; goals != nil && s.place.Kind == 0 {
		goals(s)
	}
	s.seek(fallen, fallenGoals)
	s.seek(markers, markerGoals)
	s.seek(keys, keyGoals)
	s.seek(neutrals, neutralGoals)
	nearestEnemy := s.seek(enemies, enemyGoals+one(s.squads))
	nearestToken := s.seek(tokens, tokenGoals)
	s.seekBeds()
	threat := s.threat(cmp.Or(nearestEnemy, nearestToken))
	s.keepDistance()
	s.seekEdges()
	s.seekFriends(threat)
	s.seekCover(threat)
	s.fanOut(threat)
	s.setOut()
}

// Suggest offers a move towards a point, or a placement as near to it as may be, unless one on offer comes to the same.
// The option concerns the model with an ID, which may be None. A move is a run only if a walk would not get there.
func (s *Scene) Suggest(to table.Point, about rules.ID) {
	if s.place.Kind != 0 {
		s.placeNear(to, s.entityOf(about), s.origin.Radius)
	} else {
		s.makeFor(to, s.entityOf(about))
	}
}

func (s *Scene) fastest() *rules.Option {
	switch {
	case s.run.Kind != 0:
		return &s.run
	case s.walk.Kind != 0:
		return &s.walk
	}
	return &s.hide
}

// makeFor offers the gentlest move that gets to a goal, or else the fastest towards it.
func (s *Scene) makeFor(goal table.Point, about *entity) {
	if s.twoPaces && s.origin.At.Within(goal, s.walk.Reach) {
		s.travel(walking, goal, about, arriving)
		s.spares |= 1 << s.lines.Len()
	}
	s.travel(hurrying, goal, about, towards)
}

// closest returns the four of a group that are nearest to the origin, or as many as it has, as keys whose low byte is the entity.
func (s *Scene) closest(r role) [4]int64 {
	a, b, c, d := int64(math.MaxInt64), int64(math.MaxInt64), int64(math.MaxInt64), int64(math.MaxInt64)
	for _, index := range s.groups[r].all() {
		key := squared(s.room[index].At, s.origin.At)<<8 | int64(index)
		a, b, c, d = min(a, key), min(b, max(a, key)), min(c, max(b, key)), min(d, max(c, key))
	}
	return [...]int64{a, b, c, d}
}

// seek makes for the nearest of a group, and returns the very nearest or nil. It also walks towards that one, if the way
// there is a run.
func (s *Scene) seek(r role, limit int) *entity {
	n := int(s.groups[r].n)
	if n == 0 {
		return nil
	}
	nearest := s.closest(r)
	for rank, key := range nearest[:min(n, limit)] {
		e := &s.entities[key&255]
		if s.squads && e.targeted && s.View.Decision.Question == rules.AskMove {
			continue // the scenario has its own way to go for it
		}
		goal := s.beside(e)
		if s.makeFor(goal, e); s.twoPaces && rank <= one(r == neutrals && s.actor != nil && s.actor.gun > 0) {
			s.travel(walking, goal, e, towards)
		}
	}
	return &s.entities[nearest[0]&255]
}

// beside returns the nearest place to an entity that a move may end at.
func (s *Scene) beside(e *entity) table.Point {
	if e.model == nil || !e.model.OnTable() {
		return e.At
	}
	apart := e.Radius + s.origin.Radius + table.Touch
	if s.squads {
		apart += table.Inch
	} else if s.actor != nil && s.actor.model.Opposes(e.model) {
		apart += rules.Clearance
	}
	if s.origin.At.Within(e.At, apart) {
		return s.origin.At
	}
	return e.At.Toward(s.origin.At, apart)
}

// seekBeds makes for where the enemy's leader sleeps, and for the nearest other sleepers.
func (s *Scene) seekBeds() {
	var room [bedGoals]int64
	beds, pieces := room[:0], s.View.Table.Pieces()
	var seen table.Set
	for _, index := range s.groups[sleepers].all() {
		if m := s.entities[index].model; m.Bed != rules.None && seen>>m.Bed&1 == 0 {
			seen |= 1 << m.Bed
			beds = insert(beds, bedGoals, squared(m.At, s.origin.At)*int64(one(!m.Is(rules.Leader)))<<8|int64(index))
		}
	}
	for _, key := range beds {
		e := &s.entities[key&255]
		s.makeFor(pieces[e.model.Bed].Grow(s.origin.Radius+table.Touch/2).Rim(s.origin.At), e)
	}
}

// threat returns where the nearest foe is or, if that is nil, the nearest sleeper or else the middle of the table.
func (s *Scene) threat(foe *entity) table.Point {
	switch {
	case foe != nil:
		return foe.At
	case s.groups[sleepers].n > 0:
		return s.entities[s.closest(sleepers)[0]&255].At
	}
	return s.bounds.Centre()
}

// keepDistance stands just outside the charge of the enemy who comes nearest to having one, and just within the
// actor's own, where a move can get to those places.
func (s *Scene) keepDistance() {
	least := int64(table.Far) << 8
	for _, index := range s.groups[enemies].all() {
		e := &s.room[index]
		least = min(least, int64(e.At.To(s.origin.At)-e.reach)<<8|int64(index))
	}
	if least>>8 == int64(table.Far) || s.actor == nil {
		return
	}
	closest := &s.entities[least&255]
	const margin = table.Inch / 2
	for _, apart := range [...]table.Dist{closest.reach + margin, closest.Radius + s.actor.charge - margin} {
		if goal := closest.At.Toward(s.origin.At, apart+s.origin.Radius); s.origin.At.Within(goal, s.fastest().Reach) {
			s.makeFor(goal, closest)
		}
	}
}

// seekEdges makes for the nearest edge or, with something to carry off, for each of them.
func (s *Scene) seekEdges() {
	p, size := s.origin.At, s.bounds.Max
	if s.squads {
		return
	}
	if s.makeFor(s.bounds.Rim(p), nil); s.actor != nil && s.actor.carrying > 0 {
		for _, goal := range [...]table.Point{{X: p.X}, {X: size.X, Y: p.Y}, {X: p.X, Y: size.Y}, {Y: p.Y}} {
			s.makeFor(goal, nil)
		}
	}
}

// middle returns the mean place of a group that is not empty.
func (s *Scene) middle(r role) table.Point {
	g, sum := &s.groups[r], table.Point{}
	for _, index := range g.all() {
		sum = sum.Add(s.room[index].At)
	}
	return table.Point{X: sum.X / table.Dist(g.n), Y: sum.Y / table.Dist(g.n)}
}

// seekFriends closes ranks, and stands between the threat and a friend who matters: one who carries something or has a
// condition of the scenario's, or else the leader.
func (s *Scene) seekFriends(threat table.Point) {
	if s.groups[friends].n == 0 {
		return
	}
	s.makeFor(s.middle(friends), nil)
	var ward *entity
	for _, index := range s.groups[friends].all() {
		if e := &s.room[index]; e.key() || ward == nil && e.leader != 0 {
			ward = e
		}
	}
	if ward != nil {
		s.makeFor(ward.At.Toward(threat, ward.Radius+s.origin.Radius+table.Inch), ward)
	}
}

// seekCover makes for the nearest pieces that shelter: into one that can be entered, and else behind it.
func (s *Scene) seekCover(threat table.Point) {
	t, from := s.View.Table, s.origin.At
	reach, pieces := s.fastest().Reach+2*s.origin.Radius, t.Pieces()
	var room [coverGoals]int64
	shelters := room[:0]
	for near := t.Near(table.Box{Min: from, Max: from}.Grow(reach), table.Cover|table.BlocksSight); near != 0; {
		i := near.Pop()
		if apart := squared(pieces[i].Clamp(from), from); apart <= int64(reach)*int64(reach) {
			shelters = insert(shelters, coverGoals, apart<<8|int64(i))
		}
	}
	for _, key := range shelters {
		piece := &pieces[key&255]
		goal := piece.Centre()
		switch {
		case piece.Effects&(table.BlocksMove|table.Cover) != table.Cover:
			goal = piece.Grow(s.origin.Radius + table.Touch).Rim(goal.Add(goal.Sub(threat)))
		case !s.squads:
			goal = piece.Grow(-table.Inch / 16).Clamp(from)
		}
		s.makeFor(goal, nil)
	}
}

// fanOut fills the gaps that the goals have left, starting straight away from the threat.
func (s *Scene) fanOut(threat table.Point) {
	from, o := s.origin.At, s.fastest()
	away := threat.Bearing(from)
	s.travel(hurrying, from.Step(away, o.Reach), nil, towards)
	for h := range table.Angle(headings - 1) {
		s.travel(hurrying, from.Step(away+(h+1)*(256/headings), o.Reach), nil, roaming)
	}
	// A walk keeps a shot, or lets one hide.
	if s.twoPaces && s.actor != nil && (s.actor.gun > 0 || s.hide.Kind != 0) {
		for h := range table.Angle(headings / 2) {
			s.travel(walking, from.Step(away+h*(512/headings), s.walk.Reach), nil, roaming)
		}
	}
}
