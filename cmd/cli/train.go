package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/training"
)

type trainFlags struct {
	*scenarioFlags
	out, steps, against string
	pool                []string
	time                time.Duration
	resume              bool
	source              source
	// children holds the flags that name the run's child processes, which resuming needs again.
	children []string
}

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train SCENARIO",
		Short: "Train a policy, and score it against random and scripted",
		Long: `Train clones the scripted agent, improves on it with PPO against the script, itself and its past versions,
and keeps the policy that scores best on held-out games.

Ctrl-C saves the run, and --resume goes on with the seed, workers and settings that it saved.
The other settings are under "training" in skirmish config SCENARIO.`,
		Example: `  skirmish train NAME
  skirmish train NAME --time 30m --out runs/long
  skirmish train my-warbands.yaml --set training.start=champion
  skirmish train NAME --set training.clone.share=0 --out runs/from-scratch`,
		Args: arguments(1, 1),
	}
	f := &trainFlags{scenarioFlags: addScenarioFlags(cmd)}
	cmd.Flags().StringVar(&f.out, "out", "", "the run folder `DIR` (default: runs/SCENARIO)")
	cmd.Flags().StringVar(&f.steps, "steps", "", "learn from `N` decisions; alone, it lifts the default time cap")
	cmd.Flags().DurationVar(&f.time, "time", 0, "finish within this `time`, such as 5m; alone, it lifts the default steps")
	cmd.Flags().BoolVar(&f.resume, "resume", false, "go on with the run in the folder")
	cmd.Flags().StringVar(&f.against, "against", "", "train against this `AGENT` or policy file only")
	cmd.Flags().StringArrayVar(&f.pool, "pool", nil, "add this `AGENT` to the opponents, with a weight of 0.25 (repeatable)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return train(cmd, f, args[0]) }
	addOpener(cmd, &f.agents)
	return cmd
}

func train(cmd *cobra.Command, f *trainFlags, scenario string) error {
	s, err := f.setup(cmd, scenario)
	if err != nil {
		return err
	}
	if err := f.checkChildren(s); err != nil {
		return err
	}
	bar := newTrainBar(cmd.ErrOrStderr())
	result, err := training.Train(cmd.Context(), training.Options{
		Scenario: s.scenario, Config: s.training, Dir: f.out, Resume: f.resume, Seed: f.seed, Workers: f.workers,
		Command: f.command(cmd, scenario), Source: f.source.id, ExactHidden: s.typed("hidden"), Report: bar.show,
		Open: f.agents.open,
	})
	bar.clear()
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(cmd.ErrOrStderr(), "Saved. Go on with:", printable(f.resumeCommand(scenario)))
	} else if _, missing := training.Inspect(f.out); err != nil && exitStatus(err) == exitFailure && missing == nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "The last checkpoint stands. Go on from it with:", printable(f.resumeCommand(scenario)))
	}
	if err != nil {
		return s.doc.Locate(err)
	}
	if result.Hurried && s.training.Steps > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "The time cap hurried this run, so its seed will not repeat it. To take every step: --steps %d\n", s.training.Steps)
	}
	return printTraining(cmd.OutOrStdout(), s, f.out, result)
}

// command is the command line without --out, so that where a run is kept does not change its policy file.
func (f *trainFlags) command(cmd *cobra.Command, scenario string) string {
	words := []string{"skirmish", "train", scenario}
	for _, path := range f.forces {
		words = append(words, "--force", path)
	}
	for _, setting := range f.settings {
		words = append(words, "--set", setting)
	}
	for _, name := range f.pool {
		words = append(words, "--pool", name)
	}
	for _, name := range []string{"steps", "time", "against"} {
		if flag := cmd.Flag(name); flag.Changed {
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	if f.resume {
		words = append(words, "--resume")
	} else {
		words = append(words, "--seed", fmt.Sprint(f.seed))
	}
	return shellescape.QuoteCommand(append(words, "--workers", fmt.Sprint(f.workers)))
}

// setup also settles f.out and f.source.
func (f *trainFlags) setup(cmd *cobra.Command, scenario string) (*setup, error) {
	s, err := f.load(scenario)
	if err != nil {
		return nil, err
	}
	if f.out == "" {
		f.out = filepath.Join("runs", runName(s, scenario))
	}
	f.source = sourceOf(s, scenario)
	if f.resume {
		s, err = f.resumed(cmd, s, scenario)
	} else {
		err = f.applyTo(s, cmd.Flags().Changed)
	}
	if err != nil {
		return nil, err
	}
	return s, s.refuseReplaced(f.resume || isRunConfig(scenario))
}

func runName(s *setup, scenario string) string {
	if _, err := configs.Named(scenario); err == nil {
		return s.doc.Name()
	}
	return strings.TrimSuffix(filepath.Base(scenario), filepath.Ext(scenario))
}

// applyTo lays the flags over the training section. One who asks for only steps, or only a time, does not mean
// the shipped value of the other to cut the run short.
func (f *trainFlags) applyTo(s *setup, given func(flag string) bool) error {
	flags := [][2]string{{"steps", f.steps}, {"time", f.time.String()}, {"against", f.against}}
	if err := s.withTrainingFlags(slices.DeleteFunc(flags, func(flag [2]string) bool { return !given(flag[0]) })); err != nil {
		return err
	}
	if err := f.addPool(s); err != nil {
		return err
	}
	shipped, err := s.shippedTraining()
	if err != nil {
		return err
	}
	switch c := &s.training; {
	case given("steps") && !s.typed("time") && c.Steps > 0 && c.Time == shipped.Time:
		c.Time = 0
	case given("time") && !s.typed("steps") && c.Time > 0 && c.Steps == shipped.Steps:
		c.Steps = 0
	}
	return s.doc.Locate(s.training.Validate())
}

func printTraining(w io.Writer, s *setup, dir string, r *training.Result) error {
	fmt.Fprintf(w, "Trained on %s in %s, in %s.\n", counted(r.Steps, "decision"), counted(r.Games, "game"), r.Elapsed.Round(time.Second))
	fmt.Fprintf(w, "The best policy, from decision %s, is %s\n\n", grouped(float64(r.BestSteps)), printable(filepath.Join(dir, training.PolicyFile)))
	headings := []any{"OPPONENT", "GAMES", "SCORE", "95% INTERVAL"}
	for _, seat := range s.scenario.Spec().Seats {
		headings = append(headings, "AS "+strings.ToUpper(seat))
	}
	t := newTable(w, headings...)
	for _, score := range r.Scores {
		cells := []any{
			score.Opponent, grouped(float64(score.Games)), fmt.Sprintf("%.3f", score.Score),
			fmt.Sprintf("%.3f-%.3f", score.CI95[0], score.CI95[1]),
		}
		for _, seat := range score.BySeat {
			cells = append(cells, fmt.Sprintf("%.3f", seat.Score))
		}
		t.row(cells...)
	}
	return t.Flush()
}
