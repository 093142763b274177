package protocol

import (
	"context"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/rules"
)

func (s *Session) rollout(ctx context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	if b == nil {
		return r.err
	}
	steps := r.need("steps").count(s.longestRollout(b), "that keeps this batch's reply within reply_bytes")
	agents, err := s.players(b, r.need("agent"))
	if err != nil {
		return err
	}
	f := b.forecastRollout(steps)
	err = s.move(b, f, func() error {
		if err := b.Rollout(ctx, agents, steps, &s.trajectory); err != nil {
			return err
		}
		s.reply.out = slices.Grow(s.reply.out, int(f.expected))
		putRollout(s.reply, &s.trajectory, b.spec.Seats)
		if size := s.reply.size(); size > s.service.maxReply && !s.hasRoom(f.largest) {
			return refuse(Limit, "these games are so short that %d steps take %d bytes, over the limit of %d for a reply (about %d would fit)",
				steps, size, s.service.maxReply, int64(steps)*int64(s.service.maxReply)/int64(size))
		}
		return nil
	})
	if err != nil {
		s.trajectory = env.Rollout{}
		return err
	}
	size := max(s.reply.size(), int(f.expected*s.reply.growth()))
	if 2*size < s.standing {
		s.dropBuffers()
	}
	s.standing = max(s.standing, size)
	return nil
}

func putRollout(w *reply, out *env.Rollout, seats []string) {
	putTensor(w, "obs", out.Obs)
	putTensor(w, "mask", out.Mask)
	putTensor(w, "seat", out.Seat)
	putTensor(w, "actions", out.Actions)
	putTensor(w, "reward", out.Reward)
	putTensor(w, "terminated", out.Terminated)
	putTensor(w, "truncated", out.Truncated)
	putTensor(w, "last_obs", out.LastObs)
	putExtra(w, "logp", out.LogP)
	putExtra(w, "value", out.Value)
	putExtra(w, "last_value", out.LastValue)
	putExtra(w, "all_obs", out.AllObs)
	putExtra(w, "full_obs", out.FullObs)
	putFinals(w, out.Final, seats, true)
	clear(out.Final) // lets go of the outcomes
}

// players reads who plays a rollout: a map of seat to name, or one name for every seat that it can play.
func (s *Session) players(b *batch, f field) (map[string]env.Agent, error) {
	if f.Kind() == wire.Map {
		names := readSeating(f, b.spec)
		for i, seat := range b.spec.Seats {
			if _, named := names[seat]; named && !b.callerPlays(rules.Seat(i)) {
				f.invalid("names %s, which has an opponent in every game (configure changes those)", seat)
			}
		}
		if f.of.err != nil {
			return nil, f.of.err
		}
		return s.seat(names, b.Scenario())
	}
	if f.Kind() != wire.String {
		f.invalid("must be a name, or a map of seat to name, not %v", f.Kind())
	}
	name := f.text()
	if f.of.err != nil {
		return nil, f.of.err
	}
	agent, err := s.agent(name, b.Scenario())
	if err != nil {
		return nil, err
	}
	agents := map[string]env.Agent{}
	for i, seat := range b.spec.Seats {
		if plays(agent, rules.Seat(i)) {
			agents[seat] = agent
		}
	}
	return agents, nil
}

func (b *batch) callerPlays(seat rules.Seat) bool {
	for at, opponent := range b.Opponents() {
		if at == seat && opponent == nil {
			return true
		}
	}
	return false
}
