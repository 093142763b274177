package server

import (
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skirmish/skirmish/env/client"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/protocol"
)

const (
	soakClients = 100
	soakPests   = 8
	soakGames   = 4
	// soakSteps is how far each client plays before it starts again, which keeps the run alone short.
	soakSteps = 120
	// soakSlack is the heap that the runtime may keep for the goroutines that it once had.
	soakSlack = 1 << 20
)

// TestSoak runs for two seconds, or for as long as SKIRMISH_SOAK says, such as 1m.
func TestSoak(t *testing.T) {
	duration := 2 * time.Second
	if text := os.Getenv("SKIRMISH_SOAK"); text != "" {
		var err error
		if duration, err = time.ParseDuration(text); err != nil {
			t.Fatal("SKIRMISH_SOAK:", err)
		}
	}
	const games = 4096
	s := start(t, loopback, limited(protocol.Limits{Games: games, Sessions: 1024}))
	var alone [soakClients][]uint32
	for i := range alone {
		err := play(t.Context(), s.Address(), i, func(_ int, sum uint32) bool {
			alone[i] = append(alone[i], sum)
			return len(alone[i]) < soakSteps
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	goroutines, heap := runtime.NumGoroutine(), liveHeap()

	var crowd sync.WaitGroup
	var steps, pesterings atomic.Int64
	until := time.Now().Add(duration)
	for i := range soakClients {
		crowd.Go(func() {
			err := play(t.Context(), s.Address(), i, func(step int, sum uint32) bool {
				steps.Add(1)
				if sum != alone[i][step] {
					t.Errorf("client %d got another game than it does alone, at step %d", i, step)
				}
				return !t.Failed() && time.Now().Before(until)
			})
			if err != nil {
				t.Errorf("client %d: %v", i, err)
			}
		})
	}
	for i := range soakPests {
		crowd.Go(func() {
			// Each pest does one thing over and over, with a pause so as not to use up the machine's ports.
			for rng := rand.New(rand.NewPCG(uint64(i), 0)); time.Now().Before(until); time.Sleep(20 * time.Millisecond) {
				if err := pester(s.Address(), i, rng); err != nil {
					t.Errorf("pest %d: %v", i, err)
					return
				}
				pesterings.Add(1)
			}
		})
	}
	crowd.Wait()

	eventually(t, "the goroutines have ended", func() bool { return runtime.NumGoroutine() <= goroutines })
	eventually(t, "the memory is free", func() bool { return liveHeap() <= heap+soakSlack })
	t.Logf("%d steps beside %d bad connections; the heap went from %d to %d bytes", steps.Load(), pesterings.Load(), heap, liveHeap())
	if !s.hasRoom(games) {
		t.Error("some games are still counted")
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// play plays client i's games over and over, and gives a checksum of each step until goOn has had enough.
func play(ctx context.Context, address string, i int, goOn func(step int, sum uint32) bool) error {
	c, err := client.Dial(ctx, address, "")
	if err != nil {
		return err
	}
	defer c.Close()
	scenarios := c.Hello().Scenarios
	b, err := c.Make(ctx, scenarios[i%len(scenarios)], soakGames, client.Options{MaxSteps: soakSteps / 2})
	if err != nil {
		return err
	}
	actions, rng := make([]int32, soakGames), rand.NewPCG(0, 0)
	for n := 0; ; n = (n + 1) % soakSteps {
		var step *client.Step
		if n == 0 {
			rng.Seed(uint64(i), 0)
			step, err = b.Reset(ctx, uint64(i))
		} else {
			step, err = b.Step(ctx, actions)
		}
		if err != nil {
			return err
		}
		sum := crc32.ChecksumIEEE(fmt.Append(wire.Pack(nil, step.Obs), string(step.Mask), step.Seat, step.Reward, step.Final))
		if !goOn(n, sum) {
			return nil
		}
		width := b.Spec().Actions
		for game := range actions {
			for actions[game] = int32(rng.Uint64() % uint64(width)); step.Mask[game*width+int(actions[game])] == 0; {
				actions[game]--
			}
		}
	}
}

// pester opens a connection, misbehaves in one of soakPests ways, and drops it.
func pester(address string, way int, rng *rand.Rand) error {
	conn, err := net.Dial(wire.Network(address))
	if err != nil {
		return err
	}
	defer conn.Close()
	noise := make([]byte, 1+rng.IntN(2000))
	for i := range noise {
		noise[i] = byte(rng.Uint32())
	}
	rollout := func(agent string, steps int) []byte {
		return frames(append(opening(8), m{"op": "rollout", "batch": 1, "agent": agent, "steps": steps})...)
	}
	misdeed := [soakPests]struct {
		stream []byte
		reads  int64
	}{
		{noise, 0},
		{framed(noise), 1},
		{append(header(protocol.MaxRequest), noise...), 0},
		{framed(bytes.Repeat([]byte{0x91}, 100_000)), 1},
		{framed([]byte{0x81, 0xa1, 'a', 0xc6, 0xff, 0xff, 0xff, 0xff, 0, 0}), 1},
		{rollout("random", 100), 100_000}, // leaves in mid-reply
		{rollout("scripted", 20_000), 1},  // leaves in mid-work
		{append(rollout("fumbler", 1), 0, 0), 1},
	}[way]
	_ = conn.SetDeadline(time.Now().Add(patience))
	if _, err := conn.Write(misdeed.stream); err != nil {
		return err
	}
	_, err = io.CopyN(io.Discard, conn, misdeed.reads)
	return err
}
