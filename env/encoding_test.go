package env_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/agents/search"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/check"
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

func general(s *env.Scenario) *env.Scenario { return must(s.WithEncoding(env.Entities)) }

// reading is an agent that insists on an encoding, and fails if it is given another.
type reading struct {
	env.AgentFunc
	encoding string
}

func (r reading) Encoding() string { return r.encoding }

// observant chooses by its luck and by all of its observation.
func observant(encoding string) env.Agent {
	return reading{func(d *env.Decision) int {
		choice, mask := d.Luck()>>1, d.Mask()
		for _, n := range d.Obs() {
			choice += uint64(uint8(n))
		}
		for choice %= uint64(len(mask)); mask[choice] == 0; {
			choice /= 2
		}
		if d.Scenario().Spec().Encoding != encoding {
			return -1
		}
		return int(choice)
	}, encoding}
}

func TestTheEntitiesEncodingKeepsTheContract(t *testing.T) {
	for _, s := range append(catalogue(t), sample{name: "toy", Scenario: envtest.Toy(3)}) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			o := check.Options{Games: max(*games/4, 1), Seed: *firstSeed, Agents: []env.Agent{agents.Random()}}
			if err := check.Scenario(general(s.Scenario), o); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestGoldenEntities(t *testing.T) {
	var text strings.Builder
	for _, s := range catalogue(t) {
		if s.shipped && s.name == s.Rules().Name() {
			text.WriteString("\n")
			for _, field := range general(s.Scenario).Spec().ObsLayout {
				fmt.Fprintf(&text, "%s %v: %s\n", field.Name, field.Shape, strings.Join(field.Features, " "))
			}
		}
		fmt.Fprintf(&text, "signature of %s: %s\n", s.name, signature(t, general(s.Scenario), agents.Random()))
	}
	compareGolden(t, "entities", text.String(), "GoldenEntities")
}

func TestAScenarioHasBothEncodingsByName(t *testing.T) {
	flat := must(env.Load("assassin-patrol", "turn_limit=3"))
	s := general(flat)
	same(t, "the specs", []string{"assassin-v1", env.Flat, "assassin-entities", env.Entities},
		[]string{flat.Spec().ID, flat.Spec().Encoding, s.Spec().ID, s.Spec().Encoding})
	if must(s.WithEncoding(env.Flat)) != flat || general(flat) != s || s.Rules() != flat.Rules() || s.Name() != flat.Name() {
		t.Error("the two should lead to each other, and share their rules")
	}
	same(t, "the spec of its ID", s.Spec(), must(env.Load(s.Spec().ID)).Spec())
	if _, err := s.WithEncoding("entity"); err == nil || !strings.Contains(err.Error(), "flat, entities") {
		t.Errorf("a misspelt encoding gave %v", err)
	}
}

func flatChampion(s *env.Scenario) env.Agent {
	return must(must(champion.Policy(s.Spec().ID, champion.Hard)).Agent(s.Spec()))
}

func TestAnEntityCriticRatesAFlatRolloutAsItWouldEachDecision(t *testing.T) {
	s := must(env.Load("ratrace"))
	critic := must(champion.Agent(s, champion.Hard))
	b, _ := started(t, s, 3, env.Options{Workers: 1})
	seated := map[string]env.Agent{"warband_0": critic, "warband_1": critic}
	var first, next env.Rollout
	ok(t, b.Rollout(t.Context(), seated, 60, &first))
	ok(t, b.Rollout(t.Context(), seated, 1, &next))
	for game, seat := range next.Seat {
		if last := first.LastValue[2*game+int(seat)]; last == 0 || last != next.Value[game] {
			t.Errorf("game %d was left with the value %v, and went on with %v", game, last, next.Value[game])
		}
	}
	if slices.Max(first.LogP) > 0 || slices.Min(first.LogP) == 0 {
		t.Errorf("the log-probabilities are %v", first.LogP)
	}
	e, action := env.New(s), []int32{0}
	for !e.Over() { // a program may call it with no interpreter
		ok(t, critic.Act(t.Context(), []*env.Decision{e.Decision()}, action))
		ok(t, e.Step(int(action[0])))
	}
}

func TestAgentsPlayTheSameGamesWhateverTheEncodingOfTheBatch(t *testing.T) {
	for _, name := range []string{"assassin", "snatch"} {
		flat := must(env.Load(name))
		searcher := must(search.New(flat, observant(env.Entities), 2))
		for _, seated := range [][]env.Agent{
			{observant(env.Entities), flatChampion(flat)},
			{observant(env.Flat), must(agents.Scripted(general(flat)))},
			{searcher, observant(env.Flat)},
		} {
			seeds := []uint64{1, 2}
			var results [2][2]rules.Result
			var actions [2][]rules.Action
			for i, s := range []*env.Scenario{flat, general(flat)} {
				ok(t, must(env.NewBatch(s, len(seeds), env.Options{})).PlayOut(t.Context(), seated, seeds, results[i][:]))
				e := env.NewRecorded(s)
				e.Reset(seeds[0])
				ok(t, e.Run(t.Context(), seated...))
				same(t, "a game alone", results[i][0], e.Result())
				actions[i] = must(e.Recording()).Actions
			}
			same(t, "the results", results[0], results[1])
			same(t, "the actions", actions[0], actions[1])
		}
	}
}

func TestAnAgentOfTheOtherEncodingCanStandInForTheCallerWithoutAllocating(t *testing.T) {
	flat := must(env.Load("ratrace"))
	for s, agent := range map[*env.Scenario]env.Agent{flat: observant(env.Entities), general(flat): flatChampion(flat)} {
		b, _ := started(t, s, 4, env.Options{Workers: 1, Opponents: rivals(s, agent)})
		var out env.Rollout
		ok(t, b.Rollout(t.Context(), map[string]env.Agent{"warband_0": agent}, 200, &out))
		if len(out.LogP) > 0 || len(out.Final) == 0 || slices.Max(out.Actions) == 0 {
			t.Errorf("%s: the rollout has %d log-probabilities and %d endings", s.Spec().ID, len(out.LogP), len(out.Final))
		}
		actions := make([]int32, b.Len())
		if n := testing.AllocsPerRun(200, func() {
			ok(t, b.Act(t.Context(), agent, actions))
			must(b.Step(t.Context(), actions))
		}); n != 0 {
			t.Errorf("%s: a step allocated %v times", s.Spec().ID, n)
		}
	}
}

func TestAnAgentThatScoresOptionsIsOfferedOnlyWhatAFlatMenuHas(t *testing.T) {
	e, choice := env.New(must(env.Load("assassination"))), []int32{0}
	var interpreter env.Interpreter
	for e.Reset(1); !e.Over(); ok(t, e.Step(int(choice[0]))) {
		var meant rules.Action
		agent := reading{func(d *env.Decision) int {
			i := observant(env.Entities).(reading).AgentFunc(d)
			meant = d.Menu()[i]
			return i
		}, env.Entities}
		ok(t, interpreter.Act(t.Context(), agent, []*env.Decision{e.Decision()}, choice))
		same(t, "the action", meant, e.Menu()[choice[0]])
	}
}

func TestABatchKeepsItsEncodingForAGameOrConfigOfTheOther(t *testing.T) {
	flat := must(env.Load("ratrace", "turn_limit=2"))
	b, _ := started(t, must(env.Load("ratrace-entities")), 1, env.Options{})
	from, want := env.New(flat), env.New(general(flat))
	same(t, "a clone's observation", want.Obs(), must(b.Clone(t.Context(), from, nil)).Obs)
	ok(t, b.Configure(nil, flat, nil))
	same(t, "a configured game's observation", want.Obs(), must(b.ResetGames(t.Context(), nil, []uint64{0})).Obs)
}

// landing returns where an action takes the actor.
func landing(v *rules.View, a rules.Action) table.Point {
	o, _ := v.Decision.Allows(a)
	m := v.Actor()
	switch {
	case len(v.Units) > 0 && a.Kind.HasDestination():
		from := v.Units[m.Unit].Extent.At
		return from.Toward(a.To, min(o.Reach, from.To(a.To)))
	case len(v.Units) > 0:
		return v.Units[m.Unit].Extent.At
	case a.Kind.HasDestination():
		route := warband.MoveRoute(v.Table, v.Models, m, o, a.To)
		return route.End()
	}
	return m.At
}

func TestNearlyEveryMoveOfAScriptHasAnOptionWithinAnInch(t *testing.T) {
	for _, s := range catalogue(t) {
		if !s.shipped {
			continue
		}
		e, script, meant := env.New(general(s.Scenario)), must(agents.Scripted(s.Scenario)), make([]rules.Action, 1)
		var interpreter env.Interpreter
		moves, matched := 0, 0
		for seed := range uint64(10) {
			for e.Reset(seed); !e.Over(); ok(t, e.Play(meant[0])) {
				ok(t, interpreter.Ask(t.Context(), script, []*env.Decision{e.Decision()}, meant))
				v := e.Decision().View()
				switch nearest := e.Menu()[entities.Nearest(v, meant[0], e.Menu())]; {
				case !meant[0].Kind.HasDestination():
					same(t, "a choice with no destination", meant[0], nearest)
				case meant[0].Kind != rules.Place:
					if moves++; landing(v, meant[0]).Within(landing(v, nearest), table.Inch) {
						matched++
					}
				}
			}
		}
		if 100*matched < 85*moves || moves == 0 {
			t.Errorf("%s: only %d of %d moves have an option near them", s.name, matched, moves)
		}
	}
}
