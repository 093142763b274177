package warband

import (
	"math/big"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
)

var plain = kit("warrior", "hand weapon")

// odds follows one attack down every way that the dice can fall.
func odds(start *stage, faces []int, sums map[rules.Status]*big.Rat) {
	s := &stage{}
	s.Copy(s, &start.Game)
	m, o := &s.Models[0], &s.Models[1]
	s.Dice, s.Log = dice.Loaded(faces...), &s.log
	s.strike(m, o)
	rolled := 0
	for _, e := range s.log.Events {
		rolled += len(e.Dice)
	}
	if rolled > len(faces) {
		for face := 1; face <= 6; face++ {
			odds(start, append(slices.Clone(faces), face), sums)
		}
		return
	}
	ways := new(big.Int).Exp(big.NewInt(6), big.NewInt(int64(len(faces))), nil)
	sums[o.Status].Add(sums[o.Status], new(big.Rat).SetFrac(big.NewInt(1), ways))
}

func TestOneAttackHasTheExactOdds(t *testing.T) {
	for name, c := range map[string]struct {
		attacker, defender []string
		want               [3]string
	}{
		"no armour":            {plain, plain, [3]string{"5/81", "25/324", "1/9"}},
		"attacker has a club":  {kit("warrior", "club"), plain, [3]string{"19/648", "71/648", "1/9"}},
		"6+ save":              {plain, kit("warrior", "light armour"), [3]string{"101/1944", "43/648", "193/1944"}},
		"defender has a sword": {plain, kit("warrior", "sword"), [3]string{"25/486", "125/1944", "5/54"}},
	} {
		sums := map[rules.Status]*big.Rat{rules.Standing: {}, rules.KnockedDown: {}, rules.Stunned: {}, rules.OutOfAction: {}}
		s := newStage(t)
		s.duel(c.attacker, c.defender)
		odds(s, nil, sums)
		got := [3]string{sums[rules.KnockedDown].String(), sums[rules.Stunned].String(), sums[rules.OutOfAction].String()}
		if got != c.want {
			t.Errorf("%s: knocked down, stunned and out of action = %v, want %v", name, got, c.want)
		}
	}
}

func TestTheChartsReadAsPrinted(t *testing.T) {
	for ws, want := range map[[2]int8]int{{4, 3}: 3, {3, 3}: 4, {3, 6}: 4, {3, 7}: 5} {
		if got := rules.HitNeed(ws[0], ws[1]); got != want {
			t.Errorf("WS %d against %d needs %d, want %d", ws[0], ws[1], got, want)
		}
	}
	for i, want := range []int{7, 6, 6, 5, 4, 3, 2, 2} {
		if got := rules.WoundNeed(int8(1+i), 5); got != want {
			t.Errorf("S %d against T 5 needs %d, want %d", 1+i, got, want)
		}
	}
	for total, want := range map[int]int{0: 0, 1: 1, 5: 1, 6: 2, 11: 2, 12: 3, 17: 3, 18: 4, 24: 4, 25: 5, 30: 5, 31: 6, 35: 6, 36: 7} {
		if got := shardsFor(total); got != want {
			t.Errorf("a total of %d finds %d shards, want %d", total, got, want)
		}
	}
}

