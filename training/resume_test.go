package training_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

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
	whole.Config.Start, whole.Config.Hidden = first.Dir, []int{64, 64}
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
