package warband

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

var (
	fights = flag.Int("fights", 3000, "how many times each pair of warriors fights, to test the odds")
	pairs  = flag.Int("pairs", 100, "how many pairs of warriors do, for each of melee, shots and spells")
)

func pick(r *rand.Rand, list []ability, n int, wanted func(*ability) bool) (names []string) {
	for len(names) < n {
		if b := &list[r.IntN(len(list))]; b.Needs == "" && wanted(b) {
			names = append(names, b.Name)
		}
	}
	return names
}

func ofKind(kinds ...string) func(*ability) bool {
	return func(b *ability) bool { return slices.Contains(kinds, b.Kind) }
}

// anyone stands a random warrior on the table, in any of his forms and in some random conditions.
func (s *stage) anyone(r *rand.Rand, seat rules.Seat, x float64, spells ...string) *rules.Model {
	stock, stat := stockData(), func(low, high int) *int { return new(low + r.IntN(high-low+1)) }
	missile := pick(r, stock.Gear, 1, ofKind("missile"))
	card := must(newCard(rules.Warrior{
		Type:    stock.Warriors[r.IntN(len(stock.Warriors))].Name,
		Profile: &rules.Characteristics{BS: stat(3, 6), S: stat(2, 5), T: stat(2, 5), W: stat(1, 3), A: stat(1, 3)},
		Gear: slices.Concat(pick(r, stock.Gear, r.IntN(3), ofKind("melee")), slices.Repeat(missile, 1+r.IntN(2)),
			pick(r, stock.Gear, r.IntN(3), ofKind("armour")), pick(r, stock.Gear, r.IntN(5), ofKind("item"))),
		Skills: pick(r, stock.Abilities, r.IntN(14), ofKind("skill")),
		Spells: append(spells, pick(r, stock.Abilities, r.IntN(3), func(b *ability) bool { return b.isMagic() && b.Until != "" })...),
	}, Mordheim))
	forms := sheetOf(card).forms
	m := s.Add(forms[r.IntN(len(forms))], seat)
	m.At, m.Status, m.Wounds = at(x, 20), rules.Standing, int8(r.IntN(int(m.W)+1))
	for _, c := range []rules.Condition{rules.Charged, rules.FirstRound, rules.FirstRound, rules.Afraid, rules.Cursed, rules.Dazed, rules.Unarmoured, rules.Moved} {
		if r.IntN(5) == 0 {
			m.Conditions |= c
		}
	}
	return m
}

func (s *stage) view() *rules.View {
	v := new(rules.View)
	s.View(rules.Referee, v)
	return v
}

// tally plays something out many times, and holds what becomes of a model to the odds. It returns the widest miss.
func tally(t *testing.T, start *stage, victim rules.ID, want Odds, play func(s *stage)) (widest float64) {
	t.Helper()
	var got Odds
	s, before := &stage{}, start.Models[victim]
	for fight := range *fights {
		s.Copy(s, &start.Game)
		s.Dice = dice.Seeded(uint64(start.Dice.Below(1<<40) + fight))
		play(s)
		m := &s.Models[victim]
		if m.Conditions&^before.Conditions&(rules.Snared|rules.Cursed|rules.Stupefied|rules.Fleeing) != 0 || m.Status == rules.Fled {
			got.Hindered++
		}
		switch m.Status {
		case before.Status, rules.Fled:
			got.Wounded += int(one(m.Wounds < before.Wounds))
		case rules.KnockedDown:
			got.KnockedDown++
		case rules.Stunned:
			got.Stunned++
		default:
			got.OutOfAction++
		}
	}
	n := float64(*fights)
	for name, c := range map[string][2]int{
		"wounded": {got.Wounded, want.Wounded}, "knocked down": {got.KnockedDown, want.KnockedDown}, "stunned": {got.Stunned, want.Stunned},
		"out of action": {got.OutOfAction, want.OutOfAction}, "hindered": {got.Hindered, want.Hindered},
	} {
		seen, p := float64(c[0])/n, float64(c[1])/Certain
		// Five standard errors, and a little for rounding and for the rarest results.
		if widest = max(widest, math.Abs(seen-p)); math.Abs(seen-p) > 5*math.Sqrt(max(p*(1-p), 0)/n)+3/n+3./Certain {
			m := &start.Models[0]
			t.Errorf("%s: %.4f of the time, but the odds say %.4f\n%v %v %v\nagainst %v %v %v", name, seen, p,
				m.Gear, m.Skills, m.Spells, before.Gear, before.Skills, before.Spells)
		}
	}
	return widest
}

