package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// A progress bar counts games on standard error, if that is a terminal, and leaves nothing behind.
type progress struct {
	bar     *progressbar.ProgressBar
	visible bool
}

func newProgress(cmd *cobra.Command, games int, doing string, wanted bool) progress {
	stderr, isFile := cmd.ErrOrStderr().(*os.File)
	visible := wanted && isFile && term.IsTerminal(int(stderr.Fd()))
	return progress{progressbar.NewOptions(games,
		progressbar.OptionSetVisibility(visible),
		progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionSetDescription(doing),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	), visible}
}

// A bar that cannot be drawn is no reason to stop, so its errors are dropped.

func (p progress) add(games int) { _ = p.bar.Add(games) }
func (p progress) close()        { _ = p.bar.Finish() }
