package assassination

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// Briefing tells each seat its goal.
func Briefing(_ rules.Scenario, v *rules.View) rules.Briefing {
	worth := func(n int16) float64 { return float64(n) / rules.Win }
	returns := fmt.Sprintf("The attacker's return is %g, %g or %g for a win over a henchman, hero or leader, 0 for a kill with no escape, "+
		"and %g otherwise. Each point of his lead in the score adds %g, up to %g either way. The defender gets the negative.",
		worth(winWorth[0]), worth(winWorth[1]), worth(winWorth[2]), worth(lossWorth), worth(pointWorth), worth(pointWorth*mostPoints))
	parts := []rules.ScorePart{{Name: "the target's rank"}, {Name: "escapes"}, {Name: "assassins killed"}, {Name: "the target's survival"}}
	rank, escapes, killed, survival := &parts[0].Points[Attacker], &parts[1].Points[Attacker], &parts[2].Points[Defender], &parts[3].Points[Defender]
	for i := range v.Models {
		switch m := &v.Models[i]; {
		case m.Status != rules.OutOfAction:
		case m.Seat == Attacker:
			*killed++
		case m.Has(Target):
			*rank = bounty(m)
		}
	}
	*escapes, *survival = max(v.Score[Attacker]-*rank, 0), max(v.Score[Defender]-*killed, 0)
	return rules.Briefing{
		Goals: []string{
			Attacker: "Name one enemy in secret as the target, kill him, and then get an assassin off the table.",
			Defender: "Keep alive the warrior whom the enemy has marked for death in secret. Failing that, let no assassin escape.",
		},
		Returns: returns, Situation: situation(v),
		Rules: "Up to three assassins move under chits, among decoys. Chits cannot be attacked. After the defender moves, each of his warriors " +
			"tries to spot those within twice his Movement: the nearer the likelier, and always by touch. An assassin shows himself by charging, " +
			"casting or leaving, but may shoot from under his chit.",
		End:   "The game ends when no assassin is left on the table.",
		Score: parts,
	}
}

func situation(v *rules.View) string {
	switch target := targetIn(v); {
	case target == nil && v.Turn == 0:
		return ""
	case target == nil:
		return "The target is a secret, and still lives."
	case target.Status == rules.OutOfAction:
		return "The target, " + v.Name(target) + ", is dead."
	default:
		return "The target, " + v.Name(target) + ", lives."
	}
}

// Preview adds the choices of the set-up, the search for chits, and the risk of showing himself that an assassin runs.
func Preview(v *rules.View, a rules.Action) rules.Preview {
	p := warband.Preview(v, a, false)
	actor, target := v.Actor(), targetIn(v)
	switch q := v.Decision.Question; {
	case q == AskAssassins && a.Kind == rules.Hold:
		p.Notef("each assassin who is killed is a point for the defender")
	case q == AskAssassins:
		m := &v.Models[a.Target]
		p.Notef("he charges up to %v, and his charge puts the average defender out of action %s of the time", m.ChargeReach(), meanCharge(v, m))
	case q == AskTarget:
		m := &v.Models[a.Target]
		p.Notef("his death scores %d, and a win over him rates %.0f out of 10", bounty(m), 10*float64(winWorth[bounty(m)])/rules.Win)
		p.Notef("the best assassin's charge puts him out of action %s of the time", bestCharge(v, m))
	case q == AskChit:
		noteChit(v, v.Models[a.Target].Base(), target, &p)
	case a.Kind == rules.Leave && target != nil && target.Status == rules.OutOfAction:
		p.Notef("the target is dead, so his escape wins the game and a point")
	case a.Kind == rules.Leave:
		p.Notef("the target still lives, so his escape earns nothing")
	case actor.Is(rules.Token) && (q == rules.AskMove || q == rules.AskDeploy):
		end, moves := p.End()
		if !moves {
			end = actor.At
		}
		noteChit(v, table.Base{At: end, Radius: actor.Radius}, target, &p)
	case target != nil && a.Target == target.ID && v.Decision.Seat == Attacker && slices.Contains(attacks, a.Kind):
		p.Notef("that is the target")
	}
	if actor != nil && actor.Is(rules.Token) {
		p.Chargers, p.Watchers = nil, nil // a chit cannot be attacked, and is spotted in sight or not
	}
	if actor == nil || actor.Hides == rules.None {
		return p
	}
	switch q := v.Decision.Question; {
	case a.Kind == rules.Charge, a.Kind == rules.Cast, a.Kind == rules.Leave:
		p.Notef("the assassin is revealed")
	case a.Kind == rules.Shoot:
		p.Notef("if a defender sees the chit, each shot reveals it on %d+", hiddenFireNeed)
	case a.Kind == rules.Hold && q != rules.AskMove:
		p.Notef("the assassin stays under his chit")
	}
	return p
}

var attacks = []rules.Kind{rules.Charge, rules.Shoot, rules.Fight}

// targetIn returns the target, or nil if the view does not know him.
func targetIn(v *rules.View) *rules.Model {
	if i := slices.IndexFunc(v.Models, func(m rules.Model) bool { return m.Has(Target) }); i >= 0 {
		return &v.Models[i]
	}
	return nil
}

// noteChit says how a chit at some place stands to the defenders.
func noteChit(v *rules.View, chit table.Base, target *rules.Model, p *rules.Preview) {
	unseen := 1.0
	for i := range v.Models {
		if m := &v.Models[i]; m.Seat == Defender && m.Status == rules.Standing {
			unseen *= float64(SpotNeed(m, m.Base().Gap(chit))-1) / 6
		}
	}
	if unseen < 1 {
		p.Notef("%.0f%% to be spotted, if the defenders stay where they are", 100*(1-unseen))
	} else {
		p.Notef("no defender could spot it from where they are")
	}
	if target != nil && target.OnTable() {
		p.Notef("it lies %v from the target", chit.Gap(target.Base()))
	}
}

// charging returns the chance, out of [warband.Certain], that a charger puts a warrior out of action in the first round.
func charging(v *rules.View, m, victim *rules.Model) int {
	charger := *m
	charger.Status, charger.Conditions = rules.Standing, rules.Charged
	return warband.MeleeOdds(v, &charger, victim).OutOfAction
}

func percent(chance int) string { return fmt.Sprintf("%.0f%%", 100*float64(chance)/warband.Certain) }

func meanCharge(v *rules.View, m *rules.Model) string {
	sum, n := 0, 0
	for i := range v.Models {
		if o := &v.Models[i]; o.Seat == Defender {
			sum, n = sum+charging(v, m, o), n+1
		}
	}
	return percent(sum / n)
}

func bestCharge(v *rules.View, victim *rules.Model) string {
	best := 0
	for i := range v.Models {
		if m := &v.Models[i]; m.Seat == Attacker && m.Status != rules.Absent && !m.Is(rules.Token) {
			best = max(best, charging(v, m, victim))
		}
	}
	return percent(best)
}
