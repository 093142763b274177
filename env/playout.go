package env

import (
	"context"
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// PlayOut plays a whole game from each seed between agents, one for each seat in order, and sets results. It encodes
// only what the agents ask for, so it is the fastest way to play a match.
//
// It uses the batch's memory and workers, but none of its other options, and every game must be reset afterwards.
func (b *Batch) PlayOut(ctx context.Context, agents []Agent, seeds []uint64, results []rules.Result) error {
	switch seats := len(b.scenario.spec.Seats); {
	case len(agents) != seats || slices.Contains(agents, nil):
		return invalid("each of the %d seats needs an agent", seats)
	case slices.ContainsFunc(agents, isRemote):
		return invalid("a remote agent plays only as a batch's opponent")
	case len(seeds) != len(b.games) || len(results) != len(b.games):
		return invalid("got %d seeds and room for %d results, for %d games", len(seeds), len(results), len(b.games))
	}
	var seated seating
	copy(seated[:], agents)
	match := newSetup(b.scenario, seated)
	_, err := b.change(ctx, len(b.games), func(w *worker, lo, hi int) error {
		for i := lo; i < hi; i++ {
			g := &b.games[i]
			g.setup, g.stage = match, unstarted
			g.adopt(b.scenario)
			g.Reset(seeds[i])
			b.step.Seat[i] = int8(rules.Nobody)
			if err := w.route(g); err != nil {
				return err
			}
		}
		err := w.reply()
		for i := lo; i < hi; i++ {
			g := &b.games[i]
			results[i], g.setup = g.Result(), g.next
			clear(g.obs)
			clear(g.mask)
		}
		return err
	})
	return err
}
