package env

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/warband"
)

// Briefing returns the scenario's own for a view or, if it has none, a general one.
func (s *Scenario) Briefing(v *rules.View) rules.Briefing {
	if s.briefing == nil {
		return rules.Briefing{Goals: []string{"Win the game. When it ends, the scenario gives each seat a return from -1 to 1."}}
	}
	return s.briefing(s.rules, v)
}

// Preview returns what a legal action of the view's decision would lead to. It reads the view alone: to try the action on
// a copy of the game would give away its secrets and the coming dice.
func (s *Scenario) Preview(v *rules.View, a rules.Action) rules.Preview {
	switch {
	case s.preview != nil:
		return s.preview(v, a)
	case len(v.Units) > 0:
		return squad.Preview(v, a)
	}
	return warband.Preview(v, a, false)
}
