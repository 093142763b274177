package search_test

import (
	"testing"
	"time"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
)

// BenchmarkDecision times the default search as it plays itself.
func BenchmarkDecision(b *testing.B) {
	for _, entry := range env.Catalogue() {
		b.Run(entry.Name, func(b *testing.B) {
			s := must(env.Load(entry.Name))
			a, e, action := must(agents.Named("search", s)), env.New(s), []int32{0}
			var slowest time.Duration
			for b.Loop() {
				if e.Over() {
					e.Reset(e.Seed() + 1)
				}
				start := time.Now()
				must(0, a.Act(b.Context(), []*env.Decision{e.Decision()}, action))
				slowest = max(slowest, time.Since(start))
				must(0, e.Step(int(action[0])))
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}
