package env_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// signedGames is how many games a signature covers.
const signedGames = 20

// A change to a golden file is a change to a rule, an encoder or a script. Read the difference before taking it.
func TestGolden(t *testing.T) {
	byScenario := map[string][]sample{}
	for _, s := range catalogue(t) {
		byScenario[s.Rules().Name()] = append(byScenario[s.Rules().Name()], s)
	}
	for name, samples := range byScenario {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compareGolden(t, name, golden(t, samples), "Golden/^"+name+"$")
		})
	}
}

func compareGolden(t *testing.T, name, got, test string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := os.ReadFile(path) // a missing file differs like any other
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); diff != "" {
		t.Errorf("%s differs (-want, +got); if that is meant, run: go test ./env -run '%s' -update\n%.4000s", path, test, diff)
	}
}

func golden(t *testing.T, samples []sample) string {
	var text strings.Builder
	spec, names := samples[0].Spec(), fnv.New32a()
	fmt.Fprint(names, spec.ObsLayout, spec.ActionNames)
	fmt.Fprintf(&text, "%s, rules revision %d: %d observed values and %d actions, whose names hash to %08x\n\n",
		spec.ID, spec.RulesRevision, spec.ObsSize, spec.Actions, names.Sum32())
	for _, s := range samples {
		all := players(s.Scenario)
		for _, name := range slices.Sorted(maps.Keys(all)) {
			fmt.Fprintf(&text, "signature of %s, %s: %s\n", s.name, name, signature(t, s.Scenario, all[name]))
		}
	}
	for _, s := range samples {
		if s.shipped {
			text.WriteString("\n" + transcript(t, s.Scenario))
		}
	}
	return text.String()
}

// signature hashes every seat to act, observation, mask, action and result of some games.
func signature(t *testing.T, s *env.Scenario, agent env.Agent) string {
	hash, e, decisions, actions := fnv.New64a(), env.New(s), 0, []int32{0}
	write := func(values ...any) {
		for _, value := range values {
			if err := binary.Write(hash, binary.LittleEndian, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	for game := range signedGames {
		for e.Reset(env.GameSeed(0, game)); !e.Over(); decisions++ {
			write(int8(e.Seat()), e.Obs(), e.Mask())
			if err := agent.Act(t.Context(), []*env.Decision{e.Decision()}, actions); err != nil {
				t.Fatal(err)
			}
			if err := e.Step(int(actions[0])); err != nil {
				t.Fatal(err)
			}
			write(actions)
		}
		write(e.Result())
	}
	return fmt.Sprintf("%016x (%d games, %d decisions)", hash.Sum64(), signedGames, decisions)
}

// transcript tells a game between the scenario's best built-in players.
func transcript(t *testing.T, s *env.Scenario) string {
	all, name := players(s), "scripted"
	if all[name] == nil {
		name = "random"
	}
	e, seats := env.NewRecorded(s), len(s.Spec().Seats)
	e.Reset(1)
	if err := e.Run(t.Context(), slices.Repeat([]env.Agent{all[name]}, seats)...); err != nil {
		t.Fatal(err)
	}
	recording, err := e.Recording()
	if err != nil {
		t.Fatal(err)
	}
	game := replay.Record(recording)
	game.Agents = slices.Repeat([]string{name}, seats)
	account, err := render.Account(game, rules.Referee)
	if err != nil {
		t.Fatal(err)
	}
	return account
}
