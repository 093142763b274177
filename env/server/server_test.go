package server

import (
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/protocol"
)

func header(length uint32) []byte { return binary.BigEndian.AppendUint32(nil, length) }

func limited(limits protocol.Limits) protocol.Config { return protocol.Config{Limits: limits} }

func TestPipelinedRequestsAreAnsweredInOrder(t *testing.T) {
	eachNetwork(t, func(t *testing.T, address string) {
		c := start(t, address, protocol.Config{}).dial()
		c.send(frames(append(opening(1), m{"op": "nonsense"}, m{"op": "close", "batch": 1}, m{"op": "close", "batch": 1})...))
		for _, code := range []protocol.Code{"", "", protocol.BadRequest, "", protocol.NotFound} {
			c.expect(code)
		}
	})
}

func TestRequestsThatArriveDuringLongWorkAreKept(t *testing.T) {
	eachNetwork(t, func(t *testing.T, address string) {
		c := start(t, address, protocol.Config{}).playing(1)
		slow := m{"op": "act", "batch": 1, "agent": "dawdler"}
		c.send(frames(slow, slow, m{"op": "load", "name": "big", "policy": make([]byte, 3<<20)}, hello))
		for _, code := range []protocol.Code{"", "", protocol.BadRequest, ""} {
			c.expect(code)
		}
	})
}

func TestARequestMayArriveAByteAtATime(t *testing.T) {
	c := start(t, loopback, protocol.Config{}).dial()
	for one := range slices.Chunk(frames(hello), 1) {
		c.send(one)
		time.Sleep(time.Millisecond)
	}
	c.expect("")
}

func TestABrokenMessageInAWholeFrameLeavesTheConnectionUsable(t *testing.T) {
	c := start(t, loopback, protocol.Config{}).playing(1)
	c.send(slices.Concat(framed(nil), framed([]byte{0x81, 0xa1, 'a', 0xc6, 0xff, 0xff, 0xff, 0xff, 0, 0}), framed(bytes.Repeat([]byte{0x91}, 1<<20))))
	c.send(frames(m{"op": "step", "batch": 1, "actions": []int{0}}))
	for _, code := range []protocol.Code{protocol.BadRequest, protocol.BadRequest, protocol.Limit, ""} {
		c.expect(code)
	}
}

func TestAFrameMayHoldJSON(t *testing.T) {
	c := start(t, loopback, protocol.Config{}).playing(1)
	c.send(slices.Concat(framed([]byte(`{"op": "act", "batch": 1, "agent": "dawdler"}`)), frames(hello)))
	if reply, err := wire.ReadFrame(c, nil, protocol.MaxReply); string(reply) != `{"actions":[0]}` {
		t.Fatalf("got %q, %v", reply, err)
	}
	c.expect("")
}

func TestAFrameOverTheLimitIsRefusedAndEndsTheConnection(t *testing.T) {
	eachNetwork(t, func(t *testing.T, address string) {
		s := start(t, address, protocol.Config{})
		for _, stream := range [][]byte{
			header(protocol.MaxRequest + 1),
			append(header(0xffffffff), make([]byte, 1<<20)...),
			[]byte("POST / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
		} {
			c := s.dial()
			c.send(stream)
			c.expect(protocol.Limit)
			c.expectHangUp()
		}
	})
}

func TestHeadersAloneTakeNoMemory(t *testing.T) {
	s := start(t, loopback, protocol.Config{}, func(s *Server) { s.StallTimeout = 50 * time.Millisecond })
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	c := s.dial()
	c.send(header(protocol.MaxRequest))
	c.expectHangUp()
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 1<<20 {
		t.Errorf("a header took %d bytes", taken)
	}
}

func TestAClientWithoutTheTokenIsRefusedAndDropped(t *testing.T) {
	s := start(t, loopback, protocol.Config{Token: "secret"})
	for _, stream := range [][]byte{
		frames(opening(1)...),
		frames(m{"op": "hello", "token": "guess"}, m{"op": "hello", "token": "secret"}),
		header(1 << 20),
	} {
		c := s.dial()
		c.send(stream)
		c.expect(protocol.Unauthorized)
		if rest, _ := io.ReadAll(c); len(rest) > 0 {
			t.Errorf("%d more bytes followed the refusal", len(rest))
		}
	}
}

func TestOnlyAClientThatHasNotGivenTheTokenRunsOutOfTime(t *testing.T) {
	s := start(t, loopback, protocol.Config{Token: "secret"}, func(s *Server) { s.helloTimeout = time.Second })
	admitted := s.dial()
	admitted.send(frames(m{"op": "hello", "token": "secret"}))
	admitted.expect("")
	s.dial().expectHangUp()
	admitted.send(frames(hello))
	admitted.expect("")
}

func TestOneConnectionTooManyIsToldSoUntilAPlaceIsFree(t *testing.T) {
	eachNetwork(t, func(t *testing.T, address string) {
		s := start(t, address, limited(protocol.Limits{Sessions: 1}))
		first, second := s.playing(1), s.dial()
		second.send(frames(hello))
		second.expect(protocol.Limit)
		second.expectHangUp()
		_ = first.Close()
		eventually(t, "the place is free", func() bool { return s.hasRoom(1) })
	})
}

func TestStalledClientsHoldUpNobody(t *testing.T) {
	s := start(t, loopback, protocol.Config{Workers: 1})
	s.dial().send([]byte{0, 0})
	s.dial().send(append(header(100), 0x81))
	s.playing(8).send(frames(bigReply))
	s.playing(1).send(frames(m{"op": "act", "batch": 1, "agent": "ponderer"}))
	<-s.pondering
	c := s.playing(1)
	c.send(frames(m{"op": "rollout", "batch": 1, "agent": "random", "steps": 100}))
	c.expect("")
}

func TestAClientThatStallsInMidMessageIsDroppedAndFreesItsGames(t *testing.T) {
	for name, stream := range map[string][]byte{
		"in a header": {0, 0}, "in a request": append(header(100), 0x81), "in a reply": frames(bigReply),
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, "unix:"+socketPath(t), limited(protocol.Limits{Games: 8}), func(s *Server) { s.StallTimeout = 200 * time.Millisecond })
			s.playing(8).send(stream)
			eventually(t, "the games are free", func() bool { return s.hasRoom(8) })
		})
	}
}

