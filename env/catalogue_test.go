package env_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/check"
	"github.com/skirmish/skirmish/env/envtest"
)

var (
	games     = flag.Int("games", 4, "games that the checker plays in each way, for each scenario")
	firstSeed = flag.Uint64("seed", 1, "seed of the checker's first game")
)

// sample is a scenario under test.
type sample struct {
	name string
	*env.Scenario
	// shipped is set if no setting was changed.
	shipped bool
}

// catalogue loads every shipped config, and each again with its extra settings.
func catalogue(t testing.TB) (all []sample) {
	for _, listing := range env.Catalogue() {
		for _, settings := range append([][]string{nil}, extraSettings[listing.Name]...) {
			s, err := env.Load(listing.Name, settings...)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, sample{strings.Join(append([]string{listing.Name}, settings...), ","), s, settings == nil})
		}
	}
	return all
}

// players returns the random agent and, if the scenario has one, the scripted.
func players(s *env.Scenario) map[string]env.Agent {
	all := map[string]env.Agent{"random": agents.Random()}
	if scripted, err := agents.Scripted(s); err == nil {
		all["scripted"] = scripted
	}
	return all
}

func TestEveryScenarioKeepsTheContract(t *testing.T) {
	samples := catalogue(t)
	for seats := 2; seats <= 4; seats++ {
		samples = append(samples, sample{name: fmt.Sprint("toy,seats=", seats), Scenario: envtest.Toy(seats)})
	}
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			all := players(s.Scenario)
			o := check.Options{Games: *games, Seed: *firstSeed, Invariant: invariants[s.Rules().Name()]}
			for _, name := range slices.Sorted(maps.Keys(all)) {
				o.Agents = append(o.Agents, all[name])
			}
			if err := check.Scenario(s.Scenario, o); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestNoScenarioAllocatesInAStep(t *testing.T) {
	for _, s := range catalogue(t) {
		for name, agent := range players(s.Scenario) {
			t.Run(s.name+"/"+name, func(t *testing.T) {
				e, actions := env.New(s.Scenario), []int32{0}
				decisions := []*env.Decision{e.Decision()}
				play := func() {
					for seed := range uint64(*games) {
						for e.Reset(seed); !e.Over(); {
							e.Obs()
							if err := errors.Join(agent.Act(t.Context(), decisions, actions), e.Step(int(actions[0]))); err != nil {
								t.Fatal(err)
							}
						}
					}
				}
				// The first run, which is not counted, grows the game's lists to their longest.
				// The mean of three is rounded down, which drops a stray allocation by the runtime itself.
				if n := testing.AllocsPerRun(3, play); n != 0 {
					t.Errorf("%d games allocated %v times", *games, n)
				}
			})
		}
	}
}

func TestEveryShippedConfigLoadsAndIsDescribed(t *testing.T) {
	for _, shipped := range configs.List() {
		if _, err := env.Load(shipped.Name); err != nil || shipped.About == "" {
			t.Errorf("%+v: %v", shipped, err)
		}
	}
}

func TestEveryLayoutNamesItsFeaturesWithoutGaps(t *testing.T) {
	for _, s := range catalogue(t) {
		spec, offset, names := s.Spec(), 0, map[string]bool{}
		for _, field := range spec.ObsLayout {
			if field.Offset != offset || len(field.Features) != field.Shape[len(field.Shape)-1] {
				t.Errorf("%s: field %+v should begin at %d and name each feature", s.name, field, offset)
			}
			size := 1
			for _, n := range field.Shape {
				size *= n
			}
			offset += size
		}
		for _, name := range spec.ActionNames {
			if names[name] || name == "" {
				t.Errorf("%s: action name %q is empty or repeated", s.name, name)
			}
			names[name] = true
		}
	}
}
