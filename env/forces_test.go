package env_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
)

var deals = flag.Int("deals", 80, "pairs of random forces whose balance is measured, for each scenario")

// dealt describes each seat's force: its line-up, and all that its cards say.
func dealt(e *env.Env) (lineUps, forces []string) {
	v := viewOf(e, rules.Referee)
	for seat := range rules.Seat(v.Seats) {
		var names, cards []string
		for _, m := range v.Models {
			if m.Seat == seat && !m.Is(rules.Token) {
				names, cards = append(names, m.Name), append(cards, fmt.Sprint(m.Name, m.Profile, m.Gear, m.Skills, m.Spells))
			}
		}
		slices.Sort(names)
		slices.Sort(cards)
		lineUps, forces = append(lineUps, strings.Join(names, ",")), append(forces, strings.Join(cards, ","))
	}
	return lineUps, forces
}

func TestTrainAndTestShareNoLineUpAndSeldomRepeatAGame(t *testing.T) {
	const games = 1000
	splitOf := map[string]string{}
	for _, listing := range env.Catalogue() {
		stock := env.New(must(env.Load(listing.Name)))
		stock.Reset(0)
		lineUps, _ := dealt(stock)
		for _, lineUp := range lineUps {
			splitOf[lineUp] = "train"
		}
	}
	for _, listing := range env.Catalogue() {
		for split, settings := range map[string][]string{"train": {"random_forces=true"}, "test": {"random_forces=true", "split=test"}} {
			e, pairs := env.New(must(env.Load(listing.Name, settings...))), map[string]bool{}
			for game := range games {
				e.Reset(env.GameSeed(1, game))
				lineUps, forces := dealt(e)
				pairs[fmt.Sprint(forces)] = true
				for _, lineUp := range lineUps {
					if other := splitOf[lineUp]; other != "" && other != split {
						t.Fatalf("%s deals %s for %s, and it is also for %s", listing.Name, lineUp, split, other)
					}
					splitOf[lineUp] = split
				}
			}
			if len(pairs) < games*95/100 {
				t.Errorf("%s, %s: %d games had only %d pairs of forces", listing.Name, split, games, len(pairs))
			}
		}
	}
}

func TestEveryWarbandScenarioDealsEveryKindOfLeaderToEachSeat(t *testing.T) {
	const games = 1000
	for _, name := range []string{"assassin", "assassin-patrol", "assassination", "ratrace"} {
		e, led := env.New(must(env.Load(name, "random_forces=true", "split=test"))), [2]map[string]int{{}, {}}
		for game := range games {
			e.Reset(env.GameSeed(1, game))
			for _, m := range viewOf(e, rules.Referee).Models {
				if m.Is(rules.Leader) {
					led[m.Seat][m.Name]++
				}
			}
		}
		for _, leader := range []string{"Captain", "Magister", "Witch Hunter Captain", "Matriarch", "Vampire", "Assassin Adept"} {
			if min(led[0][leader], led[1][leader]) < games/100 {
				t.Errorf("%s has too few of %s: %v", name, leader, led)
			}
		}
	}
}

// Each pair of forces plays several games on one table with other dice. The covariance of two such games' scores is
// the variance of the first seat's true chance over pairs.
func TestRandomForcesAreEvenlyMatched(t *testing.T) {
	for _, listing := range env.Catalogue() {
		t.Run(listing.Name, func(t *testing.T) {
			t.Parallel()
			s := must(env.Load(listing.Name, "random_forces=true"))
			definition, _ := scenario.Find(listing.Name)
			e, luck, n := env.New(s), rand.New(rand.NewPCG(0, 0)), float64(*deals)
			script := env.AgentFunc(func(d *env.Decision) int { return definition.Script(d.View(), d.Menu(), luck.Uint64()) })
			const games = 8
			var mean, product float64
			for deal := range *deals {
				var sum, squares float64
				for range games {
					e.Reset(env.GameSeed(2, deal))
					ok(t, e.Resample(0, luck.Uint64()))
					ok(t, e.Run(t.Context(), script, script))
					if winners := e.Result().Winners; winners == rules.Only(0) {
						sum, squares = sum+1, squares+1
					} else if winners.Has(0) {
						sum, squares = sum+0.5, squares+0.25
					}
				}
				mean, product = mean+sum/games/n, product+(sum*sum-squares)/(games*(games-1))/n
			}
			spread := math.Sqrt(max(0, product-mean*mean))
			t.Logf("the first seat scores %.3f, with a spread of %.3f", mean, spread)
			if mean < 0.28 || mean > 0.72 || spread > 0.25 {
				t.Error("the games are lopsided")
			}
		})
	}
}

func TestNoShippedConfigTrainsOnTheTestSplit(t *testing.T) {
	docs := map[string]*configs.Document{}
	for _, listing := range env.Catalogue() {
		docs[listing.Name] = must(configs.Named(listing.Name))
	}
	for _, file := range must(filepath.Glob("../configs/champions/*.yaml")) {
		docs[file] = must(configs.ReadFile(file))
		if text := string(must(os.ReadFile(file))); regexp.MustCompile(`split\W+test`).MatchString(text) {
			t.Errorf("%s names the test split", file)
		}
	}
	for name, doc := range docs {
		if split := configs.Map(must(env.LoadDocument(doc)).Config())["split"]; split != "train" {
			t.Errorf("%s has the split %v", name, split)
		}
	}
}

func TestARandomCampHasATroopForEveryPostAndABedForTheRest(t *testing.T) {
	for _, c := range []struct{ sentries, tents int }{{0, 1}, {2, 1}, {6, 0}, {2, 12}, {12, 6}, {15, 2}} {
		e := env.New(must(env.Load("assassin", "random_forces=true", "split=test", fmt.Sprint("sentries=", c.sentries), fmt.Sprint("tents=", c.tents))))
		for seed := range uint64(100) {
			e.Reset(seed)
			lineUps, _ := dealt(e)
			if troops := strings.Count(lineUps[1], ","); troops < c.sentries || troops > c.sentries+3*c.tents {
				t.Fatalf("%+v: the camp has %d troops", c, troops)
			}
		}
	}
	if _, err := env.Load("assassin", "random_forces=true", "sentries=1", "tents=0"); err == nil || !strings.Contains(err.Error(), "1 sentries and 0 beds") {
		t.Errorf("a camp of two gave %v", err)
	}
}
