package squad

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// WhyNot says, in a clause, which base rule keeps an action from the view's options. It is empty if none does. An
// action's target must be a model.
func WhyNot(v *rules.View, a rules.Action) string {
	if actor := v.Actor(); actor == nil || actor.Unit == rules.None {
		return ""
	}
	g := &Game{mission: Plain{}}
	g.Table = *v.Table
	switch u, q := g.stage(v, dice.Loaded()), v.Decision.Question; {
	case q == rules.AskMove && a.Kind == rules.Run:
		return "only a vehicle that is no walker can go faster"
	case q == rules.AskShoot && a.Kind == rules.Run:
		return "only a fleet unit on foot, and free to move, can move instead of shooting"
	case q == rules.AskCharge && a.Kind == rules.Charge, q == rules.AskShoot && a.Kind == rules.Shoot:
		return g.whyNotAttack(u, &g.Models[a.Target], a.Kind)
	}
	return ""
}

func (g *Game) whyNotAttack(u *rules.Unit, m *rules.Model, kind rules.Kind) string {
	name := rules.NameOf(g.Models, m.ID)
	if m.Seat != 1-u.Seat || !m.OnTable() {
		return name + " is no enemy on the table"
	}
	target, s, r := g.UnitOf(m.ID), g.sight(), g.roster(u)
	switch {
	case m.ID != target.Lead:
		return "a unit is attacked by way of its first model, " + rules.NameOf(g.Models, target.Lead)
	case kind == rules.Charge:
		return fmt.Sprintf("%s is %v away, and an assault goes %v", name, g.between(u, target), pace)
	case target.Foes != 0:
		return name + " is in close combat"
	case !slices.ContainsFunc(r.all(), func(m *rules.Model) bool { return s.rangeTo(m, target, 2*table.MaxSide, true) < table.Far }):
		return name + " is out of sight"
	case !g.targets(u).Has(m.Unit):
		return fmt.Sprintf("%s is %v away, and in range and sight of no weapon that can fire", name, g.between(u, target))
	}
	return name + " is a character among friends, and not the nearest target"
}
