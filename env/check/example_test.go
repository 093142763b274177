package check_test

import (
	"fmt"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/check"
	"github.com/skirmish/skirmish/env/envtest"
)

func ExampleScenario() {
	fmt.Println(check.Scenario(envtest.Toy(2), check.Options{Agents: []env.Agent{agents.Random()}}))
	// Output: <nil>
}
