package entities

import (
	"math"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// A view's latest markers are listed, so long as they are among the latest of their kind.
	maxMarkers, maxOfKind = 16, 8
	maxListed             = rules.MaxModels + maxMarkers
)

// A Scene is a view, sorted out for encoding. An [Extension] is handed one.
type Scene struct {
	View *rules.View

	encoder *Encoder
	obs     []int8
	seat    rules.Seat
	// squads is set in the squad game, and deciding if the seat has a decision.
	squads, deciding, unseen bool
	bounds                   table.Box

	entities []entity
	// index has 1 plus the place in entities of each model, or 0.
	index [rules.MaxModels + 1]uint8
	// actor may be nil, and need not be the seat's own. Self is the actor if it is the seat's own and is no bare token.
	actor, self *entity
	// subject is the decision's, or nil.
	subject *entity
	// origin is the actor's ground, or else the middle of the table.
	origin table.Base
	groups
	tallies [rules.MaxSeats + 1]tally // by seat plus 1

	menu
	outlook
	probes    probes
	footings  footings
	soundings [9]soundings
	odds

	room     [maxListed]entity
	looks    [maxMarkers]rules.Look // by lookOf
	unmasked [rules.MaxModels]rules.Model
	unused   [maxOwnFeatures]int8
}

// An entity is a warrior, a unit, a neutral model or a marker.
type entity struct {
	// model stands for a unit, and is the warrior under a token if the seat knows of one. It is nil for a marker.
	model *rules.Model
	site
	profile
	// id is the model's in the view, or the marker's index.
	id       int
	seat     rules.Seat
	placed   bool
	carrying int8
	// ownConditions are the scenario's that its model, or any of its unit, is in.
	ownConditions uint8
	// row is 1 plus its row in the observation, or 0. Where rows are short, the lower tiers get them.
	row, tier int8
}

// A site is an entity's place on the table, packed for the loops that measure to it.
type site struct {
	table.Base
	// reach is how far from its centre it could charge. It is far below 0 if it is not free to.
	reach table.Dist
	// entity is its place in the scene's list.
	entity int32
	grain  grain
}

type group struct {
	n     int
	sites [maxListed]site
}

func (g *group) add(e *entity) {
	g.sites[g.n] = e.site
	g.n++
}

func (g *group) all() []site { return g.sites[:g.n] }

// groups sorts what is on the table by its use to the seat. The actor is in none.
type groups struct {
	// Friends include the seat's tokens. Neutrals are free, and keys are enemies too.
	friends, enemies, neutrals, fallen, markers, keys, tokens, sleepers group
	// melee has the friends and enemies who stand in combat, and the actor if he does.
	melee group
}

// tally counts a seat's models.
type tally struct {
	statuses [16]int16
	toAct    int16
}

func (s *Scene) survey(v *rules.View, e *Encoder) {
	s.View, s.encoder, s.seat, s.bounds = v, e, max(v.Seat, 0), v.Table.Bounds()
	s.squads, s.deciding = len(v.Units) > 0, v.Decision.Seat == v.Seat && len(v.Decision.Options) > 0
	s.unseen = s.deciding && e.own.Unseen != nil && e.own.Unseen(v)
	s.entities, s.index, s.tallies = s.room[:0], [len(s.index)]uint8{}, [len(s.tallies)]tally{}
	s.renew()
	s.listModels()
	s.listMarkers()
	s.actor, s.self, s.subject, s.origin = nil, nil, nil, table.Base{At: s.bounds.Centre()}
	if s.deciding {
		s.actor, s.subject = s.entityOf(v.Decision.Actor), s.entityOf(v.Decision.Subject)
	}
	if a := s.actor; a != nil {
		if s.origin.Radius = a.Radius; a.placed {
			s.origin.At = a.At
		}
		if a.seat == s.seat && !a.model.Is(rules.Token) {
			s.self = a
		}
	}
	s.sort()
}

