package replay

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// View is what a seat knows, for a frontend to draw.
type View struct {
	// Seat is "all" for the view that hides nothing.
	Seat      string `json:"seat"`
	Turn      int    `json:"turn"`
	TurnLimit int    `json:"turn_limit"`
	// Where dice end the game, MinTurns rounds are sure to be played, and PlayOn is the roll needed for another.
	MinTurns int            `json:"min_turns,omitempty"`
	PlayOn   int            `json:"play_on,omitempty"`
	Active   string         `json:"active,omitempty"`
	Phase    string         `json:"phase"`
	Score    map[string]int `json:"score"`
	Table    Size           `json:"table"`
	Terrain  []Piece        `json:"terrain"`
	Models   []Model        `json:"models"`
	Markers  []Marker       `json:"markers"`
	Clues    []Clue         `json:"clues,omitempty"`
	// Decision is nil when the game is over.
	Decision *Decision `json:"decision"`
}

// Model is a model as it stands now.
type Model struct {
	Card
	Status string `json:"status"`
	// At and Facing are nil unless the model is on the table, as far as the seat knows.
	At         *Point   `json:"at,omitempty"`
	Facing     *float64 `json:"facing,omitempty"`
	Wounds     int      `json:"wounds"`
	Conditions []string `json:"conditions,omitempty"`
	// Link is the model that holds this one, or else the warrior under a token, or else the piece that it was put to bed in.
	Link *int `json:"link,omitempty"`
}

// Marker is a fact that no model carries.
type Marker struct {
	Kind   string  `json:"kind"`
	Model  *int    `json:"model,omitempty"`
	At     Point   `json:"at"`
	Facing float64 `json:"facing"`
	Turn   int     `json:"turn"`
}

// Clue says that at least one of some warriors is under one of some tokens. Both are lists of model IDs.
type Clue struct {
	Warriors []int `json:"warriors"`
	Tokens   []int `json:"chits"`
}

// Decision is what the game is waiting for. Other seats are told only its Seat.
type Decision struct {
	Seat     string `json:"seat"`
	Question string `json:"question,omitempty"`
	Actor    *int   `json:"actor,omitempty"`
	// Subject is a second model that the question concerns, such as the target of a charge to intercept.
	Subject *int     `json:"subject,omitempty"`
	Options []Option `json:"options,omitempty"`
	Zone    *Zone    `json:"zone,omitempty"`
}

// Option is one legal kind of action.
type Option struct {
	Kind   string `json:"kind"`
	Target *int   `json:"target,omitempty"`
	// On says what Target counts, if not a model: a model's "unit", a "piece", a "quarter", or a "spell" among the actor's.
	On    string  `json:"on,omitempty"`
	Reach float64 `json:"reach,omitempty"`
	// Spell names the one that an option to cast stands for.
	Spell string `json:"spell,omitempty"`
}

// Zone bounds the centre of a placement: inside Area, outside any Hole, and inside any Circle.
type Zone struct {
	Area   Box     `json:"area"`
	Hole   *Box    `json:"hole,omitempty"`
	Circle *Circle `json:"circle,omitempty"`
}

// Box is a rectangle, by its south-west and north-east corners.
type Box struct {
	Min Point `json:"min"`
	Max Point `json:"max"`
}

// Circle is a disc.
type Circle struct {
	At     Point   `json:"at"`
	Radius float64 `json:"radius"`
}

// ViewOf converts a view. Seats names the seats.
func ViewOf(v *rules.View, seats []string) View {
	out := View{
		Seat: "all", Turn: v.Turn, TurnLimit: v.TurnLimit, MinTurns: v.MinTurns, PlayOn: int(v.PlayOn),
		Active: seatName(v.Active, seats),
		Phase:  v.Phase.String(), Score: map[string]int{}, Table: sizeOf(v.Table), Terrain: convert(v.Table.Pieces(), pieceOf),
		Models: convert(v.Models, func(m rules.Model) Model { return modelOf(&m, v, seats) }),
		Markers: convert(v.Markers, func(m rules.Marker) Marker {
			return Marker{string(m.Kind), idOf(m.Model), PointOf(m.At), m.Facing.Degrees(), int(m.Turn)}
		}),
		Decision: decisionOf(v, seats),
	}
	for _, c := range v.Clues {
		out.Clues = append(out.Clues, Clue{idsIn(c.Warriors), idsIn(c.Tokens)})
	}
	if v.Seat != rules.Referee {
		out.Seat = seats[v.Seat]
	}
	for i, seat := range seats {
		out.Score[seat] = int(v.Score[i])
	}
	return out
}

func idsIn(set uint64) []int {
	ids := []int{}
	for ; set != 0; set &= set - 1 {
		ids = append(ids, bits.TrailingZeros64(set))
	}
	return ids
}

func modelOf(m *rules.Model, v *rules.View, seats []string) Model {
	out := Model{
		Card: cardOf(m, seats), Status: StatusName(m.Status), Wounds: int(m.Wounds),
		Conditions: v.Vocabulary.ConditionNames(m.Conditions), Link: idOf(*m.Tie()),
	}
	if m.Status == rules.Carried && m.Holder != rules.None {
		m = &v.Models[m.Holder]
	}
	if m.Status <= rules.Fallen {
		out.At, out.Facing = new(PointOf(m.At)), new(m.Facing.Degrees())
	}
	return out
}

func decisionOf(v *rules.View, seats []string) *Decision {
	d := &v.Decision
	if d.Seat == rules.Nobody {
		return nil
	}
	out := &Decision{Seat: seats[d.Seat]}
	if d.Question == "" {
		return out
	}
	out.Question, out.Actor, out.Subject = string(d.Question), idOf(d.Actor), idOf(d.Subject)
	out.Options = convert(d.Options, optionOf)
	for i, o := range d.Options {
		if o.On == rules.OnSpell {
			out.Options[i].Spell = v.Unmasked(v.Actor()).Spells[o.Target]
		} else if o.Kind == rules.Cast {
			out.Options[i].Spell = v.Actor().Spells[d.Spell]
		}
	}
	if _, places := d.Find(rules.Place); places {
		out.Zone = &Zone{Area: boxOf(d.Zone.Area)}
		if hole := d.Zone.Hole; hole != (table.Box{}) {
			out.Zone.Hole = new(boxOf(hole))
		}
		if circle := d.Zone.Circle; circle.Radius != 0 {
			out.Zone.Circle = &Circle{PointOf(circle.At), inches(circle.Radius)}
		}
	}
	return out
}

func optionOf(o rules.Option) Option {
	out := Option{Kind: o.Kind.String(), Target: idOf(o.Target), Reach: inches(o.Reach)}
	if o.On != rules.OnModel {
		out.On = o.On.String()
	}
	return out
}

func boxOf(b table.Box) Box { return Box{PointOf(b.Min), PointOf(b.Max)} }