func TestOneWarriorsAttacks(t *testing.T) {
	const (
		up, down, stunned, out = rules.Standing, rules.KnockedDown, rules.Stunned, rules.OutOfAction
	)
	type needs map[rules.Test][]int
	for sentence, c := range map[string]struct {
		attacker, defender []string
		dice               []int
		want               rules.Status
		needs              needs
	}{
		"a critical of 1-2 is two wounds with one save":  {plain, kit("vampire", "light armour"), []int{4, 6, 2, 5, 1}, down, needs{rules.Save: {6}}},
		"one save stops both wounds of that critical":    {plain, kit("warrior", "light armour"), []int{4, 6, 1, 6}, up, nil},
		"a critical of 3-4 allows no save":               {plain, kit("warrior", "heavy armour"), []int{4, 6, 3, 1, 3}, stunned, needs{rules.Save: nil}},
		"a critical of 5-6 adds 2 to injury":             {plain, plain, []int{4, 6, 5, 1, 3}, out, nil},
		"a warrior has one critical a phase":             {kit("ghoul"), plain, []int{4, 4, 6, 3, 1, 1, 6, 1}, down, needs{rules.Critical: {0}}},
		"a wound short of the last rolls no injury":      {plain, kit("vampire", "club"), []int{4, 5}, up, needs{rules.Injury: nil}},
		"the highest injury counts":                      {kit("ghoul"), plain, []int{4, 4, 4, 3, 4, 1}, stunned, nil},
		"one attacker cannot fell and finish":            {kit("ghoul"), plain, []int{4, 4, 4, 1, 4, 1}, down, nil},
		"heavy armour and a shield save on 4":            {plain, kit("warrior", "heavy armour", "shield"), []int{4, 4, 4}, up, needs{rules.Save: {4}}},
		"Strength above 3 worsens the save":              {kit("warrior", "two-handed"), kit("warrior", "heavy armour", "shield"), []int{4, 2, 6}, up, needs{rules.Wound: {2}, rules.Save: {6}}},
		"a hand weapon and shield save 2 better":         {plain, kit("warrior", "hand weapon", "shield"), []int{4, 4, 5}, up, needs{rules.Save: {5}}},
		"a shield is no help beside a halberd":           {plain, kit("man-at-arms"), []int{3, 4, 6}, up, needs{rules.Save: {6}}},
		"a dagger gives the unarmoured a save":           {kit("warrior"), plain, []int{4, 4, 6}, up, needs{rules.Save: {6}}},
		"a dagger improves armour":                       {kit("warrior"), kit("warrior", "light armour"), []int{4, 4, 5}, up, needs{rules.Save: {5}}},
		"an axe worsens the save":                        {kit("warrior", "axe"), kit("warrior", "heavy armour"), []int{4, 4, 6}, up, needs{rules.Save: {6}}},
		"a club stuns on 2":                              {kit("warrior", "club"), plain, []int{4, 4, 2}, stunned, nil},
		"a halberd adds 1 Strength and takes both hands": {kit("warrior", "halberd", "dagger"), plain, []int{4, 2}, up, needs{rules.MeleeHit: {4}, rules.Wound: {3}}},
		"a spear allows no second weapon":                {kit("warrior", "spear", "dagger"), plain, []int{1}, up, needs{rules.MeleeHit: {4}}},
		"the second attack is the second weapon's":       {kit("warrior", "axe", "dagger"), kit("warrior", "heavy armour"), []int{4, 4, 4, 6, 4, 4}, up, needs{rules.Save: {6, 4}}},
		"a helmet turns a stun on 4":                     {plain, kit("warrior", "helmet"), []int{4, 4, 3, 4}, down, needs{helmetTest: {4}}},
		"a helmet fails on 3":                            {plain, kit("warrior", "helmet"), []int{4, 4, 3, 3}, stunned, nil},
		"the dead are never stunned":                     {plain, kit("zombie"), []int{3, 4, 4}, down, nil},
		"a parry must beat the highest hit":              {kit("ghoul"), kit("warrior", "sword"), []int{4, 5, 6, 1}, up, needs{rules.ParryTest: {6}, rules.Wound: {4}}},
		"a 6 to hit cannot be parried":                   {plain, kit("warrior", "sword"), []int{6, 1}, up, needs{rules.ParryTest: nil}},
		"double Strength cannot be parried":              {kit("vampire", "two-handed"), kit("warrior", "sword"), []int{3, 1, 1}, up, needs{rules.ParryTest: nil}},
		"a buckler parries":                              {plain, kit("warrior", "buckler"), []int{4, 4, 1}, up, needs{rules.ParryTest: {5}}},
		"a sword and buckler roll again":                 {plain, kit("warrior", "sword", "buckler"), []int{4, 1, 5}, up, needs{rules.ParryTest: {5, 5}, rules.Wound: nil}},
		"weeping blades wound on a 6 to hit":             {kit("warrior", "weeping blades"), plain, []int{6, 1, 1, 1}, down, nil},
		"weeping blades still roll for a critical":       {kit("warrior", "weeping blades"), plain, []int{6, 1, 6, 5, 3, 3}, out, nil},
		"an assassin's poison needs no roll":             {kit("skaven assassin"), plain, []int{6, 1, 1, 1, 5}, out, needs{rules.Wound: nil}},
		"the dead ignore poison":                         {kit("warrior", "weeping blades"), kit("zombie"), []int{6, 1, 1}, up, nil},
	} {
		t.Run(sentence, func(t *testing.T) {
			s := newStage(t)
			m, o := s.duel(c.attacker, c.defender)
			s.load(c.dice...)
			s.strike(m, o)
			s.is(o, c.want)
			for test, want := range c.needs {
				s.needs(test, want...)
			}
			rolled := 0
			for _, e := range s.log.Events {
				rolled += len(e.Dice)
			}
			s.check("no die was rolled but the loaded ones", rolled == len(c.dice))
		})
	}
}

func TestA6ThatWasNeededIsNoCritical(t *testing.T) {
	s := newStage(t)
	m, o := s.duel(plain, plain)
	o.T = 5
	s.load(4, 6, 1)
	s.strike(m, o)
	s.needs(rules.Critical)
	s.is(o, rules.KnockedDown)
}

func TestAKnockedDownWarriorIsHitWithoutARollAndFinishedByAWound(t *testing.T) {
	s := newStage(t)
	m, o := s.duel(plain, kit("warrior", "sword"))
	o.Status, o.Wounds = rules.KnockedDown, 0
	s.load(4)
	s.strike(m, o)
	s.needs(rules.MeleeHit)
	s.is(o, rules.OutOfAction)
	s.check("the victor is free", !m.Has(rules.Engaged))
}

