package draft

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
)

// band is a chief with pikemen and archers, each worth what he costs.
func band(stock ...rules.Force) Seat {
	slot := func(name string, least, most int, costs ...int) Slot {
		s := Slot{Least: least, Most: most, Group: 3, Odds: 1}
		for _, cost := range costs {
			s.Units = append(s.Units, Unit{Cards: []*rules.Card{{Name: name, Cost: cost}}, Rating: 1})
		}
		return s
	}
	list := List{Name: "Band", Least: 3, Most: 16, Slots: []Slot{slot("chief", 1, 1, 30, 50), slot("pikeman", 0, 12, 10, 13), slot("archer", 0, 9, 11, 17)}}
	return Seat{Pool: NewPool([]List{list}, stock, func(unit []*rules.Card) int { return unit[0].Cost }), LeastBudget: 60, Budget: 240}
}

// deal visits the forces of many games.
func deal(t *testing.T, split string, underdog bool, seats []Seat, visit func(forces []Force)) {
	t.Helper()
	dealer, err := Settings{Split: split}.Dealer(seats)
	if err != nil {
		t.Fatal(err)
	}
	dealer.Underdog = underdog
	d, forces := dice.Seeded(1), make([]Force, len(seats))
	for range 500 {
		dealer.Deal(&d, forces)
		visit(forces)
	}
}

func cardsOf(f *Force) (cards []*rules.Card) {
	for i := range f.Groups() {
		for unit, count := f.Group(i); count > 0; count-- {
			cards = append(cards, unit...)
		}
	}
	return cards
}

func TestSeatsAreDealtForcesOfLikeWorth(t *testing.T) {
	weak := band()
	weak.Edge = -40
	for _, seats := range [][]Seat{{band(), band()}, {band(), band(), band(), band()}, {band(), weak}} {
		gaps := 0
		deal(t, "", false, seats, func(f []Force) {
			gap := f[0].Cost - f[len(f)-1].Cost - seats[len(f)-1].Edge
			gaps += max(gap, -gap)
		})
		// Two budgets are 60 apart on average.
		if gaps/500 > 10 {
			t.Errorf("with %d seats the mean gap is %d", len(seats), gaps/500)
		}
	}
}

func TestAnUnderdogIsRatedLowerAndOnlyItsPartyCounts(t *testing.T) {
	party := band()
	party.Party = 3
	deal(t, "", true, []Seat{party, band()}, func(f []Force) {
		if f[0].Rating >= f[1].Rating {
			t.Fatalf("the ratings are %d and %d", f[0].Rating, f[1].Rating)
		}
	})
	var f Force
	f.add(&unit{worth: 5}, 1)
	f.add(&unit{worth: 1}, 4)
	f.add(&unit{worth: 7}, 2)
	if three, all := f.partyWorth(3), f.partyWorth(9); three != 19 || all != 23 {
		t.Errorf("the best three are worth %d and all %d, want 19 and 23", three, all)
	}
}

func TestAStockForceIsNeverHeldOut(t *testing.T) {
	var stock []rules.Force
	deal(t, "test", false, []Seat{band()}, func(f []Force) {
		if len(stock) < 3 {
			stock = append(stock, rules.Force{Cards: cardsOf(&f[0])})
		}
	})
	deal(t, "test", false, []Seat{band(stock...)}, func(f []Force) {
		for _, s := range stock {
			if lineUpOf(s.Cards) == lineUpOf(cardsOf(&f[0])) {
				t.Fatal("a stock line-up was dealt for testing")
			}
		}
	})
}

func TestASeatKeepsToItsBoundsOrSaysThatItCannot(t *testing.T) {
	s := band()
	s.Least, s.Most = 6, 9
	deal(t, "test", false, []Seat{s}, func(f []Force) {
		if n := len(cardsOf(&f[0])); n < 6 || n > 9 || f[0].Cost > s.Budget || !s.CanFill() {
			t.Fatalf("%d models for %d", n, f[0].Cost)
		}
	})
	for _, bounds := range [][2]int{{17, 20}, {1, 2}} {
		if s.Least, s.Most = bounds[0], bounds[1]; s.CanFill() {
			t.Errorf("it claims to fill %v", bounds)
		}
	}
}
