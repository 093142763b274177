package arena

import "math"

// z95 is the 97.5th percentile of the normal distribution.
const z95 = 1.959963984540054

// Estimate is a score with its uncertainty.
type Estimate struct {
	Games int
	// Score is the mean share of the win: 1 for a win, and 1/k when k seats tie for first.
	Score float64
	// StdErr is the score's standard error over seeds, or 0 if there was only one.
	StdErr float64
	// CI95 is a 95% confidence interval for the score.
	CI95 [2]float64
}

// moments sums a sample of shares, one for each seed.
type moments struct {
	n            int
	sum, squares int64
}

func (m *moments) add(share int) {
	m.n++
	m.sum += int64(share)
	m.squares += int64(share * share)
}

// estimate gives the score where each sample is the sum of so many games.
//
// The interval is Agresti and Coull's, carried over to shares: a normal one, after adding z²/2 seeds that were wholly
// lost and as many wholly won. It tends to score ± z·StdErr, but does not shrink to a point when a few seeds agree.
func (m *moments) estimate(gamesEach int) Estimate {
	unit := float64(wholeShare * gamesEach)
	n, sum, squares := float64(m.n), float64(m.sum)/unit, float64(m.squares)/unit/unit
	e := Estimate{Games: m.n * gamesEach, Score: sum / n}
	if m.n > 1 {
		e.StdErr = math.Sqrt(max(squares/n-e.Score*e.Score, 0) / (n - 1))
	}
	const added = z95 * z95 / 2
	n, sum, squares = n+2*added, sum+added, squares+added
	centre := sum / n
	margin := z95 * math.Sqrt((squares/n-centre*centre)/n)
	e.CI95 = [2]float64{max(min(centre-margin, e.Score), 0), min(max(centre+margin, e.Score), 1)}
	return e
}
