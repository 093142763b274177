package env_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// usersFiles returns scenario files that use many of the settings.
func usersFiles(tb testing.TB) map[string]string {
	tb.Helper()
	paths, err := filepath.Glob("testdata/configs/*.yaml")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no scenario files: %v", err)
	}
	files := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files[filepath.Base(path)] = string(text)
	}
	return files
}

// playOrRefuse holds a scenario file to the promise that it is either refused, with its name, or playable.
func playOrRefuse(t *testing.T, text string, seed uint64) (refusal error) {
	t.Helper()
	doc, err := configs.Parse("my.yaml", []byte(text))
	var s *env.Scenario
	if err == nil {
		s, err = env.LoadDocument(doc)
	}
	if err != nil {
		if fault, ok := errors.AsType[*configs.Error](err); !ok || fault.Source != "my.yaml" {
			t.Fatalf("the refusal %q is not placed in the file:\n%s", err, text)
		}
		return err
	}
	script, err := agents.Scripted(s)
	if err != nil {
		t.Fatal(err)
	}
	const enough = 150 // decisions to get through set-up and into play
	e, players, action := env.New(s), []env.Agent{script, agents.Random()}, []int32{0}
	e.Reset(seed)
	for n := 0; n < enough && !e.Over(); n++ {
		e.Obs()
		err := players[(uint64(e.Seat())+seed)%2].Act(t.Context(), []*env.Decision{e.Decision()}, action)
		if err = errors.Join(err, e.Step(int(action[0]))); err != nil {
			t.Fatalf("seed %d, decision %d: %v in:\n%s", seed, n, err, text)
		}
	}
	return nil
}

func TestAnyNumberInAScenarioFileIsRefusedOrPlayable(t *testing.T) {
	number := regexp.MustCompile(`\b\d+\b`)
	for name, text := range usersFiles(t) {
		t.Run(name, func(t *testing.T) {
			if err := playOrRefuse(t, text, 0); err != nil {
				t.Fatal(err)
			}
			for i, at := range number.FindAllStringIndex(text, -1) {
				for _, odd := range strings.Fields("-1 0 1 12 144 1e9") {
					_ = playOrRefuse(t, text[:at[0]]+odd+text[at[1]:], uint64(i))
				}
			}
		})
	}
}

func FuzzScenarioFile(f *testing.F) {
	for _, text := range usersFiles(f) {
		f.Add(text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) { _ = playOrRefuse(t, text, seed) })
}
