package guide

import (
	"reflect"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/playback"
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
	v = playback.Whole(s, v)
	sides := render.Sides(s)
	moments := []Moment{{0, standingOf(s, v, sides)}}
	for i := range events {
		e, before := &events[i], v.Score
		if playback.Apply(v, e); score != nil {
			v.Score = score(i + 1)
		}
		if i+1 == len(events) && g.Outcome != nil {
			v.Phase = rules.Over
		} else if (e.Type == rules.Rolled || e.Type == rules.Faced) && v.Score == before {
			continue
		}
		if now := standingOf(s, v, sides); !reflect.DeepEqual(now, moments[len(moments)-1].Standing) {
			moments = append(moments, Moment{i + 1, now})
		}
	}
	return moments, nil
}
