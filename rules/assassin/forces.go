package assassin

import (
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/warband"
)

// A side is what its leader and each of his followers are worth.
type side struct{ leader, follower warband.Weights }

func (s side) worth(c *rules.Card) int {
	switch {
	case c.Tagged(KnifeInTheDark):
		return s.leader.Of(c) + knifeWorth
	case c.Is(rules.Leader):
		return s.leader.Of(c)
	}
	return s.follower.Of(c)
}

var (
	attackers = side{
		leader:   warband.Weights{Blows: 740, Experience: 15, Fear: 355, Might: 220, Pace: 110, Shots: -15, Spell: -10, Stamina: 345},
		follower: warband.Weights{Blows: -120, Body: -155, Experience: 40, Might: 315, Pace: 10, Shots: -65, Spell: 25, Stamina: 60},
	}
	defenders = side{
		leader:   warband.Weights{Blows: 215, Experience: 20, Fear: 455, Might: 420, Pace: 95, Shots: -320, Spell: 65, Stamina: 255},
		follower: warband.Weights{Blows: -80, Body: -45, Experience: 40, Might: 160, Shots: 110, Spell: -85, Stamina: 60},
	}
)

// These are in the units of warband.Weights.
const knifeWorth, campEdge, sentryEdge = 910, -1530, 410

// A drawn attacker has a small party, and a drawn camp is worth creeping into unless the config has no room for one.
const mostAttackers, leastCamp = 8, 7

// tiers holds the games that random forces are dealt for. Warhammer Skirmish's own forces are priced in points, and
// Mordheim's in gold crowns.
var tiers = sync.OnceValue(func() [][2]draft.Seat {
	attack := func(group string, age warband.Age, leastBudget, budget int) draft.Seat {
		return draft.Seat{Pool: warband.NewPool(group, age, attackers.worth), LeastBudget: leastBudget, Budget: budget, Most: mostAttackers}
	}
	defend := func(group string, age warband.Age, leastBudget, budget int) draft.Seat {
		return draft.Seat{Pool: warband.NewPool(group, age, defenders.worth), LeastBudget: leastBudget, Budget: budget}
	}
	raiders, veterans := attack("raiders", warband.Fresh, 115, 175), attack(warband.Rulebook, warband.Veteran, 250, 700)
	camps := defend("camps", warband.Fresh, 100, 155)
	return [][2]draft.Seat{
		{raiders, camps},
		{raiders, camps},
		{raiders, defend(warband.Rulebook, warband.Veteran, 650, 1100)},
		{veterans, camps},
		{veterans, defend(warband.Rulebook, warband.Seasoned, 450, 750)},
		{attack(warband.Rulebook, warband.Fresh, 200, 500), defend(warband.Rulebook, warband.Fresh, 350, 500)},
	}
})

// hireDealer sets up the dealing of camps that have enough troops for the watch, and beds for the rest. It leaves out
// the tiers that have none.
func (s *scenario) hireDealer(beds int) (err error) {
	most := min(1+s.Sentries+beds, warband.MaxWarriors)
	least := min(max(1+s.Sentries, leastCamp), most)
	var fitting [][]draft.Seat
	for _, tier := range tiers() {
		camp := &tier[Defender]
		if camp.Least, camp.Most, camp.Edge = least, most, campEdge+sentryEdge*s.Sentries; camp.CanFill() {
			fitting = append(fitting, tier[:])
		}
	}
	if len(fitting) == 0 {
		return configs.Errorf("random_forces", "too few random camps have %d to %d models, as %d sentries and %d beds call for (change sentries or the tents)",
			least, most, s.Sentries, beds)
	}
	s.dealer, err = s.Dealer(fitting...)
	s.models = mostAttackers + most
	return err
}
