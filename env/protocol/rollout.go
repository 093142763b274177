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
	expected := b.rolloutSize(steps)
	if err := s.reserve(expected); err != nil {
		return err
	}
	var undo func()
	if !s.hasRoom(b.largestRollout(steps)) { // only playing the games will show whether they are that short
		undo = b.Snapshot()
	}
	out := &s.trajectory
	if cap(out.Obs) > 4*steps*b.Len()*b.spec.ObsSize {
		*out = env.Rollout{}
	}
	if err := b.Rollout(ctx, agents, steps, out); err != nil {
		return err
	}
	w := s.reply
	w.out = slices.Grow(w.out, int(b.replySize(b.Len(), steps))+len(out.LastObs))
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
	putFinals(w, out.Final, b.spec.Seats, true)
	clear(out.Final) // lets go of the outcomes and recordings
	if size := w.size(); size > s.service.maxReply && undo != nil {
		undo()
		*out = env.Rollout{}
		return refuse(Limit, "these games are so short that %d steps take %d bytes, over the limit of %d for a reply (about %d would fit)",
			steps, size, s.service.maxReply, int64(steps)*int64(s.service.maxReply)/int64(size))
	}
	s.freeUnloaded(b)
	s.reserveOnly(max(w.size(), int(expected*w.growth())))
	return nil
}

// players reads who plays a rollout: a map of seat to name, or one name for every seat that it can play.
func (s *Session) players(b *batch, f field) (map[string]env.Agent, error) {
	if f.Kind() == wire.Map {
		names := readSeating(f, b.spec)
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
