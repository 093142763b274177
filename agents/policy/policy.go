// Package policy reads, writes and plays trained policies. It does not need Gorgonia.
//
// A [Policy] is plain data: a multilayer perceptron for each role, stored as a safetensors file that
// PyTorch can load (docs/policy-files.md). [Policy.Agent] seats it in a game.
package policy

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"unicode/utf8"
)

// Limits on a policy. They bound the memory that an untrusted file can claim.
const (
	MaxFileSize = 64 << 20 // bytes
	MaxRoles    = 8
	MaxLayers   = 8    // hidden layers in a network
	MaxWidth    = 8192 // inputs or outputs of a layer
)

// A Policy is a trained player of one scenario.
type Policy struct {
	// Scenario is the versioned name of the encoding that the networks read, as NAME-v1.
	Scenario string
	// Roles holds a network for each role of the scenario.
	Roles map[string]MLP
	// Provenance says how the policy came about. Playing ignores it.
	Provenance map[string]string
}

// An MLP is a stack of hidden layers, each followed by a ReLU, under two heads.
type MLP struct {
	Body   []Linear
	Logits Linear // an output for each action
	Value  Linear // one output: the return that the seat expects
}

// Linear is a fully connected layer, laid out as torch.nn.Linear is.
type Linear struct {
	In, Out int
	Weight  []float32 // Out rows of In numbers
	Bias    []float32
}

// Temper divides the policy's logits by a temperature, which must be positive. Below 1 it takes its favourite
// actions more often, and above 1 less often. Its values stay as they were.
func (p *Policy) Temper(temperature float32) {
	for _, net := range p.Roles {
		for _, numbers := range [][]float32{net.Logits.Weight, net.Logits.Bias} {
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
	for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
		if !plainName.MatchString(role) {
			return fmt.Errorf("role %.80q is not a short name of lower-case letters, digits, - and _", role)
		}
		if err := p.Roles[role].validate(); err != nil {
			return fmt.Errorf("role %q: %w", role, err)
		}
	}
	for key, value := range p.Provenance {
		if key == keyFormat || key == keyScenario || key == keyArch {
			return fmt.Errorf("provenance cannot use the reserved key %q", key)
		}
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return fmt.Errorf("provenance %.80q is not UTF-8", key)
		}
	}
	return nil
}

// namedLayer is a layer with its name in the PyTorch module.
type namedLayer struct {
	name string
	Linear
}

// bodyName counts in twos because the ReLUs take the odd places of a torch.nn.Sequential.
func bodyName(i int) string { return fmt.Sprint("body.", 2*i) }

func (m MLP) layers() []namedLayer {
	var all []namedLayer
	for i, l := range m.Body {
		all = append(all, namedLayer{bodyName(i), l})
	}
	return append(all, namedLayer{"logits", m.Logits}, namedLayer{"value", m.Value})
}

func (m MLP) validate() error {
	if len(m.Body) == 0 || len(m.Body) > MaxLayers {
		return fmt.Errorf("it has %d hidden layers, want 1 to %d", len(m.Body), MaxLayers)
	}
	width := m.Body[0].In
	for i, l := range m.layers() {
		if err := l.validate(); err != nil {
			return fmt.Errorf("%s %w", l.name, err)
		}
		if l.In != width {
			return fmt.Errorf("%s takes %d inputs, but the layer before it gives %d", l.name, l.In, width)
		}
		if i < len(m.Body) {
			width = l.Out
		}
	}
	if m.Value.Out != 1 {
		return fmt.Errorf("value has %d outputs, want 1", m.Value.Out)
	}
	return nil
}

func (l Linear) validate() error {
	switch {
	case min(l.In, l.Out) < 1 || max(l.In, l.Out) > MaxWidth:
		return fmt.Errorf("has %d inputs and %d outputs, want 1 to %d of each", l.In, l.Out, MaxWidth)
	case len(l.Weight) != l.In*l.Out || len(l.Bias) != l.Out:
		return fmt.Errorf("has %d weights and %d biases, want %d and %d", len(l.Weight), len(l.Bias), l.In*l.Out, l.Out)
	case slices.ContainsFunc(l.Weight, notFinite) || slices.ContainsFunc(l.Bias, notFinite):
		return errors.New("holds a NaN or an infinity")
	}
	return nil
}

func notFinite(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) }
