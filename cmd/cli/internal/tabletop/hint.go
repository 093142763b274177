package tabletop

import (
	"context"
	"math"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
)

// hintDraws is how often the adviser is asked. It draws its action by lot, and the hint is the likeliest of those drawn.
const hintDraws = 32

type hint struct {
	Action replay.Action  `json:"action"`
	Words  string         `json:"words"`
	Path   []replay.Point `json:"path"`
	// Chance is how often the adviser would choose the action, and Value the return that it expects.
	Chance float64 `json:"chance"`
	Value  float32 `json:"value"`
}

func (g *game) advises() bool { return g.adviser != nil && Agent{Agent: g.adviser}.plays(g.person) }

// hint asks about resampled games, whose luck owes nothing to the real game's seed.
func (g *game) hint(ctx context.Context, decision int) (*hint, error) {
	v, err := g.pending(decision)
	if err != nil {
		return nil, err
	}
	if !g.advises() {
		return nil, refuse(protocol.NotFound, "there is no champion for this seat")
	}
	asked, err := g.live.Decision().For(g.adviser)
	if err != nil {
		return nil, err
	}
	decisions := make([]*env.Decision, hintDraws)
	for i := range decisions {
		twin := new(env.Env)
		asked.Resample(uint64(i), twin)
		decisions[i] = twin.Decision()
	}
	actions, logp, value := make([]int32, hintDraws), make([]float32, hintDraws), make([]float32, hintDraws)
	if err := g.adviser.Evaluate(ctx, decisions, actions, logp, value); err != nil {
		return nil, err
	}
	best := slices.Index(logp, slices.Max(logp))
	a := decisions[best].Menu()[actions[best]]
	option, err := v.Decision.Allows(a)
	if err != nil {
		return nil, err
	}
	a.Target = option.Target
	words := label(v, option)
	if a.Kind.HasDestination() {
		words = render.Describe(v, a)
	}
	return &hint{replay.ActionOf(a), words, pathOf(v, a), math.Exp(float64(logp[best])), min(max(value[best], -1), 1)}, nil
}
