package check

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// anyAction takes up a random option, with a destination that a person might click on: near the actor, on a model or
// a piece of terrain, anywhere on the table or beyond it.
func anyAction(v *rules.View, rng *rand.Rand) rules.Action {
	d := &v.Decision
	option := d.Options[rng.IntN(len(d.Options))]
	a := rules.Action{Kind: option.Kind, Target: option.Target}
	switch pieces, near := v.Table.Pieces(), rng.IntN(6); {
	case a.Kind == rules.Place:
		area := d.Zone.Area
		if circle := d.Zone.Circle; circle.Radius != 0 {
			around := table.BoxAt(circle.At, 2*circle.Radius, 2*circle.Radius)
			area = table.Span(area.Clamp(around.Min), area.Clamp(around.Max))
		}
		// Clamping points from a wider box tries the zone's very border too.
		a.To = area.Clamp(anywhere(area.Grow(table.Inch), rng))
		for tries := 0; !d.Zone.Holds(a.To) && tries < 100_000; tries++ {
			a.To = area.Clamp(anywhere(area.Grow(table.Inch), rng))
		}
	case near == 0:
		a.To = v.Models[rng.IntN(len(v.Models))].At
	case near == 1 && len(pieces) > 0:
		a.To = anywhere(pieces[rng.IntN(len(pieces))].Box, rng)
	case near == 2 && v.Actor() != nil:
		a.To = anywhere(table.BoxAt(v.Actor().At, 2*option.Reach, 2*option.Reach), rng)
	case near == 3:
		a.To = anywhere(table.Box{}.Grow(table.Far), rng)
	default:
		a.To = anywhere(v.Table.Bounds(), rng)
	}
	return a
}

func anywhere(area table.Box, rng *rand.Rand) table.Point {
	size := area.Size()
	return area.Min.Add(table.Point{X: table.Dist(rng.IntN(int(size.X) + 1)), Y: table.Dist(rng.IntN(int(size.Y) + 1))})
}

// encoding is what an encoder makes of a view.
type encoding struct {
	obs  []int8
	menu []rules.Action
}

// encode starts from buffers full of junk, which an encoder must overwrite.
func (c *checker) encode(v *rules.View, withObs bool) encoding {
	spec := c.scenario.Spec()
	e := encoding{menu: slices.Repeat([]rules.Action{{Kind: rules.Rout, Target: 99}}, spec.Actions)}
	if withObs {
		e.obs = slices.Repeat([]int8{-128}, spec.ObsSize)
	}
	c.scenario.Encoder().Encode(v, e.obs, e.menu)
	return e
}

func offered(a rules.Action) bool { return a.Kind != 0 }

// encodingIsSound checks every seat's observation and menu, and the referee's as the acting seat would have it.
func (c *checker) encodingIsSound() error {
	for i := range c.witnesses {
		w := &c.witnesses[i]
		c.recorded.View(w.seat, &w.view)
		v := w.view
		if w.seat == rules.Referee {
			v.Seat = max(c.recorded.Seat(), 0)
		}
		e := c.encode(&v, true)
		if at := slices.Index(e.obs, -128); at >= 0 {
			return fmt.Errorf("obs[%d] of %s is -128, or was not written", at, w.name)
		}
		if !slices.Equal(e.menu, c.encode(&v, false).menu) {
			return fmt.Errorf("the menu of %s depends on whether an observation is encoded", w.name)
		}
		var err error
		switch d := &v.Decision; {
		case w.seat == c.recorded.Seat():
			err = menuFits(&v, e.menu)
		case w.seat == rules.Referee:
		case slices.ContainsFunc(e.menu, offered) || len(d.Options) > 0 || d.Question != "" ||
			d.Actor != rules.None || d.Subject != rules.None:
			err = errors.New("it is not to act, but is shown a decision or offered an action")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return nil
}

func menuFits(v *rules.View, menu []rules.Action) error {
	d := &v.Decision
	switch {
	case len(d.Options) == 0 || len(d.Options) == 1 && !d.Options[0].Kind.HasDestination() && !d.Insisted:
		return fmt.Errorf("the decision offers no choice: %+v", d.Options)
	case slices.ContainsFunc(d.Options[1:], func(o rules.Option) bool { return o.Kind == rules.Hold }):
		return fmt.Errorf("%q must offer Hold first", d.Question)
	case menu[0].Kind != d.Options[0].Kind:
		return fmt.Errorf("action 0 is %v, but the passive choice is %v", menu[0].Kind, d.Options[0].Kind)
	}
	for i, a := range menu {
		if !offered(a) {
			continue
		}
		if _, err := d.Allows(a); err != nil {
			return fmt.Errorf("action %d is on the menu: %w", i, err)
		}
	}
	// A move may be blocked on every heading, and targets may outnumber their slots, and casting may be left to the
	// script, but no other kind may be missing.
	for _, o := range d.Options {
		if !o.Kind.HasDestination() && o.Kind != rules.Cast && !slices.ContainsFunc(menu, func(a rules.Action) bool { return a.Kind == o.Kind }) {
			return fmt.Errorf("%v is legal, but not on the menu", o.Kind)
		}
	}
	return nil
}

// maskIsExact tries every index: a step must be accepted exactly when its bit is set.
func (c *checker) maskIsExact() error {
	mask := c.used.Mask()
	for i := -1; i <= len(mask); i++ {
		set := i >= 0 && i < len(mask) && mask[i] == 1
		if err := c.trial.Step(i); set != (err == nil) || !set && !errors.Is(err, rules.ErrIllegal) {
			return fmt.Errorf("action %d has its mask bit set: %t, but stepping it gave the error: %w", i, set, err)
		}
		if set {
			c.trial.CopyFrom(c.used)
		}
	}
	return nil
}

// refusalsChangeNothing offers the used game actions that are illegal. Any change then sets it apart from the others.
func (c *checker) refusalsChangeNothing() error {
	d := &c.after.Decision
	wrong := []rules.Action{{}, {Kind: rules.Kind(c.rng.IntN(32)), Target: rules.ID(c.rng.IntN(256))}}
	if len(d.Options) > 0 {
		o := d.Options[c.rng.IntN(len(d.Options))]
		wrong = append(wrong, rules.Action{Kind: o.Kind, Target: rules.ID(c.rng.IntN(256)), To: table.Point{X: 2 * table.Far}})
	}
	for _, a := range wrong {
		if _, err := d.Allows(a); err != nil && !errors.Is(c.used.Play(a), rules.ErrIllegal) {
			return fmt.Errorf("the decision does not allow %+v, but the game did not refuse it", a)
		}
	}
	return nil
}
