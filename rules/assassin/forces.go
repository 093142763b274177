package assassin

import (
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/table"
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
		leader:   warband.Weights{Fear: 105, Spell: 120, Blows: 1690, Shots: 75, Stamina: 355, Might: -45},
		follower: warband.Weights{Body: -260, Fear: 100, Spell: 135, Pace: 25, Blows: -40, Shots: 30, Stamina: -60, Might: 415},
	}
	defenders = side{
		leader:   warband.Weights{Fear: 535, Spell: 30, Pace: 25, Blows: 425, Shots: 80, Stamina: 370, Might: 415},
		follower: warband.Weights{Body: -25, Fear: -25, Spell: -15, Pace: 5, Blows: 190, Shots: 80, Stamina: -25, Might: 85},
	}
)

// These are in the units of warband.Weights. The camp gains by each sentry, and by each inch of the way to it.
const knifeWorth, campEdge, sentryEdge, inchEdge = 940, -1170, 180, 25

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
	size := s.ground.Bounds().Size()
	edge := campEdge + sentryEdge*s.Sentries + inchEdge*int((min(size.X, size.Y)-leastSide)/table.Inch)
	var fitting [][]draft.Seat
	for _, tier := range tiers() {
		camp := &tier[Defender]
		if camp.Least, camp.Most, camp.Edge = least, most, edge; camp.CanFill() {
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
