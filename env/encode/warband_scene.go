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
	roll
	// counters holds the chits. A scenario that has any sets it before it looks.
	counters set
	// radius is the actor's, or 0.
	radius table.Dist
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

// stand begins a zero scene, with the roll as seen from origin.
func (s *scene) stand(v *rules.View, origin table.Point) {
	s.v, s.self, s.origin = v, v.Actor(), origin
	if s.self != nil {
		s.radius = s.self.Radius
	}
	s.call(v.Models, origin)
}

// look faces the scene towards goal, and fills its slots. It spends the roll's keys.
func (s *scene) look(goal table.Point, key rules.ID) {
	s.goal, s.key, s.ahead = goal, key, s.origin.Bearing(goal)
	var legal set
	for _, o := range s.v.Decision.Options {
		switch {
		case o.Target == rules.None && int(o.Kind) < len(s.options):
			s.options[o.Kind] = o
		case o.Kind != rules.Raid && o.Target != rules.None:
			legal, s.legal = legal.or(only(o.Target)), min(s.legal+1, targetSlots)
		}
	}
	s.rankModels(legal)
	s.rankTerrain()
}

func (s *scene) rankModels(legal set) {
	own, present, keys := s.of(s.v.Seat), s.onTable(), s.keys[:]
	present = present.without(only(s.v.Decision.Actor).without(legal))
	foes := present.without(own).without(s.counters)
	// The key model and the legal targets jump the queue, so they are ranked last, once the nearest foe is known.
	favoured := legal.or(foes.and(only(s.key)))
	s.targets.take(targetSlots, keys, foes.without(favoured))
	nearest := s.targets.keys[0]
	for i := range favoured.and(foes).all() {
		nearest = max(nearest, keys[i])
	}
	if nearest != 0 {
		s.nearestFoe = &s.v.Models[indexOf(nearest)]
	}
	if s.key != rules.None {
		keys[s.key] = keyOf(0, int(s.key))
	}
	const headStart = 1 << 58
	for i := range legal.all() {
		keys[i] += headStart
	}
	if favoured != (set{}) {
		s.targets.take(targetSlots, keys, favoured)
	}
	s.friends.take(friendSlots, keys, present.and(own).without(legal))
}

func (s *scene) rankTerrain() {
	t, origin := s.v.Table, s.origin
	keys, near := (*[table.MaxPieces]int64)(s.keys[:]), t.Near(table.Box{Min: origin, Max: origin}.Grow(terrainRange), ^table.Effect(0))
	if pieces := t.Pieces(); vectors {
		keyFours(keys, (*[table.MaxPieces]table.Piece)(pieces[:table.MaxPieces]), len(pieces), origin)
	} else {
		keyEach(keys, pieces, near, origin)
	}
	s.terrain.take(terrainSlots, keys[:], set{low: uint64(near)})
	// Those out of range come last, and so have displaced no other.
	s.terrain.n = 0
	for _, key := range s.terrain.keys[:terrainSlots] {
		s.terrain.n += int(flag(key > keyOf(int64(terrainRange)*int64(terrainRange)+1, 0)) & 1)
	}
}

// keyEach ranks some pieces by the squared distance to their nearest points.
func keyEach(keys *[table.MaxPieces]int64, pieces []table.Piece, some table.Set, origin table.Point) {
	for some != 0 {
		i := some.Pop()
		step := pieces[i].Clamp(origin).Sub(origin)
		keys[i] = keyOf(step.Dot(step), i)
	}
}

// fortunes counts those of some warriors who are standing, down and out of action.
func (s *scene) fortunes(warriors set) (standing, down, lost int) {
	return warriors.and(s.statuses[rules.Standing]).len(), warriors.and(s.down()).len(), warriors.and(s.statuses[rules.OutOfAction]).len()
}

// spot sights the models in a rank's slots, of which there are at most limit.
func (s *scene) spot(seen *sighting, r *rank, limit int) {
	models, radius := s.v.Models, s.radius
	for slot, key := range r.keys[:min(r.n, lanes)] {
		m := &models[indexOf(key)]
		seen.at[slot] = m.At
		seen.gap[slot] = m.Radius + radius
	}
	s.sight(seen, limit, inQuarters)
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
func (s *scene) gap(m *rules.Model) table.Dist { return s.origin.To(m.At) - m.Radius - s.radius }

// going returns an action that has a destination and no target.
func going(k rules.Kind, to table.Point) rules.Action {
	return rules.Action{Kind: k, Target: rules.None, To: to}
}

// passive returns the action that takes up a decision's first option.
func passive(d *rules.Decision) rules.Action {
	return rules.Action{Kind: d.Options[0].Kind, Target: d.Options[0].Target}
}
