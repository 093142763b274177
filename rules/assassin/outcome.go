package assassin

import "github.com/skirmish/skirmish/rules"

// Over reports whether the result can no longer change.
func (g *game) Over() bool {
	if m := g.assassin(); m.OnTable() || m.Status == rules.Reserve {
		return false
	}
	if general := g.general(); !g.quiet() && (general.OnTable() || general.Status == rules.Asleep) {
		for i := range g.Models {
			if m := &g.Models[i]; m.Seat == Attacker && (m.OnTable() || m.Status == rules.Reserve) {
				return false
			}
		}
	}
	g.reveal()
	return true
}

// verdict returns who won, and whether it was a major victory.
func (g *game) verdict() (winner rules.Seat, major bool) {
	if g.general().Status == rules.OutOfAction {
		return Attacker, g.gotAway
	}
	return Defender, g.assassin().Status == rules.OutOfAction
}

func (g *game) Result() rules.Result {
	if g.Phase != rules.Over {
		return rules.Result{}
	}
	winner, major := g.verdict()
	prize := g.s.minor
	if major {
		prize = rules.Win
	}
	r := rules.Result{Winners: rules.Only(winner)}
	r.Returns[winner], r.Returns[1-winner] = prize, -prize
	return r
}

func (g *game) Outcome() rules.Outcome {
	winner, major := g.verdict()
	level := "minor"
	if major {
		level = "major"
	}
	slain := winner == Attacker
	assassin := g.assassin().Status
	escaped := assassin == rules.Escaped || assassin == rules.Fled
	alarm := string(g.cause)
	if g.quiet() {
		alarm = "none"
	}
	return rules.Outcome{
		Result: g.Result(), Words: seats[winner] + " " + level + " victory", Turns: g.Turn,
		Details: map[string]any{
			"victory": level, "general_slain": slain, "assassin_slain": assassin == rules.OutOfAction,
			"assassin_escaped": escaped, "alarm": alarm, "alarm_turn": int(g.alarm().Turn),
			"aftermath": aftermath(g.gotAway, !slain, escaped, assassin == rules.OutOfAction),
		},
	}
}

// aftermath lists what the night does to the next battle.
func aftermath(cleanKill, generalLives, assassinEscapes, assassinDies bool) []string {
	effects := []string{}
	for _, e := range []struct {
		holds bool
		words string
	}{
		{cleanKill, "the defender is short of characters"},
		{generalLives, "the General lends his Leadership within 18 inches"},
		{assassinEscapes, "the attacker fields an Assassin for free"},
		{assassinDies, "the attacker can field no Assassin"},
	} {
		if e.holds {
			effects = append(effects, e.words)
		}
	}
	return effects
}
