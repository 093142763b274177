// Package arena plays matches between agents, and rates them.
//
// Every seed is played once with the first agent in each seat, so the luck of the table cancels out, and a seed
// rather than a game is the unit of every interval. Results do not depend on the number of workers.
package arena

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

const (
	// MaxGames is the most games in a match.
	MaxGames = 1 << 30
	// blockSize seeds at once keep many cores busy.
	blockSize = 4096
)

// Options set up a match.
type Options struct {
	// Games is rounded up to a multiple of the number of seats.
	Games int
	// Seed picks the games: the kth is played from env.GameSeed(Seed, k), once for each seat.
	Seed uint64
	// Workers is how many goroutines play. 0 stands for GOMAXPROCS.
	Workers int
	// Progress, if set, is told how many more games have finished, on the caller's goroutine.
	Progress func(games int)
}

// Match is the result of a match, from the first agent's side.
type Match struct {
	Estimate
	MeanReturn float64
	// BySeat has, in the order of the scenario's seats, the games with the first agent in that seat.
	BySeat []Seat
}

// Seat is the first agent's record in one seat.
type Seat struct {
	// Name is the seat's, and Force that of the force which it plays.
	Name, Force string
	Estimate
	// Win, Draw and Loss are the fractions of games won alone, tied for first, and lost.
	Win, Draw, Loss float64
}

// Play seats a in each seat in turn, with b in all the others. Bad options are a [*configs.Error].
func Play(ctx context.Context, s *env.Scenario, a, b env.Agent, options Options) (Match, error) {
	return PlayIn(ctx, s, everySeat(s), a, b, options)
}

// PlayIn is [Play] with a in only some of the seats, whose number Options.Games is then rounded to.
func PlayIn(ctx context.Context, s *env.Scenario, seats []rules.Seat, a, b env.Agent, options Options) (Match, error) {
	all, sound := everySeat(s), len(seats) > 0
	for i, seat := range seats {
		sound = sound && slices.Contains(all, seat) && !slices.Contains(seats[:i], seat)
	}
	if !sound {
		return Match{}, configs.Errorf("", "a match needs one or more of the %d seats, once each, not %d", len(all), seats)
	}
	pairs := []Pair{{A: 0, B: 1}}
	if _, err := playPairs(ctx, s, seats, []env.Agent{a, b}, pairs, options); err != nil {
		return Match{}, err
	}
	return pairs[0].Match, nil
}

func everySeat(s *env.Scenario) (seats []rules.Seat) {
	for seat := range s.Spec().Seats {
		seats = append(seats, rules.Seat(seat))
	}
	return seats
}

// playPairs fills in each pair's match. All play a block of seeds before any goes on, so that their results on one
// seed can be laid side by side in bounded memory.
func playPairs(ctx context.Context, s *env.Scenario, seats []rules.Seat, field []env.Agent, pairs []Pair, options Options) (*scatter, error) {
	if options.Games < 1 || options.Games > MaxGames {
		return nil, configs.Errorf("", "a match has 1 to %d games, not %d", MaxGames, options.Games)
	}
	h, err := newHall(s, options)
	if err != nil {
		return nil, err
	}
	names := s.Spec().Seats
	seeds := (options.Games + len(seats) - 1) / len(seats)
	tallies, paces, spread := make([]tally, len(pairs)), make([]pace, len(pairs)), newScatter(len(field))
	results := make([]rules.Result, min(seeds, blockSize))
	for first := 0; first < seeds; first += blockSize {
		results = results[:min(blockSize, seeds-first)]
		// margins has, for each seed, each agent's shares of the win as A less those that it gave up as B.
		margins := make([]float64, len(results)*len(field))
		for p, pair := range pairs {
			var shares [blockSize]int
			for _, seat := range seats {
				seated := slices.Repeat([]env.Agent{field[pair.B]}, len(names))
				seated[seat] = field[pair.A]
				if err := h.play(ctx, seated, &paces[p], first, results); err != nil {
					return nil, fmt.Errorf("with the first agent as %s: %w", names[seat], err)
				}
				for i, result := range results {
					shares[i] += tallies[p].game(seat, result)
				}
			}
			for i, share := range shares[:len(results)] {
				tallies[p].seeds.add(share)
				margins[i*len(field)+pair.A] += float64(share)
				margins[i*len(field)+pair.B] -= float64(share)
			}
		}
		for seed := range slices.Chunk(margins, len(field)) {
			spread.add(seed)
		}
	}
	for p := range pairs {
		pairs[p].Match = tallies[p].match(s, seats)
	}
	return spread, nil
}

// wholeShare is an outright win. Any tie divides it, so sums are exact.
const wholeShare = 12

type tally struct {
	seeds   moments
	returns int64
	seats   [rules.MaxSeats]struct {
		moments
		wins, draws int
	}
}

// game counts a result with the first agent in a seat, and returns that agent's share of the win.
func (t *tally) game(seat rules.Seat, result rules.Result) (share int) {
	s := &t.seats[seat]
	if result.Winners.Has(seat) {
		share = wholeShare / bits.OnesCount8(uint8(result.Winners))
	}
	if share == wholeShare {
		s.wins++
	} else if share > 0 {
		s.draws++
	}
	s.add(share)
	t.returns += int64(result.Returns[seat])
	return share
}

func (t *tally) match(s *env.Scenario, seats []rules.Seat) Match {
	names, forces := s.Spec().Seats, s.Rules().Forces()
	m := Match{Estimate: t.seeds.estimate(len(seats))}
	m.MeanReturn = float64(t.returns) / rules.Win / float64(m.Games)
	for _, i := range seats {
		seat, n := &t.seats[i], float64(t.seeds.n)
		m.BySeat = append(m.BySeat, Seat{
			Name: names[i], Force: forces[i].Name, Estimate: seat.estimate(1),
			Win: float64(seat.wins) / n, Draw: float64(seat.draws) / n, Loss: float64(seat.n-seat.wins-seat.draws) / n,
		})
	}
	return m
}
