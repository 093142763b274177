package render

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// lineWidth is where an account's lines are broken, between clauses.
const lineWidth = 110

// Account tells a recorded game from its events, with every die, as one seat saw it or, for rules.Referee, in full.
func Account(g *replay.Game, seat rules.Seat) (string, error) {
	a, err := accountOf(g, seat, g.Seats)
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
	conclude(&text, g)
	return text.String(), nil
}

// Sentence tells one deed, such as a blow with its rolls and what came of it.
type Sentence struct {
	// Heading names the turn, as "Set-up" or "Turn 3, Skaven".
	Heading string `json:"heading"`
	Text    string `json:"text"`
	// Event is the index of its first event among those that the seat has seen. It runs up to the next sentence's.
	Event int `json:"event"`
}

// Sentences is the body of an [Account], for a frontend to show beside the events as it plays them. When a game goes
// on, only its last sentence can change. Giving the [Sides] saves loading the game's config for them.
func Sentences(g *replay.Game, seat rules.Seat, sides ...string) ([]Sentence, error) {
	if len(sides) != len(g.Seats) {
		sides = SidesOf(g)
	}
	a, err := accountOf(g, seat, sides)
	if err != nil {
		return nil, err
	}
	out := make([]Sentence, len(a.sentences))
	for i, s := range a.sentences {
		out[i] = Sentence{s.heading, strings.Join(s.clauses, " ") + ".", s.event}
	}
	return out, nil
}

// sentence keeps its clauses apart, since lines are broken between them. Each but the last ends in its stop.
type sentence struct {
	heading string
	clauses []string
	event   int
}

func (s sentence) wrap(text *strings.Builder) {
	column := 1
	text.WriteString(" ")
	for i, clause := range s.clauses {
		gap, stop := " ", min(len(s.clauses)-1-i, 1)
		if column += 1 + len(clause); i > 0 && column-stop > lineWidth {
			gap, column = "\n      ", 6+len(clause)
		}
		text.WriteString(gap + clause)
	}
	text.WriteString(".\n")
}

// account joins the events of one deed into one sentence.
type account struct {
	sentences []sentence
	view      *rules.View
	seats     []string
	heading   string
	// seen counts the events told so far.
	seen int
	// While the last sentence is open, it is about subject and object.
	open            bool
	subject, object rules.ID
	// rolling is set after a roll, and settled once the sentence has said what came of its rolls.
	rolling, settled bool
}

func accountOf(g *replay.Game, seat rules.Seat, sides []string) (*account, error) {
	v, events, err := g.Start()
	if err != nil {
		return nil, err
	}
	a := &account{view: v, seats: sides, heading: "Set-up", subject: rules.None, object: rules.None}
	for i := range events {
		if e := &events[i]; e.Audience.Has(seat) {
			a.tell(e)
			replay.Apply(v, e)
			a.seen++
		}
	}
	return a, nil
}

func (a *account) introduce(text *strings.Builder, g *replay.Game) {
	fmt.Fprintf(text, "%s, seed %d, on a %v\" by %v\" table\n", plain.Text(g.Scenario), g.Seed, g.Table.Width, g.Table.Depth)
	for seat := range rules.Seat(len(g.Seats)) {
		var names []string
		for _, m := range a.view.Models {
			if m.Seat == seat {
				names = append(names, m.Name)
			}
		}
		fmt.Fprintf(text, "  %s: %s\n", player(g, seat), tally(names))
	}
}

func player(g *replay.Game, seat rules.Seat) string {
	if int(seat) >= len(g.Agents) {
		return seatName(seat, g.Seats)
	}
	return seatName(seat, g.Seats) + " (" + plain.Text(g.Agents[seat]) + ")"
}

func conclude(text *strings.Builder, g *replay.Game) {
	o := g.Outcome
	if o == nil {
		text.WriteString("The game is not over.\n")
		return
	}
	returns := make([]string, len(g.Seats))
	for i, seat := range g.Seats {
		returns[i] = fmt.Sprintf("%s %+.2f", plain.Text(seat), o.Returns[seat])
	}
	fmt.Fprintf(text, "Result: %s, in turn %d (%s)\n", plain.Text(o.Result), o.Turns, strings.Join(returns, ", "))
	for _, key := range slices.Sorted(maps.Keys(o.Details)) {
		fmt.Fprintf(text, "  %s: %s\n", spaced(key), detail(o.Details[key]))
	}
}

func (a *account) name(id rules.ID) string { return nameOf(a.view.Models, id) }

