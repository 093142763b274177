package arena

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// MaxAgents is the most agents in a tournament, which then has 32,640 matches.
const MaxAgents = 256

// Standings are the results of a tournament.
type Standings struct {
	// Pairs has a match between each agent and every later one.
	Pairs []Pair
	// Ratings has one for each agent.
	Ratings []Rating
}

// Pair is a match between two agents of a field, given by their indices.
type Pair struct {
	A, B int
	Match
}

// Rating is an agent's lead over the anchor, on the Elo scale.
type Rating struct {
	Elo float64
	// CI95 is a 95% confidence interval.
	CI95 [2]float64
}

// Tournament plays a match, as [Play] does, between every two agents, and rates them as [Fit] does. All matches have
// the same seeds, and the intervals allow for that. Bad arguments are a [*configs.Error].
func Tournament(ctx context.Context, s *env.Scenario, agents []env.Agent, anchor int, options Options) (Standings, error) {
	if len(agents) > MaxAgents {
		return Standings{}, configs.Errorf("", "a tournament has at most %d agents, not %d", MaxAgents, len(agents))
	}
	if err := checkRecords(len(agents), anchor, nil); err != nil {
		return Standings{}, err
	}
	if len(agents) == 1 {
		return Standings{Ratings: []Rating{{}}}, nil
	}
	var pairs []Pair
	for a := range agents {
		for b := a + 1; b < len(agents); b++ {
			pairs = append(pairs, Pair{A: a, B: b})
		}
	}
	spread, err := playPairs(ctx, s, everySeat(s), agents, pairs, options)
	if err != nil {
		return Standings{}, err
	}
	records := make([]Record, len(pairs))
	for i, p := range pairs {
		records[i] = Record{A: p.A, B: p.B, Seats: len(p.BySeat), Wins: p.Score * float64(p.Games), Games: float64(p.Games)}
	}
	ratings, err := rate(anchor, records, spread)
	return Standings{pairs, ratings}, err
}

// scatter sums, over seeds, what each agent gained on a seed in all its matches, and the products of those gains. They
// are counted in wholeShares, so the sums are exact.
type scatter struct {
	seeds    float64
	sums     *mat.VecDense
	products *mat.SymDense
}

func newScatter(agents int) *scatter {
	return &scatter{sums: mat.NewVecDense(agents, nil), products: mat.NewSymDense(agents, nil)}
}

func (s *scatter) add(gains []float64) {
	seed := mat.NewVecDense(len(gains), gains)
	s.seeds++
	s.sums.AddVec(s.sums, seed)
	s.products.SymRankOne(s.products, 1, seed)
}

// covariance estimates that of the agents' gains over all the seeds, in wins.
func (s *scatter) covariance() *mat.SymDense {
	var c mat.SymDense
	c.SymRankOne(s.products, -1/s.seeds, s.sums)
	c.ScaleSym(s.seeds/max(s.seeds-1, 1)/(wholeShare*wholeShare), &c)
	return &c
}

// rate gives each rating a sandwich interval with seeds as the clusters. The fit depends on the games only through each
// agent's gains, so their covariance over seeds holds all that games share, within a match or across matches.
func rate(anchor int, records []Record, spread *scatter) ([]Rating, error) {
	agents := spread.sums.Len()
	strengths, curvature, err := fit(agents, anchor, records)
	if err != nil {
		return nil, err
	}
	gains := spread.covariance()
	for _, r := range records {
		// A sweep, or a few seeds that agree, would otherwise seem certain. This is the variance that half an upset adds,
		// where a seed's games stand or fall together.
		addContrast(gains, r.A, r.B, float64(r.Seats)/2)
	}
	strikeOut(gains, anchor)
	var inverse mat.SymDense
	if err := curvature.InverseTo(&inverse); err != nil {
		return nil, err
	}
	var covariance mat.Dense
	covariance.Product(&inverse, gains, &inverse)
	ratings := make([]Rating, agents)
	for i, strength := range strengths {
		if i != anchor {
			elo, margin := eloPerLogit*strength, eloPerLogit*z95*math.Sqrt(covariance.At(i, i))
			ratings[i] = Rating{elo, [2]float64{elo - margin, elo + margin}}
		}
	}
	return ratings, nil
}
