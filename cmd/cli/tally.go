package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// A tally counts how a run of games ended.
type tally struct {
	seats, agents []string
	games         int
	wins, draws   [rules.MaxSeats]int
	results       map[string]int
}

func newTally(seats, agents []string) *tally {
	return &tally{seats: seats, agents: agents, results: map[string]int{}}
}

func (t *tally) add(o rules.Outcome) {
	t.games++
	t.results[o.Words]++
	for seat := range rules.Seat(len(t.seats)) {
		if o.Winners == rules.Only(seat) {
			t.wins[seat]++
		} else if o.Winners.Has(seat) {
			t.draws[seat]++
		}
	}
}

func (t *tally) print(w io.Writer) error {
	seats := newTable(w, "SEAT", "AGENT", "WON", "DRAWN", "LOST")
	for i, seat := range t.seats {
		seats.row(seat, t.agents[i], t.wins[i], t.draws[i], t.games-t.wins[i]-t.draws[i])
	}
	if err := seats.Flush(); err != nil {
		return err
	}
	fmt.Fprintln(w)
	results := newTable(w, "RESULT", "GAMES", "SHARE")
	commonestFirst := func(a, b string) int { return cmp.Or(t.results[b]-t.results[a], cmp.Compare(a, b)) }
	for _, words := range slices.SortedFunc(maps.Keys(t.results), commonestFirst) {
		results.row(words, t.results[words], percent(float64(t.results[words])/float64(t.games)))
	}
	return results.Flush()
}
