package training

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/training/arena"
)

func open(t *testing.T, s *env.Scenario, change func(*Config)) *trainer {
	t.Helper()
	c := DefaultConfig()
	c.Hidden, c.Clone.Share = []int{16}, 0
	change(&c)
	o := Options{Scenario: s, Config: c, Workers: 2}
	if s.Config() == nil {
		o.Scripted = envtest.Sprinter()
	}
	tr, err := newTrainer(o)
	if err != nil {
		t.Fatal(err)
	}
	return tr
}

// results are 200 games against an opponent, of which the policy wins a share.
func results(o *opponent, seats int, share float64) (games []*game) {
	for i := range 200 {
		won := math.Floor(float64(i+1)*share) - math.Floor(float64(i)*share)
		games = append(games, &game{scenario: envtest.Toy(seats), opponent: o, score: won})
	}
	return games
}

// grown is a league of three versions, which the policy beats, matches and loses to.
func grown(t *testing.T) *trainer {
	tr := open(t, envtest.Toy(2), func(c *Config) { c.Opponents, c.League = Opponents{Past: 1}, League{Every: 10, Size: 3} })
	for tr.Cloned = true; tr.Taken < 30; tr.Taken += 5 {
		if err := tr.enrol(); err != nil {
			t.Fatal(err)
		}
	}
	for i, share := range []float64{0.5, 0.8, 0.3} {
		tr.Standings.record(results(&opponent{version: tr.Standings.Past[i]}, 2, share))
	}
	return tr
}

func TestPastVersionsAreMetMoreOftenTheMoreTheyWin(t *testing.T) {
	tr := grown(t)
	games, err := tr.collect(t.Context(), plan{stage: stagePPO, games: 2000})
	if err != nil {
		t.Fatal(err)
	}
	met := map[int]float64{}
	for _, g := range games {
		met[g.opponent.version.Steps] += 1.0 / 2000
	}
	// The chances of losing are about 0.5, 0.23 and 0.68, and the weights are their squares.
	for steps, want := range map[int]float64{0: 0.33, 10: 0.07, 20: 0.6} {
		if math.Abs(met[steps]-want) > 0.04 {
			t.Errorf("met the version from step %d in %.2f of games, want %.2f", steps, met[steps], want)
		}
	}
}

func TestAFullLeagueDropsTheVersionThatIsBeatenMost(t *testing.T) {
	tr := grown(t)
	if err := tr.enrol(); err != nil {
		t.Fatal(err)
	}
	var kept []int
	for _, v := range tr.Standings.Past {
		kept = append(kept, v.Steps)
	}
	if !slices.Equal(kept, []int{0, 20, 30}) {
		t.Errorf("kept the versions from steps %d", kept)
	}
}

func TestARunFromScratchMeetsTheScriptOnlyAfterItsWarmUp(t *testing.T) {
	tr := open(t, envtest.Toy(2), func(c *Config) { c.Opponents = Opponents{Scripted: 3, Random: 1} })
	for done, want := range map[float64][2]float64{0: {0, 4}, warmUp: {3, 1}} {
		tr.Done = done
		if pool := tr.opponents(stagePPO, tr.Opponents); [2]float64{pool[1].weight, pool[2].weight} != want {
			t.Errorf("at %g the pool is %+v", done, pool)
		}
	}
}

func TestTheRatingSettlesWhereBradleyTerryPutsIt(t *testing.T) {
	for _, c := range []struct {
		opponent    opponent
		seats       int
		share, want float64
	}{
		{opponent{name: "scripted"}, 2, 0.75, 191},
		{opponent{name: "scripted"}, 4, 0.25, 0},
		{opponent{version: &version{Rating: 100}}, 3, 0.5, 220},
		{opponent{name: "random"}, 2, 1, 0},
	} {
		var l league
		games := results(&c.opponent, c.seats, c.share)
		for range 200 {
			l.record(games)
		}
		if math.Abs(l.Rating-c.want) > 1 {
			t.Errorf("%+v: the rating is %.1f", c, l.Rating)
		}
	}
}

