package search_test

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/agents/search"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func act(t *testing.T, a env.Agent, e *env.Env) int {
	t.Helper()
	action := []int32{0}
	if err := a.Act(t.Context(), []*env.Decision{e.Decision()}, action); err != nil {
		t.Fatal(err)
	}
	return int(action[0])
}

func untrained(s *env.Scenario, size float64, roles []string) *policy.Agent {
	return must(weights(s, size, roles).Agent(s.Spec()))
}

// weights returns a small policy for some roles, with random weights of about the given size.
func weights(s *env.Scenario, size float64, roles []string) *policy.Policy {
	rng, spec := rand.New(rand.NewPCG(1, 2)), s.Spec()
	p := policy.Policy{Scenario: spec.ID, Roles: map[string]network.Network{}}
	for _, role := range roles {
		p.Roles[role] = network.Design{Arch: network.MLP, Inputs: spec.ObsSize, Hidden: []int{8}, Actions: spec.Actions}.New()
		for _, name := range []string{"body.0", "logits", "value"} {
			for i := range p.Roles[role].Layers[name].Weight {
				p.Roles[role].Layers[name].Weight[i] = float32(size * rng.NormFloat64())
			}
		}
	}
	return &p
}

// backDoor lets a test reach the first game that is made, and count the worlds that are drawn.
type backDoor struct {
	rules.Scenario
	first  rules.Game
	worlds int
}

func withBackDoor(s *env.Scenario) (*env.Scenario, *backDoor) {
	door := &backDoor{Scenario: s.Rules()}
	return env.NewScenario(door, s.Encoder(), 1, s.Spec().Roles[0] == env.SharedRole), door
}

func (b *backDoor) NewGame() rules.Game {
	g := b.Scenario.NewGame()
	if b.first == nil {
		b.first = g
	}
	return watched{g, b}
}

type watched struct {
	rules.Game
	door *backDoor
}

func (w watched) CopyFrom(other rules.Game) { w.Game.CopyFrom(other.(watched).Game) }

func (w watched) Resample(seat rules.Seat, seed uint64) {
	if seat != rules.Referee {
		w.door.worlds++
	}
	w.Game.Resample(seat, seed)
}

func truth(g rules.Game) []rules.Model {
	var v rules.View
	g.View(rules.Referee, &v)
	return v.Models
}

// The twin has the seat's view and luck, and other secrets and dice. Not only must the choice be the same: so must
// every position that the search shows its guide on the way.
func TestSearchChoosesAlikeInTwinGames(t *testing.T) {
	for _, entry := range env.Catalogue() {
		stock := must(env.Load(entry.Name))
		s, door := withBackDoor(stock)
		e, script, seen := env.New(s), must(agents.Scripted(s)), crc32.NewIEEE()
		spy := env.AgentFunc(func(d *env.Decision) int {
			for i := range d.View().Models {
				m := &d.View().Models[i]
				seen.Write([]byte{byte(m.At.X), byte(m.At.Y), byte(m.Status), byte(*m.Tie()), byte(m.Conditions)})
			}
			action := []int32{0}
			must(0, script.Act(t.Context(), []*env.Decision{d}, action))
			return int(action[0])
		})
		byScript, byPolicy := must(search.New(s, spy, 6)), must(search.New(s, untrained(s, 0.2, s.Spec().Roles), 16))
		decide := func() [3]int {
			seen.Reset()
			return [3]int{act(t, byScript, e), act(t, byPolicy, e), int(seen.Sum32())}
		}
		secrets := 0
		for step := range 240 {
			if e.Over() {
				e.Reset(uint64(step))
			}
			// Resampling alters the game, so a copy is kept to go on from.
			kept, before := e.Clone(), truth(door.first)
			twin := e.Clone()
			must(0, twin.Resample(e.Seat(), uint64(step)))
			var v rules.View
			twin.View(rules.Referee, &v)
			differs := !reflect.DeepEqual(before, v.Models)
			if differs && secrets < 20 || step%12 == 0 {
				want := decide()
				door.first.Resample(e.Seat(), uint64(step))
				if got := decide(); got != want {
					t.Fatalf("%s, step %d: the choices and the positions seen are %v in one twin, and %v in the other", entry.Name, step, want, got)
				}
				if differs {
					secrets++
				}
				e.CopyFrom(kept)
			}
			must(0, e.Step(act(t, script, e)))
		}
		if hasSecrets := strings.HasPrefix(entry.Name, "assassin"); hasSecrets != (secrets > 0) {
			t.Errorf("%s: %d twins differed in their secrets", entry.Name, secrets)
		}
	}
}

