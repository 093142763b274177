package env

import (
	"context"

	"github.com/skirmish/skirmish/rules"
)

// Snapshot copies the whole batch, and returns a function that puts it back as it is now: every game with its coming
// dice, history, opponents and later episodes, and the Step, less its rewards, flags and finals. The function may be
// called any number of times.
func (b *Batch) Snapshot() (restore func()) {
	saved := new(backup)
	saved.take(b)
	return func() { saved.restore(b) }
}

// Try calls f, and if that fails puts the batch back as [Batch.Snapshot] would. It keeps its copy of the games for the
// next call, which is then several times faster. Calls must not be nested.
func (b *Batch) Try(f func() error) error {
	b.backup.take(b)
	defer b.backup.forget()
	err := f()
	if err != nil {
		b.backup.restore(b)
	}
	return err
}

// CopyFrom gives a new batch all that [Batch.Snapshot] keeps of another, which must have its scenario, size and options.
func (b *Batch) CopyFrom(other *Batch) *Step {
	for i := range b.games {
		g, from := &b.games[i], &other.games[i]
		own := g.Env
		*g = *from
		g.Env, g.footprint, g.answered = own, [4][]byte{}, 0
		if from.game != nil {
			g.copyAs(from.scenario, &from.Env)
			g.known = from.known &^ viewPart
			copy(g.menu, from.menu)
		}
	}
	b.step.copyPosition(&other.step)
	b.ledger.total = other.ledger.total
	return &b.step
}

type backup struct {
	slots    []savedSlot
	step     Step
	recorded int
}

type savedSlot struct {
	// slot still points at its rows in the batch, so it is fit only to be put back there.
	slot    slot
	history history
	menu    []rules.Action
	// game was made by scenario.
	game     rules.Game
	scenario *Scenario
}

func (k *backup) take(b *Batch) {
	resize(&k.slots, len(b.games))
	// Copying fails only if a game panics, and then there is nothing to go back to.
	if err := b.crew.run(context.Background(), len(b.games), func(_ *worker, lo, hi int) error {
		for i := lo; i < hi; i++ {
			k.slots[i].take(&b.games[i])
		}
		return nil
	}); err != nil {
		panic(err)
	}
	k.step.copyPosition(&b.step)
	k.step.copyFlags(&b.step)
	k.recorded = b.ledger.total
}

func (s *savedSlot) take(g *slot) {
	s.slot, s.menu = *g, append(s.menu[:0], g.menu...)
	s.slot.known &^= viewPart // the view was on loan
	s.slot.footprint = [4][]byte{}
	if g.history != nil {
		s.history = *g.history
		s.slot.history = &s.history
	}
	if g.game != nil {
		if s.scenario != g.scenario {
			s.scenario, s.game = g.scenario, g.scenario.rules.NewGame()
		}
		s.game.CopyFrom(g.game)
		s.slot.game = s.game
	}
}

func (k *backup) restore(b *Batch) {
	for i := range b.games {
		g, s := &b.games[i], &k.slots[i]
		*g = s.slot
		copy(g.menu, s.menu)
		if g.history != nil {
			g.history = s.history.clone()
		}
		if g.game != nil {
			g.game = g.scenario.rules.NewGame()
			g.game.CopyFrom(s.game)
		}
	}
	b.step.copyPosition(&k.step)
	if b.clearFlags(0, len(b.games)); b.step.Waits() { // the call that earned them is not over
		b.step.copyFlags(&k.step)
	}
	b.DropFinals()
	b.ledger.total = k.recorded
}

// forget lets go of the opponents and histories, which the batch may have done with.
func (k *backup) forget() {
	for i := range k.slots {
		k.slots[i].slot, k.slots[i].history = slot{}, history{}
	}
}

// copyPosition copies the tensors that last from one call to the next, in place if they have room.
func (s *Step) copyPosition(from *Step) {
	s.Obs, s.Mask, s.Seat = append(s.Obs[:0], from.Obs...), append(s.Mask[:0], from.Mask...), append(s.Seat[:0], from.Seat...)
	s.AllObs, s.FullObs = append(s.AllObs[:0], from.AllObs...), append(s.FullObs[:0], from.FullObs...)
}

func (s *Step) copyFlags(from *Step) {
	s.Reward, s.Illegal = append(s.Reward[:0], from.Reward...), append(s.Illegal[:0], from.Illegal...)
	s.Terminated, s.Truncated = append(s.Terminated[:0], from.Terminated...), append(s.Truncated[:0], from.Truncated...)
}
