package assassination

import (
	"fmt"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// archer is 10 inches south of the guard, and hits him on 4+.
const archer = "{type: warrior, gear: [bow], at: [40, 29]}"

// shoot plays on to the first assassin's hidden shot, and fires it at the target with loaded dice.
func (s *scene) shoot(faces ...int) {
	s.t.Helper()
	s.passTo(rules.AskShoot, s.chitOf(0))
	s.roll(faces...)
	s.act(rules.Shoot, s.target)
}

func TestAChitThatChargesIsRevealed(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [40, 30]}", defenders: guard})
	s.passTo(rules.AskCharge, s.chitOf(0))
	s.act(rules.Charge, s.target)
	v := s.viewOf(Defender)
	want(t, "charged into contact", v.Models[0].Has(rules.Charged) && v.Models[0].Touches(&v.Models[s.target]), true)
	want(t, "his chit", s.chitOf(0).Status, rules.Absent)
	want(t, "the threatened defender", Threatened(v).ID, s.target)
}

func TestAChitsChargeCanBeIntercepted(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [40, 30]}", defenders: guard + ", {type: warrior, at: [42, 36]}"})
	s.act(rules.Charge, s.target)
	want(t, "question", s.Decision.Question, rules.AskIntercept)
}

func TestAHiddenAssassinIsAskedWheneverHeMightActForAllTheDefenderKnows(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, gear: [bow], at: [1, 1]}", defenders: guard, decoys: []string{"[40, 34]"}})
	for _, q := range []rules.Question{rules.AskCharge, rules.AskShoot} {
		s.passTo(q, s.chitOf(0))
		want(t, "turn and options", []int{s.Turn, len(s.Decision.Options)}, []int{1, 1})
	}
}

func TestASpottedShooterLoosesTheShotThatHeChose(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, gear: [bow, blunderbuss], at: [40, 29]}", defenders: guard})
	s.shoot(6, 1)
	want(t, "rolls to hit, which a blunderbuss does not make", s.needs(rules.ShootHit), []int{4})
	want(t, "what he has used up", s.Models[0].Spent, 0)
}

func TestHiddenFireIsSpottedOnFourOrMore(t *testing.T) {
	for face := 1; face <= 6; face++ {
		s := pose(t, stage{attackers: archer, defenders: guard})
		s.shoot(face, 1)
		want(t, "needs", append(s.needs(hiddenFireTest), s.needs(rules.ShootHit)...), []int{4, 4})
		want(t, fmt.Sprint("revealed on a ", face), s.Models[0].OnTable(), face >= 4)
	}
}

func TestThereIsOneFreeRollForEachShotHoweverManyWatch(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, gear: [sling], at: [40, 30]}", defenders: guard + ", {type: warrior, count: 2, at: [[44, 44], [36, 44]]}"})
	s.shoot(1, 1, 1, 1)
	want(t, "shots", len(s.needs(rules.ShootHit)), 2)
	want(t, "free rolls", len(s.needs(hiddenFireTest)), 2)
}

func TestThereIsNoFreeRollUnlessAStandingDefenderSeesTheChit(t *testing.T) {
	s := pose(t, stage{attackers: archer, defenders: guard, terrain: "{kind: building, at: [60, 40], size: [4, 20]}"})
	s.defenders()[0].Status = rules.KnockedDown
	s.shoot(1)
	want(t, "free rolls", s.needs(hiddenFireTest), nil)
}

func TestOfAHiddenShotTheDefenderLearnsOnlyItsBearingAndEffect(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, gear: [bow], at: [33, 32]}", defenders: guard})
	s.shoot(3, 5, 5, 3) // unspotted, hit, wounded, stunned
	want(t, "events", s.toldTo(Defender)[:4], []rules.EventType{"hidden_shot", rules.Marked, rules.Wounded, rules.Became})
	for _, e := range s.log.Events {
		if e.Audience.Has(Defender) && (e.Type == rules.Rolled || e.Model == 0 || e.Model == s.chitOf(0).ID || e.Target != rules.None) {
			t.Errorf("the defender is told %+v", e)
		}
	}
	want(t, "markers", s.viewOf(Defender).Markers,
		[]rules.Marker{{Kind: ShotBearing, Model: s.target, Facing: table.West + 32, Turn: 1, At: at(40, 40)}})
}

