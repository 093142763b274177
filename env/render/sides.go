package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// Sides returns what a player would call each seat: the name of its force. No two are the same.
func Sides(s *env.Scenario) []string {
	return sides(s.Spec().Seats, s.Rules().Forces())
}

// SidesOf is [Sides] for a replay. If its config no longer loads, the names are like "Warband 2" or "Attacker".
func SidesOf(g *replay.Game) []string {
	_, names := load(g)
	return names
}

// load returns a replay's scenario, or nil if that no longer loads, and its sides.
func load(g *replay.Game) (*env.Scenario, []string) {
	if s, err := g.Load(); err == nil && slices.Equal(s.Spec().Seats, g.Seats) {
		return s, Sides(s)
	}
	return nil, sides(g.Seats, make([]rules.Force, len(g.Seats)))
}

func sides(seats []string, forces []rules.Force) []string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		name, role := plain.Text(forces[i].Name), Role(seat)
		shared := slices.ContainsFunc(slices.Delete(slices.Clone(forces), i, i+1), func(f rules.Force) bool { return f.Name == forces[i].Name })
		switch {
		case name == "" || strings.EqualFold(name, spaced(seat)): // a name such as "Army 0" is only the seat's
			stem, _, _ := strings.Cut(seat, "_")
			names[i] = capitalise(cmp.Or(role, fmt.Sprint(plain.Text(stem), " ", i+1)))
		case !shared:
			names[i] = name
		case role != "":
			names[i] = name + " (" + role + ")"
		default:
			names[i] = fmt.Sprint(name, " ", i+1)
		}
	}
	return names
}

// Role returns a seat's name in words, such as "attacker". It is empty for a seat that is only numbered, as warband_1 is.
func Role(seat string) string {
	if strings.TrimRight(seat, "0123456789") != seat {
		return ""
	}
	return spaced(seat)
}

// Titled returns a side's name with its seat's role, if it has one that the name does not tell: "Clan Eshin (attacker)".
func Titled(seat, side string) string {
	if role := Role(seat); !strings.Contains(strings.ToLower(side), role) {
		return side + " (" + role + ")"
	}
	return side
}

// Verdict words an outcome with the names of the sides, as "Minor victory for Skaven". It has no full stop.
func Verdict(o *replay.Outcome, seats, sides []string) string {
	// A scenario's words begin with the seats that won, if they name any.
	var names []string
	rest := plain.Text(o.Result)
	for _, seat := range o.Winners {
		after, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimPrefix(rest, ", "), " and "), seat)
		if i := slices.Index(seats, seat); ok && i >= 0 {
			names, rest = append(names, sides[i]), after
		}
	}
	if how, ok := strings.CutPrefix(rest, " wins"); ok && len(names) == 1 {
		return "Victory for " + names[0] + how
	} else if strings.HasSuffix(rest, " victory") && len(names) == 1 {
		return capitalise(strings.TrimSpace(rest)) + " for " + names[0]
	} else if how, ok := strings.CutPrefix(rest, " draw"); ok && len(names) < len(seats) {
		rest = " share first place" + how
	}
	return capitalise(List(names) + rest)
}

// List joins names as a sentence would: "A, B and C".
func List(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Learnt words what a marker tells whoever has it in view, in a sentence. It is empty for one that tells nothing.
func Learnt(v *rules.View, m *rules.Marker) string {
	look := v.Vocabulary.Look(m.Kind)
	if look.Learnt == "" && look.Shape == rules.Arrow && look.Words != "" {
		look.Learnt = look.Words + " {bearing}."
	}
	return strings.NewReplacer("{model}", nameOf(v.Models, m.Model), "{bearing}", compass(m.Facing)).Replace(plain.Text(look.Learnt))
}

// Clue words what can be worked out about who is under which token, in a sentence.
func Clue(v *rules.View, c rules.Clue) string {
	return capitalise(oneOf(v, c.Warriors, "at least one of ")) + " is under " + oneOf(v, c.Tokens, "one of ") + "."
}

func oneOf(v *rules.View, set uint64, among string) string {
	var names []string
	for id := range rules.ID(64) {
		if set>>id&1 != 0 {
			names = append(names, nameOf(v.Models, id))
		}
	}
	if len(names) == 1 {
		return names[0]
	}
	return among + List(names)
}
