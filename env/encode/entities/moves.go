package entities

import (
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
	if goals := s.encoder.own.Goals; goals != nil && s.place.Kind == 0 {
		goals(s)
	}
	s.seek(&s.fallen, fallenGoals)
	s.seek(&s.markers, markerGoals)
	s.seek(&s.keys, keyGoals)
	s.seek(&s.neutrals, neutralGoals)
	s.seek(&s.enemies, enemyGoals+one(s.squads))
	s.seek(&s.tokens, tokenGoals)
	s.seekBeds()
	threat := s.threat()
	s.keepDistance()
	s.seekEdges()
	s.seekFriends(threat)
	s.seekCover(threat)
	s.fanOut(threat)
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
	if s.walk.Kind == 0 || s.run.Kind == 0 || !s.origin.At.Within(goal, s.walk.Reach) || !s.travel(&s.walk, goal, about, arriving) {
		s.travel(s.fastest(), goal, about, towards)
	}
}

// A purpose says what a move is worth a row for.
type purpose uint8

const (
	// towards is worth one if it ends an eighth of its reach from the others or, if it gets to its goal, at all apart.
	towards purpose = iota
	// arriving is the same, but only if it does not use up its reach.
	arriving
	// roaming is a mere heading. It stops at what is in the way, and only fills a wide gap.
	roaming
)

// travel offers a move. It reports false if one that should arrive would not.
func (s *Scene) travel(o *rules.Option, goal table.Point, about *entity, why purpose) bool {
	from, reach, apart := s.origin.At, s.expectedReach(o), table.Inch/4
	if o.Gait != rules.Driven {
		goal = s.bounds.Grow(-s.margin()).Clamp(goal)
	}
	step := goal
	if !from.Within(goal, reach) {
		step, apart = from.Toward(goal, reach), max(apart, reach/8)
	}
	if why == roaming {
		apart = reach * 3 / 8
	}
	// Hiding costs a walker nothing, so one who ends by cover does, unless he has come to do something there.
	mayHide := o.Kind == rules.Move && s.hide.Kind != 0 && s.hide.Reach == o.Reach && (about == nil || about.seat != rules.Nobody)
	if len(s.options) == maxOptions || s.stops.near(step, apart) && (!mayHide || !s.newHide(step, apart)) {
		return true
	}
	to, end, spent := s.plan(o, step, goal, why == roaming)
	if why == arriving && spent {
		return false
	} else if spent && end != step {
		apart = max(apart, reach/8)
	}
	if reach < o.Reach && to == step && step != goal {
		to = from.Toward(goal, min(o.Reach, from.To(goal))) // the die may allow more than the mean
	}
	f := s.draft()
	*f = Option{}
	f.Kind, f.Target, f.To, f.End, f.Placed, f.about, f.moved = o.Kind, o.Target, to, end, true, about, end != from
	switch {
	case mayHide && s.newHide(end, apart) && !s.found(end):
		f.Kind, f.Target, f.Hidden = rules.Hide, s.hide.Target, true
		s.keep()
	case end == step && !mayHide || !s.stops.near(end, apart): // a step has been checked already
		s.keep()
	}
	return true
}

// newHide reports whether p is by cover, and some way from where any option hides.
func (s *Scene) newHide(p table.Point, apart table.Dist) bool {
	return s.byCover(p) && !s.hides.near(p, apart)
}

// closest returns the four of a group that are nearest to the origin, or as many as it has, as keys whose low byte is the site.
func (s *Scene) closest(g *group) [4]int64 {
	a, b, c, d := int64(math.MaxInt64), int64(math.MaxInt64), int64(math.MaxInt64), int64(math.MaxInt64)
	for i := range g.all() {
		key := squared(g.sites[i].At, s.origin.At)<<8 | int64(i)
		a, b, c, d = min(a, key), min(b, max(a, key)), min(c, max(b, key)), min(d, max(c, key))
	}
	return [...]int64{a, b, c, d}
}

