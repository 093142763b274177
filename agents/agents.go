// Package agents finds agents by name.
package agents

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/scenario"
)

// ExecPrefix starts the name of an agent in a child process. This package refuses such names: see package child.
const ExecPrefix = "exec:"

// Listing describes a built-in agent.
type Listing struct{ Name, About string }

type (
	builder func(*env.Scenario) (env.Agent, error)
	opener  func(name string, s *env.Scenario) (env.Agent, error)
)

var builtIn = []struct {
	Listing
	build builder
}{
	{
		Listing{"random", "Picks evenly among the legal actions."},
		func(*env.Scenario) (env.Agent, error) { return Random(), nil },
	},
	{Listing{"scripted", "Plays by fixed rules of thumb, from its own view alone."}, Scripted},
	{Listing{"champion", "The shipped policy, trained in a league."}, championAt(champion.Hard)},
	{Listing{"champion:medium", "The champion, making some mistakes."}, championAt(champion.Medium)},
	{Listing{"champion:easy", "The champion, making many mistakes."}, championAt(champion.Easy)},
	// Its name has parts, so it is read by searching.
	{Listing{searchName, "Looks ahead, guided by the champion. search:N allows N simulations; search:N:AGENT names the guide."}, nil},
}

func championAt(d champion.Difficulty) builder {
	return func(s *env.Scenario) (env.Agent, error) { return champion.Agent(s, d) }
}

// List returns the built-in agents.
func List() []Listing {
	list := make([]Listing, len(builtIn))
	for i, b := range builtIn {
		list[i] = b.Listing
	}
	return list
}

// Default names the agent that plays a scenario where none is asked for: its script, or random if it has none.
func Default(s *env.Scenario) string {
	if definition, _ := scenario.Find(s.Rules().Name()); definition.Script == nil {
		return "random"
	}
	return "scripted"
}

// Named returns a built-in agent for a scenario. It never reads a file, so it is safe for names that come over a
// network. An unknown name is a [*configs.Error].
func Named(name string, s *env.Scenario) (env.Agent, error) { return Guided(name, s, Named) }

// Guided is [Named], except that the guide in "search:N:GUIDE" is whatever open makes of its name.
func Guided(name string, s *env.Scenario, open func(name string, s *env.Scenario) (env.Agent, error)) (env.Agent, error) {
	build, err := find(name, open)
	if err != nil {
		return nil, err
	}
	return build(s)
}

// find returns what builds a built-in agent. If that agent has a guide, the guide's name goes to open.
func find(name string, open opener) (builder, error) {
	if isSearch(name) {
		return func(s *env.Scenario) (env.Agent, error) { return searching(name, s, open) }, nil
	}
	if strings.HasPrefix(name, ExecPrefix) {
		return func(*env.Scenario) (env.Agent, error) {
			return nil, configs.Errorf("", "%.80q would start a process, which only a name typed on the command line may do", name)
		}, nil
	}
	if configs.Fold(name) == "champion:"+string(champion.Hard) { // the nearest spelling would be the easy one
		return nil, configs.Errorf("", `unknown agent %q (the hard one is "champion")`, name)
	}
	names := make([]string, len(builtIn))
	for i, b := range builtIn {
		names[i] = b.Name
	}
	i, err := configs.Choose("", "agent", name, names)
	if err != nil {
		return nil, err
	}
	return builtIn[i].build, nil
}

type named struct {
	env.AgentFunc
	name, encoding string
}

func (n *named) String() string   { return n.name }
func (n *named) Encoding() string { return n.encoding }

// Random returns the agent that picks evenly among the legal actions.
func Random() env.Agent { return &named{AgentFunc: pickAtRandom, name: "random"} }

func pickAtRandom(d *env.Decision) int {
	mask, start := d.Mask(), 0
	skip, _ := bits.Mul64(d.Luck(), uint64(bytes.Count(mask, []byte{1})))
	for ; start+8 <= len(mask); start += 8 {
		legal := uint64(bits.OnesCount64(binary.LittleEndian.Uint64(mask[start:])))
		if skip < legal {
			break
		}
		skip -= legal
	}
	for i, bit := range mask[start:] {
		if skip < uint64(bit) {
			return start + i
		}
		skip -= uint64(bit)
	}
	return 0
}

// Scripted returns the scenario's script as an agent. A scenario without one is a [*configs.Error].
func Scripted(s *env.Scenario) (env.Agent, error) {
	definition, _ := scenario.Find(s.Rules().Name())
	script := definition.Script
	if script == nil {
		return nil, configs.Errorf("", "there is no scripted agent for %s", s.Rules().Name())
	}
	encoding := env.Entities
	if len(definition.Flat) > 0 {
		encoding = env.Flat
	}
	return &named{func(d *env.Decision) int { return script(d.View(), d.Menu(), d.Luck()) }, "scripted", encoding}, nil
}
