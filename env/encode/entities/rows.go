package entities

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// allotRows gives the entities their rows, in order. If there are too many, it keeps the actor and all that the decision
// and its options concern; then neutral things, carriers and those with a condition of the scenario's; then the rest
// that have a place; and of equals the nearest to the actor.
func (s *Scene) allotRows() {
	if len(s.entities) <= maxEntities {
		for i := range s.entities {
			s.entities[i].row = int8(i + 1)
		}
		return
	}
	const named, concerned, special, placed, other = 0, 1, 2, 3, 4
	for i := range s.entities {
		switch e := &s.entities[i]; {
		case e.seat == rules.Nobody || e.key():
			e.tier = special
		case e.placed:
			e.tier = placed
		default:
			e.tier = other
		}
	}
	for i := range s.options {
		if e := s.options[i].about; e != nil {
			e.tier = concerned
		}
	}
	for _, e := range [...]*entity{s.actor, s.subject} {
		if e != nil {
			e.tier = named
		}
	}
	var keys [maxListed]int64
	for i := range s.entities {
		e := &s.entities[i]
		keys[i] = int64(e.tier)<<56 | int64(e.At.To(s.origin.At))*int64(one(e.placed))<<8 | int64(i)
	}
	slices.Sort(keys[:len(s.entities)])
	for _, key := range keys[:maxEntities] {
		s.entities[key&255].row = 1
	}
	rows := int8(0)
	for i := range s.entities {
		if e := &s.entities[i]; e.row != 0 {
			rows++
			e.row = rows
		}
	}
}
