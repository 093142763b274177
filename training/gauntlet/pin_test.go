package gauntlet_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/arena"
	"github.com/skirmish/skirmish/training/gauntlet"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// pinned describes the suite by its rules, its champions, and how the script fares in the first games of each match.
func pinned(t *testing.T) (lines []string) {
	for _, name := range gauntlet.Scenarios() {
		s := must(env.Load(name))
		lines = append(lines, fmt.Sprintln(name, "has rules revision", s.Spec().RulesRevision, "and", gauntlet.Games, "games a match"))
		for _, d := range []champion.Difficulty{champion.Easy, champion.Hard} {
			p := must(champion.Policy(s.Rules().Name()+"-"+env.Entities, d))
			p.Provenance = nil
			lines = append(lines, fmt.Sprintf("%s has the %s weights %.8x\n", name, d, sha256.Sum256(must(p.Encode()))))
		}
		entry := gauntlet.Entry{Scenario: name, Agent: must(agents.Scripted(s)), Seats: []rules.Seat{0, 1}}
		for _, r := range must(gauntlet.Run(t.Context(), entry, arena.Options{Games: 24})) {
			lines = append(lines, fmt.Sprintf("%s %s %s: %.3f and %.3f, with a mean return of %.4f\n",
				name, r.Forces, r.Tier, r.BySeat[0].Score, r.BySeat[1].Score, r.MeanReturn))
		}
	}
	return lines
}

// There is no -update: a suite's file is written once, when its name is new.
func TestTheSuiteHasNotMoved(t *testing.T) {
	path, got := "testdata/"+gauntlet.Suite+".txt", pinned(t)
	file, err := os.ReadFile(path)
	if os.IsNotExist(err) {
		t.Fatalf("wrote %s, which should be committed (%v)", path, os.WriteFile(path, []byte(strings.Join(got, "")), 0o644))
	}
	want := strings.SplitAfter(string(file), "\n")
	want = want[:max(0, len(want)-1)]
	for i := range min(len(got), len(want)) {
		if !strings.HasPrefix(kernel.Current(), "avx") && strings.Contains(got[i], " champion") { // it rounds otherwise
			got[i] = want[i]
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the games have changed, so raise the version in gauntlet.Suite:\n%s", diff)
	}
}
