package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/internal/playback"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// Account tells a recorded game from its events, with every die, as one seat saw it or, for rules.Referee, in full.
func Account(g *replay.Game, seat rules.Seat) (string, error) {
	a, err := accountOf(g, seat, nil)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	a.introduce(&text, g)
	heading := ""
	for _, s := range a.sentences {
		if s.heading != heading {
			heading = s.heading
			text.WriteString(heading + "\n")
		}
		s.wrap(&text)
	}
	a.conclude(&text, g)
	return text.String(), nil
}

// Sentence tells one deed, such as a blow with its rolls and what came of it, and any change that it made to the score.
type Sentence struct {
	// Heading names the turn, as "Set-up" or "Turn 3, Skaven".
	Heading string `json:"heading"`
	Text    string `json:"text"`
	// Event is the index of its first event among those that the seat has seen. It runs up to the next sentence's.
	Event int `json:"event"`
}

// Sentences is the body of an [Account], for a frontend to show beside the events as it plays them. When a game goes
// on, only its last sentence can change. Sides, if given, stand for [SidesOf].
func Sentences(g *replay.Game, seat rules.Seat, sides ...string) ([]Sentence, error) {
	a, err := accountOf(g, seat, sides)
	if err != nil {
		return nil, err
	}
	out := make([]Sentence, len(a.sentences))
	for i, s := range a.sentences {
		out[i] = Sentence{s.heading, strings.Join(s.pieces(), " "), s.event}
	}
	return out, nil
}

// account joins the events of one deed into one sentence.
type account struct {
	sentences []sentence
	view      *rules.View
	sides     []string
	heading   string
	// turn is the heading's, and seen counts the events told so far.
	turn, seen int
	// While the last sentence is open, it is about subject and object.
	open            bool
	subject, object rules.ID
	// settled is set once the sentence has said what came of its rolls.
	settled bool
	// announced has each model's conditions that are told only once.
	announced [rules.MaxModels]rules.Condition
	rolls     run
	march     march
	// tally is nil if the game's score is unknown.
	tally *tally
}

func accountOf(g *replay.Game, seat rules.Seat, sides []string) (*account, error) {
	v, events, err := g.Start()
	if err != nil {
		return nil, err
	}
	s, own := load(g)
	if len(sides) != len(own) {
		sides = own
	}
	a := &account{view: v, sides: sides, heading: "Set-up", subject: rules.None, object: rules.None}
	if v.Seat = seat; s != nil {
		if scores, ok := playback.Scores(s, g, v, events); ok {
			a.view = playback.Whole(s, v)
			a.tally = &tally{scenario: s, scores: scores}
		}
	}
	for i := range events {
		e := &events[i]
		if a.head(e); !e.Audience.Has(seat) {
			continue
		}
		a.tell(e)
		playback.Apply(a.view, e)
		if a.seen++; a.tally != nil && len(a.sentences) > 0 {
			a.last().score = a.tally.change(a.view, a.seen, a.sides)
		}
	}
	return a, nil
}

// head follows the turns. Every seat knows whose turn it is, even when it is told nothing of it.
func (a *account) head(e *rules.Event) {
	if e.Turn == 0 || e.Type != rules.Began && e.Turn == a.turn {
		return
	}
	heading := fmt.Sprint("Turn ", e.Turn)
	switch {
	case e.Type != rules.Began:
	case e.Seat != rules.Nobody:
		heading += ", " + a.sides[e.Seat]
	default:
		heading += ", " + plain.Text(cmp.Or(a.view.Vocabulary.OrEmpty().Neutrals, "neutral models"))
	}
	// A secret phase must not show, even as the end of a sentence.
	if heading != a.heading || e.Audience.Has(a.view.Seat) {
		a.close()
	}
	a.heading, a.turn = heading, e.Turn
}

func (a *account) introduce(text *strings.Builder, g *replay.Game) {
	fmt.Fprintf(text, "%s, seed %d, on a %v\" by %v\" table\n", plain.Text(g.Scenario), g.Seed, g.Table.Width, g.Table.Depth)
	for seat := range g.Seats {
		var names []string
		for _, m := range a.view.Models {
			if int(m.Seat) == seat {
				names = append(names, m.Name)
			}
		}
		fmt.Fprintf(text, "  %s: %s\n", player(g, a.sides, seat), counted(names))
	}
}

