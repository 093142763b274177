package squad

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestEachKindOfUnitHasItsOwnSpeed(t *testing.T) {
	for warriors, inches := range map[string][2]int{
		marine: {6}, dreadnought: {6}, "{type: scourge}": {12}, rhino: {6, 12}, ravager: {6, 24},
	} {
		s := pose(t, ours(10, 10, warriors), theirs(60, 40, warrior))
		s.askMove(s.unit(0))
		move, _ := s.Decision.Find(rules.Move)
		run, _ := s.Decision.Find(rules.Run)
		want(t, warriors, [2]table.Dist{move.Reach, run.Reach}, [2]table.Dist{table.Inches(inches[0]), table.Inches(inches[1])})
	}
}

func TestASquadMovesInFormation(t *testing.T) {
	s := pose(t, ours(10, 10, fiveMarines), theirs(60, 40, warrior))
	s.moves(0, at(40, 13), pace)
	for i, m := range s.models(0) {
		wantNear(t, "place", m.At, at(16, 10+1.5*float64(i)))
	}
}

func TestDifficultTerrainAllowsTheHigherOfTwoDice(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(60, 40, warrior))
	s.terrain(table.Woods, at(12, 5), at(20, 15))
	s.moves(0, at(40, 10), pace, 2, 4)
	wantNear(t, "place", s.first(0).At, at(14, 10))
}

func TestAMoveStopsAnInchFromTheEnemy(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(14, 10, warrior))
	s.moves(0, at(14, 10), pace)
	wantNear(t, "place", s.first(0).At, at(12, 10))
	want(t, "within an inch", s.first(0).Within(s.first(1), table.Inch), false)
}

func TestJumpPacksAndSkimmersCrossTerrainWithoutARoll(t *testing.T) {
	for _, warriors := range []string{"{type: scourge}", ravager} {
		s := pose(t, ours(10, 10, warriors), theirs(60, 40, warrior))
		s.terrain(table.Building, at(13, 0), at(15, 30))
		s.terrain(table.Woods, at(16, 0), at(30, 30))
		s.moves(0, at(40, 10), cruising)
		wantNear(t, warriors, s.first(0).At, at(22, 10))
	}
}

func TestASquadKeepsCoherencyRoundABuilding(t *testing.T) {
	s := pose(t, ours(10, 10, "{type: warrior, count: 10}"), theirs(60, 40, warrior))
	s.terrain(table.Building, at(12, 13), at(18, 20))
	for range 6 {
		s.moves(0, at(30, 16), pace)
		var bases []table.Base
		for _, m := range s.models(0) {
			want(t, "has room", s.Table.Free(m.Base(), bases), true)
			bases = append(bases, m.Base())
		}
		want(t, "coherent", coherent(bases), true)
	}
	want(t, "got past", s.unit(0).Extent.At.X > 24*table.Inch, true)
}

func TestFleetMovesAD6InsteadOfShooting(t *testing.T) {
	s := pose(t, ours(10, 10, warrior), ours(10, 20, "{type: scourge}"), ours(10, 30, marine), theirs(60, 40, marine))
	for i, fleet := range []bool{true, false, false} {
		s.askShoot(s.unit(i))
		_, offered := s.Decision.Find(rules.Run)
		want(t, s.first(i).Name+" is fleet", offered, fleet)
	}
	s.rolling(func() { s.fleet(s.unit(0), at(40, 10)) }, 5)
	wantNear(t, "place", s.first(0).At, at(15, 10))
}

func TestReservesArriveOnAnEverEasierRoll(t *testing.T) {
	s := pose(t, ours(0, 0, "{type: terminator}"), theirs(60, 40, warrior))
	arrive := func() { s.askArrival(s.unit(0)) }
	s.rolling(arrive)
	for turn, need := range map[int]int{2: 4, 3: 3, 4: 2, 7: 2} {
		s.Turn = turn
		s.CloseDecision()
		s.rolling(arrive, need-1)
		want(t, "arrives on one less", s.waiting(), false)
		s.rolling(arrive, need)
		want(t, "question", s.Decision.Question, rules.AskDeepStrike)
	}
}

