package protocol

import (
	"context"
	"regexp"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// A policy is a file that the client has loaded. Batches seat the policy and not its Critic, so that loading the
// name again changes who plays there.
type policy struct {
	env.Critic
	name string
	id   string // of the encoding that it reads
	size int
	// holds counts its name and its placements. It takes up Limits.PolicyBytes until they have all gone.
	holds int
}

type placement struct {
	*policy
	seat rules.Seat
}

func (p *policy) String() string   { return p.name }
func (p *policy) Encoding() string { return env.EncodingOfID(p.id) }

// plays reports whether an agent can take a seat. A policy that was trained for one side only cannot take the other.
func plays(agent env.Agent, seat rules.Seat) bool {
	if p, ok := agent.(*policy); ok {
		agent = p.Critic
	}
	partial, ok := agent.(interface{ Plays(rules.Seat) bool })
	return !ok || partial.Plays(seat)
}

func lacksRole(name, seat string) error {
	return refuse(BadConfig, "%s has no network for %s", name, seat)
}

// policyName keeps names fit for replays and messages. Colons are left for built-in names such as search:100.
var policyName = regexp.MustCompile(`^[\pL\pN_.-]{1,64}$`)

func (s *Session) load(_ context.Context, r *request) error {
	name, file := r.need("name").text(), r.need("policy").file()
	if r.err != nil {
		return r.err
	}
	p, replaces := s.policies[name]
	switch {
	case s.service.config.Policy == nil:
		return refuse(BadRequest, "this server plays no policies")
	case !policyName.MatchString(name):
		return refuse(BadRequest, "name must be 1 to 64 letters, digits, dots, dashes and underscores, not %s", quote(name))
	case !replaces && len(s.policies) == maxPolicies:
		return refuse(Limit, "a connection may load %d policies (unload one that is no longer needed)", maxPolicies)
	case !replaces:
		p = &policy{holds: 1}
	}
	held := max(p.size, len(file))
	if err := s.service.policyBytes.take(held - p.size); err != nil {
		return err
	}
	defer func() { s.service.policyBytes.give(held - p.size) }()
	loaded, err := s.decode(name, file)
	if err != nil {
		return err
	}
	if err := s.checkSuccessor(p, &loaded); err != nil {
		return err
	}
	loaded.holds = p.holds
	*p, s.policies[name] = loaded, p
	s.reply.put("scenario", p.id)
	return nil
}

// checkSuccessor refuses to replace an opponent with a policy that cannot take its seats.
func (s *Session) checkSuccessor(old, next *policy) error {
	for number, b := range s.batches {
		for i, name := range b.spec.Seats {
			seat := rules.Seat(i)
			if !b.opponents[placement{old, seat}] || hasID(b.Scenario(), next.id) && plays(next, seat) {
				continue
			}
			if s.recount(b); b.opponents[placement{old, seat}] {
				return refuse(BadConfig, "%s plays %s of %s in batch %d, which this policy cannot", old, name, b.spec.ID, number)
			}
		}
	}
	return nil
}

func (s *Session) unload(_ context.Context, r *request) error {
	name := r.need("name").text()
	if r.err != nil {
		return r.err
	}
	p := s.policies[name]
	if p == nil {
		return refuse(NotFound, "this connection has no policy %s", quote(name))
	}
	delete(s.policies, name)
	s.letGo(p)
	for _, b := range s.batches {
		s.freeUnloaded(b)
	}
	return nil
}

func (s *Session) letGo(p *policy) {
	if p.holds--; p.holds == 0 {
		s.service.policyBytes.give(p.size)
	}
}

// freeUnloaded lets go of the policies that have no name, and whose last games in a batch have ended.
func (s *Session) freeUnloaded(b *batch) {
	for p := range b.opponents {
		if s.policies[p.name] != p.policy {
			s.recount(b)
			return
		}
	}
}

func (s *Session) recount(b *batch) {
	opponents := map[placement]bool{}
	for seat, agent := range b.Opponents() {
		switch agent := agent.(type) {
		case *policy:
			opponents[placement{agent, seat}] = true
		case *guided: // its guide plays every seat of the simulations
			for seat := range rules.Seat(len(b.spec.Seats)) {
				opponents[placement{agent.guide, seat}] = true
			}
		}
	}
	s.setOpponents(b, opponents)
}

func (s *Session) setOpponents(b *batch, opponents map[placement]bool) {
	for p := range opponents {
		p.holds++
	}
	for p := range b.opponents {
		s.letGo(p.policy)
	}
	b.opponents = opponents
}

// decode reads a policy, and checks that it can go by a name.
func (s *Session) decode(name string, file []byte) (policy, error) {
	critic, scenario, err := s.service.config.Policy(file)
	if err != nil {
		return policy{}, blame(BadConfig, err)
	}
	if _, err := s.builtIn(name, scenario); err == nil {
		return policy{}, refuse(BadRequest, "%s is a built-in agent's name", quote(name))
	}
	return policy{Critic: critic, name: name, id: scenario.Spec().ID, size: len(file)}, nil
}

func (s *Session) builtIn(name string, scenario *env.Scenario) (env.Agent, error) {
	if s.service.config.Agent == nil {
		return nil, refuse(NotFound, "unknown agent %s", quote(name))
	}
	agent, err := s.service.config.Agent(name, scenario)
	if err != nil {
		return nil, refuse(NotFound, "%v; a policy becomes an agent through load, never by its path", err)
	}
	return agent, nil
}

func (s *Session) agent(name string, scenario *env.Scenario) (env.Agent, error) {
	p := s.policies[name]
	if p == nil {
		return s.search(name, scenario)
	}
	if !hasID(scenario, p.id) {
		return nil, refuse(BadConfig, "%s is a policy for %s, not %s", name, p.id, scenario.Spec().ID)
	}
	return p, nil
}

// readSeating reads a map of seat to agent's name. It is nil if the field is not given.
func readSeating(f field, spec env.Spec) map[string]string {
	if !f.given() {
		return nil
	}
	given, names := f.fields(), map[string]string{}
	for _, e := range given.entries {
		seat := string(e.key)
		if !slices.Contains(spec.Seats, seat) {
			f.of.refuse(BadRequest, "%s: %s", f.name, unknown("seat", seat, spec.Seats))
		}
		names[seat] = given.need(seat).text()
	}
	return names
}

// seat finds the agents that a seating names. Nil stays nil.
func (s *Session) seat(names map[string]string, scenario *env.Scenario) (map[string]env.Agent, error) {
	if names == nil {
		return nil, nil
	}
	agents := map[string]env.Agent{}
	for i, seat := range scenario.Spec().Seats {
		name, ok := names[seat]
		if !ok {
			continue
		}
		if remote, ok := remoteNamed(name); ok {
			agents[seat] = remote
			continue
		}
		agent, err := s.agent(name, scenario)
		if err != nil {
			return nil, err
		}
		if !plays(agent, rules.Seat(i)) {
			return nil, lacksRole(name, seat)
		}
		agents[seat] = agent
	}
	return agents, nil
}
