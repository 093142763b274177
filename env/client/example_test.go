package client_test

import (
	"context"
	"fmt"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env/client"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/server"
)

// This starts a server of its own, and holds in four games until one of them ends. Must panics on an error.
func Example() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	srv := must(server.Listen("127.0.0.1:0", protocol.NewService(protocol.Config{Agent: agents.Named, Policy: agents.Decode})))
	go func() { _ = srv.Serve(ctx) }()

	c := must(client.Dial(ctx, srv.Address(), ""))
	defer c.Close()
	batch := must(c.Make(ctx, "assassin", 4, client.Options{Opponents: map[string]string{"defender": "scripted"}}))
	step := must(batch.Reset(ctx, 1))
	for len(step.Final) == 0 {
		step = must(batch.Step(ctx, []int32{0, 0, 0, 0}))
	}
	fmt.Println(batch.Spec().ID, "won by", step.Final[0].Outcome.Winners)
	// Output: assassin-v1 won by [defender]
}
