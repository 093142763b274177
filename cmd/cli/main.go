// Package cli is the skirmish command. A program that registers a scenario and calls [Main] has every command, the
// server and the browser table for it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/scenario"
)

const (
	exitFailure     = 1
	exitBadInput    = 2
	exitInterrupted = 130 // as a shell reports death by SIGINT
	exitBrokenPipe  = 141 // and by SIGPIPE

	// echoTime is how long a second signal counts as the first again. Wrappers such as timeout send each one twice.
	echoTime = time.Second
)

// Main runs the command that the program's arguments name. It exits if that fails.
func Main() {
	stdout := &watchedWriter{w: os.Stdout}
	root := newRootCommand()
	root.SetOut(stdout)
	err := runGuarded(root)
	readerLeft := errors.Is(stdout.err, syscall.EPIPE)
	switch {
	case readerLeft && err == stdout.err: //nolint:errorlint // one that is joined to another must be reported
		os.Exit(exitBrokenPipe)
	case err == nil && (stdout.err == nil || readerLeft):
		return
	case err == nil:
		err = stdout.err
	}
	for line := range strings.SplitSeq(printable(err.Error()), "\n") {
		if strings.HasSuffix(line, context.Canceled.Error()) { // another line may tell of a failure to save
			line = "interrupted"
		}
		fmt.Fprintln(os.Stderr, "skirmish:", line)
	}
	os.Exit(exitStatus(err))
}

// runGuarded reports a scenario's faults, and any panic with the place where it happened, as errors.
func runGuarded(root *cobra.Command) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &env.PanicError{Value: value, Stack: debug.Stack()}
		}
		if crash, ok := errors.AsType[*env.PanicError](err); ok {
			err = fmt.Errorf("%w\n%s", err, strings.ReplaceAll(strings.TrimSpace(string(crash.Stack)), "\t", "    "))
		}
	}()
	if err := scenario.Faults(); err != nil {
		return err
	}
	return root.ExecuteContext(untilStopped())
}

// untilStopped returns a context that the first signal cancels, so that a command can save its work. A second Ctrl-C
// or SIGTERM kills the program. A closed terminal or pipe never does: writing to it fails like any other write.
func untilStopped() context.Context {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx := context.Background()
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() { time.AfterFunc(echoTime, stop) })
	return ctx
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
