package guide

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/internal/playback"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// Standing is how a game stands at one moment, as a seat knows it. None of its lists is nil.
type Standing struct {
	// Scores is in the order of the seats. It is empty in a game that counts no points.
	Scores []Score `json:"scores"`
	// Situation is what matters that the score does not show, such as "The camp is quiet. The General lives." It may be empty.
	Situation string `json:"situation"`
	// End says what will end the game. It is empty once the game is over.
	End      string    `json:"end"`
	Holdings []Holding `json:"holdings"`
	// Learnt has the oldest first.
	Learnt []Lesson `json:"learnt"`
}

// Score is a seat's points.
type Score struct {
	Seat   string `json:"seat"`
	Points int    `json:"points"`
	// Parts add up to Points, unless the scenario gives none. Every seat has the same, in the same order, with zeros included.
	Parts []Part `json:"parts"`
}

// Part is the points for one thing, whose name follows "for", as "quarters" does.
type Part struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
}

// Holding is something that a side can hold. It has either an Area, as a quarter does, or a Model, as a captive does.
type Holding struct {
	Name  string      `json:"name"`
	Area  *replay.Box `json:"area,omitempty"`
	Model *int        `json:"model,omitempty"`
	// Seat holds it, or is empty if nobody does. Holder is the model that has a Model, and may have left the table with it.
	Seat   string `json:"seat,omitempty"`
	Holder *int   `json:"holder,omitempty"`
	// Contested is set if several seats claim an Area, so that none holds it.
	Contested bool `json:"contested,omitempty"`
	// Words follow the name and "is", as "held by Chaos" and "loose" do.
	Words string `json:"words"`
}

// Lesson is something that a seat has learnt about what is hidden. It has either a Marker or Tokens.
type Lesson struct {
	// Words is a sentence, such as "The shot came from the north-east."
	Words string `json:"words"`
	// Marker has the place, the model concerned and the turn. If Bearing is set, its facing points from there to the source,
	// which lies within 22.5 degrees either way.
	Marker  *replay.Marker `json:"marker,omitempty"`
	Bearing bool           `json:"bearing,omitempty"`
	// One of Tokens hides one of the warriors that the words name.
	Tokens []int `json:"chits,omitempty"` // the format's own name
}

// StandingOf reads a view, which may be a game's own or made from a replay's events. For a whole replay, use [Standings].
func StandingOf(s *env.Scenario, v *rules.View) Standing {
	return standingOf(s, playback.Whole(s, v), render.Sides(s))
}

func standingOf(s *env.Scenario, v *rules.View, sides []string) Standing {
	brief, seats := s.Briefing(v), s.Spec().Seats
	now := Standing{Scores: scores(s, v, &brief), Situation: plain.Text(brief.Situation), Holdings: []Holding{}, Learnt: learnt(v)}
	if v.Phase != rules.Over {
		now.End = plain.Text(ending(v, &brief))
	}
	for _, claim := range brief.Claims {
		h := Holding{Name: plain.Text(claim.Name), Area: &replay.Box{Min: replay.PointOf(claim.Area.Min), Max: replay.PointOf(claim.Area.Max)}}
		switch seat := bits.TrailingZeros8(uint8(claim.Seats)); {
		case seat >= len(seats):
			h.Words = "held by nobody"
		case claim.Seats == rules.Only(rules.Seat(seat)):
			h.Seat, h.Words = seats[seat], "held by "+sides[seat]
		default:
			h.Contested, h.Words = true, "contested"
		}
		now.Holdings = append(now.Holdings, h)
	}
	for i := range v.Models {
		if h, ok := prize(v, &v.Models[i], seats); ok {
			now.Holdings = append(now.Holdings, h)
		}
	}
	return now
}

// prize describes a neutral model that is held, or that has a figure of its own and has been on the table.
func prize(v *rules.View, m *rules.Model, seats []string) (h Holding, ok bool) {
	if m.Seat != rules.Nobody || m.Holder == rules.None && v.Vocabulary.Figure(m.Card) == "" {
		return h, false
	}
	h = Holding{Name: modelName(v, m.ID), Model: new(int(m.ID))}
	switch {
	case m.Holder != rules.None:
		holder := &v.Models[m.Holder]
		if h.Holder, h.Words = new(int(m.Holder)), "held by "; !holder.OnTable() {
			h.Words = "off the table with "
		}
		if h.Words += modelName(v, m.Holder); holder.Seat != rules.Nobody {
			h.Seat = seats[holder.Seat]
		}
	case m.OnTable():
		h.Words = "loose"
	case m.Status == rules.Fallen:
		h.Words = "dead, and there for the taking"
	case m.Status == rules.OutOfAction:
		h.Words = "dead"
	}
	return h, h.Words != ""
}

