package warband

import (
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
)

var _ = configs.Ship("bare", "bare", "forces: []")

// defined reads a config with forces and definitions, and returns its first warrior.
func defined(text string) (*rules.Card, error) {
	var c struct {
		Define []rules.Ability `yaml:"define"`
		Forces []rules.Warband `yaml:"forces"`
	}
	doc, err := configs.Parse("my.yaml", []byte(text+"\nscenario: bare"))
	if err != nil {
		return nil, err
	}
	var rosters []*Roster
	if err := doc.Decode(&c, func() (err error) { rosters, err = MusterAll(c.Forces, Mordheim, c.Define...); return err }); err != nil {
		return nil, err
	}
	return rosters[0].Cards[0], nil
}

func TestAConfigAndAForceDefineGearAndSkillsOfTheirOwn(t *testing.T) {
	card, err := defined(`
define:
  - {name: Rapier, kind: melee, is: sword, pierce: -1, effects: [{moment: attacks, when: first_round, add: +1}]}
forces:
  - define: [{name: Giant Killer, kind: skill, effects: [{moment: wound, with: Swords, foe: large, reroll: true}]}]
    warriors: [{type: warrior, gear: [rapiers], skills: [giant killer]}]`)
	if err != nil {
		t.Fatal(err)
	}
	s := newStage(t)
	m, o := s.duel(plain, kit("rat ogre"))
	m.Card, m.Conditions = card, m.Conditions|rules.FirstRound
	s.load(4, 1, 1, 6, 6)
	s.strike(m, o)
	s.needs(rules.MeleeHit, 4, 4)
	s.needs(rules.Wound, 6, 6)
	s.needs(rules.Save, 6)
}

func TestADefinitionReplacesTheStockUnderAllItsNames(t *testing.T) {
	card, err := defined("define: [{name: Light Armor, kind: armour, save: 5+}, {name: club, kind: melee, bonus: 1}]\nforces: [{warriors: [{type: warrior, gear: [light armour, mace]}]}]")
	if err != nil || card.Save != 5 || card.Melee[0].Bonus != 1 {
		t.Errorf("got %+v, %v", card, err)
	}
}

func TestAWrittenProfileIsFinal(t *testing.T) {
	card, err := defined("forces: [{warriors: [{type: warrior, profile: {m: 3, s: 3}, skills: [leg wound, chest wound], gear: [crimson shade]}]}]")
	if want := (rules.Profile{M: 4, WS: 3, BS: 3, S: 4, T: 2, W: 1, I: 5, A: 1, Ld: 7}); err != nil || card.Profile != want {
		t.Errorf("got %+v, %v; want the drug to count, and only the injury that is not written", card, err)
	}
}

func TestAWarriorMayHaveEveryStockSkillThatFitsInAList(t *testing.T) {
	var names []string
	for _, b := range stockData().Abilities {
		if b.Kind == "skill" && (len(b.Effects) > 0 || b.hook != noHook) && !strings.Contains(b.Name, "immune") {
			names = append(names, b.Name)
		}
	}
	gear := kit("sigmarite warhammer", "steel whip", "dark venom", "pistol", "sling", "garlic")
	if _, err := newCard(rules.Warrior{Type: "matriarch", Gear: gear, Skills: names[:40], Spells: kit("the hammer of sigmar", "soulfire")}, Mordheim); err != nil {
		t.Error(err)
	}
}

func TestABadDefinitionIsRefusedWhereItIsWrong(t *testing.T) {
	for entry, want := range map[string]string{
		"{name: x}":                "my.yaml:2: define[0].kind: it needs a kind",
		"{name: x, kind: missile}": "define[0].range: a missile weapon needs a range",
		"{name: x, kind: skill, effects: [{moment: hti, add: 1}]}":                         `my.yaml:2: define[0].effects[0].moment: unknown moment "hti"`,
		"{name: x, kind: skill, effects: [{moment: hit, double: true}]}":                   "define[0].effects[0]: an effect on hit takes add or reroll",
		"{name: x, kind: skill, effects: [{moment: hit, when: chargin, add: 1}]}":          `did you mean "charging"`,
		"{name: x, kind: skill, effects: [{moment: hit, with: swrod, add: 1}]}":            `unknown weapon "swrod" (did you mean "sword"?)`,
		"{name: x, kind: skill, effects: [{moment: fear, foe: undead, ignore: true}]}":     "fear takes no when or foe",
		"{name: x, kind: skill, effects: [{moment: parry, in: shooting, add: 1}]}":         "parry does not arise there",
		"{name: x, kind: skill, effects: [{moment: shots, theirs: true, add: -1}]}":        "shots can be changed only for the bearer",
		"{name: x, kind: melee, effects: [{moment: shots, add: 1}]}":                       "shots never arises with that weapon",
		"{name: x, kind: melee, effects: [{moment: hit, with: sword, add: 1}]}":            "hit never arises with that weapon",
		"{name: x, kind: skill, effects: [{moment: attacks, with: bow, add: 1}]}":          "attacks never arises with that weapon",
		"{name: x, kind: skill, effects: [{moment: casting, with: club, add: 1}]}":         "casting never arises with that weapon",
		"{name: x, kind: skill, effects: [{moment: dodge, with: bow, set: 4}]}":            "define[0].effects[0].with: in defence this is a melee weapon that the bearer holds",
		"{name: x, kind: skill, strength: 4}":                                              "define[0].strength: only a weapon",
		"{name: x, kind: skill, profile: {str: 1}}":                                        `unknown characteristic "str"`,
		"{name: x, kind: skill, grants: [x]}":                                              "x grants skills itself",
		"{name: x, kind: spell, hits: 1}":                                                  "a spell needs a target",
		"{name: x, kind: spell, target: enemy, range: 6, hits: D7}":                        `define[0].hits: "D7" is not`,
		"{name: x, kind: spell, target: enemy, hits: 1}":                                   "define[0].range: a spell at one model needs a range",
		"{name: x, kind: spell, target: self, traits: [fear]}":                             "must say until when",
		"{name: x, kind: spell, target: enemy, range: 6, until: battle, profile: {s: -1}}": "only a spell on oneself or on friends lasts",
		"{name: x, kind: spell, target: enemy, range: 6, hook: fly}":                       "fly needs the target to be self",
		"{name: x, kind: skill}\n  - {name: X, kind: item}":                                `my.yaml:3: define[1].name: "X" is defined twice`,
		"{name: dagger, kind: skill}\n  - {name: claws, kind: item}":                       "define[1].kind: claws must stay a melee weapon",
	} {
		if _, err := defined("define:\n  - " + entry + "\nforces: [{preset: skaven}]"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", entry, err, want)
		}
	}
}

