// Package network describes each architecture once, as a [Graph] of five operations. Playing, training, policy files
// and ONNX all follow that graph, so a new architecture needs only its few lines in design.go.
//
// It does not need Gorgonia.
package network

import (
	"fmt"
	"slices"
	"strings"
)

// The architectures.
const (
	// MLP reads a flat observation, and has an output for each action.
	MLP = "mlp"
	// Entity reads the entities encoding. It shares its layers among the rows, and scores each option.
	Entity = "entity"
)

// A Design is all of a network but its weights.
type Design struct {
	Arch string
	// Hidden has the width of each hidden layer of an MLP. For an entity network it has that of an entity, that of the
	// pooled context, and then that of each layer over the options.
	Hidden []int
	// Inputs and Actions are an MLP's alone.
	Inputs, Actions int
	// Features are an entity network's alone.
	Features Features
}

// Features names what an entity network reads in each block of an observation.
type Features struct {
	Game     []string `json:"game"`
	Entities []string `json:"entities"`
	Options  []string `json:"options"`
	// Sides are features of an entity. It is pooled with the first of them that it has, or else with the rest.
	Sides []string `json:"sides"`
}

func (f Features) lists() [][]string { return [][]string{f.Game, f.Entities, f.Options, f.Sides} }

// Equal reports whether two have the same names in the same order.
func (f Features) Equal(other Features) bool {
	return slices.EqualFunc(f.lists(), other.lists(), slices.Equal)
}

// Graph panics unless the design is one that [NewDesign] or [Network.Design] could give.
func (d Design) Graph() *Graph {
	g := new(Graph)
	if d.Arch == Entity {
		g.Logits, g.Value = d.actor(g), d.critic(g)
		return g
	}
	x := g.add(Node{Name: "input", Op: Read, Width: d.Inputs})
	for i, width := range d.Hidden {
		x = relu(g.dense(bodyName(i), x, width))
	}
	g.Logits = g.head("logits", x, d.Actions)
	g.Value = g.beside(g.Logits, "value", 1)
	return g
}

// actor scores each option from its own row, the entity that it concerns, and a context that is the same for all.
func (d Design) actor(g *Graph) Layer {
	f, row, pooled, option := d.Features, d.Hidden[0], d.Hidden[1], d.Hidden[2]
	entities := relu(g.embed("entity", Entities, f.Entities, row))
	context := relu(g.sum(Games,
		g.dense("pooled", g.gather(Games, g.pool(entities, f.Sides), entities), pooled),
		g.embed("game", Games, f.Game, pooled)))
	x := relu(g.sum(Options,
		g.embed("option", Options, f.Options, option),
		g.dense("target", g.gather(Options, entities), option),
		g.dense("context", context, option)))
	for i, width := range d.Hidden[3:] {
		x = relu(g.dense(bodyName(i), x, width))
	}
	return g.head("logits", x, 1)
}

// critic reads nothing that depends on who acts, so that a change in its value is news of the game. It shares no layer
// with the actor, so either runs without the other.
func (d Design) critic(g *Graph) Layer {
	f, row, pooled := d.Features, d.Hidden[0], d.Hidden[1]
	entities := relu(g.embed("critic_entity", Entities, impartial(f.Entities), row))
	context := relu(g.sum(Games,
		g.dense("critic_pooled", g.pool(entities, f.Sides), pooled),
		g.embed("critic_game", Games, impartial(f.Game), pooled)))
	return g.head("value", relu(g.dense("critic_body", context, pooled)), 1)
}

func impartial(features []string) []string {
	return slices.DeleteFunc(slices.Clone(features), func(name string) bool {
		return name == acting || strings.HasPrefix(name, "actor_")
	})
}

// bodyName counts in twos because the ReLUs take the odd places of a torch.nn.Sequential.
func bodyName(i int) string { return fmt.Sprint("body.", 2*i) }

// stems names, for each architecture, the layers whose widths come before the body's in Design.Hidden.
var stems = map[string][]string{MLP: nil, Entity: {"entity", "pooled", "option"}}

// check makes sure that the design has a graph.
func (d Design) check() error {
	stem, known := stems[d.Arch]
	if !known {
		return fmt.Errorf("its arch is %.80q, want %q or %q", d.Arch, MLP, Entity)
	}
	if least := max(1, len(stem)); len(d.Hidden) < least || len(d.Hidden) > MaxLayers {
		return fmt.Errorf("it has %d hidden layers, want %d to %d", len(d.Hidden), least, MaxLayers)
	}
	for _, names := range d.Features.lists() {
		sorted := slices.Sorted(slices.Values(names))
		for i := 1; i < len(sorted); i++ {
			if sorted[i] == sorted[i-1] {
				return fmt.Errorf("it lists the feature %.80q twice", sorted[i])
			}
		}
	}
	return nil
}
