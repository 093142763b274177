package agents_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryListedAgentPlaysEveryScenario(t *testing.T) {
	for _, scenario := range env.Catalogue() {
		for _, listing := range agents.List() {
			s := must(env.Load(scenario.Name))
			agent, e := must(agents.Named(strings.ToUpper(listing.Name), s)), env.New(s)
			if listing.Name == "search" { // its full budget would take many seconds
				agent = must(agents.Named("search:16", s))
			}
			if err := e.Run(t.Context(), agent, agent); err != nil || !e.Over() {
				t.Errorf("%s in %s: %v", listing.Name, scenario.Name, err)
			}
		}
	}
}

func TestRandomPicksEvenlyAmongTheLegalActions(t *testing.T) {
	const games, legal = 10_000, 5
	e, counts, action := env.New(envtest.Toy(2)), make([]int, 7), []int32{0}
	for seed := range uint64(games) {
		e.Reset(seed)
		must(0, agents.Random().Act(t.Context(), []*env.Decision{e.Decision()}, action))
		counts[action[0]]++
	}
	for i, n := range counts {
		if want := games / legal * int(e.Mask()[i]); n < want*92/100 || n > want*108/100 {
			t.Errorf("action %d was picked %d times, want about %d", i, n, want)
		}
	}
}

// saveRun writes a run folder whose policy plays the toy game, but claims to be for the given scenario.
func saveRun(t *testing.T, scenario string) (folder, file string) {
	spec := envtest.Toy(2).Spec()
	net := network.Design{Arch: network.MLP, Inputs: spec.ObsSize, Hidden: []int{4}, Actions: spec.Actions}.New()
	p := policy.Policy{Scenario: scenario, Roles: map[string]network.Network{env.SharedRole: net}}
	folder = t.TempDir()
	file = filepath.Join(folder, "policy.safetensors")
	must(0, p.Save(file))
	return folder, file
}

func TestOpenTakesANameAFileOrARunFolder(t *testing.T) {
	s := envtest.Toy(2)
	folder, file := saveRun(t, "toy-v1")
	for _, name := range []string{"random", file, folder, "search:8:random", "Search:random", "search:8:" + file, "search:" + folder} {
		agent, e := must(agents.Open(name, s)), env.New(s)
		if err := e.Run(t.Context(), agent, agent); err != nil || !e.Over() || agent.(interface{ String() string }).String() != name {
			t.Errorf("%s played as %v: %v", name, agent, err)
		}
	}
}

func TestAnAgentThatCannotPlayIsRefusedWithTheCause(t *testing.T) {
	s := envtest.Toy(2)
	folder, good := saveRun(t, "toy-v1")
	_, newer := saveRun(t, "toy-v2")
	junk := filepath.Join(folder, "junk")
	must(0, os.WriteFile(junk, []byte("not a policy at all"), 0o600))
	for _, c := range []struct {
		find       func(string, *env.Scenario) (env.Agent, error)
		name, want string
	}{
		{agents.Named, good, "unknown agent"}, // a file is never opened
		{agents.Named, "search:8:" + good, "unknown agent"},
		{agents.Named, "search:8:mine", `unknown agent "mine"`},
		{agents.Open, "search:8:mine", "no policy file or run folder has that name"},
		{agents.Open, "search:1e6:random", "not 1000000"},
		{agents.Open, "champion:hard", `the hard one is "champion"`},
		{agents.Named, "search:0:random", "1 to 65536 simulations, not 0"},
		{agents.Named, "search:65537:random", "not 65537"},
		{agents.Named, "search:99999999999999999999", "1 to 65536 simulations"},
		{agents.Open, "search:1.5", `not "1.5"`},
		{agents.Open, "search:", `not ""`},
		{agents.Open, "search:8:", "names no guide"},
		{agents.Open, "search:8:search:8", "cannot guide another"},
		{agents.Open, "search:8:scriptd", `did you mean "scripted"`},
		{agents.Open, "search:8", "as in search:random, because there is no champion of toy-v1"},
		{agents.Open, "serch", `did you mean "search"`},
		{agents.Open, "randon", `did you mean "random"`},
		{agents.Open, "scripted", "no scripted agent for toy"},
		{agents.Open, newer, newer + ": the policy plays toy-v2, not toy-v1"},
		{agents.Open, junk, junk + ": "},
		{agents.Open, "gone.safetensors", "gone.safetensors: "},
		{agents.Open, t.TempDir(), "policy.safetensors: "},
	} {
		_, err := c.find(c.name, s)
		if !errors.As(err, new(*configs.Error)) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gave %v, want a config error that says %q", c.name, err, c.want)
		}
	}
}
