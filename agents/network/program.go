package network

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/env"
)

// The entities encoding has three blocks, in the order of [Rows]. These columns of a row are structure, not input.
const (
	// FlagColumn is positive in an entity that is present, and in an option that is legal.
	FlagColumn = 0
	// EntityColumn of an option is 1 more than the place of the entity that it concerns, or 0.
	EntityColumn = 1
)

const acting = "acting"

var (
	blockNames = [...]string{Games: "game", Entities: "entities", Options: "options"}
	sides      = []string{"own", "enemy"}
)

// NewDesign returns the design that reads all that a spec offers.
func NewDesign(arch string, hidden []int, spec env.Spec) (Design, error) {
	d := Design{Arch: arch, Hidden: hidden}
	if arch != Entity {
		d.Inputs, d.Actions = spec.ObsSize, spec.Actions
		return d, d.check()
	}
	blocks, err := blocksOf(spec)
	if err != nil {
		return d, err
	}
	d.Features = Features{
		Game:     blocks[Games].features,
		Entities: blocks[Entities].features[FlagColumn+1:],
		Options:  blocks[Options].features[EntityColumn+1:],
		Sides:    slices.DeleteFunc(slices.Clone(sides), func(s string) bool { return !slices.Contains(blocks[Entities].features, s) }),
	}
	return d, d.check()
}

// A Block is where an observation keeps one kind of row.
type Block struct {
	Offset, Slots, Width int
	features             []string
}

// At is the place in an observation of one column of one row.
func (b Block) At(slot, column int) int { return b.Offset + slot*b.Width + column }

func blocksOf(spec env.Spec) (blocks [3]Block, err error) {
	ok := len(spec.ObsLayout) == len(blocks)
	for i := 0; ok && i < len(blocks); i++ {
		f := spec.ObsLayout[i]
		blocks[i] = Block{Offset: f.Offset, Slots: 1, Width: len(f.Features), features: f.Features}
		if len(f.Shape) == 2 {
			blocks[i].Slots = f.Shape[0]
		}
		ok = f.Name == blockNames[i] && len(f.Features) > EntityColumn
	}
	if !ok || blocks[Options].Slots != spec.Actions {
		return blocks, fmt.Errorf("an entity network reads the entities encoding, and %s is not that", spec.ID)
	}
	return blocks, nil
}

// A Program is a graph that knows where its features are in the observations of one spec.
type Program struct {
	*Graph
	Design Design
	// Blocks is indexed by [Rows]. A flat observation is all game.
	Blocks           [3]Block
	ObsSize, Actions int
	ObsScale         float32
	// Acting and Sides are columns of an entity's row.
	Acting int
	Sides  []int
	// Columns has, for each node that is a Read, the column of each of its features.
	Columns [][]int
}

// Bind finds the design's features by their names. The spec may have others too, in any order.
func (d Design) Bind(spec env.Spec) (*Program, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	p := &Program{Graph: d.Graph(), Design: d, ObsSize: spec.ObsSize, Actions: spec.Actions, ObsScale: spec.ObsScale}
	p.Columns = make([][]int, len(p.Nodes))
	if d.Arch == Entity {
		return p, p.findFeatures(spec)
	}
	if d.Inputs != spec.ObsSize || d.Actions != spec.Actions {
		return nil, fmt.Errorf("it has %d inputs and %d actions, but %s has %d and %d", d.Inputs, d.Actions, spec.ID, spec.ObsSize, spec.Actions)
	}
	p.Blocks[Games] = Block{Slots: 1, Width: d.Inputs}
	for i := range d.Inputs {
		p.Columns[0] = append(p.Columns[0], i)
	}
	return p, nil
}

func (p *Program) findFeatures(spec env.Spec) (err error) {
	if p.Blocks, err = blocksOf(spec); err != nil {
		return err
	}
	find := func(rows Rows, names ...string) (columns []int) {
		for _, name := range names {
			column := slices.Index(p.Blocks[rows].features, name)
			if columns = append(columns, column); column < 0 && err == nil {
				err = fmt.Errorf("it reads the feature %.80q of %s, which %s lacks in this build", name, blockNames[rows], spec.ID)
			}
		}
		return columns
	}
	p.Acting, p.Sides = find(Entities, acting)[0], find(Entities, p.Design.Features.Sides...)
	for _, n := range p.Nodes {
		if n.Width == 0 {
			return fmt.Errorf("one of its layers reads no feature of %s", blockNames[n.Rows])
		}
		if n.Op == Read {
			p.Columns[n.Index] = find(n.Rows, n.Features...)
		}
	}
	return err
}

// Fit is how many observations can go through every node in so many bytes, or else 1.
func (p *Program) Fit(bytes int) int {
	each := 0
	for _, n := range p.Nodes {
		each += 4 * p.Blocks[n.Rows].Slots * n.Stride()
	}
	return max(1, bytes/each)
}

// Present reports whether a slot of an observation is in use.
func (p *Program) Present(obs []int8, r Rows, slot int) bool {
	return r == Games || obs[p.Blocks[r].At(slot, FlagColumn)] > 0
}

// Side is the pool of the entity in a slot.
func (p *Program) Side(obs []int8, slot int) int { return p.side(obs[p.Blocks[Entities].At(slot, 0):]) }

func (p *Program) side(entity []int8) int {
	for i, column := range p.Sides {
		if entity[column] > 0 {
			return i
		}
	}
	return len(p.Sides)
}

// Concerns reports whether one slot takes the row of another in a Gather or an Add.
func (p *Program) Concerns(obs []int8, to Rows, toSlot int, from Rows, fromSlot int) bool {
	switch {
	case !p.Present(obs, from, fromSlot):
		return false
	case to == from:
		return toSlot == fromSlot
	case from == Games:
		return true
	case to == Games:
		return obs[p.Blocks[Entities].At(fromSlot, p.Acting)] > 0
	}
	return int(obs[p.Blocks[Options].At(toSlot, EntityColumn)]) == fromSlot+1
}
