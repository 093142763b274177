package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/gauntlet"
)

// entrants are who plays which part of the gauntlet.
type entrants struct {
	// only and seat are the flags that narrow it.
	only []string
	seat string

	entries []entrant
	limits  []string
}

type entrant struct {
	gauntlet.Entry
	name      string
	seatNames []string
}

// enter gives each scenario to the first of the agents that can play it. An agent that is left with none is refused.
func (f *entrants) enter(o *opener, names []string) error {
	scenarios, err := f.scenarios()
	if err != nil {
		return err
	}
	f.limits = []string{}
	for _, name := range names {
		var refusal error
		before := len(f.entries)
		scenarios = slices.DeleteFunc(scenarios, func(s *env.Scenario) bool {
			err := f.add(o, strings.TrimSpace(name), s)
			refusal = cmp.Or(refusal, err)
			return err == nil
		})
		if len(f.entries) == before {
			return cmp.Or(refusal, badInput("%s would play nothing, since the agents before it have every scenario", name))
		}
	}
	suite := gauntlet.Scenarios()
	slices.SortFunc(f.entries, func(a, b entrant) int { return slices.Index(suite, a.Scenario) - slices.Index(suite, b.Scenario) })
	if len(f.entries) < len(suite) {
		var played []string
		for _, e := range f.entries {
			played = append(played, e.Scenario)
		}
		f.limits = slices.Insert(f.limits, 0, "only "+strings.Join(played, ", "))
	}
	if len(f.only) > 0 && len(scenarios) > 0 { // it was asked for by name
		return f.add(o, strings.TrimSpace(names[0]), scenarios[0])
	}
	return nil
}

func (f *entrants) scenarios() (chosen []*env.Scenario, err error) {
	suite, wanted := gauntlet.Scenarios(), map[int]bool{}
	for _, name := range f.only {
		i, err := configs.Choose("--scenario", "scenario", name, suite)
		if err != nil {
			return nil, err
		}
		wanted[i] = true
	}
	for i, name := range suite {
		if wanted[i] || len(wanted) == 0 {
			s, err := env.Load(name)
			if err != nil {
				return nil, err
			}
			chosen = append(chosen, s)
		}
	}
	return chosen, nil
}

func (f *entrants) add(o *opener, name string, s *env.Scenario) (err error) {
	e, spec, asked := entrant{name: name}, s.Spec(), rules.Nobody
	if e.Agent, err = o.open(name, s); err != nil {
		return err
	}
	if f.seat != "" {
		if asked, err = spec.Seat(f.seat); err != nil {
			return badInput("--seat: %v", err)
		}
	}
	p, isPolicy := e.Agent.(*policy.Agent)
	for i, seatName := range spec.Seats {
		if seat := rules.Seat(i); (asked == rules.Nobody || asked == seat) && (!isPolicy || p.Plays(seat)) {
			e.Seats, e.seatNames = append(e.Seats, seat), append(e.seatNames, seatName)
		}
	}
	if e.Scenario = s.Name(); len(e.Seats) == 0 {
		return badInput("%s has no network for the %s seat", name, f.seat)
	} else if len(e.Seats) < len(spec.Seats) {
		f.limits = append(f.limits, fmt.Sprintf("%s only as %s", e.Scenario, strings.Join(e.seatNames, ", ")))
	}
	f.entries = append(f.entries, e)
	return nil
}
