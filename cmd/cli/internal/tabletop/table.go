package tabletop

import (
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/rules"
)

// Table is a scenario and those who can play it. Tables of one name differ in their number of seats.
type Table struct {
	Name, About string
	Scenario    *env.Scenario
	// Document is what Scenario was loaded from, for the person's own forces to be laid over.
	Document *configs.Document
	// Agents has the one to suggest first.
	Agents []Agent
	// Adviser gives hints and reviews, if not nil.
	Adviser env.Critic
	// Deputies are quick agents, the best first, that stand in for the person and play for the odds.
	Deputies []Agent
}

// Agent is an agent with the name that the page shows.
type Agent struct {
	Name string
	env.Agent
}

func (a Agent) plays(seat rules.Seat) bool {
	partial, ok := a.Agent.(interface{ Plays(rules.Seat) bool })
	return !ok || partial.Plays(seat)
}

func (t *Table) advises(seat rules.Seat) bool {
	return t != nil && t.Adviser != nil && Agent{Agent: t.Adviser}.plays(seat)
}

func (t *Table) deputy(seat rules.Seat) (Agent, bool) {
	for _, a := range t.Deputies {
		if a.plays(seat) {
			return a, true
		}
	}
	return Agent{}, false
}

func (t *Table) agentsFor(seat rules.Seat) []string {
	names := []string{}
	for _, a := range t.Agents {
		if a.plays(seat) {
			names = append(names, a.Name)
		}
	}
	return names
}

// seat finds players by name, with "" for the person. It knows only the agents that the command line opened, so no name
// from the page or from a saved game starts a process or reads a file.
func (t *Table) seat(players, seats []string) ([]Agent, error) {
	if len(players) != len(seats) {
		return nil, refuse(protocol.BadRequest, "%d players were named for %d seats", len(players), len(seats))
	}
	seated := make([]Agent, len(seats))
	for seat, name := range players {
		i := slices.IndexFunc(t.Agents, func(a Agent) bool { return a.Name == name && a.plays(rules.Seat(seat)) })
		switch {
		case name == "" && slices.Index(players, "") < seat:
			return nil, refuse(protocol.BadRequest, "a person can take only one seat")
		case name == "":
		case i < 0:
			return nil, refuse(protocol.NotFound, "no agent called %.60q plays %s here (skirmish view offers more with --agents)", name, seats[seat])
		default:
			seated[seat] = t.Agents[i]
		}
	}
	return seated, nil
}

func (s *Server) table(index int) (*Table, error) {
	if index < 0 || index >= len(s.config.Tables) {
		return nil, refuse(protocol.NotFound, "there is no table %d", index)
	}
	return &s.config.Tables[index], nil
}

// tableFor returns a table whose agents can play a scenario, or nil. An agent plays any config of its rules.
func (s *Server) tableFor(scenario *env.Scenario) *Table {
	for i := range s.config.Tables {
		if t := &s.config.Tables[i]; t.Scenario.Spec().ID == scenario.Spec().ID {
			return t
		}
	}
	return nil
}
