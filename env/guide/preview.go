package guide

import (
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// Preview is a [rules.Preview] in inches and words, as the protocol sends it.
type Preview struct {
	// Words tell what would really happen, so a failed order to hide reads as a move.
	Words string `json:"words"`
	// Fails says why the order cannot do what it says whatever the dice, in a clause. It is then the first of Facts too.
	// Such an order is legal, and spends the turn.
	Fails string   `json:"fails,omitempty"`
	Facts []string `json:"facts"`
	// End is the last point of the path, if there is one.
	End          *replay.Point  `json:"end,omitempty"`
	Path         []replay.Point `json:"path"`
	Length       float64        `json:"length"`
	Odds         rules.Odds     `json:"odds"`
	Estimated    bool           `json:"estimated"`
	Hidden       bool           `json:"hidden"`
	InCover      bool           `json:"in_cover"`
	Interceptors []rules.ID     `json:"interceptors,omitempty"`
	Chargers     []rules.ID     `json:"chargers,omitempty"`
	Watchers     []rules.ID     `json:"watchers,omitempty"`
	Targets      []rules.ID     `json:"targets,omitempty"`
}

// Foresee previews an action. If the decision does not allow it, the error is that of [Check].
func Foresee(d *env.Decision, a rules.Action) (*Preview, error) {
	v := d.View()
	if err := Check(v, a); err != nil {
		return nil, err
	}
	p := d.Scenario().Preview(v, a)
	out := &Preview{
		Fails: plain.Text(p.Fails), Path: make([]replay.Point, len(p.Path)), Length: p.Length().Inches(), Odds: p.Odds, Estimated: p.Estimated,
		Hidden: p.Hidden, InCover: p.InCover, Interceptors: p.Interceptors, Chargers: p.Chargers, Watchers: p.Watchers, Targets: p.Targets,
	}
	out.Words, out.Facts = render.Explain(v, a, &p)
	for i, at := range p.Path {
		out.Path[i] = replay.PointOf(at)
		out.End = &out.Path[i]
	}
	return out, nil
}
