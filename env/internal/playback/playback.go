// Package playback gives the view that a replay's events make what a scenario's briefing needs of it.
package playback

import (
	"errors"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// Whole returns a game's own view as it is, and a copy of one from a replay with what events leave out: the game's length, and its units.
func Whole(s *env.Scenario, v *rules.View) *rules.View {
	if v.TurnLimit > 0 {
		return v
	}
	var fresh rules.View
	env.New(s).View(rules.Referee, &fresh)
	filled := *v
	if filled.TurnLimit, filled.MinTurns = fresh.TurnLimit, fresh.MinTurns; len(fresh.Units) > 0 && len(v.Units) == 0 {
		regroup(&filled)
	}
	return &filled
}

// Apply is [replay.Apply] for a view from [Whole].
func Apply(v *rules.View, e *rules.Event) {
	if replay.Apply(v, e); len(v.Units) > 0 && (e.Type == rules.Placed || e.Type == rules.Went || e.Type == rules.Became) {
		regroup(v)
	}
}

// regroup works out a view's units from its models, but for their extents and their combats.
func regroup(v *rules.View) {
	v.Units = v.Units[:0]
	var in [4]int8 // the last unit's models in each quarter
	for i := range v.Models {
		m := &v.Models[i]
		if m.Unit == rules.None || m.Seat == rules.Nobody {
			continue
		}
		if len(v.Units) == 0 || m.Unit != v.Models[i-1].Unit {
			v.Units, in = append(v.Units, rules.Unit{Seat: m.Seat, First: m.ID, Lead: rules.None, Quarter: -1}), [4]int8{}
		}
		u := &v.Units[len(v.Units)-1]
		if u.Size++; !m.OnTable() && m.Status != rules.Reserve {
			continue
		}
		if u.Left++; u.Lead == rules.None {
			u.Lead = m.ID
		}
		if q := rules.Quarter(v.Table, m.At); m.OnTable() {
			if in[q]++; u.Quarter < 0 || in[q] > in[u.Quarter] {
				u.Quarter = q
			}
		}
	}
	for i := range v.Units {
		v.Units[i].Tally(v.Models)
	}
}

var errParted = errors.New("the game has parted from its replay")

// Scores plays a replay's game again for the score, which no event carries. The function gives it after so many of the events
// that v's seat has seen, as of the last decision. V, which is the replay's start, gets the game's own cards. It reports false if
// today's rules begin the game otherwise. If they part from it later, the score stays as it last was.
func Scores(s *env.Scenario, g *replay.Game, v *rules.View, events []rules.Event) (func(seen int) [rules.MaxSeats]int16, bool) {
	e := env.NewRecorded(s)
	e.Reset(g.Seed)
	start, err := e.Recording()
	if err != nil || !slices.EqualFunc(start.Models, v.Models, func(a, b rules.Model) bool { return a.Name == b.Name && a.Seat == b.Seat }) {
		return nil, false
	}
	copy(v.Models, start.Models)
	actions, reseeds := make([]rules.Action, len(g.Actions)), make([]env.Reseed, len(g.Reseeds))
	for i, a := range g.Actions {
		actions[i], _ = a.Rules() // a faulty one is refused in its turn
	}
	for i, r := range g.Reseeds {
		reseeds[i] = env.Reseed(r)
	}
	scores := make([][rules.MaxSeats]int16, 1, len(events)+1)
	var now rules.View
	told := 0
	// An error means only that the game has parted from the replay.
	_ = e.Reenact(actions, reseeds, func(int) error {
		for played := e.Events(); told < len(played); told++ {
			if told == len(events) || played[told].Type != events[told].Type || !slices.Equal(played[told].Dice, events[told].Dice) {
				return errParted
			} else if events[told].Audience.Has(v.Seat) {
				scores = append(scores, scores[len(scores)-1])
			}
		}
		e.View(v.Seat, &now)
		scores[len(scores)-1] = now.Score
		return nil
	})
	return func(seen int) [rules.MaxSeats]int16 { return scores[min(seen, len(scores)-1)] }, true
}
