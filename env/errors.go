package env

import (
	"errors"
	"fmt"
)

// ErrInvalid matches the refusal of a call whose arguments are wrong. An illegal action matches rules.ErrIllegal
// instead. A refused call changes nothing.
var ErrInvalid = errors.New("invalid argument")

type invalidError string

func (e invalidError) Error() string { return string(e) }
func (e invalidError) Unwrap() error { return ErrInvalid }

func invalid(format string, args ...any) error { return invalidError(fmt.Sprintf(format, args...)) }

// PanicError is a panic in a game or an agent, caught so that it fails one call and not the program.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic in a game or agent: %v", e.Value) }
