package tabletop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// source says where a replay came from.
type source struct {
	Name string `json:"name"`
	// Number is this game's place among the file's Games, counting from 1.
	Number int `json:"number"`
	Games  int `json:"games"`
	// Differs says why today's rules do not give the same game, if they do not.
	Differs string `json:"differs,omitempty"`
}

func openFile(ctx context.Context, path string, number int) (*game, error) {
	file, err := os.Open(path)
	var g *game
	if err == nil {
		defer file.Close()
		g, err = openReplay(ctx, file, path, number)
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &configs.Error{Source: path, Cause: fault.Err.Error()}
	}
	return g, err
}

// openReplay takes one game from a file of any length, and only counts the rest, so damage to those does not matter.
func openReplay(ctx context.Context, file io.Reader, name string, number int) (*game, error) {
	reader, from := replay.NewReader(file, name), &source{Name: filepath.Base(name), Number: number}
	var recorded *replay.Game
	var err error
	for err == nil {
		if from.Games+1 == number {
			recorded, err = reader.Read()
		} else {
			err = reader.Skip()
		}
		if err == nil {
			from.Games++
			err = ctx.Err()
		}
	}
	switch {
	case recorded != nil:
	case !errors.Is(err, io.EOF):
		return nil, err
	case from.Games == 0:
		return nil, &configs.Error{Source: name, Cause: "holds no games"}
	default:
		return nil, &configs.Error{Source: name, Cause: fmt.Sprintf("has no game %d: its last is game %d", number, from.Games)}
	}
	g := &game{
		name: recorded.Scenario, seats: recorded.Seats, players: recorded.Agents, person: rules.Nobody, stopped: true,
		recorded: recorded, source: from,
	}
	if err := g.playAgain(ctx); err != nil {
		g.live, g.scores, from.Differs = nil, nil, err.Error()
	}
	return g, ctx.Err()
}

// playAgain recovers what events do not hold: the score, and the forces' names.
func (g *game) playAgain(ctx context.Context) error {
	if err := g.recorded.Verify(ctx); err != nil {
		return err
	}
	scenario, err := g.recorded.Load()
	if err != nil {
		return err
	}
	g.live = env.NewRecorded(scenario)
	g.live.Reset(g.recorded.Seed)
	g.noteScores()
	for _, action := range g.recorded.Actions {
		a, err := action.Rules()
		if err == nil {
			err = g.live.Play(a)
		}
		if err != nil {
			return err
		}
		g.noteScores()
	}
	return nil
}