func scores(s *env.Scenario, v *rules.View, brief *rules.Briefing) []Score {
	all := []Score{}
	if len(brief.Score) == 0 && v.Score == [rules.MaxSeats]int16{} {
		return all
	}
	for seat, name := range s.Spec().Seats {
		score := Score{Seat: name, Parts: []Part{}}
		if len(brief.Score) == 0 {
			score.Points = int(v.Score[seat])
		}
		for _, part := range brief.Score {
			score.Points += int(part.Points[seat])
			score.Parts = append(score.Parts, Part{plain.Text(part.Name), int(part.Points[seat])})
		}
		all = append(all, score)
	}
	return all
}

func ending(v *rules.View, brief *rules.Briefing) string {
	switch {
	case v.MinTurns > 0 && v.MinTurns < v.TurnLimit:
		return joined(brief.End, fmt.Sprintf("Dice decide which turn is the last, from %d to %d.", v.MinTurns, v.TurnLimit))
	case v.TurnLimit > 0:
		return joined(brief.End, fmt.Sprintf("Play stops after turn %d at the latest.", v.TurnLimit))
	}
	return brief.End
}

func learnt(v *rules.View) []Lesson {
	lessons := []Lesson{}
	for i := range v.Markers {
		m := &v.Markers[i]
		shape, words := v.Vocabulary.Look(m.Kind).Shape, render.Learnt(v, m)
		// Of a kind that is not drawn, only the latest counts.
		if words == "" || shape == rules.Undrawn && m != v.Marker(m.Kind) {
			continue
		}
		marker := &replay.Marker{Kind: string(m.Kind), At: replay.PointOf(m.At), Facing: m.Facing.Degrees(), Turn: int(m.Turn)}
		if m.Model != rules.None {
			marker.Model = new(int(m.Model))
		}
		lessons = append(lessons, Lesson{Words: words, Marker: marker, Bearing: shape == rules.Arrow})
	}
	slices.SortStableFunc(lessons, func(a, b Lesson) int { return a.Marker.Turn - b.Marker.Turn })
	for _, clue := range v.Clues {
		lesson := Lesson{Words: render.Clue(v, clue)}
		for set := clue.Tokens; set != 0; set &= set - 1 {
			lesson.Tokens = append(lesson.Tokens, bits.TrailingZeros64(set))
		}
		lessons = append(lessons, lesson)
	}
	return lessons
}

// Result is how a game ended, for one seat. All its fields follow from the outcome's winners, so they always agree.
type Result struct {
	// Fate is "won", "drew" or "lost". A seat that shares first place has drawn. It is empty for the referee.
	Fate string `json:"fate,omitempty"`
	// Headline is "You win", "You draw" or "You lose", and for the referee "Victory for Chaos" or "A draw".
	Headline string `json:"headline"`
	// Words is the scenario's verdict as a sentence, such as "Minor victory for Bretonnians." The last [Standing] has the rest.
	Words string `json:"words"`
}

// ResultOf words an outcome for a seat. Seats is the game's own names for them, and sides is from [render.Sides].
func ResultOf(o *replay.Outcome, seat rules.Seat, seats, sides []string) Result {
	r := Result{Headline: "A draw", Words: render.Verdict(o, seats, sides) + "."}
	sole := -1
	if len(o.Winners) == 1 {
		sole = slices.Index(seats, o.Winners[0])
	}
	switch {
	case seat == rules.Referee && sole >= 0:
		r.Headline = "Victory for " + sides[sole]
	case seat == rules.Referee:
	case sole == int(seat):
		r.Fate, r.Headline = "won", "You win"
	case len(o.Winners) == 0 || slices.Contains(o.Winners, seats[seat]):
		r.Fate, r.Headline = "drew", "You draw"
	default:
		r.Fate, r.Headline = "lost", "You lose"
	}
	return r
}
