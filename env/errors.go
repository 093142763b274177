package env

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/skirmish/skirmish/rules"
)

// ErrInvalid matches the refusal of a call whose arguments are wrong. An illegal action matches rules.ErrIllegal
// instead. A refused call changes nothing.
var ErrInvalid = errors.New("invalid argument")

type invalidError string

func (e invalidError) Error() string { return string(e) }
func (e invalidError) Unwrap() error { return ErrInvalid }

func invalid(format string, args ...any) error { return invalidError(fmt.Sprintf(format, args...)) }

var errOver = fmt.Errorf("%w: the game is over", rules.ErrIllegal)

// IllegalError is a batch's refusal of an action. It wraps rules.ErrIllegal.
type IllegalError struct {
	// Game is the first game whose action is illegal.
	Game int
	Err  error
}

func (e *IllegalError) Error() string { return fmt.Sprintf("game %d: %v", e.Game, e.Err) }
func (e *IllegalError) Unwrap() error { return e.Err }

// PanicError is a panic in a game or an agent, caught so that it fails one call and not the program.
type PanicError struct {
	// Scenario is the one that was being played, if that is known.
	Scenario string
	Value    any
	Stack    []byte
}

func (e *PanicError) Error() string {
	if e.Scenario == "" {
		return fmt.Sprintf("panic in a game or agent: %v", e.Value)
	}
	return fmt.Sprintf("panic in scenario %s or its agent: %v", e.Scenario, e.Value)
}

// catch, when deferred, turns a panic into an error.
func catch(scenario string, err *error) {
	if value := recover(); value != nil {
		*err = &PanicError{scenario, value, debug.Stack()}
	}
}
