package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/training/arena"
	"github.com/skirmish/skirmish/training/gauntlet"
)

type gauntletReport struct {
	Suite string `json:"suite"`
	// Limits says how the run fell short of the whole suite.
	Limits  []string         `json:"limits"`
	Overall estimate         `json:"overall"`
	Results []gauntletResult `json:"results"`
}

type gauntletResult struct {
	Scenario string   `json:"scenario"`
	Forces   string   `json:"forces"`
	Tier     string   `json:"tier"`
	Agent    string   `json:"agent"`
	Seats    []string `json:"seats"`
	estimate
}

func newGauntletCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gauntlet AGENT [AGENT...]",
		Short: "Rate an agent on the frozen benchmark",
		Long: `Gauntlet plays each shipped scenario, on stock forces and on unseen ones, against opponents from random to the
champion. The seeds are fixed and the seats rotated, and no setting changes the games.

A policy is rated in the scenarios and seats that it plays. Name one for each scenario to run the whole suite.`,
		Example: `  skirmish gauntlet scripted
  skirmish gauntlet runs/NAME --json
  skirmish gauntlet "exec:python bot.py" --scenario NAME`,
		Args: arguments(1, len(gauntlet.Scenarios())),
	}
	var field entrants
	var shared scenarioFlags
	cmd.Flags().StringArrayVar(&field.only, "scenario", nil, "play only the scenario `NAME` (repeatable)")
	cmd.Flags().StringVar(&field.seat, "seat", "", "play only in this `SEAT`")
	games := cmd.Flags().Int("games", gauntlet.Games, "play `N` games in each match")
	cmd.Flags().IntVar(&shared.workers, "workers", 0, "use `N` cores (default: all)")
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *games < 1 || *games > arena.MaxGames {
			return badInput("--games: expected 1 to %d, found %d", arena.MaxGames, *games)
		}
		if err := shared.settleWorkers(); err != nil {
			return err
		}
		if err := field.enter(&shared.agents, args); err != nil {
			return err
		}
		report, err := runGauntlet(cmd, &field, arena.Options{Games: *games, Workers: shared.workers})
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd.OutOrStdout(), report)
		}
		return report.print(cmd.OutOrStdout())
	}
	addOpener(cmd, &shared.agents)
	return cmd
}

func runGauntlet(cmd *cobra.Command, field *entrants, options arena.Options) (*gauntletReport, error) {
	report := &gauntletReport{Suite: gauntlet.Suite, Limits: field.limits}
	if options.Games != gauntlet.Games {
		report.Limits = append(report.Limits, fmt.Sprintf("%s a match, not %d", counted(options.Games, "game"), gauntlet.Games))
	}
	bar := newProgress(cmd, len(field.entries)*gauntlet.Matches()*options.Games, "playing", true)
	defer bar.close()
	options.Progress = bar.add
	var all []gauntlet.Result
	for i, e := range field.entries {
		if !bar.visible {
			fmt.Fprintf(cmd.ErrOrStderr(), "playing %s (%d of %d)\n", e.Scenario, i+1, len(field.entries))
		}
		results, err := gauntlet.Run(cmd.Context(), e.Entry, options)
		if err != nil {
			return nil, err
		}
		for _, r := range results {
			report.Results = append(report.Results, gauntletResult{r.Scenario, r.Forces, r.Tier, e.name, e.seatNames, estimate(r.Estimate)})
		}
		all = append(all, results...)
	}
	report.Overall = estimate(gauntlet.Overall(all))
	return report, nil
}

// print gives a row to each scenario's forces, and a column to each tier.
func (r *gauntletReport) print(w io.Writer) error {
	headings := []any{"SCENARIO", "FORCES"}
	for _, result := range r.Results {
		if result.Forces == r.Results[0].Forces && result.Scenario == r.Results[0].Scenario {
			headings = append(headings, "V "+strings.ToUpper(result.Tier))
		}
	}
	t := newTable(w, headings...)
	for results := range slices.Chunk(r.Results, len(headings)-2) {
		row := []any{results[0].Scenario, results[0].Forces}
		for _, result := range results {
			row = append(row, result.estimate)
		}
		t.row(row...)
	}
	if err := t.Flush(); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "\n%s: %v overall, in %s. Intervals are 95%%.\n", r.Suite, r.Overall, counted(r.Overall.Games, "game"))
	if len(r.Limits) > 0 {
		_, err = fmt.Fprintf(w, "This is not the whole suite: %s.\n", strings.Join(r.Limits, "; "))
	}
	return err
}
