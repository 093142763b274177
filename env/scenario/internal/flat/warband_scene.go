package flat

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// Headings is how many directions a move may take.
const Headings = scan.Headings

// How much of the table a warband observation lists.
const (
	TargetSlots  = 8
	friendSlots  = 4
	terrainSlots = 6
	// terrainRange is how far off a piece still gets a slot.
	terrainRange = 10 * table.Inch
)

// Scene is a warband view sorted into slots. The observation and the menu both read it, so that slot k and
// action k always mean the same thing.
type Scene struct {
	V *rules.View
	scan.Frame
	// Self is the model that the decision is for, or nil.
	Self *rules.Model
	// Goal is what the seat is making for. The frame faces it.
	Goal table.Point
	// Key is the model that matters most to the seat, or None. It comes first among its kind.
	Key rules.ID
	// Targets holds the legal ones, of which there are legal, and then the nearest enemies.
	Targets, friends, Terrain scan.Rank
	Legal                     int
	// nearestFoe is nil if no enemy is known to be on the table.
	nearestFoe *rules.Model
	scan.Roll
	// Counters holds the chits. A scenario that has any sets it before it looks.
	Counters scan.Set
	// Radius is the actor's, or 0.
	Radius table.Dist
	// Options is the decision's option of each kind that has no target, or the zero Option.
	Options [rules.Rout + 1]rules.Option
	// edge is the nearest point of any edge of the table.
	edge table.Point
	// Seen is room for a sighting.
	Seen scan.Sighting
}

// Standpoint returns the acting model's place, or else the middle of the seat's force, or else of the table.
func Standpoint(v *rules.View) table.Point {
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

// Stand begins a zero scene, with the roll as seen from origin.
func (s *Scene) Stand(v *rules.View, origin table.Point) {
	s.V, s.Self, s.Origin = v, v.Actor(), origin
	if s.Self != nil {
		s.Radius = s.Self.Radius
	}
	s.Call(v.Models, origin)
}

// Look faces the scene towards goal, and fills its slots. It spends the roll's keys.
func (s *Scene) Look(goal table.Point, key rules.ID) {
	s.Goal, s.Key, s.Ahead = goal, key, s.Origin.Bearing(goal)
	s.edge = s.V.Table.Bounds().Rim(s.Origin)
	var legal scan.Set
	for _, o := range s.V.Decision.Options {
		switch {
		case o.Target == rules.None && int(o.Kind) < len(s.Options):
			s.Options[o.Kind] = o
		case o.On == rules.OnModel && o.Target != rules.None:
			legal, s.Legal = legal.Or(scan.Only(o.Target)), min(s.Legal+1, TargetSlots)
		}
	}
	s.rankModels(legal)
	s.rankTerrain()
}

func (s *Scene) rankModels(legal scan.Set) {
	own, present, keys := s.Of(s.V.Seat), s.OnTable(), s.Keys[:]
	present = present.Without(scan.Only(s.V.Decision.Actor).Without(legal))
	foes := present.Without(own).Without(s.Counters)
	// The key model and the legal targets jump the queue, so they are ranked last, once the nearest foe is known.
	favoured := legal.Or(foes.And(scan.Only(s.Key)))
	s.Targets.Take(TargetSlots, keys, foes.Without(favoured))
	var nearest int64
	if s.Targets.N > 0 {
		nearest = s.Targets.Keys()[0]
	}
	for i := range favoured.And(foes).All() {
		nearest = max(nearest, keys[i])
	}
	if nearest != 0 {
		s.nearestFoe = &s.V.Models[scan.IndexOf(nearest)]
	}
	if s.Key != rules.None {
		keys[s.Key] = scan.KeyOf(0, int(s.Key))
	}
	const headStart = 1 << 58
	for i := range legal.All() {
		keys[i] += headStart
	}
	if favoured != (scan.Set{}) {
		s.Targets.Take(TargetSlots, keys, favoured)
	}
	s.friends.Take(friendSlots, keys, present.And(own).Without(legal))
}

func (s *Scene) rankTerrain() {
	near := scan.KeyPieces((*[table.MaxPieces]int64)(s.Keys[:]), s.V.Table, s.Origin, terrainRange)
	s.Terrain.Take(terrainSlots, s.Keys[:], near)
	// Those out of range come last, and so have displaced no other.
	for _, key := range s.Terrain.Keys() {
		s.Terrain.N -= int(Flag(key <= scan.KeyOf(int64(terrainRange)*int64(terrainRange)+1, 0)) & 1)
	}
}

// Direction returns the cosine and sine of a in the frame.
func (s *Scene) Direction(a table.Angle) (cos, sin int8) {
	u := table.Point{}.Step(a-s.Ahead, Full)
	return int8(u.X), int8(u.Y)
}

// Spot puts the models of a rank in Seen, from some place on.
func (s *Scene) Spot(r *scan.Rank, first int) {
	models, radius, keys := s.V.Models, s.Radius, r.Keys()
	at, gaps := s.Seen.At[first:][:len(keys)], s.Seen.Gap[first:][:len(keys)]
	for slot, key := range keys {
		m := &models[scan.IndexOf(key)]
		at[slot] = m.At
		gaps[slot] = m.Radius + radius
	}
}

// Target returns the model in a target slot.
func (s *Scene) Target(slot int) *rules.Model { return &s.V.Models[s.Targets.Index(slot)] }

// Piece returns the terrain in a slot.
func (s *Scene) Piece(slot int) *table.Piece { return &s.V.Table.Pieces()[s.Terrain.Index(slot)] }

// Offers reports whether the decision has an option of a kind that takes no target.
func (s *Scene) Offers(k rules.Kind) bool { return s.Options[k].Kind == k }

// Fastest returns the quickest way that the actor may move.
func (s *Scene) Fastest() rules.Kind {
	if s.Offers(rules.Run) {
		return rules.Run
	}
	return rules.Move
}

// Gap returns how far a model's base is from the actor's, or from the origin if there is no actor.
func (s *Scene) Gap(m *rules.Model) table.Dist { return s.Origin.To(m.At) - m.Radius - s.Radius }

// Going returns an action that has a destination and no target.
func Going(k rules.Kind, to table.Point) rules.Action {
	return rules.Action{Kind: k, Target: rules.None, To: to}
}

// passive returns the action that takes up a decision's first option.
func passive(d *rules.Decision) rules.Action {
	return rules.Action{Kind: d.Options[0].Kind, Target: d.Options[0].Target}
}
