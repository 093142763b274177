package env

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

// A flat encoding has no place for casting, so the scenario's script answers for a seat that reads one. Its answer is
// the whole menu, and a caller who plays by index is not stopped for it.

// deputise makes the menu of a casting decision.
func (e *Env) deputise(v *rules.View) {
	var choice int
	options := v.Decision.Options
	action := func(i int) rules.Action { return rules.Action{Kind: options[i].Kind, Target: options[i].Target} }
	if script := e.scenario.script; script == nil {
		choice = warband.ChooseSpell(v, nil)
	} else {
		offered := e.menu[:min(len(options), len(e.menu))]
		for i := range offered {
			offered[i] = action(i)
		}
		if choice = script(v, offered, e.decision.Luck()); choice < 0 || choice >= len(offered) {
			choice = 0
		}
	}
	clear(e.menu)
	e.menu[0] = action(choice)
}

// deputed reports whether the pending decision is one for the script, and not for the caller.
func (e *Env) deputed() bool {
	game, ok := e.game.(interface{ Casting() bool })
	return ok && game.Casting() && e.scenario.spec.Encoding == Flat && !e.structured.Has(e.seat)
}
