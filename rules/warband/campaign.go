package warband

import "github.com/skirmish/skirmish/rules"

// explorationTest is the roll for wyrdstone after a game.
const explorationTest rules.Test = "exploration"

// keptDice is how many exploration dice count.
const keptDice = 6

// Exploration is what a warband's search turned up.
type Exploration struct {
	// Dice is how many it rolled, and Total the sum of the highest six.
	Dice, Total, Shards int
}

// Explore rolls n exploration dice for a seat, in its leader's name.
func (g *Game) Explore(seat rules.Seat, n int) Exploration {
	var room [MaxWarriors + 8]int
	rolls := room[:0]
	var faces [7]int
	for range n {
		rolls = append(rolls, g.Dice.D6())
		faces[rolls[len(rolls)-1]]++
	}
	for i := range g.Models {
		if m := &g.Models[i]; n > 0 && m.Seat == seat && m.Is(rules.Leader) {
			g.TellRoll(explorationTest, m, nil, 0, false, rolls...)
		}
	}
	total, left := 0, keptDice
	for face := 6; face > 0; face-- {
		kept := min(faces[face], left)
		total, left = total+face*kept, left-kept
	}
	return Exploration{Dice: n, Total: total, Shards: shardsFor(total)}
}

// shardsFor reads the wyrdstone chart.
func shardsFor(total int) int {
	shards := 0
	for _, least := range [...]int{1, 6, 12, 18, 25, 31, 36} {
		if total >= least {
			shards++
		}
	}
	return shards
}
