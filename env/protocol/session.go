package protocol

import (
	"context"
	"errors"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/wire"
)

// An op is one kind of request. Its function reads the fields from r, and writes those of the reply to s.reply.
type op struct {
	answer func(s *Session, ctx context.Context, r *request) error
	fields []string
}

func takes(fields ...string) []string { return append(fields, "op") }

var ops = map[string]op{
	"hello": {(*Session).hello, takes("token")},
	"make": {(*Session).make, takes("scenario", "envs", "encoding", "config", "forces", "opponents", "autoreset", "max_steps",
		"on_illegal", "record", "extras", "shaping", "discount", "spectate")},
	"configure": {(*Session).configure, takes("batch", "only", "config", "forces", "opponents")},
	"copy":      {(*Session).copyBatch, takes("batch")},
	"close":     {(*Session).closeBatch, takes("batch")},
	"reset":     {(*Session).reset, takes("batch", "seed", "seeds", "only", "replay")},
	"step":      {(*Session).step, takes("batch", "actions")},
	"answer":    {(*Session).answerRemote, takes("batch", "actions")},
	"play":      {(*Session).play, takes("batch", "env", "action")},
	"clone":     {(*Session).clone, takes("batch", "from", "only", "as_seat", "seed")},
	"act":       {(*Session).act, takes("batch", "agent", "structured")},
	"rollout":   {(*Session).rollout, takes("batch", "agent", "steps")},
	"view":      {(*Session).view, takes("batch", "env", "seat", "since", "image", "words")},
	"preview":   {(*Session).preview, takes("batch", "env", "action")},
	"advise":    {(*Session).advise, takes("batch", "env", "agent", "actions")},
	"record":    {(*Session).record, takes("batch", "env")},
	"load":      {(*Session).load, takes("name", "policy")},
	"unload":    {(*Session).unload, takes("name")},
}

// A Session is one client's batches and policies. It is not safe for concurrent use.
type Session struct {
	service   *Service
	admitted  bool
	batches   map[int]*batch // nil once closed
	lastBatch int
	policies  map[string]*policy
	awaits    bool // the last reply was for a remote opponent to answer

	// These are kept from one request to the next, so that a step makes no garbage.
	request    request
	reply      *reply
	trajectory env.Rollout
	// replies is the session's share of Limits.ReplyMemory: enough for its last reply, and never less than standing.
	replies Share
	// standing pays for the buffers that Steps and rollouts reuse, so that a client which repeats a request is not
	// refused halfway through its training.
	standing int
}

// Open starts a session, which must be closed. It fails if the service has all the sessions that it may.
func (s *Service) Open() (*Session, error) {
	if err := s.sessions.take(1); err != nil {
		return nil, err
	}
	return &Session{
		service: s, admitted: !s.HasToken(), reply: newReply(), replies: Share{quota: &s.replyMemory, free: smallMessage},
		batches: map[int]*batch{}, policies: map[string]*policy{},
	}, nil
}

// Close frees all that the session holds. A second call does nothing.
func (s *Session) Close() {
	if s.batches == nil {
		return
	}
	for _, b := range s.batches {
		s.release(b)
	}
	for _, p := range s.policies {
		s.letGo(p)
	}
	s.replies.Release()
	s.service.sessions.give(1)
	*s = Session{service: s.service}
}

// Admitted reports whether the client has given the token, or needs none. A carrier should hang up on one that is
// still not admitted after its first request.
func (s *Session) Admitted() bool { return s.admitted }

// AwaitsAnswer reports whether the last reply was for a remote opponent to answer, so that another request is due.
func (s *Session) AwaitsAnswer() bool { return s.awaits }

// MaxRequest returns the size of the largest request that the session would take now.
func (s *Session) MaxRequest() int {
	if s.admitted {
		return MaxRequest
	}
	return maxHello
}

// TooLong returns the refusal of a request of more than MaxRequest bytes, so that a carrier need not read it.
func (s *Session) TooLong(size int64) error {
	if !s.admitted {
		return errNoToken
	}
	return refuse(Limit, "a request of %d bytes is over the limit of %d (a frame starts with its length, big-endian)",
		size, MaxRequest)
}

var errNoToken = refuse(Unauthorized, "this server has a token, which the first request must give in hello")

// Handle answers one request, without its frame header, and appends the reply to dst. It keeps neither slice.
// A request that starts like text is JSON, any other is msgpack, and the reply is in the same encoding.
// Whatever goes wrong, a panic included, becomes a refusal. If ctx ends, so does the work.
func (s *Session) Handle(ctx context.Context, dst, request []byte) []byte {
	asJSON := wire.IsJSON(request)
	if s.batches == nil {
		return appendRefusal(dst, refuse(BadRequest, "the session is closed"), asJSON)
	}
	s.awaits = false
	s.reply.begin(dst, asJSON)
	err := s.answer(ctx, request)
	s.request.forget()
	out := s.reply.end()
	if err == nil {
		s.replies.set(max(s.standing, len(out)-len(dst)))
		return out
	}
	s.replies.set(s.standing)
	if crash, ok := errors.AsType[*env.PanicError](err); ok {
		s.service.config.Log.Printf("%q\n%s", crash.Error(), crash.Stack)
	} else if classify(err).Code == Internal {
		s.service.config.Log.Printf("%q", err.Error())
	}
	return appendRefusal(dst, err, asJSON)
}

func (s *Session) answer(ctx context.Context, message []byte) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &env.PanicError{Value: value, Stack: debug.Stack()}
		}
	}()
	if len(message) > s.MaxRequest() {
		return s.TooLong(int64(len(message)))
	}
	scan, shape := wire.Scan, "msgpack map"
	if s.reply.json {
		scan, shape = wire.ScanJSON, "JSON object"
	}
	scanned, err := scan(message)
	if errors.Is(err, wire.ErrTooDeep) {
		return blame(Limit, err)
	} else if err != nil {
		return refuse(BadRequest, "a request must be one %s: %v", shape, err)
	}
	r := &s.request
	r.start(scanned, s.reply.json)
	name := r.need("op").text()
	op, known := ops[name]
	switch {
	case !s.admitted && name != "hello":
		return errNoToken
	case r.err != nil:
		return r.err
	case !known:
		return refuse(BadRequest, "%s", unknown("op", name, slices.Sorted(maps.Keys(ops))))
	}
	if r.allow(op.fields...); r.err != nil {
		return r.err
	}
	if err := op.answer(s, ctx, r); err != nil {
		return err
	}
	return s.reply.err
}

func (s *Session) hello(_ context.Context, r *request) error {
	token := r.get("token").text()
	switch {
	case r.err != nil:
		return r.err
	case s.admitted:
	case token == "":
		return errNoToken
	case !s.service.accepts(token):
		return refuse(Unauthorized, "the token is wrong")
	}
	s.admitted = true
	hello := s.service.hello()
	s.reply.put("protocol", hello.Protocol)
	s.reply.put("version", hello.Version)
	s.reply.put("scenarios", hello.Scenarios)
	s.reply.put("limits", hello.Limits)
	return nil
}
