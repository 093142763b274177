// Skirmish plays, serves and trains agents on four tabletop wargame scenarios. See docs/cli.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/skirmish/skirmish/configs"
)

const (
	exitFailure     = 1
	exitBadInput    = 2
	exitInterrupted = 130 // as a shell reports death by SIGINT
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // the first signal asks a command to finish; a second kills it
	err := newRootCommand().ExecuteContext(ctx)
	if err == nil {
		return
	}
	status := exitStatus(err)
	if status == exitInterrupted {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(os.Stderr, "skirmish:", printable(err.Error()))
	os.Exit(status)
}

func exitStatus(err error) int {
	if _, ok := errors.AsType[*configs.Error](err); ok {
		return exitBadInput
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	return exitFailure
}

// badInput makes an error that ends the program with exit status 2.
func badInput(format string, args ...any) error { return configs.Errorf("", format, args...) }
