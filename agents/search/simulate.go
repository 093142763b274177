package search

import (
	"context"
	"fmt"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// maxLanes simulations go in step, so that a network reads its weights once for all of them.
const maxLanes = 48

// A lane holds one simulation in progress.
type lane struct {
	game *env.Env
	// world is the seed of its secrets and dice.
	world uint64
	// asked counts, by hash, how often each question has been put.
	asked [256]uint8
	// result gathers the simulation's λ-return.
	result *float32
}

type simulator struct {
	guide     guide
	reward    policy.Reward // the guide's, so that the end of a game is rated as the way there is
	style     *style
	lanes     [maxLanes]lane
	live      []*lane
	decisions [maxLanes]*env.Decision
	actions   [maxLanes]int32
	values    [maxLanes]float32
}

// simulate plays each candidate in the same few new worlds, and appends the results to its own.
func (s *simulator) simulate(ctx context.Context, d *env.Decision, field []candidate, worlds int) error {
	first, seed := len(field[0].results), draw(d.Luck(), forWorlds)
	s.live = s.live[:0]
	for i := range field {
		c := &field[i]
		c.results = append(c.results, make([]float32, worlds)...)
		for w := first; w < first+worlds; w++ {
			if len(s.live) == maxLanes {
				if err := s.playOn(ctx, d); err != nil {
					return err
				}
			}
			l := &s.lanes[len(s.live)]
			if l.game == nil {
				l.game = env.New(d.Scenario())
			}
			*l = lane{game: l.game, world: draw(seed, w), result: &c.results[w]}
			d.Resample(l.world, l.game)
			if err := l.play(d, c.action); err != nil {
				return err
			}
			s.live = append(s.live, l)
		}
	}
	return s.playOn(ctx, d)
}

// playOn lets the guide play every live lane to the horizon, or the end of its game. A lane's result is a weighted
// mean of the ratings along the way, which is steadier than the last of them alone.
func (s *simulator) playOn(ctx context.Context, root *env.Decision) error {
	st, seat, rivals := s.style, root.Seat(), float32(root.View().Seats-1)
	// left is the weight that no rating has yet taken.
	for step, left := 1, float32(1); ; step, left = step+1, left*st.lambda {
		live := s.live[:0]
		for _, l := range s.live {
			if l.game.Over() {
				*l.result += left * s.reward.Of(l.game, seat)
			} else {
				s.decisions[len(live)] = l.game.Decision()
				live = append(live, l)
			}
		}
		s.live = live
		if err := ctx.Err(); err != nil || len(live) == 0 {
			return err
		}
		n := len(live)
		if err := s.guide.play(ctx, s.decisions[:n], s.actions[:n], s.values[:n]); err != nil {
			return err
		}
		for i, l := range live {
			value := s.values[i]
			if l.game.Seat() != seat {
				value /= -rivals // returns sum to zero
			}
			if step == st.horizon {
				*l.result += left * value
				continue
			}
			*l.result += left * (1 - st.lambda) * value
			if err := l.play(s.decisions[i], s.actions[i]); err != nil {
				return err
			}
		}
		if step == st.horizon {
			s.live = live[:0]
			return nil
		}
	}
}

// play answers a decision with dice that depend on the world and on what was asked, and not on how many have been
// rolled. Candidates then go on sharing their luck after one has rolled a die that another has not.
func (l *lane) play(d *env.Decision, action int32) error {
	if err := vet(d, action); err != nil {
		return err
	}
	v, chosen := d.View(), d.Menu()[action]
	question := draw(uint64(v.Turn), int(v.Seat)<<8|int(uint8(v.Decision.Actor)))
	for _, letter := range v.Decision.Question {
		question = draw(question, int(letter))
	}
	times := &l.asked[uint8(question)]
	*times++
	if err := l.game.Resample(rules.Referee, draw(l.world^question, int(*times))); err != nil {
		return err
	}
	if err := l.game.Play(chosen); err != nil {
		// As text, or a caller would take it for a refusal of its own action.
		return fmt.Errorf("a simulated game refused an action that it had offered: %s", err.Error())
	}
	return nil
}
