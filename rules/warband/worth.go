package warband

import (
	"math"
	"sync"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Weights say what each thing about a warrior is worth in a scenario. A warband's rating counts heads and experience
// alone, and foretells little. The shipped weights are logistic regressions on scripted games between unmatched random
// forces, in thousandths of the log-odds of a win. The measures overlap, so one weight alone means little.
type Weights struct {
	// Body is for being there, Fear for causing it, and Spell for knowing any.
	Body, Fear, Spell int
	// Pace is for each inch of a charge.
	Pace int
	// Blows and Shots are for each wound that he may expect to cause in a turn, in melee and from 10 inches.
	Blows, Shots int
	// Stamina is for each turn of melee that he may expect to last, and Might for each wound that he causes meanwhile.
	// Both count by their square roots, since foes gang up on the strong.
	Stamina, Might int
}

// yardsticks are the foes that a warrior is measured against: a henchman, and a hero in armour.
var yardsticks = sync.OnceValue(func() []*rules.Card {
	return []*rules.Card{
		must(newCard(rules.Warrior{Type: "warrior", Gear: []string{"club", "dagger"}}, Mordheim)),
		must(newCard(rules.Warrior{Type: "champion", Profile: &rules.Characteristics{S: new(4), T: new(4)}, Gear: []string{"sword", "axe", "light armour"}}, Mordheim)),
	}
})

var openGround = sync.OnceValue(func() *table.Table {
	t := new(table.Table)
	t.Clear(24*table.Inch, 24*table.Inch)
	return t
})

// Of weighs a warrior, by the odds that the rules give him.
func (w Weights) Of(c *rules.Card) int {
	const unit = 100 // the measures are in hundredths
	stand := func(c *rules.Card, seat rules.Seat) rules.Model {
		m := rules.NewModel(c, rules.ID(seat), seat, rules.None)
		m.Status, m.At = rules.Standing, table.Point{X: table.Inch + 11*table.Inch*table.Dist(seat), Y: table.Inch}
		m.Wounds = 1 // the rest are counted below
		return m
	}
	v := &rules.View{Table: openGround()}
	m, dealt, shot, taken := stand(c, 0), 0, 0, 1
	for _, card := range yardsticks() {
		foe := stand(card, 1)
		dealt, taken = dealt+MeleeOdds(v, &m, &foe).Wounds(), taken+MeleeOdds(v, &foe, &m).Wounds()
		shot += ShotOdds(v, &m, &foe).Wounds()
	}
	whole := len(yardsticks()) * OneWound
	sum := w.Blows*(unit*dealt/whole) + w.Shots*(unit*shot/whole) +
		w.Stamina*root(unit*unit*int(c.W)*whole/taken) + w.Might*root(unit*unit*int(c.W)*dealt/taken) +
		w.Pace*int(unit*m.ChargeReach()/table.Inch)
	if c.Is(rules.CausesFear) {
		sum += w.Fear * unit
	}
	if len(c.Spells) > 0 {
		sum += w.Spell * unit
	}
	return w.Body + sum/unit
}

// root is the square root, rounded down. It is exact, and so the same on every processor.
func root(n int) int { return int(math.Sqrt(float64(n))) }