// player names a side, with its role and who played it: "Clan Eshin, attacker (scripted)".
func player(g *replay.Game, sides []string, seat int) string {
	name := sides[seat]
	if Titled(g.Seats[seat], name) != name {
		name += ", " + Role(g.Seats[seat])
	}
	if seat < len(g.Agents) {
		name += " (" + plain.Text(g.Agents[seat]) + ")"
	}
	return name
}

func (a *account) name(id rules.ID) string { return nameOf(a.view.Models, id) }

func (a *account) tell(e *rules.Event) {
	switch e.Type {
	case rules.Began:
	case rules.Rolled:
		a.roll(e)
	case rules.Marked:
		words := a.view.Vocabulary.Look(e.Marker).Words
		if a.view.Vocabulary.Look(e.Marker).Shape == rules.Arrow {
			words = strings.TrimSuffix(Learnt(a.view, &rules.Marker{Kind: e.Marker, Model: e.Model, Facing: e.Facing}), ".")
		} else if words != "" {
			words = plain.Text(words) + " " + spot(e.At)
		}
		if words != "" {
			a.sentence(rules.None, rules.None, words)
			a.close()
		}
	case rules.Placed, rules.Went, rules.Faced, rules.Became, rules.Wounded, rules.Changed, rules.Linked:
		a.change(e, &a.view.Models[e.Model])
	default:
		a.say(e)
	}
}

// say tells an event that has its own words.
func (a *account) say(e *rules.Event) {
	text := cmp.Or(plain.Text(e.Text), spaced(string(e.Type)))
	if e.Target != rules.None {
		text += " " + a.name(e.Target)
	}
	switch {
	case e.Model == rules.None:
		a.sentence(rules.None, e.Target, capitalise(text))
	case a.open && e.Model == a.subject && a.rolls.count > 0 && strings.Contains(a.last().end().text, text+" ("):
		// The roll has said as much.
	case e.Target != rules.None || strings.Contains(text, ",") || slices.Contains(a.view.Vocabulary.OrEmpty().Alerts, e.Type):
		a.sentence(e.Model, e.Target, a.name(e.Model)+" "+text)
	default:
		a.deed(e.Model, text)
	}
}

func capitalise(text string) string {
	// A word such as warband_0 is a name, and keeps its spelling.
	if word, _, _ := strings.Cut(text, " "); word != "" && word[0] >= 'a' && word[0] <= 'z' && !strings.Contains(word, "_") {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// concerns reports whether the open sentence is about a model.
func (a *account) concerns(id rules.ID) bool {
	return a.open && id != rules.None && (id == a.subject || id == a.object)
}

// deed adds what a model does or suffers to the open sentence, if that is about the model.
func (a *account) deed(model rules.ID, phrase string) {
	switch {
	case a.concerns(model) && model == a.subject && (!a.last().end().roll || a.object == rules.None):
		a.clause(clause{stop: ",", text: phrase})
	case a.concerns(model):
		a.clause(clause{stop: ";", text: a.name(model) + " " + phrase})
		a.settled = true
		if model == a.object {
			a.subject, a.object = a.object, a.subject
		}
	case !a.echo(phrase, a.name(model)):
		a.sentence(model, rules.None, a.name(model)+" "+phrase)
		a.last().phrase = phrase
	}
}

// echo adds one more who does just what the last sentence tells, and reports whether it could.
func (a *account) echo(phrase, who string) bool {
	if len(a.sentences) == 0 || a.last().phrase != phrase {
		return false
	}
	a.last().echoes, a.last().passive = append(a.last().echoes, who), strings.HasPrefix(phrase, "is ")
	a.open, a.rolls = false, run{}
	return true
}

func (a *account) last() *sentence { return &a.sentences[len(a.sentences)-1] }

func (a *account) sentence(subject, object rules.ID, text string) {
	if a.close(); a.tally != nil {
		a.tally.told = a.tally.now
	}
	a.sentences = append(a.sentences, sentence{heading: a.heading, clauses: []clause{{text: text}}, event: a.seen})
	a.open, a.subject, a.object, a.settled = true, subject, object, false
}

func (a *account) clause(c clause) {
	s := a.last()
	s.clauses, s.phrase, a.rolls, a.march = append(s.clauses, c), "", run{}, march{}
}

// close lets nothing more join the last sentence.
func (a *account) close() {
	a.open, a.rolls, a.march = false, run{}, march{}
	if len(a.sentences) > 0 {
		a.last().phrase = ""
	}
}