func (s *Scene) entityOf(id rules.ID) *entity {
	if id < 0 || s.index[id] == 0 {
		return nil
	}
	return &s.entities[s.index[id]-1]
}

// inPlay has a bit for each status that earns a model a listing. One that is carried counts towards its holder.
const inPlay = 1<<rules.Standing | 1<<rules.KnockedDown | 1<<rules.Stunned | 1<<rules.Asleep | 1<<rules.Fallen |
	1<<rules.Reserve | 1<<rules.Unknown

func (s *Scene) listModels() {
	v := s.View
	// None is all ones, so these are None only if every model's is.
	masked, held := rules.None, rules.None
	for i := range v.Models {
		m := &v.Models[i]
		if !m.Is(rules.Token) {
			t := &s.tallies[m.Seat+1]
			t.statuses[m.Status&15]++
			t.toAct += int16(one(rules.Condition(m.Status)|m.Conditions&(rules.Acted|rules.Engaged) == 0))
		}
		if held &= m.Holder; inPlay>>m.Status&1 == 0 {
			continue
		}
		masked &= m.Hides
		if s.squads && m.Unit != rules.None && v.Units[m.Unit].Lead != m.ID {
			s.enrol(m)
		} else {
			s.list(m)
		}
	}
	if masked != rules.None {
		s.unmask()
	}
	if s.deciding {
		s.require(v.Decision.Actor)
		s.require(v.Decision.Subject)
		for _, o := range v.Decision.Options {
			if o.On <= rules.OnUnit {
				s.require(o.Target)
			}
		}
	}
	for i := 0; held != rules.None && i < len(v.Models); i++ {
		if holder := s.entityOf(v.Models[i].Holder); holder != nil {
			holder.carrying++
		}
	}
}

func (s *Scene) list(m *rules.Model) {
	s.entities = s.entities[:len(s.entities)+1]
	e := &s.entities[len(s.entities)-1]
	s.index[m.ID] = uint8(len(s.entities))
	e.profile = *s.profileOf(m)
	e.model, e.id, e.seat, e.Base = m, int(m.ID), m.Seat, m.Base()
	e.placed, e.carrying, e.row, e.ownConditions = m.Status <= rules.Fallen, 0, 0, uint8(m.Conditions&ownConditions)
	if s.squads && m.Unit != rules.None {
		s.muster(e, &s.View.Units[m.Unit])
	}
}

// require lists a model that the decision names, whatever has become of it.
func (s *Scene) require(id rules.ID) {
	if id >= 0 && int(id) < len(s.View.Models) && s.index[id] == 0 {
		s.list(&s.View.Models[id])
	}
}

// unmask makes one entity of each token and the warrior who is known to be under it.
func (s *Scene) unmask() {
	v, kept := s.View, s.entities[:0]
	var under [rules.MaxModels + 1]bool
	for i := range s.entities {
		if m := s.entities[i].model; m.Hides != rules.None && m.OnTable() {
			under[m.Hides] = true
		}
	}
	for i := range s.entities {
		e, m := &s.entities[i], s.entities[i].model
		if under[m.ID] {
			continue
		}
		s.index[m.ID] = uint8(len(kept) + 1)
		if m.Hides != rules.None && m.OnTable() {
			s.index[m.Hides], s.unmasked[m.ID] = s.index[m.ID], v.Unmasked(m)
			e.model = &s.unmasked[m.ID]
			e.profile = *s.profileOf(e.model)
			e.token, e.ownConditions = Flag(m.Is(rules.Token)), uint8(e.model.Conditions&ownConditions)
		}
		kept = append(kept, *e)
	}
	s.entities = kept
}

