package training_test

import (
	"runtime"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training"
)

// marathon is the toy, run again and again until so many decisions have been taken. The last race counts.
type marathon struct {
	rules.Scenario
	length int
}

func (m marathon) NewGame() rules.Game {
	return &marathonGame{Game: m.Scenario.NewGame(), length: m.length}
}

type marathonGame struct {
	rules.Game
	length, taken int
	seed          uint64
}

func (g *marathonGame) Reset(seed uint64, log *rules.Log) {
	g.seed, g.taken = seed, 0
	g.Game.Reset(seed, log)
}

func (g *marathonGame) Apply(a rules.Action, log *rules.Log) error {
	err := g.Game.Apply(a, log)
	if g.taken++; g.ToAct() == rules.Nobody && g.taken < g.length {
		g.Game.Reset(env.GameSeed(g.seed, g.taken), log)
	}
	return err
}

func marathonRun(t *testing.T, length int) training.Options {
	o, toy := toyRun(t, 2), envtest.Toy(2)
	o.Scenario = env.NewScenario(marathon{toy.Rules(), length}, toy.Encoder(), 1, true)
	o.Config.Selections, o.Config.SelectionGames, o.Config.FinalGames = 1, 2, 4
	return o
}

func liveHeap() int {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

func TestMemoryDoesNotGrowWithTheLengthOfTheGames(t *testing.T) {
	for name, run := range map[string]func(training.Options){
		"train": func(o training.Options) { train(t, o) },
		"exploit": func(o training.Options) {
			if _, err := training.Exploit(t.Context(), envtest.Sprinter(), o); err != nil {
				t.Fatal(err)
			}
		},
	} {
		peak := func(length int) (most int) {
			o, before := marathonRun(t, length), liveHeap()
			o.Config.Steps, o.Config.Batch = 1200, 50
			o.Report = func(training.Progress) { most = max(most, liveHeap()-before) }
			run(o)
			return most
		}
		if short, long := peak(500), peak(20_000); long > short+1<<19 {
			t.Errorf("%s holds %d bytes with short games, and %d with long ones", name, short, long)
		}
	}
}

func TestTheFirstBatchOfLongGamesIsNoLargerThanTheRest(t *testing.T) {
	o := marathonRun(t, 2000)
	o.Config.Steps, o.Config.Batch = 80_000, 4000
	interrupt(t, o, 0)
	if first := logged(t, o)[0]; first["run/games"].(float64) > 4 || first["step"].(float64) > 9000 {
		t.Errorf("the first batch had %v steps in %v games", first["step"], first["run/games"])
	}
}
