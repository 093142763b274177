package entities_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/ratrace"
)

// after returns the referee's view once an action is played in a copy of a game.
func after(e *env.Env, a rules.Action) *rules.View {
	v, trial := new(rules.View), e.Clone()
	must(0, trial.Play(a))
	trial.View(rules.Referee, v)
	return v
}

func TestTheRefereeCanObserveAnyGame(t *testing.T) {
	for _, name := range allGames {
		s := load(name)
		eachDecision(t, s, 1, func(e *env.Env) {
			sh := sheet{layout: s.Spec().ObsLayout, obs: make([]int8, s.Spec().ObsSize)}
			if e.Observe(rules.Referee, sh.obs); sh.rows(entity) == 0 || sh.rows(option) > 0 {
				t.Fatalf("%s: the referee has %d entities and %d options", name, sh.rows(entity), sh.rows(option))
			}
		})
	}
}

func TestASentryIsLostJustWhenItsOptionStrays(t *testing.T) {
	s, lost := load("assassin-patrol"), 0
	eachDecision(t, s, 30, func(e *env.Env) {
		if v := e.Decision().View(); v.Decision.Question == assassin.AskPatrol {
			sh := read(s.Encoder(), v)
			for i := range sh.rows(option) {
				gone := after(e, sh.menu[i]).Models[v.Decision.Actor].Status == rules.OutOfAction
				if gone != (sh.at(option, i, "strays") != 0) {
					t.Fatalf("seed %d: %v loses the sentry: %t", e.Seed(), sh.menu[i], gone)
				} else if gone {
					lost++
				}
			}
		}
	})
	if lost == 0 {
		t.Error("no sentry could be lost")
	}
}

func TestAMoveThatPicksUpEndsTouchingACarcass(t *testing.T) {
	s, found := load("ratrace"), 0
	eachDecision(t, s, 6, func(e *env.Env) {
		v := e.Decision().View()
		sh := read(s.Encoder(), v)
		for i := range sh.rows(option) {
			if sh.at(option, i, "picks_up") == 0 || v.Decision.Question != rules.AskMove {
				continue
			}
			found++
			m := &after(e, sh.menu[i]).Models[v.Decision.Actor]
			if !slices.ContainsFunc(ratrace.Rats(v), func(rat rules.Model) bool { return rat.Status == rules.Fallen && m.Touches(&rat) }) {
				t.Fatalf("seed %d: %v touches no carcass", e.Seed(), sh.menu[i])
			}
		}
	})
	if found == 0 {
		t.Error("no move picked anything up")
	}
}

func TestQuartersAndHostagesAddUpToTheScore(t *testing.T) {
	s := load("snatch")
	counted := func(sh sheet, feature string) (n int) {
		for int(entities.Count(n)) < sh.at(game, 0, feature) {
			n++
		}
		return n
	}
	eachDecision(t, s, 3, func(e *env.Env) {
		v := e.Decision().View()
		sh := read(s.Encoder(), v)
		if got := counted(sh, "own_quarters") + counted(sh, "own_hostages"); got != int(v.Score[v.Seat]) {
			t.Fatalf("seed %d: they come to %d, and the score is %d", e.Seed(), got, v.Score[v.Seat])
		}
	})
}

func TestASpellShowsItsChanceAndItsEffect(t *testing.T) {
	s, harms, helps := load("ratrace random_forces=true"), 0, 0
	eachDecision(t, s, 25, func(e *env.Env) {
		v := e.Decision().View()
		if v.Decision.Question != rules.AskCast {
			return
		}
		sh := read(s.Encoder(), v)
		for i := 1; i < sh.rows(option); i++ {
			if sh.at(option, i, "cast") == 0 || sh.at(option, i, "arrives") == 0 || sh.at(option, i, "entity") == 0 {
				t.Fatalf("seed %d: the spell's row is %v", e.Seed(), sh.row(option, i))
			}
			if sh.at(option, i, "attack") == 0 {
				helps++
			} else if sh.at(option, i, "dealt") > 0 {
				harms++
			}
		}
	})
	if harms == 0 || helps == 0 {
		t.Errorf("%d spells harmed, and %d helped", harms, helps)
	}
}

func TestWhatIsRememberedChangesNoObservationThroughCloneRestoreAndResample(t *testing.T) {
	rng, afresh := rand.New(rand.NewPCG(1, 2)), entities.Forgetful()
	var games, saved []*env.Env
	for _, name := range allGames {
		games, saved = append(games, env.New(load(name))), append(saved, env.New(load(name)))
	}
	// The games take turns, so that each finds what another has left.
	for step := range 3000 {
		i := rng.IntN(len(games))
		e := games[i]
		switch luck := rng.IntN(100); {
		case e.Over():
			e.Reset(rng.Uint64())
		case luck < 10:
			saved[i] = e.Clone()
		case luck < 13:
			e.CopyFrom(saved[i])
		case luck < 20:
			must(0, e.Resample(e.Seat(), rng.Uint64()))
		default:
			must(0, e.Step(rng.IntN(slices.Index(append(slices.Clone(e.Mask()), 0), 0))))
		}
		seat, v := max(e.Seat(), 0), new(rules.View)
		if step%4 == 0 {
			seat = rules.Seat(rng.IntN(len(e.Scenario().Spec().Seats)))
		}
		e.View(seat, v)
		encoder := e.Scenario().Encoder().(*entities.Encoder)
		got := read(encoder, v)
		want := sheet{obs: make([]int8, len(got.obs)), menu: make([]rules.Action, len(got.menu))}
		if afresh(encoder, v, want.obs, want.menu); !slices.Equal(got.obs, want.obs) || !slices.Equal(got.menu, want.menu) {
			t.Fatalf("step %d of %s: seat %d's observation or menu depends on what came before", step, allGames[i], seat)
		}
		if encoder.Encode(v, nil, got.menu); !slices.Equal(got.menu, want.menu) {
			t.Fatalf("step %d of %s: the menu alone is %v, not %v", step, allGames[i], got.menu, want.menu)
		}
	}
}
