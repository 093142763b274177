package protocol

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/env"
)

// remoteNamed reads remote:N, the name of an opponent that the client answers for.
func remoteNamed(name string) (env.Remote, bool) {
	number, named := strings.CutPrefix(name, "remote:")
	n, err := strconv.ParseUint(number, 10, 31)
	return env.Remote(n), named && err == nil
}

func (s *Session) answerRemote(ctx context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	if b == nil {
		return r.err
	}
	actions := b.actions[:b.CountWaiting()]
	if len(actions) == 0 {
		return refuse(BadRequest, "no game waits for a remote opponent")
	}
	tensor(r.need("actions"), actions, func(f field) int32 { return int32(f.integer(math.MinInt32, math.MaxInt32)) })
	if r.err != nil {
		return r.err
	}
	return s.answerStep(b, len(actions), func() (*env.Step, error) { return b.Answer(ctx, actions) })
}

func putWaiting(w *reply, waiting *env.Waiting) {
	for i, luck := range waiting.Luck {
		waiting.Luck[i] = veil(luck)
	}
	putTensor(w, "waiting", waiting.Game)
	putTensor(w, "remote", waiting.Remote)
	putTensor(w, "seat", waiting.Seat)
	putTensor(w, "first", waiting.First)
	putTensor(w, "luck", waiting.Luck)
	putTensor(w, "obs", waiting.Obs)
	putTensor(w, "mask", waiting.Mask)
}

// putRemotes lists the remote opponents that still have a seat, so that the client can let go of the rest.
func (s *Session) putRemotes(b *batch) {
	var seated []env.Remote
	for _, agent := range b.Opponents() {
		if remote, ok := agent.(env.Remote); ok {
			seated = append(seated, remote)
		}
	}
	if slices.Sort(seated); seated != nil {
		s.reply.put("remotes", slices.Compact(seated))
	}
}

// seatOpponents is seat for a batch. A spectator's encoding is only for its remotes to read, so there an agent that
// takes any, such as random, reads the scenario's usual one, and plays the games that it would in the arena.
func (s *Session) seatOpponents(names map[string]string, scenario *env.Scenario, spectate bool) (map[string]env.Agent, error) {
	usual, noFlat := scenario.WithEncoding(env.Flat)
	if !spectate || noFlat != nil {
		return s.seat(names, scenario)
	}
	agents, err := s.seat(names, usual)
	for seat, agent := range agents {
		if _, remote := agent.(env.Remote); !remote && env.EncodingOf(agent) == "" {
			agents[seat] = flatReader{agent, names[seat]}
		}
	}
	return agents, err
}

type flatReader struct {
	env.Agent
	name string
}

func (r flatReader) String() string { return r.name }
func (flatReader) Encoding() string { return env.Flat }
