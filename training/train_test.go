package training_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/training"
)

// toyRun takes a fraction of a second.
func toyRun(t *testing.T, seats int) training.Options {
	c := training.DefaultConfig()
	c.Steps, c.Time, c.Hidden, c.Batch, c.Minibatch = 20_000, 0, []int{32}, 1000, 128
	c.LearningRate, c.Clone.LearningRate, c.Clone.Share = 3e-3, 1e-2, 0.4
	c.League = training.League{Every: 2000, Size: 3}
	c.Selections, c.SelectionGames, c.FinalGames = 3, 200, 600
	return training.Options{
		Scenario: envtest.Toy(seats), Config: c, Dir: filepath.Join(t.TempDir(), "run"),
		Seed: 5, Workers: 2, Scripted: envtest.Sprinter(),
	}
}

func train(t *testing.T, o training.Options) *training.Result {
	t.Helper()
	result, err := training.Train(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// interrupt runs o until so much of it is done.
func interrupt(t *testing.T, o training.Options, done float64) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Report = func(p training.Progress) {
		if p.Done >= done {
			cancel()
		}
	}
	if _, err := training.Train(ctx, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("err = %v, want an interruption", err)
	}
}

func read(t *testing.T, o training.Options, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(o.Dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// logged is metrics.jsonl without the timings.
func logged(t *testing.T, o training.Options) (records []map[string]any) {
	t.Helper()
	for line := range bytes.Lines(read(t, o, "metrics.jsonl")) {
		var record map[string]any
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatal(err)
		}
		delete(record, "run/seconds")
		delete(record, "run/steps_per_second")
		records = append(records, record)
	}
	return records
}

func column(records []map[string]any, name string) (values []float64) {
	for _, record := range records {
		if value, ok := record[name].(float64); ok {
			values = append(values, value)
		}
	}
	return values
}

func wantBadInput(t *testing.T, o training.Options, want string) {
	t.Helper()
	_, err := training.Train(t.Context(), o)
	if _, ok := errors.AsType[*configs.Error](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("err = %v, want bad input with %q", err, want)
	}
}

func TestPPOFromScratchBeatsRandomInEverySeat(t *testing.T) {
	for seats := 2; seats <= 4; seats++ {
		for _, shared := range []bool{true, false} {
			t.Run(fmt.Sprint(seats, " seats, shared role ", shared), func(t *testing.T) {
				o := toyRun(t, seats)
				o.Scenario = env.NewScenario(o.Scenario.Rules(), o.Scenario.Encoder(), 1, shared)
				o.Config.Clone.Share, o.Config.Steps = 0, 40_000
				for _, seat := range train(t, o).Scores[0].BySeat {
					if seat.Score < 1/float64(seats)+0.25 {
						t.Errorf("scores %.2f against random as %s", seat.Score, seat.Name)
					}
				}
				if taught := column(logged(t, o), "policy/agreement"); len(taught) > 0 {
					t.Error("the teacher was consulted")
				}
			})
		}
	}
}

func TestCloningAloneCopiesTheScript(t *testing.T) {
	o := toyRun(t, 2)
	o.Config.Clone.Share = 1
	result := train(t, o)
	agreement := column(logged(t, o), "policy/agreement")
	if last := agreement[len(agreement)-1]; last < 0.99 || result.Scores[1].Score < 0.45 {
		t.Errorf("agrees on %.2f of decisions, and scores %.2f against the script", last, result.Scores[1].Score)
	}
}

func TestTheSameSeedGivesTheSamePolicyAndTheNextDoesNot(t *testing.T) {
	a, b, c := toyRun(t, 3), toyRun(t, 3), toyRun(t, 3)
	c.Seed++
	first, next := train(t, a), train(t, c)
	train(t, b)
	if !bytes.Equal(read(t, a, training.PolicyFile), read(t, b, training.PolicyFile)) {
		t.Error("one seed gave two policies")
	}
	if cmp.Equal(first.Policy.Roles, next.Policy.Roles) {
		t.Error("two seeds gave one policy")
	}
}

func TestAnInterruptedRunResumesToTheSameEnd(t *testing.T) {
	whole := toyRun(t, 2)
	train(t, whole)
	o := toyRun(t, 2)
	for _, done := range []float64{0.01, 0.4, 0.7, 1} {
		interrupt(t, o, done)
		if _, err := policy.Load(filepath.Join(o.Dir, training.PolicyFile)); err != nil {
			t.Errorf("stopped at %g: %v", done, err)
		}
		o.Resume, o.Seed = true, 0
	}
	for range 2 { // resuming a finished run changes nothing
		train(t, o)
		if !bytes.Equal(read(t, o, training.PolicyFile), read(t, whole, training.PolicyFile)) {
			t.Error("the policies differ")
		}
		if diff := cmp.Diff(logged(t, whole), logged(t, o)); diff != "" {
			t.Error(diff)
		}
	}
}

// A copy of the folder in mid-run is what SIGKILL would leave: logs that are ahead of the checkpoint.
func TestAKilledRunResumesToTheSameEnd(t *testing.T) {
	whole, killed := toyRun(t, 2), toyRun(t, 2)
	whole.Report = func(p training.Progress) {
		if p.Done > 0.5 && !killed.Resume {
			killed.Resume = true
			if err := os.CopyFS(killed.Dir, os.DirFS(whole.Dir)); err != nil {
				t.Error(err)
			}
		}
	}
	train(t, whole)
	train(t, killed)
	if diff := cmp.Diff(logged(t, whole), logged(t, killed)); diff != "" {
		t.Error(diff)
	}
}

func TestALargerBudgetExtendsARunWithoutCloningAgain(t *testing.T) {
	o := toyRun(t, 2)
	train(t, o)
	o.Resume, o.Config.Steps = true, 3*o.Config.Steps
	o.Report = func(p training.Progress) {
		if p.Stage == "cloning" {
			t.Errorf("cloning at step %d", p.Steps)
		}
	}
	if result := train(t, o); result.Steps < o.Config.Steps {
		t.Errorf("stopped at step %d", result.Steps)
	}
}

func TestThePolicyKeptIsTheBestOnHeldOutGames(t *testing.T) {
	o := toyRun(t, 2)
	// PPO that wants entropy above all undoes the clone.
	o.Config.Entropy, o.Config.LearningRate, o.Config.Clone.Weight = 10, 0.05, 0
	result := train(t, o)
	scores := column(logged(t, o), "selection/score")
	if len(scores) != 1+o.Config.Selections || slices.Max(scores) != result.BestScore || scores[len(scores)-1] > result.BestScore-0.1 {
		t.Fatalf("kept a score of %g out of %g", result.BestScore, scores)
	}
	saved, err := policy.Load(filepath.Join(o.Dir, training.PolicyFile))
	if err != nil {
		t.Fatal(err)
	}
	if saved.Provenance["steps"] != fmt.Sprint(result.BestSteps) || result.BestSteps == result.Steps || !cmp.Equal(saved, result.Policy) {
		t.Errorf("saved step %s, with the best at %d of %d", saved.Provenance["steps"], result.BestSteps, result.Steps)
	}
}

func TestTemperatureSharpensTheSavedPolicyAndNotTheTraining(t *testing.T) {
	nets := map[float64]network.Network{}
	for _, temperature := range []float64{1, 0.5} {
		o := toyRun(t, 2)
		o.Config.Temperature, o.Config.Clone.Share, o.Config.Selections = temperature, 0, 1
		o.Config.Opponents.Past = 0 // past versions play as they would be saved
		nets[temperature] = train(t, o).Policy.Roles[env.SharedRole]
	}
	for _, numbers := range [][]float32{nets[1].Layers["logits"].Weight, nets[1].Layers["logits"].Bias} {
		for i := range numbers {
			numbers[i] *= 2
		}
	}
	if !cmp.Equal(nets[1], nets[0.5]) {
		t.Error("the policies differ by more than doubled logits")
	}
}

func TestAgainstNamesTheOnlyOpponent(t *testing.T) {
	rival, o := toyRun(t, 2), toyRun(t, 2)
	train(t, rival)
	o.Config.Against = filepath.Join(rival.Dir, training.PolicyFile)
	result := train(t, o)
	records := logged(t, o)
	if len(column(records, "score/against")) == 0 || len(column(records, "score/scripted"))+len(column(records, "score/random")) > 0 {
		t.Error("it met the wrong opponents")
	}
	if len(result.Scores) != 3 || result.Scores[2].Opponent != o.Config.Against {
		t.Errorf("scores = %+v", result.Scores)
	}
}

func TestATimeCapHurriesARunThroughItsWholeSchedule(t *testing.T) {
	o := toyRun(t, 2)
	o.Config.Steps, o.Config.Time = 1<<30, 300*time.Millisecond
	if result := train(t, o); !result.Hurried || result.Done != 1 || result.BestSteps == 0 {
		t.Errorf("got %+v", result.Progress)
	}
}

// A decision's luck is a hash of its game's seed, so the script's luck tells which games it has seen.
func TestTrainingSelectionAndClosingGamesNeverMeetEvenAcrossRuns(t *testing.T) {
	var mu sync.Mutex
	seenIn, uses := map[uint64]string{}, map[string]bool{}
	for seed := range uint64(3) {
		o, stage := toyRun(t, 2), "training"
		o.Seed, o.Config.Selections, o.Config.Clone.Share = seed, 1, 0
		o.Report = func(p training.Progress) {
			if p.Done == 1 {
				stage = "after " + p.Stage
			}
		}
		o.Scripted = env.AgentFunc(func(d *env.Decision) int {
			mu.Lock()
			defer mu.Unlock()
			use := fmt.Sprint(stage, " with seed ", seed)
			if other, ok := seenIn[d.Luck()]; ok && other != use {
				t.Errorf("%s and %s share a game", other, use)
			}
			seenIn[d.Luck()], uses[use] = use, true
			return 0
		})
		train(t, o)
	}
	if len(uses) != 9 {
		t.Errorf("watched only %v", uses)
	}
}

func TestARunIsNeverOverwrittenOrResumedAsAnother(t *testing.T) {
	o := toyRun(t, 2)
	o.Resume = true
	wantBadInput(t, o, "no run to resume")
	o.Resume = false
	interrupt(t, o, 0.5)
	snapshot := func() []byte {
		return slices.Concat(read(t, o, "checkpoint.zip"), read(t, o, training.ConfigFile), read(t, o, "metrics.jsonl"))
	}
	before := snapshot()
	for want, change := range map[string]func(*training.Options){
		"already holds a run":    func(o *training.Options) { o.Resume = false },
		"its seed is 5":          func(o *training.Options) { o.Seed = 6 },
		`its start is ""`:        func(o *training.Options) { o.Config.Start = "champion" },
		"hidden layers are [32]": func(o *training.Options) { o.Config.Hidden = []int{64} },
		"not of toy-v2": func(o *training.Options) {
			o.Scenario = env.NewScenario(o.Scenario.Rules(), o.Scenario.Encoder(), 2, true)
		},
	} {
		other := o
		other.Resume = true
		change(&other)
		wantBadInput(t, other, want)
	}
	if !bytes.Equal(snapshot(), before) {
		t.Error("a refused run changed the folder")
	}
}

func TestTwoTrainersCannotShareAFolder(t *testing.T) {
	o := toyRun(t, 2)
	second := o
	second.Resume = true
	o.Config.Steps, o.Report = 1, func(training.Progress) { wantBadInput(t, second, "another process is training") }
	train(t, o)
}

func TestADamagedCheckpointIsRefused(t *testing.T) {
	o := toyRun(t, 2)
	interrupt(t, o, 0.5)
	o.Resume = true
	good := read(t, o, "checkpoint.zip")
	flipped := slices.Clone(good)
	flipped[len(good)/2] ^= 1
	for _, data := range [][]byte{nil, good[:len(good)/2], flipped} {
		if err := os.WriteFile(filepath.Join(o.Dir, "checkpoint.zip"), data, 0o600); err != nil {
			t.Fatal(err)
		}
		wantBadInput(t, o, "cannot resume")
	}
}

func TestSettingsThatCannotWorkAreRefusedBeforeAFolderIsMade(t *testing.T) {
	for want, change := range map[string]func(*training.Config){
		"100 is not a multiple of 16": func(c *training.Config) { c.Hidden = []int{64, 100} },
		"would never end":             func(c *training.Config) { c.Steps = 0 },
		"nobody to play":              func(c *training.Config) { c.Opponents = training.Opponents{} },
		"add up to 1.2":               func(c *training.Config) { c.Variations = []training.Variation{{Share: 0.6}, {Share: 0.6}} },
		"needs a share":               func(c *training.Config) { c.Variations = []training.Variation{{}} },
		"at most 64":                  func(c *training.Config) { c.League.Size = 65 },
		"expected adam or muon":       func(c *training.Config) { c.Optimiser = "sgd" },
		"no champion of toy-v1":       func(c *training.Config) { c.Start = "champion" },
		"must be positive":            func(c *training.Config) { c.Epochs = 0 },
		`did you mean "random"`:       func(c *training.Config) { c.Against = "randon" },
	} {
		o := toyRun(t, 2)
		change(&o.Config)
		wantBadInput(t, o, want)
		if _, err := os.Stat(o.Dir); err == nil {
			t.Errorf("%s: the folder was made", want)
		}
	}
}

func TestAScriptThatBreaksTheRulesIsAnError(t *testing.T) {
	o := toyRun(t, 2)
	o.Scripted = env.AgentFunc(func(*env.Decision) int { return -1 })
	if _, err := training.Train(t.Context(), o); err == nil || !strings.Contains(err.Error(), "illegal action: -1") {
		t.Errorf("err = %v", err)
	}
}

func TestARunGoesOnFromAStartingPolicyWithoutChangingIt(t *testing.T) {
	first, o := toyRun(t, 2), toyRun(t, 2)
	want := train(t, first).Policy.Roles[env.SharedRole]
	o.Config.Start, o.Config.Hidden, o.Config.LearningRate, o.Config.Temperature = first.Dir, training.DefaultConfig().Hidden, 0, 0.3
	o.Report = func(p training.Progress) {
		if p.Stage == "cloning" {
			t.Error("it cloned the script")
		}
	}
	// The start is scored first, and ties go to the later policy, so this one has been through the optimiser.
	result := train(t, o)
	if diff := cmp.Diff(want, result.Policy.Roles[env.SharedRole], cmpopts.EquateApprox(1e-4, 1e-4)); diff != "" || result.BestSteps == 0 {
		t.Errorf("kept step %d: %s", result.BestSteps, diff)
	}
	if step := column(logged(t, o), "step")[0]; step != 0 {
		t.Errorf("the first selection was at step %g", step)
	}
}

func TestPoliciesRecordEachCommandThatShapedThem(t *testing.T) {
	o := toyRun(t, 2)
	o.Command, o.Config.Clone.Share, o.Config.LearningRate, o.Config.Steps = "first\xff", 0, 0, 2000
	interrupt(t, o, 0.5)
	o.Command, o.Resume = "the same again", true
	train(t, o)
	o.Command, o.Config.Steps = "longer", 4000
	if got := train(t, o).Policy.Provenance["command"]; got != "first\uFFFD\nlonger" {
		t.Errorf("the command is %q", got)
	}
}

func TestResumingWithAnotherTemperatureChangesTheSavedPolicy(t *testing.T) {
	o := toyRun(t, 2)
	want := train(t, o).Policy
	want.Temper(2)
	o.Resume, o.Config.Temperature = true, 2*o.Config.Temperature
	for range 2 {
		train(t, o)
		got, err := policy.Load(filepath.Join(o.Dir, training.PolicyFile))
		if err != nil || !cmp.Equal(got.Roles, want.Roles) || !strings.Contains(got.Provenance["config"], "temperature: 1") {
			t.Fatalf("the saved policy is not the best one at the new temperature (%v)", err)
		}
	}
}

func TestTheCloningTermIsKeptEvenWithNoCloningStage(t *testing.T) {
	o := shortRun(t)
	o.Config.Clone.Share, o.Config.Clone.Weight = 0, 0.5
	train(t, o)
	if records := logged(t, o); records[0]["schedule/clone_weight"] != 0.5 || records[0]["policy/agreement"] == nil {
		t.Errorf("the first iteration was %v", records[0])
	}
}