func (a *account) tell(e *rules.Event) {
	switch e.Type {
	case rules.Began:
		a.open = false
		if a.heading = "Set-up"; e.Turn > 0 {
			a.heading = fmt.Sprint("Turn ", e.Turn)
			if e.Seat != rules.Nobody {
				a.heading += ", " + seatName(e.Seat, a.seats)
			}
		}
	case rules.Rolled:
		a.roll(e)
	case rules.Marked:
		if look := a.view.Vocabulary.Look(e.Marker); look.Words != "" && look.Shape == rules.Arrow {
			a.sentence(rules.None, rules.None, look.Words+" "+compass(e.Facing))
		} else if look.Words != "" {
			a.sentence(rules.None, rules.None, look.Words+" "+spot(e.At))
			a.open = false
		}
	case rules.Placed, rules.Went, rules.Faced, rules.Became, rules.Wounded, rules.Changed, rules.Linked:
		if phrase := a.change(e, &a.view.Models[e.Model]); phrase != "" {
			a.deed(e.Model, phrase)
		}
	default:
		text := plain.Text(e.Text)
		if text == "" {
			text = spaced(string(e.Type))
		}
		if e.Model != rules.None {
			text = a.name(e.Model) + " " + text
		} else {
			text = capitalise(text)
		}
		if e.Target != rules.None {
			text += " " + a.name(e.Target)
		}
		a.sentence(e.Model, e.Target, text)
	}
}

func capitalise(text string) string {
	// A word such as warband_0 is a name, and keeps its spelling.
	if word, _, _ := strings.Cut(text, " "); word != "" && word[0] >= 'a' && word[0] <= 'z' && !strings.Contains(word, "_") {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

var (
	testNames = map[rules.Test]string{rules.MeleeHit: "hit", rules.ShootHit: "hit"}
	// unsummed holds the rolls whose dice are not added up.
	unsummed = map[rules.Test]bool{"difficult_terrain": true, "exploration": true}
)

func (a *account) roll(e *rules.Event) {
	test, ok := testNames[e.Test]
	if !ok {
		test = spaced(string(e.Test))
	}
	dice := make([]string, len(e.Dice))
	for i, die := range e.Dice {
		dice[i] = strconv.Itoa(die)
	}
	text := test + " " + strings.Join(dice, "+")
	switch {
	case unsummed[e.Test]:
		text = test + " " + strings.Join(dice, " and ")
	case e.Test == rules.RollOff:
		text = "roll-off " + strings.Join(dice, " against ")
	case e.Test == rules.Scatter && len(dice) == 1 && e.Need == 0:
		text = test + " " + compass(table.Angle(e.Dice[0]))
	case e.Need != 0 && e.Passed:
		text += fmt.Sprintf(" passed (need %d)", e.Need)
	case e.Need != 0:
		text += fmt.Sprintf(" failed (need %d)", e.Need)
	}
	switch {
	case a.settled || !a.concerns(e.Model) || e.Target != rules.None && !a.concerns(e.Target):
		a.openRoll(e, text)
	case a.rolling:
		a.clause(",", text)
	case a.object != rules.None:
		a.clause(":", text)
	default:
		a.clause(",", "rolls "+text)
	}
	a.rolling = true
}

// concerns reports whether the open sentence is about a model.
func (a *account) concerns(id rules.ID) bool {
	return a.open && (id == a.subject || id == a.object && id != rules.None)
}

func (a *account) openRoll(e *rules.Event, text string) {
	switch {
	case e.Model == rules.None && e.Target == rules.None:
		text = capitalise(text)
	case e.Model == rules.None:
		text = "Against " + a.name(e.Target) + ": " + text
	case e.Target == rules.None:
		text = a.name(e.Model) + " rolls " + text
	default:
		text = a.name(e.Model) + " against " + a.name(e.Target) + ": " + text
	}
	a.sentence(e.Model, e.Target, text)
}

// deed adds what a model does or suffers to the open sentence, if that is about the model.
func (a *account) deed(model rules.ID, phrase string) {
	switch {
	case a.concerns(model) && model == a.subject && (!a.rolling || a.object == rules.None):
		a.clause(",", phrase)
	case a.concerns(model):
		a.clause(";", a.name(model)+" "+phrase)
		a.settled = true
		if model == a.object {
			a.subject, a.object = a.object, a.subject
		}
	default:
		a.sentence(model, rules.None, a.name(model)+" "+phrase)
	}
	a.rolling = false
}

func (a *account) sentence(subject, object rules.ID, text string) {
	a.sentences = append(a.sentences, sentence{a.heading, []string{text}, a.seen})
	a.open, a.subject, a.object, a.rolling, a.settled = true, subject, object, false, false
}

func (a *account) clause(stop, text string) {
	s := &a.sentences[len(a.sentences)-1]
	s.clauses[len(s.clauses)-1] += stop
	s.clauses = append(s.clauses, text)
}
