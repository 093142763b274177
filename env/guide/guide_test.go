package guide_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

var shipped = []string{"assassin", "assassination", "ratrace", "snatch"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func viewOf(e *env.Env, seat rules.Seat) *rules.View {
	v := new(rules.View)
	e.View(seat, v)
	return v
}

// eachDecision plays scripted games, and shows each decision with the action that is about to be played.
func eachDecision(t *testing.T, s *env.Scenario, games uint64, visit func(*env.Env, rules.Action)) {
	script, action := must(agents.Scripted(s)), []rules.Action{{}}
	for seed := range games {
		e := env.New(s)
		for e.Reset(seed); !e.Over(); {
			if err := new(env.Interpreter).Ask(t.Context(), script, []*env.Decision{e.Decision()}, action); err != nil {
				t.Fatal(err)
			}
			visit(e, action[0])
			must(0, e.Play(action[0]))
		}
	}
}

func TestABriefingFollowsTheSeatAndTheConfig(t *testing.T) {
	for _, c := range []struct {
		name, setting string
		seat          rules.Seat
		want          string
	}{
		{"assassin", "turn_limit=7", 0, "Play stops after turn 7"},
		{"assassin", "minor_victory=0.5", 0, "a minor one 0.5,"},
		{"assassin", "alarm_turn=3", 1, "as turn 3 begins"},
		{"assassin", "tents=6", 1, "Goal: Keep your leader"},
		{"assassin", "tents=6", rules.Referee, "Goal: Clan Eshin: Kill the General"},
		{"assassination", "turn_limit=9", 0, "0.4, 0.7 or 0.9"},
		{"ratrace", "warbands=3", 2, "Of the 6 rats, end with more carcasses than any other warband. Those that you still carry count. An outright win returns 1 and a loss -0.5"},
		{"snatch", "turns=2", 0, "the last, from 2 to 7"},
	} {
		s := must(env.Load(c.name, c.setting))
		if got := guide.Briefing(s, viewOf(env.New(s), c.seat)); !strings.Contains(got, c.want) {
			t.Errorf("%q is not in:\n%s", c.want, got)
		}
	}
}

func TestAScenarioWithNoBriefingGetsAGeneralOne(t *testing.T) {
	stock := must(env.Load("ratrace", "turn_limit=5"))
	s := env.NewScenario(stock.Rules(), stock.Encoder(), 1, true)
	if got := guide.Briefing(s, viewOf(env.New(s), 0)); !strings.Contains(got, "Goal: Win the game") || !strings.Contains(got, "after turn 5") {
		t.Error(got)
	}
}

func TestTwinGamesThatDifferOnlyInSecretsGetTheSameGuidance(t *testing.T) {
	for _, name := range shipped {
		s, n := must(env.Load(name)), uint64(0)
		advisers := []env.Agent{must(agents.Named("champion", s)), must(agents.Scripted(s)), agents.Random()}
		told := func(e *env.Env, seat rules.Seat, a rules.Action) []any {
			if seat != e.Seat() {
				v := viewOf(e, seat)
				return []any{guide.Text(s, v, nil), guide.NamesOf(s, v), guide.PrimerOf(s, v), guide.StandingOf(s, v)}
			}
			d := e.Decision()
			return []any{
				guide.Text(s, d.View(), guide.Options(d)), guide.PrimerOf(s, d.View()), guide.StandingOf(s, d.View()), guide.QuestionOf(d),
				must(guide.Foresee(d, a)), must(guide.Advise(t.Context(), advisers[n%3], d, nil)),
			}
		}
		eachDecision(t, s, 2, func(e *env.Env, a rules.Action) {
			if n++; n%7 != 0 {
				return
			}
			for seat := range rules.Seat(2) {
				twin, before := e.Clone(), e.Clone()
				must(0, twin.Resample(seat, n))
				if got, want := told(twin, seat, a), told(e, seat, a); !reflect.DeepEqual(got, want) {
					t.Fatalf("%s: seat %d can tell the twins apart:\n%v\n%v", name, seat, got, want)
				}
				if e.RolledSince(before) || !reflect.DeepEqual(viewOf(e, rules.Referee), viewOf(before, rules.Referee)) {
					t.Fatalf("%s: guidance changed the game", name)
				}
			}
		})
	}
}

func TestAMoveEndsWhereItsPreviewSays(t *testing.T) {
	for _, name := range shipped {
		s, checked := must(env.Load(name)), 0
		eachDecision(t, s, 2, func(e *env.Env, _ rules.Action) {
			v := e.Decision().View()
			for i, a := range e.Menu() {
				if !a.Kind.HasDestination() || i%5 != checked%5 {
					continue
				}
				p := s.Preview(v, a)
				end := p.Path[len(p.Path)-1]
				if !v.Table.Bounds().Holds(end) {
					t.Fatalf("%s: %+v ends off the table", name, a)
				}
				played := e.Clone()
				must(0, played.Play(a))
				after := viewOf(played, rules.Referee)
				if p.Estimated || after.Phase != v.Phase || after.Active != v.Active || !after.Models[v.Decision.Actor].OnTable() {
					continue // more has happened since
				}
				m := after.Models[v.Decision.Actor]
				if len(v.Units) > 0 {
					m.At = after.Units[m.Unit].Extent.At
				}
				if checked++; m.At != end || m.Seat == v.Seat && m.Has(rules.Hiding) != p.Hidden {
					t.Fatalf("%s: %v %+v ended at %v, hiding %v, after the preview %+v", name, v.Decision.Question, a, m.At, m.Has(rules.Hiding), p)
				}
			}
		})
		if checked < 20 {
			t.Errorf("%s: only %d moves were checked", name, checked)
		}
	}
}

func TestEveryOptionOfRandomForcesHasWords(t *testing.T) {
	casts := 0
	for _, name := range shipped {
		s := must(env.Load(name+"-entities", "random_forces=true", "turn_limit=6"))
		eachDecision(t, s, 8, func(e *env.Env, _ rules.Action) {
			for i, words := range guide.Options(e.Decision()) {
				if (words == "") != (e.Mask()[i] == 0) || strings.Contains(words, "%!") || strings.Contains(words, "NaN") {
					t.Fatalf("%s: got %+v", name, words)
				}
				casts += strings.Count(words, "% to cast")
			}
		})
	}
	if casts == 0 {
		t.Error("no spell was offered")
	}
}

func TestChargesArriveAndShotsKillAsOftenAsTheirPreviewsSay(t *testing.T) {
	const rolls = 40
	for _, name := range []string{"assassination", "ratrace", "snatch"} {
		s, seed := must(env.Load(name)), uint64(0)
		var expected, seen [2]float64 // charges, then shots
		eachDecision(t, s, 4, func(e *env.Env, a rules.Action) {
			if a.Kind != rules.Charge && a.Kind != rules.Shoot {
				return
			}
			v, shot := e.Decision().View(), 0
			p, actor := s.Preview(v, a), v.Unmasked(v.Actor()).ID
			if a.Kind == rules.Shoot {
				shot = 1
			}
			if len(p.Interceptors) > 0 || shot == 1 && (p.Odds.Dealt == nil || p.Estimated) {
				return
			}
			played := env.NewRecorded(s)
			for range rolls {
				seed++
				played.CopyFrom(e)
				must(0, played.Resample(rules.Referee, seed))
				must(0, played.Play(a))
				// Play may have gone on, so the events tell what came of this action.
				events := played.Events()
				if next := slices.IndexFunc(events, func(e rules.Event) bool { return e.Type == rules.Began }); next >= 0 {
					events = events[:next]
				}
				if shot == 1 {
					expected[1] += p.Odds.Dealt.OutOfAction
				} else {
					expected[0], seen[0] = expected[0]+*p.Odds.Arrives, seen[0]+1
				}
				for _, e := range events {
					if shot == 1 && e.Type == rules.Became && e.Model == a.Target && (e.Status == rules.OutOfAction || e.Status == rules.Fallen) {
						seen[1]++
						break
					} else if shot == 0 && e.Model == actor && (e.Type == "failed_charge" || e.Text == "fails to reach") {
						seen[0]--
					}
				}
			}
		})
		for i := range expected {
			if expected[0] == 0 || math.Abs(expected[i]-seen[i]) > 4*math.Sqrt(expected[i]) {
				t.Errorf("%s: expected %v, and saw %v", name, expected, seen)
			}
		}
	}
}

func TestAPolicysAdviceHasItsOwnProbabilities(t *testing.T) {
	s, n := must(env.Load("assassin")), 0
	champion := must(agents.Named("champion", s)).(env.Critic)
	eachDecision(t, s, 1, func(e *env.Env, _ rules.Action) {
		d := must(e.Decision().For(champion))
		action, logp, value := []int32{0}, []float32{0}, []float32{0}
		must(0, champion.Evaluate(t.Context(), []*env.Decision{d}, action, logp, value))
		drawn := guide.Tidy(d.View(), d.Menu()[action[0]])
		advice, sum := must(guide.Advise(t.Context(), champion, e.Decision(), nil)), 0.0
		for i, o := range advice.Options {
			if sum += o.Probability; i > 0 && o.Probability > advice.Options[i-1].Probability {
				t.Errorf("the options are out of order: %+v", advice.Options)
			}
		}
		own := must(guide.Advise(t.Context(), champion, e.Decision(), []rules.Action{drawn})).Options
		if !advice.Exact || math.Abs(sum-1) > 1e-6 || len(own) != 1 || !reflect.DeepEqual(own[0].Action, replay.ActionOf(drawn)) {
			t.Fatalf("got %+v, and for one action %+v", advice, own)
		}
		// An action may have several indices.
		if excess := own[0].Probability - math.Exp(float64(logp[0])); excess < -1e-4 {
			t.Errorf("%+v is %g less likely than the policy says", own[0], -excess)
		} else if excess < 1e-4 {
			n++
		}
	})
	if n < 3 {
		t.Errorf("only %d probabilities were the policy's", n)
	}
}

func TestTheTextIsEnoughToRaidATent(t *testing.T) {
	s, found := must(env.Load("assassin")), false
	eachDecision(t, s, 3, func(e *env.Env, a rules.Action) {
		if a.Kind.String() != "raid" || found {
			return
		}
		found = true
		text := guide.Text(s, e.Decision().View(), guide.Options(e.Decision()))
		for _, want := range []string{"Goal: Kill the General", "  tent 0 (", "asleep in tent 0", " WS", "    0  hold", "  raid the tent at ", "the alarm sounds"} {
			if !strings.Contains(text, want) {
				t.Errorf("%q is not in:\n%s", want, text)
			}
		}
	})
	if !found {
		t.Error("the script never raided")
	}
}
