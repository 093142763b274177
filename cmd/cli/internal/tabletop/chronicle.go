package tabletop

import (
	"sort"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// chronicle is what a game's events do not tell, noted as it is played.
type chronicle struct {
	// pauses has one for each action, and one more for the present.
	pauses []pause
	// scores has, for each viewer, every change of the score.
	scores map[rules.Seat][]score
}

// pause is a moment at which a seat was to decide, after so many events.
type pause struct {
	seat   rules.Seat
	events int
}

// score is how the score stood once a viewer had seen so many events.
type score struct {
	seen   int
	points [rules.MaxSeats]int16
}

func (c *chronicle) note(e *env.Env) {
	if c.scores == nil {
		c.scores = map[rules.Seat][]score{}
	}
	c.pauses = append(c.pauses, pause{e.Seat(), len(e.Events())})
	var v rules.View
	seats := rules.Seat(len(e.Scenario().Spec().Seats))
	for seat := range seats + 1 {
		if seat == seats {
			seat = rules.Referee
		}
		if e.View(seat, &v); v.Score != c.scoreOf(seat)(len(e.Events())) {
			c.scores[seat] = append(c.scores[seat], score{seenBy(seat, e.Events()), v.Score})
		}
	}
}

// scoreOf gives the score as a viewer knew it after so many events.
func (c *chronicle) scoreOf(viewer rules.Seat) func(seen int) [rules.MaxSeats]int16 {
	scores := c.scores[viewer]
	return func(seen int) (points [rules.MaxSeats]int16) {
		if n := sort.Search(len(scores), func(i int) bool { return scores[i].seen > seen }); n > 0 {
			points = scores[n-1].points
		}
		return points
	}
}

// played counts the actions.
func (c *chronicle) played() int { return len(c.pauses) - 1 }

// positions says how many events a viewer had seen at each pause.
func (c *chronicle) positions(viewer rules.Seat, events []rules.Event) []int {
	positions, seen, from := make([]int, len(c.pauses)), 0, 0
	for i, p := range c.pauses {
		seen, from = seen+seenBy(viewer, events[from:p.events]), p.events
		positions[i] = seen
	}
	return positions
}

func seenBy(seat rules.Seat, events []rules.Event) (n int) {
	for i := range events {
		if events[i].Audience.Has(seat) {
			n++
		}
	}
	return n
}