func TestAStunnedWarriorIsFinishedOutright(t *testing.T) {
	s := newStage(t)
	_, o := s.duel(plain, kit("warrior", "heavy armour"))
	o.Status = rules.Stunned
	s.turn(0, LineUp, Strikes)
	s.is(o, rules.OutOfAction)
	s.needs(rules.Wound)
}

func TestASecondAttackerFinishesWhomTheFirstFelled(t *testing.T) {
	s := newStage(t)
	_, o := s.duel(kit("verminkin", "club"), kit("zombie"))
	s.lock(s.put(0, 22, 20, "warrior", "club"), o)
	s.load(3, 4, 1, 4)
	s.turn(0, LineUp, Strikes)
	s.is(o, rules.OutOfAction)
}

func TestAStandingEnemyShieldsADownedOne(t *testing.T) {
	s := newStage(t)
	m, fallen := s.duel(kit("verminkin"), plain)
	fallen.Status = rules.Stunned
	first, second := s.put(1, 19, 20, "warrior"), s.put(1, 20, 21, "warrior")
	s.lock(m, first)
	s.lock(m, second)
	s.turn(0, LineUp, Strikes)
	s.check("only the standing can be struck", s.offered(rules.Fight, first) && s.offered(rules.Fight, second) && !s.offered(rules.Fight, fallen))
}

func TestParryIsOnceAPhaseAndRenewed(t *testing.T) {
	s := newStage(t)
	_, o := s.duel(kit("verminkin", "club"), kit("zombie", "sword"))
	s.lock(s.put(0, 22, 20, "warrior", "club"), o)
	for range 2 {
		s.load(4, 5, 4, 1, 1, 1)
		s.turn(0, LineUp, Strikes)
		s.aim(rules.Fight, &s.Models[0])
		s.needs(rules.ParryTest, 5)
	}
}

func TestWhoStrikesFirst(t *testing.T) {
	slow, quick := kit("warrior"), kit("verminkin")
	for sentence, c := range map[string]struct {
		a, b         []string
		condA, condB rules.Condition
		dice         []int
		first        rules.ID
	}{
		"the higher Initiative":                    {slow, quick, 0, 0, nil, 1},
		"a charger":                                {slow, quick, rules.Charged, 0, nil, 0},
		"a spear in its first round":               {kit("warrior", "spear"), quick, rules.FirstRound, 0, nil, 0},
		"no spear after that":                      {kit("warrior", "spear"), quick, 0, 0, nil, 1},
		"the quicker of a charger and a spear":     {slow, kit("verminkin", "spear"), rules.Charged, rules.FirstRound, nil, 1},
		"never a two-handed weapon, even charging": {kit("verminkin", "two-handed"), slow, rules.Charged, 0, nil, 1},
		"even that, against one who stood up":      {quick, kit("warrior", "two-handed"), rules.StoodUp, 0, nil, 1},
		"in a tie, the first to roll higher":       {slow, slow, 0, 0, []int{3, 3, 2, 5}, 1},
	} {
		t.Run(sentence, func(t *testing.T) {
			s := newStage(t)
			a, b := s.duel(c.a, c.b)
			a.Conditions, b.Conditions, s.Active = a.Conditions|c.condA, b.Conditions|c.condB, 0
			s.load(c.dice...)
			s.lineUp()
			s.check("he strikes first", s.order[0] == c.first)
		})
	}
}

func TestAChargeCountsForOneRoundOnly(t *testing.T) {
	s := newStage(t)
	wolf, o := s.put(0, 20, 20, "dire wolf"), s.put(1, 25, 20, "zombie")
	s.load(1, 1, 1)
	s.turn(0, Charges, LineUp, Strikes, AllAlone)
	s.aim(rules.Charge, o)
	s.needs(rules.MeleeHit, 3, 3, 4)
	s.check("the charge is spent", !wolf.Has(rules.Charged|rules.FirstRound))
	s.load(1, 1)
	s.turn(1, LineUp, Strikes, AllAlone)
	s.needs(rules.MeleeHit, 3, 4)
}

func TestAWarriorFightsOnlyInThePhaseOfASideThatHeTouches(t *testing.T) {
	s := newStage(t)
	s.duel(kit("verminkin"), plain)
	s.turn(2, LineUp, Strikes)
	s.needs(rules.MeleeHit)
	s.load(1, 1)
	s.turn(1, LineUp, Strikes)
	s.needs(rules.MeleeHit, 4, 4)
}

func TestExplorationKeepsTheBestSixDice(t *testing.T) {
	s := newStage(t)
	s.load(1, 6, 2, 5, 5, 1, 3, 4)
	if got, want := s.Explore(0, 8), (Exploration{Dice: 8, Total: 25, Shards: 5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
