package tabletop

import (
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
	advice.Options = advice.Options[:min(len(advice.Options), mostHints)]
	// A champion need not tell a walk from an order to hide that will fail, but a person should be given the walk.
	for i := range advice.Options {
		o := &advice.Options[i]
		if o.Action.Kind != rules.Hide.String() {
			continue
		}
		if preview, err := g.aim(decision, o.Action); err == nil && preview.Fails != "" {
			o.Action.Kind = rules.Move.String()
			o.Reasons = slices.DeleteFunc(o.Reasons, func(reason string) bool { return reason == preview.Fails })
		}
	}
	return advice, nil
}
