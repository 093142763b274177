package assassin

import (
	"math"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

func TestTheKnifeKillsAWholeTentInSilenceOn4(t *testing.T) {
	n := start(t, byTheTents(), 1)
	n.load(4)
	n.aim(Raid, troopPiece)
	n.check("all three die unheard", n.count(rules.OutOfAction) == 3 && n.quiet())
	n.passTo(rules.AskMove)
	n.check("that was his one tent of the turn", n.Turn == 2 && len(n.rolls(knifeTest)) == 1)
}

func TestABotchedRaidLeavesAsManySurvivorsAsTheRoll(t *testing.T) {
	for roll := 1; roll <= 3; roll++ {
		n := start(t, byTheTents(), 1)
		n.load(roll)
		n.raid(troopPiece, n.assassin().WalkReach())
		survivors := slices.DeleteFunc(slices.Clone(n.Models), func(m rules.Model) bool {
			return !m.Has(rules.Dazed) || !m.Has(rules.Engaged) || !m.Touches(n.assassin())
		})
		n.check("they wake against him", len(survivors) == roll && n.count(rules.OutOfAction) == 3-roll && n.cause == botched)
	}
}

func TestATentMustBeWithinAWalk(t *testing.T) {
	for x, want := range map[float64]bool{4: true, 3.9: false} {
		n := start(t, posed(spotAt(x, 12), spotAt(22, 2)), 1)
		n.check("he may enter just when he can walk there", n.offered(Raid) == want)
	}
}

func TestNoTentIsEnteredAfterTheAlarm(t *testing.T) {
	c := byTheTents()
	c.AlarmTurn = 1
	n := start(t, c, 1)
	n.passTo(rules.AskMove)
	n.check("the tents are closed to him", n.Decision.Actor == n.assassinID && !n.offered(Raid))
}

func TestTheGeneralWakesAsHeIsChargedAndIsDazedForThatRoundOnly(t *testing.T) {
	n := start(t, byTheTents(), 1)
	// Four attacks, of which one hits, wounds and is saved by the shield alone. Then half the General's four.
	n.load(3, 1, 1, 1, 4, 6, 1, 1)
	n.aim(Raid, generalsPiece)
	var needs []int
	for _, e := range slices.Concat(n.rolls(rules.MeleeHit), n.rolls(rules.Save)) {
		needs = append(needs, e.Need)
	}
	if want := []int{3, 3, 3, 3, 4, 4, 6}; !slices.Equal(needs, want) {
		t.Errorf("the rolls needed %v, want %v", needs, want)
	}
	n.check("the alarm is up and his head is clear", n.cause == generalAttacked && !n.general().Has(rules.Dazed))
}

func TestARaidOnTheGeneralKillsHimAsOftenAsItsPreviewSays(t *testing.T) {
	const raids = 2000
	n, slain := start(t, byTheTents(), 1), 0.0
	odds := Preview(n.view(Attacker), rules.Action{Kind: Raid, Target: generalsPiece}).Odds
	for seed := range uint64(raids) {
		n = start(t, byTheTents(), seed)
		if n.aim(Raid, generalsPiece); n.general().Status == rules.OutOfAction {
			slain++
		}
	}
	if odds.Dealt == nil || odds.Taken == nil || math.Abs(slain/raids-odds.Dealt.OutOfAction) > 0.03 {
		t.Errorf("he died in %.3f of the raids, and the preview has %+v", slain/raids, odds.Dealt)
	}
}

func TestAnotherRaceHasNoKnifeAndFightsTheSleepers(t *testing.T) {
	c := byTheTents()
	c.Forces[0].Warriors[0].Type = "paladin"
	c.Forces[0].Warriors[0].At = []rules.Spot{*spotAt(8, 17)}
	c.Forces[1].Warriors[2].Count = nil
	for injury, quiet := range map[int]bool{5: true, 1: false} {
		n := start(t, c, 1)
		n.load(3, 1, 1, 3, injury)
		n.aim(Raid, troopPiece)
		n.check("only a kill keeps the camp asleep", len(n.rolls(knifeTest)) == 0 && n.quiet() == quiet)
	}
}

func TestASentryMustDieAtOnceOrTheAlarmSounds(t *testing.T) {
	for sentence, c := range map[string]struct {
		question rules.Question
		kind     rules.Kind
		dice     []int
		quiet    bool
	}{
		"cut down":     {rules.AskCharge, rules.Charge, []int{3, 1, 1, 1, 3, 5}, true},
		"only stunned": {rules.AskCharge, rules.Charge, []int{3, 1, 1, 1, 3, 4}, false},
		"shot dead":    {rules.AskShoot, rules.Shoot, []int{2, 3, 1, 5}, true},
		"missed":       {rules.AskShoot, rules.Shoot, []int{1}, false},
	} {
		t.Run(sentence, func(t *testing.T) {
			n := start(t, posed(spotAt(6, 2), spotAt(2, 2)), 1)
			n.passTo(c.question)
			n.load(c.dice...)
			n.aim(c.kind, sentry)
			n.check("the alarm sounds just when it should", n.quiet() == c.quiet)
			n.check("the defender can miss a sentry", (n.view(Defender).Models[sentry].Status == rules.OutOfAction) == c.quiet)
		})
	}
}

func TestAfterTheAlarmComeTheTraineesThenTheSentriesThenTheSleepers(t *testing.T) {
	n := start(t, byTheTents(), 1)
	n.load(1, 1, 1, 1, 1, 1)
	n.aim(Raid, generalsPiece)
	n.check("a trainee may enter in the same turn", n.Decision.Question == AskEnter && n.Turn == 1 && n.Active == Attacker)
	n.act(rules.Place, rules.None, at(1, 14))
	n.check("he starts from the very edge", n.Models[trainee].At == at(0.5, 14))
	n.aim(rules.Charge, n.generalID)
	n.check("he has charged", n.Models[trainee].Has(rules.Charged))
	n.check("the sentry moves while the troops sleep", n.Decision.Actor == sentry && n.offered(rules.Run) && n.count(rules.Asleep) == 3)
	n.aim(rules.Hold, rules.None)
	n.check("then they wake, and may act", n.count(rules.Asleep) == 0 && n.Decision.Actor >= firstAbed)
}

func TestWhenHeIsSpottedTheTraineesEnterInHisNextMovementPhaseOrLater(t *testing.T) {
	n := start(t, byTheTents(), 1)
	n.load(4)
	n.passTo(AskPatrol)
	n.soundAlarm(spotted, n.assassin().At)
	for turn := 2; turn <= 3; turn++ {
		n.aim(rules.Hold, rules.None)
		n.passTo(AskEnter)
		n.check("they are asked before he moves", n.Turn == turn && !n.assassin().Has(rules.Acted))
	}
}

func TestSleepersWakeDazedForOneTurnAndWithoutArmour(t *testing.T) {
	c := posed(spotAt(1, 1), spotAt(22, 2))
	c.AlarmTurn = 1
	n := start(t, c, 1)
	n.passUntil(func() bool { return n.Decision.Actor == n.generalID })
	if got, want := n.general().Stats(), (rules.Profile{M: 2, WS: 3, BS: 2, S: 2, T: 4, W: 3, I: 3, A: 2, Ld: 5}); got != want {
		t.Errorf("dazed, the General is %+v, want %+v", got, want)
	}
	n.passTo(AskEnter)
	star := &n.assassin().Missiles[0]
	n.check("next turn he is himself", n.general().Stats() == n.general().Profile)
	n.check("he has only his shield, unlike the sentry", warband.SaveNeed(n.general(), star, 3) == 6 && warband.SaveNeed(&n.Models[firstAbed], star, 3) == 6 && warband.SaveNeed(&n.Models[sentry], star, 3) == 5)
}

func TestNobodyTakesARoutTest(t *testing.T) {
	n := start(t, byTheTents(), 1)
	n.load(6)
	n.aim(Raid, troopPiece)
	n.soundAlarm(forced, n.assassin().At)
	n.passUntil(func() bool { return n.Decision.Question == rules.AskRout })
	n.check("the game runs to its limit", n.Turn == n.TurnLimit && len(n.rolls(rules.Leadership)) == 0)
}

func TestASleeperWithNoRoomToFightCriesOut(t *testing.T) {
	c := posed(spotAt(10.5, 17), spotAt(22, 2))
	c.Forces[0].Warriors[0].Type = "paladin"
	c.Table.Pieces = append(c.Table.Pieces, piece("wall", 10, 18, 2, 1), piece("wall", 10, 16, 2, 1), piece("wall", 9.5, 17, 1, 1))
	n := start(t, c, 1)
	n.aim(Raid, troopPiece)
	n.check("nobody reaches him, and the alarm is up", !n.assassin().Has(rules.Engaged) && n.cause == botched)
}

func TestASpellRaisesTheAlarmEvenIfItFails(t *testing.T) {
	c := byTheTents()
	c.Forces[0].Warriors[0].Spells = []string{"word of pain", "death vision"}
	n := start(t, c, 1)
	n.passTo(rules.AskCast)
	n.check("sleepers in their tents are beyond a spell", len(n.Decision.Options) == 2 && n.Decision.Options[1].Target == 1)
	n.load(1, 1)
	n.aim(rules.Cast, 1)
	n.check("the camp is awake", n.cause == chanted && n.view(Defender).Models[n.assassinID].Status == rules.Standing)
}

func TestWhoeverOutlivesABlastRaisesTheAlarm(t *testing.T) {
	c := posed(spotAt(2, 2), spotAt(6, 2))
	c.Sentries, c.Forces[0].Warriors[0].Gear = 2, []string{"blunderbuss"}
	c.Forces[1].Warriors = append(c.Forces[1].Warriors, rules.Warrior{Type: "peasant bowman", At: []rules.Spot{*spotAt(8, 2)}})
	c.Forces[1].Warriors[1].Type = "peasant bowman"
	n := start(t, c, 1)
	n.passTo(rules.AskShoot)
	n.load(4, 6, 4, 1)
	n.aim(rules.Shoot, sentry)
	n.check("the second sentry cries out", n.Models[sentry].Status == rules.OutOfAction && n.cause == botched)
}
