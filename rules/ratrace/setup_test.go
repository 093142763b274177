package ratrace

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// checkSpacing wants the rats on ground that they can stand on, with at least 6 inches between any two.
func checkSpacing(t *testing.T, s *scene) {
	t.Helper()
	for i, rat := range s.rats() {
		if !s.Table.Fits(rat.Base()) || rat.Status != rules.Standing {
			t.Errorf("rat %d is %v at %v", i, rat.Status, rat.At)
		}
		for k := range i {
			if gap := rat.Gap(s.rat(k)); gap < 6*table.Inch {
				t.Errorf("rats %d and %d are %d/1024 inch apart", k, i, gap)
			}
		}
	}
}

func TestFourRatsOrSixStartRoundTheCentreSixInchesApart(t *testing.T) {
	for warbands, want := range map[int]int{2: 4, 3: 6, 4: 6} {
		for seed := range uint64(5) {
			s := start(t, fmt.Sprint("warbands: ", warbands), seed)
			checkSpacing(t, s)
			var sum table.Point
			for _, rat := range s.rats() {
				if sum = sum.Add(rat.At.Sub(at(24, 24))); rat.At.To(at(24, 24)) > 7*table.Inch+table.Touch {
					t.Errorf("a rat is far out, at %v", rat.At)
				}
			}
			if len(s.rats()) != want || sum != (table.Point{}) {
				t.Errorf("%d warbands have %d rats, off centre by %v; want %d", warbands, len(s.rats()), sum, want)
			}
		}
	}
}

func TestRatsGiveWayToFixedTerrainAndKeepTheirDistance(t *testing.T) {
	checkSpacing(t, start(t, "warbands: 4\ntable: {terrain: [{kind: building, at: [26, 26], size: [14, 14]}]}", 1))
}

func TestEachWarbandDeploysWithinEightInchesOfItsOwnEdge(t *testing.T) {
	for warbands := 2; warbands <= rules.MaxSeats; warbands++ {
		s := start(t, fmt.Sprintf("warbands: %d\nedges: [west, north, east, south]\ntable: {width: 60}", warbands), 1)
		zones := []table.Box{
			table.Span(at(0, 12), at(8, 36)), table.Span(at(15, 40), at(45, 48)),
			table.Span(at(52, 12), at(60, 36)), table.Span(at(15, 0), at(45, 8)),
		}
		for s.Turn == 0 {
			d := s.Decision
			if want := zones[d.Seat].Grow(-table.Inch / 2); d.Zone.Area != want {
				t.Fatalf("seat %d of %d deploys in %v, want %v", d.Seat, warbands, d.Zone.Area, want)
			}
			s.do(rules.Place, rules.None, d.Zone.Area.Max)
		}
		for _, m := range s.warriors() {
			if !m.OnTable() || !zones[m.Seat].Holds(m.At) {
				t.Errorf("a warrior of seat %d is %v at %v", m.Seat, m.Status, m.At)
			}
		}
	}
}

func TestEdgesAndTurnOrderAreDrawnFromTheSeedAndShownInTheView(t *testing.T) {
	for warbands, want := range map[int]struct{ layouts, orders int }{2: {4, 2}, 3: {24, 6}, 4: {24, 24}} {
		s := start(t, fmt.Sprint("warbands: ", warbands), 0)
		layouts, orders := map[[rules.MaxSeats]table.Point]bool{}, map[string]bool{}
		var v rules.View
		for seed := range uint64(400) {
			s.Reset(seed, nil)
			s.View(0, &v)
			var layout [rules.MaxSeats]table.Point
			order := ""
			for _, marker := range v.Markers {
				seat := v.Models[marker.Model].Seat
				layout[seat], order = marker.At, order+seats[seat]
			}
			layouts[layout], orders[order] = true, true
			if first := v.Markers[0]; v.Models[first.Model].Seat != s.ToAct() || s.Decision.Zone.Area.To(first.At) > table.Inch {
				t.Fatalf("the first marker is %+v, but seat %d deploys in %v", first, s.ToAct(), s.Decision.Zone.Area)
			}
			if warbands == 2 && layout[0].Add(layout[1]) != at(48, 48) {
				t.Fatalf("two warbands do not face each other: %v", layout)
			}
		}
		if len(layouts) != want.layouts || len(orders) != want.orders {
			t.Errorf("%d warbands had %d layouts and %d orders, want %+v", warbands, len(layouts), len(orders), want)
		}
	}
}

