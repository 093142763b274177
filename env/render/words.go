// Package render shows games to people, in words and in pictures.
//
// It reads only views and replays, so it shows a seat nothing that the seat does not know. Names from configs and
// replays stay text: what is returned holds no control character but the line break.
package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Describe puts a legal action in words, such as "charge Bretonnian Lord", for the view's pending decision. A
// move is told by its aim, where [Explain] tells its end.
func Describe(v *rules.View, a rules.Action) string {
	switch a.Kind {
	case rules.Hold:
		if words := v.Vocabulary.Asking(v.Decision.Question).Decline; words != "" && !targetless(&v.Decision) {
			return plain.Text(words)
		}
	case rules.Place:
		return "place at " + spot(a.To)
	case rules.Move, rules.Run, rules.Hide:
		return describeMove(v, a)
	case rules.Leave:
		return "leave the table"
	}
	verb, ok := verbs[a.Kind]
	if !ok {
		verb = spaced(a.Kind.String())
	}
	switch o, err := v.Decision.Allows(a); {
	case err != nil || o.Target == rules.None:
		return verb
	case o.On == rules.OnSpell:
		return verb + " " + spellName(v, o.Target)
	case a.Kind == rules.Cast:
		return verb + " " + spellName(v, v.Decision.Spell) + " on " + nameOf(v.Models, o.Target)
	case o.On == rules.OnPiece:
		piece := &v.Table.Pieces()[o.Target]
		return fmt.Sprintf("%s the %v at %s%s", verb, piece.Kind, spot(piece.Centre()), sleepersIn(v, o.Target))
	case o.On == rules.OnQuarter:
		return verb + " the " + rules.QuarterNames[o.Target&3] + " corner"
	default:
		return verb + " " + nameOf(v.Models, o.Target)
	}
}

var (
	verbs = map[rules.Kind]string{
		rules.Shoot: "shoot at", rules.Intercept: "intercept with", rules.Advance: "give chase to",
	}
	points = [...]string{"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"}
)

// targetless reports whether a decision asks for an attack, and offers none.
func targetless(d *rules.Decision) bool {
	return (d.Question == rules.AskShoot || d.Question == rules.AskCharge || d.Question == rules.AskCast) &&
		!slices.ContainsFunc(d.Options, func(o rules.Option) bool { return o.Target != rules.None })
}

// Prompt asks the view's pending question, in a sentence or two that fit its options.
func Prompt(v *rules.View) string {
	d := &v.Decision
	_, runs := d.Find(rules.Run)
	switch fleet := runs && d.Question == rules.AskShoot; {
	case fleet && targetless(d):
		return `There is nothing to shoot at. Move a further D6" instead?`
	case fleet:
		return `Pick a target to shoot at, or move a further D6" instead.`
	case targetless(d):
		return "There is no target."
	case d.Question == rules.AskIntercept:
		return nameOf(v.Models, d.Actor) + " is charging " + nameOf(v.Models, d.Subject) + ". Step into the way?"
	}
	return plain.Text(cmp.Or(v.Vocabulary.Asking(d.Question).Prompt, "Pick an option."))
}

// Label words one of the options of the view's pending decision, as a button would.
func Label(v *rules.View, o rules.Option) string {
	switch {
	case o.Kind == rules.Place:
		return "place"
	case o.Kind == rules.Run && v.Decision.Question == rules.AskShoot:
		return `move a further D6"`
	case o.Kind == rules.Hide:
		return fmt.Sprintf("move up to %v and hide", o.Reach)
	case o.Kind.HasDestination():
		return fmt.Sprintf("%v up to %v", o.Kind, o.Reach)
	}
	return Describe(v, rules.Action{Kind: o.Kind, Target: o.Target})
}

func spellName(v *rules.View, spell rules.ID) string {
	return plain.Text(v.Unmasked(v.Actor()).Spells[spell])
}

func describeMove(v *rules.View, a rules.Action) string {
	actor := v.Actor()
	if a.To = v.Table.Bounds().Clamp(a.To); actor == nil || !actor.OnTable() {
		return fmt.Sprintf("%v towards %s", a.Kind, spot(a.To))
	}
	option, _ := v.Decision.Find(a.Kind)
	return moveWords(a.Kind, min(actor.At.To(a.To), option.Reach).String(), "towards", actor.At, a.To)
}

func moveWords(kind rules.Kind, length, link string, from, to table.Point) string {
	if from.Within(to, table.Touch) {
		return map[bool]string{true: "hide on the spot", false: "stay on the spot"}[kind == rules.Hide]
	}
	verb, tail := kind.String(), ""
	if kind == rules.Hide {
		verb, tail = "move", ", and hide"
	}
	return fmt.Sprintf("%s %s %s, %s %s%s", verb, length, compass(from.Bearing(to)), link, spot(to), tail)
}

func pieceName(v *rules.View, piece rules.ID) string {
	return fmt.Sprintf("%v %d", v.Table.Pieces()[piece].Kind, piece)
}

// sleepersIn follows a piece's name, and is empty if nobody sleeps there.
func sleepersIn(v *rules.View, piece rules.ID) string {
	var names []string
	for i := range v.Models {
		if m := &v.Models[i]; m.Status == rules.Asleep && m.Bed == piece {
			names = append(names, m.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return " (" + counted(names) + ")"
}

func compass(a table.Angle) string { return points[(a+16)/32] }

func spot(p table.Point) string { return "(" + tenths(p.X) + ", " + tenths(p.Y) + ")" }

func tenths(d table.Dist) string { return strings.TrimSuffix(d.String(), `"`) }

func spaced(name string) string { return strings.ReplaceAll(plain.Text(name), "_", " ") }

// nameOf is [rules.NameOf] for a replay, whose IDs may be anything.
func nameOf(models []rules.Model, id rules.ID) string {
	if id < 0 || int(id) >= len(models) {
		return strconv.Itoa(int(id))
	}
	return plain.Text(rules.NameOf(models, id))
}

func seatName(seat rules.Seat, seats []string) string {
	switch {
	case seat == rules.Referee:
		return "the referee"
	case seat < 0 || int(seat) >= len(seats):
		return "nobody"
	}
	return plain.Text(seats[seat])
}

// clock says where in the game a view is.
func clock(v *rules.View, seats []string) string {
	switch {
	case v.Phase == rules.Over:
		return fmt.Sprint("Game over after turn ", v.Turn)
	case v.Turn == 0:
		return "Set-up"
	}
	text := fmt.Sprint("Turn ", v.Turn)
	if v.MinTurns > 0 {
		text += fmt.Sprintf(" of %d to %d", v.MinTurns, v.TurnLimit)
	} else if v.TurnLimit > 0 {
		text += fmt.Sprint(" of ", v.TurnLimit)
	}
	if v.Active == rules.Nobody {
		return text + ", " + spaced(v.Phase.String())
	}
	return text + ", " + seatName(v.Active, seats) + ": " + spaced(v.Phase.String())
}

// counted lists things with their counts, in order of first appearance, as "Lord, 8 x Archer".
func counted(names []string) string {
	counts, order := map[string]int{}, []string{}
	for _, name := range names {
		if counts[name]++; counts[name] == 1 {
			order = append(order, name)
		}
	}
	for i, name := range order {
		if order[i] = plain.Text(name); counts[name] > 1 {
			order[i] = fmt.Sprintf("%d x %s", counts[name], order[i])
		}
	}
	return strings.Join(order, ", ")
}
