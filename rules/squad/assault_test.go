package squad

import (
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAnAssaultReachesSixInches(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(17, 10, warrior), theirs(10, 17.1, warrior))
	wantUnits(t, "targets", s.offers(s.askCharge, 0), 1)
	s.rolling(func() { s.charge(s.unit(0), s.unit(1)) })
	want(t, "in contact", s.first(0).Touches(s.first(1)), true)
	want(t, "engaged", s.first(1).Has(rules.Engaged), true)
}

func TestAChargeThroughDifficultTerrainCanFallShort(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(16, 10, warrior))
	s.terrain(table.Woods, at(12, 0), at(14, 20))
	s.rolling(func() { s.charge(s.unit(0), s.unit(1)) }, 4, 2)
	want(t, "place", s.first(0).At, at(10, 10))
	s.rolling(func() { s.charge(s.unit(0), s.unit(1)) }, 1, 6)
	want(t, "in contact", s.first(0).Touches(s.first(1)), true)
}

// strikers returns the units that rolled to hit in the latest round, one entry an attack.
func (s *scene) strikers() (units []int) {
	for _, e := range s.rolls(rules.MeleeHit) {
		units = append(units, int(s.Models[e.Model].Unit))
	}
	return units
}

// misses plays a round in which all n attacks miss, and the loser of the roll-off stands.
func (s *scene) misses(n int) {
	s.t.Helper()
	s.fights(0, append(repeat(n, 1), 6, 1, 1, 1)...)
}

func TestChargingAndASecondWeaponEachAddAnAttack(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: mandrake}"), theirs(11, 10, marine))
	s.mark(s.unit(0), rules.Charged, 0)
	s.misses(4)
	wantUnits(t, "attacks", s.strikers(), 0, 0, 0, 1)
}

func TestModelsWithinTwoInchesMakeOnePlainAttack(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: terminator, count: 3}"), theirs(11, 10, marine))
	s.fights(0, 1, 1, 4, 4, 3, 1, 6, 1, 1, 1)
	wantUnits(t, "attacks", s.strikers(), 0, 0, 0, 1)
	want(t, "saves against the plain attack", len(s.rolls(rules.Save)), 1)
}

func TestHigherInitiativeStrikesFirstAndTiesStrikeTogether(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(11, 10, warrior))
	s.fights(0, 4, 5, 1)
	wantUnits(t, "attacks", s.strikers(), 1)
	s = pose(t, ours(10, 10, marine), theirs(11, 10, marine))
	s.fights(0, 4, 4, 1, 4, 4, 1)
	want(t, "left", s.unit(0).Left+s.unit(1).Left, 0)
}

func TestDefendersInCoverStrikeFirstInRoundOneUnlessGrenadesAreThrown(t *testing.T) {
	round := func(charger string, first bool, faces ...int) []int {
		s := pose(t, ours(10, 10, charger), theirs(11, 10, marine))
		s.terrain(table.Bushes, at(10.6, 8), at(13, 12))
		s.mark(s.unit(0), rules.Charged, 0)
		if !first {
			s.locked = 1 << 1
		}
		s.fights(0, faces...)
		return s.strikers()
	}
	wantUnits(t, "round one", round(warrior, true, 4, 3, 1), 1)
	wantUnits(t, "with grenades", round("{type: warrior, gear: [frag grenades]}", true, 4, 5, 1, 4, 3, 1), 0, 1)
	wantUnits(t, "already fighting", round(warrior, false, 4, 5, 1), 0)
}

func TestPowerWeaponsAllowNoArmourOrCoverSave(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: chaos lord, gear: [power weapon]}"), theirs(11, 10, marine))
	s.terrain(table.Ruin, at(5, 5), at(15, 15))
	s.fights(0, 3, 4)
	want(t, "left", s.unit(1).Left, 0)
}

func TestAPowerFistDoublesStrengthAndStrikesLast(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: chaos lord, gear: [power fist]}"), theirs(11, 10, marine))
	s.fights(0, 1, 3, 2)
	wantUnits(t, "attacks", s.strikers(), 1, 0)
	want(t, "strength", s.rolls(rules.Wound)[0].Strength, 8)
}

func TestAnAgoniserWoundsOnFourUp(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: archon, gear: [agoniser]}"), theirs(11, 10, marine))
	s.fights(0, 3, 3, 3, 4)
	want(t, "the roll's name", s.tests()[len(s.tests())-1], woundOnFour)
	want(t, "left", s.unit(1).Left, 0)
}

func TestAfterEqualWoundsARollOffPicksWhoTests(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(11, 10, marine))
	s.fights(0, 1, 1, 3, 3, 2, 5, 4, 4)
	want(t, "a draw", s.said(drawsCombat), true)
	want(t, "who tests", s.rolls(rules.Leadership)[0].Model, s.first(0).ID)
}

func TestOutnumberedLosersTestAtAPenalty(t *testing.T) {
	for winners, penalty := range map[int]int{3: 0, 4: 0, 5: 1, 7: 1, 8: 2, 12: 3, 16: 4, 40: 4} {
		want(t, "penalty for four losers", outnumbering(winners, 4), penalty)
	}
	s := pose(t, ours(10, 10, fiveMarines), theirs(11, 8.5, "{type: warrior, count: 5}"))
	s.kill(1, 3)
	s.rolling(func() { s.decide(0b11, [2]int{1, 0}) }, 2, 3)
	want(t, "Ld 8, under half strength and outnumbered two to one", s.rolls(rules.Leadership)[0].Need, 5)
}

