package arena

import "math"

// Pair is a match between two agents of a field, given by their indices.
type Pair struct {
	A, B int
	Match
}

// Ratings fits a Bradley-Terry model to matches among so many agents, and returns a rating for each on the Elo scale,
// with a mean of 0. An agent 400 points ahead is ten times as likely to win as any one seat of its rival's.
//
// Each match counts one drawn game more than was played, so that a clean sweep gives a finite rating.
func Ratings(agents int, pairs []Pair) []float64 {
	const rounds, settled = 100_000, 1e-10
	// The strengths are kept as logarithms, and follow Hunter's minorise-maximise update.
	strength := make([]float64, agents)
	for range rounds {
		won, expected := make([]float64, agents), make([]float64, agents)
		for _, p := range pairs {
			if p.A == p.B {
				continue
			}
			seats := float64(max(len(p.BySeat), 2))
			games, wins := float64(p.Games)+1, p.Score*float64(p.Games)+1/seats
			chance := 1 / (1 + (seats-1)*math.Exp(strength[p.B]-strength[p.A]))
			won[p.A], expected[p.A] = won[p.A]+wins, expected[p.A]+games*chance
			won[p.B], expected[p.B] = won[p.B]+games-wins, expected[p.B]+games*(1-chance)
		}
		moved := 0.0
		for i := range strength {
			if won[i] > 0 {
				step := math.Log(won[i] / expected[i])
				strength[i], moved = strength[i]+step, max(moved, math.Abs(step))
			}
		}
		if moved < settled {
			break
		}
	}
	mean := 0.0
	for _, s := range strength {
		mean += s / float64(agents)
	}
	for i, s := range strength {
		strength[i] = (s - mean) * 400 / math.Ln10
	}
	return strength
}
