package squad

import (
	"math/big"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

func TestTheOddsOfAShotAreThoseOfTheCharts(t *testing.T) {
	for _, c := range []struct{ firer, target, odds string }{
		{marine, warrior, "4/9"},
		{warrior, marine, "2/27"},
		{lancer, rhino, "5/27"},
		{lancer, ravager, "7/27"},
	} {
		start, s, kills := pose(t, ours(10, 10, c.firer), theirs(30, 10, c.target)), new(Game), 0
		for n := range 6 * 6 * 6 {
			s.Copy(Plain{}, &start.Game)
			s.Log, s.Dice = nil, dice.Loaded(n%6+1, n/6%6+1, n/36+1)
			if s.shoot(&s.Units[0], &s.Units[1]); s.Units[1].Left == 0 {
				kills++
			}
		}
		want(t, c.firer+" on "+c.target, big.NewRat(int64(kills), 216).String(), c.odds)

		// The estimate that encoders use agrees.
		m := start.first(0)
		harm := (7 - rules.ShootNeed(m.BS)) * start.first(1).Harm(&m.Missiles[0], m.Missiles[0].Strength, 0)
		want(t, "Harm", harm, kills)
	}
}

func TestRateOfFireDependsOnTypeRangeAndMoving(t *testing.T) {
	for _, c := range []struct {
		gun          string
		gap          float64
		moved        bool
		shots        int
		thenAssaults bool
	}{
		{"bolter", 12, false, 2, false},
		{"bolter", 24, false, 1, false},
		{"bolter", 24.1, false, 0, true},
		{"bolter", 12, true, 1, false},
		{"bolter", 12.1, true, 0, true},
		{"bolt pistol", 12, false, 1, true},
		{"bolt pistol", 12, true, 1, true},
		{"splinter cannon", 24, true, 4, true},
		{"heavy bolter", 36, false, 3, false},
		{"heavy bolter", 6, true, 0, true},
	} {
		s := pose(t, ours(10, 10, "{type: chaos marine, gear: ["+c.gun+"]}"), theirs(11+c.gap, 10, warrior), theirs(10, 14, warrior))
		if c.moved {
			s.mark(s.unit(0), rules.Moved, 0)
		}
		s.shoots(0, 1, repeat(c.shots, 2)...)
		want(t, c.gun+" may assault", len(s.offers(s.askCharge, 0)) > 0, c.thenAssaults)
	}
}

func TestOnlyModelsInRangeAndSightFire(t *testing.T) {
	s := pose(t, ours(10, 10, fiveMarines), theirs(30, 10, warrior))
	s.terrain(table.Building, at(11, 12), at(14, 20))
	s.shoots(0, 1, 1, 1)
}

func TestVehiclesMeleesAndDeepWoodsBlockSight(t *testing.T) {
	s := pose(t, ours(10, 10, marine), ours(20, 10, rhino), theirs(30, 10, warrior))
	wantUnits(t, "past a vehicle", s.offers(s.askShoot, 0))
	s = pose(t, ours(10, 10, marine), ours(20, 10, marine), theirs(21, 10, warrior), theirs(30, 10, warrior))
	wantUnits(t, "into and past a melee", s.offers(s.askShoot, 0))
	s = pose(t, ours(10, 10, marine), theirs(25.9, 10, warrior), theirs(26.2, 11.5, warrior))
	s.terrain(table.Woods, at(20, 0), at(30, 20))
	wantUnits(t, "into woods", s.offers(s.askShoot, 0), 1)
}

func TestAWoundGetsTheOneBestSave(t *testing.T) {
	for _, c := range []struct {
		gun, target string
		cover       table.Kind
		need        int
	}{
		{"bolter", marine, table.Ruin, 3},
		{"bolter", warrior, table.Bushes, 6},
		{"bolter", warrior, table.Woods, 5},
		{"bolter", warrior, table.Ruin, 4},
		{"bolter", "{type: mandrake}", table.Bushes, 5},
		{"lascannon", "{type: terminator}", table.Bushes, 5},
		{"lascannon", "{type: terminator}", table.Ruin, 4},
	} {
		s := pose(t, ours(10, 10, "{type: chaos marine, gear: ["+c.gun+"]}"), theirs(30, 10, c.target))
		s.terrain(c.cover, at(28, 8), at(32, 12))
		s.shoots(0, 1, 6, 6, c.need-1)
		want(t, "save of "+c.target, s.rolls(rules.Save)[0].Need, c.need)
		want(t, "left", s.unit(1).Left, 0)
	}
}

func TestModelsInTheOpenDieFirstAndThenThePlainOnes(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(30, 10, lancer+","+warrior+","+lancer))
	s.terrain(table.Ruin, at(28, 9), at(32, 12))
	s.shoots(0, 1, 6, 6)
	want(t, "the lancer in the open", s.models(1)[2].Status, rules.OutOfAction)
	s.shoots(0, 1, 6, 6, 1)
	want(t, "the plain warrior", s.models(1)[1].Status, rules.OutOfAction)
}

