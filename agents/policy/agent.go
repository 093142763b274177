package policy

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// An Agent plays a [Policy]. Any number of goroutines may use it at once, it does not allocate once each has
// called it, and its answer to a decision never depends on the other decisions in the call.
type Agent struct {
	// Name is what recordings and tables call the agent. Set it before the agent is shared.
	Name string
	// Reward is what its values are of.
	Reward Reward

	spec  env.Spec
	seats [rules.MaxSeats]*role
	roles []*role // those of seats, once each
}

// A role is a network, and the memory that calls to it have used.
type role struct {
	*network.Packed

	// A sync.Pool would drop its scratch at each collection, and so allocate in steady play.
	mu   sync.Mutex
	idle []*scratch
}

var _ env.Critic = (*Agent)(nil)

// Agent readies the policy to play games with the given spec. It copies the weights. If the scenario is registered, the spec
// may be that of either of its encodings.
//
// A policy may lack some of the spec's roles. Asking it to decide for such a seat is an error.
func (p *Policy) Agent(spec env.Spec) (*Agent, error) {
	if err := p.validate(); err != nil {
		return nil, fmt.Errorf("invalid policy: %w", err)
	}
	if env.EncodingOfID(p.Scenario) != spec.Encoding && rulesOf(p.Scenario) == rulesOf(spec.ID) {
		if own, err := env.Load(p.Scenario); err == nil {
			spec = own.Spec()
		}
	}
	if p.Scenario != spec.ID {
		return nil, fmt.Errorf("the policy plays %s, not %s", p.Scenario, spec.ID)
	}
	for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
		if !slices.Contains(spec.Roles, role) {
			return nil, fmt.Errorf("%s has no role %q, only %s", spec.ID, role, strings.Join(slices.Compact(slices.Clone(spec.Roles)), " and "))
		}
	}
	a := &Agent{Name: "policy", Reward: Reward(p.Provenance["reward"]), spec: spec}
	for seat := range a.seats {
		// Seats beyond the spec's take its last role, so that one agent serves any number of players.
		name := spec.Roles[min(seat, len(spec.Roles)-1)]
		if first := slices.Index(spec.Roles, name); first < seat {
			a.seats[seat] = a.seats[first]
			continue
		}
		net, ok := p.Roles[name]
		if !ok {
			continue
		}
		packed, err := net.Pack(spec)
		if err != nil {
			return nil, fmt.Errorf("role %q: %w", name, err)
		}
		a.seats[seat] = &role{Packed: packed}
		a.roles = append(a.roles, a.seats[seat])
	}
	return a, nil
}

// rulesOf is an ID without its encoding.
func rulesOf(id string) string { return id[:strings.LastIndex(id, "-")+1] }

func (a *Agent) String() string { return a.Name }

// Encoding names the one that the agent reads. It takes decisions in the other as an [env.Interpreter] would put them.
func (a *Agent) Encoding() string { return a.spec.Encoding }

// Plays reports whether the policy has the role of a seat.
func (a *Agent) Plays(seat rules.Seat) bool { return a.seats[seat] != nil }

// Act implements [env.Agent]. It samples each action, with the decision's luck.
func (a *Agent) Act(ctx context.Context, decisions []*env.Decision, actions []int32) error {
	return a.Evaluate(ctx, decisions, actions, nil, nil)
}

// Evaluate implements [env.Critic]. Either of logp and value may be nil.
func (a *Agent) Evaluate(ctx context.Context, decisions []*env.Decision, actions []int32, logp, value []float32) error {
	if len(decisions) > 0 && decisions[0].Scenario().Spec().Encoding != a.spec.Encoding {
		return new(env.Interpreter).Evaluate(ctx, a, decisions, actions, logp, value)
	}
	if err := a.canDecide(decisions); err != nil {
		return err
	}
	for _, r := range a.roles {
		if err := a.evaluate(ctx, r, decisions, actions, logp, value); err != nil {
			return err
		}
	}
	return nil
}

// evaluate answers the decisions of one role.
func (a *Agent) evaluate(ctx context.Context, r *role, decisions []*env.Decision, actions []int32, logp, value []float32) error {
	s := r.borrow(a.spec.Actions)
	defer r.giveBack(s)
	for next := 0; next < len(decisions); {
		s.Clear()
		s.asked = s.asked[:0]
		for ; next < len(decisions) && !s.Full(); next++ {
			d := decisions[next]
			if a.seats[d.Seat()] != r {
				continue
			}
			if obs, mask := d.Obs(), d.Mask(); logp == nil && value == nil && bytes.Count(mask, []byte{1}) == 1 {
				actions[next] = int32(bytes.IndexByte(mask, 1))
			} else {
				s.Append(obs)
				s.asked = append(s.asked, next)
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		s.Run(true, value != nil)
		for row, i := range s.asked {
			s.LogitsOf(row, s.logits)
			action, logP := s.sample(s.logits, decisions[i].Mask(), decisions[i].Luck())
			actions[i] = action
			if logp != nil {
				logp[i] = logP
			}
			if value != nil {
				value[i] = s.ValueOf(row)
			}
		}
	}
	return nil
}

func (a *Agent) canDecide(decisions []*env.Decision) error {
	if len(decisions) > 0 && decisions[0].Scenario().Spec().ID != a.spec.ID {
		return fmt.Errorf("the policy plays %s, not %s", a.spec.ID, decisions[0].Scenario().Spec().ID)
	}
	for _, d := range decisions {
		if a.seats[d.Seat()] == nil {
			return configs.Errorf("", "%s has no network for the %s seat", a.Name, d.Scenario().Spec().Seats[d.Seat()])
		}
	}
	return nil
}

// Values implements [env.Critic]. They are zero for a seat whose role the policy lacks.
func (a *Agent) Values(seat rules.Seat, obs []int8, value []float32) {
	r := a.seats[seat]
	if r == nil {
		clear(value)
		return
	}
	s, size := r.borrow(a.spec.Actions), a.spec.ObsSize
	defer r.giveBack(s)
	for len(obs) >= size {
		for s.Clear(); len(obs) >= size && !s.Full(); obs = obs[size:] {
			s.Append(obs)
		}
		s.Run(false, true)
		for row := range s.Len(network.Games) {
			value[0], value = s.ValueOf(row), value[1:]
		}
	}
}

// Logits sets a logit for each action from one observation. Those of illegal actions mean nothing, and all are zero for
// a seat whose role the policy lacks.
func (a *Agent) Logits(seat rules.Seat, obs []int8, logits []float32) {
	r := a.seats[seat]
	if r == nil {
		clear(logits)
		return
	}
	s := r.borrow(a.spec.Actions)
	defer r.giveBack(s)
	s.Clear()
	s.Append(obs)
	s.Run(true, false)
	s.LogitsOf(0, logits)
}

// scratch is the memory of one call.
type scratch struct {
	*network.Runner
	asked  []int // the decision of each observation in the runner
	logits []float32
	sampler
}

func (r *role) borrow(actions int) *scratch {
	r.mu.Lock()
	defer r.mu.Unlock()
	if n := len(r.idle) - 1; n >= 0 {
		s := r.idle[n]
		r.idle = r.idle[:n]
		return s
	}
	runner := r.NewRunner()
	return &scratch{
		Runner: runner, asked: make([]int, 0, runner.Room(network.Games)), logits: make([]float32, actions),
		sampler: sampler{legal: make([]int32, actions), weights: make([]float32, actions)},
	}
}

func (r *role) giveBack(s *scratch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, s)
}
