package tabletop

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/rules"
)

// The prices of an undo.
const (
	free     = "free"
	takeBack = "take_back"
)

// undoPrice is empty if there is nothing to undo. It goes by what the person has seen, so that it tells no secret itself.
func (g *game) undoPrice() string {
	if !g.secret() || len(g.Orders) == 0 {
		return ""
	}
	since := g.pauses[g.Orders[len(g.Orders)-1]:]
	var v rules.View
	g.live.View(g.person, &v)
	rival := func(seat rules.Seat) bool { return seat != g.person && seat != rules.Nobody }
	tells := func(e rules.Event) bool {
		return e.Audience.Has(g.person) &&
			(e.Type == rules.Rolled || e.Type == rules.Began && rival(e.Seat) || e.Model != rules.None && rival(v.Models[e.Model].Seat))
	}
	answered := slices.ContainsFunc(since[:len(since)-1], func(p pause) bool { return rival(p.seat) })
	if answered || slices.ContainsFunc(g.live.Events()[since[0].events:], tells) {
		return takeBack
	}
	return free
}

// undo goes back to before the person's last order, at no more than the price that he agreed to.
func (g *game) undo(ctx context.Context, decision int, agreed string) error {
	price := g.undoPrice()
	switch {
	case price == "" || decision != g.Decided:
		return refuse(protocol.IllegalAction, "there is no such order to undo")
	case price == takeBack && agreed != takeBack:
		return refuse(protocol.IllegalAction, "play has gone on since that order, so undoing it is now a take-back")
	}
	r, kept := g.recording(), g.Orders[len(g.Orders)-1]
	r.Actions, r.Reseeds = r.Actions[:kept], slices.Clone(r.Reseeds)
	// Earlier take-backs move back too. To drop one would wipe its mark, and bring back dice that have been seen.
	for i := range r.Reseeds {
		r.Reseeds[i].After = min(r.Reseeds[i].After, kept)
	}
	if price == takeBack {
		r.Reseeds = append(r.Reseeds, freshDice(kept, true))
	}
	if err := g.reenact(ctx, r); err != nil {
		return err
	}
	g.Orders = g.Orders[:len(g.Orders)-1]
	g.Decided++
	g.Edition++
	return nil
}

// freshDice owes nothing to Config.Seed, whose games can be played elsewhere to learn their dice.
func freshDice(after int, takeBack bool) env.Reseed {
	return env.Reseed{After: after, Seed: rand.Uint64(), TakeBack: takeBack}
}

// branch returns a new game that goes on, with fresh dice, from the last decision before a viewer's place in this one.
func (g *game) branch(ctx context.Context, viewer rules.Seat, position int, players []string) (*game, error) {
	switch {
	case g.secret():
		return nil, errSecret
	case g.live == nil || g.table == nil:
		return nil, refuse(protocol.NotFound, "today's rules cannot play this game on")
	}
	seated, err := g.table.seat(players, g.seats)
	if err != nil {
		return nil, err
	}
	r := g.recording()
	positions, kept := g.positions(viewer, r.Events), 0
	for i, p := range g.pauses {
		if p.seat != rules.Nobody && positions[i] <= position && positions[i] > positions[kept] {
			kept = i
		}
	}
	r.Actions = r.Actions[:kept]
	r.Reseeds = slices.DeleteFunc(slices.Clone(r.Reseeds), func(r env.Reseed) bool { return r.After > kept })
	r.Reseeds = append(r.Reseeds, freshDice(kept, false))
	return newGame(ctx, g.name, g.table, seated, r)
}
