// Package policy reads, writes and plays trained policies. It does not need Gorgonia.
//
// A [Policy] is plain data: a network for each role, stored as a safetensors file that
// PyTorch can load (docs/policy-files.md). [Policy.Agent] seats it in a game.
package policy

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/skirmish/skirmish/agents/network"
)

// Limits on a policy. They bound the memory that an untrusted file can claim.
const (
	MaxFileSize = 64 << 20 // bytes
	MaxRoles    = 8
)

// A Policy is a trained player of one scenario.
type Policy struct {
	// Scenario is the versioned name of the encoding that the networks read, as NAME-v1 or NAME-entities.
	Scenario string
	// Roles holds a network for each role of the scenario. All have the same architecture, and read the same features.
	Roles map[string]network.Network
	// Provenance says how the policy came about. Playing ignores all but "reward", which names its [Reward].
	Provenance map[string]string
}

// common is one of the networks, for what they all share.
func (p *Policy) common() network.Network {
	for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
		return p.Roles[role]
	}
	return network.Network{}
}

// Temper divides the policy's logits by a temperature, which must be positive. Below 1 it takes its favourite
// actions more often, and above 1 less often. Its values stay as they were.
func (p *Policy) Temper(temperature float32) {
	for _, net := range p.Roles {
		for _, numbers := range [][]float32{net.Layers["logits"].Weight, net.Layers["logits"].Bias} {
			for i := range numbers {
				numbers[i] /= temperature
			}
		}
	}
}

// plainName keeps dots, which separate the parts of a tensor's name, and escape codes out of names.
var plainName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,63}$`)

func (p *Policy) validate() error {
	if !plainName.MatchString(p.Scenario) {
		return fmt.Errorf(`scenario is %.80q, want a versioned name such as "NAME-v1"`, p.Scenario)
	}
	if len(p.Roles) == 0 || len(p.Roles) > MaxRoles {
		return fmt.Errorf("it has %d roles, want 1 to %d", len(p.Roles), MaxRoles)
	}
	common := p.common()
	for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
		if !plainName.MatchString(role) {
			return fmt.Errorf("role %.80q is not a short name of lower-case letters, digits, - and _", role)
		}
		net := p.Roles[role]
		if err := net.Validate(); err != nil {
			return fmt.Errorf("role %q: %w", role, err)
		}
		if net.Arch != common.Arch || !net.Features.Equal(common.Features) {
			return fmt.Errorf("role %q differs from the others in its architecture or its features", role)
		}
	}
	for key, value := range p.Provenance {
		if slices.Contains(reserved(common.Arch), key) {
			return fmt.Errorf("provenance cannot use the reserved key %q", key)
		}
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return fmt.Errorf("provenance %.80q is not UTF-8", key)
		}
	}
	return nil
}
