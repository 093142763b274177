package training_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/training"
)

// flatOnly is an agent whose answers index the flat menu.
type flatOnly struct{ env.Agent }

func (flatOnly) Encoding() string { return env.Flat }

func entityRun(t *testing.T) training.Options {
	o := toyRun(t, 2)
	o.Config.Network, o.Config.Hidden, o.Scripted = network.Entity, []int{16, 16, 16}, flatOnly{envtest.Sprinter()}
	return o
}

// glance is the least run of a shipped scenario.
func glance(t *testing.T, name string, settings ...string) training.Options {
	t.Helper()
	s, err := env.Load(name, settings...)
	if err != nil {
		t.Fatal(err)
	}
	o := toyRun(t, 2)
	o.Scenario, o.Scripted, o.Config.Hidden = s, nil, training.DefaultConfig().Hidden
	o.Config.Steps, o.Config.Selections, o.Config.SelectionGames, o.Config.FinalGames = 1, 1, 2, 2
	return o
}

func TestAnEntityNetworkClonesAFlatScriptAndResumesExactly(t *testing.T) {
	whole, o := entityRun(t), entityRun(t)
	result, records := train(t, whole), logged(t, whole)
	// Several options come to the same in the toy's lanes, so even a perfect copy need not always agree.
	if agreement := slices.Max(column(records, "policy/agreement")); agreement < 0.7 || result.Scores[1].Score < 0.45 {
		t.Errorf("it agrees with the script on %.2f of its moves, and scores %.2f against it", agreement, result.Scores[1].Score)
	}
	if result.Policy.Scenario != "toy-entities" || len(column(records, "score/past")) == 0 {
		t.Errorf("it plays %s, or never met a past version", result.Policy.Scenario)
	}
	interrupt(t, o, 0.7)
	o.Resume, o.Config.Network = true, network.MLP
	wantBadInput(t, o, "its network is entity, and cannot change to mlp")
	o.Config.Network, o.Config.Hidden = "", training.DefaultConfig().Hidden
	train(t, o)
	if !bytes.Equal(read(t, o, training.PolicyFile), read(t, whole, training.PolicyFile)) {
		t.Error("the policies differ")
	}
}

func TestWithNoScriptARunStartsFromScratchAndIsScoredAgainstRandom(t *testing.T) {
	o := entityRun(t)
	o.Scripted = nil
	wantBadInput(t, o, "toy has no script to clone")
	o.Config.Clone = training.DefaultConfig().Clone
	if scores := train(t, o).Scores; len(scores) != 1 || scores[0].Opponent != "random" || scores[0].Score < 0.7 {
		t.Errorf("the scores are %+v", scores)
	}
}

func TestEitherNetworkTrainsAgainstAndExploitsTheOther(t *testing.T) {
	for _, runs := range [][2]training.Options{{toyRun(t, 2), entityRun(t)}, {entityRun(t), toyRun(t, 2)}} {
		rival, o := runs[0], runs[1]
		rival.Config.Steps, rival.Config.LearningRate, rival.Config.Clone.Share = 1, 0, 0
		weak := train(t, rival).Policy
		o.Config.Against, o.Config.Steps = rival.Dir, 8000
		if score := train(t, o).Scores[2].Score; score < 0.7 {
			t.Errorf("it scores %.2f against an untrained %s", score, weak.Scenario)
		}
		s, _ := o.Scenario.WithEncoding(env.EncodingOfID(weak.Scenario))
		agent, err := weak.Agent(s.Spec())
		if err != nil {
			t.Fatal(err)
		}
		o.Config.Steps, o.Config.Clone.Share = 24_000, 0.1
		if found, err := training.Exploit(t.Context(), agent, o); err != nil || found.Gain < 0.15 {
			t.Errorf("it gains %.2f on an untrained %s (%v)", found.Gain, weak.Scenario, err)
		}
	}
}

func TestTheNetworkThatIsChosenWhereNoneIsNamed(t *testing.T) {
	narrow, fromChampion := glance(t, "ratrace", "random_forces=true"), glance(t, "ratrace", "random_forces=true")
	narrow.Config.Hidden, fromChampion.Config.Start = []int{16}, "champion"
	fromFlatChampion := glance(t, "ratrace")
	fromFlatChampion.Config.Start, fromFlatChampion.Config.Network = "champion", network.MLP
	for i, c := range []struct {
		o    training.Options
		want string
	}{
		{glance(t, "ratrace"), network.MLP},
		{glance(t, "ratrace", "random_forces=true"), network.Entity},
		{glance(t, "ratrace-entities"), network.Entity},
		{narrow, network.MLP},
		{fromChampion, network.Entity},
		{fromFlatChampion, network.MLP},
	} {
		got := train(t, c.o).Policy.Roles[env.SharedRole].Arch
		if got != c.want || !bytes.Contains(read(t, c.o, training.ConfigFile), []byte("network: "+c.want)) {
			t.Errorf("case %d: the network is %s, want %s in the policy and the config", i, got, c.want)
		}
	}
	narrow.Config.Network = network.Entity
	wantBadInput(t, narrow, "it has 1 hidden layers, want 3 to 8")
	fromChampion.Config.Start, fromChampion.Config.Network = narrow.Dir, network.Entity
	wantBadInput(t, fromChampion, "whose network is mlp and cannot become entity")
}

func TestAnEntityPolicyOfOneScenarioIsAStartForAnother(t *testing.T) {
	o := glance(t, "assassin-entities")
	offered, err := network.NewDesign(network.Entity, []int{16, 16, 16}, o.Scenario.Spec())
	if err != nil {
		t.Fatal(err)
	}
	// It has a feature of its own in place of one that this scenario has.
	own := offered
	own.Features.Options = append([]string{"lap"}, own.Features.Options[1:]...)
	start := &policy.Policy{Scenario: "race-entities", Roles: map[string]network.Network{env.SharedRole: own.Random(1)}}
	o.Config.Start, o.Config.LearningRate = filepath.Join(t.TempDir(), "start.safetensors"), 0
	if err := start.Save(o.Config.Start); err != nil {
		t.Fatal(err)
	}
	want := own.Random(1).Reading(offered.Features)
	if diff := cmp.Diff(map[string]network.Network{"attacker": want, "defender": want}, train(t, o).Policy.Roles, cmpopts.EquateApprox(1e-4, 1e-4)); diff != "" {
		t.Error(diff)
	}

	start.Scenario, start.Roles = "assassin-entities", map[string]network.Network{"attacker": own.Random(1)}
	if err := start.Save(o.Config.Start); err != nil {
		t.Fatal(err)
	}
	wantBadInput(t, o, `the feature "lap" of options, which assassin-entities lacks`)
}
