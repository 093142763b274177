package tabletop

import (
	"strconv"

	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// report is a game as one viewer knows it. The page's types.js has the same fields.
type report struct {
	Game  string `json:"game"`
	Name  string `json:"name"`
	Title string `json:"title"`
	Sides []side `json:"sides"`
	// Seat is whose view this is, and Person the seat that the person has, if any.
	Seat   string `json:"seat"`
	Person string `json:"person,omitempty"`
	// Secret says that other views and the replay are withheld, and Waiting that an agent is to act.
	Secret  bool `json:"secret"`
	Waiting bool `json:"waiting"`

	// Start is sent with the first event. View is the table after the last.
	Start *opening     `json:"start,omitempty"`
	View  *replay.View `json:"view,omitempty"`
	// Briefing goes with View.
	Briefing string `json:"briefing,omitempty"`
	// Events are those that the page lacks. Sentences begin with its last, which may have grown.
	Events    []replay.Event    `json:"events"`
	Sentences []render.Sentence `json:"sentences"`
	Scores    []score           `json:"scores"`
	// Position answers a change of seats: the same moment, counted in the new seat's events.
	Position int `json:"position,omitempty"`

	Ask     *ask            `json:"ask,omitempty"`
	Outcome *replay.Outcome `json:"outcome,omitempty"`
	Seed    string          `json:"seed,omitempty"`
	Source  *source         `json:"source,omitempty"`
}

// opening is the table before the first event, and how to draw it.
type opening struct {
	replay.View
	Vocabulary replay.Vocabulary `json:"vocabulary"`
	Squads     bool              `json:"squads"`
}

type side struct {
	Name   string `json:"name"`
	Force  string `json:"force"`
	Player string `json:"player"`
}

func (g *game) report(viewer rules.Seat, since int) (*report, error) {
	whole := g.whole()
	start, events, err := whole.Start()
	if err != nil {
		return nil, err
	}
	sentences, err := render.Sentences(whole, viewer)
	if err != nil {
		return nil, err
	}
	for len(sentences) > 1 && sentences[1].Event < since {
		sentences = sentences[1:]
	}
	seen := replay.EventsOf(events, viewer, g.seats, start.Vocabulary)
	r := &report{
		Game: g.id, Name: g.name, Title: titleOf(g.name), Sides: g.sides(), Seat: everything, Secret: g.secret(),
		Waiting: g.on() && g.live.Seat() != g.person,
		Events:  seen[min(since, len(seen)):], Sentences: sentences, Scores: append([]score{}, g.scores[viewer]...),
		Outcome: whole.Outcome, Source: g.source,
	}
	if viewer != rules.Referee {
		r.Seat = g.seats[viewer]
	}
	if g.person != rules.Nobody {
		r.Person = g.seats[g.person]
	}
	if !r.Secret {
		r.Seed = strconv.FormatUint(whole.Seed, 10)
	}
	if since == 0 {
		r.Start = &opening{replay.ViewOf(start, g.seats), replay.VocabularyOf(start.Vocabulary), inSquads(whole.Scenario)}
	}
	if g.live != nil {
		var v rules.View
		g.live.View(viewer, &v)
		r.View, r.Briefing = new(replay.ViewOf(&v, g.seats)), guide.Briefing(g.live.Scenario(), &v)
		if r.Secret && !r.Waiting {
			r.Ask = g.ask(&v)
		}
	}
	return r, nil
}

func (g *game) sides() []side {
	sides := make([]side, len(g.seats))
	for seat, name := range g.seats {
		sides[seat].Name = name
		if seat < len(g.players) {
			sides[seat].Player = g.players[seat]
		}
		if g.live != nil {
			sides[seat].Force = g.live.Scenario().Rules().Forces()[seat].Name
		}
	}
	return sides
}

// reportFrom is a whole report, for a page that comes from another seat's view and wants to keep its place.
func (g *game) reportFrom(viewer rules.Seat, from vantage) (*report, error) {
	other, err := g.viewer(from)
	if err != nil {
		return nil, err
	}
	_, events, err := g.whole().Start()
	if err != nil {
		return nil, err
	}
	n := 0
	for seen := 0; n < len(events); n++ {
		if seen += seenBy(other, events[n:n+1]); seen > from.Since {
			break
		}
	}
	r, err := g.report(viewer, 0)
	if err == nil {
		r.Position = seenBy(viewer, events[:n])
	}
	return r, err
}
