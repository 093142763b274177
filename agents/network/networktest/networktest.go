// Package networktest makes up specs and observations of no game, for tests and benchmarks.
package networktest

import (
	"fmt"
	"math/rand/v2"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode"
)

// Flat is a spec for an MLP.
func Flat(inputs, actions int) env.Spec {
	return env.Spec{ID: "made-up-v1", Encoding: env.Flat, ObsSize: inputs, ObsScale: encode.Scale, Actions: actions}
}

// The columns of an entity's row that are flags, after the one for present.
const acting, own, enemy = 1, 2, 3

// Entities is a spec for an entity network, with so many slots, and so many features in a row. Every fifth depends on
// the actor, if it has no other meaning.
func Entities(entities, options, features int) env.Spec {
	names := func(names ...string) []string {
		for i := len(names); i < features; i++ {
			if i%5 == 4 {
				names = append(names, fmt.Sprint("actor_", i))
			} else {
				names = append(names, fmt.Sprint("feature_", i))
			}
		}
		return names
	}
	spec := Flat((1+entities+options)*features, options)
	spec.ID, spec.Encoding = "made-up-entities", env.Entities
	spec.ObsLayout = []encode.Field{
		{Name: "game", Shape: []int{features}, Features: names()},
		{Name: "entities", Offset: features, Shape: []int{entities, features}, Features: names("present", "acting", "own", "enemy")},
		{Name: "options", Offset: (1 + entities) * features, Shape: []int{options, features}, Features: names("legal", "entity")},
	}
	return spec
}

// Observation draws one of a spec from this package, and its mask. The first action is legal, and about a third of the
// others. About three entities in four are present. Rows that are not in use hold noise, which a network must ignore.
func Observation(spec env.Spec, rng *rand.Rand) (obs []int8, mask []uint8) {
	obs, mask = make([]int8, spec.ObsSize), make([]uint8, spec.Actions)
	for i := range obs {
		obs[i] = int8(rng.IntN(255) - 127)
	}
	for a := range mask {
		if a == 0 || rng.IntN(3) == 0 {
			mask[a] = 1
		}
	}
	if spec.ObsLayout == nil {
		return obs, mask
	}
	flag := func(set bool) int8 {
		if set {
			return 127
		}
		return 0
	}
	entities, options := spec.ObsLayout[network.Entities], spec.ObsLayout[network.Options]
	slots, width := entities.Shape[0], entities.Shape[1]
	for slot := range slots {
		row := obs[entities.Offset+slot*width:]
		row[network.FlagColumn], row[acting] = flag(rng.IntN(4) > 0), flag(rng.IntN(slots) == 0)
		row[own], row[enemy] = flag(rng.IntN(3) == 0), flag(rng.IntN(3) > 0)
	}
	for a, legal := range mask {
		row := obs[options.Offset+a*width:]
		row[network.FlagColumn], row[network.EntityColumn] = flag(legal == 1), int8(rng.IntN(slots+1))
	}
	return obs, mask
}
