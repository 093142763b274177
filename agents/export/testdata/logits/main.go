// Logits gives env/python/tests/export every logit from the kernels that play, which the protocol does not carry.
// Its arguments are a policy file, a seat's index and a file of int8 observations. It prints a row for each.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	p, seat := must(policy.Load(os.Args[1])), rules.Seat(must(strconv.Atoi(os.Args[2])))
	spec := must(env.Load(p.Scenario)).Spec()
	agent, obs, logits := must(p.Agent(spec)), make([]int8, spec.ObsSize), make([]float32, spec.Actions)
	for row := range slices.Chunk(must(os.ReadFile(os.Args[3])), len(obs)) {
		for i, b := range row {
			obs[i] = int8(b)
		}
		agent.Logits(seat, obs, logits)
		fmt.Println(strings.Trim(fmt.Sprint(logits), "[]"))
	}
}
