package ppo

import (
	"runtime"
	"time"
)

// patience is how long a core polls before it sleeps. The shards meet three times in a minibatch, and waking a
// sleeping core, above all a virtual one, can take longer than the job that it is woken for.
const patience = time.Millisecond

// A crew works on all of a learner's shards at once. The first is its caller's, and each other has a goroutine.
type crew struct {
	first    *shard
	jobs     []chan func(*shard)
	done     chan func(*shard)
	patience time.Duration
}

func muster(shards []shard) *crew {
	c := &crew{first: &shards[0], done: make(chan func(*shard), len(shards))}
	if len(shards) <= runtime.GOMAXPROCS(0) { // or else polling would hold up the shard that is waited for
		c.patience = patience
	}
	for i := 1; i < len(shards); i++ {
		jobs := make(chan func(*shard), 1)
		c.jobs = append(c.jobs, jobs)
		go func() {
			for job := c.await(jobs); job != nil; job = c.await(jobs) {
				job(&shards[i])
				c.done <- job
			}
		}()
	}
	return c
}

// each returns when job has been done on every shard.
func (c *crew) each(job func(*shard)) {
	for _, jobs := range c.jobs {
		jobs <- job
	}
	job(c.first)
	for range c.jobs {
		c.await(c.done)
	}
}

func (c *crew) await(from <-chan func(*shard)) func(*shard) {
	for start := time.Now(); time.Since(start) < c.patience; {
		select {
		case job := <-from:
			return job
		default:
		}
	}
	return <-from
}

func (c *crew) dismiss() {
	for _, jobs := range c.jobs {
		close(jobs)
	}
}
