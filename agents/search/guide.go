package search

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// A guide proposes actions, plays the simulations, and rates the positions in them.
type guide interface {
	// rank sets a prior for every legal action, in logits. The highest is the choice without a search.
	rank(ctx context.Context, d *env.Decision, priors []float32) error
	// play sets an action for each decision, and the return that the deciding seat may expect.
	play(ctx context.Context, decisions []*env.Decision, actions []int32, values []float32) error
	style(v *rules.View) *style
}

// sharpening is the temperature at which a policy's logits become priors.
const sharpening = 0.5

// network is a policy as a guide.
type network struct{ *policy.Agent }

func (network) style(v *rules.View) *style {
	if movesOneWarrior(v) {
		return &glance
	}
	return &study
}

// rank adds Gumbel noise to the logits, which makes the highest a sample from the sharpened policy. So where the search
// learns nothing, equal choices stay equally likely, as a bluff needs.
func (n network) rank(_ context.Context, d *env.Decision, priors []float32) error {
	n.Logits(d.Seat(), d.Obs(), priors)
	seed := draw(d.Luck(), forCandidates)
	for i, legal := range d.Mask() {
		if legal != 0 {
			priors[i] -= sharpening * float32(math.Log(-math.Log(uniform(draw(seed, i)))))
		}
	}
	return nil
}

func (n network) play(ctx context.Context, decisions []*env.Decision, actions []int32, values []float32) error {
	return n.Evaluate(ctx, decisions, actions, nil, values)
}

// uniform maps random bits to a number strictly between 0 and 1.
func uniform(bits uint64) float64 { return (float64(bits>>12) + 0.5) / (1 << 52) }

// script is any other agent as a guide.
type script struct {
	env.Agent
	// family gives actions such as walk_0 to walk_15 the index of the first of them.
	family []int
	// shipped is unset in a user's own scenario, where moves may be all that there is to decide.
	shipped bool
}

func newScript(a env.Agent, scenario *env.Scenario) script {
	actions := scenario.Spec().ActionNames
	s, first := script{a, make([]int, len(actions)), scenario.Config() != nil}, map[string]int{}
	for i, name := range actions {
		stem := name // no two options of the entities encoding are alike
		if scenario.Spec().Encoding == env.Flat {
			stem = strings.TrimRight(name, "0123456789")
		}
		if _, ok := first[stem]; !ok {
			first[stem] = i
		}
		s.family[i] = first[stem]
	}
	return s
}

func (s script) style(v *rules.View) *style {
	switch {
	case len(v.Units) > 0:
		return &squadTrial
	case s.shipped && movesOneWarrior(v):
		return &noSearch
	}
	return &warbandTrial
}

// rank puts the script's choice first, and the rest about a logit behind in a random order. That order favours small
// families, so that the many headings of a plain move do not crowd out the actions that have a purpose.
func (s script) rank(ctx context.Context, d *env.Decision, priors []float32) error {
	choice, mask := []int32{0}, d.Mask()
	if err := s.Act(ctx, []*env.Decision{d}, choice); err != nil {
		return err
	}
	if err := vet(d, choice[0]); err != nil {
		return err
	}
	kin, seed := make([]float64, len(mask)), draw(d.Luck(), forCandidates)
	for i, legal := range mask {
		kin[s.family[i]] += float64(legal)
	}
	for i, legal := range mask {
		if legal != 0 {
			n := kin[s.family[i]]
			priors[i] = float32(math.Pow(uniform(draw(seed, i)), n*n))/8 - 1
		}
	}
	priors[choice[0]] = 0
	return nil
}

func (s script) play(ctx context.Context, decisions []*env.Decision, actions []int32, values []float32) error {
	for i, d := range decisions {
		values[i] = env.Potential(d.View())
	}
	return s.Act(ctx, decisions, actions)
}

func vet(d *env.Decision, action int32) error {
	if menu := d.Menu(); action < 0 || int(action) >= len(menu) || menu[action].Kind == 0 {
		return fmt.Errorf("the search's guide chose %d, which is not a legal action", action)
	}
	return nil
}
