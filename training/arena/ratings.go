package arena

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/skirmish/skirmish/configs"
)

// eloPerLogit makes 400 points stand for odds of ten to one.
const eloPerLogit = 400 / math.Ln10

// A Record is how one agent of a field has done against another. Both are given by their indices.
type Record struct {
	A, B int
	// Seats is how many seats the games had. A took one, and B the rest.
	Seats int
	// Wins is A's total share of the win in so many Games. Both may be fractions.
	Wins, Games float64
}

// Fit fits a Bradley-Terry model to the records of so many agents, and returns a rating for each on the Elo scale, with
// the anchor's at 0. An agent 400 points ahead is ten times as likely to win as any one seat of its rival's. Agents
// that no chain of records links to the anchor are rated about 0, and only against each other.
//
// Each record counts one drawn game more than was played, so that a clean sweep gives a finite rating. Bad arguments
// are a [*configs.Error].
func Fit(agents, anchor int, records []Record) ([]float64, error) {
	strengths, _, err := fit(agents, anchor, records)
	floats.Scale(eloPerLogit, strengths)
	return strengths, err
}

// fit returns the strengths, in logits, and the likelihood's curvature there. It uses Newton's method.
func fit(agents, anchor int, records []Record) ([]float64, *mat.Cholesky, error) {
	const rounds, settled = 1000, 1e-7
	if err := checkRecords(agents, anchor, records); err != nil {
		return nil, nil, err
	}
	strengths, step := make([]float64, agents), mat.NewVecDense(agents, nil)
	var factored mat.Cholesky
	for range rounds {
		slope, curvature := mat.NewVecDense(agents, nil), mat.NewSymDense(agents, nil)
		for _, r := range records {
			if r.A == r.B || r.Games == 0 {
				continue
			}
			seats := float64(r.Seats)
			chance := 1 / (1 + (seats-1)*math.Exp(strengths[r.B]-strengths[r.A]))
			surplus := r.Wins + 1/seats - (r.Games+1)*chance
			slope.SetVec(r.A, slope.AtVec(r.A)+surplus)
			slope.SetVec(r.B, slope.AtVec(r.B)-surplus)
			addContrast(curvature, r.A, r.B, (r.Games+1)*chance*(1-chance))
		}
		slope.SetVec(anchor, 0)
		strikeOut(curvature, anchor)
		// A little more on the diagonal keeps the system solvable where nothing ties an agent down.
		for i := range agents {
			curvature.SetSym(i, i, curvature.At(i, i)*(1+1e-12)+1e-6)
		}
		if !factored.Factorize(curvature) || factored.SolveVecTo(step, slope) != nil {
			break
		}
		// A step this short cannot overshoot, since the curvature changes by at most a factor of e for each logit.
		longest := mat.Norm(step, math.Inf(1))
		floats.AddScaled(strengths, 1/(1+2*longest), step.RawVector().Data)
		if longest < settled {
			return strengths, &factored, nil
		}
	}
	return nil, nil, errors.New("the ratings do not settle")
}

func checkRecords(agents, anchor int, records []Record) error {
	if anchor < 0 || anchor >= agents {
		return configs.Errorf("", "the anchor is agent %d, but there are %d agents", anchor, agents)
	}
	for _, r := range records {
		if min(r.A, r.B) < 0 || max(r.A, r.B) >= agents || r.Seats < 2 || !(0 <= r.Wins && r.Wins <= r.Games) || math.IsInf(r.Games, 1) {
			return configs.Errorf("", "%+v is not a record among %d agents", r, agents)
		}
	}
	return nil
}

// addContrast adds the variance of something that one of two agents gains and the other loses.
func addContrast(m *mat.SymDense, a, b int, variance float64) {
	m.SetSym(a, a, m.At(a, a)+variance)
	m.SetSym(b, b, m.At(b, b)+variance)
	m.SetSym(a, b, m.At(a, b)-variance)
}

// strikeOut leaves the anchor's row and column with only a 1 on the diagonal, since its strength is not estimated.
func strikeOut(m *mat.SymDense, anchor int) {
	for i := range m.SymmetricDim() {
		m.SetSym(i, anchor, 0)
	}
	m.SetSym(anchor, anchor, 1)
}