func TestThereAreEightBearingsOfEqualWidth(t *testing.T) {
	widths := map[table.Angle]int{}
	for a := range 256 {
		point := compassPoint(table.Angle(a))
		if widths[point]++; point.Apart(table.Angle(a)) > 16 {
			t.Errorf("%d is given as %d", a, point)
		}
	}
	want(t, "widths", widths, map[table.Angle]int{0: 32, 32: 32, 64: 32, 96: 32, 128: 32, 160: 32, 192: 32, 224: 32})
}

func TestHiddenFireObeysTheClosestTargetRule(t *testing.T) {
	s := pose(t, stage{attackers: archer, defenders: guard + ", {type: warrior, at: [44, 38]}"})
	s.passTo(rules.AskShoot, s.chitOf(0))
	want(t, "may shoot the farther, the closer", []bool{s.offers(rules.Shoot, s.target), s.offers(rules.Shoot, s.target+1)}, []bool{false, true})
}

func TestAChitShootsAtAPenaltyAfterAWalkAndNotAtAllAfterARun(t *testing.T) {
	s := pose(t, stage{attackers: archer, defenders: guard})
	s.move(s.chitOf(0), rules.Move, 40, 30)
	s.shoot(1, 1)
	want(t, "needs", s.needs(rules.ShootHit), []int{5})

	s = pose(t, stage{attackers: archer, defenders: guard, decoys: []string{"[30, 29]"}})
	s.move(s.chitOf(0), rules.Run, 45, 29)
	s.passTo(rules.AskShoot, s.chitOf(0))
	want(t, "turn, and may shoot", fmt.Sprint(s.Turn, s.offers(rules.Shoot, s.target)), "1 false")
}

func TestAHiddenPistolMustReloadAndTheDefenderIsNotTold(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, gear: [pistol], at: [40, 34]}", defenders: guard})
	s.shoot(1, 1, 1, 1)
	want(t, "seen to reload", s.viewOf(Defender).Models[0].Has(rules.Reloading), false)
	for _, may := range []bool{false, true} {
		s.passTo(rules.AskShoot, s.chitOf(0))
		want(t, fmt.Sprint("may shoot in turn ", s.Turn), s.offers(rules.Shoot, s.target), may)
		s.act(rules.Hold, rules.None)
	}
}

func TestAHiddenAssassinFindsAHiderWithoutSayingSo(t *testing.T) {
	// A Verminkin's Initiative is 4.
	for y, found := range map[float64]bool{35: true, 34.9: false} {
		s := pose(t, stage{
			attackers: fmt.Sprintf("{type: verminkin, at: [40, %v]}", y), defenders: guard,
			terrain: "{kind: bushes, at: [40, 40], size: [3, 3]}",
		})
		s.move(&s.defenders()[0], rules.Hide, 40, 40)
		s.watch(1)
		want(t, "may charge", s.offers(rules.Charge, s.target), found)
		want(t, "still hiding", s.defenders()[0].Has(rules.Hiding), true)
	}
}

func TestACasterUnderAChitIsAlwaysAskedAndShowsHimselfByCasting(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, spells: [gnawdoom], at: [1, 1]}", defenders: guard})
	s.passTo(rules.AskCast, s.chitOf(0))
	want(t, "far from anyone, his options", len(s.Decision.Options), 1)

	s = pose(t, stage{attackers: "{type: warrior, spells: [gnawdoom], gear: [bow], at: [40, 33]}", defenders: guard})
	s.passTo(rules.AskCast, s.chitOf(0))
	s.roll(1, 1)
	s.act(rules.Cast, 0)
	want(t, "the roll, and no shot after it", [][]int{s.needs("casting"), s.needs(rules.ShootHit)}, [][]int{{7}, nil})
	want(t, "what the defender sees", s.viewOf(Defender).Models[0].Status, rules.Standing)
	want(t, "whose turn", s.Active, Defender)
}

func TestAHiddenAssassinKeepsBackWhatWorksOnce(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, gear: [blunderbuss], at: [40, 29]}", defenders: guard})
	s.passTo(rules.AskShoot, s.chitOf(0))
	want(t, "a shot", s.offers(rules.Shoot, s.target), false)
}