// playOut returns the results of so many games, with an agent in each seat.
func playOut(t *testing.T, s *env.Scenario, games, workers int, seated ...env.Agent) []rules.Result {
	seeds, results := make([]uint64, games), make([]rules.Result, games)
	for i := range seeds {
		seeds[i] = uint64(i)
	}
	must(0, must(env.NewBatch(s, games, env.Options{Workers: workers})).PlayOut(t.Context(), seated, seeds, results))
	return results
}

func TestSearchBeatsAWeakGuideAtAnyNumberOfSeats(t *testing.T) {
	const games = 150
	for seats := 2; seats <= 4; seats++ {
		s := envtest.Toy(seats)
		for _, guide := range []env.Agent{agents.Random(), untrained(s, 0, s.Spec().Roles)} {
			seated := slices.Repeat([]env.Agent{guide}, seats)
			seated[1] = must(search.New(s, guide, 64))
			mean := 0.0
			for _, result := range playOut(t, s, games, 1, seated...) {
				mean += float64(result.Returns[1]) / rules.Win / games
			}
			// The guide's own mean is 0, with at most this error.
			if stdErr := math.Sqrt(1 / float64(seats-1) / games); mean < 3*stdErr {
				t.Errorf("with %d seats, %v has a mean return of %.2f", seats, seated[1], mean)
			}
		}
	}
}

func TestBatchSizeAndWorkersChangeNoGame(t *testing.T) {
	const games = 40
	s := envtest.Toy(2)
	a, b := must(search.New(s, agents.Random(), 16)), must(search.New(s, untrained(s, 0.2, s.Spec().Roles), 300))
	e, want := env.New(s), make([]rules.Result, games)
	for i := range want {
		e.Reset(uint64(i))
		must(0, e.Run(t.Context(), a, b))
		want[i] = e.Result()
	}
	for _, workers := range []int{1, 4} {
		if got := playOut(t, s, games, workers, a, b); !slices.Equal(got, want) {
			t.Errorf("a batch with %d workers gave %v, want %v", workers, got, want)
		}
	}
}

func TestSearchKeepsToItsBudgetAndSparesWhatItCan(t *testing.T) {
	s, door := withBackDoor(envtest.Toy(2))
	e := env.New(s)
	for _, budget := range []int{1, 4, 7, 30, 1000} {
		a, most, least := must(search.New(s, agents.Random(), budget)), 0, math.MaxInt
		for seed := range uint64(8) {
			for e.Reset(seed); !e.Over(); {
				door.worlds = 0
				must(0, e.Step(act(t, a, e)))
				most, least = max(most, door.worlds), min(least, door.worlds)
			}
		}
		if most > budget || most < budget/2 || budget == 1000 && least > budget/10 {
			t.Errorf("a budget of %d gave %d to %d simulations a decision", budget, least, most)
		}
	}
}

