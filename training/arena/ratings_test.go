package arena

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func chanceOf(lead float64, seats int) float64 {
	return 1 / (1 + float64(seats-1)*math.Pow(10, -lead/400))
}

func TestAFitRecoversTheStrengthsBehindTheScores(t *testing.T) {
	want := []float64{-300, 0, 100, 900}
	for seats := 2; seats <= 4; seats++ {
		var records []Record
		for a := range want {
			for b := range a {
				records = append(records, Record{a, b, seats, 1e8 * chanceOf(want[a]-want[b], seats), 1e8})
			}
		}
		near(t, "ratings", want, must(Fit(len(want), 1, records)), 0.01)
	}
}

func TestAFitIsFiniteWhateverTheRecords(t *testing.T) {
	sweep, threeToOne := 400*math.Log10(100.5/0.5), 400*math.Log10(75.5/25.5)
	near(t, "a chain of sweeps", []float64{2 * sweep, sweep, 0}, must(Fit(3, 2, []Record{{0, 1, 2, 100, 100}, {2, 1, 2, 0, 100}})), 1e-3)
	near(t, "a mirror", []float64{0}, must(Fit(1, 0, []Record{{0, 0, 2, 50, 100}})), 0)
	apart := must(Fit(4, 0, []Record{{1, 2, 2, 75, 100}, {0, 3, 2, 0, 0}}))
	near(t, "agents with no link to the anchor", []float64{0, threeToOne / 2, -threeToOne / 2, 0}, apart, 1e-3)
}

func TestAFitRefusesWhatCannotBeARecord(t *testing.T) {
	for _, r := range []Record{{0, 2, 2, 1, 2}, {-1, 1, 2, 1, 2}, {0, 1, 0, 1, 2}, {0, 1, 2, 3, 2}, {0, 1, 2, math.NaN(), 2}} {
		if _, err := Fit(2, 0, []Record{r}); !errors.As(err, new(*configs.Error)) {
			t.Errorf("%+v gave %v", r, err)
		}
	}
	if _, err := Tournament(t.Context(), envtest.Toy(2), nil, 0, Options{Games: 2}); !errors.As(err, new(*configs.Error)) {
		t.Errorf("an empty field gave %v", err)
	}
}

// simulate rates a field of known strengths. On a share of the seeds one draw decides every game of every match, so
// that games depend on each other as much as they can.
func simulate(rng *rand.Rand, truth []float64, seats, seeds int, shared float64) []Rating {
	var records []Record
	for a := range truth {
		for b := range a {
			records = append(records, Record{A: a, B: b, Seats: seats, Games: float64(seats * seeds)})
		}
	}
	spread := newScatter(len(truth))
	for range seeds {
		gains, together, luck := make([]float64, len(truth)), rng.Float64() < shared, rng.Float64()
		for i := range records {
			r := &records[i]
			chance := chanceOf(truth[r.A]-truth[r.B], seats)
			for range seats {
				if !together {
					luck = rng.Float64()
				}
				if luck < chance {
					r.Wins++
					gains[r.A] += wholeShare
					gains[r.B] -= wholeShare
				}
			}
		}
		spread.add(gains)
	}
	return must(rate(0, records, spread))
}

func TestRatingIntervalsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	const trials = 1000
	rng, tight, wide := rand.New(rand.NewPCG(3, 4)), []float64{0, 50, 120, 200}, []float64{0, 700, 800, 950}
	for _, c := range []struct {
		truth        []float64
		seats, seeds int
		shared, most float64
	}{
		{tight, 2, 200, 0, 0.97}, {tight, 2, 200, 1, 0.97}, {tight, 4, 200, 0.5, 0.97},
		// With little to go on, the intervals may err on the wide side.
		{tight, 2, 20, 0.5, 0.99}, {wide, 2, 200, 0.5, 0.99},
	} {
		held := 0.0
		for range trials {
			for i, r := range simulate(rng, c.truth, c.seats, c.seeds, c.shared)[1:] {
				if r.CI95[0] <= c.truth[i+1] && c.truth[i+1] <= r.CI95[1] {
					held += 1.0 / trials / float64(len(c.truth)-1)
				}
			}
		}
		if t.Logf("%+v: %.3f", c, held); held < 0.93 || held > c.most {
			t.Errorf("%+v: the intervals held in %.3f of trials", c, held)
		}
	}
}

func TestATournamentHasTheMatchesThatPlayGives(t *testing.T) {
	s, options := envtest.Toy(3), Options{Games: 300, Seed: 4}
	idle := env.AgentFunc(func(*env.Decision) int { return 0 })
	field := []env.Agent{envtest.Sprinter(), idle, agents.Random()}
	got := must(Tournament(t.Context(), s, field, 2, options))
	var want []Pair
	for _, p := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
		want = append(want, Pair{p[0], p[1], must(Play(t.Context(), s, field[p[0]], field[p[1]], options))})
	}
	near(t, "the pairs", want, got.Pairs, 0)
	if r := got.Ratings; !(r[0].CI95[0] > 0 && r[1].CI95[1] < 0 && r[2] == Rating{}) {
		t.Errorf("the ratings are %+v", r)
	}
}

func TestACopyOfAnAgentAddsNoEvidence(t *testing.T) {
	s, options := envtest.Toy(2), Options{Games: 4000}
	width := func(field ...env.Agent) float64 {
		r := must(Tournament(t.Context(), s, field, 0, options)).Ratings[1]
		return r.CI95[1] - r.CI95[0]
	}
	// The copies repeat each other's games. Taking those as independent would narrow the interval by a third.
	random, sprinter := agents.Random(), envtest.Sprinter()
	near(t, "the ratio of widths", 1.0, width(random, sprinter, sprinter, sprinter)/width(random, sprinter), 0.03)
}
