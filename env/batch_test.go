package env_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// masked is never legal in the toy game with two seats.
const masked = 6

func TestOneIllegalActionRefusesTheStepInEveryGame(t *testing.T) {
	for _, wrong := range []int32{masked, 7, -2, 1 << 30} {
		b, _ := started(t, envtest.Toy(2), 40, env.Options{})
		twin, _ := started(t, envtest.Toy(2), 40, env.Options{})
		actions := randomActions(t, b)
		actions[33], actions[39] = wrong, wrong
		_, err := b.Step(t.Context(), actions)
		if illegal, is := errors.AsType[*env.IllegalError](err); !is || illegal.Game != 33 || !errors.Is(err, rules.ErrIllegal) {
			t.Fatalf("action %d gave %v", wrong, err)
		}
		same(t, "the games", history(t, twin, 5), history(t, b, 5))
	}
}

func TestHoldOnIllegalPlaysActionZeroAndSaysSo(t *testing.T) {
	b, _ := started(t, envtest.Toy(2), 4, env.Options{HoldOnIllegal: true})
	twin, _ := started(t, envtest.Toy(2), 4, env.Options{})
	want := keep(must(twin.Step(t.Context(), []int32{0, 1, 0, 0})))
	want.Illegal = []uint8{1, 0, 1, 1}
	same(t, "a step", &want, must(b.Step(t.Context(), []int32{masked, 1, 99, -5})))

	want = keep(must(twin.Step(t.Context(), []int32{env.Skip, 0, env.Skip, env.Skip})))
	want.Illegal = []uint8{0, 1, 0, 0}
	same(t, "a structured action", &want, must(b.Play(t.Context(), 1, rules.Action{Kind: rules.Advance})))
}

func TestPlayTakesAnyDestinationAndLeavesOtherGamesAlone(t *testing.T) {
	b, step := started(t, envtest.Toy(2), 2, env.Options{})
	before, seat := keep(step), step.Seat[1]
	to := viewOf(must(b.Game(1)), rules.Referee).Models[seat].At.Add(table.Point{X: 777})
	if _, err := b.Play(t.Context(), 1, rules.Action{Kind: rules.Advance}); !errors.Is(err, rules.ErrIllegal) {
		t.Fatalf("a raid gave %v", err)
	}
	step = must(b.Play(t.Context(), 1, rules.Action{Kind: rules.Move, To: to}))
	same(t, "the runner's place", to, viewOf(must(b.Game(1)), rules.Referee).Models[seat].At)
	same(t, "the other game", before.Obs[:len(before.Obs)/2], step.Obs[:len(step.Obs)/2])
}

func TestActChangesNothingAndSkipsFinishedGames(t *testing.T) {
	options := env.Options{Autoreset: env.NoAutoreset, MaxSteps: 2}
	b, _ := started(t, envtest.Toy(2), 3, options)
	twin, _ := started(t, envtest.Toy(2), 3, options)
	actions := make([]int32, 3)
	ok(t, b.Act(t.Context(), envtest.Sprinter(), actions))
	if kind := b.Menu(2)[actions[2]].Kind; kind != rules.Run {
		t.Errorf("the sprinter would %v", kind)
	}
	same(t, "the games", history(t, twin, 2), history(t, b, 2))
	same(t, "actions", skipAll(b), randomActions(t, b))
	if b.Menu(0) != nil || b.Menu(3) != nil {
		t.Error("a finished or missing game has a menu")
	}
}

func TestPlainClonesShareTheComingDiceAndResampledOnesDoNot(t *testing.T) {
	s := envtest.Toy(2)
	source := env.New(s)
	seat, size := source.Seat(), s.Spec().ObsSize
	endings := func(b *env.Batch) int {
		found, actions := map[string]bool{}, make([]int32, b.Len())
		for range 60 {
			ok(t, b.Act(t.Context(), envtest.Sprinter(), actions))
			for _, final := range must(b.Step(t.Context(), actions)).Final {
				found[fmt.Sprint(final.Outcome)] = true
			}
		}
		return len(found)
	}
	b := must(env.NewBatch(s, 16, env.Options{Autoreset: env.NoAutoreset, Outcomes: true, AllObs: true}))
	must(b.Clone(t.Context(), source, nil))
	if n := endings(b); n != 1 {
		t.Errorf("plain clones ended in %d ways", n)
	}

	step := must(b.CloneResampled(t.Context(), source, nil, seat, 9))
	same(t, "what the seat sees", slices.Repeat(source.Obs(), b.Len()), step.Obs)
	if rival := int(1 - seat); slices.Equal(step.AllObs[rival*size:][:size], step.AllObs[(2+rival)*size:][:size]) {
		t.Error("two samples share the rival's secret")
	}
	if n := endings(b); n < 4 {
		t.Errorf("resampled clones ended in only %d ways", n)
	}
}

func TestOpponentsMoveAtOnceInACloneWhereItIsTheirTurn(t *testing.T) {
	s := envtest.Toy(2)
	source := env.New(s)
	toAct := source.Seat()
	b := must(env.NewBatch(s, 1, env.Options{Opponents: map[string]env.Agent{s.Spec().Seats[toAct]: envtest.Sprinter()}}))
	if step := must(b.Clone(t.Context(), source, nil)); step.Seat[0] != int8(1-toAct) {
		t.Errorf("seat %d is to act", step.Seat[0])
	}
}

