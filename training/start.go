package training

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// chooseNetwork settles the design of a new run. If that has a start, it returns the network that each role begins with.
func (t *trainer) chooseNetwork() (start map[string]network.Network, err error) {
	var design network.Design
	if t.Start == "" {
		design, err = t.newDesign()
	} else if start, err = t.openStart(); err == nil {
		// It is the first to be scored, so that a run cannot end with worse.
		design, t.SelectionDue = start[t.spec.Roles[0]].Design(), true
	}
	t.Arch, t.Widths, t.Features = design.Arch, design.Hidden, design.Features
	return start, err
}

func (t *trainer) newDesign() (network.Design, error) {
	arch, hidden := cmp.Or(t.Network, defaultArch(t.options.Scenario, t.hiddenAsked())), t.Hidden
	if arch == network.Entity && !t.hiddenAsked() {
		hidden = entityHidden
	}
	s, err := encodedFor(arch, t.options.Scenario)
	if err != nil {
		return network.Design{}, err
	}
	design, err := network.NewDesign(arch, hidden, s.Spec())
	if err != nil {
		return design, configs.Errorf("training.hidden", "the network is %s: %v", arch, err)
	}
	return design, nil
}

// defaultArch takes widths that come with no architecture for an MLP's.
func defaultArch(s *env.Scenario, hiddenAsked bool) string {
	if s.Spec().Encoding == env.Entities || s.Config() != nil && configs.Map(s.Config())["random_forces"] == true && !hiddenAsked {
		return network.Entity
	}
	return network.MLP
}

// arch foresees a run's architecture. If the start cannot be read, the run will say why.
func (c Config) arch(s *env.Scenario) string {
	if c.Network != "" {
		return c.Network
	}
	if info, err := os.Stat(c.Start); c.Start == "champion" || err == nil && (info.IsDir() || info.Mode().IsRegular()) { // a pipe is read once
		if p, err := c.loadStart(s); err == nil {
			return firstRole(p).Arch
		}
	}
	return defaultArch(s, !slices.Equal(c.Hidden, DefaultConfig().Hidden))
}

func firstRole(p *policy.Policy) network.Network {
	return p.Roles[slices.Min(slices.Collect(maps.Keys(p.Roles)))]
}

// encodedFor is s under the encoding that an architecture reads.
func encodedFor(arch string, s *env.Scenario) (*env.Scenario, error) {
	if arch == network.Entity {
		return s.WithEncoding(env.Entities)
	}
	flat, err := s.WithEncoding(env.Flat)
	if err != nil {
		return nil, configs.Errorf("training.network", "an mlp reads a flat encoding, and %s has none (make it entity)", s.Rules().Name())
	}
	return flat, nil
}

func (t *trainer) hiddenAsked() bool {
	return t.options.ExactHidden || !slices.Equal(t.Hidden, DefaultConfig().Hidden)
}

// allowsHidden lets a start or an entity network have its own hidden layers, unless others were asked for.
func (t *trainer) allowsHidden(arch string, widths []int) bool {
	return slices.Equal(t.Hidden, widths) || (t.Start != "" || arch == network.Entity) && !t.hiddenAsked()
}

func (t *trainer) openStart() (map[string]network.Network, error) {
	name := t.Start
	start, err := t.readStart()
	if err != nil {
		return nil, configs.Errorf("training.start", "%v", err)
	}
	design := start[t.spec.Roles[0]].Design()
	for _, role := range t.spec.Roles {
		if widths := start[role].Design().Hidden; !slices.Equal(widths, design.Hidden) {
			return nil, configs.Errorf("training.start", "the roles of %s differ in their hidden layers, %d and %d", name, design.Hidden, widths)
		}
	}
	switch {
	case slices.ContainsFunc(design.Hidden, unfitWidth):
		return nil, configs.Errorf("training.start", "%s has the hidden layers %d, and each must be %s", name, design.Hidden, fitWidth)
	case t.Network != "" && t.Network != design.Arch:
		return nil, configs.Errorf("training.network",
			`training starts from %s, whose network is %s and cannot become %s (leave network out, or make the start "")`,
			name, design.Arch, t.Network)
	case !t.allowsHidden(design.Arch, design.Hidden):
		return nil, configs.Errorf("training.hidden",
			`training starts from %s, whose hidden layers are %d and cannot become %d (leave hidden out, or make the start "")`,
			name, design.Hidden, t.Hidden)
	}
	return start, nil
}

// readStart gives an entity network every feature that the scenario has. It may come from another scenario, and then
// loses the features that were that one's own. Its first role stands in for any that it lacks.
func (t *trainer) readStart() (map[string]network.Network, error) {
	p, err := t.loadStart(t.options.Scenario)
	if err != nil {
		return nil, err
	}
	p.Temper(float32(1 / t.Temperature)) // saving will sharpen it again
	first := firstRole(p)
	s, err := encodedFor(first.Arch, t.options.Scenario)
	if err != nil {
		return nil, fmt.Errorf("the policy plays %s, not %s", p.Scenario, t.spec.ID)
	}
	spec := s.Spec()
	foreign := first.Arch == network.Entity && p.Scenario != spec.ID
	if !foreign {
		if _, err := p.Agent(spec); err != nil {
			return nil, err
		}
	}
	offered, err := network.NewDesign(first.Arch, first.Design().Hidden, spec)
	if err != nil {
		return nil, err
	}
	start := map[string]network.Network{}
	for _, role := range spec.Roles {
		net, ok := p.Roles[role]
		if !ok && !foreign {
			return nil, fmt.Errorf("%s has no network for the role %s", t.Start, role)
		} else if !ok {
			net = first
		}
		if net.Arch == network.Entity {
			net = net.Reading(offered.Features)
		}
		if _, err := net.Design().Bind(spec); err != nil {
			return nil, fmt.Errorf("role %q: %w", role, err)
		}
		start[role] = net
	}
	return start, nil
}

func (c Config) loadStart(s *env.Scenario) (*policy.Policy, error) {
	name := c.Start
	if name == "champion" {
		if p, err := champion.Policy(s.Rules().Name()+"-"+env.Entities, champion.Hard); err == nil && c.Network != network.MLP {
			return p, nil
		}
		return champion.Policy(configName(s), champion.Hard)
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, PolicyFile)
	}
	return policy.Load(name)
}
