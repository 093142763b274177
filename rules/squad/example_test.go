package squad_test

import (
	"fmt"
	"log"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

// skirmish is the smallest mission: two armies deploy along opposite edges, and fight for two turns.
type skirmish struct {
	squad.Game
	squad.Plain
	armies *[2]squad.Army
}

func (g *skirmish) Reset(seed uint64, log *rules.Log) {
	g.Start(g, seed, g.armies, squad.Length{Turns: 2}, log)
	g.Table.Clear(48*table.Inch, 36*table.Inch)
	south := table.Span(table.Point{}, table.Point{X: 48 * table.Inch, Y: 12 * table.Inch})
	g.Homes = [2]table.Box{south, table.Span(table.Point{Y: 24 * table.Inch}, g.Table.Bounds().Max)}
	g.ThenSetUp(g.armies)
	g.Advance()
}

func Example() {
	armies, err := squad.Muster([]squad.Force{{Preset: "chaos"}, {Preset: "dark eldar"}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	g := &skirmish{armies: &armies}
	for g.Reset(1, nil); g.ToAct() != rules.Nobody; {
		first := g.Decision.Options[0]
		if err := g.Apply(rules.Action{Kind: first.Kind, Target: first.Target, To: g.Decision.Zone.Area.Centre()}, nil); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(g.Phase, "after turn", g.Turn)
	// Output: over after turn 2
}
