package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training/arena"
)

type evalReport struct {
	Scenario      string             `json:"scenario"`
	ID            string             `json:"id"`
	RulesRevision int                `json:"rules_revision"`
	Seed          uint64             `json:"seed,string"`
	Seats         []string           `json:"seats"`
	Ratings       map[string]float64 `json:"ratings"`
	Pairs         []pairReport       `json:"pairs"`
}

type pairReport struct {
	A string `json:"a"`
	B string `json:"b"`
	estimate
	MeanReturn float64               `json:"mean_return"`
	BySeat     map[string]seatReport `json:"by_seat"`
}

type seatReport struct {
	Force string `json:"force"`
	estimate
	Win  float64 `json:"win"`
	Draw float64 `json:"draw"`
	Loss float64 `json:"loss"`
}

type estimate struct {
	Games  int        `json:"games"`
	Score  float64    `json:"score"`
	StdErr float64    `json:"stderr"`
	CI95   [2]float64 `json:"ci95"`
}

func (e estimate) String() string {
	return fmt.Sprintf("%.3f (%.3f to %.3f)", e.Score, e.CI95[0], e.CI95[1])
}

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval SCENARIO --agents A,B[,C...]",
		Short: "Score agents against each other",
		Long: `Eval plays each pair of agents on the same seeds, with A in each seat in turn and B in the rest.
Each game has one point, split evenly among its winners, and A's score is what it averages.
Name one agent twice to learn whether the forces are fair.`,
		Example: `  skirmish eval assassin --agents scripted,random
  skirmish eval my.yaml --agents scripted,scripted --games 4000 --json`,
		Args: arguments(1, 1),
	}
	flags := addScenarioFlags(cmd)
	names := cmd.Flags().StringSlice("agents", nil, "two or more built-in agents or policy files, as `A,B`")
	games := cmd.Flags().Int("games", 1000, "play `N` games for each pair, rounded up to a multiple of the seats")
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := flags.load(args[0])
		switch {
		case err != nil:
			return err
		case len(*names) < 2:
			return badInput("--agents: name two or more, such as --agents scripted,random (one named twice plays itself)")
		case *games < 1 || *games > arena.MaxGames:
			return badInput("--games: expected 1 to %d, found %d", arena.MaxGames, *games)
		}
		report, err := evaluate(cmd, s.scenario, *names, arena.Options{Games: *games, Seed: flags.seed, Workers: flags.workers})
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd.OutOrStdout(), report)
		}
		return report.print(cmd.OutOrStdout())
	}
	return cmd
}

func evaluate(cmd *cobra.Command, s *env.Scenario, names []string, options arena.Options) (*evalReport, error) {
	players, err := openAgents(names, s)
	if err != nil {
		return nil, err
	}
	spec := s.Spec()
	report := &evalReport{
		Scenario: s.Name(), ID: spec.ID, RulesRevision: spec.RulesRevision, Seed: options.Seed, Seats: spec.Seats,
		Ratings: map[string]float64{},
	}
	field, pairs := pairings(names)
	for i, pair := range pairs {
		a, b := field[pair.A], field[pair.B]
		bar := newProgress(cmd, (options.Games+len(spec.Seats)-1)/len(spec.Seats)*len(spec.Seats), printable(a+" v "+b), true)
		options.Progress = bar.add
		pairs[i].Match, err = arena.Play(cmd.Context(), s, players[slices.Index(names, a)], players[slices.Index(names, b)], options)
		bar.close()
		if err != nil {
			return nil, err
		}
		report.Pairs = append(report.Pairs, reportPair(a, b, pairs[i].Match))
	}
	for i, rating := range arena.Ratings(len(field), slices.DeleteFunc(pairs, func(p arena.Pair) bool { return p.A == p.B })) {
		report.Ratings[field[i]] = rating
	}
	return report, nil
}

// pairings returns the distinct names, and each match among them once. A name given twice meets itself.
func pairings(names []string) (field []string, pairs []arena.Pair) {
	for _, name := range names {
		if !slices.Contains(field, name) {
			field = append(field, name)
		}
	}
	met := map[[2]int]bool{}
	for i, first := range names {
		for _, second := range names[i+1:] {
			a, b := slices.Index(field, first), slices.Index(field, second)
			if match := [2]int{min(a, b), max(a, b)}; !met[match] {
				met[match] = true
				pairs = append(pairs, arena.Pair{A: a, B: b})
			}
		}
	}
	return field, pairs
}

func reportPair(a, b string, m arena.Match) pairReport {
	pair := pairReport{A: a, B: b, estimate: estimate(m.Estimate), MeanReturn: m.MeanReturn, BySeat: map[string]seatReport{}}
	for _, seat := range m.BySeat {
		pair.BySeat[seat.Name] = seatReport{seat.Force, estimate(seat.Estimate), seat.Win, seat.Draw, seat.Loss}
	}
	return pair
}

func (r *evalReport) print(w io.Writer) error {
	for i, pair := range r.Pairs {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "%s against %s, %s: score %v, mean return %+.3f\n",
			printable(pair.A), printable(pair.B), counted(pair.Games, "game"), pair.estimate, pair.MeanReturn)
		seats := newTable(w, "  SEAT", "FORCE", "SCORE (95% INTERVAL)", "WON", "DRAWN", "LOST")
		for _, name := range r.Seats {
			seat := pair.BySeat[name]
			seats.row("  "+name, seat.Force, seat.estimate, percent(seat.Win), percent(seat.Draw), percent(seat.Loss))
		}
		if err := seats.Flush(); err != nil {
			return err
		}
	}
	if len(r.Ratings) < 2 {
		return nil
	}
	fmt.Fprintln(w)
	ratings := newTable(w, "AGENT", "ELO")
	bestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(r.Ratings[b], r.Ratings[a]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(r.Ratings), bestFirst) {
		ratings.row(name, fmt.Sprintf("%+.0f", r.Ratings[name]))
	}
	return ratings.Flush()
}
