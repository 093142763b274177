package protocol

import (
	"context"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/rules"
)

// maxAdvised is how many actions one advise may ask about. Each is previewed.
const maxAdvised = 256

func (s *Session) preview(_ context.Context, r *request) error {
	_, game := s.gameOf(&r.fields)
	action := readAction(r.need("action"))
	if r.err != nil {
		return r.err
	}
	d, err := pending(game, action)
	if err != nil {
		return err
	}
	p, err := guide.Foresee(d, action)
	if err != nil {
		return err
	}
	s.reply.putFields(p)
	return s.admitReply()
}

func (s *Session) advise(ctx context.Context, r *request) error {
	b, game := s.gameOf(&r.fields)
	name, actions := r.need("agent").text(), list(r.get("actions"), maxAdvised, readAction)
	if r.err != nil {
		return r.err
	}
	d, err := pending(game, actions...)
	if err != nil {
		return err
	}
	agent, err := s.agent(name, game.Scenario())
	if err != nil {
		return err
	}
	if !plays(agent, d.Seat()) {
		return lacksRole(name, b.spec.Seats[d.Seat()])
	}
	if p, ok := agent.(*policy); ok {
		agent = p.Critic // which has its probabilities
	}
	advice, err := guide.Advise(ctx, agent, d, actions)
	if err != nil {
		return err
	}
	s.reply.putFields(advice)
	return s.admitReply()
}

// pending returns a game's decision, if it allows the actions as they are written.
func pending(game *env.Env, actions ...rules.Action) (*env.Decision, error) {
	d := game.Decision()
	if d == nil {
		return nil, refuse(BadRequest, "the game is over")
	}
	for _, a := range actions {
		if err := guide.Check(d.View(), a); err != nil {
			return nil, blame(IllegalAction, err)
		} else if option, _ := d.View().Decision.Allows(a); option.Target == rules.None && a.Target != rules.None {
			return nil, refuse(BadRequest, "a target is given, but this %v has none", a.Kind)
		}
	}
	return d, nil
}
