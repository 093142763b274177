// Package guide tells a player what a game is about, what an action would do, and what an agent would choose.
//
// All of it follows from the seat's view and the config. It changes no game, and owes nothing to a game's secrets or dice.
package guide

import (
	"fmt"
	"strings"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
)

// Briefing gives the goal of a view's seat, or of every seat for the referee, how the game ends, and the score's parts.
func Briefing(s *env.Scenario, v *rules.View) string {
	brief, seats, forces := s.Briefing(v), s.Spec().Seats, s.Rules().Forces()
	var lines, others []string
	you := "The seats are "
	for seat, name := range seats {
		if force := forces[seat].Name; force != "" {
			name += " (" + force + ")"
		}
		if rules.Seat(seat) == v.Seat {
			you = "You are " + name + ", against "
		} else {
			others = append(others, name)
		}
	}
	lines = append(lines, you+strings.Join(others, " and ")+".")
	for seat, goal := range brief.Goals {
		if len(brief.Goals) == 1 || rules.Seat(seat) == v.Seat {
			lines = append(lines, "Goal: "+goal)
		} else if v.Seat == rules.Referee {
			lines = append(lines, "Goal of "+seats[seat]+": "+goal)
		}
	}
	if brief.Rules != "" {
		lines = append(lines, "Rules: "+brief.Rules)
	}
	if end := strings.TrimSpace(brief.End + " " + length(v)); end != "" {
		lines = append(lines, "End: "+end)
	}
	if len(brief.Score) > 0 {
		lines = append(lines, "Score: "+score(v, brief.Score, seats)+".")
	}
	for i, line := range lines {
		lines[i] = plain.Text(line)
	}
	return strings.Join(lines, "\n")
}

func length(v *rules.View) string {
	switch {
	case v.MinTurns > 0 && v.MinTurns < v.TurnLimit:
		return fmt.Sprintf("Dice decide which turn is the last, from %d to %d.", v.MinTurns, v.TurnLimit)
	case v.TurnLimit > 0:
		return fmt.Sprintf("Play stops after turn %d at the latest.", v.TurnLimit)
	}
	return ""
}

func score(v *rules.View, parts []rules.ScorePart, seats []string) string {
	totals := make([]string, len(seats))
	for seat, name := range seats {
		var earned []string
		for _, part := range parts {
			if part.Points[seat] != 0 {
				earned = append(earned, fmt.Sprintf("%d for %s", part.Points[seat], part.Name))
			}
		}
		if totals[seat] = fmt.Sprintf("%s %d", name, v.Score[seat]); len(earned) > 0 {
			totals[seat] += " (" + strings.Join(earned, ", ") + ")"
		}
	}
	return strings.Join(totals, "; ")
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
	b.WriteString(Briefing(s, v) + "\n\n" + render.Text(v, s.Spec().Seats))
	for i, words := range options {
		if words != "" {
			fmt.Fprintf(&b, "  %3d  %s\n", i, words)
		}
	}
	return b.String()
}
