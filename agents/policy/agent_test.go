package policy_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
)

// duel is the toy with a role for each seat.
func duel() *env.Scenario {
	toy := envtest.Toy(2)
	return env.NewScenario(toy.Rules(), toy.Encoder(), 1, false)
}

// untrained has hidden widths that differ between roles and fill no tile.
func untrained(spec env.Spec) *policy.Policy {
	p := &policy.Policy{Scenario: spec.ID, Roles: map[string]network.Network{}}
	for seat, role := range spec.Roles {
		p.Roles[role] = mlp(uint64(seat), spec.ObsSize, 70+seat, 21, spec.Actions)
	}
	return p
}

func seat(t *testing.T, p *policy.Policy, s *env.Scenario) *policy.Agent {
	t.Helper()
	agent, err := p.Agent(s.Spec())
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

func openings(s *env.Scenario, n int) []*env.Decision {
	decisions := make([]*env.Decision, n)
	for i := range decisions {
		game := env.New(s)
		game.Reset(env.GameSeed(1, i))
		decisions[i] = game.Decision()
	}
	return decisions
}

type answer struct {
	action      int32
	logp, value float32
}

func evaluate(t *testing.T, agent *policy.Agent, decisions []*env.Decision) []answer {
	t.Helper()
	n := len(decisions)
	actions, logp, value, answers := make([]int32, n), make([]float32, n), make([]float32, n), make([]answer, n)
	if err := agent.Evaluate(t.Context(), decisions, actions, logp, value); err != nil {
		t.Error(err)
	}
	for i := range answers {
		answers[i] = answer{actions[i], logp[i], value[i]}
	}
	return answers
}

// reference is the module in docs/policy-files.md.
func reference(m network.Network, d *env.Decision) (p []float64, value float64) {
	apply := func(l network.Linear, x []float64, floor float64) []float64 {
		y := make([]float64, l.Out)
		for j := range y {
			for i := range x {
				y[j] += float64(l.Weight[j*l.In+i]) * x[i]
			}
			y[j] = max(y[j]+float64(l.Bias[j]), floor)
		}
		return y
	}
	var x []float64
	for _, o := range d.Obs() {
		x = append(x, float64(o)*float64(d.Scenario().Spec().ObsScale))
	}
	x = apply(m.Layers["body.2"], apply(m.Layers["body.0"], x, 0), 0)
	p, sum := apply(m.Layers["logits"], x, math.Inf(-1)), 0.0
	for a := range p {
		p[a] = float64(d.Mask()[a]) * math.Exp(p[a])
		sum += p[a]
	}
	for a := range p {
		p[a] /= sum
	}
	return p, apply(m.Layers["value"], x, math.Inf(-1))[0]
}

func TestEachSeatSamplesFromItsRolesNetwork(t *testing.T) {
	for _, s := range []*env.Scenario{duel(), envtest.Toy(4)} {
		spec, decisions := s.Spec(), openings(s, 4000)
		p := untrained(spec)
		surplus := make([]float64, spec.Actions)
		for i, got := range evaluate(t, seat(t, p, s), decisions) {
			want, value := reference(p.Roles[spec.Roles[decisions[i].Seat()]], decisions[i])
			if !(math.Abs(float64(got.logp)-math.Log(want[got.action])) < 1e-4 && math.Abs(float64(got.value)-value) < 1e-4) {
				t.Fatalf("decision %d: got %+v, want probabilities %g and value %g", i, got, want, value)
			}
			surplus[got.action]++
			for a := range want {
				surplus[a] -= want[a]
			}
		}
		// A count's standard deviation is at most half the root of the number of draws.
		if worst := max(slices.Max(surplus), -slices.Min(surplus)); worst > 2*math.Sqrt(float64(len(decisions))) {
			t.Errorf("actions were drawn more often than expected by %g", surplus)
		}
	}
}

func TestADecisionGetsTheSameAnswerAloneInABatchAndAmongGoroutines(t *testing.T) {
	s := duel()
	agent, decisions := seat(t, untrained(s.Spec()), s), openings(s, 240)
	together := evaluate(t, agent, decisions)
	var wg sync.WaitGroup
	for worker, size := range []int{1, 2, 5, 30} {
		wg.Go(func() {
			for i := 60 * worker; i < 60*(worker+1); i += size {
				if !slices.Equal(evaluate(t, agent, decisions[i:i+size]), together[i:i+size]) {
					t.Errorf("decisions %d to %d differ", i, i+size-1)
				}
			}
		})
	}
	wg.Wait()
}

func TestValuesAgreeWithEvaluate(t *testing.T) {
	s := duel()
	agent := seat(t, untrained(s.Spec()), s)
	decisions := slices.DeleteFunc(openings(s, 200), func(d *env.Decision) bool { return d.Seat() != 1 })
	var obs []int8
	for _, d := range decisions {
		obs = append(obs, d.Obs()...)
	}
	values := make([]float32, len(decisions))
	agent.Values(1, obs, values)
	for i, want := range evaluate(t, agent, decisions) {
		if values[i] != want.value {
			t.Fatalf("row %d has value %g, want %g", i, values[i], want.value)
		}
	}
}

func TestActingDoesNotAllocate(t *testing.T) {
	s := duel()
	agent, decisions, actions := seat(t, untrained(s.Spec()), s), openings(s, 100), make([]int32, 100)
	if n := testing.AllocsPerRun(10, func() { _ = agent.Act(t.Context(), decisions, actions) }); n != 0 {
		t.Errorf("%g allocations", n)
	}
}

func TestWeightsThatOverflowStillGiveLegalActions(t *testing.T) {
	s := envtest.Toy(3)
	for _, gain := range []float32{0, 1e3, 1e13, 1e37} {
		p := untrained(s.Spec())
		for _, l := range p.Roles[env.SharedRole].Layers {
			for i := range l.Weight {
				l.Weight[i] *= gain
			}
		}
		decisions := openings(s, 200)
		for i, got := range evaluate(t, seat(t, p, s), decisions) {
			if decisions[i].Mask()[got.action] == 0 || !(got.logp <= 0 && got.logp > -40) {
				t.Fatalf("gain %g: got %+v with mask %d", gain, got, decisions[i].Mask())
			}
		}
	}
}

func TestOneSharedRolePlaysAnyNumberOfSeats(t *testing.T) {
	two, four := envtest.Toy(2), envtest.Toy(4)
	agent, game := seat(t, untrained(two.Spec()), two), env.New(four)
	if err := game.Run(t.Context(), agent, agent, agent, agent); err != nil || !game.Over() {
		t.Errorf("err = %v, over = %t", err, game.Over())
	}
}

func TestAPolicyWithOneRolePlaysThatSeatOnly(t *testing.T) {
	s := duel()
	p := untrained(s.Spec())
	delete(p.Roles, "runner_1")
	agent := seat(t, p, s)
	if err := env.New(s).Run(t.Context(), agent, envtest.Sprinter()); err != nil {
		t.Error(err)
	}
	err := env.New(s).Run(t.Context(), envtest.Sprinter(), agent)
	if err == nil || !strings.Contains(err.Error(), "no network for the runner_1 seat") {
		t.Errorf("err = %v", err)
	}
}

func TestAPolicyThatDoesNotFitTheGameIsRefused(t *testing.T) {
	spec := envtest.Toy(2).Spec()
	narrow := untrained(spec)
	narrow.Roles[env.SharedRole] = mlp(1, 3, 4, 2)
	for want, p := range map[string]*policy.Policy{
		"plays assassin-v1, not toy-v1":              small(),
		`toy-v1 has no role "runner_0", only policy`: untrained(duel().Spec()),
		"has 3 inputs and 2 actions":                 narrow,
		"0 roles":                                    {Scenario: spec.ID},
	} {
		if _, err := p.Agent(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}

func TestAnEntityPolicyIsSeatedFromEitherSpecAndPlaysAFlatGame(t *testing.T) {
	general, err := env.Load("ratrace-entities")
	if err != nil {
		t.Fatal(err)
	}
	design, err := network.NewDesign(network.Entity, []int{8, 8, 8}, general.Spec())
	if err != nil {
		t.Fatal(err)
	}
	p := &policy.Policy{Scenario: general.Spec().ID, Roles: map[string]network.Network{env.SharedRole: design.Random(1)}}
	flat, _ := general.WithEncoding(env.Flat)
	game := env.New(flat)
	if err := game.Run(t.Context(), seat(t, p, flat), seat(t, p, general)); err != nil || !game.Over() {
		t.Errorf("err = %v, over = %t", err, game.Over())
	}
}
