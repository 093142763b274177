package arena_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training/arena"
)

func ExamplePlay() {
	scenario, err := env.Load("assassin")
	if err != nil {
		log.Fatal(err)
	}
	scripted, err := agents.Scripted(scenario)
	if err != nil {
		log.Fatal(err)
	}
	match, err := arena.Play(context.Background(), scenario, scripted, agents.Random(), arena.Options{Games: 200, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("better than random:", match.CI95[0] > 0.5)
	for _, seat := range match.BySeat {
		fmt.Println(seat.Name, seat.Games)
	}
	// Output:
	// better than random: true
	// attacker 100
	// defender 100
}