// seek makes for the nearest of a group. It also walks towards the very nearest, if the way there is a run.
func (s *Scene) seek(g *group, limit int) {
	if g.n == 0 {
		return
	}
	nearest := s.closest(g)
	for rank, key := range nearest[:min(g.n, limit)] {
		e := &s.entities[g.sites[key&255].entity]
		if s.squads && s.targeted(e) && s.View.Decision.Question == rules.AskMove {
			continue // the scenario has its own way to go for it
		}
		goal := s.beside(e)
		if s.makeFor(goal, e); s.run.Kind != 0 && s.walk.Kind != 0 && rank <= one(s.actor != nil && s.actor.gun > 0 && g == &s.neutrals) {
			s.travel(&s.walk, goal, e, towards)
		}
	}
}

func (s *Scene) targeted(e *entity) bool {
	for i := range s.options {
		if o := &s.options[i]; o.about == e && o.Target != rules.None {
			return true
		}
	}
	return false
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
	for i, site := range s.sleepers.all() {
		if m := s.entities[site.entity].model; m.Bed != rules.None && seen>>m.Bed&1 == 0 {
			seen |= 1 << m.Bed
			beds = insert(beds, bedGoals, squared(site.At, s.origin.At)*int64(one(!m.Is(rules.Leader)))<<8|int64(i))
		}
	}
	for _, key := range beds {
		e := &s.entities[s.sleepers.sites[key&255].entity]
		s.makeFor(pieces[e.model.Bed].Grow(s.origin.Radius+table.Touch/2).Rim(s.origin.At), e)
	}
}

// threat returns where the nearest enemy is, or a token, a sleeper or else the middle of the table.
func (s *Scene) threat() table.Point {
	for _, g := range [...]*group{&s.enemies, &s.tokens, &s.sleepers} {
		if g.n > 0 {
			return g.sites[s.closest(g)[0]&255].At
		}
	}
	return s.bounds.Centre()
}

// keepDistance stands just outside the charge of the enemy who comes nearest to having one, and just within the
// actor's own, where a move can get to those places.
func (s *Scene) keepDistance() {
	least := int64(table.Far) << 8
	for i := range s.enemies.all() {
		site := &s.enemies.sites[i]
		least = min(least, int64(site.At.To(s.origin.At)-site.reach)<<8|int64(i))
	}
	if least>>8 == int64(table.Far) || s.actor == nil {
		return
	}
	closest := &s.enemies.sites[least&255]
	const margin = table.Inch / 2
	for _, apart := range [...]table.Dist{closest.reach + margin, closest.Radius + s.actor.charge - margin} {
		if goal := closest.At.Toward(s.origin.At, apart+s.origin.Radius); s.origin.At.Within(goal, s.fastest().Reach) {
			s.makeFor(goal, &s.entities[closest.entity])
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
func (g *group) middle() table.Point {
	var sum table.Point
	for i := range g.all() {
		sum = sum.Add(g.sites[i].At)
	}
	return table.Point{X: sum.X / table.Dist(g.n), Y: sum.Y / table.Dist(g.n)}
}

// seekFriends closes ranks, and stands between the threat and a friend who matters: one who carries something or has a
// condition of the scenario's, or else the leader.
func (s *Scene) seekFriends(threat table.Point) {
	if s.friends.n == 0 {
		return
	}
	s.makeFor(s.friends.middle(), nil)
	var ward *entity
	for i := range s.friends.all() {
		if e := &s.entities[s.friends.sites[i].entity]; e.key() || ward == nil && e.leader != 0 {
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
	s.travel(o, from.Step(away, o.Reach), nil, towards)
	for h := range table.Angle(headings - 1) {
		s.travel(o, from.Step(away+(h+1)*(256/headings), o.Reach), nil, roaming)
	}
	// A walk keeps a shot, or lets one hide.
	if o != &s.walk && s.walk.Kind != 0 && s.actor != nil && (s.actor.gun > 0 || s.hide.Kind != 0) {
		for h := range table.Angle(headings / 2) {
			s.travel(&s.walk, from.Step(away+h*(512/headings), s.walk.Reach), nil, roaming)
		}
	}
}
