package env

import (
	"context"
	"fmt"
	"strings"

	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
)

// EncodingOf returns the encoding that an agent reads, or "" if any will do.
func EncodingOf(agent Agent) string {
	if particular, ok := agent.(interface{ Encoding() string }); ok {
		return particular.Encoding()
	}
	return ""
}

// EncodingOfID returns the encoding that a [Spec.ID] stands for.
func EncodingOfID(id string) string {
	if strings.HasSuffix(id, "-"+Entities) {
		return Entities
	}
	return Flat
}

// reads reports whether an agent takes the scenario's decisions as they are.
func (s *Scenario) reads(agent Agent) bool {
	encoding := EncodingOf(agent)
	return encoding == "" || encoding == s.spec.Encoding
}

// For returns the decision as an agent reads it: d itself, or a new one in the agent's encoding. The agent's answer
// indexes the menu of the one returned, so take it to [Env.Play].
func (d *Decision) For(agent Agent) (*Decision, error) {
	put, err := new(Interpreter).translate(agent, []*Decision{d}, false)
	if err != nil {
		return nil, err
	}
	return put[0], nil
}

// An Interpreter puts decisions to an agent in the agent's own encoding. [Env.Run] and a [Batch] have their own, so only
// a loop that calls agents itself needs one. The zero value is ready. It keeps its memory between calls, and is not
// safe for concurrent use.
type Interpreter struct {
	// Each shadow shares the game of a decision, and encodes it the other way.
	shadows   []*Env
	decisions []*Decision
	choices   []int32
}

// Ask sets actions[i] to what the agent means to do in decisions[i], for [Env.Play].
func (t *Interpreter) Ask(ctx context.Context, agent Agent, decisions []*Decision, actions []rules.Action) error {
	defer t.forget()
	if intender, ok := agent.(Intender); ok {
		put, err := t.translate(agent, decisions, false)
		if err != nil {
			return err
		}
		return intender.Intend(ctx, put, actions[:len(put)])
	}
	put, choices, err := t.consult(ctx, agent, agent.Act, decisions, false)
	for i, choice := range choices {
		actions[i] = put[i].env.menu[choice]
	}
	return err
}

// Act sets actions[i] to a legal index into the menu of decisions[i]. An agent that reads [Entities] is offered the
// entries of a flat menu that are nearest to its own options. A flat agent's choice becomes the nearest option.
func (t *Interpreter) Act(ctx context.Context, agent Agent, decisions []*Decision, actions []int32) error {
	defer t.forget()
	put, choices, err := t.consult(ctx, agent, agent.Act, decisions, true)
	index(decisions, put, choices, actions)
	return err
}

// Evaluate is [Interpreter.Act] for a critic. The log-probability is of its own choice, which is also that of the action
// unless the critic is flat and the decisions are not.
func (t *Interpreter) Evaluate(ctx context.Context, critic Critic, decisions []*Decision, actions []int32, logp, value []float32) error {
	defer t.forget()
	put, choices, err := t.consult(ctx, critic, func(ctx context.Context, put []*Decision, choices []int32) error {
		return critic.Evaluate(ctx, put, choices, logp, value)
	}, decisions, true)
	index(decisions, put, choices, actions)
	return err
}

// index finds each choice, made in a decision as it was put, on the menu of the decision as it came.
func index(decisions, put []*Decision, choices, actions []int32) {
	for i, choice := range choices {
		if d := decisions[i]; put[i] != d {
			choice = int32(entities.Nearest(d.View(), put[i].env.menu[choice], d.Menu()))
		}
		actions[i] = choice
	}
}

type chooser func(ctx context.Context, decisions []*Decision, choices []int32) error

// consult returns the decisions as they were put to the agent, and its choices, which are legal.
func (t *Interpreter) consult(ctx context.Context, agent Agent, choose chooser, decisions []*Decision, confine bool) ([]*Decision, []int32, error) {
	put, err := t.translate(agent, decisions, confine)
	if err != nil {
		return nil, nil, err
	}
	choices := resize(&t.choices, len(put))
	if err := choose(ctx, put, choices); err != nil {
		return nil, nil, err
	}
	for i, d := range put {
		if err := d.env.vet(agent, choices[i]); err != nil {
			return nil, nil, err
		}
	}
	return put, choices, nil
}

// translate confines, if asked to, an agent that scores options to those that each decision's own menu has.
func (t *Interpreter) translate(agent Agent, decisions []*Decision, confine bool) ([]*Decision, error) {
	if len(decisions) == 0 || decisions[0].env.scenario.reads(agent) {
		return decisions, nil
	}
	for i, d := range decisions {
		s, err := d.env.scenario.WithEncoding(EncodingOf(agent))
		if err != nil {
			return nil, fmt.Errorf("%s cannot play: %w", nameOf(agent), err)
		}
		if i == len(t.shadows) {
			t.shadows = append(t.shadows, new(Env))
		}
		shadow := t.shadows[i]
		if shadow.follow(d.env, s); confine && s.spec.Encoding == Entities {
			shadow.allowed = d.Menu()
		}
		t.decisions = append(t.decisions, &shadow.decision)
	}
	return t.decisions, nil
}

// forget lets go of the games.
func (t *Interpreter) forget() {
	for _, d := range t.decisions {
		d.env.game, d.env.scenario, d.env.view, d.env.allowed = nil, nil, nil, nil
	}
	t.decisions = t.decisions[:0]
}

// follow makes e a reader of other's pending decision, in the encoding of s. It must not be stepped.
func (e *Env) follow(other *Env, s *Scenario) {
	e.fit(&s.spec)
	e.game, e.scenario, e.seat, e.seed = other.game, s, other.seat, other.seed
	e.decisions, e.steps, e.decision = other.decisions, other.steps, Decision{e}
	e.view, e.known = other.ownView(), viewPart
	e.serial, e.epoch = other.decision.Game()
}
