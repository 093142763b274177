package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/replay"
)

// Save a game, read it back, and take it up again before its last action.
func Example() {
	ctx := context.Background()
	scenario, err := env.Load("assassin")
	if err != nil {
		log.Fatal(err)
	}
	game := env.NewRecorded(scenario)
	game.Reset(7)
	if err := game.Run(ctx, agents.Random(), agents.Random()); err != nil {
		log.Fatal(err)
	}
	recording, err := game.Recording()
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := replay.Write(&file, replay.Record(recording)); err != nil {
		log.Fatal(err)
	}

	saved, err := replay.NewReader(&file, "games.jsonl").Read()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(saved.Scenario, saved.Seed, saved.Verify(ctx))
	saved.Actions = saved.Actions[:len(saved.Actions)-1]
	resumed, err := saved.Resume(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Over(), resumed.Over())
	// Output:
	// assassin 7 <nil>
	// true false
}
