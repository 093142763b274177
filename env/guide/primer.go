package guide

import (
	"maps"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/internal/playback"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Names is what a player would call the seats and models. They stay the same all game.
type Names struct {
	// Sides is in the order of the seats.
	Sides []Side `json:"sides"`
	// Models is indexed by ID, which is also the number to draw on a base. A name that several share ends in it, as
	// "Archer #7" does. All other words use these names.
	Models []string `json:"models"`
}

// Side names a seat.
type Side struct {
	// Seat is the key that views and events use, such as warband_1. It is not for showing.
	Seat string `json:"seat"`
	// Name is the force's, and no other side has the same.
	Name string `json:"name"`
	// Role is the part that the side plays, such as "attacker". It is empty where the seats are only numbered.
	Role string `json:"role,omitempty"`
}

// NamesOf names the seats and models of any view. For a replay with no scenario, see [render.SidesOf].
func NamesOf(s *env.Scenario, v *rules.View) Names {
	names := Names{Models: make([]string, len(v.Models))}
	for i, name := range render.Sides(s) {
		seat := s.Spec().Seats[i]
		names.Sides = append(names.Sides, Side{seat, name, render.Role(seat)})
	}
	for i := range v.Models {
		names.Models[i] = modelName(v, rules.ID(i))
	}
	return names
}

func modelName(v *rules.View, id rules.ID) string { return plain.Text(rules.NameOf(v.Models, id)) }

// Primer is what a seat needs to be told once, at the start of a game, in whole sentences.
type Primer struct {
	// Goal is the seat's own or, for the referee, every seat's.
	Goal string `json:"goal"`
	// Returns says what each ending pays, from -1 to 1. It matters to those who train agents, more than to players.
	Returns string `json:"returns,omitempty"`
	// Rules is what the scenario adds to its base game. It may be empty.
	Rules string `json:"rules"`
	// Basics is the base game in brief, a paragraph to a subject.
	Basics []string `json:"basics"`
	// Legend covers what can be seen in this game: the scenario's own things first, and only the terrain that is on the table.
	Legend []Entry `json:"legend"`
}

// Entry explains something on the table.
type Entry struct {
	// Of is "figure", "marker", "condition", "status" or "terrain". Key is then the trait, kind or name that views use.
	Of  string `json:"of"`
	Key string `json:"key"`
	// Title is a heading, and Words a sentence or two, which are empty if the scenario gives none.
	Title string `json:"title"`
	Words string `json:"words"`
}

// PrimerOf briefs the seat of a view, which may be of any moment, or made from a replay's events.
func PrimerOf(s *env.Scenario, v *rules.View) Primer {
	v = playback.Whole(s, v)
	brief, base := s.Briefing(v), &warbandGame
	if len(v.Units) > 0 {
		base = &squadGame
	}
	return Primer{
		Goal: plain.Text(goal(s, v.Seat, &brief)), Returns: plain.Text(brief.Returns), Rules: plain.Text(brief.Rules),
		Basics: slices.Clone(base.basics), Legend: slices.Concat(ownLegend(v), base.legend, base.terrainLegend(v.Table)),
	}
}

func goal(s *env.Scenario, seat rules.Seat, brief *rules.Briefing) string {
	switch {
	case len(brief.Goals) == 1:
		return brief.Goals[0]
	case seat >= 0 && int(seat) < len(brief.Goals):
		return brief.Goals[seat]
	}
	var goals []string
	for i, side := range render.Sides(s) {
		if i < len(brief.Goals) {
			goals = append(goals, side+": "+brief.Goals[i])
		}
	}
	return joined(goals...)
}

func entry(of, key, words string) Entry {
	title := strings.ReplaceAll(plain.Text(key), "_", " ")
	if title != "" && title[0] >= 'a' && title[0] <= 'z' {
		title = strings.ToUpper(title[:1]) + title[1:]
	}
	return Entry{of, key, title, plain.Text(words)}
}

const token = "chit" // the format's own name

func ownLegend(v *rules.View) (legend []Entry) {
	own := v.Vocabulary.OrEmpty()
	for _, tag := range slices.Sorted(maps.Keys(own.Figures)) {
		legend = append(legend, entry("figure", tag, own.Legend[tag]))
	}
	if slices.ContainsFunc(v.Models, func(m rules.Model) bool { return m.Is(rules.Token) }) {
		legend = append(legend, entry("figure", token, "It may hide a warrior, or nobody. It moves as a model does, but cannot be attacked."))
	}
	for _, kind := range slices.Sorted(maps.Keys(own.Markers)) {
		if own.Look(kind).Shape != rules.Undrawn {
			legend = append(legend, entry("marker", string(kind), own.Legend[string(kind)]))
		}
	}
	for _, c := range own.Conditions {
		legend = append(legend, entry("condition", c.Name, own.Legend[c.Name]))
	}
	return legend
}

// terrainLegend has an entry for each kind of piece, and more if pieces of a kind differ.
func (b *baseGame) terrainLegend(t *table.Table) (legend []Entry) {
	for _, piece := range t.Pieces() {
		if e := entry("terrain", piece.Kind.String(), b.terrain(piece)); !slices.Contains(legend, e) {
			legend = append(legend, e)
		}
	}
	slices.SortStableFunc(legend, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
	return legend
}
