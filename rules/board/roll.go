package board

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// TellRoll reports dice that the caller rolled and judged. Need is 0 for a roll that is no test.
func (b *Board) TellRoll(test rules.Test, m, target *rules.Model, need int, passed bool, dice ...int) {
	if b.Log != nil {
		b.Tell(rules.Event{
			Type: rules.Rolled, Test: test, Model: idOf(m), Target: idOf(target),
			Dice: append([]int(nil), dice...), Need: need, Passed: passed,
		})
	}
}

// D6 rolls a die that is looked up rather than passed or failed.
func (b *Board) D6(test rules.Test, m *rules.Model) int {
	roll := b.Dice.D6()
	b.TellRoll(test, m, nil, 0, false, roll)
	return roll
}

// TwoD6 rolls two dice and adds them.
func (b *Board) TwoD6(test rules.Test, m *rules.Model) int {
	first, second := b.Dice.D6(), b.Dice.D6()
	b.TellRoll(test, m, nil, 0, false, first, second)
	return first + second
}

// AtLeast rolls a die that passes on need or more, and returns it too.
func (b *Board) AtLeast(test rules.Test, m, target *rules.Model, need int) (roll int, passed bool) {
	roll = b.Dice.D6()
	b.TellRoll(test, m, target, need, roll >= need, roll)
	return roll, roll >= need
}

// ToWound rolls on the wound chart. A blow that can never wound rolls no die.
func (b *Board) ToWound(m, target *rules.Model, strength, toughness int8) (roll int, passed bool) {
	need := rules.WoundNeed(strength, toughness)
	if need > 6 {
		return 0, false
	}
	roll, passed = b.AtLeast(rules.Wound, m, target, need)
	if b.Log != nil {
		e := &b.Log.Events[len(b.Log.Events)-1]
		e.Strength, e.Toughness = int(strength), int(toughness)
	}
	return roll, passed
}

// Direction draws a random direction. Its event gives the angle, in 256ths of a turn, as the die.
func (b *Board) Direction(m *rules.Model) table.Angle {
	a := b.Dice.Below(256)
	b.TellRoll(rules.Scatter, m, nil, 0, false, a)
	return table.Angle(a)
}

// RollOff has every seat roll a die, and those tied for highest roll again until one is left.
func (b *Board) RollOff() rules.Seat {
	for in := rules.Everyone; ; {
		var rolls [rules.MaxSeats]int
		n, best, winner, tied := 0, 0, rules.Nobody, rules.Seats(0)
		for s := range rules.Seat(b.Seats) {
			if !in.Has(s) {
				continue
			}
			rolls[n] = b.Dice.D6()
			if rolls[n] > best {
				best, winner, tied = rolls[n], s, 0
			}
			if rolls[n] == best {
				tied |= rules.Only(s)
			}
			n++
		}
		b.TellRoll(rules.RollOff, nil, nil, 0, false, rolls[:n]...)
		if tied == rules.Only(winner) {
			return winner
		}
		in = tied
	}
}

// Between draws a distance from low to high, for laying out a table. It is no event.
func (b *Board) Between(low, high table.Dist) table.Dist {
	return low + table.Dist(b.Dice.Below(int(max(high-low, 0))+1))
}