func TestRandomForcesDifferBetweenSeedsAndResetWithoutAllocating(t *testing.T) {
	built, err := load("warbands: 4\nrandom_forces: true\nforces: []")
	if err != nil {
		t.Fatal(err)
	}
	g, leaders, seed := built.NewGame().(*game), map[*rules.Card]bool{}, uint64(0)
	for ; seed < 50; seed++ {
		g.Reset(seed, nil)
		leaders[g.Models[0].Card] = true
	}
	allocs := testing.AllocsPerRun(1, func() {
		for range 200 {
			seed++
			g.Reset(seed, nil)
		}
	})
	if forces := built.Forces(); len(leaders) < 45 || allocs != 0 || len(forces) != 4 || forces[0].Cards != nil {
		t.Errorf("50 games drew %d warbands, resets allocated %v times, and the forces are %+v", len(leaders), allocs, forces)
	}
}

func TestABadConfigIsRefusedWithItsCause(t *testing.T) {
	for lines, want := range map[string]string{
		"warbands: 5": "warbands",
		"warbands: 3\nforces: [{preset: skaven}, {preset: undead}]":     "3 warbands need as many forces",
		"forces: [{preset: skaven}, {preset: undead}, {preset: skavn}]": `did you mean "skaven"`,
		"edges: [south]":               "2 warbands need as many edges",
		"edges: [south, south]":        "the south edge is taken",
		"turn_order: [0, 0]":           "each of the seats 0 to 1 once",
		"turn_order: [0, 2]":           "each of the seats 0 to 1 once",
		"turn_order: [1]":              "each of the seats 0 to 1 once",
		"rats: [[24, 24], [24.5, 24]]": "rats[1]",
		"rats: [[0, 24]]":              "off the table",
		"table: {width: 20}":           "leaves no room",
		"table: {terrain: [{kind: building, at: [24, 4], size: [48, 9]}]}":                      "south edge",
		"table: {terrain: [{kind: building, at: [24, 24], size: [48, 48]}]}":                    "no room",
		"rats: [[5, 5]]\nforces: [{warriors: [{type: warrior, at: [5, 6]}]}, {preset: undead}]": "touching another model",
	} {
		_, err := load(lines)
		if bad := new(configs.Error); !errors.As(err, &bad) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want a config error with %q", lines, err, want)
		}
	}
}

func TestNewChecksAConfigThatNoLoaderHas(t *testing.T) {
	for name, change := range map[string]func(*Config){
		"warbands":   func(c *Config) { c.Warbands = 0 },
		"turn_limit": func(c *Config) { c.TurnLimit = 0 },
		"edges[0]":   func(c *Config) { c.Edges = []string{"up", "down"} },
		"rats":       func(c *Config) { c.Rats = make([]rules.Spot, 7) },
	} {
		c := defaults()
		change(&c)
		bad := new(configs.Error)
		if _, err := New(c); !errors.As(err, &bad) || bad.Path != name {
			t.Errorf("a bad %s gave %v", name, err)
		}
	}
}

func TestAFileWithEveryFixedKeyLoadsAndPlays(t *testing.T) {
	s := start(t, `warbands: 2
turn_limit: 16
forces:
  - name: Old Guard
    warriors:
      - {type: captain, gear: [sword, light armour]}
      - {type: marksman, count: 3, gear: [bow]}
      - {name: Ogre, profile: {m: 6, ws: 3, bs: 2, s: 4, t: 4, w: 3, i: 3, a: 2, ld: 7}, traits: [fear, large]}
  - preset: skaven`, 1)
	s.passToEnd()
	if own := s.s.Forces()[0]; own.Name != "Old Guard" || len(own.Cards) != 5 || own.Cards[4].W != 3 || s.Result().Winners == 0 {
		t.Errorf("the force is %+v, and the result %+v", own, s.Result())
	}
}
