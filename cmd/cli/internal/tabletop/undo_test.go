package tabletop

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
)

func rolls(events []replay.Event) (dice []int) {
	for _, e := range events {
		dice = append(dice, e.Dice...)
	}
	return dice
}

func (p *page) verified() *replay.Game {
	p.t.Helper()
	g := must(replay.Parse([]byte(decoded[struct{ Replay string }](p.send("record", nil)).Replay)))
	if err := g.Verify(p.t.Context()); err != nil {
		p.t.Fatal(err)
	}
	return g
}

func TestAnUndoIsFreeUntilThePersonSeesDiceOrTheEnemy(t *testing.T) {
	for _, scenario := range []string{"assassin", "assassination", "ratrace", "snatch"} {
		p, rng, prices := open(t, 1, scenario), rand.New(rand.NewPCG(1, 2)), map[string]int{}
		for p.do("start", fields{"players": []string{"scripted", ""}}); p.last.Secret && p.last.Decision < 60; {
			before, order := p.last, fields{"action": whim(p.last.View, rng)}
			after := *p.do("play", order)
			prices[after.Undo]++
			if after.Undo != free {
				continue
			}
			if dice := rolls(after.Events[len(before.Events):]); dice != nil {
				t.Fatalf("%s: it is free after the dice %v", scenario, dice)
			}
			if undone := p.do("undo", nil); !cmp.Equal(undone.Events, before.Events) || !cmp.Equal(undone.View, before.View) {
				t.Fatalf("%s: a free undo left a trace", scenario)
			}
			p.do("play", order)
		}
		if p.do("stop", nil); prices[free] == 0 || prices[takeBack] == 0 || p.verified().Format != 1 {
			t.Errorf("%s: the prices were %v, and the replay has format %d", scenario, prices, p.verified().Format)
		}
	}
}

func TestATakeBackIsAgreedToIsMarkedAndNeverBringsBackTheSameDice(t *testing.T) {
	p := open(t, 1, "ratrace")
	hold := fields{"way": byRepeating, "action": replay.Action{Kind: "hold"}}
	p.do("start", fields{"players": []string{"", "scripted"}})
	// Find a free order, after which the rest of its phase leads to many dice.
	for p.do("settle", fields{"way": byDeputy}); ; {
		wasFree := p.do("play", hold).Undo == free
		before := len(p.last.Events)
		if dice := rolls(p.do("settle", hold).Events[before:]); wasFree && len(dice) >= 6 {
			break
		}
	}
	p.do("undo", fields{"price": takeBack})
	seen := map[string]bool{}
	for round := 1; round < 4; round++ {
		before := len(p.last.Events)
		dice := fmt.Sprint(rolls(p.do("settle", hold).Events[before:]))
		if seen[dice] {
			t.Fatalf("round %d rolled %v again", round, dice)
		}
		seen[dice] = true
		if refusalIn(p.send("undo", fields{"price": free})).Code != protocol.IllegalAction {
			t.Fatal("a take-back was had for nothing")
		}
		// A free undo to before the take-back must not wipe it.
		if p.do("undo", fields{"price": takeBack}); p.last.Undo != free || p.do("undo", nil).TakeBacks != round+1 {
			t.Fatalf("round %d left %d take-backs", round, p.last.TakeBacks)
		}
		p.do("play", hold)
	}
	p.do("stop", nil)
	g := p.verified()
	if g.Format != 2 || len(g.Reseeds) != 4 || !slices.ContainsFunc(g.Events, func(e replay.Event) bool { return e.Type == "take_back" }) {
		t.Errorf("the replay has format %d, and %v", g.Format, g.Reseeds)
	}
}

func TestAReplayIsPlayedOnFromAnyMomentInAnySeatWithFreshDice(t *testing.T) {
	p := open(t, 1, "assassination")
	_, line := p.recorded()
	whole := *p.read(p.upload(1, line))
	for _, position := range []int{0, len(whole.Events) / 2, len(whole.Events)} {
		for seat, players := range [][]string{{"", "scripted"}, {"scripted", ""}} {
			r := *p.read(p.send("branch", fields{"game": whole.Game, "since": position, "players": players}))
			if !r.Secret || r.Person != whole.Sides[seat].Name || r.Seed != "" || r.Undo != "" {
				t.Fatalf("from %d: got %+v", position, r)
			}
			p.do("stop", nil)
			g := p.verified()
			mark := slices.IndexFunc(g.Events, func(e replay.Event) bool { return e.Type == "fresh_dice" })
			if mark < position-40 || mark > max(position, 40) || !cmp.Equal(g.Events[:mark], whole.Events[:mark]) || g.Reseeds[0].TakeBack {
				t.Errorf("from %d: it went on after %d events", position, mark)
			}
		}
	}
	ends := map[string]bool{}
	for range 3 {
		ends[fmt.Sprint(rolls(p.do("branch", fields{"game": whole.Game, "players": []string{"scripted", "scripted"}}).Events))] = true
	}
	if len(ends) != 3 {
		t.Error("the same dice came again")
	}
}
