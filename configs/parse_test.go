package configs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(text string, order binary.AppendByteOrder) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

func retyped(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanFile) }

// sameGame holds cleanFile as people and their editors might have written it.
var sameGame = map[string]string{
	"byte-order mark":    "\ufeff" + cleanFile,
	"CRLF":               retyped("\n", "\r\n"),
	"CR":                 retyped("\n", "\r"),
	"UTF-16":             inUTF16("\ufeff"+cleanFile, binary.LittleEndian),
	"UTF-16, big end":    inUTF16("\ufeff"+cleanFile, binary.BigEndian),
	"YAML 1.2":           "# Mine\n%YAML 1.2\n---\n" + cleanFile,
	"a signed number":    retyped("16", "+16"),
	"comments":           "# Mine\n" + retyped("\n", " # note\n"),
	"document markers":   "---\n" + cleanFile + "...\n---\n",
	"no-break spaces":    retyped(" ", "\u00a0"),
	"case and spacing":   retyped("turn_limit", "Turn Limit", "light rain", "Light_Rain", "scenario: raid", "SCENARIO: Raid"),
	"inches and saves":   retyped("sight: 6", `sight: 6"`, "6.5", "6.5”", "save: 4", "save: 4+"),
	"other numerals":     retyped("16", "016", "count: 3", `count: "3.0"`, "false", "No"),
	"a path as a key":    retyped("Old Guard", "x") + "forces.0.name: Old Guard",
	"full-width letters": retyped("raid", "ｒａｉｄ"),
	"null for no text":   retyped("- name: Old Guard", "- name: Old Guard\n    preset: null"),
	"one item, no list":  retyped("[sword]", "sword", "[[1, 2]]", "[1, 2]"),
	"anchors and merges": retyped("{type: captain,", "{<<: &c {type: captain, save: 2},"),
	"JSON": `{"scenario":"raid","turn_limit":16.0,"night":false,"first":null,"weather":"light rain","sight":"6\"",` + "\n\t" +
		`"forces":[{"name":"Old\u0020Guard","warriors":[{"type":"captain","save":"4+","gear":["sword"],"at":[12,6.5]},` +
		`{"type":"marksman","count":3}]},{"preset":"skaven","flags":[[1,2]]}]}`,
}