func TestAClonesConfigLastsOneEpisode(t *testing.T) {
	b, _ := started(t, must(env.Load("assassin")), 2, env.Options{})
	must(b.Clone(t.Context(), env.New(must(env.Load("assassin-patrol"))), []int{1}))
	same(t, "the clone", "assassin-patrol", must(b.Game(1)).Scenario().Name())
	must(b.ResetGames(t.Context(), nil, nil))
	same(t, "the next episode", "assassin", must(b.Game(1)).Scenario().Name())
}

func TestConfigureTakesEffectAtEachGamesNextEpisode(t *testing.T) {
	b, _ := started(t, must(env.Load("assassin", "turn_limit=9")), 3, env.Options{MaxSteps: 2, Record: true})
	state := func() (limits []int, defenders []string) {
		for i := range b.Len() {
			game := must(b.Game(i))
			limits, defenders = append(limits, viewOf(game, 0).TurnLimit), append(defenders, must(game.Recording()).Agents[1])
		}
		return limits, defenders
	}
	ok(t, b.Configure([]int{0, 1}, must(env.Load("assassin", "turn_limit=5")), nil))
	ok(t, b.Configure([]int{1, 2}, nil, map[string]env.Agent{"defender": agents.Random()}))
	stepAtRandom(t, b)
	limits, defenders := state()
	same(t, "before", []any{[]int{9, 9, 9}, []string{"caller", "caller", "caller"}}, []any{limits, defenders})
	stepAtRandom(t, b)
	limits, defenders = state()
	same(t, "after", []any{[]int{5, 5, 9}, []string{"caller", "random", "random"}}, []any{limits, defenders})
}

func TestFullObsShowsWhatObsHides(t *testing.T) {
	s := envtest.Toy(2)
	b, step := started(t, s, 1, env.Options{FullObs: true})
	v := viewOf(must(b.Game(0)), rules.Referee)
	v.Seat = rules.Seat(step.Seat[0])
	want := make([]int8, s.Spec().ObsSize)
	s.Encoder().Encode(v, want, make([]rules.Action, s.Spec().Actions))
	same(t, "full obs", want, step.FullObs)
	if slices.Equal(step.Obs, step.FullObs) {
		t.Error("obs shows the rival's secret")
	}
}

func TestAFinalKeepsItsOutcomeAndRecordingThroughAnAutoreset(t *testing.T) {
	s := envtest.Toy(2)
	b, _ := started(t, s, 1, env.Options{Record: true, Outcomes: true, Opponents: rivals(s, agents.Random())})
	var finals []env.Final
	for _, step := range history(t, b, 40) {
		finals = append(finals, step.Final...)
	}
	if len(finals) < 2 {
		t.Fatalf("%d games ended", len(finals))
	}
	for _, final := range finals {
		e := env.NewRecorded(s)
		e.Reset(final.Seed)
		for _, action := range final.Recording.Actions {
			ok(t, e.Play(action))
		}
		same(t, "outcome", e.Outcome(), final.Outcome)
		same(t, "events", must(e.Recording()).Events, final.Recording.Events)
		same(t, "agents", []string{"caller", "random"}, final.Recording.Agents)
	}
}

func TestClonesOfARecordedGameKeepTheirHistoriesApart(t *testing.T) {
	e := env.NewRecorded(envtest.Toy(2))
	for range 3 {
		ok(t, e.Step(0))
	}
	clone := e.Clone()
	ok(t, errors.Join(e.Step(1), clone.Step(0)))
	same(t, "last actions", []rules.Kind{rules.Move, rules.Hold},
		[]rules.Kind{must(e.Recording()).Actions[3].Kind, must(clone.Recording()).Actions[3].Kind})

	ok(t, clone.Resample(0, 1))
	if _, err := clone.Recording(); !errors.Is(err, env.ErrInvalid) {
		t.Errorf("a resampled game's recording gave %v", err)
	}
}

func TestADecisionResamplesWithoutTheHistoryOrTheSecrets(t *testing.T) {
	e, sample := env.NewRecorded(envtest.Toy(2)), env.NewRecorded(must(env.Load("assassin")))
	e.Decision().Resample(4, sample)
	same(t, "obs", e.Obs(), sample.Obs())
	if slices.Equal(observations(e), observations(sample)) || sample.Seed() == e.Seed() {
		t.Error("the sample has the true secret or seed")
	}
	if _, err := sample.Recording(); err == nil {
		t.Error("the sample has a history")
	}
}

func TestAStepDoesNotAllocate(t *testing.T) {
	s := must(env.Load("assassin"))
	options := env.Options{
		Opponents: rivals(s, must(agents.Scripted(s))), MaxSteps: 15, Shaping: 1, AllObs: true, FullObs: true, Workers: 2,
	}
	b, _ := started(t, s, 32, options)
	actions, random := make([]int32, b.Len()), agents.Random()
	step := func() {
		ok(t, b.Act(t.Context(), random, actions))
		must(b.Step(t.Context(), actions))
	}
	for range 50 { // lets each list grow to its usual length
		step()
	}
	if n := testing.AllocsPerRun(100, step); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}
