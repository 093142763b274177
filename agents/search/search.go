// Package search improves on another agent, its guide, by information-set Monte Carlo search.
//
// At each decision it tries a few of the guide's best actions in games from [env.Decision.Resample], where the guide
// plays on in every seat, and leaves the guide's preference as far as the results warrant. It reads nothing else of the
// real game, so it knows no secret and none of the coming dice. docs/search.md has the method and its strength.
package search

import (
	"context"
	"fmt"
	"sync"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

const (
	// DefaultSimulations is the budget of the agent named "search".
	DefaultSimulations = 1000
	// MaxSimulations keeps a decision to seconds, whoever names the agent.
	MaxSimulations = 1 << 16
)

// An Agent searches. It keeps nothing from one decision to the next, and any number of goroutines may use it at once.
type Agent struct {
	// Name is what recordings and tables call the agent. Set it before the agent is shared.
	Name string

	id          string
	guide       guide
	reward      policy.Reward
	simulations int
	// searches holds a *search for each goroutine that has acted of late.
	searches sync.Pool
}

// New returns an agent that spends at most so many simulations on a decision. A [*policy.Agent] guides with its
// logits and its value head, and must play every seat. Any other guide is only asked for its actions, and positions
// are then rated by [env.Potential]. A budget or guide that will not do is a [*configs.Error].
func New(s *env.Scenario, guide env.Agent, simulations int) (*Agent, error) {
	if simulations < 1 || simulations > MaxSimulations {
		return nil, configs.Errorf("", "a search has 1 to %d simulations, not %d", MaxSimulations, simulations)
	}
	s, err := s.WithEncoding(env.EncodingOf(guide))
	if err != nil {
		return nil, err
	}
	a := &Agent{Name: fmt.Sprint("search:", simulations), id: s.Spec().ID, simulations: simulations}
	if named, ok := guide.(fmt.Stringer); ok {
		a.Name += ":" + named.String()
	}
	switch guide := guide.(type) {
	case nil:
		return nil, configs.Errorf("", "a search needs a guide")
	case *Agent:
		return nil, configs.Errorf("", "a search cannot guide another")
	case *policy.Agent:
		for seat, name := range s.Spec().Seats {
			if !guide.Plays(rules.Seat(seat)) {
				return nil, configs.Errorf("", "%s cannot guide a search, since it has no network for the %s seat", guide, name)
			}
		}
		a.guide, a.reward = network{guide}, guide.Reward
	default:
		a.guide = newScript(guide, s)
	}
	return a, nil
}

func (a *Agent) String() string { return a.Name }

// Encoding is the guide's or, if any will do for the guide, that of the scenario that the search was made for.
func (a *Agent) Encoding() string { return env.EncodingOfID(a.id) }

// Act implements [env.Agent].
func (a *Agent) Act(ctx context.Context, decisions []*env.Decision, actions []int32) error {
	s, ok := a.searches.Get().(*search)
	if !ok {
		s = &search{simulator: simulator{guide: a.guide, reward: a.reward}, budget: a.simulations}
	}
	defer a.searches.Put(s)
	for i, d := range decisions {
		if id := d.Scenario().Spec().ID; id != a.id {
			return fmt.Errorf("the search plays %s, not %s", a.id, id)
		}
		var err error
		if actions[i], err = s.choose(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

// draw returns the ith of the unrelated numbers that a seed stands for.
func draw(seed uint64, i int) uint64 { return env.GameSeed(seed, i) }

// A decision's luck is split among these uses.
const (
	forWorlds = iota
	forCandidates
)
