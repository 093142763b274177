package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/skirmish/skirmish/training"
)

// A trainBar shows progress as a bar on a terminal, and as a line for each tenth of the run in a log.
type trainBar struct {
	w     io.Writer
	bar   *progressbar.ProgressBar
	stage string
	tenth int
}

func newTrainBar(w io.Writer) *trainBar {
	b := &trainBar{w: w}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		b.bar = progressbar.NewOptions(1000, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(20),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionSetPredictTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	return b
}

func (b *trainBar) show(p training.Progress) {
	text := fmt.Sprintf("%s, %s steps, %s", p.Stage, grouped(float64(p.Steps)), p.Elapsed.Round(time.Second))
	if p.Selected {
		text += fmt.Sprintf(", best score %.2f", p.BestScore)
	}
	if b.bar != nil {
		b.bar.Describe(text)
		_ = b.bar.Set(min(int(1000*p.Done), 999)) // a full bar stops drawing, and the closing games are still to come
	} else if tenth := int(10 * p.Done); tenth > b.tenth || p.Stage != b.stage {
		fmt.Fprintf(b.w, "%3d%% %s\n", int(100*p.Done), text)
		b.stage, b.tenth = p.Stage, tenth
	}
}

func (b *trainBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear() // a terminal that has gone is no reason to fail a run
	}
}
