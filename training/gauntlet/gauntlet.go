// Package gauntlet rates an agent on a frozen suite of matches, so that its score means the same in every release with
// that [Suite]. docs/gauntlet.md says how to report one.
package gauntlet

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/arena"
)

// Scenarios lists those of the suite.
func Scenarios() []string { return slices.Clone(scenarios) }

// An Entry puts an agent forward for one scenario.
type Entry struct {
	// Scenario is one of [Scenarios].
	Scenario string
	Agent    env.Agent
	// Seats are those that it takes in turn.
	Seats []rules.Seat
}

// Matches is how many an entry plays.
func Matches() int { return len(forces) * len(tiers) }

// A Result is one match.
type Result struct {
	// Forces is "stock", or "test" for random forces that no training meets. Tier names the opponent.
	Scenario, Forces, Tier string
	arena.Match
}

// Run plays an entry's matches. Games of 0 stands for [Games], and the seeds are the suite's, so Options.Seed must be 0.
// Bad input is a [*configs.Error].
func Run(ctx context.Context, e Entry, o arena.Options) (results []Result, err error) {
	if !slices.Contains(scenarios, e.Scenario) || o.Seed != 0 {
		return nil, configs.Errorf("", "%s has its own seeds, and the scenarios %q", Suite, scenarios)
	}
	o.Games = cmp.Or(o.Games, Games)
	for _, f := range forces {
		s, err := load(e.Scenario, f.settings)
		if err != nil {
			return nil, err
		}
		for _, tier := range tiers {
			opponent, err := agents.Named(tier, s)
			if err != nil {
				return nil, err
			}
			r := Result{Scenario: e.Scenario, Forces: f.name, Tier: tier}
			o.Seed = r.seed()
			if r.Match, err = arena.PlayIn(ctx, s, e.Seats, e.Agent, opponent, o); err != nil {
				return nil, fmt.Errorf("%s, on %s forces against %s: %w", r.Scenario, r.Forces, r.Tier, err)
			}
			results = append(results, r)
		}
	}
	return results, nil
}

func load(scenario string, settings map[string]any) (*env.Scenario, error) {
	doc, err := configs.Named(scenario)
	if err == nil {
		doc, err = doc.WithMap(Suite, settings)
	}
	if err != nil {
		return nil, err
	}
	return env.LoadDocument(doc)
}

// seed differs from match to match, so that their errors are independent.
func (r Result) seed() uint64 {
	h := fnv.New64a()
	fmt.Fprintln(h, r.Scenario, r.Forces, r.Tier)
	return h.Sum64()
}

// Overall is the mean of some matches' scores.
func Overall(results []Result) (all arena.Estimate) {
	var below, above float64
	n := float64(len(results))
	for _, r := range results {
		all.Games += r.Games
		all.Score += r.Score / n
		all.StdErr = math.Hypot(all.StdErr, r.StdErr/n)
		// Each side is summed by itself, since an interval near 0 or 1 is lopsided (Zou and Donner, 2008).
		below, above = math.Hypot(below, (r.Score-r.CI95[0])/n), math.Hypot(above, (r.CI95[1]-r.Score)/n)
	}
	all.CI95 = [2]float64{all.Score - below, all.Score + above}
	return all
}
