package env_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
)

// plainGame is what a batch's game should do, written over a single Env as Gymnasium's SyncVectorEnv is.
type plainGame struct {
	*env.Env
	options        env.Options
	opponents      []env.Agent
	seed           uint64
	episode, steps int
	finished       bool
	lastSeat       rules.Seat
}

func (g *plainGame) restart() {
	for first := true; first || g.Over(); first = false {
		g.Reset(env.EpisodeSeed(g.seed, g.episode))
		g.episode++
		must(0, g.Run(context.Background(), g.opponents...))
	}
	g.steps, g.finished = 0, false
}

// step plays an action, and adds the game's rows to out.
func (g *plainGame) step(index int, action int32, out *env.Step) {
	reward, terminated, truncated := make([]float32, len(g.opponents)), uint8(0), uint8(0)
	switch {
	case g.finished && g.options.Autoreset == env.NextStep:
		g.restart()
	case !g.finished && action != env.Skip:
		g.lastSeat = g.Seat()
		must(0, g.Step(int(action)))
		must(0, g.Run(context.Background(), g.opponents...))
		for seat := range reward {
			reward[seat] = g.Return(rules.Seat(seat))
		}
		if g.steps++; g.Over() {
			terminated = 1
		} else if g.steps == g.options.MaxSteps {
			truncated, g.lastSeat = 1, g.Seat()
		}
		if g.finished = terminated+truncated > 0; g.finished {
			out.Final = append(out.Final, env.Final{
				Game: index, Seed: g.Seed(), Obs: observations(g.Env), Truncated: truncated == 1,
				Outcome: rules.Outcome{Result: g.Result()},
			})
			if g.options.Autoreset == env.SameStep {
				g.restart()
			}
		}
	}
	obs, mask, seat := slices.Clone(g.Obs()), slices.Clone(g.Mask()), g.Seat()
	if g.finished {
		g.Observe(g.lastSeat, obs)
		mask, seat = make([]uint8, len(mask)), rules.Nobody
	}
	out.Obs, out.Mask, out.Seat = append(out.Obs, obs...), append(out.Mask, mask...), append(out.Seat, int8(seat))
	out.Reward, out.AllObs = append(out.Reward, reward...), append(out.AllObs, observations(g.Env)...)
	out.Terminated, out.Truncated = append(out.Terminated, terminated), append(out.Truncated, truncated)
	out.Illegal = append(out.Illegal, 0)
}

func TestEachAutoresetModeMatchesALoopOverSingleEnvs(t *testing.T) {
	assassin := must(env.Load("assassin"))
	for name, c := range map[string]struct {
		*env.Scenario
		env.Options
	}{
		"every seat":   {envtest.Toy(2), env.Options{}},
		"false starts": {envtest.Toy(2), env.Options{Opponents: map[string]env.Agent{"runner_0": gunman}}},
		"two of four": {envtest.Toy(4), env.Options{
			MaxSteps: 14, Opponents: map[string]env.Agent{"runner_0": agents.Random(), "runner_2": gunman},
		}},
		"assassin": {assassin, env.Options{MaxSteps: 12, Opponents: rivals(assassin, must(agents.Scripted(assassin)))}},
	} {
		for _, mode := range []env.Autoreset{env.SameStep, env.NextStep, env.NoAutoreset} {
			t.Run(fmt.Sprint(name, "/", mode), func(t *testing.T) {
				options := c.Options
				options.Autoreset, options.AllObs, options.Workers = mode, true, 3
				matchPlainGames(t, c.Scenario, options)
			})
		}
	}
}

