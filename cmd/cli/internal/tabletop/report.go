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
	Game    string `json:"game"`
	Edition int    `json:"edition"`
	Name    string `json:"name"`
	Title   string `json:"title"`
	Sides   []side `json:"sides"`
	// Seat is whose view this is, and Person the seat that the person has, if any.
	Seat   string `json:"seat"`
	Person string `json:"person,omitempty"`
	// Secret says that other views and the replay are withheld, and Waiting that an agent is to act.
	Secret  bool `json:"secret"`
	Waiting bool `json:"waiting"`

	// Start is sent with the first event. View and Standing are of the table after the last.
	Start    *opening        `json:"start,omitempty"`
	View     *replay.View    `json:"view,omitempty"`
	Standing *guide.Standing `json:"standing,omitempty"`
	// Events are those that the page lacks. Sentences and Standings begin with its last, which may have changed.
	Events    []replay.Event    `json:"events"`
	Sentences []render.Sentence `json:"sentences"`
	Standings []guide.Moment    `json:"standings,omitempty"`
	// Position answers a change of seats: the same moment, counted in the new seat's events.
	Position int `json:"position,omitempty"`

	// Decision numbers the person's next. Undo is the price of undoing his last, if he can.
	Decision int    `json:"decision"`
	Ask      *ask   `json:"ask,omitempty"`
	Undo     string `json:"undo,omitempty"`
	// TakeBacks counts those in the game so far.
	TakeBacks int `json:"take_backs"`
	// Unsaved says why the game is not safe on disk, if it should be.
	Unsaved *string `json:"unsaved,omitempty"`

	Outcome   *replay.Outcome `json:"outcome,omitempty"`
	Result    *guide.Result   `json:"result,omitempty"`
	Aftermath []render.Detail `json:"aftermath,omitempty"`
	Seed      string          `json:"seed,omitempty"`
	Source    *source         `json:"source,omitempty"`
}

// opening is the table before the first event, and how to draw and explain it.
type opening struct {
	replay.View
	Vocabulary replay.Vocabulary `json:"vocabulary"`
	Squads     bool              `json:"squads"`
	// Names has each model's, as the log gives it.
	Names  []string      `json:"names"`
	Primer *guide.Primer `json:"primer,omitempty"`
	// Agents lists, by seat, who could play on from a moment of this game. It is nil if nobody could.
	Agents [][]string `json:"agents,omitempty"`
}

type side struct {
	// Name is the seat's key. Force and Role are for showing.
	Name   string `json:"name"`
	Force  string `json:"force"`
	Role   string `json:"role"`
	Player string `json:"player"`
}

func (g *game) report(viewer rules.Seat, since int) (*report, error) {
	whole, forces := g.whole(), g.forces()
	start, events, err := whole.Start()
	if err != nil {
		return nil, err
	}
	sentences, err := render.Sentences(whole, viewer, forces...)
	if err != nil {
		return nil, err
	}
	for len(sentences) > 1 && sentences[1].Event < since {
		sentences = sentences[1:]
	}
	seen := replay.EventsOf(events, viewer, g.seats, start.Vocabulary)
	r := &report{
		Game: g.id, Edition: g.Edition, Name: g.name, Title: titleOf(g.name), Sides: g.sides(), Seat: everything, Secret: g.secret(),
		Waiting: g.on() && g.live.Seat() != g.person, Events: seen[min(since, len(seen)):], Sentences: sentences,
		Decision: g.Decided, Undo: g.undoPrice(), Unsaved: g.unsaved.Load(), Outcome: whole.Outcome, Source: g.source,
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
	if whole.Outcome != nil {
		r.Result = new(guide.ResultOf(whole.Outcome, g.usualViewer(), g.seats, forces))
		r.Aftermath = render.Aftermath(whole, start.Models, forces)
	}
	for _, reseed := range whole.Reseeds {
		if reseed.TakeBack {
			r.TakeBacks++
		}
	}
	if since == 0 {
		r.Start = g.opening(start, whole.Scenario)
	}
	if g.live == nil {
		return r, nil
	}
	var v rules.View
	s := g.live.Scenario()
	g.live.View(viewer, &v)
	r.View, r.Standing = new(replay.ViewOf(&v, g.seats)), new(guide.StandingOf(s, &v))
	if r.Start != nil {
		r.Start.Primer = new(guide.PrimerOf(s, &v))
	}
	if r.Secret && !r.Waiting {
		r.Ask = g.ask(g.live.Decision())
	}
	r.Standings, err = guide.Standings(s, whole, viewer, g.scoreOf(viewer))
	for len(r.Standings) > 1 && r.Standings[1].Seen < since {
		r.Standings = r.Standings[1:]
	}
	return r, err
}

func (g *game) opening(start *rules.View, scenario string) *opening {
	o := &opening{View: replay.ViewOf(start, g.seats), Vocabulary: replay.VocabularyOf(start.Vocabulary), Squads: inSquads(scenario)}
	for i := range start.Models {
		o.Names = append(o.Names, rules.NameOf(start.Models, rules.ID(i)))
	}
	for seat := 0; seat < len(g.seats) && g.table != nil; seat++ {
		o.Agents = append(o.Agents, g.table.agentsFor(rules.Seat(seat)))
	}
	return o
}

func (g *game) forces() []string {
	if g.live == nil {
		return render.SidesOf(g.recorded)
	}
	return render.Sides(g.live.Scenario())
}

func (g *game) sides() []side {
	sides := make([]side, len(g.seats))
	for seat, force := range g.forces() {
		sides[seat] = side{Name: g.seats[seat], Force: force, Role: render.Role(g.seats[seat])}
		if seat < len(g.players) {
			sides[seat].Player = g.players[seat]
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
