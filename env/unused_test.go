package env_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

const threeForces = "forces: [{preset: undead}, {preset: undead}, {preset: skaven}]"

// loadText loads a scenario file, and then each setting as a layer of its own.
func loadText(text string, settings ...string) (*env.Scenario, error) {
	doc := must(configs.Parse("my.yaml", []byte(text)))
	for _, setting := range settings {
		doc = must(doc.WithSetting(setting, setting))
	}
	return env.LoadDocument(doc)
}

func TestEveryListedWarbandPlaysUnlessALaterLayerSaysHowMany(t *testing.T) {
	for _, c := range []struct {
		text     string
		settings []string
		seats    int
	}{
		{"", nil, 2},
		{threeForces, nil, 3},
		{threeForces, []string{"warbands=2"}, 2},
		{"", []string{"forces.1.preset=undead"}, 2},
		{"", []string{"forces.3.preset=undead"}, 4},
	} {
		s, err := loadText("scenario: ratrace\n"+c.text, c.settings...)
		if err != nil || len(s.Spec().Seats) != c.seats {
			t.Errorf("%q with %q: want %d seats, got %v (%v)", c.text, c.settings, c.seats, s, err)
		}
	}
}

// unusedSettings gives, for a scenario and the path of a setting, lines that would leave that setting with no effect.
var unusedSettings = map[[2]string]string{
	{"ratrace", "forces[2]"}:                "warbands: 2\n" + threeForces,
	{"ratrace", "forces"}:                   "random_forces: true\n" + threeForces,
	{"ratrace", "edges[2]"}:                 "edges: [south, north, east]",
	{"ratrace", "table.terrain[0].save"}:    "table.terrain: [{kind: ruin, at: [9, 9], size: [2, 2], save: 4+}]",
	{"ratrace", "table.terrain[0].effects"}: "table.terrain: [{kind: ruin, at: [9, 9], size: [2, 2], effects: [none, cover]}]",
	{"assassination", "forces"}:             "random_forces: true\nforces.0.preset: skaven",
	{"assassination", "table.scatter"}:      "table: {scatter: 3, terrain: [{kind: ruin, at: [9, 9], size: [2, 2]}]}",
	{"snatch", "table.scatter"}:             "table: {scatter: 3, terrain: [{kind: ruin, at: [9, 9], size: [2, 2]}]}",
	{"assassin", "forces"}:                  "random_forces: true\nforces.0.preset: desperado",
	{"snatch", "forces"}:                    "random_forces: true\nforces.0.preset: dark eldar",
	{"snatch", "gear"}:                      "random_forces: true\ngear: [{name: stick, kind: melee}]",
	{"assassin", "split"}:                   "split: test",
	{"assassination", "split"}:              "split: test",
	{"ratrace", "split"}:                    "split: train",
	{"snatch", "split"}:                     "random_forces: false\nsplit: test",
	{"assassin", "alarm_turn"}:              "alarm_turn: 17",
	{"assassin", "tents"}:                   "tents: 3\nsentries: 12\ntable.terrain: [{kind: tent, at: [9, 9], size: [2, 2]}]",
}

func TestASettingThatWouldHaveNoEffectIsRefused(t *testing.T) {
	for key, lines := range unusedSettings {
		_, err := loadText("scenario: " + key[0] + "\n" + lines)
		if want := key[1] + ": this would have no effect"; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s, %q: got %v, want %q", key[0], lines, err, want)
		}
	}
}

func TestAWholeConfigOpensEvenWithSettingsThatHaveNoEffect(t *testing.T) {
	for key, lines := range unusedSettings {
		config := must(env.Load(key[0])).Config()
		edited := reflect.New(reflect.TypeOf(config)).Interface()
		must(0, must(configs.Parse("my.yaml", []byte("scenario: "+key[0]+"\n"+lines))).Decode(edited))
		text := string(must(configs.Marshal(key[0], edited, nil)))
		s, err := loadText(text)
		if err != nil {
			t.Errorf("%s, %q: %v", key[0], lines, err)
		} else if again := string(must(configs.Marshal(key[0], s.Config(), nil))); again != text {
			t.Errorf("%s, %q: it was read as\n%s", key[0], lines, again)
		}
	}
}

func TestTheCuresForRandomForcesWork(t *testing.T) {
	for _, listing := range env.Catalogue() {
		for _, settings := range [][]string{{"forces=[]"}, {"random_forces=false"}} {
			if _, err := loadText("scenario: "+listing.Name+"\nrandom_forces: true\nsplit: test", settings...); err != nil {
				t.Errorf("%s with %q: %v", listing.Name, settings, err)
			}
		}
	}
}

func TestALongerSnatchIsNotCutShortByAnEarlierTurnLimit(t *testing.T) {
	for _, longer := range []string{"turns=20", "play_on=[2, 2, 2, 2, 2, 2]"} {
		if _, err := loadText("scenario: snatch\nturn_limit: 9", longer); err == nil || !strings.Contains(err.Error(), "turn_limit=null") {
			t.Errorf("%s: got %v, want it refused", longer, err)
		}
		if _, err := loadText("scenario: snatch", longer, "turn_limit=9"); err != nil {
			t.Errorf("%s, and then the limit: %v", longer, err)
		}
	}
}
