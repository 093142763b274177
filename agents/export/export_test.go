package export

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// The models themselves are run in env/python/tests/export, by the runtimes that they are for.

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func untrained(scenario string, seed uint64) *policy.Policy {
	spec := must(env.Load(scenario)).Spec()
	design := must(network.NewDesign(map[string]string{env.Flat: network.MLP, env.Entities: network.Entity}[spec.Encoding], []int{9, 7, 5}, spec))
	p := &policy.Policy{Scenario: spec.ID, Roles: map[string]network.Network{}, Provenance: map[string]string{"by": "a test"}}
	for i, role := range spec.Roles {
		p.Roles[role] = design.Random(seed + uint64(i))
	}
	return p
}

// contents maps every path below dir to its bytes, or to "/" for a folder.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	root, found := os.DirFS(dir), map[string]string{}
	must(0, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != "." {
			if found[path] = "/"; !entry.IsDir() {
				found[path] = string(must(fs.ReadFile(root, path)))
			}
		}
		return err
	}))
	return found
}

func wantBadInput(t *testing.T, err error, want string) {
	t.Helper()
	if _, is := errors.AsType[*configs.Error](err); !is || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want bad input about %q", err, want)
	}
}

func TestABundleHasAModelForEachRoleOfThePolicy(t *testing.T) {
	lone := untrained("assassin", 1)
	delete(lone.Roles, "attacker")
	for p, models := range map[*policy.Policy][]string{
		untrained("assassin", 1): {"attacker.onnx", "defender.onnx"},
		untrained("ratrace", 1):  {"policy.onnx"},
		lone:                     {"defender.onnx"},
	} {
		dir := filepath.Join(t.TempDir(), "new", "bundle")
		names := must(Write(t.Context(), dir, p, Options{}))
		if want := slices.Concat(models, []string{"policy.safetensors", "vectors.json", "spec.json"}); !slices.Equal(names, want) {
			t.Errorf("wrote %v, want %v", names, want)
		}
		files := contents(t, dir)
		if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, slices.Sorted(slices.Values(names))) {
			t.Errorf("the folder holds %v, want %v", got, names)
		}
		var spec specFile
		must(0, json.Unmarshal([]byte(files["spec.json"]), &spec))
		if got := slices.Sorted(maps.Values(spec.Models)); !slices.Equal(got, models) || spec.Provenance["by"] != "a test" {
			t.Errorf("the spec has models %v and provenance %v", got, spec.Provenance)
		}
		if diff := cmp.Diff(p, must(policy.Decode([]byte(files["policy.safetensors"])))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheVectorsAreWhatThePolicyGivesInPlay(t *testing.T) {
	const count = 40
	for _, listing := range append(env.Catalogue(), env.Listing{ID: "assassin-entities"}) {
		p, s := untrained(listing.ID, 1), must(env.Load(listing.ID))
		agent := must(p.Agent(s.Spec()))
		var file vectorsFile
		must(0, json.Unmarshal(must(testVectors(t.Context(), p, s, count)), &file))
		for role := range p.Roles {
			v, row := file.Roles[role], 0
			must(0, sample(t.Context(), s, role, count, func(d *env.Decision) {
				action, logp, value := []int32{0}, []float32{0}, []float32{0}
				must(0, agent.Evaluate(t.Context(), []*env.Decision{d}, action, logp, value))
				var sum float64
				for _, logit := range v.Logits[row] {
					sum += math.Exp(float64(logit - v.Logits[row][action[0]]))
				}
				if gap := max(math.Abs(math.Log(sum)+float64(logp[0])), math.Abs(float64(v.Value[row][0]-value[0]))); !(gap < 1e-4) {
					t.Errorf("%s, %s, row %d: differs by %g", listing.ID, role, row, gap)
				}
				row++
			}))
			if row != count || len(v.Obs) != count {
				t.Errorf("%s, %s: checked %d of %d rows, want %d", listing.ID, role, row, len(v.Obs), count)
			}
		}
	}
}

func TestAnExportIsTheSameEachTimeAndLeavesOtherFilesAlone(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "new"), t.TempDir()
	must(Write(t.Context(), first, untrained("assassin", 1), Options{}))
	want := contents(t, first)
	want["notes.txt"] = "mine"
	must(0, os.WriteFile(filepath.Join(second, "notes.txt"), []byte("mine"), 0o600))
	for _, removed := range []string{"", "", "defender.onnx"} {
		if removed != "" {
			must(0, os.Remove(filepath.Join(second, removed)))
		}
		must(Write(t.Context(), second, untrained("assassin", 1), Options{}))
		if !maps.Equal(contents(t, second), want) {
			t.Fatal("the folders differ")
		}
	}
}

func TestAFileThatExistsIsNeverChanged(t *testing.T) {
	earlier, own := t.TempDir(), t.TempDir()
	must(Write(t.Context(), earlier, untrained("assassin", 1), Options{}))
	must(0, os.WriteFile(filepath.Join(own, "spec.json"), []byte("mine"), 0o600))
	for _, c := range []struct{ root, out, want string }{
		{earlier, "", "would overwrite " + filepath.Join(earlier, "attacker.onnx")},
		{own, "", "would overwrite " + filepath.Join(own, "spec.json")},
		{own, "spec.json", "is a file"},
		{own, "spec.json/below", "cannot write to"},
	} {
		before := contents(t, c.root)
		_, err := Write(t.Context(), filepath.Join(c.root, c.out), untrained("assassin", 2), Options{})
		wantBadInput(t, err, c.want)
		if !maps.Equal(contents(t, c.root), before) {
			t.Errorf("the folder changed, after %v", err)
		}
	}
}

func TestAFolderThatWillNotDoIsFoundBeforeTheVectorsAreMade(t *testing.T) {
	root := t.TempDir()
	must(0, os.WriteFile(filepath.Join(root, "policy.safetensors"), []byte("mine"), 0o600))
	ended, cancel := context.WithCancel(t.Context()) // making vectors would notice
	cancel()
	for out, want := range map[string]string{".": "would overwrite", "policy.safetensors/below": "cannot write to"} {
		_, err := Write(ended, filepath.Join(root, out), untrained("assassin", 1), Options{})
		wantBadInput(t, err, want)
	}
}

func TestAnExportThatFailsOrIsInterruptedLeavesNothing(t *testing.T) {
	broken := errors.New("the disk has gone")
	rename = func(from, to string) error {
		if name := filepath.Base(to); name == "spec.json" || name == "new" {
			return broken
		}
		return os.Rename(from, to)
	}
	t.Cleanup(func() { rename = os.Rename })
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for ctx, want := range map[context.Context]error{t.Context(): broken, ended: context.Canceled} {
		for _, out := range []string{".", "new"} {
			root := t.TempDir()
			if _, err := Write(ctx, filepath.Join(root, out), untrained("assassin", 1), Options{}); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			if left := contents(t, root); len(left) > 0 {
				t.Errorf("%v left %v", want, slices.Sorted(maps.Keys(left)))
			}
		}
	}
}

func TestAPolicyThatCannotPlayIsRefused(t *testing.T) {
	for want, damage := range map[string]func(*policy.Policy){
		"there is no ratrace-v9": func(p *policy.Policy) { p.Scenario = "ratrace-v9" },
		"but snatch-v1 has":      func(p *policy.Policy) { p.Scenario = "snatch-v1" },
		"NaN":                    func(p *policy.Policy) { p.Roles["policy"].Layers["value"].Bias[0] = float32(math.NaN()) },
		"too large to mask":      func(p *policy.Policy) { p.Roles["policy"].Layers["logits"].Bias[0] = 2 * maskedLogit },
	} {
		p, dir := untrained("ratrace", 1), t.TempDir()
		damage(p)
		_, err := Write(t.Context(), dir, p, Options{})
		wantBadInput(t, err, want)
		if len(contents(t, dir)) > 0 {
			t.Errorf("files were written, before %v", err)
		}
	}
}
