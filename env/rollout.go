package env

import (
	"context"
	"slices"

	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
)

// Rollout holds trajectories, as row-major tensors that begin [steps, games]. In each row, Obs, Mask, Seat, LogP,
// Value and FullObs led to the action, and Reward and the flags came of it. Reusing one reuses its memory.
type Rollout struct {
	Steps   int
	Obs     []int8
	Mask    []uint8
	Seat    []int8
	Actions []int32
	// LogP, Value and LastValue are empty unless an agent is a [Critic] of the batch's encoding or of [Entities].
	// They are 0 for other seats.
	LogP, Value           []float32
	Reward                []float32
	Terminated, Truncated []uint8
	// AllObs and FullObs are empty unless the batch was asked for them.
	AllObs, FullObs []int8
	// Final is in order of step and then game. Its observations are valid until the batch's next call.
	Final []Final
	// LastObs is [games, seats, obs size] and LastValue is [games, seats], from after the last row.
	LastObs   []int8
	LastValue []float32
}

type rolloutScratch struct {
	logp, value []float32
	obs         []int8
	view        rules.View
}

// Rollout lets agents, given by seat name, take the caller's place for some steps, and overwrites out with what
// happened. It goes on from where the games stand, and starts a new episode at once whenever one ends, whatever the
// batch's Autoreset. Every seat without an opponent needs an agent. Opponents' decisions are not rows.
// An agent of the other encoding chooses as in [Interpreter.Act].
func (b *Batch) Rollout(ctx context.Context, agents map[string]Agent, steps int, out *Rollout) error {
	seated, err := b.scenario.seatAgents(agents)
	if err != nil {
		return err
	}
	if err := b.checkRollout(&seated, steps); err != nil {
		return err
	}
	out.resize(b, steps, slices.ContainsFunc(seated[:], func(a Agent) bool { _, ok := b.scenario.critic(a); return ok }))
	step, err := b.change(ctx, len(b.games), func(w *worker, lo, hi int) error {
		w.rolling = true
		defer func() { w.rolling = false }()
		return w.roll(&seated, out, lo, hi)
	})
	if err != nil {
		return err
	}
	out.Final = append(out.Final[:0], step.Final...)
	return nil
}

// critic returns an agent as a critic of the scenario's actions, if it is one. A flat critic is none of options, since
// several of its actions come to the same one.
func (s *Scenario) critic(agent Agent) (Critic, bool) {
	critic, ok := agent.(Critic)
	return critic, ok && (s.reads(agent) || EncodingOf(agent) == Entities)
}

// maxRolloutRows keeps a rollout's sizes from overflowing. Memory runs out long before.
const maxRolloutRows = 1 << 30

func (b *Batch) checkRollout(agents *seating, steps int) error {
	if most := maxRolloutRows / len(b.games); steps < 1 || steps > most {
		return invalid("a rollout of this batch has 1 to %d steps, not %d", most, steps)
	}
	if b.options.Spectate {
		return invalid("a spectator has no decisions to roll out")
	}
	for i := range b.games {
		if err := b.checkStarted(i); err != nil {
			return err
		}
		g := &b.games[i]
		for seat, name := range b.scenario.spec.Seats {
			if isRemote(agents[seat]) || isRemote(g.setup.opponents[seat]) || isRemote(g.next.opponents[seat]) {
				return invalid("a rollout cannot stop to ask the remote agent that plays %s: step the batch instead", name)
			}
			if agents[seat] == nil && (g.setup.opponents[seat] == nil || g.next.opponents[seat] == nil) {
				return invalid("%s has neither an agent nor an opponent", name)
			}
		}
	}
	return nil
}

func (r *Rollout) resize(b *Batch, steps int, critic bool) {
	step, games, seats := &b.step, len(b.games), len(b.scenario.spec.Seats)
	r.Steps = steps
	resize(&r.Obs, steps*len(step.Obs))
	resize(&r.Mask, steps*len(step.Mask))
	resize(&r.Seat, steps*games)
	resize(&r.Actions, steps*games)
	resize(&r.Reward, steps*games*seats)
	resize(&r.Terminated, steps*games)
	resize(&r.Truncated, steps*games)
	resize(&r.AllObs, steps*len(step.AllObs))
	resize(&r.FullObs, steps*len(step.FullObs))
	resize(&r.LastObs, seats*len(step.Obs))
	if !critic {
		games = 0
	}
	clear(resize(&r.LogP, steps*games))
	clear(resize(&r.Value, steps*games))
	clear(resize(&r.LastValue, games*seats))
}

func resize[T any](s *[]T, n int) []T {
	if cap(*s) < n {
		*s = make([]T, n)
	}
	*s = (*s)[:n]
	return *s
}

