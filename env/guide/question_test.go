package guide_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// eachOddDecision plays games with random forces, in which a third of the actions are random, to reach every kind of choice.
func eachOddDecision(t *testing.T, games uint64, visit func(name string, e *env.Env, rng *rand.Rand)) {
	for _, name := range shipped {
		for seed := range games {
			s, rng := must(env.Load(name+"-entities", fmt.Sprint("random_forces=", seed%2 == 1))), rand.New(rand.NewPCG(seed, 1))
			players, action := []env.Agent{must(agents.Scripted(s)), must(agents.Scripted(s)), agents.Random()}, []rules.Action{{}}
			e := env.New(s)
			for e.Reset(seed); !e.Over(); must(0, e.Play(action[0])) {
				visit(name, e, rng)
				must(0, new(env.Interpreter).Ask(t.Context(), players[rng.IntN(3)], []*env.Decision{e.Decision()}, action))
			}
		}
	}
}

// eventsOf plays an action on a copy of a game, with fresh dice, and returns the events up to the next phase.
func eventsOf(e *env.Env, a rules.Action, seed uint64) []rules.Event {
	played := env.NewRecorded(e.Scenario())
	played.CopyFrom(e)
	must(0, played.Resample(rules.Referee, seed))
	must(0, played.Play(a))
	events := played.Events()
	if next := slices.IndexFunc(events, func(e rules.Event) bool { return e.Type == rules.Began }); next >= 0 {
		return events[:next]
	}
	return events
}

var (
	moveWords   = regexp.MustCompile(`^(?:move|run) ([\d.]+)" [a-z-]+, to (\(.*?\))(, and hide)?$`)
	attackWords = regexp.MustCompile(`^(?:charge|shoot at|intercept with|give chase to|seize|sacrifice) (.*?)(, and fall short)?$`)
)

func spot(p table.Point) string {
	return strings.ReplaceAll(fmt.Sprintf("(%v, %v)", p.X, p.Y), `"`, "")
}

// agrees holds the words of an action to what came of it.
func agrees(v *rules.View, words string, a rules.Action, events []rules.Event) (checked, ok bool) {
	actor := v.Actor()
	first := func(kind rules.EventType) *rules.Event {
		if i := slices.IndexFunc(events, func(e rules.Event) bool { return e.Type == kind && e.Model == actor.ID }); i >= 0 {
			return &events[i]
		}
		return new(rules.Event)
	}
	if m := attackWords.FindStringSubmatch(words); m != nil {
		return true, m[1] == rules.NameOf(v.Models, a.Target)
	}
	if len(v.Units) > 0 || !a.Kind.HasDestination() {
		return false, true
	}
	hides := actor.Has(rules.Hiding) && a.Kind == rules.Hide
	if change := first(rules.Changed); change.Type != "" {
		hides = change.Conditions&rules.Hiding != 0
	}
	went := rules.Preview{Path: first(rules.Went).Path}
	end, _ := went.End()
	switch m := moveWords.FindStringSubmatch(words); {
	case m != nil:
		return true, m[1]+`"` == went.Length().String() && m[2] == spot(end) && (m[3] != "") == hides
	case strings.HasSuffix(words, " on the spot"):
		return true, (went.Path == nil || end.Within(actor.At, table.Touch)) && strings.HasPrefix(words, "hide") == hides
	case strings.HasPrefix(words, "place at"):
		return true, words == "place at "+spot(first(rules.Placed).At)
	}
	return false, strings.HasPrefix(words, "place near")
}

func TestAdviceHasReasonsForEveryChoiceAndWordsThatMatchItsMove(t *testing.T) {
	asked, checked := map[string]int{}, 0
	eachOddDecision(t, 4, func(name string, e *env.Env, rng *rand.Rand) {
		v := e.Decision().View()
		if asked[string(v.Decision.Question)]++; asked[string(v.Decision.Question)] > 12 && rng.IntN(6) != 0 {
			return
		}
		for _, o := range must(guide.Advise(t.Context(), agents.Random(), e.Decision(), nil)).Options {
			if all := o.Words + strings.Join(o.Reasons, ";"); len(o.Reasons) == 0 || strings.Contains(all, "%!") || strings.Contains(all, "NaN") {
				t.Errorf("%s, %s: %q has the reasons %q", name, v.Decision.Question, o.Words, o.Reasons)
			}
			a := must(o.Action.Rules())
			held, ok := agrees(v, o.Words, a, eventsOf(e, a, rng.Uint64()))
			if !ok {
				t.Fatalf("%s, %s: %q does not tell %+v:\n%+v", name, v.Decision.Question, o.Words, a, eventsOf(e, a, 0))
			} else if held {
				checked++
			}
		}
	})
	for _, q := range strings.Fields("sentry patrol enter assassins target chit corner deploy_order turn_order hostage deploy charge move shoot fight intercept rout cast") {
		if asked[q] == 0 || checked < 1000 {
			t.Errorf("%s was asked %d times, and %d actions were checked", q, asked[q], checked)
		}
	}
}

