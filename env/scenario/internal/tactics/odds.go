package tactics

import (
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// ordinary reports whether the rough sums will do for two warriors. Between such, the true odds play no better, and
// take several times as long.
func ordinary(m, o *rules.Model) bool { return warband.Ordinary(m) && warband.Ordinary(o) }

// frail returns a target as standing, on his last wound, so that odds against him are on the rough sums' scale.
func frail(target *rules.Model) rules.Model {
	m := *target
	m.Status, m.Wounds = rules.Standing, 1
	return m
}

// Blows rates one round of m's blows at a target, in 216ths of a wound, whatever state he is in.
func Blows(v *rules.View, m, target *rules.Model) int {
	if ordinary(m, target) {
		return flat.RoughMelee(m, target)
	}
	return warband.MeleeOdds(v, m, new(frail(target))).Wounds()
}

// ShotOdds is Blows for a shot.
func ShotOdds(v *rules.View, m, target *rules.Model) int {
	if ordinary(m, target) {
		return flat.RoughShot(v, m, target)
	}
	return warband.ShotOdds(v, m, new(frail(target))).Wounds()
}

// KillOdds estimates the chance, in 216ths, that m puts a target out of action in one round of combat. One who is
// deciding whether to charge is taken to have done so.
func KillOdds(v *rules.View, m, target *rules.Model) int {
	switch {
	case target.Status == rules.Stunned:
		return warband.OneWound
	case !ordinary(m, target):
		striker := *m
		if v.Decision.Question == rules.AskCharge {
			striker.Conditions |= rules.Charged
		}
		if target.Status == rules.KnockedDown {
			return warband.MeleeOdds(v, &striker, target).OutOfAction * warband.OneWound / warband.Certain
		}
		return Blows(v, &striker, target) / int(2*max(target.Wounds, 1))
	case target.Status == rules.KnockedDown:
		return min(flat.RoughMelee(m, target)*6/(7-flat.RoughNeed(m, target)), warband.OneWound)
	}
	return min(flat.RoughMelee(m, target)/int(2*max(target.Wounds, 1)), warband.OneWound)
}

// Dangers weighs the places where a warrior might stand. It works out each enemy's charge once.
type Dangers struct {
	v *rules.View
	m *rules.Model
	// blows holds one more than the rating of each enemy's charge, or 0 until that is needed.
	blows [rules.MaxModels]int16
}

// DangersTo returns the dangers to m.
func DangersTo(v *rules.View, m *rules.Model) Dangers { return Dangers{v: v, m: m} }

// At adds up the wounds, in 216ths, that he could expect from the enemies free to charge him at p. One who must come
// round something counts for less.
func (d *Dangers) At(p table.Point) int {
	sum, v, m := 0, d.v, d.m
	for i := range v.Models {
		o := &v.Models[i]
		if !m.Opposes(o) || o.Status != rules.Standing || o.Has(rules.Engaged|rules.Fleeing) {
			continue
		}
		switch gap := p.To(o.At) - m.Radius - o.Radius; {
		case gap > o.ChargeReach():
		case v.Table.Sees(o.At, p):
			sum += d.from(o)
		case gap <= 4*table.Inch:
			sum += d.from(o) * 2 / 3
		}
	}
	return sum
}

func (d *Dangers) from(enemy *rules.Model) int {
	if d.blows[enemy.ID] == 0 {
		charger := *enemy
		if !ordinary(enemy, d.m) {
			charger.Conditions |= rules.Charged
		}
		d.blows[enemy.ID] = int16(1 + Blows(d.v, &charger, d.m))
	}
	return int(d.blows[enemy.ID]) - 1
}
