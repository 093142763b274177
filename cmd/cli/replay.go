package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
)

type replayCommand struct {
	game    int
	verify  bool
	picture output
	seat    string

	file            string
	out             io.Writer
	read, different int
}

func newReplayCommand() *cobra.Command {
	r := &replayCommand{picture: output{flag: "--png"}}
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Tell, draw or check recorded games",
		Long: `Replay prints an account of the games in a file from "skirmish play --record".
With --verify it plays their actions again, and exits with status 1 if today's rules give another game.`,
		Example: `  skirmish replay games.jsonl --game 3 --png game.png
  skirmish replay games.jsonl --verify`,
		Args: arguments(1, 1),
		RunE: r.run,
	}
	cmd.Flags().IntVar(&r.game, "game", 0, "take only game `K`, counting from 1 (default: all, or the first for --png)")
	cmd.Flags().BoolVar(&r.verify, "verify", false, "check the games against today's rules")
	cmd.Flags().StringVar(&r.picture.path, "png", "", "draw the game in a PNG `FILE`")
	addOverwriteFlag(cmd, &r.picture.overwrite)
	addSeatFlag(cmd, &r.seat)
	return cmd
}

func (r *replayCommand) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("game") && r.game < 1 {
		return badInput("--game: games are counted from 1, found %d", r.game)
	}
	if r.verify && r.picture.path == "" && configs.Fold(r.seat) != "all" {
		if err := refuseIdle(cmd, "seat", "--verify checks the whole game"); err != nil {
			return err
		}
	}
	if r.picture.path != "" && !r.verify {
		r.game = max(r.game, 1)
	}
	r.file, r.out = args[0], cmd.OutOrStdout()
	if r.picture.path != "" {
		if err := r.picture.check(r.file); err != nil {
			return err
		}
	}
	f, err := os.Open(r.file)
	if err != nil {
		return r.fileFault(err)
	}
	defer f.Close()
	if err := r.visitGames(cmd.Context(), replay.NewReader(f, r.file)); err != nil {
		return err
	}
	switch {
	case r.different > 0:
		return fmt.Errorf("%s did not verify", counted(r.different, "game"))
	case r.verify:
		fmt.Fprintf(r.out, "%s verified\n", counted(r.read, "game"))
	}
	return nil
}

func (r *replayCommand) fileFault(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return &configs.Error{Source: r.file, Cause: pathErr.Err.Error()}
	}
	return err
}

func (r *replayCommand) visitGames(ctx context.Context, games *replay.Reader) error {
	for number, damaged := 1, 0; ctx.Err() == nil; number++ {
		game, err := games.Read()
		switch {
		case errors.Is(err, io.EOF) && number == 1:
			return &configs.Error{Source: r.file, Cause: "holds no games"}
		case errors.Is(err, io.EOF) && r.game > 0:
			return badInput("--game: there is no game %d, as %s holds %s", r.game, r.file, counted(number-1, "game"))
		case errors.Is(err, io.EOF):
			return nil
		case number < r.game && (err == nil || games.Line() > damaged):
			damaged = games.Line() // one damaged game does not cost the ones after it
			continue
		case err != nil:
			return r.fileFault(err)
		}
		if err := r.visit(ctx, game, number); err != nil {
			return r.locate(err, games.Line())
		}
		if number == r.game {
			return nil
		}
	}
	return ctx.Err()
}

// locate places a fault that was found inside a game, such as in its config, on that game's line.
func (r *replayCommand) locate(err error, line int) error {
	if fault, ok := errors.AsType[*configs.Error](err); ok && !isFlagFault(fault) {
		return &configs.Error{Source: r.file, Line: line, Cause: strings.ReplaceAll(err.Error(), "\n", "; ")}
	}
	return err
}

func (r *replayCommand) visit(ctx context.Context, game *replay.Game, number int) error {
	r.read++
	seat, err := viewer(r.seat, game.Seats)
	if err != nil {
		return err
	}
	if r.picture.path != "" && r.read == 1 {
		picture, err := render.GamePicture(game, seat)
		if err != nil {
			return err
		}
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, picture); err != nil {
			return err
		}
		if err := r.picture.write(encoded.Bytes()); err != nil {
			return err
		}
	}
	if r.verify {
		err := game.Verify(ctx)
		if difference, ok := errors.AsType[*replay.Difference](err); ok {
			r.different++
			fmt.Fprintf(r.out, "game %d: %s\n", number, printable(difference.Error()))
			return nil
		}
		return err
	}
	if r.picture.path == "" {
		account, err := render.Account(game, seat)
		if err != nil {
			return err
		}
		return printAccount(r.out, number, account)
	}
	return nil
}

func isFlagFault(fault *configs.Error) bool { return strings.HasPrefix(fault.Error(), "--") }
