package tabletop

import (
	"context"

	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
)

// hint is the adviser's likeliest action.
type hint struct {
	Action  replay.Action  `json:"action"`
	Words   string         `json:"words"`
	Reasons []string       `json:"reasons"`
	Path    []replay.Point `json:"path"`
	// Chance is how often the adviser would choose the action, and Value the return that it expects.
	Chance float64 `json:"chance"`
	Value  float32 `json:"value"`
}

func (g *game) advises() bool { return g.adviser != nil && Agent{Agent: g.adviser}.plays(g.person) }

func (g *game) hint(ctx context.Context, decision int) (*hint, error) {
	if _, err := g.pending(decision); err != nil {
		return nil, err
	}
	if !g.advises() {
		return nil, refuse(protocol.NotFound, "there is no champion for this seat")
	}
	advice, err := guide.Advise(ctx, g.adviser, g.live.Decision(), nil)
	if err != nil {
		return nil, err
	}
	best := advice.Options[0]
	aim, err := g.aim(decision, best.Action)
	if err != nil {
		return nil, err
	}
	return &hint{best.Action, best.Words, best.Reasons, aim.Path, best.Probability, advice.Value}, nil
}
