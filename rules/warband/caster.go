package warband

import (
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// ChooseSpell returns the index of a sensible option in a decision of [rules.AskCast] or [rules.AskAim]: the spell and
// target that do most, unless a shot would do more. Weigh gives what an enemy matters, where 100 is usual. It may be nil.
func ChooseSpell(v *rules.View, weigh func(enemy *rules.Model) int) int {
	choice, highest := 0, math.MinInt
	for i, o := range v.Decision.Options {
		var worth int
		if o.Kind == rules.Cast {
			_, worth = weighSpell(v, o, weigh)
		} else {
			worth = bestShot(v, weigh)
		}
		if worth > highest {
			choice, highest = i, worth
		}
	}
	return choice
}

func weighed(harm int, enemy *rules.Model, weigh func(*rules.Model) int) int {
	if weigh == nil {
		return harm
	}
	return harm * weigh(enemy) / 100
}

// bestShot returns the harm that the actor gives up by casting.
func bestShot(v *rules.View, weigh func(*rules.Model) int) (best int) {
	m := v.Unmasked(v.Actor())
	for i := range scan.OnTable().Without(rules.Hiding | rules.Engaged).Against(m.Seat).Among(v.Models).All() {
		if o := &v.Models[i]; v.Phase == rules.Shooting && MayShoot(&m) && !o.Is(rules.Token) {
			best = max(best, weighed(ShotOdds(v, &m, o).Harm(), o, weigh))
		}
	}
	return best
}

// weighSpell returns an option's prospect, and what it is worth in the unit of [Odds.Harm].
func weighSpell(v *rules.View, o rules.Option, weigh func(*rules.Model) int) (best Prospect, highest int) {
	g, m, index := groundOf(v), v.Unmasked(v.Actor()), v.Decision.Spell
	if o.On == rules.OnSpell {
		index = o.Target
	}
	s := &sheetOf(m.Card).spells[index]
	best, highest = Prospect{Target: m.ID}, math.MinInt
	for i := range v.Models {
		target := &v.Models[i]
		if target.ID == m.ID {
			target = &m
		}
		if s.barred || o.On == rules.OnSpell && !g.mayTarget(&m, s, target) || o.On != rules.OnSpell && target.ID != o.Target {
			continue
		}
		p, worth := g.prospect(&m, s, target, weigh)
		if p.Helps {
			worth += p.Cast * g.help(s, target) / 100
		}
		if worth > highest {
			best, highest = p, worth
		}
	}
	return best, highest
}

// help rates a kindness to a warrior, in hundredths of a kill.
func (g ground) help(s *spell, o *rules.Model) int {
	enemyWithin := func(d table.Dist) int {
		return int(one(g.within(o, d, scan.OnTable().Against(o.Seat)).Len() > 0))
	}
	engaged := int(one(o.Has(rules.Engaged)))
	switch s.hook {
	case fly:
		return 25 * int(one(!o.Has(rules.Engaged) && !o.Is(rules.Leader))) // a leader who flies ahead alone loses games
	case gamble:
		return 20 + 10*int(one(o.WS > 3))
	case heal:
		return 40 + 25*int(one(o.Status == rules.Stunned)) + 20*int(one(o.Is(rules.Hero)))
	case hunger:
		return 15 * engaged
	case pounce:
		return 40
	case raise:
		return 70
	case spur:
		return 8 + 25*enemyWithin(o.WalkReach())
	}
	return 5 + 15*enemyWithin(2*o.ChargeReach()) + 15*engaged
}