func TestAnOrderThatIsSaidToFailAlwaysDoesAndOneToHideOtherwiseNever(t *testing.T) {
	failed, only := map[string]int{}, 0
	eachOddDecision(t, 8, func(name string, e *env.Env, rng *rand.Rand) {
		d := e.Decision()
		v, q := d.View(), guide.QuestionOf(d)
		if len(v.Decision.Options) == 1 && !v.Decision.Options[0].Kind.HasDestination() && q.Only == nil {
			t.Fatalf("%s: %+v has one answer", name, q)
		} else if q.Only != nil {
			only++
		}
		for i, offer := range q.Offers {
			o := v.Decision.Options[i]
			a := rules.Action{Kind: o.Kind, Target: o.Target}
			if len(offer.Spots) > 0 {
				a = must(replay.Action{Kind: "hide", To: &offer.Spots[rng.IntN(len(offer.Spots))]}.Rules())
				if p := must(guide.Foresee(d, a)); p.Fails != "" || !p.Hidden {
					t.Fatalf("%s: a hiding place gives %+v", name, p)
				}
			}
			if offer.Fails == "" {
				continue
			}
			if failed[o.Kind.String()]++; o.Kind == rules.Hide {
				a.To = v.Actor().At
			}
			played := e.Clone()
			must(0, played.Resample(rules.Referee, rng.Uint64()))
			must(0, played.Play(a))
			after := viewOf(played, rules.Referee)
			if after.Phase != v.Phase || after.Active != v.Active {
				continue // more has happened since
			}
			actor := &after.Models[v.Unmasked(v.Actor()).ID]
			if o.Kind == rules.Hide && actor.Has(rules.Hiding) ||
				o.Kind == rules.Charge && actor.Has(rules.Charged) && actor.Touches(&after.Models[o.Target]) ||
				o.Kind == rules.Shoot && after.Models[o.Target].Wounds != v.Models[o.Target].Wounds ||
				o.Kind.Own() && after.Models[o.Target].Holder != rules.None && after.Models[after.Models[o.Target].Holder].Unit == actor.Unit {
				t.Fatalf("%s: %+v succeeded", name, offer)
			}
		}
	})
	if failed["hide"] == 0 || failed["charge"] == 0 || failed["seize"] == 0 || failed["shoot"] == 0 || only == 0 {
		t.Errorf("only these failed: %v; and %d had one answer", failed, only)
	}
}

func TestAnIllegalOrderIsRefusedInAPlayersWords(t *testing.T) {
	seen := map[string]bool{}
	eachOddDecision(t, 2, func(name string, e *env.Env, rng *rand.Rand) {
		v := e.Decision().View()
		for kind := rules.Hold; kind <= rules.Cast; kind++ {
			a := rules.Action{Kind: kind, Target: rules.ID(rng.IntN(len(v.Models)+2) - 1)}
			_, illegal := v.Decision.Allows(a)
			err := guide.Check(v, a)
			refusal, ok := errors.AsType[*guide.Refusal](err)
			if ok != (illegal != nil) || ok && (!errors.Is(err, rules.ErrIllegal) || refusal.Why == "") {
				t.Fatalf("%s: %+v gives %v", name, a, err)
			} else if ok {
				seen[refusal.Why] = true
			}
		}
	})
	all := fmt.Sprint(seen)
	for _, want := range []string{`an enemy was within 8"`, "is out of sight", "can reach only", "until it is turned over", "no way to a table edge", "marked zone"} {
		if !strings.Contains(all, want) {
			t.Errorf("no order was refused with %q", want)
		}
	}
}

func TestOneOrderSettlesASeries(t *testing.T) {
	s := must(env.Load("ratrace"))
	e, goal := env.New(s), table.Point{X: 24 * table.Inch, Y: 24 * table.Inch}
	for e.Decision().View().Decision.Question != rules.AskMove {
		must(0, e.Step(0))
	}
	before, series, answered := viewOf(e, rules.Referee), guide.QuestionOf(e.Decision()).Series, 0
	for ; guide.QuestionOf(e.Decision()).Series == series; answered++ {
		actor := e.Decision().View().Decision.Actor
		a, ok := guide.Repeat(e.Decision(), rules.Action{Kind: rules.Run, Target: rules.None, To: goal})
		if must(0, e.Play(a)); !ok || viewOf(e, rules.Referee).Models[actor].At.To(goal) >= before.Models[actor].At.To(goal) {
			t.Fatalf("model %d took %+v", actor, a)
		}
	}
	if want := len(s.Rules().Forces()[before.Active].Cards); answered != want {
		t.Errorf("%d of %d warriors were moved", answered, want)
	}
}
