package assassin

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
)

// script plays either seat of the assassin scenario.
func script(v *rules.View, menu []rules.Action, luck uint64) int {
	n := night{v: v, menu: menu, self: v.Actor(), quiet: v.Marker(assassin.Alarm) == nil}
	n.assassin, n.general = assassin.Principals(v)
	if v.Seat == assassin.Attacker {
		return n.attack()
	}
	return n.defend(luck)
}

// night is one decision in the sleeping camp.
type night struct {
	v                       *rules.View
	menu                    []rules.Action
	self, assassin, general *rules.Model
	quiet                   bool
}

// generalLives reports whether the General is still there to be killed.
func (n *night) generalLives() bool { return n.general.OnTable() || n.general.Status == rules.Asleep }

// tenths measures a distance for a score.
