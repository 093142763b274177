package tabletop

import (
	"context"
	"errors"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// The ways to settle a question, and those like it that follow.
const (
	byRepeating = "repeat"
	byDeputy    = "deputy"
)

// routine is an order that stands for as long as the person is asked the same thing in the same turn. A deputy sees
// the whole set-up through, since its questions alternate.
type routine struct {
	topic
	way string
	// order is the one to repeat.
	order rules.Action
}

type topic struct {
	question rules.Question
	turn     int
	active   rules.Seat
}

func topicOf(v *rules.View) topic { return topic{v.Decision.Question, v.Turn, v.Active} }

var errStale = refuse(protocol.IllegalAction, "that decision is not yours to take now")

// pending returns the person's view, if the decision with that number is the one in hand.
func (g *game) pending(decision int) (*rules.View, error) {
	if !g.secret() || g.live.Seat() != g.person || decision != g.Decided {
		return nil, errStale
	}
	return g.live.Decision().View(), nil
}

// intend turns what the person pointed at into a legal action, or refuses it.
func (g *game) intend(decision int, action replay.Action) (rules.Action, error) {
	v, err := g.pending(decision)
	if err != nil {
		return rules.Action{}, err
	}
	a, err := action.Rules()
	if err != nil {
		return a, refuse(protocol.BadRequest, "%v", err)
	}
	if a.Kind == rules.Place {
		a.To = nearestIn(&v.Decision.Zone, a.To)
	}
	if refusal, ok := errors.AsType[*guide.Refusal](guide.Check(v, a)); ok {
		return a, refuse(protocol.IllegalAction, "%s", refusal.Why)
	}
	return a, nil
}

func (g *game) play(ctx context.Context, decision int, action replay.Action) error {
	a, err := g.intend(decision, action)
	if err != nil {
		return err
	}
	return g.order(ctx, a, nil)
}

// settle answers the decision in hand, and the like ones after it, as one order.
func (g *game) settle(ctx context.Context, decision int, way string, action replay.Action) error {
	v, err := g.pending(decision)
	if err != nil {
		return err
	}
	r := &routine{topic: topicOf(v), way: way}
	if way == byRepeating {
		if r.order, err = g.intend(decision, action); err != nil {
			return err
		}
		return g.order(ctx, r.order, r)
	}
	a, ok, err := g.answer(ctx, r)
	if err != nil {
		return err
	} else if !ok {
		return refuse(protocol.IllegalAction, "this question cannot be settled by %.40q", way)
	}
	return g.order(ctx, a, r)
}

// order is not cut short when the page goes, or a second try would find it half done.
func (g *game) order(ctx context.Context, a rules.Action, r *routine) error {
	before := g.played()
	if err := g.take(a); err != nil {
		return err
	}
	g.Orders, g.routine = append(g.Orders, before), r
	g.Decided++
	return g.spare(context.WithoutCancel(ctx))
}

// spare answers for the person until he has a real choice that no routine covers.
func (g *game) spare(ctx context.Context) error {
	for g.on() && g.live.Seat() == g.person {
		a, ok := onlyAnswer(g.live.Decision())
		if !ok && g.routine != nil {
			var err error
			if a, ok, err = g.answer(ctx, g.routine); err != nil {
				return err
			}
		}
		if !ok {
			g.routine = nil
			return nil
		}
		if err := g.take(a); err != nil {
			return err
		}
	}
	return nil
}

func onlyAnswer(d *env.Decision) (rules.Action, bool) {
	// Wording a question is dear, and one that offers a walk or a place always has many answers.
	if slices.ContainsFunc(d.View().Decision.Options, func(o rules.Option) bool { return o.Kind == rules.Move || o.Kind == rules.Place }) {
		return rules.Action{}, false
	}
	only := guide.QuestionOf(d).Only
	if only == nil {
		return rules.Action{}, false
	}
	a, err := only.Rules()
	return a, err == nil
}

// answer gives a routine's answer to the decision in hand, if it has one.
func (g *game) answer(ctx context.Context, r *routine) (a rules.Action, ok bool, err error) {
	d := g.live.Decision()
	switch deputy, has := g.table.deputy(g.person); {
	case topicOf(d.View()) != r.topic && (r.way != byDeputy || d.View().Turn > 0):
	case r.way == byRepeating:
		if a = r.order; a.Kind == rules.Place {
			a.To = nearestIn(&d.View().Decision.Zone, a.To)
		}
		a, ok = guide.Repeat(d, a)
	case r.way == byDeputy && has:
		a, err = consult(ctx, new(env.Interpreter), deputy.Agent, d)
		ok = err == nil
	}
	return a, ok, err
}
