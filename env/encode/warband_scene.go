package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// How much of the table a warband observation lists.
const (
	targetSlots  = 8
	friendSlots  = 4
	terrainSlots = 6
	// terrainRange is how far off a piece still gets a slot.
	terrainRange = 10 * table.Inch
)

// scene is a warband view sorted into slots. The observation and the menu both read it, so that slot k and
// action k always mean the same thing.
type scene struct {
	v *rules.View
	frame
	// self is the model that the decision is for, or nil.
	self *rules.Model
	// goal is what the seat is making for. The frame faces it.
	goal table.Point
	// key is the model that matters most to the seat, or None. It comes first among its kind.
	key rules.ID
	// targets holds the legal ones, of which there are legal, and then the nearest enemies.
	targets, friends, terrain rank
	legal                     int
	// nearestFoe is nil if no enemy is known to be on the table.
	nearestFoe *rules.Model
	// census counts the models that are not chits, by their seat plus 1 and by status.
	census [8][16]uint8
	// options is the decision's option of each kind that has no target, or the zero Option.
	options [rules.Rout + 1]rules.Option
}

// standpoint returns the acting model's place, or else the middle of the seat's force, or else of the table.
func standpoint(v *rules.View) table.Point {
	if m := v.Actor(); m != nil && m.OnTable() {
		return m.At
	}
	var sum table.Point
	var n table.Dist
	for i := range v.Models {
		if m := &v.Models[i]; m.Seat == v.Seat && m.OnTable() {
			sum, n = sum.Add(m.At), n+1
		}
	}
	if n == 0 {
		return v.Table.Bounds().Centre()
	}
	return table.Point{X: sum.X / n, Y: sum.Y / n}
}

// look fills a zero scene, as seen from origin when facing goal.
func (s *scene) look(v *rules.View, origin, goal table.Point, key rules.ID) {
	s.v, s.self, s.goal, s.key = v, v.Actor(), goal, key
	s.frame = frame{origin, origin.Bearing(goal)}

	var offered [rules.MaxModels + 1]bool
	for _, o := range v.Decision.Options {
		switch {
		case o.Target == rules.None && int(o.Kind) < len(s.options):
			s.options[o.Kind] = o
		case o.Kind != rules.Raid && o.Target != rules.None:
			offered[o.Target] = true
			s.legal = min(s.legal+1, targetSlots)
		}
	}
	// Targets fill the list from the front, and friends from the back.
	var keys [rules.MaxModels + 1]int64
	const afterLegal = int64(1) << 50
	targets, friends, nearest := 0, len(keys), afterLegal<<8
	models, seat, actor := v.Models, v.Seat, v.Decision.Actor
	for i := range models {
		m := &models[i]
		chit := m.Is(rules.Chit)
		if !chit {
			s.census[(m.Seat+1)&7][m.Status&15]++
		}
		legal := offered[i&rules.MaxModels]
		if !legal && (!m.OnTable() || m.ID == actor) {
			continue
		}
		step := m.At.Sub(origin)
		distance := step.Dot(step)
		foe := m.Seat != seat && m.OnTable() && !chit
		if foe {
			nearest = min(nearest, distance<<8|int64(i))
		}
		if m.ID == key {
			distance = 0
		}
		switch {
		case legal:
			keys[targets&rules.MaxModels] = keyOf(distance, i)
			targets++
		case foe:
			keys[targets&rules.MaxModels] = keyOf(afterLegal+distance, i)
			targets++
		case m.Seat == seat:
			friends--
			keys[friends&rules.MaxModels] = keyOf(distance, i)
		}
	}
	s.targets.take(targetSlots, keys[:targets])
	s.friends.take(friendSlots, keys[friends:])
	if nearest < afterLegal<<8 {
		s.nearestFoe = &models[nearest&255]
	}

	pieces, n := v.Table.Pieces(), 0
	for near := v.Table.Near(table.Span(origin, origin).Grow(terrainRange), ^table.Effect(0)); near != 0; {
		i := near.Pop()
		step := pieces[i].Clamp(origin).Sub(origin)
		distance := step.Dot(step)
		if keys[n] = keyOf(distance, i); distance <= int64(terrainRange)*int64(terrainRange) {
			n++
		}
	}
	s.terrain.take(terrainSlots, keys[:n])
}

// fortunes counts a seat's warriors who are standing, down and out of action.
func (s *scene) fortunes(seat rules.Seat) (standing, down, lost int) {
	n := &s.census[(seat+1)&7]
	return int(n[rules.Standing]), int(n[rules.KnockedDown] + n[rules.Stunned]), int(n[rules.OutOfAction])
}

// target returns the model in a target slot.
func (s *scene) target(slot int) *rules.Model { return &s.v.Models[s.targets.index(slot)] }

// piece returns the terrain in a slot.
func (s *scene) piece(slot int) *table.Piece { return &s.v.Table.Pieces()[s.terrain.index(slot)] }

// offers reports whether the decision has an option of a kind that takes no target.
func (s *scene) offers(k rules.Kind) bool { return s.options[k].Kind == k }

// fastest returns the quickest way that the actor may move.
func (s *scene) fastest() rules.Kind {
	if s.offers(rules.Run) {
		return rules.Run
	}
	return rules.Move
}

// gap returns how far a model's base is from the actor's, or from the origin if there is no actor.
func (s *scene) gap(m *rules.Model) table.Dist {
	if s.self != nil {
		return s.origin.To(m.At) - m.Radius - s.self.Radius
	}
	return s.origin.To(m.At) - m.Radius
}

// going returns an action that has a destination and no target.
func going(k rules.Kind, to table.Point) rules.Action {
	return rules.Action{Kind: k, Target: rules.None, To: to}
}

// passive returns the action that takes up a decision's first option.
func passive(d *rules.Decision) rules.Action {
	return rules.Action{Kind: d.Options[0].Kind, Target: d.Options[0].Target}
}
