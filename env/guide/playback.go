package guide

import (
	"reflect"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// Moment is a [Standing] during playback.
type Moment struct {
	// Seen is how many of the seat's events have been played when it first holds. It lasts until the next moment.
	Seen     int      `json:"seen"`
	Standing Standing `json:"standing"`
}

// Standings follows a replay of a scenario's game as one seat saw it, and returns each change in how it stood, from Seen 0 on.
// It reads only the seat's events, so it serves a game in progress, and one that today's rules would play otherwise.
// When a game goes on, the moments so far stay as they are, but for the last. They have no lessons with Tokens, which only a
// game's own view gives.
//
// Events do not carry the score. The shipped scenarios count nearly all of it from the models, at the very event. For
// the rest, score gives the seat's [rules.View.Score] as last known after so many of its events. It may be nil.
func Standings(s *env.Scenario, g *replay.Game, seat rules.Seat, score func(seen int) [rules.MaxSeats]int16) ([]Moment, error) {
	v, events, err := g.Start()
	if err != nil {
		return nil, err
	}
	if !slices.Equal(g.Seats, s.Spec().Seats) {
		return nil, configs.Errorf("seats", "are not those of the scenario")
	}
	events = slices.DeleteFunc(events, func(e rules.Event) bool { return !e.Audience.Has(seat) })
	v.Seat = seat
	v = whole(s, v)
	sides := render.Sides(s)
	moments := []Moment{{0, standingOf(s, v, sides)}}
	for i := range events {
		e, before := &events[i], v.Score
		if replay.Apply(v, e); score != nil {
			v.Score = score(i + 1)
		}
		if i+1 == len(events) && g.Outcome != nil {
			v.Phase = rules.Over
		} else if (e.Type == rules.Rolled || e.Type == rules.Faced) && v.Score == before {
			continue
		}
		if len(v.Units) > 0 {
			regroup(v)
		}
		if now := standingOf(s, v, sides); !reflect.DeepEqual(now, moments[len(moments)-1].Standing) {
			moments = append(moments, Moment{i + 1, now})
		}
	}
	return moments, nil
}

// whole returns a game's own view as it is, and a copy of one from a replay with what events leave out: the game's length, and its units.
func whole(s *env.Scenario, v *rules.View) *rules.View {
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
}