func TestFilesAsUsersTypeThemGiveTheSameGame(t *testing.T) {
	useFixtures(t)
	_, want := mustLoad(t, cleanFile)
	for name, text := range sameGame {
		_, got, err := load(text)
		if diff := differ(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestWholeInchesMayHaveTheirMark(t *testing.T) {
	useFixtures(t)
	for _, text := range []string{`5`, `5"`, `'5"'`, `5”`, `5''`, `5 in`, `5 Inches`} {
		if _, cfg := mustLoad(t, retyped("count: 3", "m: "+text)); cfg.Forces[0].Warriors[1].M != 5 {
			t.Errorf("m: %s gave %d", text, cfg.Forces[0].Warriors[1].M)
		}
	}
}

func TestJSONEscapesThatYAMLLacksAreRead(t *testing.T) {
	useFixtures(t)
	if _, cfg := mustLoad(t, `{"scenario": "raid", "forces": [{"name": "\ud83d\udc00\/"}]}`); cfg.Forces[0].Name != "🐀/" {
		t.Errorf("name = %q", cfg.Forces[0].Name)
	}
}

func aliasBomb() string {
	text := "scenario: raid\na0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		text += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	return text
}

// faults pairs a file with the start of its message.
var faults = [][2]string{
	{retyped("turn_limit", "turn_limt"), `2: unknown key "turn_limt" (did you mean "turn_limit"?)`},
	{retyped("count", "cuont"), `11: forces[0].warriors[1]: unknown key "cuont" (did you mean "count"?)`},
	{retyped("count", "zzz"), `11: forces[0].warriors[1]: unknown key "zzz" (choose from: type, count, save, gear, at, m)`},
	{retyped("count: 3", "count:3"), `11: forces[0].warriors[1]: unknown key "count:3" (write "key: value"`},
	{cleanFile + "trainng: {}", `14: unknown key "trainng" (did you mean "training"?)`},
	{cleanFile + "training: {rate: .nan}", `14: training.rate: expected a number, found ".nan"`},
	{cleanFile + "training: {rate: 2}", "14: training.rate: 2 is too large (from 0 to 1)"},
	{cleanFile + "training:\n  steps: 1,000", `15: training.steps: "1,000" is not a number (write it with no commas`},
	{cleanFile + "training: {steps: 5.000}", "14: training.steps: 5.000 could be 5 or 5000"},
	{cleanFile + "training: {steps: 1e30}", `14: training.steps: "1e30" is out of range`},
	{retyped("count: 3", "count: 2.9"), "11: forces[0].warriors[1].count: 2.9 is not a whole number (write 2 or 3)"},
	{retyped("count: 3", "count: 0"), "11: forces[0].warriors[1].count: 0 is too small (at least 1)"},
	{retyped("sight: 6", `sight: 50"`), `6: sight: 50" is too large (from 1 to 48)`},
	{retyped("save: 4", "save: 4++"), `10: forces[0].warriors[0].save: "4++" is not a dice roll`},
	{retyped("[12, 6.5]", "[12, 6,5]"), "10: forces[0].warriors[0].at: expected a list of 2 values, found 3"},
	{retyped("light rain", "lite rain"), `5: weather: unknown value "lite rain" (did you mean "light rain"?)`},
	{retyped("false", "maybe"), `3: night: expected true or false, found "maybe"`},
	{retyped(" 16", ""), "2: turn_limit: has no value"},
	{retyped("light rain", "null"), "5: weather: has no value"},
	{retyped("16", "[16]"), "2: turn_limit: expected a single value, found a list"},
	{retyped("- preset: skaven", "-\n  - preset: skaven"), "12: forces[1]: has no value"},
	{retyped("preset: skaven", "skaven\n  - preset: skaven"), `12: forces[1]: expected keys and values (name, preset, flags, warriors), found "skaven"`},
	{retyped("[sword]", `"sword, bow"`), `10: forces[0].warriors[0].gear: expected a list, found "sword, bow"`},
	{"scenario: raid\nforces:\n", "2: forces: has no value (write []"},
	{"scenario: raid\nforces:\n  preset: x", "2: forces: expected a list"},
	{"scenario: raid\nforces: [{}, {}, {}, {}]", "2: forces: too many entries: 4 (at most 3)"},
	{cleanFile + "Turn Limit: 3", `14: key "Turn Limit" is given twice, first on line 2`},
	{cleanFile + "---\nturn_limit: 3", "14: a second document starts here"},
	{retyped("Old Guard", `"Old\e[31m"`), `8: forces[0].name: "Old\x1b[31m" holds a control character`},
	{retyped("Old Guard", "Old\u202eGuard"), `8: forces[0].name: "Old\u202eGuard" holds a control character`},
	{retyped("Old Guard", "Old\x1bGuard"), "8: control character U+001B"},
	{inUTF16(cleanFile, binary.LittleEndian), "1: this is not UTF-8 text (save the file as UTF-8)"},
	{retyped("first: null", "first: +1"), `4: first: "+1" could be a bonus or the value itself (write the total`},
	{retyped("save: 4", "save: +1"), `10: forces[0].warriors[0].save: "+1" could be a bonus`},
	{retyped("count: 3", `count: 3"`), "11: forces[0].warriors[1].count: expected a number"},
	{retyped("sight: 6", "forces.0.name: Lost"), `6: key "forces.0.name" is given again by "forces", further on`},
	{cleanFile + "camp.tents: 1\ncamp: {tents: 2}", `14: key "camp.tents" is given again by "camp"`},
	{retyped("Old Guard", "J\ufffdger"), "8: a letter was lost"},
	{retyped("Old Guard", "J\xe4ger"), "8: this is not UTF-8 text"},
	{retyped("Old Guard", strings.Repeat("x", 41)), "8: forces[0].name: too many characters: 41 (at most 40)"},
	{retyped("    warriors", "\twarriors"), "9: not valid YAML: found a tab character that violates indentation (indent with spaces"},
	{retyped("  - preset", " - preset"), "12: not valid YAML: did not find expected key (check the indentation"},
	{retyped("count: 3}", "count: 3"), "11: not valid YAML: did not find expected ',' or '}' (check the commas"},
	{retyped("sight: 6", "sight:6"), `6: not valid YAML: could not find expected ':' (write "key: value"`},
	{retyped("Old Guard", `"Old Guard`), "8: not valid YAML: found unexpected end of stream (check the closing quotes"},
	{"{\"scenario\": \"raid\",\n\"night\": true\n\"sight\": 3}", "3: not valid JSON"},
	{"```yaml\n" + cleanFile + "```", "1: not valid YAML: found character that cannot start any token (remove the ``` lines)"},
	{"{\n  // Mine\n  \"scenario\": \"raid\"\n}", "2: a comment starts with #"},
	{"// Mine\n{\"scenario\":\"raid\"}", "1: a comment starts with #"},
	{"", "1: no scenario is named"},
	{"turn_limit: 3", "1: no scenario is named"},
	{"\nsenario: raid", `2: unknown key "senario" (did you mean "scenario"?)`},
	{"scenario: riad", `1: unknown scenario "riad" (did you mean "raid"?)`},
	{"scenario:", "1: expected a name"},
	{"- scenario: raid", "1: expected keys and values"},
	{"scenario: raid\ncamp: &c {tents: *c}", "2: values nest more than 32 deep"},
	{strings.Repeat("#\n", maxSearched) + "a: b: c", " not valid YAML: line 65537: mapping values"},
	{aliasBomb(), "2: more than 100000 values"},
}

func TestFaultsNameTheLineTheCauseAndACure(t *testing.T) {
	useFixtures(t)
	for _, fault := range faults {
		_, _, err := load(fault[0])
		wantError(t, err, "my.yaml:"+fault[1])
	}
}

func FuzzConfig(f *testing.F) {
	useFixtures(f)
	for _, text := range sameGame {
		f.Add(text, "forces[0].warriors.0.at=[1, 2]")
	}
	for _, fault := range faults {
		if len(fault[0]) < maxSearched { // one long seed slows every mutation of it
			f.Add(fault[0], "prices.axe=3")
		}
	}
	f.Fuzz(func(t *testing.T, text, setting string) {
		_, cfg, err := load(text, setting)
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok || strings.ContainsFunc(strings.ReplaceAll(err.Error(), "\n", ""), isControl) {
				t.Fatalf("unfit error %q (%T)", err, err)
			}
			return
		}
		out, err := Marshal("raid", cfg, nil)
		if err != nil {
			t.Fatal(err)
		}
		_, again, err := load(string(out))
		if diff := differ(cfg, again); err != nil || diff != "" {
			t.Fatalf("%s\ndoes not load back: %v\n%s", out, err, diff)
		}
	})
}
