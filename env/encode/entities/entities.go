// Package entities is the encoding that serves any scenario: a row for the game, one for each model, unit or marker that
// matters, and one for each option, which says what that option leads to. Action i is option row i.
//
// It reads only a rules.View, computes in integers and does not allocate. Features state facts, and never advice.
// Policies find them by name, so a later release may add some. docs/encoding.md describes them.
//
// A decision goes through three stages: survey sorts the view into entities, offer makes the menu, and observe writes the
// rows. Nothing is kept for a game. All that outlasts a decision is what follows from cards and conditions alone.
package entities

import (
	"fmt"
	"slices"
	"sync"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
)

// The rows of an observation.
const (
	// maxEntities holds two full warbands and a scenario's own models.
	maxEntities = 40
	maxOptions  = 32
)

// maxOwnFeatures bounds what a scenario adds to one block.
const maxOwnFeatures = 64

// An Extension is what a scenario adds to the encoding. Every part is optional. Its functions must depend on the scene
// alone, keep nothing of it, and not allocate.
type Extension struct {
	// Game, Entity and Option name the features that follow each block's own. The name of a feature of the game or of an
	// entity must begin with "actor_" if its value depends on who acts.
	Game, Entity, Option []string
	// Observe fills those features in, from -127 to 127. They start as 0.
	Observe func(*Scene)
	// Goals is called for a move or a placement, and may [Scene.Suggest] places that only the scenario knows the use of.
	Goals func(*Scene)
	// Omit names the kinds of marker that are not worth a row.
	Omit []rules.MarkerKind
	// Unseen reports whether the actor's enemies do not know that it is there, as warband.Hooks.Unseen does.
	Unseen func(*rules.View) bool
}

// Check reports what is wrong with the names.
func (x *Extension) Check() error {
	for i, own := range [...][]string{x.Game, x.Entity, x.Option} {
		if len(own) > maxOwnFeatures {
			return fmt.Errorf("it may add %d features to %s, not %d", maxOwnFeatures, blocks[i].name, len(own))
		}
		for k, name := range own {
			if name == "" || slices.Contains(own[:k], name) || slices.Contains(blocks[i].features, name) {
				return fmt.Errorf("each feature of %s needs a name of its own, which %q is not", blocks[i].name, name)
			}
		}
		if len(own) > 0 && x.Observe == nil {
			return fmt.Errorf("it adds features to %s, but has no Observe to fill them in", blocks[i].name)
		}
	}
	return nil
}

// Encoder implements [encode.Encoder].
type Encoder struct {
	own                     Extension
	game, entities, options block
}

// New returns the encoder of a scenario whose extension has passed its check.
func New(x Extension) *Encoder {
	e := &Encoder{own: x}
	e.game = block{width: len(blocks[0].features) + len(x.Game)}
	e.entities = block{e.game.width, len(blocks[1].features) + len(x.Entity)}
	e.options = block{e.entities.offset + maxEntities*e.entities.width, len(blocks[2].features) + len(x.Option)}
	return e
}

// Layout implements [encode.Encoder].
func (e *Encoder) Layout() []encode.Field {
	field := func(i int, b block, own []string, rows ...int) encode.Field {
		return encode.Field{Name: blocks[i].name, Offset: b.offset, Shape: append(rows, b.width), Features: slices.Concat(blocks[i].features, own)}
	}
	return []encode.Field{
		field(0, e.game, e.own.Game), field(1, e.entities, e.own.Entity, maxEntities), field(2, e.options, e.own.Option, maxOptions),
	}
}

// Actions implements [encode.Encoder].
func (*Encoder) Actions() []string {
	names := make([]string, maxOptions)
	for i := range names {
		names[i] = fmt.Sprint("option_", i)
	}
	return names
}

// scenes holds scratch space, with the odds that it has worked out so far.
var scenes = sync.Pool{New: func() any { return &Scene{odds: newOdds()} }}

// Encode implements [encode.Encoder].
func (e *Encoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	e.EncodeWithin(v, obs, menu, nil)
}

// EncodeWithin is Encode with each option replaced by the nearest on another encoding's menu, unless that is nil.
func (e *Encoder) EncodeWithin(v *rules.View, obs []int8, menu, allowed []rules.Action) {
	if obs == nil && allowed == nil && copyMenu(v, menu) {
		return
	}
	s := scenes.Get().(*Scene)
	s.encode(v, e, obs, menu, allowed)
	s.release()
}

func (s *Scene) encode(v *rules.View, e *Encoder, obs []int8, menu, allowed []rules.Action) {
	s.survey(v, e)
	if s.offer(); allowed != nil {
		s.confine(allowed)
	}
	for i := range s.options {
		menu[i] = s.options[i].Action
	}
	clear(menu[len(s.options):])
	if obs != nil {
		s.observe(obs)
	}
}

// EncodeState writes the observation without its options, which are most of the work, and which no critic reads.
func (e *Encoder) EncodeState(v *rules.View, obs []int8) {
	s := scenes.Get().(*Scene)
	s.survey(v, e)
	s.readOptions()
	s.observe(obs)
	s.release()
}

func (s *Scene) observe(obs []int8) {
	clear(obs)
	s.obs = obs
	s.allotRows()
	s.observeGame()
	s.observeEntities()
	s.observeOptions()
	if observe := s.encoder.own.Observe; observe != nil {
		observe(s)
	}
}

func (s *Scene) release() {
	s.View, s.encoder, s.obs = nil, nil, nil
	scenes.Put(s)
}
