package protocol

import (
	"context"
	"slices"
	"sort"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/rules"
)

// Nobody knows how many games will end, or what a recorded one will hold, before they are played. These allowances
// stand in when a reply is sized beforehand, and together they are ample for the shipped configs.
const (
	decisionsPerGame = 16
	outcomeBytes     = 1024
	recordedRowBytes = 4096
)

// replySize bounds the reply that gives so many steps of so many games.
func (b *batch) replySize(games, steps int) int64 {
	seats, obs := int64(len(b.spec.Seats)), int64(b.spec.ObsSize)
	const small = 16 // the seat, the flags, and a rollout's action, logp and value
	row := obs + int64(b.spec.Actions) + 4*seats + small
	if b.options.AllObs {
		row += seats * obs
	}
	if b.options.FullObs {
		row += obs
	}
	rows := int64(games) * int64(steps)
	finals := rows / decisionsPerGame
	if limit := b.options.MaxSteps; limit > 0 { // truncation can end every game at once
		finals = max(finals, int64(games)*int64(1+(steps-1)/limit))
	}
	return rows*row + finals*(seats*obs+outcomeBytes)
}

func (b *batch) rolloutSize(steps int) int64 {
	size := b.replySize(b.Len(), steps) + int64(b.Len()*len(b.spec.Seats)*(b.spec.ObsSize+4))
	return size + int64(b.recorded(b.Len()))*int64(steps)*recordedRowBytes
}

// longestRollout returns the most steps whose reply is within the limit, in an encoding of some growth.
func (b *batch) longestRollout(growth int64) int {
	return sort.Search(MaxReply/b.Len(), func(steps int) bool { return b.rolloutSize(steps+1)*growth > MaxReply })
}

func (s *Session) rollout(ctx context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	if b == nil {
		return r.err
	}
	steps := r.need("steps").count(b.longestRollout(s.reply.growth()), "that keeps this batch's reply within reply_bytes")
	agents, err := s.players(b, r.need("agent"))
	if err != nil {
		return err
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
