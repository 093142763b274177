package ratrace

import (
	"slices"
	"sync"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/warband"
)

var worth = warband.Weights{Body: 55, Fear: 15, Pace: -5, Blows: 170, Shots: 45, Stamina: 65, Might: 95}

// tiers holds the games that random forces are dealt for: half between starting warbands, and half later in a campaign.
var tiers = sync.OnceValue(func() [][]draft.Seat {
	tier := func(age warband.Age, leastBudget, budget int) []draft.Seat {
		seat := draft.Seat{Pool: warband.NewPool(warband.Rulebook, age, worth.Of), LeastBudget: leastBudget, Budget: budget}
		return slices.Repeat([]draft.Seat{seat}, rules.MaxSeats)
	}
	fresh := tier(warband.Fresh, 400, 500)
	return [][]draft.Seat{fresh, fresh, tier(warband.Seasoned, 500, 750), tier(warband.Veteran, 650, 1100)}
})
