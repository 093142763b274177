package env_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func second[T any](_ T, err error) error { return err }

func TestBadArgumentsAreRefusedWithTheirCauseAndChangeNothing(t *testing.T) {
	s, ctx, random := envtest.Toy(2), t.Context(), agents.Random()
	b, _ := started(t, s, 3, env.Options{})
	twin, _ := started(t, s, 3, env.Options{})
	idle, over := must(env.NewBatch(s, 2, env.Options{})), env.New(s)
	ok(t, over.Run(ctx, random, random))
	both := map[string]env.Agent{"runner_0": random, "runner_1": random}
	made := func(o env.Options) error { return second(env.NewBatch(s, 1, o)) }

	for _, c := range []struct {
		err  error
		want string
	}{
		{second(env.NewBatch(s, 0, env.Options{})), "1 to 65536 games"},
		{second(env.NewBatch(s, env.MaxGames+1, env.Options{})), "1 to 65536 games"},
		{made(env.Options{MaxSteps: -1}), "step limit"},
		{made(env.Options{Workers: -1}), "worker count"},
		{made(env.Options{Autoreset: 3}), "autoreset"},
		{made(env.Options{Shaping: float32(math.NaN())}), "shaping"},
		{made(env.Options{Discount: 1.5}), "discount"},
		{made(env.Options{Opponents: both}), "leave one for the caller"},
		{made(env.Options{Opponents: map[string]env.Agent{"runner_0": nil}}), "is nil"},
		{made(env.Options{Opponents: map[string]env.Agent{"\x1b[2J": random}}), `"\x1b[2J" (choose from: runner_0, runner_1)`},
		{second(b.Step(ctx, []int32{0})), "1 actions for 3 games"},
		{second(idle.Step(ctx, []int32{0, 0})), "must be reset"},
		{second(idle.Game(0)), "must be reset"},
		{second(b.Game(3)), "no game 3"},
		{second(b.Play(ctx, -1, rules.Action{Kind: rules.Hold})), "no game -1"},
		{second(b.ResetGames(ctx, []int{0, 3}, nil)), "no game 3"},
		{second(b.ResetGames(ctx, []int{1, 1}, nil)), "listed twice"},
		{second(b.ResetGames(ctx, []int{1}, []uint64{1, 2})), "2 seeds for 1 games"},
		{second(b.Clone(ctx, env.New(envtest.Toy(3)), nil)), "with 2 seats, not toy-v1 with 3"},
		{second(b.Clone(ctx, over, nil)), "over"},
		{second(b.CloneResampled(ctx, env.New(s), nil, rules.Nobody, 0)), "not a seat"},
		{b.Configure(nil, must(env.Load("assassin")), nil), "not assassin-v1"},
		{b.Configure(nil, nil, both), "leave one for the caller"},
		{b.Act(ctx, random, nil), "room for 0 actions"},
		{b.Rollout(ctx, both, 0, new(env.Rollout)), "not 0"},
		{b.Rollout(ctx, rivals(s, random), 1, new(env.Rollout)), "runner_0 has neither"},
		{idle.Rollout(ctx, both, 1, new(env.Rollout)), "must be reset"},
		{b.PlayOut(ctx, []env.Agent{random, nil}, nil, nil), "needs an agent"},
		{second(must(b.Game(0)).Recording()), "not recorded"},
	} {
		if !errors.Is(c.err, env.ErrInvalid) || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want an ErrInvalid that says %q", c.err, c.want)
		}
	}
	same(t, "the games", history(t, twin, 30), history(t, b, 30))
}

func TestBadScenariosAreConfigErrors(t *testing.T) {
	for want, err := range map[string]error{
		`did you mean "assassin"`:           second(env.Load("asassin")),
		"the latest version is assassin-v1": second(env.Load("assassin-v9")),
		"2.9":                               second(env.Load("assassin", "turn_limit=2.9")),
		"unknown scenario":                  second(env.Load("../configs/assassin.yaml")),
	} {
		if _, is := errors.AsType[*configs.Error](err); !is || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a config error that says %q", err, want)
		}
	}
}

func TestAFailureMidStepFailsThatCallAndAResetMendsTheBatch(t *testing.T) {
	for name, c := range map[string]struct {
		trouble func(cancel func()) int
		is      func(error) bool
	}{
		"panic": {
			func(func()) int { panic("boom") },
			func(err error) bool { p, is := errors.AsType[*env.PanicError](err); return is && p.Value == "boom" },
		},
		"cancelled": {
			func(cancel func()) int { cancel(); return 0 },
			func(err error) bool { return errors.Is(err, context.Canceled) },
		},
		"illegal reply": {
			func(func()) int { return masked },
			func(err error) bool {
				return !errors.Is(err, rules.ErrIllegal) && strings.Contains(err.Error(), "masked")
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var fuse atomic.Int64
			options := env.Options{Workers: 4, Opponents: map[string]env.Agent{"runner_1": env.AgentFunc(func(*env.Decision) int {
				if fuse.Add(-1) == 0 {
					return c.trouble(cancel)
				}
				return 1
			})}}
			b, _ := started(t, envtest.Toy(2), 1000, options)
			fuse.Store(100)
			if _, err := b.Step(ctx, make([]int32, b.Len())); err == nil || !c.is(err) {
				t.Fatalf("the step gave %v", err)
			}
			if _, err := b.Step(t.Context(), make([]int32, b.Len())); !errors.Is(err, env.ErrInvalid) {
				t.Fatalf("the next step gave %v, want a demand for a reset", err)
			}
			fresh, want := started(t, envtest.Toy(2), 1000, options)
			equalSteps(t, "the reset", want, must(b.Reset(t.Context(), 1)))
			equalSteps(t, "a step", stepAtRandom(t, fresh), stepAtRandom(t, b))
		})
	}
}

func TestACallThatFailsBeforeAnyMoveLeavesTheGames(t *testing.T) {
	b, _ := started(t, envtest.Toy(2), 50, env.Options{})
	twin, _ := started(t, envtest.Toy(2), 50, env.Options{})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := b.Step(ended, make([]int32, b.Len())); !errors.Is(err, context.Canceled) {
		t.Errorf("a step after the context's end gave %v", err)
	}
	err := b.Act(t.Context(), env.AgentFunc(func(*env.Decision) int { panic("boom") }), make([]int32, b.Len()))
	if _, is := errors.AsType[*env.PanicError](err); !is {
		t.Errorf("a panic in Act gave %v", err)
	}
	same(t, "the games", history(t, twin, 5), history(t, b, 5))
}

// deaf never asks seat 0 to decide.
type deaf struct{ rules.Scenario }

type deafGame struct{ rules.Game }

func (d deaf) NewGame() rules.Game { return deafGame{d.Scenario.NewGame()} }

func (deafGame) ToAct() rules.Seat { return rules.Nobody }

func TestResetGivesUpIfTheCallerNeverHasADecision(t *testing.T) {
	toy := envtest.Toy(2)
	b := must(env.NewBatch(env.NewScenario(deaf{toy.Rules()}, toy.Encoder(), 1, true), 1, env.Options{}))
	if _, err := b.Reset(t.Context(), 1); err == nil || !strings.Contains(err.Error(), "before the caller had a decision") {
		t.Errorf("the reset gave %v", err)
	}
}
