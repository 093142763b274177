package ppo

import (
	"runtime"
	"testing"
	"time"
)

func TestCrewFinishesEachJobOnEveryShardBeforeTheNext(t *testing.T) {
	for _, n := range []int{1, 2, runtime.GOMAXPROCS(0) + 1} {
		shards := make([]shard, n)
		c := muster(shards)
		for round := range 3 * n {
			c.each(func(s *shard) {
				if s == &shards[round%n] && round < n {
					time.Sleep(2 * patience) // the others stop polling, and sleep
				}
				s.end++
			})
			for i, s := range shards {
				if s.end != round+1 {
					t.Fatalf("after %d jobs, shard %d of %d has done %d", round+1, i, n, s.end)
				}
			}
		}
		c.dismiss()
	}
}
