package assassination

import (
	"sync"

	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/warband"
)

var (
	assassinWorth = warband.Weights{Body: -755, Fear: 320, Spell: 180, Pace: 20, Blows: 770, Shots: 15, Stamina: 110, Might: 420}
	defenderWorth = warband.Weights{Body: -145, Fear: 55, Spell: 95, Pace: 10, Blows: 135, Shots: 300, Stamina: 55, Might: 400}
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
