package assassin

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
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

// Preview adds raids, the watch and the alarm to the base game's.
func Preview(v *rules.View, a rules.Action) rules.Preview {
	actor := v.Actor()
	unseen := actor != nil && actor.Seat == Attacker && v.Marker(Alarm) == nil
	if a.Kind == Raid {
		return previewRaid(v, a)
	}
	if v.Decision.Question == AskEnter && a.Kind == rules.Place {
		a.To = v.Decision.Zone.Area.Rim(a.To)
	}
	p := warband.Preview(v, a, unseen)
	_, general := Principals(v)
	switch q := v.Decision.Question; {
	case q == AskSentry:
		p.Notef("he is awake and in his armour when the alarm sounds, while the rest wake dazed")
	case q == AskEnter && a.Kind == rules.Hold:
		p.Notef("he may still come on in a later turn")
	case q == AskPatrol || q == rules.AskDeploy && actor.Seat == Defender:
		noteWatch(v, a, &p)
	case a.Kind == rules.Leave && actor.Is(rules.Leader) && general.Status == rules.OutOfAction:
		p.Notef("that makes it a major victory")
	case a.Kind == rules.Leave && actor.Is(rules.Leader):
		p.Notef("the General still lives, so there can be no major victory")
	case unseen && a.Kind == rules.Cast:
		p.Notef("the alarm sounds")
	case unseen && (a.Kind == rules.Shoot || a.Kind == rules.Charge):
		p.Notef("the alarm sounds unless the victim dies at once")
	case unseen && a.Kind == rules.Hold && q != rules.AskMove:
		p.Notef("that raises no alarm")
	case unseen:
		noteStealth(v, &p)
	}
	return p
}

// endOf returns where the actor stands after an action.
func endOf(v *rules.View, p *rules.Preview) table.Base {
	base := v.Actor().Base()
	if at, ok := p.End(); ok {
		base.At = at
	}
	return base
}

// noteWatch says what a sentry could see from where he ends. The General's is the first tent.
func noteWatch(v *rules.View, a rules.Action, p *rules.Preview) {
	actor, end := v.Actor(), endOf(v, p)
	if o, _ := v.Decision.Allows(a); v.Decision.Seat == Attacker && a.Kind == rules.Move && a.To != actor.At {
		if route := warband.MoveRoute(v.Table, v.Models, actor, o, a.To); strays(v.Table, actor, a.To, o.Reach, &route) {
			p.Fails = ""
			p.Notef("the sentry is lost at the edge")
			return
		}
	}
	var list tentList
	p.Notef("he stands %v from the General's tent", v.Table.Pieces()[list.of(v.Table)[0]].To(end.At))
	if assassin, _ := Principals(v); assassin.OnTable() {
		if gap := end.Gap(assassin.Base()); gap <= farthestSight && v.Table.Sees(end.At, assassin.At) {
			p.Notef("he could spot the Assassin, %v away", max(gap, 0))
		} else {
			p.Notef("he cannot spot the Assassin from there")
		}
	}
}

// noteStealth gives the Assassin's risk in place of chargers and watchers, since nobody acts on what he has not spotted.
func noteStealth(v *rules.View, p *rules.Preview) {
	end := endOf(v, p)
	p.Chargers, p.Watchers = nil, slices.DeleteFunc(p.Watchers, func(id rules.ID) bool { return v.Models[id].Base().Gap(end) > farthestSight })
	if risk := Exposure(v, end, p.Hidden); risk > 0 {
		p.Notef("about %d%% to be spotted, if the sentries stay where they are", min(max(100*risk/Sure, 1), 99))
	} else {
		p.Notef("no sentry could spot him from where they are")
	}
	if _, general := Principals(v); general.Status == rules.Asleep {
		p.Notef("he stands %v from the General's tent", v.Table.Pieces()[general.Bed].To(end.At))
	}
}

func previewRaid(v *rules.View, a rules.Action) rules.Preview {
	m := v.Actor()
	o, _ := v.Decision.Allows(a)
	door, _ := doorOf(v.Table, v.Models, m, o.Target, o.Reach)
	walking := *v
	walking.Decision.Options = []rules.Option{{Kind: rules.Move, Target: rules.None, Reach: o.Reach}}
	p := warband.Preview(&walking, rules.Action{Kind: rules.Move, To: door}, true)
	p.Fails, p.Chargers, p.Watchers = "", nil, nil
	var sleeper *rules.Model
	for i := range v.Models {
		if asleepIn(&v.Models[i], o.Target) {
			sleeper = &v.Models[i]
		}
	}
	switch {
	case sleeper.Is(rules.Leader):
		p.Targets, p.Odds, p.Notes = nil, ambush(v, sleeper), []string{"he strikes the dazed General as a charger", "the alarm sounds"}
	case m.Tagged(KnifeInTheDark):
		p.Notes = []string{fmt.Sprintf("on %d+ all inside die unheard, and on less the alarm sounds", silentKill)}
	default:
		p.Targets, p.Odds = nil, ambush(v, sleeper)
		p.Notes = []string{"he strikes the dazed sleepers as a charger, and these odds are for one of them", "the alarm sounds unless all die at once"}
	}
	return p
}

// ambush gives the odds of the fight between the actor and a sleeper on whom he falls.
func ambush(v *rules.View, sleeper *rules.Model) rules.Odds {
	fight := *v
	fight.Models = slices.Clone(v.Models)
	fight.Decision.Options = []rules.Option{{Kind: rules.Fight, Target: sleeper.ID}}
	m, victim := fight.Actor(), &fight.Models[sleeper.ID]
	m.Conditions |= rules.Charged
	victim.Status, victim.At, victim.Conditions = rules.Standing, m.At, victim.Conditions|rules.Dazed
	return warband.Preview(&fight, rules.Action{Kind: rules.Fight, Target: sleeper.ID}, true).Odds
}
