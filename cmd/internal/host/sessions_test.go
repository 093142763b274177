package host

import (
	"context"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
)

func expect(t *testing.T, s *Sessions, number uint64, request, want string) {
	t.Helper()
	if reply := string(s.Call(number, []byte(request))); !strings.Contains(reply, want) {
		t.Errorf("%s got %.200s, want %s", request, reply, want)
	}
}

func TestAStaleNumberNeverReachesALaterSession(t *testing.T) {
	config := Config()
	config.Limits = protocol.Limits{Sessions: 1}
	s := NewSessions(config)
	first := s.Open()
	if extra := s.Open(); first == 0 || extra != 0 {
		t.Fatalf("with room for one session, opened %d and %d", first, extra)
	}
	s.Close(first)
	second := s.Open()
	s.Close(first)
	for _, stale := range []uint64{0, first, second + 1} {
		expect(t, s, stale, `{"op": "hello"}`, "the session is closed")
	}
	expect(t, s, second, `{"op": "hello"}`, `"protocol":1`)
}

// ponderer thinks until it is told to stop.
type ponderer chan struct{}

func (began ponderer) Act(ctx context.Context, _ []*env.Decision, _ []int32) error {
	close(began)
	<-ctx.Done()
	return ctx.Err()
}

func TestClosingASessionCancelsItsCallAndHoldsUpNoOther(t *testing.T) {
	began := make(ponderer)
	s := NewSessions(protocol.Config{Agent: func(string, *env.Scenario) (env.Agent, error) { return began, nil }})
	busy, idle := s.Open(), s.Open()
	expect(t, s, busy, `{"op": "make", "scenario": "assassin", "envs": 1}`, `"batch":1`)
	expect(t, s, busy, `{"op": "reset", "batch": 1}`, `"obs"`)
	go func() {
		<-began
		s.Call(idle, []byte(`{"op": "hello"}`))
		s.Close(busy)
	}()
	expect(t, s, busy, `{"op": "act", "batch": 1, "agent": "slow"}`, `"code":"cancelled"`)
}
