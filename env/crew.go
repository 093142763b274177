package env

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skirmish/skirmish/rules"
)

const (
	// maxChunk is the most games that a worker takes at once: enough rows to keep a network's kernels busy, and few
	// enough to stay in the second-level cache while opponents reply.
	maxChunk = 64
	// minChunk is the least work that repays waking another goroutine.
	minChunk = 8
	// chunksEach lets workers even out, since some games take far longer over a step than others.
	chunksEach = 4
)

// job does a call's work for items lo up to hi.
type job func(w *worker, lo, hi int) error

// crew shares each call among workers. The caller's goroutine is the first of them.
type crew struct {
	workers []*worker
	done    sync.WaitGroup

	// These describe the call in progress.
	ctx         context.Context
	job         job
	items, size int
	taken       atomic.Int64
	failure     atomic.Pointer[error]
}

func (c *crew) hire(b *Batch, workers int) {
	if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	for range min(workers, (len(b.games)+minChunk-1)/minChunk) {
		n := min(len(b.games), maxChunk)
		w := &worker{
			Batch: b, views: make([]rules.View, n), spareMenu: make([]rules.Action, b.scenario.spec.Actions),
			waiting: make([]*slot, 0, n), group: make([]*slot, 0, n),
			decisions: make([]*Decision, n), choices: make([]int32, n), moves: make([]rules.Action, n),
		}
		// A go statement allocates for any argument or receiver, so each worker's function is made once.
		w.help = func() {
			defer c.done.Done()
			c.work(w)
		}
		c.workers = append(c.workers, w)
	}
}

func (c *crew) run(ctx context.Context, items int, j job) error {
	c.ctx, c.job, c.items, c.size = ctx, j, items, maxChunk
	if len(c.workers) > 1 {
		c.size = min(max(items/(len(c.workers)*chunksEach), minChunk), maxChunk)
	}
	c.taken.Store(0)
	for i := 1; i < len(c.workers) && i*c.size < items; i++ {
		c.done.Add(1)
		go c.workers[i].help()
	}
	c.work(c.workers[0])
	c.done.Wait()
	c.ctx, c.job = nil, nil
	if failure := c.failure.Swap(nil); failure != nil {
		return *failure
	}
	return nil
}

func (c *crew) work(w *worker) {
	defer func() {
		if value := recover(); value != nil {
			c.fail(&PanicError{w.scenario.rules.Name(), value, debug.Stack()})
		}
	}()
	w.waiting = w.waiting[:0]
	for c.failure.Load() == nil {
		hi := int(c.taken.Add(int64(c.size)))
		if hi-c.size >= c.items {
			return
		}
		err := c.ctx.Err()
		if err == nil {
			err = c.job(w, hi-c.size, min(hi, c.items))
		}
		if err != nil {
			c.fail(err)
		}
	}
}

func (c *crew) fail(err error) { c.failure.CompareAndSwap(nil, &err) }

// gatherFinals overwrites all with the workers' finals. Their observations last until the workers' next job.
func (c *crew) gatherFinals(all []Final) []Final {
	all = slices.Delete(all, 0, len(all))
	for _, w := range c.workers {
		all = append(all, w.finals...)
		w.finals, w.finalObs, w.row = slices.Delete(w.finals, 0, len(w.finals)), w.finalObs[:0], 0
	}
	slices.SortFunc(all, func(a, b Final) int { return cmp.Or(a.Step-b.Step, a.Game-b.Game) })
	return all
}
