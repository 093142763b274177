package training

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/internal/ppo"
)

const (
	// tablesPerWorker is how many games a worker plays side by side, so that a network runs once for all of them.
	tablesPerWorker = 48
	// slack is how many times its even share of Config.Batch a seat may keep of one game. It bounds the memory of a
	// batch whatever the games' length, and is wide enough that hardly a game of the shipped configs is thinned.
	slack = 8
)

// pick draws an index with a chance in proportion to its weight.
func pick(weights []float64, luck uint64) int {
	i, target := 0, float64(luck>>16)/(1<<48)*floats.Sum(weights)
	for sum := weights[0]; sum <= target && i+1 < len(weights); sum += weights[i] {
		i++
	}
	return i
}

// collect plays the iteration's games with the networks as they stand. The games are valid until the next call.
func (t *trainer) collect(ctx context.Context, p plan) ([]*game, error) {
	learner, err := t.current().Agent(t.spec)
	if err != nil {
		return nil, err
	}
	r := round{learner: learner, reward: t.Reward, pool: t.opponents(p.stage, t.Opponents), guidance: p.guidance, games: t.collector.hold(p.games)}
	if r.onlyJudge = t.onlySeat; t.Start != "" {
		r.onlyJudge = rules.Nobody
	}
	if p.stage == stagePPO {
		r.rerolls, r.secrecy = t.Rerolls, float32(t.Secrecy)
	}
	if p.update.Clone > 0 {
		r.teacher = t.scripted
	}
	for i, f := range t.fixtures(p) {
		g, n := r.games[i], t.Games+i
		g.seed, g.opponent, g.scenario = draw(t.Seed, forTraining, n), &r.pool[f.opponent], t.scenarios[f.scenario]
		if g.seat = t.onlySeat; g.seat == rules.Nobody {
			g.seat = rules.Seat(n % len(g.scenario.Spec().Seats))
		}
		for seat := range g.seats {
			g.seats[seat].reset(max(2, slack*t.Batch/p.games), float32(t.Gamma), float32(t.Lambda))
		}
	}
	return r.games, t.collector.play(ctx, &r)
}

// A fixture is a game's place in the trainer's scenarios, and its opponent's in the pool.
type fixture struct{ scenario, opponent int }

// fixtures draws the iteration's games. Those against one opponent come together, so that its network too runs once for many.
func (t *trainer) fixtures(p plan) []fixture {
	weights := make([][]float64, len(t.scenarios))
	for i, w := range t.mixes() {
		for _, o := range t.opponents(p.stage, w) {
			weights[i] = append(weights[i], o.weight)
		}
	}
	fixtures := make([]fixture, p.games)
	for i := range fixtures {
		scenario := pick(t.shares, draw(t.Seed, forVariations, t.Games+i))
		fixtures[i] = fixture{scenario, pick(weights[scenario], draw(t.Seed, forOpponents, t.Games+i))}
	}
	slices.SortStableFunc(fixtures, func(a, b fixture) int { return a.opponent - b.opponent })
	return fixtures
}

// A round is one iteration's games and players. Each game is played to its end, so no value is ever
// bootstrapped, and a checkpoint need hold no game.
type round struct {
	games    []*game
	next     atomic.Int64 // the first game that no worker has taken
	learner  env.Critic
	pool     []opponent
	teacher  env.Agent // nil if nothing is cloned
	guidance float64
	rerolls  int
	reward   policy.Reward
	secrecy  float32
	// onlyJudge is the one seat whose critic knows anything, or rules.Nobody if all do.
	onlyJudge rules.Seat
}

// A collector plays rounds on several cores. A game follows from its seed and its players, so it does not matter
// which worker takes it.
type collector struct {
	workers []*worker
	games   []*game
}

type worker struct {
	tables    []*table
	spare     stock
	rerollers map[*env.Scenario]*reroller

	// The tables at which one agent is to decide, and its answers.
	waiting         []*table
	decisions       []*env.Decision
	actions, taught [tablesPerWorker]int32
	moves           [tablesPerWorker]rules.Action
	interpreter     env.Interpreter // for opponents and teachers of another encoding
	logP, values    [tablesPerWorker]float32
}

type table struct {
	*env.Env
	game *game // nil while the table is free
	envs map[*env.Scenario]*env.Env
}

func (t *table) start(g *game) {
	if t.envs[g.scenario] == nil {
		t.envs[g.scenario] = env.New(g.scenario)
	}
	t.game, t.Env = g, t.envs[g.scenario]
	t.Reset(g.seed)
}

func newCollector(workers int) *collector {
	c := &collector{}
	for range workers {
		w := &worker{rerollers: map[*env.Scenario]*reroller{}}
		for range tablesPerWorker {
			w.tables = append(w.tables, &table{envs: map[*env.Scenario]*env.Env{}})
		}
		c.workers = append(c.workers, w)
	}
	return c
}

// hold returns n games, and deals the last round's samples out among the workers. If each game kept its own, it would
// come to hold enough for the longest that it had ever been.
func (c *collector) hold(n int) []*game {
	for _, w := range c.workers {
		clear(w.spare[:cap(w.spare)])
		w.spare = w.spare[:0]
	}
	for i, g := range c.games {
		w := c.workers[i%len(c.workers)]
		for seat := range g.seats {
			tr := &g.seats[seat]
			w.spare, tr.samples = append(w.spare, tr.samples...), slices.Delete(tr.samples, 0, len(tr.samples))
		}
	}
	for len(c.games) < n {
		c.games = append(c.games, new(game))
	}
	c.games = slices.Delete(c.games, n, len(c.games))
	return c.games
}

