package assassin

import (
	"reflect"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
)

func TestTheFourVictoryLevelsAndTheirAftermath(t *testing.T) {
	const short, inspired = "the defender is short of characters", "the General lends his Leadership within 18 inches"
	const free, none = "the attacker fields an Assassin for free", "the attacker can field no Assassin"
	type fate struct {
		general bool
		status  rules.Status
	}
	kill, escape, die := fate{true, rules.OutOfAction}, fate{false, rules.Escaped}, fate{false, rules.OutOfAction}
	for sentence, c := range map[string]struct {
		fates     []fate
		words     string
		attacker  int16
		aftermath []string
	}{
		"he kills and escapes":           {[]fate{kill, escape}, "attacker major victory", rules.Win, []string{short, free}},
		"he kills and dies":              {[]fate{kill, die}, "attacker minor victory", rules.Win * 3 / 4, []string{none}},
		"he kills and is still there":    {[]fate{kill}, "attacker minor victory", rules.Win * 3 / 4, []string{}},
		"he leaves the kill to trainees": {[]fate{escape, kill}, "attacker minor victory", rules.Win * 3 / 4, []string{free}},
		"he gives up":                    {[]fate{escape}, "defender minor victory", -rules.Win * 3 / 4, []string{inspired, free}},
		"time runs out":                  {nil, "defender minor victory", -rules.Win * 3 / 4, []string{inspired}},
		"he dies, and the General lives": {[]fate{die}, "defender major victory", -rules.Win, []string{inspired, none}},
		"he dies, and the General flees": {[]fate{{true, rules.Fled}, die}, "defender major victory", -rules.Win, []string{inspired, none}},
	} {
		t.Run(sentence, func(t *testing.T) {
			config := byTheTents()
			config.AlarmTurn, config.MinorVictory = 1, new(0.75)
			n := start(t, config, 1)
			for _, f := range c.fates {
				m := n.assassin()
				if f.general {
					m = n.general()
				}
				n.Remove(m, f.status, nil)
			}
			n.passUntil(func() bool { return false })
			o := n.Outcome()
			if o.Words != c.words || o.Returns[Attacker] != c.attacker || o.Returns[Defender] != -c.attacker || !reflect.DeepEqual(o.Details["aftermath"], c.aftermath) {
				t.Errorf("got %+v", o)
			}
		})
	}
}

func TestTheGameEndsOnlyWhenItsResultCannotChange(t *testing.T) {
	c := posed(spotAt(1, 1), spotAt(22, 22))
	n := start(t, c, 1)
	n.aim(rules.Leave, rules.None)
	n.check("with no alarm the trainees never come", n.ToAct() == rules.Nobody && n.Outcome().Details["alarm"] == "none")

	c.AlarmTurn = 1
	n = start(t, c, 1)
	n.passTo(rules.AskMove)
	n.aim(rules.Leave, rules.None)
	n.check("after one they still might", n.ToAct() == Defender)
	n.passUntil(func() bool { return n.ToAct() == Defender && n.offered(rules.Leave) })
	n.check("no defender may ever leave", n.ToAct() == rules.Nobody)
}

// heard returns the events that a seat has been told of.
func (n *night) heard(seat rules.Seat) []rules.Event {
	return slices.DeleteFunc(slices.Clone(n.log.Events), func(e rules.Event) bool { return !e.Audience.Has(seat) })
}

func TestTheDefenderCannotTellARaidFromStandingStill(t *testing.T) {
	for _, open := range []bool{false, true} {
		c := byTheTents()
		c.OpenTable = open
		raid, wait := start(t, c, 1), start(t, c, 1)
		raid.load(6, 4)
		raid.aim(Raid, troopPiece)
		wait.load(4)
		wait.aim(rules.Hold, rules.None)
		raid.check("the games differ", raid.count(rules.Asleep) != wait.count(rules.Asleep))
		alike := reflect.DeepEqual(raid.view(Defender), wait.view(Defender)) && reflect.DeepEqual(raid.heard(Defender), wait.heard(Defender))
		raid.check("they look alike unless the table is open", alike != open)
	}
}

func TestResamplingKeepsTheDefendersViewAndForgetsTheTruth(t *testing.T) {
	for _, question := range []rules.Question{AskPatrol, rules.AskMove} {
		places := map[any]bool{}
		for seed := range uint64(20) {
			raid, wait := start(t, byTheTents(), 1), start(t, byTheTents(), 1)
			raid.load(6, 4)
			raid.aim(Raid, troopPiece)
			wait.load(4)
			wait.aim(rules.Hold, rules.None)
			raid.passTo(question)
			wait.passTo(question)
			before := raid.view(Defender)
			raid.Resample(Defender, seed)
			wait.Resample(Defender, seed)
			raid.check("his view stays", reflect.DeepEqual(before, raid.view(Defender)))
			raid.check("both games become the same", reflect.DeepEqual(raid.view(rules.Referee), wait.view(rules.Referee)))
			places[raid.assassin().At] = true
		}
		if len(places) < 15 {
			t.Errorf("20 samples put the Assassin in %d places", len(places))
		}
	}
}

func TestResamplingKeepsTheDefendersViewOfAnAssassinWithNoWillOfHisOwn(t *testing.T) {
	for _, madness := range []string{"stupidity", "frenzy"} {
		c := posed(spotAt(2, 22), spotAt(22, 2))
		c.Forces[Attacker].Warriors[0].Skills = []string{madness}
		for seed := range uint64(200) {
			n := start(t, c, seed)
			if n.Active != Attacker {
				continue
			}
			n.Turn = 4 // by when he could be anywhere
			before := n.view(Defender)
			n.Resample(Defender, seed)
			n.check("the view stays despite "+madness, reflect.DeepEqual(before, n.view(Defender)))
		}
	}
}

func TestByDefaultALongShotIsWorthMoreThanLosingSafely(t *testing.T) {
	const chance = 0.05 // of a minor victory, by an Assassin who dies otherwise
	if minor := *defaults().MinorVictory; chance*minor-(1-chance) <= -minor {
		t.Errorf("with a minor victory worth %v, giving up pays better", minor)
	}
}
