package protocol

import (
	"context"
	"strings"
	"sync"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// guided is a search whose guide is a loaded policy. It follows that policy when the name is loaded again.
type guided struct {
	name  string
	guide *policy
	build func(*env.Scenario) (env.Agent, error)
	// searches holds each builtSearch only until a collection, so that none keeps a replaced network in memory.
	searches sync.Pool
}

type builtSearch struct {
	env.Agent
	on env.Critic
}

// search returns the built-in agent of a name, which may end with that of a loaded policy to guide it.
func (s *Session) search(name string, scenario *env.Scenario) (env.Agent, error) {
	config, p := &s.service.config, s.policies[name[strings.LastIndex(name, ":")+1:]]
	if p == nil || config.Guided == nil {
		return s.builtIn(name, scenario)
	}
	wanted := false // it is not in champion:easy, or in search:64, whatever is loaded as easy or as 64
	_, _ = config.Guided(name, scenario, func(guide string, _ *env.Scenario) (env.Agent, error) {
		wanted = guide == p.name
		return p.Critic, nil
	})
	if !wanted {
		return s.builtIn(name, scenario)
	}
	if _, err := s.agent(p.name, scenario); err != nil {
		return nil, err
	}
	for seat, seatName := range scenario.Spec().Seats {
		if !plays(p, rules.Seat(seat)) {
			return nil, refuse(BadConfig, "%s cannot guide a search, since it has no network for %s", p, seatName)
		}
	}
	g := &guided{name: name, guide: p, build: func(scenario *env.Scenario) (env.Agent, error) {
		return config.Guided(name, scenario, func(string, *env.Scenario) (env.Agent, error) { return p.Critic, nil })
	}}
	if _, err := g.build(scenario); err != nil {
		return nil, blame(NotFound, err)
	}
	return g, nil
}

func (g *guided) String() string   { return g.name }
func (g *guided) Encoding() string { return g.guide.Encoding() }

func (g *guided) Act(ctx context.Context, decisions []*env.Decision, actions []int32) error {
	if len(decisions) == 0 {
		return nil
	}
	search, _ := g.searches.Get().(*builtSearch)
	if search == nil || search.on != g.guide.Critic {
		agent, err := g.build(decisions[0].Scenario())
		if err != nil {
			return err
		}
		search = &builtSearch{agent, g.guide.Critic}
	}
	defer g.searches.Put(search)
	return search.Act(ctx, decisions, actions)
}
