package env_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// One game, in which both seats always take the passive action, and so the assassin never strikes.
func Example() {
	scenario, err := env.Load("assassin", "turn_limit=4")
	if err != nil {
		log.Fatal(err)
	}
	game := env.New(scenario)
	for game.Reset(1); !game.Over(); {
		_, mask := game.Obs(), game.Mask() // what a network would read, for game.Seat()
		if err := game.Step(slices.Index(mask, 1)); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.Outcome().Words, game.Return(0), game.Return(1))
	// Output: defender minor victory -0.95 0.95
}

// A learner's loop: it plays the attacker in 64 games at once, against the script.
func ExampleBatch() {
	ctx := context.Background()
	scenario, err := env.Load("assassin", "turn_limit=4")
	if err != nil {
		log.Fatal(err)
	}
	defender, err := agents.Named("scripted", scenario)
	if err != nil {
		log.Fatal(err)
	}
	batch, err := env.NewBatch(scenario, 64, env.Options{
		Opponents: map[string]env.Agent{"defender": defender}, Autoreset: env.NoAutoreset,
	})
	if err != nil {
		log.Fatal(err)
	}
	actions, ended := make([]int32, batch.Len()), 0
	step, err := batch.Reset(ctx, 1)
	for err == nil && slices.Contains(step.Seat, 0) {
		// A learner would fill actions from step.Obs and step.Mask here. Action 0 is always legal.
		if step, err = batch.Step(ctx, actions); err == nil {
			ended += len(step.Final)
		}
	}
	fmt.Println(ended, err)
	// Output: 64 <nil>
}

// An agent of your own, which charges when it can and otherwise holds.
func ExampleAgentFunc() {
	charger := env.AgentFunc(func(d *env.Decision) int {
		return max(slices.IndexFunc(d.Menu(), func(a rules.Action) bool { return a.Kind == rules.Charge }), 0)
	})
	scenario, err := env.Load("ratrace", "warbands=3")
	if err != nil {
		log.Fatal(err)
	}
	game := env.New(scenario)
	err = game.Run(context.Background(), charger, agents.Random(), agents.Random())
	fmt.Println(game.Over(), err)
	// Output: true <nil>
}

// A frontend lets the computer play until it is the person's turn, and then plays wherever the person clicks.
func ExampleEnv_Play() {
	scenario, err := env.Load("assassin")
	if err != nil {
		log.Fatal(err)
	}
	computer, err := agents.Scripted(scenario)
	if err != nil {
		log.Fatal(err)
	}
	game := env.New(scenario)
	if err := game.Run(context.Background(), nil, computer); err != nil {
		log.Fatal(err)
	}
	view := game.Decision().View()
	click := rules.Action{Kind: rules.Place, To: table.Point{X: table.Inches(1), Y: table.Inches(9)}}
	fmt.Println(view.Actor().Name+":", render.Describe(view, click))
	fmt.Println(game.Play(click))
	// Output:
	// Skaven Assassin: place at (1, 9)
	// <nil>
}
