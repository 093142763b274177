package tabletop

import (
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/rules"
)

// ask puts the person's decision in words.
type ask struct {
	guide.Question
	Hints bool `json:"hints"`
	// Ways has those by which this question and the like ones after it can be settled at once.
	Ways []string `json:"ways"`
}

func (g *game) ask(d *env.Decision) *ask {
	a, v := &ask{guide.QuestionOf(d), g.table.advises(g.person), []string{}}, d.View()
	actor := v.Actor()
	serial := actor != nil && actor.Seat == g.person && v.Decision.Question != rules.AskAim && hasFollower(v, actor)
	if serial {
		a.Ways = append(a.Ways, byRepeating)
	}
	if _, ok := g.table.deputy(g.person); ok && (serial || v.Turn == 0) {
		a.Ways = append(a.Ways, byDeputy)
	}
	return a
}

// hasFollower reports whether another of the actor's side might be asked the same: one on the table or, like him, off it.
func hasFollower(v *rules.View, actor *rules.Model) bool {
	return slices.ContainsFunc(v.Models, func(m rules.Model) bool {
		alike := m.OnTable() && actor.OnTable() || m.Status == actor.Status
		return m.Seat == actor.Seat && m.ID != actor.ID && alike
	})
}
