package entities

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// survey lists a view's entities, and sorts them into groups.
func (s *Scene) survey(v *rules.View, e *Encoder) {
	s.View, s.encoder, s.seat, s.bounds = v, e, max(v.Seat, 0), v.Table.Bounds()
	s.squads, s.deciding = len(v.Units) > 0, v.Decision.Seat == v.Seat && len(v.Decision.Options) > 0
	s.unseen = s.deciding && e.own.Unseen != nil && e.own.Unseen(v)
	s.entities, s.index = s.room[:0], [len(s.index)]uint8{}
	s.renew()
	s.listModels()
	s.listMarkers()
	s.actor, s.self, s.subject, s.origin = nil, nil, nil, table.Base{At: s.bounds.Centre()}
	if s.deciding {
		s.actor, s.subject = s.entityOf(v.Decision.Actor), s.entityOf(v.Decision.Subject)
	}
	if a := s.actor; a != nil {
		if s.origin.Radius, a.role = a.Radius, bystanders; a.placed != 0 {
			s.origin.At = a.At
		}
		if a.seat == s.seat && !a.model.Is(rules.Token) {
			s.self = a
		}
	}
	s.sort()
}

// inPlay has a bit for each status that earns a model a listing. One that is carried counts towards its holder.
const inPlay = 1<<rules.Standing | 1<<rules.KnockedDown | 1<<rules.Stunned | 1<<rules.Asleep | 1<<rules.Fallen |
	1<<rules.Reserve | 1<<rules.Unknown

func playing(m *rules.Model) bool { return uint32(inPlay)>>(m.Status&31)&1 != 0 }

func (s *Scene) listModels() {
	v := s.View
	masked := s.tally(v.Models)
	if s.squads {
		s.listUnits()
	} else {
		s.listWarriors(v.Models)
	}
	if masked {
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
	for _, id := range s.held.all() {
		m := &v.Models[id]
		if holder := s.entityOf(m.Holder); holder != nil {
			holder.carrying++
		}
		if e := s.entityOf(m.ID); e != nil && e.role == neutrals {
			e.role = bystanders
		}
	}
}

// tally counts each seat's models and notes those that are held. It reports whether any is known to hide another.
func (s *Scene) tally(models []rules.Model) (masked bool) {
	s.tallies, s.held.n = [len(s.tallies)]tally{}, 0
	for i := range models {
		m := &models[i]
		if m.Holder&m.Hides != rules.None { // None is all ones
			if masked = masked || m.Hides != rules.None; m.Holder != rules.None {
				s.held.add(uint8(i))
			}
		}
		if !m.Is(rules.Token) {
			s.tallies[uint8(m.Seat+1)%uint8(len(s.tallies))] += tallies[m.Status&15][one(m.Has(rules.Acted|rules.Engaged))]
		}
	}
	return masked
}

// listWarriors is list for each that is in play. It is the hottest loop of a survey, so it makes no call unless a
// model's state or profile is new.
func (s *Scene) listWarriors(models []rules.Model) {
	n, viewer := len(s.entities), s.seat
	for i := range models {
		m := &models[i]
		if !playing(m) {
			continue
		}
		e, f, k := &s.room[n], warriorOf(m), newStateKey(viewer, m.Seat, m.Status, m.Conditions)
		p, st := s.profiles.find(f, f.hash(0)), s.states.find(k, k.hash())
		if p == nil || st == nil {
			p, st = s.profileOf(f), s.stateOf(k)
		}
		e.profile = *p
		e.state = *st
		n++
		e.represent(m)
		s.index[i&rules.MaxModels] = uint8(n)
	}
	s.entities = s.room[:n]
}

func (e *entity) represent(m *rules.Model) {
	e.ties = ties{}
	e.model, e.id, e.seat, e.At, e.Radius = m, m.ID, m.Seat, m.At, m.Radius
}

// list makes an entity of a model. In the squad game it stands for a unit, with some others.
func (s *Scene) list(m *rules.Model, others []rules.Model) {
	s.entities = s.entities[:len(s.entities)+1]
	e, conditions := &s.entities[len(s.entities)-1], m.Conditions
	s.index[m.ID] = uint8(len(s.entities))
	e.represent(m)
	e.profile = *s.profileOf(s.fighterOf(m))
	if s.squads && m.Unit != rules.None {
		conditions |= s.muster(e, &s.View.Units[m.Unit], others) & ownConditions
	}
	e.state = *s.stateOf(newStateKey(s.seat, m.Seat, m.Status, conditions))
}

// require lists a model that the decision names, whatever has become of it.
func (s *Scene) require(id rules.ID) {
	if id >= 0 && int(id) < len(s.View.Models) && s.index[id] == 0 {
		s.list(&s.View.Models[id], nil)
	}
}

// unmask makes one entity of each token and the warrior who is known to be under it.
func (s *Scene) unmask() {
	v, kept := s.View, 0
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
		s.index[m.ID] = uint8(kept + 1)
		if m.Hides != rules.None && m.OnTable() {
			s.index[m.Hides], s.unmasked[m.ID] = s.index[m.ID], v.Unmasked(m)
			e.model = &s.unmasked[m.ID]
			e.profile = *s.profileOf(s.fighterOf(e.model))
			e.state = *s.stateOf(newStateKey(s.seat, e.seat, e.model.Status, e.model.Conditions))
			e.token = Flag(m.Is(rules.Token))
		}
		if kept != i {
			s.entities[kept] = *e
		}
		kept++
	}
	s.entities = s.entities[:kept]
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
		s.entities = append(s.entities, entity{})
		e := &s.entities[len(s.entities)-1]
		if e.id, e.seat, e.At = rules.ID(i%maxMarkers), rules.Nobody, m.At; m.Model != rules.None {
			e.seat = v.Models[m.Model].Seat
		}
		e.present, e.marker, e.placed, e.own, e.enemy = full, full, full, Flag(e.seat == s.seat), Flag(e.seat != s.seat && e.seat != rules.Nobody)
		code(e.sign[:], hash(string(m.Kind)))
		// An arrow or an undrawn marker is a note, and no place to go.
		look := s.lookOf(e)
		if *look, e.role = v.Vocabulary.Look(m.Kind), markers; look.Shape == rules.Arrow || look.Shape == rules.Undrawn {
			e.role = bystanders
		}
	}
}