func (c *collector) play(ctx context.Context, r *round) error {
	playing, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	share := min(tablesPerWorker, (len(r.games)+len(c.workers)-1)/len(c.workers))
	var wg sync.WaitGroup
	for _, w := range c.workers {
		wg.Go(func() {
			if err := w.playRound(playing, r, w.tables[:share]); err != nil {
				fail(err)
			}
		})
	}
	wg.Wait()
	return cmp.Or(ctx.Err(), context.Cause(playing))
}

func (w *worker) playRound(ctx context.Context, r *round, tables []*table) error {
	for w.deal(r, tables) && ctx.Err() == nil {
		for i := range r.pool {
			o := &r.pool[i]
			for w.gather(tables, func(t *table) bool { return t.game.opponent == o && !t.learning() }) {
				if err := w.opponentsMove(ctx, r, o); err != nil {
					return err
				}
				// A network gains as much from a full batch as the learner does, so the two take turns.
				if _, network := o.agent.(env.Critic); network {
					break
				}
			}
		}
		if w.gather(tables, (*table).learning) {
			if err := w.learnersMove(ctx, r); err != nil {
				return err
			}
		}
	}
	return nil
}

// deal clears finished games from the tables and starts others. It reports whether any is in play.
func (w *worker) deal(r *round, tables []*table) bool {
	for _, t := range tables {
		if t.game != nil && t.Over() {
			t.game.settle(t.Env, r.reward)
			t.game = nil
		}
		if t.game == nil && int(r.next.Load()) < len(r.games) {
			if i := int(r.next.Add(1)) - 1; i < len(r.games) {
				t.start(r.games[i])
			}
		}
	}
	return slices.ContainsFunc(tables, func(t *table) bool { return t.game != nil })
}

// learning reports whether the pending decision is the policy's.
func (t *table) learning() bool { return t.game.opponent.agent == nil || t.Seat() == t.game.seat }

func (w *worker) gather(tables []*table, wanted func(*table) bool) bool {
	w.waiting, w.decisions = w.waiting[:0], w.decisions[:0]
	for _, t := range tables {
		if t.game != nil && !t.Over() && wanted(t) {
			w.waiting, w.decisions = append(w.waiting, t), append(w.decisions, t.Decision())
		}
	}
	return len(w.waiting) > 0
}

func (w *worker) opponentsMove(ctx context.Context, r *round, o *opponent) error {
	if err := w.interpreter.Ask(ctx, o.agent, w.decisions, w.moves[:len(w.waiting)]); err != nil {
		return err
	}
	for i, t := range w.waiting {
		if err := w.play(r, t, func(e *env.Env) error { return e.Play(w.moves[i]) }); err != nil {
			return fmt.Errorf("the opponent failed in the game with seed %d: %w", t.Seed(), err)
		}
	}
	return nil
}

func (w *worker) learnersMove(ctx context.Context, r *round) error {
	n := len(w.waiting)
	if err := r.learner.Evaluate(ctx, w.decisions, w.actions[:n], w.logP[:n], w.values[:n]); err != nil {
		return err
	}
	if r.teacher != nil {
		if err := w.interpreter.Act(ctx, r.teacher, w.decisions, w.taught[:n]); err != nil {
			return err
		}
	}
	for i, t := range w.waiting {
		s := ppo.Sample{Obs: t.Obs(), Mask: t.Mask(), Action: w.actions[i], Teacher: ppo.NoTeacher, LogP: w.logP[i]}
		// Luck is hashed again for each use, because both players have already drawn on it.
		move, luck := s.Action, w.decisions[i].Luck()
		if r.teacher != nil {
			if s.Teacher = w.taught[i]; float64(env.GameSeed(luck, 0)>>11) < r.guidance*(1<<53) {
				move = s.Teacher
			}
		}
		if v := w.decisions[i].View(); v.Vocabulary.Asking(v.Decision.Question).Secret {
			s.Advantage = -r.secrecy * tell(&s)
		}
		t.game.seats[t.Seat()].record(s, w.values[i], env.GameSeed(luck, 1), &w.spare)
		if err := w.step(r, t, int(move)); err != nil {
			return fmt.Errorf("the game with seed %d: %w", t.Seed(), err)
		}
	}
	return nil
}

// tell is how much likelier, in nats, a choice was than one drawn by lot. Self-play alone chases its own habits round
// and round. A price on the tell makes it settle on a mix, in which each choice's chance is as exp(worth/price): the
// quantal response equilibrium (McKelvey and Palfrey, 1995).
func tell(s *ppo.Sample) float32 {
	return s.LogP + float32(math.Log(float64(bytes.Count(s.Mask, []byte{1}))))
}

// step plays an index. A copy of the game would have to work its menu out again, so an option is played as the action that
// it stands for. A flat index is not, since only Step leaves casting to the script.
func (w *worker) step(r *round, t *table, index int) error {
	if t.Scenario().Spec().Encoding == env.Flat {
		return w.play(r, t, func(e *env.Env) error { return e.Step(index) })
	}
	action := t.Menu()[index]
	return w.play(r, t, func(e *env.Env) error { return e.Play(action) })
}