func TestStrengthOfTwiceToughnessKillsOutright(t *testing.T) {
	s := pose(t, ours(10, 10, marine), ours(10, 12, lancer), theirs(30, 10, "{type: archon}"))
	s.shoots(0, 2, 6, 6)
	want(t, "wounds after a bolt", s.first(2).Wounds, 2)
	s.shoots(1, 2, 6, 6)
	want(t, "status after a lance", s.first(2).Status, rules.OutOfAction)
}

func TestAShadowFieldLastsUntilItFails(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(30, 10, "{type: archon, gear: [shadow field]}"))
	s.shoots(0, 1, 6, 6, 2)
	s.shoots(0, 1, 6, 6, 1)
	s.shoots(0, 1, 6, 6)
	want(t, "wounds", s.first(1).Wounds, 1)
}

func TestACombiBolterRerollsMisses(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: terminator}"), theirs(30, 10, warrior))
	s.shoots(0, 1, 2, 3, 3)
	want(t, "left", s.unit(1).Left, 0)
}

func TestPlasmaWoundsAFirerOnFootWhoRollsAOne(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: chaos marine, gear: [plasma gun]}"), ours(10, 20, "{type: dreadnought, gear: [plasma cannon]}"),
		theirs(30, 10, warrior))
	s.shoots(1, 2, 1)
	s.shoots(0, 2, 1, 3)
	want(t, "left after saving", s.unit(0).Left, 1)
	s.shoots(0, 2, 1, 2)
	want(t, "left after failing", s.unit(0).Left, 0)
}

func TestABlastHitsCoveredModelsAndPartlyCoveredOnesOnFourUp(t *testing.T) {
	s := pose(t, ours(20, 13, "{type: warrior, gear: [shredder]}"), theirs(30, 10, "{type: warrior, count: 5}"))
	s.shoots(0, 1, 2)
	want(t, "a miss places a marker", s.said(placesBlast), false)
	s.shoots(0, 1, 3, 4, 3, 2, 1, 2, 1)
	want(t, "left", s.unit(1).Left, 3)
}

func TestABlastIsNotAimedWhereItWouldHitFriends(t *testing.T) {
	s := pose(t, ours(20, 10, "{type: warrior, gear: [shredder]}"), ours(31, 12, ravager), theirs(30, 10, warrior))
	s.first(1).At = at(33.2, 10)
	s.shoots(0, 2)
}

func TestATemplateNeedsNoRollToHitAndIgnoresCover(t *testing.T) {
	s := pose(t, ours(30, 5, "{type: chaos marine, gear: [flamer]}"), theirs(30, 10, "{type: mandrake, count: 5}"))
	s.terrain(table.Ruin, at(28, 8), at(32, 20))
	s.shoots(0, 1, 3, 3, 3)
	want(t, "left", s.unit(1).Left, 2)
}

func TestAMissileLauncherFiresKrakAtArmourAndFragAtACrowd(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: chaos marine, gear: [missile launcher]}"), theirs(30, 10, fiveMarines),
		theirs(30, 30, "{type: warrior, count: 5}"))
	s.shoots(0, 1, 3, 2)
	want(t, "strength on marines", s.rolls(rules.Wound)[0].Strength, 8)
	s.shoots(0, 2, 3, 1, 1, 1)
	want(t, "strength on warriors", s.rolls(rules.Wound)[0].Strength, 4)
}

func TestACharacterNearFriendsCanBeShotOnlyAsTheNearestTarget(t *testing.T) {
	const archon = "{type: archon}"
	for _, c := range []struct {
		x       float64
		targets []int
	}{{28, []int{2}}, {18, []int{1, 2}}, {31, []int{1, 2}}} {
		s := pose(t, ours(10, 10, marine), theirs(c.x, 10, archon), theirs(23, 12, warrior))
		wantUnits(t, "targets", s.offers(s.askShoot, 0), c.targets...)
	}
}

func TestLosingAQuarterToShootingForcesAMoraleTest(t *testing.T) {
	s := pose(t, ours(40, 10, "{type: warrior, count: 8}"), theirs(60, 40, marine))
	s.before[0], s.before[1] = 8, 1
	s.kill(0, 1)
	s.rolling(s.testCasualties)
	s.kill(0, 1)
	s.rolling(s.testCasualties, 4, 4)
	want(t, "flees after passing", s.first(0).Has(rules.Fleeing), false)
	s.rolling(s.testCasualties, 4, 5, 3, 3)
	want(t, "flees after failing", s.first(0).Has(rules.Fleeing), true)
}

func TestOfTwoEqualGunsAModelFiresTheOneThatLetsItAssault(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: chaos marine, gear: [bolter, splinter pistol]}"), theirs(15, 10, "{type: warrior, profile: {t: 1}}"))
	s.mark(s.unit(0), rules.Moved, 0)
	s.shoots(0, 1, 1)
	want(t, "braced", s.first(0).Has(rules.Braced), false)
}

func TestAUnitFollowsWhatAMissionDoesToItsModels(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(30, 10, "{type: archon}"))
	s.SetWounds(s.first(1), 1)
	want(t, "wounds", s.unit(1).Wounds, 1)

	s.first(1).Card = s.first(0).Card
	s.Place(s.first(1), at(20, 20), rules.Standing)
	s.Refresh(s.unit(1))
	want(t, "worth", s.unit(1).Worth, s.unit(0).Worth)
	want(t, "middle", s.unit(1).Extent.At, at(20, 20))
}
