package configs

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"
)

// inches stands in for the rules' distance type, which this package may not import.
type inches int32

func (d *inches) UnmarshalText(text []byte) error {
	f, err := strconv.ParseFloat(strings.TrimSuffix(string(text), `"`), 64)
	if err != nil || !(f > -1000 && f < 1000) {
		return fmt.Errorf("%q is not a distance", text)
	}
	*d = inches(f * 1024)
	return nil
}

func (d inches) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(d)/1024, 'f', -1, 64), nil
}

type common struct {
	TurnLimit int     `yaml:"turn_limit" min:"1" max:"99" doc:"Turns before the game ends."`
	Forces    []force `yaml:"forces" max:"3"`
}

type raid struct {
	common  `yaml:",inline"`
	Night   bool           `yaml:"night,omitempty"`
	Weather string         `yaml:"weather" oneof:"clear|light rain"`
	Wind    string         `yaml:"wind,omitempty" oneof:"north|south"`
	Sight   inches         `yaml:"sight" min:"1" max:"48"`
	First   *int           `yaml:"first,omitempty"`
	Prices  map[string]int `yaml:"prices"`
	Camp    struct {
		Tents int `yaml:"tents"`
		Fires int `yaml:"fires"`
	} `yaml:"camp"`
}

type force struct {
	Name     string      `yaml:"name,omitempty" max:"40"`
	Preset   string      `yaml:"preset,omitempty"`
	Flags    [][2]inches `yaml:"flags,omitempty"`
	Warriors []warrior   `yaml:"warriors,omitempty"`
}

type warrior struct {
	Type  string     `yaml:"type"`
	Count int        `yaml:"count" min:"1"`
	Save  Roll       `yaml:"save,omitempty"`
	Gear  []string   `yaml:"gear,omitempty"`
	At    *[2]inches `yaml:"at"`
	M     int        `yaml:"m,omitempty" unit:"inches"`
}

type trainer struct {
	Steps int64         `yaml:"steps"`
	Rate  float32       `yaml:"rate" min:"0" max:"1"`
	Time  time.Duration `yaml:"time"`
}

const raidDefaults = `# A raid on a camp.
scenario: raid
turn_limit: 10
night: true
weather: clear
sight: 12"
first: 1
prices: {long bow: 15}
camp: {tents: 4, fires: 1}
forces:
  - preset: skaven
  - preset: undead
training:
  steps: 1000
  rate: 0.001
`

// useFixtures swaps the stock files for ones that no change to the real scenarios can disturb.
func useFixtures(tb testing.TB) {
	tb.Helper()
	old := shipments
	tb.Cleanup(func() { shipments = old })
	shipments = nil
	if err := Join(Ship("siege", "siege", ""), Ship("raid", "raid", raidDefaults),
		Ship("raid-dawn", "raid", "# By first light.\nscenario: raid\nnight: false\n")); err != nil {
		tb.Fatal(err)
	}
}

func load(text string, settings ...string) (*Document, raid, error) {
	var cfg raid
	doc, err := Parse("my.yaml", []byte(text))
	for _, s := range settings {
		if err == nil {
			doc, err = doc.WithSetting("--set "+s, s)
		}
	}
	if err == nil {
		err = doc.Decode(&cfg)
	}
	if err == nil {
		err = doc.DecodeTraining(new(trainer))
	}
	return doc, cfg, err
}

func mustLoad(t *testing.T, text string, settings ...string) (*Document, raid) {
	t.Helper()
	doc, cfg, err := load(text, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return doc, cfg
}

const cleanFile = `scenario: raid
turn_limit: 16
night: false
first: null
weather: light rain
sight: 6
forces:
  - name: Old Guard
    warriors:
      - {type: captain, save: 4, gear: [sword], at: [12, 6.5]}
      - {type: marksman, count: 3}
  - preset: skaven
    flags: [[1, 2]]
`
