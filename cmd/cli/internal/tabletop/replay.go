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
	// Given is set for the file on the command line, which the server can open again.
	Given bool `json:"given,omitempty"`
}

func (s *Server) openFile(ctx context.Context, path string, number int) (*game, error) {
	file, err := os.Open(path)
	var g *game
	if err == nil {
		defer file.Close()
		g, err = s.openReplay(ctx, file, path, number)
	}
	if err == nil {
		g.source.Given = true
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &configs.Error{Source: path, Cause: fault.Err.Error()}
	}
	return g, err
}

// openReplay takes one game from a file of any length, and only counts the rest, so damage to those does not matter.
func (s *Server) openReplay(ctx context.Context, file io.Reader, name string, number int) (*game, error) {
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
	return s.replayOf(ctx, recorded, from)
}

func (s *Server) replayOf(ctx context.Context, recorded *replay.Game, from *source) (*game, error) {
	g := &game{
		name: recorded.Scenario, seats: recorded.Seats, players: recorded.Agents, person: rules.Nobody,
		progress: progress{Stopped: true}, recorded: recorded, source: from,
	}
	if err := g.playAgain(ctx); err != nil {
		g.live, from.Differs = nil, err.Error()
	} else {
		g.table = s.tableFor(g.live.Scenario())
	}
	return g, ctx.Err()
}

// playAgain recovers what events do not hold: the score, and the forces' names.
func (g *game) playAgain(ctx context.Context) (err error) {
	if err = g.recorded.Verify(ctx); err != nil {
		return err
	}
	if g.live, err = g.recorded.Resume(ctx); err != nil {
		return err
	}
	return g.reenact(ctx, g.recording())
}