func (s *Scene) sort() {
	for i := range s.groups {
		s.groups[i].n = 0
	}
	entities, engaged := s.entities, uint8(0)
	for i := range entities {
		e, index := &entities[i], uint8(i)
		reach, role := e.Radius+e.charge, e.role
		if one(e.free)&one(e.charge != 0) == 0 {
			reach = -table.Far
		}
		if e.token != 0 && role == enemies {
			role = tokens
		}
		e.reach, e.index, e.row = reach, index, index+1
		s.sites.Set(index, e.Base, reach)
		s.groups[role].add(index)
		s.engaged.list[engaged] = index
		engaged += uint8(e.engaged & 1)
	}
	s.engaged.n = engaged
	key := &s.groups[keys]
	for _, index := range s.groups[enemies].all() {
		key.list[key.n] = index
		key.n += uint8(one(entities[index].key()))
	}
	s.countContacts()
}

// countContacts tells each entity that is in combat how many are fighting it.
func (s *Scene) countContacts() {
	engaged := s.engaged.all()
	for k, index := range engaged {
		e := &s.room[index]
		for _, other := range engaged[:k] {
			if o := &s.room[other]; o.At.Within(e.At, o.Radius+e.Radius+table.Inch) && o.seat != e.seat {
				s.countContact(e, o)
				s.countContact(o, e)
			}
		}
	}
}

// countContact counts one entity among those who fight another, if it does.
func (s *Scene) countContact(e, by *entity) {
	if !by.standing || by.seat == rules.Nobody {
		return
	}
	fights := one(by.model.Touches(e.model))
	if s.squads && e.model.Unit != rules.None {
		fights = int(s.View.Units[e.model.Unit].Foes >> uint8(by.model.Unit) & 1)
	}
	own := one(by.seat == s.seat)
	e.ownContact += int8(fights & own)
	e.enemyContact += int8(fights &^ own)
	e.allies += int8(fights & own & one(by != s.actor))
}
