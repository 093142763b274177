package policy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// An Agent plays a [Policy]. Any number of goroutines may use it at once, it does not allocate once each has
// called it, and its answer to a decision never depends on the other decisions in the call.
type Agent struct {
	// Name is what recordings and tables call the agent. Set it before the agent is shared.
	Name string

	scenario string
	seats    [rules.MaxSeats]*network
	networks []*network // those of seats, once each

	// A sync.Pool would drop its scratch at each collection, and so allocate in steady play.
	mu   sync.Mutex
	idle []*scratch
}

var _ env.Critic = (*Agent)(nil)

// Agent readies the policy to play games with the given spec. It copies the weights.
//
// A policy may lack some of the spec's roles. Asking it to decide for such a seat is an error.
func (p *Policy) Agent(spec env.Spec) (*Agent, error) {
	if err := p.validate(); err != nil {
		return nil, fmt.Errorf("invalid policy: %w", err)
	}
	if p.Scenario != spec.ID {
		return nil, fmt.Errorf("the policy plays %s, not %s", p.Scenario, spec.ID)
	}
	for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
		if !slices.Contains(spec.Roles, role) {
			return nil, fmt.Errorf("%s has no role %q, only %s", spec.ID, role, strings.Join(slices.Compact(slices.Clone(spec.Roles)), " and "))
		}
	}
	a := &Agent{Name: "policy", scenario: spec.ID}
	for seat := range a.seats {
		// Seats beyond the spec's take its last role, so that one agent serves any number of players.
		role := spec.Roles[min(seat, len(spec.Roles)-1)]
		if first := slices.Index(spec.Roles, role); first < seat {
			a.seats[seat] = a.seats[first]
			continue
		}
		m, ok := p.Roles[role]
		if !ok {
			continue
		}
		if m.Body[0].In != spec.ObsSize || m.Logits.Out != spec.Actions {
			return nil, fmt.Errorf("role %q has %d inputs and %d actions, but %s has %d and %d",
				role, m.Body[0].In, m.Logits.Out, spec.ID, spec.ObsSize, spec.Actions)
		}
		a.seats[seat] = newNetwork(m, spec.ObsScale)
		a.networks = append(a.networks, a.seats[seat])
	}
	return a, nil
}

func (a *Agent) String() string { return a.Name }

// Plays reports whether the policy has the role of a seat.
func (a *Agent) Plays(seat rules.Seat) bool { return a.seats[seat] != nil }

// Act implements [env.Agent]. It samples each action, with the decision's luck.
func (a *Agent) Act(ctx context.Context, decisions []*env.Decision, actions []int32) error {
	return a.Evaluate(ctx, decisions, actions, nil, nil)
}

// Evaluate implements [env.Critic]. Either of logp and value may be nil.
func (a *Agent) Evaluate(ctx context.Context, decisions []*env.Decision, actions []int32, logp, value []float32) error {
	if err := a.canDecide(decisions); err != nil {
		return err
	}
	s := a.borrow()
	defer a.giveBack(s)
	for _, net := range a.networks {
		for next := 0; next < len(decisions); {
			rows := s.rows[:0]
			for ; next < len(decisions) && len(rows) < chunk; next++ {
				if d := decisions[next]; a.seats[d.Seat()] == net {
					net.load(s.x, len(rows), d.Obs())
					rows = append(rows, next)
				}
			}
			if len(rows) == 0 {
				break
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			heads := net.forward(s.x, s.spare, len(rows))
			for row, i := range rows {
				head := heads.Data[row*heads.RowStride:]
				action, logP := s.sample(head, decisions[i].Mask(), decisions[i].Luck())
				actions[i] = action
				if logp != nil {
					logp[i] = logP
				}
				if value != nil {
					value[i] = head[net.actions]
				}
			}
		}
	}
	return nil
}

func (a *Agent) canDecide(decisions []*env.Decision) error {
	if len(decisions) > 0 && decisions[0].Scenario().Spec().ID != a.scenario {
		return fmt.Errorf("the policy plays %s, not %s", a.scenario, decisions[0].Scenario().Spec().ID)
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
	net := a.seats[seat]
	if net == nil {
		clear(value)
		return
	}
	s, size := a.borrow(), len(net.scale)
	defer a.giveBack(s)
	for first := 0; first < len(obs)/size; first += chunk {
		rows := min(chunk, len(obs)/size-first)
		for row := range rows {
			net.load(s.x, row, obs[(first+row)*size:])
		}
		heads := net.forward(s.x, s.spare, rows)
		for row := range rows {
			value[first+row] = heads.Data[row*heads.RowStride+net.actions]
		}
	}
}

// scratch is the memory of one call.
type scratch struct {
	x, spare []float32
	rows     [chunk]int // the decision in each row of x
	sampler
}

func (a *Agent) borrow() *scratch {
	a.mu.Lock()
	defer a.mu.Unlock()
	if n := len(a.idle) - 1; n >= 0 {
		s := a.idle[n]
		a.idle = a.idle[:n]
		return s
	}
	width := 0
	for _, net := range a.networks {
		width = max(width, net.widest())
	}
	return &scratch{
		x: make([]float32, chunk*width), spare: make([]float32, chunk*width),
		sampler: sampler{legal: make([]int32, width), weights: make([]float32, width)},
	}
}

func (a *Agent) giveBack(s *scratch) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.idle = append(a.idle, s)
}
