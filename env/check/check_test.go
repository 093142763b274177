package check

import (
	"errors"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// flawed is the toy game with one fault planted in it.
type flawed struct {
	rules.Scenario
	encode.Encoder
	flaw string
}

func (f flawed) NewGame() rules.Game { return &flawedGame{Game: f.Scenario.NewGame(), flaw: f.flaw} }

func (f flawed) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	f.Encoder.Encode(v, obs, menu)
	switch acts := v.Decision.Seat == v.Seat; {
	case f.flaw == "illegal bit" && acts:
		menu[6] = rules.Action{Kind: rules.Shoot, Target: 3}
	case f.flaw == "missing bit":
		clear(menu[4:])
	case f.flaw == "empty mask":
		clear(menu)
	case f.flaw == "active zero":
		menu[0] = menu[1]
	case f.flaw == "wide value" && obs != nil:
		obs[1] = -128
	}
}

type flawedGame struct {
	rules.Game
	flaw   string
	resets uint64
}

func (g *flawedGame) Reset(seed uint64, log *rules.Log) {
	if g.resets++; g.flaw == "residue" && g.resets > 2 || g.flaw == "logging" && log != nil {
		seed++
	}
	g.Game.Reset(seed, log)
	if g.flaw == "loose event" && log != nil {
		for i := range log.Events {
			log.Events[i].Audience = rules.Everyone
		}
	}
}

func (g *flawedGame) Apply(a rules.Action, log *rules.Log) error {
	if g.flaw == "panic" {
		panic("out of rats")
	}
	if g.flaw == "silent move" {
		log = nil
	}
	err := g.Game.Apply(a, log)
	if g.flaw == "refusal" && err != nil {
		_ = g.Game.Apply(rules.Action{Kind: rules.Hold}, nil)
	}
	return err
}

func (g *flawedGame) View(seat rules.Seat, v *rules.View) {
	g.Game.View(seat, v)
	switch g.flaw {
	case "overlap":
		v.Models[1].At = v.Models[0].At
	case "off the table":
		v.Models[0].At.Y -= 5 * table.Inch
	case "lost model", "stale sums", "stale extent":
		u := rules.Unit{Size: 1, Left: 1, Extent: v.Models[0].Base()}
		u.Tally(v.Models)
		v.Units = append(v.Units[:0], u)
		map[string]func(*rules.Unit){
			"lost model":   func(u *rules.Unit) { u.Left++ },
			"stale sums":   func(u *rules.Unit) { u.Wounds++ },
			"stale extent": func(u *rules.Unit) { u.Extent.At.X++ },
		}[g.flaw](&v.Units[0])
	case "leak":
		var all rules.View
		g.Game.View(rules.Referee, &all)
		v.Score[0] = int16(all.Models[2].At.X + all.Models[3].At.X)
	}
}

func (g *flawedGame) Result() rules.Result {
	result := g.Game.Result()
	if g.flaw == "free lunch" {
		result.Returns[0] /= 2
	}
	return result
}

func (g *flawedGame) Outcome() rules.Outcome {
	outcome := g.Game.Outcome()
	outcome.Result = g.Result()
	return outcome
}

func (g *flawedGame) CopyFrom(other rules.Game) {
	if g.Game.CopyFrom(other.(*flawedGame).Game); g.flaw == "bad clone" {
		g.Game.Resample(0, 1)
	}
}

func (g *flawedGame) Resample(seat rules.Seat, seed uint64) {
	switch g.flaw {
	case "no resampling":
	case "kept secret":
		g.Game.Resample(rules.Referee, seed)
	case "fixed sample":
		g.Game.Resample(seat, 1)
	default:
		g.Game.Resample(seat, seed)
	}
}

func checkToy(flaw string, invariant Invariant) error {
	toy := envtest.Toy(2)
	f := flawed{toy.Rules(), toy.Encoder(), flaw}
	return Scenario(env.NewScenario(f, f, 1, true), Options{Games: 8, Agents: []env.Agent{agents.Random()}, Invariant: invariant})
}

func TestEachPlantedFaultIsFound(t *testing.T) {
	if err := checkToy("", nil); err != nil {
		t.Fatal(err)
	}
	for flaw, want := range map[string]string{
		"illegal bit":   "action 6 is on the menu",
		"missing bit":   "shoot is legal, but not on the menu",
		"active zero":   "the passive choice is hold",
		"empty mask":    "action 0 is none",
		"panic":         "panic: out of rats",
		"wide value":    "is -128",
		"residue":       "an earlier game has changed this one",
		"logging":       "logging",
		"refusal":       "a refused action",
		"loose event":   "still unknown",
		"silent move":   "they do not give model",
		"overlap":       "overlap",
		"off the table": "off the table",
		"lost model":    "with Remove",
		"stale sums":    "call Refresh",
		"stale extent":  "call Refresh",
		"leak":          "its view changed",
		"free lunch":    "do not sum to zero",
		"bad clone":     "a clone has gone its own way",
		"no resampling": "never changed the coming dice",
		"kept secret":   "a search could cheat",
		"fixed sample":  "never changed the coming dice",
	} {
		if err := checkToy(flaw, nil); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "scenario toy breaks") {
			t.Errorf("%s: got %v, want %q", flaw, err, want)
		}
	}
}

func TestAScenariosInvariantSeesEachActionsBeforeAndAfter(t *testing.T) {
	retreat := errors.New("a runner went back")
	err := checkToy("", func(before, after *rules.View, a rules.Action, _ []rules.Event) error {
		if id := before.Decision.Actor; a.Kind == rules.Move && after.Models[id].At.X < before.Models[id].At.X {
			return retreat
		}
		return nil
	})
	if !errors.Is(err, retreat) {
		t.Errorf("got %v", err)
	}
}
