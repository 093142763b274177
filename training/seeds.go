package training

import (
	"math/rand/v2"

	"github.com/skirmish/skirmish/env"
)

// A purpose is one of a run's uses of chance. Each has a stream of its own, hashed from the run's seed, so that
// training, selection and the closing table share no game with each other, with another run, or with an eval
// that is given the same seed.
type purpose int

// They count down because an eval's games count up.
const (
	forTraining purpose = -1 - iota
	forSelection
	forFinal
	forOpponents
	forWeights
	forShuffling
	forVariations
	forExploiters
)

func stream(seed uint64, p purpose) uint64 { return env.GameSeed(seed, int(p)) }

// draw is the nth number of a stream.
func draw(seed uint64, p purpose, n int) uint64 { return env.GameSeed(stream(seed, p), n) }

func generator(seed uint64, p purpose, n int) *rand.Rand {
	return rand.New(rand.NewPCG(draw(seed, p, n), 0))
}
