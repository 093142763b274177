package env_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
)

// BenchmarkDecision times a random decision with its observation, mask and share of resets, in a single Env and in
// batches. The ratio of the two is the batch's overhead.
func BenchmarkDecision(b *testing.B) {
	random := agents.Random()
	for _, s := range catalogue(b) {
		if !s.shipped {
			continue
		}
		b.Run(s.name+"/env", func(b *testing.B) {
			e, actions, ctx := env.New(s.Scenario), []int32{0}, b.Context()
			decisions := []*env.Decision{e.Decision()}
			for b.Loop() {
				e.Obs()
				must(0, random.Act(ctx, decisions, actions))
				if must(0, e.Step(int(actions[0]))); e.Over() {
					e.Reset(e.Seed() + 1)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N), "ns/decision")
		})
		for _, size := range []struct{ games, workers int }{{256, 1}, {4096, 1}, {4096, 0}} {
			b.Run(fmt.Sprintf("%s/games=%d/workers=%d", s.name, size.games, size.workers), func(b *testing.B) {
				before := liveBytes()
				batch, _ := started(b, s.Scenario, size.games, env.Options{Workers: size.workers})
				actions := make([]int32, size.games)
				step := func() {
					must(0, batch.Act(b.Context(), random, actions))
					must(batch.Step(b.Context(), actions))
				}
				for range 100 { // past the set-up, which all games begin in together
					step()
				}
				held := liveBytes() - before
				for b.Loop() {
					step()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size.games), "ns/decision")
				b.ReportMetric(held/float64(size.games), "B/game")
			})
		}
	}
}

// BenchmarkEncodings steps a batch of each encoding by turns, and reports the pace of entities as a share of flat's.
func BenchmarkEncodings(b *testing.B) {
	const size, burst = 256, 50
	random := agents.Random()
	for _, s := range catalogue(b) {
		b.Run(s.name, func(b *testing.B) {
			flat, _ := started(b, s.Scenario, size, env.Options{Workers: 1})
			other, _ := started(b, general(s.Scenario), size, env.Options{Workers: 1})
			var spent [2]time.Duration
			actions := make([]int32, size)
			for b.Loop() {
				for i, batch := range []*env.Batch{flat, other} {
					start := time.Now()
					for range burst {
						must(0, batch.Act(b.Context(), random, actions))
						must(batch.Step(b.Context(), actions))
					}
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(spent[0])/float64(spent[1]), "entities/flat")
		})
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
