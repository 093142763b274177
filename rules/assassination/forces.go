package assassination

import (
	"sync"

	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/warband"
)

var (
	assassinWorth = warband.Weights{Blows: 10, Body: -405, Experience: 45, Fear: 250, Might: 780, Pace: 25, Shots: 20, Spell: -50, Stamina: -90}
	defenderWorth = warband.Weights{Blows: 5, Body: -315, Experience: -15, Fear: 70, Might: 495, Pace: 15, Shots: 630, Spell: 30, Stamina: 185}
)

// Both warbands are small: three warriors stand little chance against a whole one, and theirs must be rated lower still.
const mostAttackers, leastDefenders, mostDefenders = 5, 4, 10

// tiers holds the games that random forces are dealt for.
var tiers = sync.OnceValue(func() [][]draft.Seat {
	attack := func(age warband.Age, budget int) draft.Seat {
		pool := warband.NewPool(warband.Rulebook, age, assassinWorth.Of)
		return draft.Seat{Pool: pool, LeastBudget: budget / 2, Budget: budget, Most: mostAttackers, Party: MaxAssassins}
	}
	defend := func(age warband.Age, budget int) draft.Seat {
		pool := warband.NewPool(warband.Rulebook, age, defenderWorth.Of)
		return draft.Seat{Pool: pool, LeastBudget: budget / 2, Budget: budget, Least: leastDefenders, Most: mostDefenders}
	}
	veterans, seasoned := attack(warband.Veteran, 600), defend(warband.Seasoned, 420)
	return [][]draft.Seat{
		{attack(warband.Fresh, 420), defend(warband.Fresh, 340)},
		{attack(warband.Seasoned, 500), seasoned},
		{veterans, seasoned},
		{veterans, defend(warband.Veteran, 540)},
	}
})
