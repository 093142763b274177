package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training/arena"
)

type evalReport struct {
	Scenario      string                `json:"scenario"`
	ID            string                `json:"id"`
	RulesRevision int                   `json:"rules_revision"`
	Seed          uint64                `json:"seed,string"`
	Seats         []string              `json:"seats"`
	Anchor        string                `json:"anchor"`
	Ratings       map[string]float64    `json:"ratings"`
	RatingsCI95   map[string][2]float64 `json:"ratings_ci95"`
	Pairs         []pairReport          `json:"pairs"`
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
		Short: "Score and rate agents against each other",
		Long: `Eval plays each pair of agents on the same seeds, with A in each seat in turn and B in the rest.
Each game has one point, split evenly among its winners, and A's score is what it averages.
The Elo ratings put random at 0 or, if it is not playing, the last agent named.
Name one agent twice to learn whether the forces are fair.`,
		Example: `  skirmish eval NAME --agents scripted,random
  skirmish eval NAME --agents champion,champion:easy,scripted,random
  skirmish eval my.yaml --agents scripted,scripted --games 4000 --json`,
		Args: arguments(1, 1),
	}
	flags := addScenarioFlags(cmd)
	var names nameList
	cmd.Flags().Var(&names, "agents", "two or more built-in agents, policy files or exec:COMMANDs, as `A,B`")
	games := cmd.Flags().Int("games", 1000, "play `N` games for each pair, rounded up to a multiple of the seats")
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := flags.load(args[0])
		switch {
		case err != nil:
			return err
		case len(names) < 2:
			return badInput("--agents: name two or more, such as --agents scripted,random (one named twice plays itself)")
		case *games < 1 || *games > arena.MaxGames:
			return badInput("--games: expected 1 to %d, found %d", arena.MaxGames, *games)
		}
		report, err := evaluate(cmd, &flags.agents, s.scenario, names, arena.Options{Games: *games, Seed: flags.seed, Workers: flags.workers})
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd.OutOrStdout(), report)
		}
		return report.print(cmd.OutOrStdout())
	}
	addOpener(cmd, &flags.agents)
	return cmd
}

func evaluate(cmd *cobra.Command, o *opener, s *env.Scenario, names []string, options arena.Options) (*evalReport, error) {
	players, err := o.openAll(names, s)
	if err != nil {
		return nil, err
	}
	spec := s.Spec()
	names, players, twice := distinct(names, players)
	anchor := slices.IndexFunc(names, func(name string) bool { return configs.Fold(name) == "random" })
	if anchor < 0 {
		anchor = len(names) - 1
	}
	matches, seats := len(names)*(len(names)-1)/2+len(twice), len(spec.Seats)
	bar := newProgress(cmd, matches*((options.Games+seats-1)/seats*seats), "playing", true)
	defer bar.close()
	options.Progress = bar.add
	standings, err := arena.Tournament(cmd.Context(), s, players, anchor, options)
	if err != nil {
		return nil, err
	}
	report := &evalReport{
		Scenario: s.Name(), ID: spec.ID, RulesRevision: spec.RulesRevision, Seed: options.Seed, Seats: spec.Seats,
		Anchor: names[anchor], Ratings: map[string]float64{}, RatingsCI95: map[string][2]float64{},
	}
	for i, rating := range standings.Ratings {
		report.Ratings[names[i]], report.RatingsCI95[names[i]] = rating.Elo, rating.CI95
	}
	for _, pair := range standings.Pairs {
		report.Pairs = append(report.Pairs, reportPair(names[pair.A], names[pair.B], pair.Match))
	}
	for _, i := range twice {
		mirror, err := arena.Play(cmd.Context(), s, players[i], players[i], options)
		if err != nil {
			return nil, err
		}
		report.Pairs = append(report.Pairs, reportPair(names[i], names[i], mirror))
	}
	return report, nil
}

// distinct keeps the first agent of each name, and says which of those were named again.
func distinct(given []string, opened []env.Agent) (names []string, players []env.Agent, twice []int) {
	for k, name := range given {
		if i := slices.Index(names, name); i < 0 {
			names, players = append(names, name), append(players, opened[k])
		} else if !slices.Contains(twice, i) {
			twice = append(twice, i)
		}
	}
	return names, players, twice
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
	return r.printCrossTable(w)
}

// printCrossTable gives each agent a row, best first, with its rating and its score against each of the others.
func (r *evalReport) printCrossTable(w io.Writer) error {
	scores := map[[2]string]float64{}
	for _, pair := range r.Pairs {
		// With more seats, B's score alone against A's is another match, which was not played.
		if len(r.Seats) == 2 {
			scores[[2]string{pair.B, pair.A}] = 1 - pair.Score
		}
		scores[[2]string{pair.A, pair.B}] = pair.Score
	}
	bestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(r.Ratings[b], r.Ratings[a]), cmp.Compare(a, b)) }
	names := slices.SortedFunc(maps.Keys(r.Ratings), bestFirst)
	headings := []any{"#", "AGENT", "ELO", "95% INTERVAL"}
	for i := range names {
		headings = append(headings, fmt.Sprint("V ", i+1))
	}
	fmt.Fprintln(w)
	cross := newTable(w, headings...)
	for i, name := range names {
		interval := r.RatingsCI95[name]
		row := []any{i + 1, name, elo(r.Ratings[name]), elo(interval[0]) + " to " + elo(interval[1])}
		if name == r.Anchor {
			row[3] = "the anchor"
		}
		for _, rival := range names {
			cell := "-"
			if score, played := scores[[2]string{name, rival}]; played && rival != name {
				cell = fmt.Sprintf("%.3f", score)
			}
			row = append(row, cell)
		}
		cross.row(row...)
	}
	return cross.Flush()
}

func elo(rating float64) string {
	if points := int(math.Round(rating)); points != 0 {
		return fmt.Sprintf("%+d", points)
	}
	return "0"
}
