package squad

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestTheFasterAVehicleGoesTheFewerGunsItFires(t *testing.T) {
	const walker = "{type: dreadnought, gear: [lascannon, lascannon, lascannon]}"
	const tank = "{name: Tank, profile: {bs: 4}, armour: [11, 11, 10], gear: [lascannon, lascannon, lascannon]}"
	for _, c := range []struct {
		vehicle      string
		inches, guns int
	}{
		{tank, 0, 3}, {tank, 6, 1}, {tank, 7, 0}, {walker, 0, 3}, {walker, 6, 2},
		{ravager, 6, 3}, {ravager, 7, 1}, {ravager, 12, 1}, {ravager, 13, 0},
	} {
		s := pose(t, ours(10, 10, c.vehicle), theirs(40, 10, marine))
		s.moves(0, at(10+float64(c.inches), 10), flatOut)
		s.shoots(0, 1, repeat(c.guns, 2)...)
	}
}

func TestAShotMeetsTheArmourOfTheSideThatItComesFrom(t *testing.T) {
	for from, need := range map[table.Point]int{at(10, 20): 3, at(30, 5): 4, at(50, 20): 2} {
		s := pose(t, posed{0, from, lancer}, theirs(30, 20, rhino))
		s.shoots(0, 1, 3, 1)
		want(t, "roll to glance", s.rolls(penetrationTest)[0].Need, need)
	}
}

func TestALanceCountsArmourAboveTwelveAsTwelve(t *testing.T) {
	s := pose(t, ours(10, 10, lancer), theirs(30, 10, "{name: Fortress, profile: {bs: 4}, armour: [14, 14, 14]}"))
	s.shoots(0, 1, 3, 3)
	want(t, "roll to glance", s.rolls(penetrationTest)[0].Need, 4)
}

func TestAMeltagunAddsADieAtHalfRange(t *testing.T) {
	const melta = "{type: veteran, gear: [meltagun]}"
	pose(t, ours(21, 10, melta), theirs(30, 10, rhino)).shoots(0, 1, 3, 2)
	s := pose(t, ours(22, 10, melta), theirs(30, 10, rhino))
	s.shoots(0, 1, 3, 2, 2, 4)
	want(t, "left", s.unit(1).Left, 0)
}

// state names what has become of a vehicle.
func (s *scene) state(i int) string {
	switch m := s.first(i); {
	case len(s.rolls(explosionTest)) > 0:
		return "explodes"
	case !m.OnTable():
		return "destroyed"
	case s.unit(i).LostGuns != 0:
		return "weapon"
	case m.Has(rules.Immobilised):
		return "immobilised"
	case m.Has(rules.Stalled):
		return "stunned"
	case m.Has(rules.Shaken):
		return "shaken"
	}
	return "unharmed"
}

func TestTheDamageCharts(t *testing.T) {
	for _, c := range []struct {
		name, vehicle string
		speed         rules.Condition
		penetration   int
		results       [6]string
	}{
		{"glancing", rhino, 0, 3, [6]string{"shaken", "shaken", "stunned", "immobilised", "weapon", "destroyed"}},
		{"penetrating", rhino, 0, 4, [6]string{"stunned", "immobilised", "weapon", "destroyed", "destroyed", "explodes"}},
		{"open-topped", ravager, 0, 4, [6]string{"immobilised", "weapon", "destroyed", "destroyed", "explodes", "explodes"}},
		{"fast skimmer", ravager, rules.Ran, 6, [6]string{"shaken", "stunned", "destroyed", "weapon", "destroyed", "destroyed"}},
	} {
		for i, result := range c.results {
			s := pose(t, ours(10, 10, lancer), theirs(30, 10, c.vehicle))
			s.mark(s.unit(1), c.speed, 0)
			faces := []int{3, c.penetration, i + 1}
			if result == "explodes" {
				faces = append(faces, 6)
			}
			s.shoots(0, 1, faces...)
			want(t, c.name, s.state(1), result)
		}
	}
}

func TestAnExplosionWoundsThoseWithinAD6OnFourUp(t *testing.T) {
	s := pose(t, ours(10, 10, lancer), theirs(30, 10, rhino), theirs(30, 13, "{type: warrior, count: 4}"))
	s.shoots(0, 1, 3, 6, 6, 3, 4, 4, 3)
	want(t, "rolls to wound", len(s.rolls(explosionWound)), 2)
	want(t, "left", s.unit(2).Left, 3)
}

func TestALostWeaponIsTheStrongestAndFiresNoMore(t *testing.T) {
	s := pose(t, ours(10, 10, lancer), theirs(30, 10, rhino))
	s.shoots(0, 1, 3, 4, 3)
	s.shoots(1, 0, 1, 1, 1)
}

func TestAStunnedVehicleMissesOneTurn(t *testing.T) {
	s := pose(t, ours(10, 10, rhino), theirs(30, 10, warrior))
	s.suffer(s.unit(0), stalled)
	s.Play(0)
	s.Advance()
	for s.ToAct() == 1 {
		want(t, "error", s.Apply(rules.Action{Kind: rules.Hold}, nil), nil)
	}
	want(t, "turn of its first decision", s.Turn, 3) // the scene begins in turn 1, and Play opens turn 2
	want(t, "question", s.Decision.Question, rules.AskMove)
}

func TestHittingAVehicleInMeleeDependsOnItsSpeed(t *testing.T) {
	for _, c := range []struct {
		vehicle string
		speed   rules.Condition
		need    int
	}{
		{rhino, 0, 1}, {rhino, rules.Moved, 4}, {rhino, rules.Moved | rules.Ran, 6},
		{ravager, 0, 6}, {ravager, rules.Immobilised, 1}, {dreadnought, 0, 4},
	} {
		s := pose(t, ours(10, 10, marine), theirs(30, 10, c.vehicle))
		s.mark(s.unit(1), c.speed, 0)
		want(t, c.vehicle, meleeNeed(s.first(0), s.first(1)), c.need)
	}
}

func TestATankIsNotLockedInCombat(t *testing.T) {
	s := pose(t, ours(35, 10, marine), theirs(30, 10, rhino))
	s.rolling(func() { s.charge(s.unit(0), s.unit(1)) })
	s.fights(0, 6, 1, 5)
	want(t, "state", s.state(1), "shaken")
	s.moves(1, at(20, 10), pace)
	wantNear(t, "place", s.first(1).At, at(24, 10))
	want(t, "engaged", s.first(0).Has(rules.Engaged), false)
}

func TestAWalkerFightsAtStrengthTenAndNeverFlees(t *testing.T) {
	s := pose(t, ours(10, 10, dreadnought), theirs(11.75, 10, "{type: chaos lord, gear: [power fist]}"))
	s.fights(0, 1, 1, 1, 3, 4, 1, 1, 1)
	want(t, "state after losing", s.state(0), "shaken")
	want(t, "engaged", s.first(0).Has(rules.Engaged), true)
	s.fought = 0
	s.fights(0, 5, 2)
	want(t, "strength", s.rolls(rules.Wound)[0].Strength, 10)
	want(t, "left", s.unit(1).Left, 0)
}
