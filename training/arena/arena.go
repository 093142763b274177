// Package arena plays matches between agents, and rates them.
//
// Every seed is played once with the first agent in each seat, so the luck of the table cancels out, and a seed
// rather than a game is the unit of every interval. Results do not depend on the number of workers.
package arena

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

const (
	// MaxGames is the most games in a match.
	MaxGames = 1 << 30
	// batchSize games at once keep many cores busy in a few megabytes.
	batchSize = 1024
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
	if options.Games < 1 || options.Games > MaxGames {
		return Match{}, configs.Errorf("", "a match has 1 to %d games, not %d", MaxGames, options.Games)
	}
	seats := len(s.Spec().Seats)
	seeds := (options.Games + seats - 1) / seats
	t := table{scenario: s, a: a, b: b, options: options, results: make([]rules.Result, batchSize)}
	var tally tally
	for first := 0; first < seeds; first += batchSize {
		n := min(batchSize, seeds-first)
		var shares [batchSize]int
		for seat := range rules.Seat(seats) {
			if err := t.play(ctx, seat, first, n); err != nil {
				return Match{}, err
			}
			for i, result := range t.results[:n] {
				shares[i] += tally.game(seat, result)
			}
		}
		for _, share := range shares[:n] {
			tally.seeds.add(share)
		}
	}
	return tally.match(s), nil
}

// table plays one batch of a match at a time.
type table struct {
	scenario *env.Scenario
	a, b     env.Agent
	options  Options
	batch    *env.Batch
	results  []rules.Result
}

// play fills in the results of n seeds with a in a seat.
func (t *table) play(ctx context.Context, seat rules.Seat, first, n int) (err error) {
	if t.batch == nil || t.batch.Len() != n {
		if t.batch, err = env.NewBatch(t.scenario, n, env.Options{Workers: t.options.Workers}); err != nil {
			return err
		}
	}
	agents := make([]env.Agent, len(t.scenario.Spec().Seats))
	for i := range agents {
		agents[i] = t.b
	}
	agents[seat] = t.a
	seeds := make([]uint64, n)
	for i := range seeds {
		seeds[i] = env.GameSeed(t.options.Seed, first+i)
	}
	if err := t.batch.PlayOut(ctx, agents, seeds, t.results[:n]); err != nil {
		return fmt.Errorf("with the first agent as %s: %w", t.scenario.Spec().Seats[seat], err)
	}
	if t.options.Progress != nil {
		t.options.Progress(n)
	}
	return nil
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

func (t *tally) match(s *env.Scenario) Match {
	names, forces := s.Spec().Seats, s.Rules().Forces()
	m := Match{Estimate: t.seeds.estimate(len(names))}
	m.MeanReturn = float64(t.returns) / rules.Win / float64(m.Games)
	for i, name := range names {
		seat, n := &t.seats[i], float64(t.seeds.n)
		m.BySeat = append(m.BySeat, Seat{
			Name: name, Force: forces[i].Name, Estimate: seat.estimate(1),
			Win: float64(seat.wins) / n, Draw: float64(seat.draws) / n, Loss: float64(seat.n-seat.wins-seat.draws) / n,
		})
	}
	return m
}
