package warband_test

import (
	"fmt"
	"log"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// duel is the smallest scenario: two warriors fight until one is out of action.
type duel struct {
	warband.Game
	warband.Plain
}

func (g *duel) Plan() {
	g.BeginTurn((g.Active + 1) % 2)
	g.Queue(warband.Recover, warband.Charges, warband.LineUp, warband.Strikes, warband.AllAlone)
}

func (g *duel) Over() bool { return !g.Models[0].OnTable() || !g.Models[1].OnTable() }

func Example() {
	rosters, err := warband.MusterAll([]rules.Warband{
		{Warriors: []rules.Warrior{{Type: "vampire", At: []rules.Spot{{4 * table.Inch, 6 * table.Inch}}}}},
		{Warriors: []rules.Warrior{{Type: "youngblood", At: []rules.Spot{{8 * table.Inch, 6 * table.Inch}}}}},
	}, warband.Mordheim)
	if err != nil {
		log.Fatal(err)
	}
	g := new(duel)
	g.Start(g, 1, len(rosters), 0, nil)
	g.Table.Clear(12*table.Inch, 12*table.Inch)
	for seat, roster := range rosters {
		g.Pose(g.Enlist(roster, rules.Seat(seat)), roster)
	}
	for g.Advance(); g.ToAct() != rules.Nobody; {
		boldest := g.Decision.Options[len(g.Decision.Options)-1]
		if err := g.Apply(rules.Action{Kind: boldest.Kind, Target: boldest.Target}, nil); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(g.Models[0].Name, g.Models[0].Status, "-", g.Models[1].Name, g.Models[1].Status)
	// Output: Vampire standing - Youngblood out_of_action
}