func TestADeepStrikeIsOnTargetOneTimeInThree(t *testing.T) {
	s := pose(t, ours(0, 0, "{type: terminator}"), ours(0, 0, "{type: terminator}"), theirs(60, 40, warrior))
	s.rolling(func() { s.deepStrike(s.unit(0), at(10, 10)) }, 5)
	want(t, "place after a hit", s.first(0).At, at(10, 10))
	s.rolling(func() { s.deepStrike(s.unit(1), at(30, 20)) }, 4, 3, 4)
	want(t, "scatter", s.first(1).At.To(at(30, 20)).String(), `7"`)
}

func TestDeepStrikersMayShootButNotMoveOrAssault(t *testing.T) {
	s := pose(t, ours(0, 0, "{type: terminator}"), theirs(14, 10, warrior))
	s.rolling(func() { s.deepStrike(s.unit(0), at(10, 10)) }, 6)
	s.askMove(s.unit(0))
	want(t, "may move", s.waiting(), false)
	wantUnits(t, "charges", s.offers(s.askCharge, 0))
	wantUnits(t, "shots", s.offers(s.askShoot, 0), 1)
}

func TestModelsThatLandOffTheTableOrByTheEnemyAreLost(t *testing.T) {
	const seven = "{type: terminator, count: 7}"
	s := pose(t, ours(0, 0, seven), ours(0, 0, seven), theirs(33, 20, warrior))
	s.rolling(func() { s.deepStrike(s.unit(0), at(10, 1)) }, 6)
	want(t, "left by the edge", s.unit(0).Left, 5)
	s.rolling(func() { s.deepStrike(s.unit(1), at(30, 20)) }, 6)
	want(t, "left by the enemy", s.unit(1).Left, 6)
}

func TestTheGameGoesOnAfterTurnFourOnAnEverHarderRoll(t *testing.T) {
	ends := func(turn int, faces ...int) bool {
		s := pose(t, ours(10, 10, marine), theirs(60, 40, warrior))
		s.Turn, s.Active = turn, 1
		s.rolling(s.endTurn, faces...)
		return s.Phase == rules.Over
	}
	want(t, "ends after turn 3", ends(3), false)
	for turn := 4; turn <= 8; turn++ {
		want(t, "ends on the roll needed", ends(turn, turn-2), false)
		want(t, "ends on one less", ends(turn, turn-3), true)
	}
	want(t, "ends after turn 9", ends(9), true)
}

func TestATurnIsMoveThenShootThenAssault(t *testing.T) {
	s := pose(t, ours(10, 10, marine), theirs(14, 10, marine))
	s.Play(0)
	s.Advance()
	for _, seat := range []rules.Seat{0, 1, 0} {
		for _, q := range []rules.Question{rules.AskMove, rules.AskShoot, rules.AskCharge} {
			want(t, "question", s.Decision.Question, q)
			want(t, "seat", s.ToAct(), seat)
			want(t, "error", s.Apply(rules.Action{Kind: rules.Hold}, nil), nil)
		}
	}
}

func TestWipingOutASideEndsTheGameAndReservesAreLost(t *testing.T) {
	s := pose(t, ours(10, 10, marine), ours(0, 0, "{type: terminator}"), theirs(14, 10, warrior))
	s.kill(2, 1)
	s.Play(0)
	s.Advance()
	want(t, "phase", s.Phase, rules.Over)
	want(t, "the reserve", s.first(1).Status, rules.OutOfAction)
}

func TestDeepStrikersLandInCoherencyBesideAWall(t *testing.T) {
	for x := 29.0; x < 33; x += 0.25 {
		s := pose(t, ours(0, 0, "{type: scourge, count: 12}"), theirs(60, 40, warrior))
		s.terrain(table.Building, at(30, 10), at(32, 30))
		s.rolling(func() { s.deepStrike(s.unit(0), at(x, 20)) }, 6)
		want(t, "in coherency", s.whole(0), true)
		want(t, "left", s.unit(0).Left, 12)
	}
}
