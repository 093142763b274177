package gauntlet_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/arena"
	"github.com/skirmish/skirmish/training/gauntlet"
)

func TestTheOverallIntervalNarrowsWithTheRootOfTheMatches(t *testing.T) {
	one := gauntlet.Result{Match: arena.Match{Estimate: arena.Estimate{Games: 10, Score: 0.9, StdErr: 0.04, CI95: [2]float64{0.7, 0.98}}}}
	got := gauntlet.Overall([]gauntlet.Result{one, one, one, one})
	want := arena.Estimate{Games: 40, Score: 0.9, StdErr: 0.02, CI95: [2]float64{0.8, 0.94}}
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) < 1e-9 })); diff != "" {
		t.Error(diff)
	}
}

func TestAnEntryThatTheSuiteCannotPlayIsRefused(t *testing.T) {
	for want, e := range map[string]gauntlet.Entry{
		"the scenarios": {Scenario: "chess", Seats: []rules.Seat{0}},
		"not []":        {Scenario: "snatch"},
		"not [0 2]":     {Scenario: "snatch", Seats: []rules.Seat{0, 2}},
		"not [1 1]":     {Scenario: "snatch", Seats: []rules.Seat{1, 1}},
	} {
		e.Agent = agents.Random()
		if _, err := gauntlet.Run(t.Context(), e, arena.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
