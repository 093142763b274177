// Package draft deals each game its own legal forces, evenly matched.
//
// A base game builds a [Pool] of units once, and a [Dealer] combines them anew for each game, so there is no list of
// forces to learn by heart. Dealing allocates nothing, and depends only on the dice.
//
// A force's line-up, which is how many models of each name it has, puts it in the train or the test split. So no test
// force is a train force with other gear.
package draft

import (
	"cmp"
	"hash/fnv"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
)

// A List is what one kind of force may field.
type List struct {
	Name string
	// Least and Most bound its models.
	Least, Most int
	// Wealth is what it has to spend beyond the usual budget, in hundredths of that.
	Wealth int
	// Slots has the leader's first.
	Slots []Slot
}

// A Slot is a place in a list, such as the Champions of a warband.
type Slot struct {
	// Units are the ways to fill it.
	Units []Unit
	// Least and Most bound the units in it. Up to Group like ones are hired together.
	Least, Most, Group int
	// Odds is how often it comes up, against the list's other slots.
	Odds int
	// Extra units are outside the list's bounds on models, as hired swords are.
	Extra bool
}

// A Unit is one warrior, or a squad.
type Unit struct {
	Cards  []*rules.Card
	Rating int
}

// A Pool is some lists, with each unit priced and weighed. It never changes.
type Pool struct {
	lists []list
	// stock holds the line-ups of the stock forces. Agents train on those, so they are never held out.
	stock []lineUp
}

type list struct {
	*List
	units [][]unit
	// wheel has each slot's index as many times as its odds.
	wheel    []uint8
	cheapest int
}

type unit struct {
	Unit
	cost, worth int
	lineUp      lineUp
}

// NewPool weighs every unit by worth, in thousandths of the log-odds of a win. A force is worth the sum of its units.
func NewPool(lists []List, stock []rules.Force, worth func(unit []*rules.Card) int) *Pool {
	p := new(Pool)
	for _, f := range stock {
		p.stock = append(p.stock, lineUpOf(f.Cards))
	}
	for i := range lists {
		l := list{List: &lists[i], units: make([][]unit, len(lists[i].Slots)), cheapest: 1 << 30}
		for k, slot := range l.Slots {
			l.wheel = append(l.wheel, slices.Repeat([]uint8{uint8(k)}, slot.Odds)...)
			for _, u := range slot.Units {
				weighed := unit{Unit: u, worth: worth(u.Cards), lineUp: lineUpOf(u.Cards)}
				for _, c := range u.Cards {
					weighed.cost += c.Cost
				}
				l.units[k], l.cheapest = append(l.units[k], weighed), min(l.cheapest, weighed.cost)
			}
		}
		p.lists = append(p.lists, l)
	}
	return p
}

func (p *Pool) anyList(d *dice.Dice) *list { return &p.lists[d.Below(len(p.lists))] }

// A lineUp is the sum of a hash of each model's name, so order and grouping do not change it.
type lineUp uint64

func lineUpOf(cards []*rules.Card) (sum lineUp) {
	for _, c := range cards {
		hash := fnv.New64a()
		hash.Write([]byte(c.Name))
		sum += lineUp(hash.Sum64())
	}
	return sum
}

// testOdds holds out one line-up in so many.
const testOdds = 4

func (p *Pool) heldOut(l lineUp) bool {
	d := dice.Seeded(uint64(l))
	return d.Below(testOdds) == 0 && !slices.Contains(p.stock, l)
}

// Limits of a drawn force and of its list.
const maxGroups, maxSlots = 20, 24

// A Force is what one seat was dealt.
type Force struct {
	// Name is that of its list.
	Name                 string
	Models, Cost, Rating int

	worth  int
	lineUp lineUp
	groups [maxGroups]group
	n      int
}

// A group is some like units.
type group struct {
	*unit
	count int
}

// Groups returns how many groups the force has. The first is its leader.
func (f *Force) Groups() int { return f.n }

// Group returns a unit, and how many like it were hired together.
func (f *Force) Group(i int) (unit []*rules.Card, count int) {
	return f.groups[i].Cards, f.groups[i].count
}

// A Seat says what one player is dealt.
type Seat struct {
	Pool *Pool
	// Each force has a budget from LeastBudget to Budget.
	LeastBudget, Budget int
	// Least and Most, if not 0, bound its models further.
	Least, Most int
	// Party, if not 0, is how many of the units will fight. Only the best count towards the force's worth.
	Party int
	// Edge is what the seat itself is worth.
	Edge int
}

// draft fills the slots that a list requires, and then those that the dice pick, until the money or the room runs
// out. It reports whether the force is legal.
func (s *Seat) draft(l *list, d *dice.Dice, f *Force) bool {
	const misses = 8
	budget := (s.LeastBudget + d.Below(s.Budget-s.LeastBudget+1)) * (100 + l.Wealth) / 100
	most, extras := cmp.Or(s.Most, rules.MaxModels), 0
	f.Name, f.Models, f.Cost, f.Rating, f.worth, f.lineUp, f.n = l.Name, 0, 0, 0, 0, 0, 0
	var hired [maxSlots]int
	hire := func(k int) bool {
		slot := &l.Slots[k]
		u := &l.units[k][d.Below(len(l.units[k]))]
		count := min(1+d.Below(slot.Group), slot.Most-hired[k])
		room := most - f.Models
		if !slot.Extra {
			room = min(room, l.Most+extras-f.Models)
		}
		for count > 0 && (f.Cost+count*u.cost > budget || count*len(u.Cards) > room) {
			count--
		}
		if count > 0 {
			f.add(u, count)
			if hired[k] += count; slot.Extra {
				extras += count * len(u.Cards)
			}
		}
		return count > 0
	}
	for k := range l.Slots {
		for hired[k] < l.Slots[k].Least {
			if !hire(k) {
				return false
			}
		}
	}
	for missed := 0; missed < misses && f.Cost+l.cheapest <= budget && f.Models < min(most, l.Most+extras) && f.n < maxGroups; {
		if k := int(l.wheel[d.Below(len(l.wheel))]); hired[k] == l.Slots[k].Most || !hire(k) {
			missed++
		}
	}
	return f.Models >= max(l.Least+extras, s.Least)
}

func (f *Force) add(u *unit, count int) {
	f.groups[f.n] = group{u, count}
	f.n++
	f.Models += count * len(u.Cards)
	f.Cost += count * u.cost
	f.Rating += count * u.Rating
	f.worth += count * u.worth
	f.lineUp += lineUp(count) * u.lineUp
}

// partyWorth adds up the worth of the best n units.
func (f *Force) partyWorth(n int) (sum int) {
	var taken [maxGroups]int
	for range n {
		best := -1
		for i, g := range f.groups[:f.n] {
			if taken[i] < g.count && (best < 0 || g.worth > f.groups[best].worth) {
				best = i
			}
		}
		if best >= 0 {
			taken[best]++
			sum += f.groups[best].worth
		}
	}
	return sum
}
