package env

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// Snapshot copies the whole batch, and returns a function that puts it back as it is now: every game with its coming
// dice, history, opponents and later episodes, and the Step, less its rewards, flags and finals. The function may be
// called any number of times.
func (b *Batch) Snapshot() (restore func()) {
	games, menus := make([]slot, len(b.games)), make([][]rules.Action, len(b.games))
	for i := range b.games {
		games[i], menus[i] = b.games[i].detached(), slices.Clone(b.games[i].menu)
	}
	step := Step{
		Obs: slices.Clone(b.step.Obs), Mask: slices.Clone(b.step.Mask), Seat: slices.Clone(b.step.Seat),
		AllObs: slices.Clone(b.step.AllObs), FullObs: slices.Clone(b.step.FullObs),
	}
	return func() {
		for i := range b.games {
			b.games[i] = games[i].detached()
			copy(b.games[i].menu, menus[i])
		}
		copy(b.step.Obs, step.Obs)
		copy(b.step.Mask, step.Mask)
		copy(b.step.Seat, step.Seat)
		copy(b.step.AllObs, step.AllObs)
		copy(b.step.FullObs, step.FullObs)
		b.clearFlags(0, len(b.games))
		b.step.Final = b.step.Final[:0]
	}
}

// detached returns a copy with a game and a history of its own. It still points at the slot's rows in the batch, so it
// is fit only to be put back there.
func (g *slot) detached() slot {
	c := *g
	c.known &^= viewPart // the view was on loan
	c.footprint = [4][]byte{}
	if g.game != nil {
		c.game = g.scenario.rules.NewGame()
		c.game.CopyFrom(g.game)
	}
	if g.history != nil {
		c.history = g.history.clone()
	}
	return c
}
