package assassination

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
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
	i := slices.IndexFunc(v.Models, func(m rules.Model) bool { return m.Has(Target) })
	switch {
	case i < 0 && v.Turn == 0:
		return ""
	case i < 0:
		return "The target is a secret, and still lives."
	case v.Models[i].Status == rules.OutOfAction:
		return "The target, " + rules.NameOf(v.Models, rules.ID(i)) + ", is dead."
	}
	return "The target, " + rules.NameOf(v.Models, rules.ID(i)) + ", lives."
}

// Preview adds the risk of showing himself that an assassin runs.
func Preview(v *rules.View, a rules.Action) rules.Preview {
	p := warband.Preview(v, a, false)
	if chit := v.Actor(); chit == nil || chit.Hides == rules.None {
		return p
	}
	switch a.Kind {
	case rules.Charge, rules.Cast, rules.Leave:
		p.Notes = append(p.Notes, "the assassin is revealed")
	case rules.Shoot:
		p.Notes = append(p.Notes, fmt.Sprintf("if a defender sees the chit, each shot reveals it on %d+", hiddenFireNeed))
	}
	return p
}