// roll plays every step of one chunk before the next chunk's first, so its games stay in the cache and no worker waits.
func (w *worker) roll(agents *seating, out *Rollout, lo, hi int) error {
	for i := lo; i < hi; i++ {
		if g := &w.games[i]; g.stage == finished {
			w.begin(g)
			if err := w.route(g); err != nil {
				return err
			}
		}
	}
	if err := w.reply(); err != nil {
		return err
	}
	step, games := &w.step, len(w.games)
	for w.row = 0; w.row < out.Steps; w.row++ {
		if err := w.crew.ctx.Err(); err != nil {
			return err
		}
		at := span{w.row, games, lo, hi}
		copyRows(out.Obs, step.Obs, at)
		copyRows(out.Mask, step.Mask, at)
		copyRows(out.Seat, step.Seat, at)
		copyRows(out.AllObs, step.AllObs, at)
		copyRows(out.FullObs, step.FullObs, at)
		for seat, agent := range agents {
			if err := w.choose(agent, rules.Seat(seat), out, lo, hi); err != nil {
				return err
			}
		}
		w.clearFlags(lo, hi)
		for i := lo; i < hi; i++ {
			if err := w.move(&w.games[i], w.games[i].menu[out.Actions[w.row*games+i]], false); err != nil {
				return err
			}
		}
		if err := w.reply(); err != nil {
			return err
		}
		copyRows(out.Reward, step.Reward, at)
		copyRows(out.Terminated, step.Terminated, at)
		copyRows(out.Truncated, step.Truncated, at)
	}
	w.bootstrap(agents, out, lo, hi)
	return nil
}

// span is games lo up to hi of one step.
type span struct{ step, games, lo, hi int }

func copyRows[T any](rollout, tensor []T, at span) {
	width := len(tensor) / at.games
	copy(rollout[at.step*len(tensor)+at.lo*width:], tensor[at.lo*width:at.hi*width])
}

// choose fills in this step's actions for the games in which seat is to act.
func (w *worker) choose(agent Agent, seat rules.Seat, out *Rollout, lo, hi int) error {
	w.group = w.group[:0]
	for i := lo; i < hi; i++ {
		if g := &w.games[i]; g.seat == seat {
			w.group = append(w.group, g)
		}
	}
	if len(w.group) == 0 {
		return nil
	}
	decisions, choices := w.present()
	logp, value := resize(&w.scratch.logp, maxChunk)[:len(choices)], resize(&w.scratch.value, maxChunk)[:len(choices)]
	var err error
	critic, judges := w.scenario.critic(agent)
	if judges {
		err = w.interpreter.Evaluate(w.crew.ctx, critic, decisions, choices, logp, value)
	} else {
		err = w.interpreter.Act(w.crew.ctx, agent, decisions, choices)
	}
	if err != nil {
		return err
	}
	for k, g := range w.group {
		if err := g.vet(agent, choices[k]); err != nil {
			return err
		}
		cell := w.row*len(w.games) + g.index
		out.Actions[cell] = choices[k]
		if judges {
			out.LogP[cell], out.Value[cell] = logp[k], value[k]
		}
	}
	return nil
}

// bootstrap fills in every seat's last observation and value.
func (w *worker) bootstrap(agents *seating, out *Rollout, lo, hi int) {
	seats, size := len(w.scenario.spec.Seats), w.scenario.spec.ObsSize
	for i := lo; i < hi; i++ {
		w.observeAll(&w.games[i], row(out.LastObs, i, seats*size))
	}
	for seat, agent := range agents {
		critic, ok := w.scenario.critic(agent)
		if !ok {
			continue
		}
		value := resize(&w.scratch.value, hi-lo)
		critic.Values(rules.Seat(seat), w.lastObs(critic, rules.Seat(seat), out, lo, hi), value)
		for i := lo; i < hi; i++ {
			out.LastValue[i*seats+seat] = value[i-lo]
		}
	}
}

// lastObs gathers one seat's last observations, as its critic reads them.
func (w *worker) lastObs(critic Critic, seat rules.Seat, out *Rollout, lo, hi int) []int8 {
	own := w.scenario
	if !own.reads(critic) {
		own, _ = own.WithEncoding(Entities) // every scenario has it
	}
	size := own.spec.ObsSize
	obs := resize(&w.scratch.obs, (hi-lo)*size)
	for i := lo; i < hi; i++ {
		if own == w.scenario {
			copy(row(obs, i-lo, size), row(out.LastObs, i*len(own.spec.Seats)+int(seat), size))
			continue
		}
		w.games[i].View(seat, &w.scratch.view)
		own.encoder.(*entities.Encoder).EncodeState(&w.scratch.view, row(obs, i-lo, size))
	}
	return obs
}
