package ratrace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
)

// Over reports whether the table is clear of rats or of warbands, or nothing is left to stop the last warband.
func (g *game) Over() bool {
	if g.ratsLeft > 0 && g.present[0] > 0 && g.present[1] > 0 {
		return false // as it nearly always is, and this is asked between all steps
	}
	if last := g.lastStanding(); last != rules.Nobody && g.ratsLeft > 0 && !g.ratLives() {
		g.sweep(last)
	} else if g.ratsLeft > 0 && g.present != [rules.MaxSeats]int8{} {
		return false
	}
	g.wrapUp()
	return true
}

// lastStanding returns the one warband that is left on the table, or Nobody if there are more or none.
func (g *game) lastStanding() rules.Seat {
	last := rules.Nobody
	for seat, warriors := range g.present {
		if warriors > 0 && last != rules.Nobody {
			return rules.Nobody
		} else if warriors > 0 {
			last = rules.Seat(seat)
		}
	}
	return last
}

func (g *game) ratLives() bool { return scan.OnTable().Among(g.rats()).Len() > 0 }

// wrapUp rolls for exploration: a die for each hero who is not out of action, one for an outright win, and one for
// each dead rat.
func (g *game) wrapUp() {
	g.revert()
	rats, winners := g.score(), g.winners()
	for seat := range rules.Seat(g.Seats) {
		dice := int(rats[seat])
		if winners == rules.Only(seat) {
			dice++
		}
		for i := range g.warriors() {
			if m := &g.Models[i]; m.Seat == seat && m.Is(rules.Hero) && m.Status != rules.OutOfAction {
				dice++
			}
		}
		g.explored[seat] = g.Explore(seat, dice)
	}
}

// winners returns the seats that are tied for the most dead rats.
func (g *game) winners() rules.Seats {
	rats := g.score()
	return rules.Leading(rats[:g.Seats])
}

func (g *game) Result() rules.Result {
	if g.Phase != rules.Over {
		return rules.Result{}
	}
	return rules.Split(g.winners(), g.Seats)
}

// earners returns the IDs of a seat's warriors who gain a point of experience for taking a dead rat off the table.
// A henchman group gains at most one, which is listed under the first of its members to qualify.
func (g *game) earners(seat rules.Seat) []int {
	ids := []int{}
	var groups []rules.ID
	for i := range g.warriors() {
		m := &g.Models[i]
		if m.Seat != seat || m.Status != rules.Escaped || !m.Is(rules.Hero) && slices.Contains(groups, m.Unit) {
			continue
		}
		ids, groups = append(ids, i), append(groups, m.Unit)
	}
	return ids
}

func (g *game) Outcome() rules.Outcome {
	rats, alive, lost := g.score(), 0, 0
	for _, rat := range g.rats() {
		if rat.OnTable() {
			alive++
		} else if rat.Status == rules.Fallen {
			lost++
		}
	}
	bySeat := func(of func(rules.Seat) any) map[string]any {
		values := map[string]any{}
		for seat := range rules.Seat(g.Seats) {
			values[seats[seat]] = of(seat)
		}
		return values
	}
	return rules.Outcome{
		Result: g.Result(), Words: g.words(), Turns: g.Turn,
		Details: map[string]any{
			"ending": g.ending(), "rats_alive": alive, "rats_lost": lost,
			"rats":              bySeat(func(s rules.Seat) any { return int(rats[s]) }),
			"experience":        bySeat(func(s rules.Seat) any { return len(g.earners(s)) }),
			"experience_models": bySeat(func(s rules.Seat) any { return g.earners(s) }),
			"exploration_dice":  bySeat(func(s rules.Seat) any { return g.explored[s].Dice }),
			"shards":            bySeat(func(s rules.Seat) any { return g.explored[s].Shards }),
		},
	}
}

func (g *game) ending() string {
	switch {
	case g.swept:
		return "last_warband"
	case g.ratsLeft == 0:
		return "no_rats"
	case g.present == [rules.MaxSeats]int8{}:
		return "no_warbands"
	}
	return "turn_limit"
}

func (g *game) words() string {
	var names []string
	rats, winners := g.score(), g.winners()
	for seat := range rules.Seat(g.Seats) {
		if winners.Has(seat) {
			names = append(names, seats[seat])
		}
	}
	haul := fmt.Sprintf("%d rats", slices.Max(rats[:]))
	if slices.Max(rats[:]) == 1 {
		haul = "1 rat"
	}
	if last := len(names) - 1; last > 0 {
		return fmt.Sprintf("%s and %s draw with %s each", strings.Join(names[:last], ", "), names[last], haul)
	}
	return names[0] + " wins with " + haul
}