func TestADoubleOneAlwaysPasses(t *testing.T) {
	s := pose(t, ours(10, 10, warrior), theirs(60, 40, marine))
	s.rolling(func() { want(t, "passes", s.morale(s.unit(0), 9), true) }, 1, 1)
}

func TestThoseWhoStandPileIn(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: chaos marine, count: 3}"), theirs(11, 10, marine))
	s.misses(3)
	for _, m := range s.models(0) {
		want(t, "in contact", m.Touches(s.first(1)), true)
	}
}

// routs has seat 0's marine break seat 1's warrior, which falls back 7 inches.
func routs(t *testing.T) *scene {
	t.Helper()
	s := pose(t, ours(30, 40, marine), theirs(31, 40, warrior), theirs(70, 46, warrior))
	s.Then(Step{Op: opEndTurn})
	s.rolling(func() { s.decide(0b11, [2]int{1, 0}) }, 6, 6, 3, 4)
	wantNear(t, "the loser", s.first(1).At, at(38, 40))
	s.Advance()
	want(t, "question", s.Decision.Question, rules.AskPursue)
	return s
}

func TestTheWinnerMayConsolidateThreeInches(t *testing.T) {
	s := routs(t)
	want(t, "error", s.Apply(rules.Action{Kind: rules.Move, To: at(30, 0)}, nil), nil)
	wantNear(t, "the winner", s.first(0).At, at(30, 37))
}

func TestAnAdvanceDestroysTheFleeingUnitOnlyByBeatingItsRoll(t *testing.T) {
	for roll, left := range map[int]int8{3: 1, 4: 0} {
		s := routs(t)
		s.rolling(func() { s.advance(s.unit(0), s.unit(1)) }, 4, roll)
		want(t, "left", s.unit(1).Left, left)
		want(t, "the winner followed", s.first(0).At.X > 35*table.Inch, true)
	}
}

func TestUnitsFallBackToTheNearestPointOfTheirZone(t *testing.T) {
	s := pose(t, ours(40, 10, marine), ours(10, 40, "{type: scourge}"), theirs(60, 40, marine))
	s.rolling(func() { s.fallBack(s.unit(0), 0) }, 3, 4)
	wantNear(t, "on foot", s.first(0).At, at(33, 10))
	s.rolling(func() { s.fallBack(s.unit(1), 0) }, 3, 4, 5)
	wantNear(t, "with jump packs", s.first(1).At, at(10, 28))
}

func TestAFleeingUnitLeavesAtTheEdgeOfItsZone(t *testing.T) {
	s := pose(t, ours(15, 8, fiveMarines), theirs(60, 40, marine))
	s.rolling(func() { s.fallBack(s.unit(0), 0) }, 2, 2)
	want(t, "status short of the edge", s.first(0).Status, rules.Standing)
	s.rolling(func() { s.fallBack(s.unit(0), 0) }, 2, 2)
	want(t, "status at the edge", s.first(0).Status, rules.Fled)
}

func TestATrappedUnitIsDestroyed(t *testing.T) {
	s := pose(t, ours(40, 10, marine), theirs(43, 10, warrior))
	s.terrain(table.Building, at(36, 5), at(39, 15))
	s.terrain(table.Building, at(39, 5), at(44, 9))
	s.terrain(table.Building, at(39, 11), at(44, 15))
	s.rolling(func() { s.fallBack(s.unit(0), 0) }, 4, 4)
	want(t, "trapped", s.said(trappedEvent), true)
	want(t, "left", s.unit(0).Left, 0)
}

func TestRegroupingNeedsHalfStrengthRoomAndALeadershipTest(t *testing.T) {
	for _, c := range []struct {
		dead     int
		enemy    float64
		faces    []int
		regroups bool
	}{
		{2, 47.1, []int{4, 5}, true},
		{2, 47.1, []int{5, 5, 1, 1}, false},
		{3, 47.1, []int{1, 1}, false},
		{2, 47, []int{1, 1}, false},
	} {
		s := pose(t, ours(40, 10, "{type: chaos marine, count: 4}"), theirs(c.enemy, 10, warrior))
		s.kill(0, c.dead)
		s.mark(s.unit(0), rules.Fleeing, 0)
		s.rolling(func() { s.rally(s.unit(0)) }, c.faces...)
		want(t, "regroups", !s.first(0).Has(rules.Fleeing), c.regroups)
		want(t, "falls back", slices.Contains(s.tests(), rules.Flee), !c.regroups)
	}
}

func TestAModelStrikesWithTheWeaponThatSuitsItsEnemy(t *testing.T) {
	for enemy, name := range map[string]string{
		marine: "power fist", "{type: warrior, profile: {t: 2}}": "power weapon",
		"{type: warrior, profile: {t: 10}}": "agoniser",
	} {
		s := pose(t, ours(10, 10, "{type: chaos lord, gear: [agoniser, power weapon, power fist]}"), theirs(11, 10, enemy))
		a, _ := s.attacker(s.first(0), 0b10)
		want(t, "the weapon against "+enemy, a.weapon.Name, name)
		want(t, "attacks", a.attacks, 4)
	}
}
