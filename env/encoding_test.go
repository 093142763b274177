package env_test

import (
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/check"
)

func TestTheEntitiesEncodingKeepsTheContract(t *testing.T) {
	for _, s := range catalogue(t) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			general, err := s.WithEncoding(env.Entities)
			if err != nil {
				t.Fatal(err)
			}
			if err := check.Scenario(general, check.Options{Games: 1, Agents: []env.Agent{agents.Random()}}); err != nil {
				t.Error(err)
			}
		})
	}
}
