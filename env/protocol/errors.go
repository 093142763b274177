package protocol

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/wire"
)

// A Code is the kind of a refusal.
type Code string

// The codes. docs/protocol.md gives the causes of each.
const (
	BadRequest    Code = "bad_request"
	BadConfig     Code = "bad_config"
	IllegalAction Code = "illegal_action"
	NotFound      Code = "not_found"
	Limit         Code = "limit"
	Unauthorized  Code = "unauthorized"
	Cancelled     Code = "cancelled"
	Internal      Code = "internal"
)

// An Error is a refusal, as a reply carries it.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Env is the first game at fault, for IllegalAction.
	Env *int `json:"env,omitempty"`
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Message }

func refuse(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// blame gives a code to an error of a step that can fail only through what the client sent. Nil stays nil.
func blame(code Code, err error) error {
	if err == nil {
		return nil
	}
	return refuse(code, "%v", err)
}

// classify finds the code for any error.
func classify(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	if illegal, ok := errors.AsType[*env.IllegalError](err); ok {
		return &Error{Code: IllegalAction, Message: err.Error(), Env: &illegal.Game}
	}
	code := Internal
	switch _, badConfig := errors.AsType[*configs.Error](err); {
	case badConfig:
		code = BadConfig
	case errors.Is(err, env.ErrInvalid):
		code = BadRequest
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		code = Cancelled
	}
	return refuse(code, "%v", err)
}

// AppendRefusal appends the msgpack reply that reports err, for a carrier that refuses a client before a session can.
func AppendRefusal(dst []byte, err error) []byte { return appendRefusal(dst, err, false) }

// AppendRefusalOf is AppendRefusal in the encoding of a request, of which the first three bytes are enough.
func AppendRefusalOf(dst, request []byte, err error) []byte {
	return appendRefusal(dst, err, wire.IsJSON(request))
}

func appendRefusal(dst []byte, err error, asJSON bool) []byte {
	refusal := *classify(err)
	refusal.Message = strings.ToValidUTF8(refusal.Message, "?") // some decoders would drop the whole reply
	w := newReply()
	w.begin(dst, asJSON)
	w.put("error", refusal)
	return w.end()
}
