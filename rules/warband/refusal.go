package warband

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
)

// WhyNot says, in a clause, which base rule keeps an action from the view's options. It is empty if none does. An
// action's target must be a model.
func WhyNot(v *rules.View, a rules.Action) string {
	if v.Actor() == nil {
		return ""
	}
	r := rehearse(v, false)
	switch m, q := new(r.view.Unmasked(r.view.Actor())), v.Decision.Question; {
	case q == rules.AskMove && v.Phase == rules.Movement:
		return r.whyNotGo(r.view.Actor(), a.Kind)
	case q == rules.AskCharge && a.Kind == rules.Charge, q == rules.AskShoot && a.Kind == rules.Shoot:
		return r.whyNotAttack(m, &r.Models[a.Target], a.Kind)
	}
	return ""
}

func (r *rehearsal) whyNotGo(m *rules.Model, kind rules.Kind) string {
	switch {
	case kind == rules.Leave:
		farthest := r.view.Decision.Options[0].Reach
		for _, o := range r.view.Decision.Options {
			farthest = max(farthest, o.Reach)
		}
		if _, ok := r.WayOff(m, farthest); !ok {
			return fmt.Sprintf("he has no way to a table edge within %v", farthest)
		}
		return "the scenario does not let him leave the table"
	case kind != rules.Run && kind != rules.Hide:
		return ""
	case m.Status == rules.KnockedDown:
		return "he is knocked down, and can only crawl"
	case kind == rules.Hide && m.Is(rules.Token):
		return r.view.Name(m) + " cannot hide until it is turned over"
	case kind == rules.Hide:
		return "there is no cover within his reach"
	case m.Has(rules.StoodUp):
		return "he has only just stood up"
	case m.Has(rules.Wary):
		return fmt.Sprintf("he cannot run, since an enemy was within %v as the turn began", waryRange)
	}
	return "he can never run"
}

func (r *rehearsal) whyNotAttack(m, target *rules.Model, kind rules.Kind) string {
	name, sees := r.view.Name(target), r.Table.Sees(m.At, target.At)
	reach := m.ChargeReach()
	if kind == rules.Shoot {
		reach = 0
		for i := range m.Missiles {
			reach = max(reach, m.Missiles[i].Range)
		}
	}
	switch {
	case target.Seat == m.Seat:
		return name + " is on his own side"
	case !target.OnTable():
		return name + " is not on the table"
	case target.Is(rules.Token):
		return name + " cannot be attacked until it is turned over"
	case target.Has(rules.Hiding):
		return name + " is hiding"
	case r.view.Phase == rules.Shooting && kind == rules.Charge:
		return "the spell cannot take him to " + name
	case !m.Within(target, reach):
		return fmt.Sprintf("%s is %v away, and %s can reach only %v", name, m.Gap(target), r.view.Name(m), reach)
	case kind == rules.Charge:
		return fmt.Sprintf("%s is out of sight, and over %v away", name, senseRange)
	case !sees:
		return name + " is out of sight"
	}
	switch shot, ok := Aim(&r.Table, m, target); {
	case !ok || !MayShoot(m):
		return "he has no shot that could hit " + name
	case target.Has(rules.Engaged) && r.holdsFriend(target, m.Seat), shot.arm.hook == blast && r.blastsFriend(m, target, shot.Weapon.Range):
		return "the shot could hit a friend"
	}
	return "a nearer enemy is as easy to hit, and must be shot at instead"
}
