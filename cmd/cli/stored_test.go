package cli

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/arena"
)

// The files in testdata/stored stand for those on users' disks. If a test here fails, mend the reader and leave the
// file alone. A new format gets a new folder, as docs/releasing.md describes.

func sure[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// eachStored runs a test on every match of a pattern below testdata/stored.
func eachStored(t *testing.T, pattern string, test func(t *testing.T, path string)) {
	const root = "testdata/stored"
	paths := sure(fs.Glob(os.DirFS(root), pattern))
	if len(paths) == 0 {
		t.Fatalf("nothing in %s matches %s", root, pattern)
	}
	for _, p := range paths {
		t.Run(p, func(t *testing.T) { test(t, filepath.Join(root, p)) })
	}
}

// wantStored is given the format number of a file that today's code wrote.
func wantStored(t *testing.T, kind string, format any) {
	t.Helper()
	if _, err := os.Stat(fmt.Sprintf("testdata/stored/%s-%v", kind, format)); err != nil {
		t.Errorf("a %s now has format %v, so store one beside those of the older formats: %v", kind, format, err)
	}
}

// tree decodes YAML, or JSON.
func tree(text []byte) (fields map[string]any) {
	sure(0, yaml.Unmarshal(text, &fields))
	return fields
}

// wantKept requires now to have all that was stored. Its maps may have more keys.
func wantKept(t *testing.T, where string, stored, now any) {
	t.Helper()
	switch stored := stored.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for key, value := range stored {
			if key != "format" {
				wantKept(t, where+"."+key, value, fields[key])
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(stored) {
			t.Fatalf("%s had %d items, and now has %d", where, len(stored), len(items))
		}
		for i := range stored {
			wantKept(t, fmt.Sprintf("%s[%d]", where, i), stored[i], items[i])
		}
	default:
		if stored != now {
			t.Fatalf("%s was %v, and is now %v", where, stored, now)
		}
	}
}

func policyMetadata(file []byte) map[string]any {
	return tree(file[8:][:binary.LittleEndian.Uint64(file)])["__metadata__"].(map[string]any)
}

func TestAStoredPolicyGivesTheOutputsThatItDid(t *testing.T) {
	eachStored(t, "policy-*", func(t *testing.T, dir string) {
		file := sure(os.ReadFile(filepath.Join(dir, "policy.safetensors")))
		p := sure(policy.Decode(file))
		metadata := policyMetadata(sure(p.Encode()))
		wantKept(t, "metadata", policyMetadata(file), metadata)
		wantStored(t, "policy", metadata["format"])

		var vectors struct {
			Roles map[string]struct{ Obs, Mask, Logits, Value [][]float32 }
		}
		sure(0, json.Unmarshal(sure(os.ReadFile(filepath.Join(dir, "vectors.json"))), &vectors))
		spec := sure(env.Load(p.Scenario)).Spec()
		agent := sure(p.Agent(spec))
		for seat, role := range spec.Roles {
			v := vectors.Roles[role]
			if len(v.Obs) == 0 {
				t.Errorf("no outputs are stored for %s", role)
			}
			for row := range v.Obs {
				obs, got := make([]int8, spec.ObsSize), make([]float32, spec.Actions+1)
				for i, x := range v.Obs[row] {
					obs[i] = int8(math.Round(float64(x / spec.ObsScale)))
				}
				agent.Logits(rules.Seat(seat), obs, got)
				agent.Values(rules.Seat(seat), obs, got[spec.Actions:])
				counts := slices.Concat(v.Mask[row], []float32{1})
				for i, want := range slices.Concat(v.Logits[row], v.Value[row]) {
					if counts[i] == 1 && !(math.Abs(float64(got[i]-want)) <= 1e-4) {
						t.Fatalf("%s, row %d: output %d was %g, and is now %g", role, row, i, want, got[i])
					}
				}
			}
		}
		outputOf(t, "play", p.Scenario, "--agents", dir, "--quiet")
	})
}

// checkpointIn returns a run's state, and the other entries of its checkpoint.
func checkpointIn(dir string) (state map[string]any, entries map[string][]byte) {
	archive := sure(zip.OpenReader(filepath.Join(dir, "checkpoint.zip")))
	defer archive.Close()
	entries = map[string][]byte{}
	for _, f := range archive.File {
		entries[f.Name] = sure(fs.ReadFile(archive, f.Name))
	}
	state = tree(entries["state.json"])
	delete(entries, "state.json")
	return state, entries
}

func sameNetworks(a, b []byte) bool {
	return reflect.DeepEqual(sure(policy.Decode(a)).Roles, sure(policy.Decode(b)).Roles)
}

func TestAStoredCheckpointResumesWithAllThatItHeld(t *testing.T) {
	eachStored(t, "checkpoint-*", func(t *testing.T, stored string) {
		dir := t.TempDir()
		sure(0, os.CopyFS(dir, os.DirFS(stored)))
		state, entries := checkpointIn(stored)
		resume := []string{"train", state["scenario"].(string), "--out", dir, "--resume"}

		// The run had finished, so resuming it only reads the checkpoint and writes it again.
		outputOf(t, resume...)
		stateNow, entriesNow := checkpointIn(dir)
		wantStored(t, "checkpoint", stateNow["format"])
		if workers := policyMetadata(entries["best.safetensors"])["workers"]; fmt.Sprint(stateNow["workers"]) != workers {
			t.Errorf("it had %v workers, and now has %v", workers, stateNow["workers"])
		}
		for _, key := range []string{"seconds", "seconds_per_game", "logs", "settings", "commands", "best_score"} {
			delete(state, key) // these follow the clock, or today's settings and scripts
		}
		wantKept(t, "state", state, stateNow)
		for name, data := range entries {
			if !bytes.Equal(data, entriesNow[name]) && (path.Ext(name) != ".safetensors" || !sameNetworks(data, entriesNow[name])) {
				t.Errorf("%s has changed", name)
			}
		}

		// With nothing learnt, each version that joins the league shows how the stored parameters were understood.
		// The stored run chose its best policy once, at its end.
		outputOf(t, append(resume, "--steps", fmt.Sprint(2*state["steps"].(int)),
			"--set", "training={learning_rate: 0, league: {every: 1, size: 64}}")...)
		_, entriesNow = checkpointIn(dir)
		joined := 0
		for name, data := range entriesNow {
			if path.Ext(name) == ".safetensors" && entries[name] == nil {
				if joined++; !sameNetworks(data, entries["best.safetensors"]) {
					t.Errorf("%s is not the network that was stored", name)
				}
			}
		}
		if joined == 0 {
			t.Error("the run did not go on")
		}
	})
}

// The first checkpoints do not say which file their settings came from.
func TestAStoredCheckpointResumesOnlyWithAFileThatItsCommandsExplain(t *testing.T) {
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "my.yaml")
	sure(0, os.CopyFS(dir, os.DirFS("testdata/stored/checkpoint-1")))
	resume := func(settings string) (string, error) {
		sure(0, os.WriteFile(file, []byte("scenario: ratrace\n"+settings), 0o600))
		said, err := exec.CommandContext(t.Context(), "skirmish", "train", file, "--out", dir, "--resume").CombinedOutput()
		return string(said), err
	}
	if said, err := resume("table: {width: 36}"); err == nil || !strings.Contains(said, ": table.width is 36, and the run has 48. ") {
		t.Errorf("another table ended with %v, saying %q", err, said)
	}
	if said, err := resume("turn_limit: 12\ntraining: {steps: 1e6}"); err != nil {
		t.Errorf("settings that its flags had replaced ended with %v, saying %q", err, said)
	}
}

// wantVerified forgives a difference only once a rule has been corrected.
func wantVerified(t *testing.T, g *replay.Game) {
	t.Helper()
	err := g.Verify(t.Context())
	if d, ok := errors.AsType[*replay.Difference](err); err != nil && (!ok || d.Current <= d.Recorded) {
		t.Error(err)
	}
}

func TestAStoredReplayIsToldDrawnAndVerified(t *testing.T) {
	wantStored(t, "replay", replay.Format)
	eachStored(t, "replay-*/*.jsonl", func(t *testing.T, file string) {
		line := sure(os.ReadFile(file))
		g := sure(replay.Parse(line))
		wantKept(t, "game", tree(line), tree(sure(g.Line())))
		wantVerified(t, g)
		_, told, _ := strings.Cut(outputOf(t, "replay", file), "\nResult: ")
		told, _, _ = strings.Cut(strings.ToLower(told), "\n")
		for word := range strings.FieldsSeq(strings.Replace(g.Outcome.Result, "wins,", "victory", 1)) {
			if !slices.Contains(g.Seats, word) && !strings.Contains(told, word) { // a seat is told by its force's name
				t.Errorf("the result %q is told as %q", g.Outcome.Result, told)
			}
		}
		drawing := filepath.Join(t.TempDir(), "game.png")
		outputOf(t, "replay", file, "--png", drawing)
		if _, err := png.Decode(bytes.NewReader(sure(os.ReadFile(drawing)))); err != nil {
			t.Error(err)
		}
	})
}

func TestAStoredConfigGivesTheSettingsAndTheGameThatItDid(t *testing.T) {
	eachStored(t, "config-*/*.yaml", func(t *testing.T, file string) {
		settings := tree([]byte(outputOf(t, "config", file)))
		wantKept(t, "config", tree(sure(os.ReadFile(file))), settings)
		if settings["format"] == nil {
			settings["format"] = 1 // the first format has no such key
		}
		wantStored(t, "config", settings["format"])

		doc := sure(configs.ReadFile(file))
		if blank := reflect.New(reflect.Indirect(reflect.ValueOf(sure(env.LoadDocument(doc)).Config())).Type()); doc.Given(blank.Interface()).Has("forces") {
			t.Error(`it no longer counts as whole, so settings with no effect are refused: tag each new one added:"true"`)
		}

		g := sure(replay.Parse(sure(os.ReadFile(strings.TrimSuffix(file, ".yaml") + ".jsonl"))))
		g.Config = configs.Map(sure(env.LoadDocument(sure(configs.ReadFile(file)))).Config())
		wantVerified(t, g)
	})
}

// An entity policy has no stored vectors, since the encoding may gain features.
func TestAStoredEntityPolicyStillPlaysWell(t *testing.T) {
	eachStored(t, "policy-*/entity.safetensors", func(t *testing.T, path string) {
		s := sure(env.Load("ratrace"))
		m := sure(arena.Play(t.Context(), s, sure(agents.Open(path, s)), agents.Random(), arena.Options{Games: 60}))
		if m.Score < 0.85 {
			t.Errorf("it scores %.2f against random", m.Score)
		}
	})
}