func matchPlainGames(t *testing.T, s *env.Scenario, options env.Options) {
	b, got := started(t, s, 20, options)
	games := make([]plainGame, b.Len())
	for i := range games {
		games[i] = plainGame{Env: env.New(s), options: options, seed: env.GameSeed(1, i)}
		for _, seat := range s.Spec().Seats {
			games[i].opponents = append(games[i].opponents, options.Opponents[seat])
		}
		games[i].restart()
	}
	actions, terminated, truncated := skipAll(b), 0, 0
	for step := range 50 {
		var want env.Step
		for i := range games {
			games[i].step(i, actions[i], &want)
		}
		equalSteps(t, fmt.Sprint("step ", step), &want, got)
		for _, final := range got.Final {
			if final.Truncated {
				truncated++
			} else {
				terminated++
			}
		}
		actions = randomActions(t, b)
		actions[step%len(actions)] = env.Skip
		got = must(b.Step(t.Context(), actions))
	}
	if terminated == 0 || options.MaxSteps > 0 && truncated == 0 {
		t.Errorf("%d games ended and %d were truncated, which proves too little", terminated, truncated)
	}
}

// equalSteps compares the long tensors directly, since reflecting on each number is slow.
func equalSteps(t testing.TB, what string, want, got *env.Step) {
	t.Helper()
	a, b := *want, *got
	if slices.Equal(a.Obs, b.Obs) && slices.Equal(a.Mask, b.Mask) && slices.Equal(a.AllObs, b.AllObs) {
		a.Obs, a.Mask, a.AllObs, b.Obs, b.Mask, b.AllObs = nil, nil, nil, nil, nil, nil
	}
	same(t, what, a, b)
}

func TestEachSeatsRewardsAddUpToItsReturn(t *testing.T) {
	samples := append(catalogue(t), sample{name: "toy", Scenario: envtest.Toy(4)})
	for _, s := range samples {
		for _, shaping := range []float32{0, 0.5} {
			t.Run(fmt.Sprint(s.name, "/shaping=", shaping), func(t *testing.T) { addUpRewards(t, s.Scenario, shaping) })
		}
	}
}

func addUpRewards(t *testing.T, s *env.Scenario, shaping float32) {
	b, _ := started(t, s, 4, env.Options{Opponents: rivals(s, agents.Random()), Shaping: shaping})
	seats := len(s.Spec().Seats)
	sums, shaped := make([]float32, b.Len()*seats), false
	for ended := 0; ended < 8; {
		step := stepAtRandom(t, b)
		for i, reward := range step.Reward {
			sums[i] += reward
			shaped = shaped || reward != 0 && step.Terminated[i/seats] == 0
		}
		for _, final := range step.Final {
			ended++
			for seat := range seats {
				sum, want := &sums[final.Game*seats+seat], float32(final.Outcome.Returns[seat])/rules.Win
				if *sum-want > 1e-5 || want-*sum > 1e-5 {
					t.Fatalf("seat %d was paid %v of its return of %v", seat, *sum, want)
				}
				*sum = 0
			}
		}
	}
	if shaped != (shaping > 0) {
		t.Errorf("rewards were paid before the end: %t", shaped)
	}
}

func TestShapingPaysTheDiscountedChangeInEachSeatsOwnPotential(t *testing.T) {
	b, _ := started(t, must(env.Load("assassin")), 1, env.Options{Shaping: 2, Discount: 0.5})
	var before [2]float32
	for paid := 0; paid < 20; {
		step := stepAtRandom(t, b)
		if step.Terminated[0] == 1 {
			before = [2]float32{}
			continue
		}
		for seat := range before {
			now := env.Potential(viewOf(must(b.Game(0)), rules.Seat(seat)))
			same(t, "reward", 2*(0.5*now-before[seat]), step.Reward[seat])
			if before[seat] = now; now != 0 {
				paid++
			}
		}
	}
}

func TestResetPassesOverGamesThatEndBeforeTheCallersFirstDecision(t *testing.T) {
	b, step := started(t, envtest.Toy(2), 200, env.Options{Opponents: map[string]env.Agent{"runner_1": gunman}})
	passedOver := 0
	for i := range b.Len() {
		if step.Seat[i] != 0 || step.Terminated[i] != 0 || step.Reward[2*i] != 0 {
			t.Fatalf("game %d starts with seat %d, terminated %d", i, step.Seat[i], step.Terminated[i])
		}
		if must(b.Game(i)).Seed() != env.GameSeed(1, i) {
			passedOver++
		}
	}
	if passedOver == 0 || len(step.Final) > 0 {
		t.Errorf("%d games were passed over, and %d reported", passedOver, len(step.Final))
	}
}
