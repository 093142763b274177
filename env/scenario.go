package env

import (
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
)

// SharedRole is the role of every seat in a scenario whose seats are alike.
const SharedRole = "policy"

// Scenario is a set of rules with its config and encoding. It never changes, so goroutines may share it.
type Scenario struct {
	name       string
	config     any
	rules      rules.Scenario
	encoder    encode.Encoder
	vocabulary *rules.Vocabulary
	spec       Spec
}

// Spec describes a scenario's seats and tensors. Its slices are shared, and must not be changed.
type Spec struct {
	// ID names the encoding, as NAME-v1. A policy plays any config with the ID it was trained on.
	ID string
	// RulesRevision rises whenever a rule is corrected.
	RulesRevision int
	Seats         []string
	// Roles names the network that plays each seat: the seat's own name, or SharedRole.
	Roles   []string
	ObsSize int
	// ObsScale takes an observation's integers to the range that networks read, -1 to 1.
	ObsScale    float32
	ObsLayout   []encode.Field
	Actions     int
	ActionNames []string
}

// NewScenario joins rules and an encoder of your own. With sharedRole, one network plays every seat.
// Commands and the server know only scenarios that are registered: see package scenario.
func NewScenario(r rules.Scenario, encoder encode.Encoder, version int, sharedRole bool) *Scenario {
	seats, layout, actions := r.Seats(), encoder.Layout(), encoder.Actions()
	spec := Spec{
		ID: versioned(r.Name(), version), RulesRevision: r.Revision(), Seats: seats, Roles: seats,
		ObsSize: encode.Size(layout), ObsScale: encode.Scale, ObsLayout: layout,
		Actions: len(actions), ActionNames: actions,
	}
	if sharedRole {
		spec.Roles = slices.Repeat([]string{SharedRole}, len(seats))
	}
	return &Scenario{name: r.Name(), rules: r, encoder: encoder, spec: spec}
}

// Name returns the shipped config that the scenario rests on, which may be a variant.
func (s *Scenario) Name() string { return s.name }

// Spec describes the seats and tensors.
func (s *Scenario) Spec() Spec { return s.spec }

// Rules returns the rules under the encoding.
func (s *Scenario) Rules() rules.Scenario { return s.rules }

// Vocabulary words and draws what is the scenario's own. It may be nil.
func (s *Scenario) Vocabulary() *rules.Vocabulary { return s.vocabulary }

// Encoder returns the encoding.
func (s *Scenario) Encoder() encode.Encoder { return s.encoder }

// Config returns the resolved config struct, for configs.Marshal or configs.Map. It must not be
// changed, and is nil for a scenario from [NewScenario].
func (s *Scenario) Config() any { return s.config }

// Seat returns the seat with a name. The error wraps [ErrInvalid].
func (s Spec) Seat(name string) (rules.Seat, error) {
	i := slices.Index(s.Seats, name)
	if i < 0 {
		return rules.Nobody, invalid("unknown seat %.60q (choose from: %s)", name, strings.Join(s.Seats, ", "))
	}
	return rules.Seat(i), nil
}

// fits reports whether another scenario's games can share tensors with this one's.
func (s *Scenario) fits(other *Scenario) error {
	if a, b := &s.spec, &other.spec; a.ID != b.ID || len(a.Seats) != len(b.Seats) {
		return invalid("the batch plays %s with %d seats, not %s with %d", a.ID, len(a.Seats), b.ID, len(b.Seats))
	}
	return nil
}
