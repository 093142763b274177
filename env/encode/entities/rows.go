package entities

import (
	"github.com/skirmish/skirmish/rules"
)

// allotRows takes rows away from entities if there are too many. It keeps the actor and all that the decision
// and its options concern; then neutral things, carriers and those with a condition of the scenario's; then the rest
// that have a place; and of equals the nearest to the actor.
func (s *Scene) allotRows() {
	if len(s.entities) <= maxEntities {
		return
	}
	const named, concerned, special, placed, other = 0, 1, 2, 3, 4
	var tiers [maxListed]int64
	for i := range s.entities {
		switch e := &s.entities[i]; {
		case e.seat == rules.Nobody || e.key():
			tiers[i] = special
		case e.placed != 0:
			tiers[i] = placed
		default:
			tiers[i] = other
		}
	}
	for i := range s.options {
		if e := s.options[i].about; e != nil {
			tiers[e.index] = concerned
		}
	}
	for _, e := range [...]*entity{s.actor, s.subject} {
		if e != nil {
			tiers[e.index] = named
		}
	}
	var ranks [maxListed]int64
	for i := range s.entities {
		e := &s.entities[i]
		e.row, ranks[i] = 0, tiers[i]<<56|int64(e.At.To(s.origin.At))*int64(e.placed&1)<<8|int64(i)
	}
	putLowestFirst(ranks[:len(s.entities)], maxEntities)
	for _, key := range ranks[:maxEntities] {
		s.entities[key&255].row = 1
	}
	rows := uint8(0)
	for i := range s.entities {
		if e := &s.entities[i]; e.row != 0 {
			rows++
			e.row = rows
		}
	}
}

// putLowestFirst moves the n lowest of some distinct keys to the front, in any order. It is quickselect, with no branch
// on a key.
func putLowestFirst(keys []int64, n int) {
	for n > 0 && n < len(keys) {
		last, below := len(keys)-1, 0
		keys[last/2], keys[last] = keys[last], keys[last/2]
		for i, key := range keys[:last] {
			keys[i], keys[below] = keys[below], key
			below += one(key < keys[last])
		}
		if keys[below], keys[last] = keys[last], keys[below]; below < n {
			keys, n = keys[below+1:], n-below-1
		} else {
			keys = keys[:below]
		}
	}
}
