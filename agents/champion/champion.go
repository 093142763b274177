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

// temperatures are set for scores against the script of about 0.2 and 0.4, whatever the scenario.
var temperatures = map[string]map[Difficulty]float32{
	"assassin-v1":      {Easy: 20, Medium: 8},
	"assassination-v1": {Easy: 7, Medium: 3.3},
	"ratrace-v1":       {Easy: 10.5, Medium: 5.7},
	"snatch-v1":        {Easy: 11, Medium: 7.5},
}

// Policy returns a fresh copy of the champion of an encoding, such as "assassin-v1". An unknown encoding or difficulty
// is a [*configs.Error].
func Policy(id string, d Difficulty) (*policy.Policy, error) {
	all := []string{string(Easy), string(Medium), string(Hard)}
	i, err := configs.Choose("", "difficulty", string(d), all)
	if err != nil {
		return nil, err
	}
	file, err := files.ReadFile("policies/" + id + ".safetensors")
	if err != nil {
		return nil, configs.Errorf("", "there is no champion of %.80s: %s", id, whyMissing)
	}
	p, err := policy.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("the champion of %s: %w", id, err)
	}
	if d = Difficulty(all[i]); d != Hard {
		p.Temper(temperatures[id][d])
		p.Provenance["difficulty"] = string(d)
	}
	return p, nil
}

// seated keeps each champion that has played, since a server asks for one again with every batch.
var seated sync.Map

// Agent returns the champion of a scenario. It plays every seat, under any config.
func Agent(s *env.Scenario, d Difficulty) (env.Critic, error) {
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
