package training_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training"
)

func shortRun(t *testing.T) training.Options {
	o := toyRun(t, 2)
	o.Config.Steps, o.Config.SelectionGames, o.Config.FinalGames = 2000, 20, 20
	return o
}

// leave makes a run's folder, with some files in it.
func leave(t *testing.T, o training.Options, files map[string][]byte) {
	t.Helper()
	if err := os.MkdirAll(o.Dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(o.Dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestARunKilledBeforeItsFirstCheckpointCanStartAgain(t *testing.T) {
	whole, o := shortRun(t), shortRun(t)
	train(t, whole)
	leave(t, o, map[string][]byte{".lock": nil, training.ConfigFile: read(t, whole, training.ConfigFile), "metrics.jsonl": nil})
	other := o
	other.Config.Steps++
	wantBadInput(t, other, "would overwrite")
	train(t, o)
	if !bytes.Equal(read(t, o, training.PolicyFile), read(t, whole, training.PolicyFile)) {
		t.Error("the policies differ")
	}
}

func TestResumingRemovesHalfWrittenFilesAndNoOthers(t *testing.T) {
	o := shortRun(t)
	interrupt(t, o, 0.5)
	leave(t, o, map[string][]byte{".tmp-checkpoint.zip123": nil, ".tmp-policy.safetensors45": nil, ".tmp-notes": nil})
	o.Resume = true
	train(t, o)
	if left, _ := filepath.Glob(filepath.Join(o.Dir, ".tmp-*")); len(left) != 1 || filepath.Base(left[0]) != ".tmp-notes" {
		t.Errorf("the folder holds %q", left)
	}
}

func TestARunFromAStartingPolicyResumesWithoutIt(t *testing.T) {
	first, whole, o := shortRun(t), shortRun(t), shortRun(t)
	train(t, first)
	whole.Config.Start, whole.Config.Hidden = first.Dir, training.DefaultConfig().Hidden
	o.Config = whole.Config
	train(t, whole)
	interrupt(t, o, 0.5)
	if err := os.RemoveAll(first.Dir); err != nil {
		t.Fatal(err)
	}
	o.Resume = true
	train(t, o)
	if !bytes.Equal(read(t, o, training.PolicyFile), read(t, whole, training.PolicyFile)) {
		t.Error("the policies differ")
	}
}

func TestAMuonRunResumesToTheSameEndAndOnlyWithMuon(t *testing.T) {
	whole, o := shortRun(t), shortRun(t)
	whole.Config.Optimiser, o.Config.Optimiser = "muon", "muon"
	train(t, whole)
	interrupt(t, o, 0.5)
	o.Resume = true
	other := o
	other.Config.Optimiser = "adam"
	wantBadInput(t, other, "its optimiser is muon")
	train(t, o)
	if !bytes.Equal(read(t, o, training.PolicyFile), read(t, whole, training.PolicyFile)) {
		t.Error("the policies differ")
	}
}

func contents(t *testing.T, o training.Options) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(o.Dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = string(read(t, o, entry.Name()))
	}
	return files
}

func TestAResumptionThatFailsLeavesTheFolderAsItWas(t *testing.T) {
	o := shortRun(t)
	train(t, o)
	before := contents(t, o)
	o.Resume, o.Config.Steps, o.Scripted = true, 2*o.Config.Steps, env.AgentFunc(func(*env.Decision) int { return -1 })
	if _, err := training.Train(t.Context(), o); err == nil {
		t.Fatal("it did not fail")
	}
	if !cmp.Equal(before, contents(t, o)) {
		t.Error("the folder changed")
	}
}

func TestAFileThatCannotBeWrittenIsFoundBeforeAnyTraining(t *testing.T) {
	o := shortRun(t)
	interrupt(t, o, 0.5)
	if err := os.Chmod(filepath.Join(o.Dir, training.PolicyFile), 0o400); err != nil {
		t.Fatal(err)
	}
	o.Resume, o.Report = true, func(training.Progress) { t.Error("it trained") }
	wantBadInput(t, o, "is read-only")
}

func TestARunResumesWithItsOwnNumberOfWorkers(t *testing.T) {
	whole, o := shortRun(t), shortRun(t)
	whole.Workers, o.Workers = 5, 5
	train(t, whole)
	interrupt(t, o, 0.1)
	o.Resume, o.Workers = true, 0
	train(t, o)
	if !bytes.Equal(read(t, o, training.PolicyFile), read(t, whole, training.PolicyFile)) {
		t.Error("the policies differ")
	}
}

// An open TensorBoard reads on from where it stopped, and then takes the files in order of name.
func TestResumingAfterAKillLeavesTheOldEventFilesAlone(t *testing.T) {
	first, o := shortRun(t), shortRun(t)
	first.Report = func(p training.Progress) {
		if p.Done > 0.2 && !o.Resume {
			o.Resume = os.CopyFS(o.Dir, os.DirFS(first.Dir)) == nil
		}
	}
	train(t, first)
	for resumptions := range 3 {
		before := contents(t, o)
		names, _ := filepath.Glob(filepath.Join(o.Dir, "*tfevents*"))
		train(t, o)
		after, _ := filepath.Glob(filepath.Join(o.Dir, "*tfevents*"))
		if len(names) != 1+resumptions || !slices.Equal(names, after[:len(after)-1]) {
			t.Fatalf("the event files were %q, and are %q", names, after)
		}
		for _, name := range names {
			if name = filepath.Base(name); before[name] != string(read(t, o, name)) {
				t.Errorf("%s has changed", name)
			}
		}
	}
}

func TestHiddenLayersThatTheStartLacksAreRefused(t *testing.T) {
	first, o := shortRun(t), shortRun(t)
	train(t, first)
	other := o
	o.Config.Start, other.Config.Start, other.Config.Hidden = first.Dir, first.Dir, []int{64}
	wantBadInput(t, other, "hidden layers are [32] and cannot become [64]")
	interrupt(t, o, 0.5)
	other.Resume = true
	wantBadInput(t, other, "hidden layers are [32], and cannot change to [64]")
}

func TestARunThatIsStoppedInAnExploiterEndsAsIfItWereNot(t *testing.T) {
	plain, whole, o := shortRun(t), shortRun(t), shortRun(t)
	plain.Config.Opponents.Past, plain.Config.League = 5, training.League{Every: 1, Size: 4} // so every stop is just before one
	whole.Config = plain.Config
	whole.Config.League.Exploiter = 100
	o.Config = whole.Config
	interrupt(t, o, 0.6)
	o.Resume = true
	want := train(t, whole).Policy.Roles
	if !cmp.Equal(train(t, o).Policy.Roles, want) {
		t.Error("the policies differ")
	}
	if cmp.Equal(train(t, plain).Policy.Roles, want) {
		t.Error("the exploiters changed nothing")
	}
}
