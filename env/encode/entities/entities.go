// Package entities is the encoding that serves any scenario: a row for the game, one for each model or unit that
// matters, and one for each option. Action i is option row i.
package entities

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// The rows of an observation.
const (
	maxEntities = 32
	maxOptions  = 32
)

var (
	gameFeatures   = []string{"own_turn", "turn", "turns_left", "score", "rival_score"}
	entityFeatures = []string{"present", "acting", "own", "enemy", "x", "y", "on_table", "wounds", "actor_gap"}
	optionFeatures = []string{"legal", "entity", "hold", "moves", "attacks", "own_kind", "x", "y", "enemy_gap", "marker_gap"}
)

// Encoder implements [encode.Encoder].
type Encoder struct{}

// New returns the encoder.
func New() *Encoder { return &Encoder{} }

// Layout implements [encode.Encoder].
func (*Encoder) Layout() []encode.Field {
	g, e, o := len(gameFeatures), len(entityFeatures), len(optionFeatures)
	return []encode.Field{
		{Name: "game", Shape: []int{g}, Features: slices.Clone(gameFeatures)},
		{Name: "entities", Offset: g, Shape: []int{maxEntities, e}, Features: slices.Clone(entityFeatures)},
		{Name: "options", Offset: g + maxEntities*e, Shape: []int{maxOptions, o}, Features: slices.Clone(optionFeatures)},
	}
}

// Actions implements [encode.Encoder].
func (*Encoder) Actions() []string {
	names := make([]string, maxOptions)
	for i := range names {
		names[i] = fmt.Sprint("option_", i)
	}
	return names
}

// Encode implements [encode.Encoder].
func (*Encoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	clear(menu)
	offered := offer(v, menu[:0:maxOptions])
	if obs == nil {
		return
	}
	clear(obs)
	rival := int16(0)
	for seat, score := range v.Score[:v.Seats] {
		if rules.Seat(seat) != v.Seat {
			rival = max(rival, score)
		}
	}
	obs = put(obs, flag(v.Active == v.Seat), clip(6*v.Turn), clip(6*(v.TurnLimit-v.Turn)), clip(8*int(v.Score[max(v.Seat, 0)])), clip(8*int(rival)))
	rows, options := obs, obs[maxEntities*len(entityFeatures):]
	var rowOf [rules.MaxModels]int8
	n, actor := int8(0), v.Actor()
	for i := range v.Models {
		m := &v.Models[i]
		if n == maxEntities || m.Status > rules.Reserve || len(v.Units) > 0 && m.Unit != rules.None && v.Units[m.Unit].Lead != m.ID {
			continue
		}
		n++
		rowOf[i] = n
		gap := int8(0)
		if actor != nil && actor.OnTable() && m.OnTable() {
			gap = length(actor.Gap(m))
		}
		rows = put(rows, 127, flag(m == actor), flag(m.Seat == v.Seat), flag(m.Seat != v.Seat && m.Seat >= 0),
			length(m.At.X), length(m.At.Y), flag(m.OnTable()), clip(12*int(m.Wounds)), gap)
	}
	for _, a := range offered {
		o, _ := v.Decision.Allows(a)
		end, entity := a.To, int8(0)
		if actor != nil && a.Kind != rules.Place {
			if end = actor.At; a.Kind.HasDestination() {
				end = end.Toward(a.To, min(o.Reach, end.To(a.To)))
			}
		}
		if o.Target != rules.None && o.On <= rules.OnUnit && int(o.Target) < len(v.Models) {
			entity = rowOf[o.Target]
		}
		enemy, marker := table.Far, table.Far
		for i := range v.Models {
			if m := &v.Models[i]; m.OnTable() && m.Seat != v.Seat {
				enemy = min(enemy, end.To(m.At))
			}
		}
		for _, m := range v.Markers {
			marker = min(marker, end.To(m.At))
		}
		options = put(options, 127, entity, flag(a.Kind == rules.Hold), flag(a.Kind.HasDestination()),
			flag(a.Kind >= rules.Charge && a.Kind <= rules.Fight), flag(a.Kind.Own()), length(end.X), length(end.Y), length(enemy), length(marker))
	}
}

// offer appends every option that needs no destination, and then destinations for the rest.
func offer(v *rules.View, menu []rules.Action) []rules.Action {
	d := &v.Decision
	if d.Seat != v.Seat {
		return menu
	}
	add := func(o rules.Option, to table.Point) {
		a := rules.Action{Kind: o.Kind, Target: o.Target, To: to}
		if len(menu) < cap(menu) && (o.Kind != rules.Place || d.Zone.Holds(to)) && !slices.Contains(menu, a) {
			menu = append(menu, a)
		}
	}
	for _, o := range d.Options {
		switch {
		case o.Kind == rules.Place:
			area := d.Zone.Area
			if c := d.Zone.Circle; c.Radius != 0 {
				area = table.Span(area.Clamp(c.At.Sub(table.Point{X: c.Radius, Y: c.Radius})), area.Clamp(c.At.Add(table.Point{X: c.Radius, Y: c.Radius})))
			}
			for i := range table.Dist(25) {
				add(o, area.Min.Add(table.Point{X: area.Size().X * ((i + 2) % 5) / 4, Y: area.Size().Y * ((i/5 + 2) % 5) / 4}))
			}
		case !o.Kind.HasDestination():
			add(o, table.Point{})
		case v.Actor() != nil:
			add(o, v.Actor().At)
		default:
			add(o, v.Table.Bounds().Centre())
		}
	}
	o, ok := d.Find(rules.Run)
	if !ok {
		o, ok = d.Find(rules.Move)
	}
	if !ok || v.Actor() == nil {
		return menu
	}
	for heading := range 8 {
		add(o, v.Actor().At.Step(table.Angle(32*heading), o.Reach))
	}
	for _, m := range v.Markers {
		add(o, m.At)
	}
	for i := range v.Models {
		if m := &v.Models[i]; m.Seat != v.Seat && m.Status <= rules.Fallen {
			add(o, m.At)
		}
	}
	return menu
}

func put(obs []int8, values ...int8) []int8 { return obs[copy(obs, values):] }

func clip(n int) int8 { return int8(min(max(n, -127), 127)) }

func length(d table.Dist) int8 { return clip(int(2 * d / table.Inch)) }

func flag(b bool) int8 {
	if b {
		return 127
	}
	return 0
}

// EncodeWithin is Encode with each option replaced by the nearest of those allowed, which are another encoding's menu.
func (e *Encoder) EncodeWithin(v *rules.View, obs []int8, menu, _ []rules.Action) {
	e.Encode(v, obs, menu)
}

// Nearest returns the index of the action on a menu that comes closest to a legal one, or 0 if none is like it.
func Nearest(_ *rules.View, wanted rules.Action, menu []rules.Action) int {
	best, least := 0, 4*table.Far
	for i, a := range menu {
		if miss := a.To.To(wanted.To); a.Kind == wanted.Kind && a.Target == wanted.Target && miss < least {
			best, least = i, miss
		}
	}
	return best
}
