// Package guide tells a player what a game is about, how it stands, what an action would do, and what an agent would choose.
//
// All of it follows from the seat's view and the config. It changes no game, and owes nothing to a game's secrets or dice.
// Its types are those that the protocol sends. Their words hold users' names, so show them as text, never as markup.
package guide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
)

// Briefing is a seat's [Primer] and [Standing] in short, as lines of text.
func Briefing(s *env.Scenario, v *rules.View) string {
	brief, sides := s.Briefing(v), render.Sides(s)
	var others []string
	you := "The sides are "
	for seat, name := range s.Spec().Seats {
		if name = render.Titled(name, sides[seat]); rules.Seat(seat) == v.Seat {
			you = "You are " + name + ", against "
		} else {
			others = append(others, name)
		}
	}
	lines := []string{you + render.List(others) + "."}
	for _, line := range [...][2]string{
		{"Goal", joined(goal(s, v.Seat, &brief), brief.Returns)}, {"Rules", brief.Rules}, {"End", ending(v, &brief)},
		{"Now", brief.Situation}, {"Score", scoreWords(scores(s, v, &brief), sides)},
	} {
		if line[1] != "" {
			lines = append(lines, line[0]+": "+plain.Text(line[1]))
		}
	}
	return strings.Join(lines, "\n")
}

func scoreWords(scores []Score, sides []string) string {
	if len(scores) == 0 {
		return ""
	}
	totals := make([]string, len(scores))
	for i, score := range scores {
		var earned []string
		for _, part := range score.Parts {
			if part.Points != 0 {
				earned = append(earned, fmt.Sprintf("%d for %s", part.Points, part.Name))
			}
		}
		if totals[i] = fmt.Sprintf("%s on %d", sides[i], score.Points); len(earned) > 0 {
			totals[i] += " (" + strings.Join(earned, ", ") + ")"
		}
	}
	return strings.Join(totals, "; ") + "."
}

// joined runs sentences together. Any may be empty.
func joined(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// Options words each action of a decision's menu, with its facts. An illegal one has no words.
func Options(d *env.Decision) []string {
	options := make([]string, len(d.Menu()))
	for i, a := range d.Menu() {
		if a.Kind == 0 {
			continue
		}
		v := d.View()
		words, facts := render.Explain(v, a, new(d.Scenario().Preview(v, a)))
		if options[i] = words; len(facts) > 0 {
			options[i] += ": " + strings.Join(facts, "; ")
		}
	}
	return options
}

// Tidy drops the parts of a legal action that its option does not have, since encoders may leave anything there.
func Tidy(v *rules.View, a rules.Action) rules.Action {
	if option, err := v.Decision.Allows(a); err == nil {
		a.Target = option.Target
	}
	if !a.Kind.HasDestination() {
		return rules.Action{Kind: a.Kind, Target: a.Target}
	}
	return a
}

// Text is all that a seat needs to play: its briefing, the table, and any options by their indices.
func Text(s *env.Scenario, v *rules.View, options []string) string {
	var b strings.Builder
	b.WriteString(Briefing(s, v) + "\n\n" + render.Text(v, render.Sides(s)))
	for i, words := range options {
		if words != "" {
			fmt.Fprintf(&b, "  %3d  %s\n", i, words)
		}
	}
	return b.String()
}
