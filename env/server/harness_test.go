package server

import (
	"context"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/vmihailenco/msgpack/v5"
	"go.uber.org/goleak"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/client"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/protocol"
)

// patience is how long a test waits for what should be prompt. Only a failing test waits it out.
const patience = 30 * time.Second

const loopback = "127.0.0.1:0"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// m is a msgpack map.
type m = map[string]any

// socketPath is shorter than one in t.TempDir, which holds the test's name and would not fit a socket's address.
func socketPath(t *testing.T) string {
	dir, err := os.MkdirTemp("", "sk") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return filepath.Join(dir, "s")
}

func eachNetwork(t *testing.T, test func(t *testing.T, address string)) {
	t.Run("tcp", func(t *testing.T) { test(t, loopback) })
	t.Run("unix", func(t *testing.T) { test(t, "unix:"+socketPath(t)) })
}

// A ponderer is an agent that says when it is asked, and then thinks until its work is cancelled.
type ponderer chan struct{}

func (p ponderer) Act(ctx context.Context, _ []*env.Decision, _ []int32) error {
	p <- struct{}{}
	<-ctx.Done()
	return ctx.Err()
}

// A dawdler takes long enough over a decision for the server to watch the connection.
func dawdler(*env.Decision) int {
	time.Sleep(3 * watchAfter)
	return 0
}

// A running is a server that stops with its test.
type running struct {
	*Server
	t         *testing.T
	pondering ponderer
	stop      func()
}

func start(t *testing.T, address string, config protocol.Config, adjust ...func(*Server)) *running {
	t.Helper()
	r := &running{t: t, pondering: make(ponderer, 1)}
	config.Log = log.New(io.Discard, "", 0)
	config.Agent = func(name string, s *env.Scenario) (env.Agent, error) {
		switch name {
		case "ponderer":
			return r.pondering, nil
		case "dawdler":
			return env.AgentFunc(dawdler), nil
		case "fumbler":
			return env.AgentFunc(func(*env.Decision) int { panic("fumble") }), nil
		}
		return agents.Named(name, s)
	}
	var err error
	if r.Server, err = Listen(address, protocol.NewService(config)); err != nil {
		t.Fatal(err)
	}
	for _, f := range adjust {
		f(r.Server)
	}
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := r.Serve(ctx); err != nil {
			t.Error(err)
		}
	}()
	r.stop = func() {
		cancel()
		<-done
	}
	t.Cleanup(r.stop)
	return r
}

// hasRoom reports whether a new client can make so many games, and so whether others have given theirs back.
func (r *running) hasRoom(games int) bool {
	c, err := client.Dial(r.t.Context(), r.Address(), "")
	if err != nil {
		return false
	}
	defer c.Close()
	b, err := c.Make(r.t.Context(), "assassin", games, client.Options{})
	return err == nil && b.Close(r.t.Context()) == nil
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// A raw is a client that sends whatever bytes it likes.
type raw struct {
	net.Conn
	t *testing.T
}

func (r *running) dial() raw {
	r.t.Helper()
	conn, err := net.Dial(wire.Network(r.Address()))
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	return raw{conn, r.t}
}

// playing dials, and starts batch 1.
func (r *running) playing(games int) raw {
	r.t.Helper()
	c := r.dial()
	c.send(frames(opening(games)...))
	c.expect("")
	c.expect("")
	return c
}

func opening(games int) []m {
	return []m{{"op": "make", "scenario": "assassin", "envs": games}, {"op": "reset", "batch": 1, "seed": 1}}
}

// bigReply is answered with far more than a socket's buffers hold, if batch 1 has eight games.
var bigReply = m{"op": "rollout", "batch": 1, "agent": "random", "steps": 4000}

var hello = m{"op": "hello"}

func framed(body []byte) []byte { return wire.Seal(append(wire.Begin(nil), body...)) }

func frames(requests ...m) (stream []byte) {
	for _, request := range requests {
		body, err := msgpack.Marshal(request)
		if err != nil {
			panic(err)
		}
		stream = append(stream, framed(body)...)
	}
	return stream
}

func (c raw) send(stream []byte) {
	c.t.Helper()
	if _, err := c.Write(stream); err != nil {
		c.t.Fatal(err)
	}
}

// expect reads a reply, which must be a refusal with a code, or no refusal if that is empty.
func (c raw) expect(code protocol.Code) (reply m) {
	c.t.Helper()
	body, err := wire.ReadFrame(c, nil, protocol.MaxReply)
	if err == nil {
		err = msgpack.Unmarshal(body, &reply)
	}
	if err != nil {
		c.t.Fatal(err)
	}
	if refusal, _ := reply["error"].(m); (refusal != nil || code != "") && refusal["code"] != string(code) {
		c.t.Fatalf("got error %v, want %q", refusal, code)
	}
	return reply
}

func (c raw) expectHangUp() {
	c.t.Helper()
	if _, err := io.Copy(io.Discard, c); os.IsTimeout(err) {
		c.t.Fatal("the server did not hang up")
	}
}
