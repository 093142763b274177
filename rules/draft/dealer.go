package draft

import (
	"cmp"
	"math"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
)

// Settings is the part of a scenario's config that asks for random forces.
type Settings struct {
	RandomForces bool   `yaml:"random_forces" added:"true" doc:"Draw legal, evenly matched forces for each game, in place of those listed."`
	Split        string `yaml:"split" added:"true" oneof:"train|test" doc:"Which random forces to draw. The two share none, so keep test for measuring."`
}

// Unused refuses a split with no random forces, and any of so many listed forces with them.
func (s Settings) Unused(given configs.Given, forces int) error {
	return configs.Join(
		given.Refuse("forces", s.RandomForces && forces > 0, "random_forces draws every force (take out one or the other, or set forces=[])"),
		given.Refuse("split", !s.RandomForces && !given.Overrides("random_forces", "split"), "only random forces are split (set random_forces=true, or take it out)"))
}

// Dealer returns a dealer for the split. A game draws one of the tiers, each of which has an entry for every seat.
func (s Settings) Dealer(tiers ...[]Seat) (*Dealer, error) {
	d := &Dealer{tiers: tiers}
	if s.Split == "" {
		return d, nil
	}
	split, err := configs.Choose("split", "split", s.Split, []string{"train", "test"})
	d.test = split == 1
	return d, err
}

// A Dealer deals the forces of one scenario's games. Goroutines may share it.
type Dealer struct {
	// Underdog keeps the first seat's rating below every other's.
	Underdog bool
	tiers    [][]Seat
	test     bool
}

const (
	// candidates is how many forces are drafted for each seat, to find a match among.
	candidates = 6
	// A match with a gap in worth above fairGap, which is odds of about 4 to 3, is dealt again. The last of so many
	// rounds stands, so that no list is shut out.
	fairGap, rounds = 300, 3
)

// A candidate is a force, as the list and the dice that draft it.
type candidate struct {
	list          *list
	dice          dice.Dice
	worth, rating int
}

// Deal overwrites forces with one for each seat: of several that it drafts, those that are nearest in worth.
func (d *Dealer) Deal(roll *dice.Dice, forces []Force) {
	for round := 1; ; round++ {
		if gap := d.round(roll, forces); gap <= fairGap || round >= rounds && gap != noMatch {
			return
		}
	}
}

// noMatch is the gap between forces that may not meet.
const noMatch = math.MaxInt

// round deals the best match among one set of candidates, unless the gap that it returns is noMatch.
func (d *Dealer) round(roll *dice.Dice, forces []Force) (least int) {
	seats := d.tiers[roll.Below(len(d.tiers))]
	// One seat's candidates are all of one list, or the strongest and weakest lists would hardly ever be dealt.
	bound := roll.Below(len(forces))
	var all [rules.MaxSeats][candidates]candidate
	for seat := range forces {
		var only *list
		for i := range candidates {
			if all[seat][i] = d.candidate(&seats[seat], only, roll, &forces[seat]); seat == bound {
				only = all[seat][i].list
			}
		}
	}
	var chosen [rules.MaxSeats]*candidate
	least = noMatch
	for i := range candidates {
		if match, gap := d.match(&all[0][i], all[:len(forces)]); gap < least {
			chosen, least = match, gap
		}
	}
	for seat := 0; seat < len(forces) && least != noMatch; seat++ {
		seats[seat].draft(chosen[seat].list, &chosen[seat].dice, &forces[seat])
	}
	return least
}

// candidate drafts forces into f, from any list if only is nil, until one is legal and in the split.
func (d *Dealer) candidate(s *Seat, only *list, roll *dice.Dice, f *Force) (c candidate) {
	for ok := false; !ok; ok = s.draft(c.list, roll, f) && s.Pool.heldOut(f.lineUp) == d.test {
		c.list = cmp.Or(only, s.Pool.anyList(roll))
		c.dice = *roll
	}
	if c.worth, c.rating = s.Edge+f.worth, f.Rating; s.Party != 0 {
		c.worth = s.Edge + f.partyWorth(s.Party)
	}
	return c
}

// match finds each other seat's nearest candidate to the first's, and the widest gap. That is noMatch if a seat has none.
func (d *Dealer) match(first *candidate, all [][candidates]candidate) (match [rules.MaxSeats]*candidate, widest int) {
	match[0] = first
	for seat := 1; seat < len(all); seat++ {
		least := noMatch
		for i := range candidates {
			c := &all[seat][i]
			if gap := max(c.worth-first.worth, first.worth-c.worth); gap < least && (!d.Underdog || first.rating < c.rating) {
				match[seat], least = c, gap
			}
		}
		widest = max(widest, least)
	}
	return match, widest
}

// CanFill reports whether legal forces turn up often enough in both splits. If not, Deal might never return, so ask
// whenever a config sets the seat's bounds.
func (s *Seat) CanFill() bool {
	const wanted, tries = 8, 2000
	var f Force
	roll, train, test := dice.Seeded(0), 0, 0
	for i := 0; i < tries && min(train, test) < wanted; i++ {
		if !s.draft(s.Pool.anyList(&roll), &roll, &f) {
			continue
		} else if s.Pool.heldOut(f.lineUp) {
			test++
		} else {
			train++
		}
	}
	return min(train, test) >= wanted
}

// Unknown describes so many seats' forces before they are dealt, for rules.Scenario.Forces.
func Unknown(name string, seats int) []rules.Force {
	forces := make([]rules.Force, seats)
	for i := range forces {
		forces[i].Name = name
	}
	return forces
}