func (s *Scene) listMarkers() {
	v := s.View
	for i := max(len(v.Markers)-maxMarkers, 0); i < len(v.Markers); i++ {
		m, later := &v.Markers[i], 0
		for k := i + 1; k < len(v.Markers) && i+maxOfKind < len(v.Markers); k++ {
			later += one(v.Markers[k].Kind == m.Kind)
		}
		if later >= maxOfKind || slices.Contains(s.encoder.own.Omit, m.Kind) {
			continue
		}
		s.looks[i%maxMarkers] = v.Vocabulary.Look(m.Kind)
		s.entities = append(s.entities, entity{})
		e := &s.entities[len(s.entities)-1]
		if e.id, e.seat, e.placed, e.At = i, rules.Nobody, true, m.At; m.Model != rules.None {
			e.seat = v.Models[m.Model].Seat
		}
		code(e.sign[:], hash(string(m.Kind)))
	}
}

func (s *Scene) lookOf(marker *entity) *rules.Look { return &s.looks[marker.id%maxMarkers] }

func (s *Scene) sort() {
	for i := range s.entities {
		e, reach := &s.entities[i], -table.Far
		if e.free() && e.charge != 0 {
			reach = e.Radius + e.charge
		}
		e.reach, e.entity, e.grain = reach, int32(i), grainOf(e.At)
	}
	for _, g := range [...]*group{&s.friends, &s.enemies, &s.neutrals, &s.fallen, &s.markers, &s.keys, &s.tokens, &s.sleepers, &s.melee} {
		g.n = 0
	}
	for i := range s.entities {
		e := &s.entities[i]
		if !e.placed {
			continue
		}
		m, own := e.model, e.seat == s.seat
		if m != nil && m.Has(rules.Engaged) && m.Status == rules.Standing && e.seat != rules.Nobody {
			s.melee.add(e)
		}
		switch {
		case e == s.actor:
		case m == nil:
			// The other shapes are notes, and no place to go.
			if shape := s.lookOf(e).Shape; shape != rules.Arrow && shape != rules.Undrawn {
				s.markers.add(e)
			}
		case m.Status == rules.Fallen:
			s.fallen.add(e)
		case m.Status == rules.Asleep:
			if !own {
				s.sleepers.add(e)
			}
		case own:
			s.friends.add(e)
		case e.seat == rules.Nobody:
			if m.Holder == rules.None {
				s.neutrals.add(e)
			}
		case e.token != 0:
			s.tokens.add(e)
		default:
			if s.enemies.add(e); e.key() {
				s.keys.add(e)
			}
		}
	}
}

const ownConditions = rules.OwnCondition<<rules.MaxOwnConditions - rules.OwnCondition

// key reports whether it carries something, or has a condition of the scenario's.
func (e *entity) key() bool { return uint8(e.carrying)|e.ownConditions != 0 }

// free reports whether it could charge or shoot in its next turn.
func (e *entity) free() bool {
	return e.model != nil && e.model.Status == rules.Standing && !e.model.Has(rules.Engaged|rules.Fleeing|rules.Snared)
}

func squared(p, q table.Point) int64 {
	x, y := int64(p.X-q.X), int64(p.Y-q.Y)
	return x*x + y*y
}

// root is exact, as that of package table is.
func root(n int64) table.Dist { return table.Dist(math.Sqrt(float64(n))) }

// Game returns the scenario's own features of the game, to fill in.
func (s *Scene) Game() []int8 { return restIn[gameRow](s.obs, s.encoder.game, 0) }

// Entity returns the scenario's own features of a model or its unit, to fill in. If it has no row they are not used.
func (s *Scene) Entity(id rules.ID) []int8 {
	if e := s.entityOf(id); e != nil && e.row != 0 {
		return restIn[entityRow](s.obs, s.encoder.entities, int(e.row-1))
	}
	return s.unused[:len(s.encoder.own.Entity)]
}

// Options returns what is on offer, which must not be changed.
func (s *Scene) Options() []Option { return s.options }

// Option returns the scenario's own features of one of the [Scene.Options], to fill in.
func (s *Scene) Option(i int) []int8 { return restIn[optionRow](s.obs, s.encoder.options, i) }
