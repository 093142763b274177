package arena

import (
	"cmp"
	"context"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

const (
	// A table plays 1<<maxScale games at once at most, which is enough to keep a network's kernels busy.
	maxScale = 6
	// brisk is how soon a table must finish its games to be given twice as many.
	brisk = 50 * time.Millisecond
)

// A pace is the logarithm of how many of a pair's games a table plays at once. It rises from 0 while they are quick,
// so that a slow agent keeps every core busy and reports each game. No result depends on it.
type pace struct{ scale atomic.Int32 }

// A table is one worker's batches, one of each size.
type table [maxScale + 1]*env.Batch

// A hall shares games among its tables.
type hall struct {
	scenario *env.Scenario
	options  Options
	tables   []table
}

func newHall(s *env.Scenario, options Options) (*hall, error) {
	workers := options.Workers
	if workers < 0 {
		return nil, configs.Errorf("", "a match cannot have %d workers", workers)
	} else if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &hall{s, options, make([]table, min(workers, options.Games, blockSize))}, nil
}

// play sets results to those of the match's games from the first on, with an agent in each seat.
func (h *hall) play(caller context.Context, seated []env.Agent, p *pace, first int, results []rules.Result) error {
	for _, agent := range seated {
		if _, ok := agent.(interface{ WantsBatches() }); ok { // it is slow for want of a batch
			p.scale.Store(maxScale)
		}
	}
	ctx, fail := context.WithCancelCause(caller)
	defer fail(nil)
	var (
		mu       sync.Mutex
		taken    int
		playing  sync.WaitGroup
		finished = make(chan int, len(results))
	)
	take := func() (from, scale int) {
		mu.Lock()
		defer mu.Unlock()
		if taken == len(results) {
			return 0, -1
		}
		from, scale = taken, min(int(p.scale.Load()), bits.Len(uint(len(results)-taken))-1)
		taken += 1 << scale
		return from, scale
	}
	for t := range h.tables {
		playing.Go(func() {
			for from, scale := take(); scale >= 0; from, scale = take() {
				start := time.Now()
				if err := h.playAt(ctx, &h.tables[t][scale], seated, first+from, results[from:][:1<<scale]); err != nil {
					fail(err)
					return
				}
				if time.Since(start) < brisk {
					p.scale.CompareAndSwap(int32(scale), int32(min(scale+1, maxScale)))
				}
				finished <- 1 << scale
			}
		})
	}
	go func() {
		playing.Wait()
		close(finished)
	}()
	for games := range finished {
		if h.options.Progress != nil {
			h.options.Progress(games)
		}
	}
	return cmp.Or(caller.Err(), context.Cause(ctx))
}

func (h *hall) playAt(ctx context.Context, batch **env.Batch, seated []env.Agent, first int, results []rules.Result) (err error) {
	if *batch == nil {
		if *batch, err = env.NewBatch(h.scenario, len(results), env.Options{Workers: 1}); err != nil {
			return err
		}
	}
	seeds := make([]uint64, len(results))
	for i := range seeds {
		seeds[i] = env.GameSeed(h.options.Seed, first+i)
	}
	return (*batch).PlayOut(ctx, seated, seeds, results)
}
