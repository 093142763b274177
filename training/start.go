package training

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// openStart returns the policy that a run starts from, and the widths of its hidden layers.
func (t *trainer) openStart() (*policy.Policy, []int, error) {
	name, spec := t.Start, t.spec
	refuse := func(format string, args ...any) (*policy.Policy, []int, error) {
		return nil, nil, configs.Errorf("training.start", format, args...)
	}
	p, err := readStart(name, spec)
	if err == nil {
		_, err = p.Agent(spec)
	}
	if err != nil {
		return refuse("%v", err)
	}
	var hidden []int
	for _, role := range spec.Roles {
		var widths []int
		for _, l := range p.Roles[role].Body {
			widths = append(widths, l.Out)
		}
		switch {
		case widths == nil:
			return refuse("%s has no network for the role %s", name, role)
		case hidden != nil && !slices.Equal(hidden, widths):
			return refuse("the roles of %s differ in their hidden layers, %d and %d", name, hidden, widths)
		case slices.ContainsFunc(widths, unfitWidth):
			return refuse("%s has the hidden layers %d, and each must be %s", name, widths, fitWidth)
		}
		hidden = widths
	}
	if !t.allowsHidden(hidden) {
		return nil, nil, configs.Errorf("training.hidden",
			`training starts from %s, whose hidden layers are %d and cannot become %d (leave hidden out, or make the start "")`,
			name, hidden, t.Hidden)
	}
	return p, hidden, nil
}

// allowsHidden lets a start bring its own hidden layers, unless others were asked for.
func (t *trainer) allowsHidden(widths []int) bool {
	asked := t.options.ExactHidden || !slices.Equal(t.Hidden, DefaultConfig().Hidden)
	return slices.Equal(t.Hidden, widths) || t.Start != "" && !asked
}

func readStart(name string, spec env.Spec) (*policy.Policy, error) {
	if name == "champion" {
		return champion.Policy(spec.ID, champion.Hard)
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, PolicyFile)
	}
	return policy.Load(name)
}