func TestWithOneSimulationSearchPlaysTheScriptOrTheSharpenedPolicy(t *testing.T) {
	const games = 4000
	s := envtest.Toy(2)
	e, network, sharpened := env.New(s), untrained(s, 0.7, s.Spec().Roles), weights(s, 0.7, s.Spec().Roles)
	sharpened.Temper(0.5)
	sharp := must(sharpened.Agent(s.Spec()))
	byScript, byPolicy := must(search.New(s, agents.Random(), 1)), must(search.New(s, network, 1))
	surplus := make([]int, s.Spec().Actions)
	for seed := range uint64(games) {
		e.Reset(seed)
		if got, want := act(t, byScript, e), act(t, agents.Random(), e); got != want {
			t.Fatalf("seed %d: chose %d, want %d", seed, got, want)
		}
		surplus[act(t, byPolicy, e)]++
		surplus[act(t, sharp, e)]--
	}
	if slices.Max(surplus) > games/30 || slices.Min(surplus) < -games/30 {
		t.Errorf("search took each action %v times more than the policy", surplus)
	}
}

func TestSearchStopsAsSoonAsItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s, asked := envtest.Toy(2), 0
	guide := env.AgentFunc(func(*env.Decision) int {
		if asked++; asked == 1000 {
			cancel()
		}
		return 0
	})
	a, e := must(search.New(s, guide, search.MaxSimulations)), env.New(s)
	if err := a.Act(ctx, []*env.Decision{e.Decision()}, []int32{0}); !errors.Is(err, context.Canceled) || asked > 1100 {
		t.Errorf("got %v after %d simulated decisions", err, asked)
	}
	if got, want := act(t, a, e), act(t, must(search.New(s, guide, search.MaxSimulations)), e); got != want {
		t.Errorf("afterwards it chose %d, and a new agent %d", got, want)
	}
}

func TestAGuideThatWillNotDoIsRefusedWithTheCause(t *testing.T) {
	s := must(env.Load("assassin"))
	for want, guide := range map[string]env.Agent{
		"needs a guide":                    nil,
		"cannot guide another":             must(search.New(s, agents.Random(), 8)),
		"no network for the defender seat": untrained(s, 0, []string{"attacker"}),
	} {
		if _, err := search.New(s, guide, 8); !errors.As(err, new(*configs.Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a config error that says %q", err, want)
		}
	}
}

func TestAGuideThatCannotPlayEndsTheSearchWithAnError(t *testing.T) {
	toy, assassin := envtest.Toy(2), must(env.Load("assassin"))
	for want, a := range map[string]env.Agent{
		"chose 99":          must(search.New(toy, env.AgentFunc(func(*env.Decision) int { return 99 }), 8)),
		"plays assassin-v1": must(search.New(assassin, untrained(assassin, 0, assassin.Spec().Roles), 8)),
	} {
		if err := env.New(toy).Run(t.Context(), a, a); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}

// A simulation relies on this to draw dice as it goes, while its world's secrets stand.
func TestResamplingForTheRefereeKeepsEverySecret(t *testing.T) {
	for _, entry := range env.Catalogue() {
		s, door := withBackDoor(must(env.Load(entry.Name)))
		for e := env.New(s); !e.Over(); must(0, e.Step(act(t, agents.Random(), e))) {
			before := truth(door.first)
			must(0, e.Resample(rules.Referee, e.Seed()+1))
			if !slices.Equal(before, truth(door.first)) {
				t.Fatalf("%s: the models changed", entry.Name)
			}
		}
	}
}

func TestAPolicyThatLearntToWinIsNotSwayedByTheGradeOfAVictory(t *testing.T) {
	choices := func(reward policy.Reward, minor string) (actions []int) {
		s := must(env.Load("assassin", "turn_limit=1", "minor_victory="+minor))
		p := weights(s, 0.2, s.Spec().Roles)
		p.Provenance = map[string]string{"reward": string(reward)}
		a, e := must(search.New(s, must(p.Agent(s.Spec())), 32)), env.New(s)
		for seed := range uint64(10) {
			for e.Reset(seed); !e.Over(); must(0, e.Step(actions[len(actions)-1])) {
				actions = append(actions, act(t, a, e))
			}
		}
		return actions
	}
	for reward, swayed := range map[policy.Reward]bool{policy.Return: true, policy.Win: false} {
		if same := slices.Equal(choices(reward, "0"), choices(reward, "1")); same == swayed {
			t.Errorf("with the reward %s, the choices are the same: %v", reward, same)
		}
	}
}
