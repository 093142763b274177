package agents

import (
	"fmt"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
)

// Decode makes an agent of a policy file's bytes, and returns the stock scenario of the encoding that it reads. It
// plays any config of that encoding. Decode opens no file, so it is safe for bytes that come over a network.
func Decode(file []byte) (env.Critic, *env.Scenario, error) {
	p, err := policy.Decode(file)
	if err != nil {
		return nil, nil, err
	}
	s, err := env.Load(p.Scenario)
	if err != nil {
		return nil, nil, fmt.Errorf("the policy's scenario: %w", err)
	}
	player, err := p.Agent(s.Spec())
	if err != nil {
		return nil, nil, err
	}
	return player, s, nil
}
