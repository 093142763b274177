package tabletop

import (
	"cmp"
	"context"
	"slices"

	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/rules"
)

// mostHints is the champion's choice and the next best.
const mostHints = 3

func (g *game) hint(ctx context.Context, decision int) (*guide.Advice, error) {
	if _, err := g.pending(decision); err != nil {
		return nil, err
	}
	if !g.table.advises(g.person) {
		return nil, refuse(protocol.NotFound, "there is no champion for this seat")
	}
	advice, err := guide.Advise(ctx, g.table.Adviser, g.live.Decision(), nil)
	if err != nil {
		return nil, err
	}
	// Orders that differ only in where they aim, or in trying to hide, may come to the same move.
	var distinct []guide.Choice
	for _, o := range advice.Options {
		if i := slices.IndexFunc(distinct, func(c guide.Choice) bool { return c.Words == o.Words }); i >= 0 {
			distinct[i].Probability += o.Probability
		} else {
			distinct = append(distinct, o)
		}
	}
	slices.SortStableFunc(distinct, func(a, b guide.Choice) int { return cmp.Compare(b.Probability, a.Probability) })
	advice.Options = distinct[:min(len(distinct), mostHints)]
	for i := range advice.Options {
		g.walkIfExposed(decision, &advice.Options[i])
	}
	return advice, nil
}

// walkIfExposed makes a walk of an order to hide that would fail, since a champion need not tell the two apart.
func (g *game) walkIfExposed(decision int, o *guide.Choice) {
	if o.Action.Kind != rules.Hide.String() {
		return
	}
	if preview, err := g.aim(decision, o.Action); err == nil && preview.Fails != "" {
		o.Action.Kind = rules.Move.String()
		o.Reasons = slices.DeleteFunc(o.Reasons, func(reason string) bool { return reason == preview.Fails })
	}
}
