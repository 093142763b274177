package assassin

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

// Briefing tells each seat its goal.
func Briefing(r rules.Scenario, v *rules.View) rules.Briefing {
	s := r.(*scenario)
	b := rules.Briefing{
		Goals: []string{
			Attacker: "Kill the General, the enemy leader, who sleeps alone in a tent. For a major victory, then get your Assassin off the table.",
			Defender: "Keep your leader, the General, alive. For a major victory, also kill the Assassin.",
		},
		Returns:   fmt.Sprintf("A major victory returns 1 and a minor one %.2g, and the loser pays as much.", float64(s.minor)/rules.Win),
		Situation: situation(v),
		Rules: fmt.Sprintf("Until the alarm, sentries wander and turn at random, and may spot the Assassin up to %v ahead, less easily by cover. "+
			"He may raid a tent that he can walk to. The alarm sounds if he is spotted, attacks the General, casts, or leaves a victim alive. "+
			"The sleepers then wake, dazed and without armour, and any other attackers may come on.", farthestSight),
		End: "The game ends once the Assassin is dead or gone, and nobody else can reach the General.",
	}
	if s.AlarmTurn > 0 {
		b.Rules += fmt.Sprintf(" At the latest, the alarm sounds as turn %d begins.", s.AlarmTurn)
	}
	if !s.OpenTable {
		b.Rules += " Before the alarm, the defender sees nothing of the Assassin or his raids."
	}
	return b
}

func situation(v *rules.View) string {
	words := "The camp is quiet."
	if alarm := v.Marker(Alarm); alarm != nil {
		words = fmt.Sprintf("The alarm sounded in turn %d.", alarm.Turn)
	}
	assassin, general := Principals(v)
	if assassin == nil || general == nil { // only a damaged replay lacks one
		return words
	}
	switch general.Status {
	case rules.OutOfAction:
		words += " The General is dead."
	case rules.Fled:
		words += " The General has fled, alive."
	default:
		words += " The General lives."
	}
	switch assassin.Status {
	case rules.OutOfAction:
		words += " The Assassin is dead."
	case rules.Escaped, rules.Fled:
		words += " The Assassin has got away."
	}
	return words
}

// Preview adds raids, lost sentries and the alarm to the base game's.
func Preview(v *rules.View, a rules.Action) rules.Preview {
	actor := v.Actor()
	unseen := actor != nil && actor.Seat == Attacker && v.Marker(Alarm) == nil
	if a.Kind == Raid {
		return previewRaid(v, a)
	}
	p := warband.Preview(v, a, unseen)
	switch o, _ := v.Decision.Allows(a); {
	case v.Decision.Question == AskPatrol && v.Decision.Seat == Attacker && a.Kind == rules.Move && a.To != actor.At:
		if route := rules.MoveRoute(v.Table, v.Models, actor, o, a.To); strays(v.Table, actor, a.To, o.Reach, &route) {
			p.Notes = append(p.Notes, "the sentry is lost at the edge")
		}
	case unseen && a.Kind == rules.Cast:
		p.Notes = append(p.Notes, "the alarm sounds")
	case unseen && (a.Kind == rules.Shoot || a.Kind == rules.Charge):
		p.Notes = append(p.Notes, "the alarm sounds unless the victim dies at once")
	}
	return p
}

func previewRaid(v *rules.View, a rules.Action) rules.Preview {
	m := v.Actor()
	o, _ := v.Decision.Allows(a)
	door, _ := doorOf(v.Table, v.Models, m, o.Target, o.Reach)
	walking := *v
	walking.Decision.Options = []rules.Option{{Kind: rules.Move, Target: rules.None, Reach: o.Reach}}
	p := warband.Preview(&walking, rules.Action{Kind: rules.Move, To: door}, true)
	var sleeper *rules.Model
	for i := range v.Models {
		if asleepIn(&v.Models[i], o.Target) {
			sleeper = &v.Models[i]
		}
	}
	switch {
	case sleeper.Is(rules.Leader):
		p.Targets, p.Notes = nil, []string{"he strikes the dazed General as a charger", "the alarm sounds"}
	case m.Tagged(KnifeInTheDark):
		p.Notes = []string{fmt.Sprintf("on %d+ all inside die unheard, and on less the alarm sounds", silentKill)}
	default:
		p.Targets, p.Notes = nil, []string{"he strikes the dazed sleepers as a charger", "the alarm sounds unless all die at once"}
	}
	return p
}
