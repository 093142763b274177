package host

import (
	"context"
	"sync"

	"github.com/skirmish/skirmish/env/protocol"
)

// Sessions names sessions by number, for callers that cannot hold a Go pointer. It is safe for concurrent use, and no
// number is ever reused, so a stale one cannot reach somebody else's games.
type Sessions struct {
	service *protocol.Service
	// closed answers for any number that is not open, in the encoding of the request.
	closed *entry

	mu   sync.Mutex
	open map[uint64]*entry
	last uint64
}

type entry struct {
	mu      sync.Mutex
	session *protocol.Session
	ctx     context.Context
	cancel  context.CancelFunc
}

// NewSessions returns a table with no session open.
func NewSessions(config protocol.Config) *Sessions {
	s := &Sessions{service: protocol.NewService(config), open: map[uint64]*entry{}}
	first := s.Open()
	s.closed = s.open[first]
	s.Close(first)
	return s
}

// Open starts a session. It returns 0 if the service has all that it may.
func (s *Sessions) Open() uint64 {
	session, err := s.service.Open()
	if err != nil {
		return 0
	}
	e := &entry{session: session}
	e.ctx, e.cancel = context.WithCancel(context.Background())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last++
	s.open[s.last] = e
	return s.last
}

// Call answers a request, after any that the session is already working on.
func (s *Sessions) Call(number uint64, request []byte) []byte {
	if len(request) == 0 {
		request = []byte(" ") // so that the refusal is JSON, which a caller who passed nothing can print
	}
	s.mu.Lock()
	e, ok := s.open[number]
	s.mu.Unlock()
	if !ok {
		e = s.closed
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.session.Handle(e.ctx, nil, request)
}

// Close cancels a session's work, waits for it to stop, and frees the session. It ignores a number that is not open.
func (s *Sessions) Close(number uint64) {
	s.mu.Lock()
	e, ok := s.open[number]
	delete(s.open, number)
	s.mu.Unlock()
	if !ok {
		return
	}
	e.cancel()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.session.Close()
}
