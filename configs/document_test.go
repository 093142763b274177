package configs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("error = %v (%T)\n want %s", err, err, want)
	}
}

func TestPartialFileOverridesOnlyWhatItNames(t *testing.T) {
	useFixtures(t)
	_, want := mustLoad(t, "scenario: raid")
	want.Camp.Tents = 6
	want.Prices = map[string]int{"long bow": 20, "axe": 5}
	want.Forces = []force{{Name: "Alone"}}
	_, got := mustLoad(t, "scenario: raid\ncamp: {tents: 6}\nprices: {Long_Bow: 20, axe: 5}\nforces: [{name: Alone}]\ntraining:\n")
	if diff := differ(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestVariantLiesBetweenTheDefaultsAndTheFile(t *testing.T) {
	useFixtures(t)
	doc, cfg := mustLoad(t, "scenario: Raid Dawn v2\nturn_limit: 3")
	if doc.Scenario() != "raid" || doc.Name() != "raid-dawn" || doc.Version() != 2 {
		t.Errorf("document is %s, %s, v%d", doc.Scenario(), doc.Name(), doc.Version())
	}
	if cfg.Night || cfg.TurnLimit != 3 || cfg.Camp.Tents != 4 {
		t.Errorf("config = %+v", cfg)
	}
	if _, cfg = mustLoad(t, "scenario: raid\nturn_limit: 3", "scenario=raid-dawn"); cfg.Night || cfg.TurnLimit != 3 {
		t.Errorf("a variant named later gave %+v", cfg)
	}
}

func TestListHoldsScenariosAndVariants(t *testing.T) {
	useFixtures(t)
	want := []Shipped{{"raid", "raid", "A raid on a camp."}, {"raid-dawn", "raid", "By first light."}, {"siege", "siege", ""}}
	if got := List(); !slices.Equal(got, want) {
		t.Errorf("List() = %v, want %v", got, want)
	}
	if err := Ship("Raid Dawn", "raid", ""); err == nil {
		t.Error("a name that is taken, but for its spelling, was shipped")
	}
}

func TestSettingsReachIntoLists(t *testing.T) {
	useFixtures(t)
	_, want := mustLoad(t, cleanFile)
	want.TurnLimit = 5
	want.Forces[0].Name = "Team #1: the best"
	want.Forces[0].Warriors[0].Gear = []string{"axe", "bow"}
	want.Forces[0].Warriors[0].At[1] = 3 * 1024
	want.Forces[1].Preset = "undead"
	want.Forces = append(want.Forces, force{Preset: "skaven"})
	_, got := mustLoad(t, cleanFile, "turn_limit=4", "Turn-Limit = 5", "forces.0.name=Team #1: the best",
		"forces[0].warriors[0].gear=[axe, bow]", `forces.0.warriors.0.at.1=3"`, "forces[1].preset=undead", "forces.2={preset: skaven}")
	if diff := differ(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadSettingsNameTheirFlag(t *testing.T) {
	useFixtures(t)
	for setting, want := range map[string]string{
		"turn_limit":        "expected key=value",
		"=3":                "expected key=value",
		"turn_limit=":       "turn_limit: has no value",
		"turn_limit=2.9":    "turn_limit: 2.9 is not a whole number (write 2 or 3)",
		"turn_limit.x=1":    `turn_limit: is a single value, with no key "x"`,
		"camp.tens=1":       `camp: unknown key "tens" (did you mean "tents"?)`,
		"tents=1":           `unknown key "tents" (did you mean "camp.tents"?)`,
		"forces.7.name=x":   `forces: no entry "7" in this list of 2`,
		"forces.name=x":     `forces: no entry "name"`,
		"forces=[":          "not valid YAML",
		"training.stepz=1":  `training: unknown key "stepz" (did you mean "steps"?)`,
		"training.time=300": `training.time: "300" is not a length of time`,
		"scenario=siege":    "this config is for siege, but the scenario is raid",
	} {
		_, _, err := load(cleanFile, setting)
		wantError(t, err, "--set "+setting+": "+want)
	}
}

func TestDecodingLeavesSharedDefaultsIntact(t *testing.T) {
	useFixtures(t)
	_, defaults := mustLoad(t, "scenario: raid")
	_, want := mustLoad(t, "scenario: raid")
	doc := &Document{scenario: "raid"}
	for _, setting := range []string{"first=2", "forces.0.preset=x", "prices.axe=1", "forces=[{name: x}]"} {
		changed, err := doc.WithSetting("test", setting)
		if err != nil {
			t.Fatal(err)
		}
		cfg := defaults
		if err := changed.Decode(&cfg); err != nil {
			t.Fatal(err)
		}
		if differ(want, cfg) == "" || differ(want, defaults) != "" {
			t.Errorf("%s: the copy is %+v and the defaults are %+v", setting, cfg, defaults)
		}
	}
}

func TestLocateFindsWhoGaveASetting(t *testing.T) {
	useFixtures(t)
	doc, _ := mustLoad(t, cleanFile, "forces.1.preset=orcs", "camp.fires=2")
	for path, want := range map[string]string{
		"turn_limit":                    "my.yaml:2",
		"forces[0].warriors[0].gear[0]": "my.yaml:10",
		"forces[0].warriors[1].gear":    "my.yaml:11",
		"forces[0].preset":              "my.yaml:8",
		"forces[1].preset":              "--set forces.1.preset=orcs",
		"camp.fires":                    "--set camp.fires=2",
		"prices":                        "my.yaml",
	} {
		wantError(t, doc.Locate(Errorf(path, "bad")), fmt.Sprintf("%s: %s: bad", want, path))
	}
	wantError(t, doc.Locate(Under("forces[0]", Errorf("name", "bad"))), "my.yaml:8: forces[0].name: bad")

	doc, _ = mustLoad(t, cleanFile, "forces=[{name: x}]")
	wantError(t, doc.Locate(Errorf("forces[0].warriors", "bad")), "--set forces=[{name: x}]: ")
	if other := errors.New("disk full"); doc.Locate(other) != other || doc.Locate(nil) != nil { //nolint:errorlint // identity is the point
		t.Error("Locate changed an error that is not about a setting")
	}
}

func TestMapOfOverridesIsAsStrictAsAFile(t *testing.T) {
	useFixtures(t)
	cycle := map[string]any{}
	cycle["camp"] = cycle
	for want, overrides := range map[string]map[string]any{
		"config: turn_limit: 2.9 is not a whole number": {"turn_limit": 2.9},
		"config: turn_limit: 300 is too large":          {"turn_limit": uint16(300)},
		"config: turn_limit: has no value":              {"turn_limit": nil},
		`config: key "night" is given twice`:            {"night": true, "Night": false},
		`config: camp: unknown key "3"`:                 {"camp": map[any]any{3: 1}},
		"config: weather: expected text":                {"weather": []byte("clear")},
		"config: values nest more than 32 deep":         cycle,
	} {
		doc, _ := mustLoad(t, "scenario: raid")
		doc, err := doc.WithMap("config", overrides)
		if err == nil {
			err = doc.Decode(new(raid))
		}
		wantError(t, err, want)
	}
}

func TestMissingOrHugeFileIsBadInput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my.yaml")
	_, err := ReadFile(path)
	wantError(t, err, path+": ")
	if err := os.WriteFile(path, []byte(strings.Repeat("#", MaxSize+1)), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = ReadFile(path)
	wantError(t, err, path+": larger than the limit of 1 MiB")
}

func TestKeysStopAtListsAndScalars(t *testing.T) {
	want := []string{"turn_limit", "forces", "night", "weather", "wind", "sight", "first", "prices", "camp.tents", "camp.fires"}
	if got := Keys(&raid{}); !slices.Equal(got, want) {
		t.Errorf("Keys = %v, want %v", got, want)
	}
}
