package roster_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	utf "golang.org/x/text/encoding/unicode"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/roster"
	"github.com/skirmish/skirmish/rules/warband"
)

var (
	glossary = must(warband.NewGlossary())
	samples  = []string{"typed.yml", "generated.json", "scribed.ros", "recruited.json"}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sample(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

func read(t *testing.T, text string) (rules.Warband, []string) {
	t.Helper()
	force, notes, err := roster.Read("f", []byte(text), glossary)
	if err != nil {
		t.Fatal(err)
	}
	return force, notes
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func zipped(files ...string) string {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		must(must(archive.Create(files[i])).Write([]byte(files[i+1])))
	}
	must(0, archive.Close())
	return b.String()
}

// lines gives each entry as "count name [type] profile gear | skills | spells".
func lines(force rules.Warband) (all []string) {
	for _, w := range force.Warriors {
		count, p := 1, w.Profile
		if w.Count != nil {
			count = *w.Count
		}
		all = append(all, fmt.Sprintf("%d %s [%s] %d%d%d%d%d%d%d%d%d %s | %s | %s", count, w.Name, w.Type, *p.M, *p.WS, *p.BS, *p.S, *p.T, *p.W, *p.I, *p.A, *p.Ld,
			strings.Join(w.Gear, ", "), strings.Join(append(w.Traits, w.Skills...), ", "), strings.Join(w.Spells, ", ")))
	}
	return all
}

const plainStats = "M4, WS3, BS3, S3, T3, W1, I3, A1, Ld7"

func hero(title, stats string, more ...string) string {
	return "warband: Test (Test)\nheros:\n- hero: " + title + "\n  stats: " + stats + "\n  " + strings.Join(more, "\n  ")
}

func cardOf(t *testing.T, text string) (*rules.Card, string) {
	t.Helper()
	force, notes := read(t, text)
	return must(warband.Muster("", force, warband.Mordheim)).Cards[0], strings.Join(notes, "\n")
}

func TestLabernatorYAMLFieldsEveryModelAsWritten(t *testing.T) {
	force, notes := read(t, sample("typed.yml"))
	same(t, "warriors", lines(force), []string{
		"1 Ulla (the Elder) Brändt [Witch Hunter Captain] 454331418 sword, pistol, pistol, heavy armour, shield | leader, step aside, leg wound | ",
		"1 Anselm [Warrior-Priest] 433331318 club, club |  | soulfire, soulfire, healing hand",
		"1 Big Odo [] 632443327 two-handed, light armour | large, fear, hired sword | ",
		"3 The Penitent [Flagellant] 4334413110 flail |  | ",
		"2 Hoppers [] 740431415 claws |  | ",
		"1 Wardog [Warhound] 640431415  |  | ",
	})
	same(t, "notes", notes, []string{
		`f:7: "S3(4)" plays as S3`,
		`f:10: "Rabbit's Foot" is unknown, and has no effect (see skirmish list gear and abilities, or define it)`,
		`f:11: "Quick Shoot" is unknown, and has no effect (did you mean "quick shot"?)`,
		`f:11: "Hate Grim (Orc Boss)" has no effect against "Grim (Orc Boss)", a foe whom the game does not know`,
		`f:34: the type "Marsh Toads" is unknown, so adds nothing to what is written (see skirmish list warriors)`,
		`f:34: "M2D6" plays as M7`,
	})
	mustered := must(warband.Muster("", force, warband.Mordheim))
	same(t, "name, models and rating", []any{mustered.Name, len(mustered.Cards), mustered.Rating}, []any{"Grey Lanterns", 9, 28 + 17 + 22 + 3*7 + 2*5 + 5})
}

func TestLabernatorJSONIsReadInEachOfItsForms(t *testing.T) {
	force, _ := read(t, sample("generated.json"))
	same(t, "warriors", lines(force), []string{
		"1 Skit [Eshin Sorcerer] 533332416 club, club |  | warpfire",
		"1 Gnaw [] 623331414 sling, dagger | hero, skaven, dodge | ",
		"5 The Pack [Verminkin] 533331415 dagger, dagger, light armour |  | ",
	})
}

func TestBattleScribeAndNewRecruitAreReadInBothLayouts(t *testing.T) {
	for name, text := range map[string]string{
		"ros": sample("scribed.ros"), "json": sample("recruited.json"),
		"rosz": zipped("__MACOSX/._any.ros", "\x00", "folder/", "", "folder/any.ros", sample("scribed.ros")),
	} {
		force, notes := read(t, text)
		same(t, name, lines(force), []string{
			"1 Jost <the Bold> & Co [Captain] 354331418 dagger, gromril axe, pistol, pistol | leader, leg wound, reikland discipline | ",
			"4  [Warrior] 443331317 club, club |  | ",
			"3  [Marksman] 434331317 long bow |  | ",
			"1  [Swordsman] 443331317 sword | hero, swordsman's training | ",
			"1  [Warlock] 422331416  |  | fires of u'zhul, luck of shemtek",
		})
		same(t, name, notes, []string{`f: "Pavise" is unknown, and has no effect (see skirmish list gear and abilities, or define it)`})
		same(t, name+" experience", *force.Warriors[0].Experience, 24)
	}
}

func TestOnlyAModelBelowAHeroIsAnotherWarrior(t *testing.T) {
	profile := `"profiles":[{"name":"Hound","characteristics":[`
	for _, stat := range strings.Fields("M WS BS S T W I A LD") {
		profile += `{"name":"` + stat + `","$text":"2"},`
	}
	profile = strings.TrimSuffix(profile, ",") + "]}]"
	for kind, want := range map[string]int{"model": 6, "upgrade": 5} {
		force, _ := read(t, strings.Replace(sample("recruited.json"), `"name":"Skills","type":"upgrade"`, `"name":"Dog",`+profile+`,"type":"`+kind+`"`, 1))
		same(t, "entries with a profile on a "+kind, len(force.Warriors), want)
	}
}

func TestALanceIsASpearOnlyInFrench(t *testing.T) {
	english := strings.ReplaceAll(sample("recruited.json"), `"Mace"`, `"Lance"`)
	for text, want := range map[string]string{english: "lance", strings.ReplaceAll(english, `"Model"`, `"Figurine"`): "spear"} {
		force, _ := read(t, text)
		same(t, "gear", force.Warriors[1].Gear, []string{want, want})
	}
}

func TestAFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	for _, name := range samples {
		text := sample(name)
		want, _ := read(t, text)
		for how, saved := range map[string]string{
			"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "BOM": "\ufeff" + text, "upper case": strings.ToUpper(text), "lower case": strings.ToLower(text),
			"UTF-16": must(utf.UTF16(utf.LittleEndian, utf.UseBOM).NewEncoder().String(strings.Replace(text, "UTF-8", "UTF-16", 1))),
		} {
			saved = strings.NewReplacer("TRUE", "true", `\T`, `\t`, "&LT;", "&lt;", "&GT;", "&gt;", "&AMP;", "&amp;").Replace(saved)
			got, _ := read(t, saved)
			same(t, name+" in "+how, strings.ToLower(fmt.Sprint(lines(got))), strings.ToLower(fmt.Sprint(lines(want))))
		}
	}
}

func TestStatLinesAreReadAsPlayersWriteThem(t *testing.T) {
	want := rules.Profile{M: 5, WS: 4, BS: 0, S: 3, T: 6, W: 2, I: 7, A: 1, Ld: 10}
	for _, line := range []string{
		"M5, WS4, BS0, S3, T6, W2, I7, A1, Ld10, Sv-", "m5 ws4 bs- s3 t6 w2 i7 a1 ld10", `M 5", WS 4, BS 0, S 3 (4), T 6[7], W 2, I 7, A 1+1, LD 10`,
		"M5,WS4,BS0,S3,T6,W2,I7,A1(+1*),Ld10", "5 4 0 3 6 2 7 1 10", "[5, 4, 0, 3, 6, 2, 7, 1, 10]", "M5, WS4, WS0, S3, T6, W2, I7, A0, Ld11, Sv-",
		"Ld10, A1, I7, W2, T6, S3, BS0, WS4, MD6+1", "{M: 5, WS: 4, BS: 0, S: 3, T: 6, W: 2, I: 7, A: 1, Ld: 10}", "M5WS4BS0S3T6W2I7A1Ld10",
	} {
		card, _ := cardOf(t, hero("Al (Oddity)", line))
		same(t, line, card.Profile, want)
	}
}

func TestAWrittenSaveIsFinal(t *testing.T) {
	for _, c := range []struct {
		save, armour string
		want         int8
		noted        bool
	}{
		{"Sv5+", "Heavy Armour", 5, false}, {"Sv3", "Heavy Armour, Shield", 3, false}, {"Sv6", "", 6, false}, {"Sv6+", "Light Armour, Shield", 6, false},
		{"Sv-", "", 0, false}, {"Sv-", "Light Armour", 6, true}, {"Sv+1", "Shield", 6, true},
	} {
		card, notes := cardOf(t, hero("Al (Champion)", plainStats+", "+c.save, "armour: "+c.armour))
		same(t, c.save+" with "+c.armour, []any{card.Save, notes != ""}, []any{c.want, c.noted})
	}
}

func TestNamesAreTakenFromTheirBracketsAndNeverGuessed(t *testing.T) {
	for written, want := range map[string]string{
		"Wizard (Fires of U’Zhul, Flight of Zimmeran)":    " | wizard | fires of u'zhul, flight of zimmeran",
		"Pray User [Healing Hand]":                        " | prayers | healing hand",
		"Magic User, Eye of God 6''":                      " |  | eye of god",
		"'Mutation: Spines, Spines; +1 WS'":               " | spines, spines | ",
		"[Axe (Gromril), Madness: Frenzy]":                "gromril axe | frenzy | ",
		"Club, Mace or Hammer":                            "club |  | ",
		"Mace/Hammer, Dagger (free), Sword/Sword":         "club, dagger, sword, sword |  | ",
		"Hate Undead, Hatred (all Skaven, Orcs)":          " | hatred of undead, hatred of skaven | ",
		"Mace (Club), Axe (hand weapon)":                  "club, axe |  | ",
		"2x Hand weapon (Sword), Dark Venom (Sword)":      "sword, sword, dark venom |  | ",
		"Great Axe (two-handed), Quick Shot (Bow)":        "two-handed | quick shot | ",
		"Tail Fighting (Dagger), Blademaster (Sword)":     "dagger | tail fighting | ",
		"2x Cleaver (counts as an axe)":                   "axe, axe |  | ",
		"Axe (Gromril weapon), Ithilmar weapon (Sword)":   "gromril axe, ithilmar sword |  | ",
		"Gromril Weapon, Holy (Unholy) Relic":             "gromril hand weapon, holy relic |  | ",
		"2 Handed Sword, Double-handed axe, 2H Hammer":    "two-handed, two-handed, two-handed |  | ",
		"Arm Wound (light), Smashed Leg (miss next game)": " | misses next game, misses next game | ",
		"'Maddness: Stupidity, Infiltrate'":               " | stupidity, infiltration | ",
		"Hatred (Spellcasters), Hates the enemy leader":   " | hatred of wizard, hatred of leader | ",
		"Burn the Witch!, Hatred":                         " | burn the witch | ",
		"Sword and Shield, Dodge, dodge":                  "sword, shield | dodge | ",
		"Swrod, Hatred (Goblins), Big club, none":         " |  | ",
	} {
		force, _ := read(t, hero("Al (Champion)", plainStats, "rules: "+written))
		same(t, written, lines(force)[0], "1 Al [Champion] 433331317 "+want)
	}
}

func TestAMutationOrSpellInTwoListsIsHadOnce(t *testing.T) {
	force, _ := read(t, hero("Al (Champion)", plainStats, "weapons: Great Claw", "rules: Great Claw, Spines, Spines, Priest (Soulfire)", "spells: Soulfire"))
	same(t, "the entry", lines(force)[0], "1 Al [Champion] 433331317  | great claw, spines, spines, prayers | soulfire")
}

func TestALostLetterCostsNothingElse(t *testing.T) {
	force, _ := read(t, hero("J\ufffdger (Warlock)", plainStats, "spells: Fires of U\ufffdZhul"))
	same(t, "the entry", lines(force)[0], "1 J_ger [Warlock] 433331317  |  | fires of u'zhul")
}

func TestEveryWardogPlays(t *testing.T) {
	force, _ := read(t, hero("Al (Champion)", plainStats, "armour: 2x Wardog"))
	same(t, "the dogs", lines(force)[1:], []string{"2 Wardog [Warhound] 640431415  |  | "})
}

func TestTheFreeDaggerKeepsNoShieldOutOfAHand(t *testing.T) {
	for gear, want := range map[string]int{"Dagger, Sword, Buckler": 1, "Dagger, Mace, Shield": 1, "Dagger, Sword": 2, "Dagger, Sword, Axe, Shield": 2} {
		card, _ := cardOf(t, hero("Al (Champion)", plainStats, "weapons: "+gear))
		same(t, "weapons held of "+gear, len(card.Melee), want)
	}
}

func TestAnEntryMeansTheSameInEitherBook(t *testing.T) {
	force, _ := read(t, hero("Al (Night Runner)", plainStats))
	same(t, "the card", must(warband.Muster("", force, warband.Skirmish)).Cards, must(warband.Muster("", force, warband.Mordheim)).Cards)
}

func TestAHiredSwordsKitIsNotGivenTwice(t *testing.T) {
	card, _ := cardOf(t, hero("Al (Troll Slayer)", plainStats, "weapons: 2x Axe"))
	same(t, "gear", card.Gear, []string{"axe", "axe"})
}

func TestHatredOfAKindIsDefinedInTheEntry(t *testing.T) {
	force, notes := read(t, hero("Al (Champion)", plainStats, "rules: Hates the Undead"))
	same(t, "notes", notes, []string(nil))
	same(t, "effects", force.Define[0].Effects, []rules.Effect{{Moment: "hit", In: []string{"melee"}, When: []string{"first_round"}, Foe: []string{"undead"}, Reroll: true}})
}

func TestWhatIsNotReadIsTold(t *testing.T) {
	for text, want := range map[string]string{
		hero("Al (Champion)", plainStats, "wepons: Axe"):                         `f:5: the key "wepons" has no effect`,
		hero("Al (Champion)", plainStats) + "\nhenchmn:\n- {stats: M4}":          `warriors under "henchmn" do not play`,
		hero("Al (Champion)", plainStats) + "\nhenchmen:\n- group: Bo (Ghoul)":   `gives no number of warriors`,
		hero("Al (Champion)", "M4, WS3"):                                         `has no BS that can be read, so plays with BS3`,
		hero("Al (Champoin)", plainStats):                                        `did you mean "Champion"?`,
		hero("Al (Magister)", plainStats, "rules: Wizard ()"):                    `"Al" casts nothing`,
		hero("Al (Magister)", plainStats, "armour: Helmet", "rules: Eye of God"): `"Al" casts no spells, since he has armour`,
		hero("Al (Champion)", plainStats, "rules: Madness"):                      `"Madness" does not say which kind`,
		hero("Al (Champion)", plainStats, "weapons: Pitchfork (Spear)"):          `"Pitchfork (Spear)" plays as a plain spear`,
		hero("Al (Champion)", plainStats, "rules: Haggle"):                       `"haggle" has no effect, since the game has no campaign`,
	} {
		if _, notes := cardOf(t, text); !strings.Contains(notes, want) {
			t.Errorf("%s\ngives %q, want %q", text, notes, want)
		}
	}
}

func TestANameStaysOneLineOfText(t *testing.T) {
	card, notes := cardOf(t, hero(`"\e[2J\u202eAl\n`+strings.Repeat("é", 99)+` (\e]0;x\a)"`, plainStats, `rules: "\e[31mRed"`))
	same(t, "name", card.Name, "[2J Al "+strings.Repeat("é", 52)+"…")
	if strings.ContainsFunc(notes, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) || !strings.Contains(notes, "Red") {
		t.Errorf("notes = %q", notes)
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	scribed, packed := sample("scribed.ros"), zipped("a.ros", sample("scribed.ros"))
	bomb := "a: &a [" + strings.Repeat("x,", 99) + "]\nb: &b [" + strings.Repeat("*a,", 99) + "]\nheros: [" + strings.Repeat("*b,", 99) + "]"
	for _, c := range [][2]string{
		{"", "the file is empty"},
		{strings.Replace(scribed, `"Mordheim"`, `"Gorkamorka"`, 1), `a roster for "Gorkamorka"`},
		{scribed[:len(scribed)/2], "a damaged file"},
		{sample("recruited.json")[:999], "not valid JSON"},
		{packed[:len(packed)/2], "a damaged zip"},
		{packed[:99] + "x" + packed[100:], "a damaged zip"},
		{zipped("a.ros", scribed, "b.ros", scribed), "holds 2 files"},
		{zipped("a.ros", strings.Repeat(" ", roster.MaxSize+1)), "unpacks to more than the limit of 4 MiB"},
		{strings.Repeat(" ", roster.MaxSize+1), "larger than the limit of 4 MiB"},
		{strings.Repeat("<a>", 999), "nest more than"},
		{`<!DOCTYPE roster [<!ENTITY x SYSTEM "x.txt">]><roster name="&x;"/>`, "a damaged file"},
		{"<catalogue/>", "no BattleScribe roster"},
		{"%PDF-1.7", "a PDF"},
		{bomb, "more than the limit of 200000 values"},
		{"heros: &a [*a]", "nest more than"},
		{hero("Sch\xfctze (Marksman)", plainStats), "f:3: this is not UTF-8"},
		{hero("Al (Champion)", plainStats, "rules: Mutation: Spines"), "f:5: not valid YAML"},
		{hero("Al (Champion)", plainStats, "hero: Bo (Champion)"), "f:5: hero is given twice"},
		{hero("Al (Oddity)", "M4"), "has no WS that can be read"},
		{hero("Al (Champion)", plainStats, "rules: "+strings.Repeat("x,", 2001)), "the limit of 2000 names"},
		{hero("Al (27 Zombies)", plainStats), "at most 26 warriors, and this roster has 27"},
		{"heros:\nhenchmen:", "has no warriors"},
	} {
		_, _, err := roster.Read("f", []byte(c[0]), glossary)
		if _, ok := errors.AsType[*configs.Error](err); !ok || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.60q gives %v, want %q", c[0], err, c[1])
		}
	}
}

func TestAnEntryOfForcesIsNoRoster(t *testing.T) {
	for _, text := range []string{"preset: undead", `{"faction": "x", "warriors": [{"type": "ghoul"}]}`, "- name: Mine"} {
		if _, _, err := roster.Read("f", []byte(text), glossary); !errors.Is(err, roster.ErrOther) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

// fuzz holds that whatever is read loads as a config, before and after being printed.
func fuzz(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	base := must(configs.Named("fuzz"))
	f.Fuzz(func(t *testing.T, data []byte) {
		force, _, err := roster.Read("f", data, glossary)
		if _, ok := errors.AsType[*configs.Error](err); ok || errors.Is(err, roster.ErrOther) {
			return
		}
		must(warband.Muster("", must(force, err), warband.Mordheim))
		for _, entry := range []any{force, must(configs.MarshalEntry(force))} {
			var config struct{ Forces []rules.Warband }
			must(0, must(base.WithEntry("f", "forces", 0, entry)).Decode(&config))
			same(t, "the entry", string(must(configs.MarshalEntry(config.Forces[0]))), string(must(configs.MarshalEntry(force))))
		}
	})
}

func init() { must(0, configs.Ship("fuzz", "fuzz", "forces: []")) }

func FuzzYAML(f *testing.F) { fuzz(f, sample("typed.yml"), hero("Al (Champion)", plainStats)) }
func FuzzJSON(f *testing.F) { fuzz(f, sample("generated.json"), sample("recruited.json")) }
func FuzzXML(f *testing.F)  { fuzz(f, sample("scribed.ros"), zipped("a.ros", sample("scribed.ros"))) }
