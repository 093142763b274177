package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// gamesPerWorker is how many games a worker plays between writes. It bounds the memory that they take.
const gamesPerWorker = 16

type playCommand struct {
	*scenarioFlags
	names  nameList
	games  int
	record output
	quiet  bool
	seat   string

	scenario *env.Scenario
	seated   []env.Agent
	viewer   rules.Seat
}

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play SCENARIO",
		Short: "Play games and tell what happened",
		Long:  "Play gives the agents a seat each, and any spare seats to the last. It prints an account of each game.",
		Example: `  skirmish play NAME --agents scripted,random --seed 3
  skirmish play NAME --games 100 --quiet --record games.jsonl`,
		Args: arguments(1, 1),
	}
	p := &playCommand{scenarioFlags: addScenarioFlags(cmd), record: output{flag: "--record"}}
	cmd.Flags().Var(&p.names, "agents", "built-in agents, policy files or exec:COMMANDs, as `A,B` (default: scripted, or random where there is no script)")
	cmd.Flags().IntVar(&p.games, "games", 1, "play `N` games")
	cmd.Flags().StringVar(&p.record.path, "record", "", "write the games to a replay `FILE`")
	addOverwriteFlag(cmd, &p.record.overwrite)
	cmd.Flags().BoolVar(&p.quiet, "quiet", false, "print only how the games ended")
	addSeatFlag(cmd, &p.seat)
	cmd.RunE = p.run
	addOpener(cmd, &p.agents)
	return cmd
}

func (p *playCommand) run(cmd *cobra.Command, args []string) error {
	if err := p.setUp(args[0]); err != nil {
		return err
	}
	if p.record.path == "" {
		_, err := p.play(cmd, cmd.OutOrStdout(), func([]byte) error { return nil })
		return err
	}
	if err := p.record.check(slices.Concat(args, p.forces, agentFiles(p.names))...); err != nil {
		return err
	}
	file := recordFile{output: p.record}
	played, err := p.play(cmd, pipeTolerantWriter{cmd.OutOrStdout()}, file.add)
	closeErr := file.close()
	if closeErr == nil && played > 0 && played < p.games {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s holds the first %s\n", printable(p.record.path), counted(played, "game"))
	}
	return errors.Join(err, closeErr)
}

// A heedless writer lets a recording finish after a reader such as head has had enough of the account.
type pipeTolerantWriter struct{ io.Writer }

func (w pipeTolerantWriter) Write(text []byte) (int, error) {
	_, _ = w.Writer.Write(text) // main reports a failure that matters
	return len(text), nil
}

func (p *playCommand) setUp(scenario string) error {
	s, err := p.load(scenario)
	if err != nil {
		return err
	}
	p.scenario = s.scenario
	if !p.cmd.Flags().Changed("agents") {
		p.names = []string{agents.Default(p.scenario)}
	}
	seats := p.scenario.Spec().Seats
	switch {
	case p.games < 1:
		return badInput("--games: expected 1 or more, found %d", p.games)
	case len(p.names) == 0 || len(p.names) > len(seats):
		return badInput("--agents: %s for %s (%s)", counted(len(p.names), "agent"), counted(len(seats), "seat"), strings.Join(seats, ", "))
	}
	if p.viewer, err = viewer(p.seat, seats); err != nil {
		return err
	}
	if p.quiet && p.viewer != rules.Referee {
		if err := refuseIdle(p.cmd, "seat", "--quiet tells no game, and a recording holds what every seat knew"); err != nil {
			return err
		}
	}
	if p.seated, err = p.agents.openAll(p.names, p.scenario); err != nil {
		return err
	}
	for last := len(p.seated) - 1; len(p.seated) < len(seats); {
		p.seated, p.names = append(p.seated, p.seated[last]), append(p.names, p.names[last])
	}
	return nil
}

// A playedGame is what the output needs of one game.
type playedGame struct {
	outcome rules.Outcome
	account string
	line    []byte
	err     error
}

// play writes the games in order, whichever worker finishes first, and returns how many it wrote.
func (p *playCommand) play(cmd *cobra.Command, out io.Writer, record func(line []byte) error) (played int, err error) {
	results := newTally(p.scenario.Spec().Seats, p.names)
	bar := newProgress(cmd, p.games, "playing", p.quiet)
	defer bar.close()
	for played < p.games {
		for _, game := range p.playSome(cmd.Context(), played, min(p.games-played, p.workers*gamesPerWorker)) {
			if game.err != nil {
				return played, game.err
			}
			if err := record(game.line); err != nil {
				return played, err
			}
			played++
			bar.add(1)
			results.add(game.outcome)
			if p.quiet {
				continue
			}
			if err := printAccount(out, played, game.account); err != nil {
				return played, err
			}
		}
	}
	bar.close()
	switch {
	case p.quiet:
	case p.games > 1:
		fmt.Fprintln(out)
	default:
		return played, nil
	}
	return played, results.print(out)
}

func (p *playCommand) playSome(ctx context.Context, first, n int) []playedGame {
	games := make([]playedGame, n)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(p.workers, n) {
		workers.Go(func() {
			newEnv := env.NewRecorded
			if p.quiet && p.record.path == "" {
				newEnv = env.New
			}
			e := newEnv(p.scenario)
			for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
				e.Reset(env.GameSeed(p.seed, first+i))
				games[i].err = p.playOne(ctx, e, &games[i])
			}
		})
	}
	workers.Wait()
	return games
}

func (p *playCommand) playOne(ctx context.Context, e *env.Env, played *playedGame) error {
	if err := e.Run(ctx, p.seated...); err != nil {
		return err
	}
	played.outcome = e.Outcome()
	if p.quiet && p.record.path == "" {
		return nil
	}
	recording, err := e.Recording()
	if err != nil {
		return err
	}
	game := replay.Record(recording)
	game.Agents = p.names
	if p.record.path != "" {
		if played.line, err = game.Line(); err != nil {
			return err
		}
		played.line = append(played.line, '\n')
	}
	if !p.quiet {
		played.account, err = render.Account(game, p.viewer)
	}
	return err
}

func printAccount(w io.Writer, number int, account string) error {
	_, err := fmt.Fprintf(w, "=== Game %d ===\n%s\n", number, printable(strings.TrimRight(account, "\n")))
	return err
}

func addSeatFlag(cmd *cobra.Command, seat *string) {
	cmd.Flags().StringVar(seat, "seat", "all", "show only what this `SEAT` knew")
}

// viewer returns the seat that --seat names.
func viewer(name string, seats []string) (rules.Seat, error) {
	i, err := configs.Choose("--seat", "seat", name, append([]string{"all"}, seats...))
	if i < 1 {
		return rules.Referee, err
	}
	return rules.Seat(i - 1), nil
}
