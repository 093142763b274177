package ratrace

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

// Briefing tells each seat its goal.
func Briefing(_ rules.Scenario, v *rules.View) rules.Briefing {
	carried, away := rules.ScorePart{Name: "rats carried"}, rules.ScorePart{Name: "rats taken off the table"}
	rats, alive, lying := 0, 0, 0
	for i := range v.Models {
		rat := &v.Models[i]
		if !rat.Tagged(ratTag) {
			continue
		}
		switch rats++; {
		case rat.OnTable():
			alive++
		case rat.Holder == rules.None && rat.Status == rules.Fallen:
			lying++
		case rat.Holder == rules.None || v.Models[rat.Holder].Seat == rules.Nobody:
		case v.Models[rat.Holder].OnTable():
			carried.Points[v.Models[rat.Holder].Seat]++
		default:
			away.Points[v.Models[rat.Holder].Seat]++
		}
	}
	return rules.Briefing{
		Goals:     []string{fmt.Sprintf("Of the %d rats, end with more carcasses than any other warband. Those that you still carry count.", rats)},
		Returns:   fmt.Sprintf("An outright win returns 1 and a loss %.2g, and tied winners share.", -1/float64(v.Seats-1)),
		Situation: fmt.Sprintf("Rats still to be had: %d alive, %d lying dead.", alive, lying),
		Rules: "Live rats run at random after everyone's turn, fight whomever they meet, and may slip away from a charge. A warrior who is " +
			"free, and no animal, picks up a carcass by ending his turn touching it, and drops it if he goes out of action or his warband " +
			"routs. Only a carrier may leave the table, by any edge.",
		End:   "The game ends when no rat or no warband is left on the table. Once every rat is dead, a lone warband gathers what is left.",
		Score: []rules.ScorePart{carried, away},
	}
}

// Preview counts a rat's chance to slip away from a charge, and says what becomes of carcasses.
func Preview(v *rules.View, a rules.Action) rules.Preview {
	p := warband.Preview(v, a, false)
	switch actor := v.Actor(); {
	case a.Kind == rules.Charge && *p.Odds.Arrives > 0 && slippery(&v.Models[a.Target]):
		*p.Odds.Arrives *= float64(warband.InitiativeOdds(actor)) / warband.Certain
		p.Notef("the rat may slip away")
	case v.Decision.Question == rules.AskRout:
		if n := carriedBy(v, func(m *rules.Model) bool { return m.Seat == v.Decision.Seat && m.OnTable() }); n > 0 {
			p.Notef("a rout drops the rats that are carried (%d)", n)
		}
	case a.Kind == rules.Leave:
		p.Notef("the rats that he carries (%d) are yours for good", carriedBy(v, func(m *rules.Model) bool { return m.ID == actor.ID }))
	case v.Decision.Question == rules.AskMove && mayPickUp(actor):
		moved := *actor
		if end, ok := p.End(); ok {
			moved.At = end
		}
		for i := range v.Models {
			if rat := &v.Models[i]; rat.Status == rules.Fallen && moved.Touches(rat) {
				p.Notef("he can pick up %s as the turn ends", v.Name(rat))
			}
		}
	}
	return p
}

func carriedBy(v *rules.View, counts func(carrier *rules.Model) bool) (n int) {
	for i := range v.Models {
		if holder := v.Models[i].Holder; holder != rules.None && counts(&v.Models[holder]) {
			n++
		}
	}
	return n
}