func load(t *testing.T, name string, settings ...string) *env.Scenario {
	t.Helper()
	s, err := env.Load(name, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestVariationsTakeTheirShareOfGamesAndKeepTheRunsOtherSettings(t *testing.T) {
	tr := open(t, load(t, "ratrace", "turn_limit=1"), func(c *Config) {
		c.Opponents = Opponents{Self: 1}
		c.Variations = []Variation{{Share: 0.5, Set: []string{"warbands=4"}}, {Share: 0.2, Set: []string{"warbands=3"}}}
	})
	games, err := tr.collect(t.Context(), plan{stage: stagePPO, games: 400})
	if err != nil {
		t.Fatal(err)
	}
	shares := map[int]float64{}
	for _, g := range games {
		seats := len(g.scenario.Spec().Seats)
		shares[seats] += 1.0 / 400
		if len(g.seats[seats-1].samples) == 0 || configs.Map(g.scenario.Config())["turn_limit"] != configs.Map(tr.scenarios[0].Config())["turn_limit"] {
			t.Fatalf("a game of %d lost its last seat or the turn limit", seats)
		}
	}
	for seats, want := range map[int]float64{2: 0.3, 3: 0.2, 4: 0.5} {
		if math.Abs(shares[seats]-want) > 0.07 {
			t.Errorf("%.2f of the games had %d seats, want %.2f", shares[seats], seats, want)
		}
	}
}

func TestAVariationMayHaveItsOwnOpponents(t *testing.T) {
	tr := open(t, load(t, "ratrace", "turn_limit=1"), func(c *Config) {
		c.Opponents = Opponents{Scripted: 1}
		c.Variations = []Variation{
			{Share: 0.4, Set: []string{"warbands=3"}, Opponents: Opponents{Self: 1, Past: 1}},
			{Share: 0.3, Set: []string{"warbands=4"}},
		}
	})
	tr.Cloned = true
	if err := tr.enrol(); err != nil {
		t.Fatal(err)
	}
	games, err := tr.collect(t.Context(), plan{stage: stagePPO, games: 100})
	if err != nil {
		t.Fatal(err)
	}
	met := map[string]bool{}
	for _, g := range games {
		met[fmt.Sprint(len(g.scenario.Spec().Seats), " ", g.opponent.name)] = true
	}
	if got, want := slices.Sorted(maps.Keys(met)), []string{"2 scripted", "3 past", "3 self", "4 scripted"}; !slices.Equal(got, want) {
		t.Errorf("the games' seats and opponents were %q, want %q", got, want)
	}
	if got, want := tr.leagueShares(), []float64{0, 0.2, 0}; !slices.Equal(got, want) {
		t.Errorf("an exploiter would train in the shares %v, want %v", got, want)
	}
}

func TestAVariationThatCannotBePlayedIsNamed(t *testing.T) {
	for want, v := range map[string]Variation{
		`did you mean "sentries"`:          {Set: []string{"sentriez=3"}},
		"only the game":                    {Set: []string{"training.entropy=0.1"}},
		"expected key=value":               {Set: []string{"sentries"}},
		`did you mean "assassin-patrol"`:   {Scenario: "assassin-patrl"},
		"of snatch-v1, not of assassin-v1": {Scenario: "snatch"},
	} {
		_, _, err := varied(load(t, "assassin"), []Variation{{Scenario: "assassin-patrol"}, v})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "training.variations[1]") {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}

func TestWhatWasMeasuredInAnotherGameIsForgotten(t *testing.T) {
	tr := grown(t)
	tr.StepsPerGame = 7
	for _, step := range []struct {
		change func()
		kept   bool
	}{
		{func() { tr.Steps++ }, true},
		{func() { tr.options.Scenario = load(t, "ratrace", "turn_limit=99") }, false},
	} {
		step.change()
		if err := tr.begin(); err != nil {
			t.Fatal(err)
		}
		if v := tr.Standings.Past[1]; (tr.StepsPerGame == 7) != step.kept || (v.Lead > 0) != step.kept {
			t.Errorf("it has %g steps a game and a lead of %g, want kept = %v", tr.StepsPerGame, v.Lead, step.kept)
		}
	}
}

func TestAnExploiterBeatsTheVersionThatItWasTrainedAgainst(t *testing.T) {
	tr := open(t, envtest.Toy(2), func(c *Config) { c.Batch, c.Minibatch, c.LearningRate, c.League.Exploiter = 1000, 128, 3e-3, 20_000 })
	before := tr.current()
	if tr.Cloned = true; tr.enrol() != nil || tr.exploiterDue() {
		t.Fatal("a version that has learnt nothing has an exploiter due")
	}
	if tr.Taken = tr.League.Every; tr.enrol() != nil || !tr.exploiterDue() {
		t.Fatal("a new version has no exploiter due")
	}
	if err := tr.enrolExploiter(t.Context()); err != nil || tr.exploiterDue() || len(tr.Standings.Past) != 3 {
		t.Fatalf("the league is %v, after %v", tr.Standings.Past, err)
	}
	past := tr.Standings.Past[1:]
	m, err := arena.Play(t.Context(), envtest.Toy(2), past[1].agent, past[0].agent, arena.Options{Games: 400})
	if err != nil || m.Score < 0.65 {
		t.Errorf("the exploiter scores %.3f (%v)", m.Score, err)
	}
	if !reflect.DeepEqual(before, tr.current()) || tr.Taken != tr.League.Every {
		t.Error("the policy changed")
	}
}
