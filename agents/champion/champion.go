// Package champion holds the shipped policy of each scenario, at three difficulties. docs/opponents.md gives their
// strength, and the commands that trained them.
package champion

import (
	"fmt"
	"sync"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// A Difficulty is how well a champion plays.
type Difficulty string

// The difficulties. The easier ones are the same network at a higher temperature, so they still take the obvious
// moves, and slip most where the choice is close.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

// Entry is the champion of one encoding.
type Entry struct {
	// ID is that of the spec that it plays. One for NAME-entities is preferred to one for NAME-v1.
	ID string
	// File returns the policy file.
	File func() ([]byte, error)
	// Medium and Easy are the temperatures of those difficulties.
	Medium, Easy float32
}

var entries = map[string]Entry{}

// Register adds a champion, or replaces one. Call it from an init function.
func Register(e Entry) { entries[e.ID] = e }

// Policy returns a fresh copy of the champion of an encoding, named as NAME-v1. An unknown encoding or difficulty
// is a [*configs.Error].
func Policy(id string, d Difficulty) (*policy.Policy, error) {
	all := []string{string(Easy), string(Medium), string(Hard)}
	i, err := configs.Choose("", "difficulty", string(d), all)
	if err != nil {
		return nil, err
	}
	entry, ok := entries[id]
	if !ok {
		return nil, configs.Errorf("", "there is no champion of %.80s: %s", id, whyMissing)
	}
	file, err := entry.File()
	if err != nil {
		return nil, err
	}
	p, err := policy.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("the champion of %s: %w", id, err)
	}
	if d = Difficulty(all[i]); d != Hard {
		p.Temper(map[Difficulty]float32{Easy: entry.Easy, Medium: entry.Medium}[d])
		p.Provenance["difficulty"] = string(d)
	}
	return p, nil
}

// seated keeps each champion that has played, since a server asks for one again with every batch.
var seated sync.Map

// Agent returns the champion of a scenario. It plays every seat, under any config and either encoding.
func Agent(s *env.Scenario, d Difficulty) (env.Critic, error) {
	encoding := env.Flat
	if _, ok := entries[s.Rules().Name()+"-"+env.Entities]; ok {
		encoding = env.Entities
	}
	if own, err := s.WithEncoding(encoding); err == nil {
		s = own
	}
	spec := s.Spec()
	key := [2]string{spec.ID, string(d)}
	if a, ok := seated.Load(key); ok {
		return a.(env.Critic), nil
	}
	p, err := Policy(spec.ID, d)
	if err != nil {
		return nil, err
	}
	a, err := p.Agent(spec)
	if err != nil {
		return nil, err
	}
	if a.Name = "champion"; d != Hard {
		a.Name += ":" + string(d)
	}
	seated.Store(key, a)
	return a, nil
}