func TestAWeaponMayHelpToCast(t *testing.T) {
	card := must(defined(`define: [{name: rod, kind: melee, effects: [{moment: casting, add: 2}, {moment: strength, add: 1}]}]
forces: [{warriors: [{type: warlock, gear: [rod], spells: [fires of u'zhul]}]}]`))
	s := newStage(t)
	m, o := s.put(0, 20, 20, "warrior"), s.put(1, 25, 20, "warrior")
	m.Card, s.unusual = card, true
	s.load(2, 3, 1)
	casts(s, m, o)
	s.needs(castingTest, 5)
	s.needs(rules.Wound, 3)
}

func TestWoundsRiseAndFallWithASpellThatAddsToW(t *testing.T) {
	card := must(defined(`define: [{name: vigour, kind: spell, target: self, until: next_turn, profile: {w: 2}}]
forces: [{warriors: [{type: warlock, spells: [vigour]}]}]`))
	for lost := range int8(3) {
		s := newStage(t)
		m := s.Add(card, 0)
		s.Place(m, at(20, 20), rules.Standing)
		casts(s, m, nil)
		s.check("he has three wounds", m.Wounds == 3)
		m.Wounds -= lost
		s.turn(0, Recover)
		s.check("he is left with one", m.Wounds == 1 && m.W == 1)
	}
}

func TestASecondSpellThatWorksOnceIsRefused(t *testing.T) {
	_, err := defined(`define: [{name: x, kind: spell, target: enemies, hits: 1, once: true}]
forces: [{warriors: [{type: magister, spells: [eye of god, x]}]}]`)
	if err == nil || !strings.Contains(err.Error(), "more than one spell that works once") {
		t.Errorf("got %v", err)
	}
}

func TestTheWorstOfEverythingLeavesNoSave(t *testing.T) {
	twice := func(effect string) string { return effect + ", " + effect + ", " }
	card := must(defined("define: [{name: x, kind: skill, effects: [" + twice("{moment: strength, add: 12}") + twice("{moment: strength, theirs: true, add: 12}") +
		twice("{moment: save, add: -12}") + twice("{moment: save, theirs: true, add: -12}") + twice("{moment: shield, add: -12}") + "]}]\n" +
		"forces: [{warriors: [{type: warrior, profile: {s: 10}, gear: [club, shield], skills: [x]}]}]"))
	s := newStage(t)
	m, o := s.duel(plain, plain)
	m.Card, o.Card = card, card
	s.load(4, 2, 1)
	s.strike(m, o)
	s.needs(rules.Save)
}

// FuzzADefinition holds that whatever is accepted can be fought with.
func FuzzADefinition(f *testing.F) {
	f.Add("kind: melee, grip: paired, effects: [{moment: attacks, add: 12, double: true}, {moment: hands, add: 12}, {moment: damage, add: 12}]")
	f.Add("kind: missile, range: 72, hook: hurled, effects: [{moment: shots, add: 12}, {moment: shots, add: 12}, {moment: injury, add: -12}]")
	f.Add("kind: spell, target: everyone, range: 9, hits: 3D6+6, hook: repel")
	f.Add("kind: skill, until: down, profile: {w: 12, m: 12, i: 12}, effects: [{moment: attacks, theirs: true, add: 12}, {moment: sight, add: 12, double: true}]")
	f.Fuzz(func(t *testing.T, fields string) {
		for _, key := range []string{"gear", "skills", "spells"} {
			card, err := defined("define: [{name: x, " + fields + "}]\nforces: [{warriors: [{type: warrior, " + key + ": [x, x]}]}]")
			if err != nil {
				continue
			}
			s := newStage(t)
			s.Place(s.Add(card, 0), at(20, 20), rules.Standing)
			s.Place(s.Add(card, 1), at(23, 20), rules.Standing)
			for turn := range rules.Seat(6) {
				for s.turn(turn%2, Recover, Shots, Charges, Moves, LineUp, Strikes, AllAlone); s.ToAct() != rules.Nobody; {
					v, o := s.view(), s.Decision.Options[len(s.Decision.Options)-1]
					if MeleeOdds(v, &v.Models[0], &v.Models[1]); o.Kind == rules.Cast {
						SpellOdds(v, o)
					} else if odds := ShotOdds(v, &v.Models[0], &v.Models[1]); odds.Wounded+odds.KnockedDown+odds.Stunned+odds.OutOfAction > Certain+2 {
						t.Fatalf("the odds are %+v", odds)
					}
					must(0, s.Apply(rules.Action{Kind: o.Kind, Target: o.Target}, nil))
				}
			}
		}
	})
}
