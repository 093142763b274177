package guide

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// draws is how often an agent that does not give its probabilities is asked.
const draws = 16

// Advice is what an agent makes of a decision.
type Advice struct {
	// Options has the likeliest first.
	Options []Choice `json:"options"`
	// Value is the return that an [env.Critic] expects, from -1 to 1. For any other agent it is [env.Potential].
	Value float32 `json:"value"`
	// Exact is set if the probabilities are the agent's own, and not the shares of some draws.
	Exact bool `json:"exact"`
}

// Choice is an action, with how likely an agent is to take it.
type Choice struct {
	Action      replay.Action `json:"action"`
	Words       string        `json:"words"`
	Probability float64       `json:"probability"`
	// Reasons are facts about the action, which the engine works out: no agent is asked why.
	Reasons []string `json:"reasons"`
}

type weighed struct {
	action      rules.Action
	probability float64
}

// Advise ranks the actions of an agent's own encoding. If any are given it ranks those instead, each by the agent's nearest,
// and an illegal one gives an error that wraps [rules.ErrIllegal]. The agent is shown only resampled games.
func Advise(ctx context.Context, agent env.Agent, d *env.Decision, actions []rules.Action) (*Advice, error) {
	v := d.View()
	for _, a := range actions {
		if err := Check(v, a); err != nil {
			return nil, err
		}
	}
	asked, err := d.For(agent)
	if err != nil {
		return nil, err
	}
	twin := resample(asked, 0)
	advice := &Advice{Options: []Choice{}, Value: env.Potential(v)}
	if critic, ok := agent.(env.Critic); ok {
		var value [1]float32
		critic.Values(d.Seat(), twin.Obs(), value[:])
		advice.Value = float32(finite(value[0], 1))
	}
	var ranked []weighed
	if policy, ok := agent.(scorer); ok {
		ranked, advice.Exact = softmax(policy, twin), true
	} else if ranked, err = poll(ctx, agent, asked); err != nil {
		return nil, err
	}
	if ranked = merge(v, ranked); actions != nil {
		ranked = nearest(v, ranked, actions)
	}
	slices.SortStableFunc(ranked, func(a, b weighed) int { return cmp.Compare(b.probability, a.probability) })
	var stay rules.Preview
	if _, ok := v.Decision.Find(rules.Hold); ok {
		stay = d.Scenario().Preview(v, rules.Action{Kind: rules.Hold})
	}
	for _, w := range ranked {
		p := d.Scenario().Preview(v, w.action)
		words, _ := render.Explain(v, w.action, &p)
		reasons := append([]string{}, render.Reasons(v, w.action, &p, &stay)...)
		if w.action.Kind == rules.Hold {
			reasons = append(reasons, passedUp(d)...)
		}
		advice.Options = append(advice.Options, Choice{replay.ActionOf(w.action), words, w.probability, reasons})
	}
	return advice, nil
}

// passedUp tells of the most harmful attack that holding declines, or of why there is none.
func passedUp(d *env.Decision) []string {
	v, most := d.View(), -1.0
	var clause []string
	for _, o := range v.Decision.Options {
		if o.Target == rules.None || o.Kind.Own() || o.Kind == rules.Choose {
			continue
		}
		a := rules.Action{Kind: o.Kind, Target: o.Target}
		p := d.Scenario().Preview(v, a)
		if _, facts := render.Explain(v, a, &p); harm(&p.Odds) > most && len(facts) > 0 {
			most = harm(&p.Odds)
			clause = []string{"passes up the chance to " + render.Describe(v, a) + " (" + strings.Join(facts[:min(len(facts), 3)], "; ") + ")"}
		}
	}
	if q := v.Decision.Question; clause == nil && (q == rules.AskShoot || q == rules.AskCharge || q == rules.AskCast) {
		return []string{"there is no target"}
	}
	return clause
}

// harm ranks the odds of one decision's attacks.
func harm(o *rules.Odds) float64 {
	switch {
	case o.WoundsDealt != nil:
		return *o.WoundsDealt
	case o.Dealt == nil:
		return 0
	}
	sum := 2*o.Dealt.OutOfAction + o.Dealt.Stunned + o.Dealt.KnockedDown + o.Dealt.Wounded + o.Dealt.Hindered
	if o.Arrives != nil {
		sum *= *o.Arrives
	}
	return sum
}

func resample(d *env.Decision, seed uint64) *env.Decision {
	twin := new(env.Env)
	d.Resample(seed, twin)
	return twin.Decision()
}

// finite keeps a network's output within a bound, since finite weights can still overflow. A NaN counts as the least.
func finite(x, bound float32) float64 {
	if math.IsNaN(float64(x)) {
		x = -bound
	}
	return float64(min(max(x, -bound), bound))
}

// A scorer draws its actions from the softmax of its logits.
type scorer interface {
	Logits(seat rules.Seat, obs []int8, logits []float32)
}

func softmax(policy scorer, d *env.Decision) (all []weighed) {
	logits := make([]float32, d.Scenario().Spec().Actions)
	policy.Logits(d.Seat(), d.Obs(), logits)
	top, sum := math.Inf(-1), 0.0
	for i, a := range d.Menu() {
		if logit := finite(logits[i], math.MaxFloat32); a.Kind != 0 {
			all, top = append(all, weighed{a, logit}), max(top, logit)
		}
	}
	for i := range all {
		all[i].probability = math.Exp(all[i].probability - top)
		sum += all[i].probability
	}
	for i := range all {
		all[i].probability /= sum
	}
	return all
}

func poll(ctx context.Context, agent env.Agent, d *env.Decision) (all []weighed, err error) {
	twins, drawn := make([]*env.Decision, draws), make([]rules.Action, draws)
	for i := range twins {
		twins[i] = resample(d, uint64(i))
	}
	if err := cmp.Or(new(env.Interpreter).Ask(ctx, agent, twins, drawn), ctx.Err()); err != nil {
		return nil, err
	}
	for _, a := range twins[0].Menu() {
		if a.Kind != 0 {
			all = append(all, weighed{a, 0})
		}
	}
	for _, a := range drawn {
		all = append(all, weighed{a, 1.0 / draws})
	}
	return all, nil
}

// merge adds up the entries that stand for the same action.
func merge(v *rules.View, all []weighed) (distinct []weighed) {
	for _, w := range all {
		w.action = Tidy(v, w.action)
		if i := slices.IndexFunc(distinct, func(o weighed) bool { return o.action == w.action }); i >= 0 {
			distinct[i].probability += w.probability
		} else {
			distinct = append(distinct, w)
		}
	}
	return distinct
}

// nearest gives each action the probability of the nearest of an agent's own, or 0 if it has none like it.
func nearest(v *rules.View, own []weighed, actions []rules.Action) (given []weighed) {
	menu := []rules.Action{{}} // Nearest gives 0 for none
	for _, w := range own {
		menu = append(menu, w.action)
	}
	for _, a := range actions {
		w := weighed{action: Tidy(v, a)}
		if i := entities.Nearest(v, w.action, menu); i > 0 {
			w.probability = own[i-1].probability
		}
		given = append(given, w)
	}
	return given
}
