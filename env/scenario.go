package env

import (
	"slices"
	"strings"
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/env/scenario"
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
	script     scenario.Script
	briefing   func(rules.Scenario, *rules.View) rules.Briefing
	preview    func(*rules.View, rules.Action) rules.Preview
	spec       Spec
	// other returns the same rules under the other encoding. It is nil if they have only one.
	other func() *Scenario
}

// The encodings.
const (
	// Flat is written by hand for one scenario, for a plain network. An action's index always means the same.
	Flat = "flat"
	// Entities serves every scenario, with a row for each model and each option: see package entities.
	Entities = "entities"
)

// Spec describes a scenario's seats and tensors. Its slices are shared, and must not be changed.
type Spec struct {
	// ID is NAME-v1 for a flat encoding, or NAME-entities. A policy plays any config with the ID it was trained on.
	ID string
	// Encoding is [Flat] or [Entities].
	Encoding string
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
// Its encoding counts as [Flat]. Commands and the server know only scenarios that are registered: see package scenario.
func NewScenario(r rules.Scenario, encoder encode.Encoder, version int, sharedRole bool) *Scenario {
	return unencoded(r, sharedRole).pair(encoder, version, entities.Extension{})
}

func unencoded(r rules.Scenario, sharedRole bool) Scenario {
	seats := r.Seats()
	spec := Spec{RulesRevision: r.Revision(), Seats: seats, Roles: seats, ObsScale: encode.Scale}
	if sharedRole {
		spec.Roles = slices.Repeat([]string{SharedRole}, len(seats))
	}
	return Scenario{name: r.Name(), rules: r, spec: spec}
}

// pair returns s under a flat encoder, with the general one a call of other away.
func (s Scenario) pair(encoder encode.Encoder, version int, own entities.Extension) *Scenario {
	flat := s.encoded(Flat, version, encoder)
	flat.other = sync.OnceValue(func() *Scenario {
		other := s.encoded(Entities, 0, entities.New(own))
		other.other = func() *Scenario { return flat }
		return other
	})
	return flat
}

func (s Scenario) encoded(encoding string, version int, encoder encode.Encoder) *Scenario {
	s.encoder = encoder
	s.spec.ID, s.spec.Encoding = versioned(s.rules.Name(), version), encoding
	s.spec.ObsLayout, s.spec.ActionNames = encoder.Layout(), encoder.Actions()
	s.spec.ObsSize, s.spec.Actions = encode.Size(s.spec.ObsLayout), len(s.spec.ActionNames)
	return &s
}

// WithEncoding returns the same rules and config under [Flat] or [Entities]. An empty name leaves them as they are.
// The error is a [*configs.Error].
func (s *Scenario) WithEncoding(name string) (*Scenario, error) {
	switch {
	case name == "" || name == s.spec.Encoding:
		return s, nil
	case name != Flat && name != Entities:
		return nil, configs.Errorf("", "unknown encoding %.60q (choose from: %s, %s)", name, Flat, Entities)
	case s.other == nil:
		return nil, configs.Errorf("", "%s has no flat encoding, only %s", s.rules.Name(), Entities)
	}
	return s.other(), nil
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

// admit returns another scenario in this one's encoding, if their games can then share tensors.
func (s *Scenario) admit(other *Scenario) (*Scenario, error) {
	if alike, err := other.WithEncoding(s.spec.Encoding); err == nil {
		other = alike
	}
	if a, b := &s.spec, &other.spec; a.ID != b.ID || len(a.Seats) != len(b.Seats) {
		return nil, invalid("the batch plays %s with %d seats, not %s with %d", a.ID, len(a.Seats), b.ID, len(b.Seats))
	}
	return other, nil
}