func TestTheOddsMatchRolledFights(t *testing.T) {
	harmful := slices.DeleteFunc(slices.Clone(stockData().Abilities), func(b ability) bool {
		return !b.isMagic() || b.Needs != "" || b.Target == "self" || b.Target == "friend" || b.Target == "friends"
	})
	for kind, fight := range map[string]func(s *stage, r *rand.Rand) (Odds, func(*stage)){
		"melee": func(s *stage, r *rand.Rand) (Odds, func(*stage)) {
			m, o := s.anyone(r, 0, 20), s.anyone(r, 1, 21)
			o.Status = []rules.Status{rules.Standing, rules.KnockedDown}[r.IntN(8)/7]
			if s.lock(m, o); r.IntN(3) == 0 {
				s.lock(m, s.put(1, 19, 20, "warrior"))
			}
			return MeleeOdds(s.view(), m, o), func(s *stage) { s.strike(&s.Models[0], &s.Models[1]) }
		},
		"shots": func(s *stage, r *rand.Rand) (Odds, func(*stage)) {
			m, o := s.anyone(r, 0, 20), s.anyone(r, 1, 22+r.Float64()*8)
			o.Status = rules.Status(r.IntN(5) / 2 * r.IntN(2))
			if _, ok := Aim(&s.Table, m, o); !ok {
				return Odds{}, nil
			}
			return ShotOdds(s.view(), m, o), func(s *stage) { s.Shoot(&s.Models[0], &s.Models[1]) }
		},
		"spells": func(s *stage, r *rand.Rand) (Odds, func(*stage)) {
			name := harmful[r.IntN(len(harmful))].Name
			m, _ := s.anyone(r, 0, 20, name), s.anyone(r, 1, 21)
			index := slices.Index(m.Spells, name)
			if s.BeginCasting(m, rules.ID(index)); s.ToAct() == rules.Nobody || sheetOf(m.Card).spells[index].barred {
				return Odds{}, nil
			}
			option := s.Decision.Options[0]
			return SpellOdds(s.view(), option).Foes, func(s *stage) { s.cast(&s.Models[0], &s.Models[option.Target]) }
		},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			r, widest := rand.New(rand.NewPCG(1, 2)), 0.
			for fought := 0; fought < *pairs; {
				s := newStage(t)
				if s.Dice = dice.Seeded(r.Uint64()); r.IntN(4) == 0 {
					s.terrain(table.Ruin, 15, 15, 35, 25)
				}
				if want, play := fight(s, r); play != nil {
					fought, widest = fought+1, max(widest, tally(t, s, 1, want, play))
				}
			}
			t.Logf("%d pairs of %d fights: the widest miss is %.4f", *pairs, *fights, widest)
		})
	}
}

func TestTheOddsOfOneAttackAreThePublishedOnes(t *testing.T) {
	for want, pair := range map[[3]float64][2][]string{
		{5. / 81, 25. / 324, 1. / 9}:          {plain, plain},
		{19. / 648, 71. / 648, 1. / 9}:        {kit("warrior", "club"), plain},
		{101. / 1944, 43. / 648, 193. / 1944}: {plain, kit("warrior", "light armour")},
		{25. / 486, 125. / 1944, 5. / 54}:     {plain, kit("warrior", "sword")},
	} {
		s := newStage(t)
		m, o := s.duel(pair[0], pair[1])
		got := MeleeOdds(s.view(), m, o)
		if whole := fmt.Sprint(got.KnockedDown, got.Stunned, got.OutOfAction); whole != fmt.Sprintf("%.0f %.0f %.0f", want[0]*Certain, want[1]*Certain, want[2]*Certain) {
			t.Errorf("%v: got %s of %d, want %v", pair, whole, Certain, want)
		}
	}
}

func BenchmarkMeleeOdds(b *testing.B) {
	s := newStage(nil)
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 16 {
		s.anyone(r, rules.Seat(i%2), float64(2*i))
	}
	v, i := s.view(), 0
	b.Run("known", func(b *testing.B) {
		for ; b.Loop(); i++ {
			MeleeOdds(v, &v.Models[i%16], &v.Models[i/16%16])
		}
	})
	b.Run("new", func(b *testing.B) {
		for ; b.Loop(); i++ {
			var a attack
			groundOf(v).melee(&a, &v.Models[i%16], &v.Models[i/16%16])
			a.workOut()
		}
	})
}
