// Package child plays through an agent in another process, which speaks the frames of docs/agents.md on its standard
// input and output.
//
// It runs whatever command it is given, so a command must come from the user, and never from a file or a network. For
// that reason package agents does not import it. Neither a child nor what it starts outlives this program.
package child

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-shellwords"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/rules"
)

// ErrTimeout matches the failure of a child that took longer than Options.Timeout.
var ErrTimeout = errors.New("it gave no answer")

// Options set up a child.
type Options struct {
	// Timeout bounds the wait for its hello, and for each answer. 0 stands for no limit.
	Timeout time.Duration
	// Environ is its environment, as in [os/exec.Cmd].
	Environ []string
	// Stderr, if not nil, is given its standard error. The end of that is part of any failure too.
	Stderr io.Writer
}

// A Child is a running agent. Goroutines may share it, and take turns. Its first fault ends the process, and is the
// error of every later call.
type Child struct {
	name     string
	timeout  time.Duration
	process  *process
	dialogue *protocol.Dialogue
	// turn is held from writing a frame until its answer has been read.
	turn chan struct{}
	// failed has the first fault as its cause.
	failed context.Context
	fail   context.CancelCauseFunc
	// aborting keeps a caller who finds the child killed from giving that as the fault.
	aborting sync.Once
}

// Split divides a command into words as a shell would, but expands nothing. The error is a [*configs.Error].
func Split(command string) ([]string, error) {
	var parser shellwords.Parser
	words, err := parser.Parse(command)
	switch name := agents.ExecPrefix + command; {
	case err != nil:
		return nil, configs.Errorf("", "%s: a quote is left open, or a bracket is outside quotes", name)
	case parser.Position >= 0:
		return nil, configs.Errorf("", "%s: no shell runs the command, so put ; & | < and > in quotes (or use sh -c '...')", name)
	case len(words) == 0:
		return nil, configs.Errorf("", `%s needs a command, as in "%[1]spython bot.py"`, agents.ExecPrefix)
	}
	return words, nil
}

// Start runs a command, and waits for its hello. A command that cannot be run is a [*configs.Error].
func Start(ctx context.Context, command string, o Options) (*Child, error) {
	words, err := Split(command)
	if err != nil {
		return nil, err
	}
	c := &Child{name: agents.ExecPrefix + command, timeout: o.Timeout, turn: make(chan struct{}, 1)}
	if c.process, err = start(words, o); err != nil {
		return nil, configs.Errorf("", "%s cannot start: %s", c.name, strings.TrimPrefix(err.Error(), "exec: "))
	}
	c.failed, c.fail = context.WithCancelCause(context.Background())
	c.turn <- struct{}{}
	hello, err := c.await(ctx, c.process.readHello)
	if err == nil {
		if c.dialogue, err = protocol.NewDialogue(hello); err != nil {
			err = c.abort(fmt.Errorf("its hello is wrong: %w", err))
		}
	}
	if err != nil {
		c.process.kill()
		return nil, err
	}
	return c, nil
}

// Close ends the child's input, gives it a moment to exit, and then kills whatever is left of it.
func (c *Child) Close() {
	c.fail(fmt.Errorf("%s has been closed", c.name))
	c.process.dismiss()
}

// abort kills the child for a fault, and returns the first of its faults.
func (c *Child) abort(fault error) error {
	c.aborting.Do(func() {
		c.process.kill()
		c.fail(fmt.Errorf("%s failed: %w%s", c.name, fault, c.process.stderr.ending()))
	})
	return context.Cause(c.failed)
}

// await runs an exchange, and then gives up the turn. If ctx ends first, the exchange goes on alone, so that the child
// stays in step for the next caller.
func (c *Child) await(ctx context.Context, exchange func() ([]byte, error)) ([]byte, error) {
	var body []byte
	done := make(chan error, 1)
	go func() {
		defer func() { <-c.turn }()
		inTime := func() bool { return true }
		if c.timeout > 0 {
			inTime = time.AfterFunc(c.timeout, c.process.kill).Stop
		}
		var err error
		if body, err = exchange(); !inTime() {
			err = fmt.Errorf("%w in %v (a frame starts with its length, big-endian, and must be flushed)", ErrTimeout, c.timeout)
		}
		if err != nil {
			err = c.abort(err)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return body, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *Child) ask(ctx context.Context, decisions []*env.Decision) ([]protocol.Choice, error) {
	select {
	case c.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var frame []byte
	err := context.Cause(c.failed)
	if err == nil {
		frame, err = c.frame(decisions)
	}
	if err != nil {
		<-c.turn
		return nil, err
	}
	body, err := c.await(ctx, func() ([]byte, error) { return c.process.exchange(frame) })
	if err != nil {
		return nil, err
	}
	choices, err := protocol.ReadChoices(body, decisions)
	if err != nil {
		return nil, c.abort(fmt.Errorf("its answer is wrong: %w", err))
	}
	return choices, nil
}

// frame catches a scenario's panic, which would otherwise keep the turn from every other goroutine.
func (c *Child) frame(decisions []*env.Decision) (frame []byte, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &env.PanicError{Value: value, Stack: debug.Stack()}
		}
	}()
	return c.dialogue.Ask(decisions)
}

// Agent returns the child as a player of a scenario. If that lacks the encoding which the child asked for, the error is
// a [*configs.Error].
func (c *Child) Agent(s *env.Scenario) (env.Agent, error) {
	usual := env.Entities
	if _, err := s.WithEncoding(env.Flat); err == nil && !c.dialogue.Views {
		usual = env.Flat
	}
	a := &agent{c, cmp.Or(c.dialogue.Encoding, usual)}
	if _, err := s.WithEncoding(a.encoding); err != nil {
		return nil, configs.Errorf("", "%s cannot play: %v", c.name, err)
	}
	return a, nil
}

type agent struct {
	child    *Child
	encoding string
}

func (a *agent) String() string   { return a.child.name }
func (a *agent) Encoding() string { return a.encoding }

// WantsBatches tells a match that each call is dear, however few decisions it has.
func (a *agent) WantsBatches() {}

func (a *agent) Act(ctx context.Context, decisions []*env.Decision, actions []int32) error {
	return a.choose(ctx, decisions, func(i int, c protocol.Choice) {
		if actions[i] = c.Index; c.Structured {
			actions[i] = int32(entities.Nearest(decisions[i].View(), c.Action, decisions[i].Menu()))
		}
	})
}

func (a *agent) Intend(ctx context.Context, decisions []*env.Decision, actions []rules.Action) error {
	return a.choose(ctx, decisions, func(i int, c protocol.Choice) { actions[i] = c.Action })
}

func (a *agent) choose(ctx context.Context, decisions []*env.Decision, take func(i int, c protocol.Choice)) error {
	// A frame has one spec, and a run's variations may differ in their seats.
	var rows [rules.MaxSeats + 1][]int
	for i, d := range decisions {
		// The script casts for a flat encoding. A batch's caller is not stopped for that, so neither is a child.
		if q := d.View().Decision.Question; a.encoding == env.Flat && (q == rules.AskCast || q == rules.AskAim) {
			take(i, protocol.Choice{Action: d.Menu()[0]})
			continue
		}
		seats := len(d.Scenario().Spec().Seats)
		rows[seats] = append(rows[seats], i)
	}
	for _, group := range rows {
		if len(group) == 0 {
			continue
		}
		put := make([]*env.Decision, len(group))
		for k, i := range group {
			put[k] = decisions[i]
		}
		choices, err := a.child.ask(ctx, put)
		if err != nil {
			return err
		}
		for k, i := range group {
			take(i, choices[k])
		}
	}
	return nil
}