func TestAnIdleClientIsKept(t *testing.T) {
	const timeout = 100 * time.Millisecond
	c := start(t, loopback, protocol.Config{}, func(s *Server) { s.StallTimeout = timeout }).playing(1)
	time.Sleep(3 * timeout)
	c.send(frames(hello))
	c.expect("")
}

func TestAClientThatVanishesInMidReplyFreesItsGames(t *testing.T) {
	eachNetwork(t, func(t *testing.T, address string) {
		s := start(t, address, limited(protocol.Limits{Games: 8}))
		c := s.playing(8)
		c.send(frames(bigReply))
		if _, err := io.ReadFull(c, make([]byte, 1000)); err != nil || s.hasRoom(1) {
			t.Fatal("the games were not in use:", err)
		}
		_ = c.Close()
		eventually(t, "the games are free", func() bool { return s.hasRoom(8) })
	})
}

func TestLongWorkStopsWhenItsClientGoes(t *testing.T) {
	eachNetwork(t, func(t *testing.T, address string) {
		s := start(t, address, limited(protocol.Limits{Games: 1}))
		for _, pipelined := range [][]byte{nil, framed(make([]byte, 1<<20))} {
			c := s.playing(1)
			c.send(append(frames(m{"op": "rollout", "batch": 1, "agent": "ponderer", "steps": 1}), pipelined...))
			<-s.pondering
			_ = c.Close()
			eventually(t, "the work has stopped", func() bool { return s.hasRoom(1) })
		}
	})
}

func TestAPanicFailsOneRequestAndKeepsTheConnection(t *testing.T) {
	c := start(t, loopback, protocol.Config{}).playing(64)
	c.send(frames(m{"op": "act", "batch": 1, "agent": "fumbler"}, m{"op": "act", "batch": 1, "agent": "random"}))
	c.expect(protocol.Internal)
	c.expect("")
}

func TestStoppingEndsEveryConnectionWhateverItIsDoing(t *testing.T) {
	eachNetwork(t, func(t *testing.T, address string) {
		s := start(t, address, protocol.Config{})
		idle, sending, receiving, working := s.playing(1), s.playing(1), s.playing(8), s.playing(1)
		sending.send(header(100))
		receiving.send(frames(bigReply))
		working.send(frames(m{"op": "act", "batch": 1, "agent": "ponderer"}))
		<-s.pondering
		s.stop()
		for _, c := range []raw{idle, sending, receiving, working} {
			c.expectHangUp()
		}
		again, err := net.Listen(wire.Network(s.Address()))
		if err != nil {
			t.Fatal("the address is still taken:", err)
		}
		_ = again.Close()
	})
}

func TestALargeBufferIsKeptOnlyWhileRepliesNeedIt(t *testing.T) {
	large, small := make([]byte, 8*keptBuffer), make([]byte, 100, keptBuffer)
	if &trim(large)[0] != &large[0] || cap(trim(large[:100])) > keptBuffer || &trim(small)[0] != &small[0] {
		t.Error("the wrong buffer was kept")
	}
}

func TestIdleConnectionsKeepNoLargeRequest(t *testing.T) {
	const size = 8 << 20
	s, request := start(t, loopback, protocol.Config{}), framed(bytes.Repeat([]byte{0xc1}, size))
	before := liveHeap()
	for range 4 {
		c := s.dial()
		c.send(request)
		c.expect(protocol.BadRequest)
	}
	if after := liveHeap(); after > before+size/2 {
		t.Errorf("four idle connections keep %d bytes", after-before)
	}
	runtime.KeepAlive(request)
}

func TestConnectionsShareTheMemoryForLargeRequestsAndGiveItBack(t *testing.T) {
	s := start(t, "unix:"+socketPath(t), limited(protocol.Limits{RequestMemory: 12 << 20}))
	large := frames(m{"op": "load", "name": "big", "policy": make([]byte, 8<<20)})
	stalled, c := s.dial(), s.playing(1)
	stalled.send(large[:len(large)-1]) // returns once the server has read all that the socket's buffer cannot hold
	c.send(slices.Concat(large, frames(hello), framed(bytes.Repeat([]byte(" "), 8<<20))))
	c.expect(protocol.Limit)
	c.expect("")
	if reply, err := wire.ReadFrame(c, nil, protocol.MaxReply); !bytes.HasPrefix(reply, []byte(`{"error":{"code":"limit"`)) {
		t.Fatalf("a JSON request got %q, %v", reply, err)
	}
	stalled.send(large[len(large)-1:])
	stalled.expect(protocol.BadRequest)
	c.send(large)
	c.expect(protocol.BadRequest)

	stalled.send(large[:len(large)-1])
	_ = stalled.Close()
	eventually(t, "a client that left has given its share back", func() bool {
		c.send(large)
		reply, _ := wire.ReadFrame(c, nil, protocol.MaxReply)
		return bytes.Contains(reply, []byte(protocol.BadRequest))
	})
}
