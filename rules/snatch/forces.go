package snatch

import (
	"sync"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/draft"
	"github.com/skirmish/skirmish/rules/squad"
)

// worth weighs a unit in thousandths of the log-odds of a win, by a logistic regression on scripted games between
// unmatched random armies. Points alone foretell little, since it takes many units to hold quarters and hostages.
func worth(unit []*rules.Card) int {
	sum := 275
	for _, c := range unit {
		switch {
		case c.Is(rules.Character | rules.Vehicle):
			sum += 10 * c.Cost
		case c.Invulnerable != 0:
			sum += 5 * c.Cost
		case c.Cover == 0: // those who pay for cover of their own gain nothing by it
			sum += 7 * c.Cost / 2
		}
	}
	return sum
}

// tiers holds the games that random armies are dealt for, by their size in points.
var tiers = sync.OnceValue(func() (tiers [][]draft.Seat) {
	pool := squad.NewPool(worth)
	for _, points := range []int{500, 625, 750} {
		seat := draft.Seat{Pool: pool, LeastBudget: points * 4 / 5, Budget: points}
		tiers = append(tiers, []draft.Seat{seat, seat})
	}
	return tiers
})
