package check

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// differences lists how two views differ, or is empty if they do not.
func differences(a, b *rules.View) string {
	if quicklyEqual(*a, *b) {
		return ""
	}
	return cmp.Diff(a, b, cmpopts.EquateEmpty(), cmp.Comparer(func(a, b *table.Table) bool { return *a == *b }))
}

// differ is far cheaper than differences, when the views do differ.
func differ(a, b *rules.View) bool {
	return !slices.EqualFunc(a.Models, b.Models, func(m, o rules.Model) bool {
		m.Card, o.Card = nil, nil
		return m == o
	}) || differences(a, b) != ""
}

// quicklyEqual spares most comparisons the cost of reflecting on every model.
func quicklyEqual(a, b rules.View) bool {
	if *a.Table != *b.Table || !slices.Equal(a.Models, b.Models) || !slices.Equal(a.Units, b.Units) ||
		!slices.Equal(a.Markers, b.Markers) || !slices.Equal(a.Decision.Options, b.Decision.Options) {
		return false
	}
	for _, v := range []*rules.View{&a, &b} {
		v.Table, v.Models, v.Units, v.Markers, v.Decision.Options = nil, nil, nil, nil, nil
	}
	return reflect.DeepEqual(a, b)
}

func viewOf(e *env.Env, seat rules.Seat) *rules.View {
	v := new(rules.View)
	e.View(seat, v)
	return v
}

func (c *checker) basesAreApart() error { return basesAreApart(&c.after) }

func basesAreApart(v *rules.View) error {
	for i := range v.Models {
		m := &v.Models[i]
		if m.ID != rules.ID(i) || m.Status == rules.Unknown {
			return fmt.Errorf("the referee sees model %d as %+v", i, *m)
		}
		if !m.OnTable() {
			continue
		}
		if !v.Table.Fits(m.Base()) {
			return fmt.Errorf("model %d is in a wall or off the table, at %d", i, m.At)
		}
		for j := range i {
			if o := &v.Models[j]; o.OnTable() && m.Base().Overlaps(o.Base()) {
				return fmt.Errorf("models %d and %d overlap by %d/1024 inch", j, i, -m.Gap(o))
			}
		}
	}
	return nil
}

func (c *checker) unitsAreUpToDate() error {
	for i, kept := range c.after.Units {
		u := kept
		if u.Tally(c.after.Models); bits.OnesCount32(u.Present) != int(u.Left) {
			return fmt.Errorf("unit %d has miscounted its models: take them out of the game with Remove", i)
		}
		astray := func(m rules.Model) bool {
			return m.OnTable() && (!u.OnTable() || !u.Extent.At.Within(m.At, u.Extent.Radius-m.Radius))
		}
		if u != kept || slices.ContainsFunc(u.Of(c.after.Models), astray) {
			return fmt.Errorf("unit %d is out of date: call Refresh after moving one of its models, or giving one another card", i)
		}
	}
	return nil
}

func (c *checker) copiesKeepInStep() error {
	if diff := differences(&c.after, viewOf(c.used, rules.Referee)); diff != "" {
		return fmt.Errorf("logging, a refused action or an earlier game has changed this one (-new and logged, +used):\n%s", diff)
	}
	if diff := differences(&c.after, viewOf(c.clone, rules.Referee)); diff != "" {
		return fmt.Errorf("a clone has gone its own way: CopyFrom must copy every field (-original, +clone):\n%s", diff)
	}
	if !slices.Equal(c.recorded.Obs(), c.used.Obs()) || !slices.Equal(c.recorded.Obs(), c.clone.Obs()) {
		return errors.New("copies of the game give different observations")
	}
	if result := c.recorded.Result(); result != c.used.Result() || result != c.clone.Result() {
		return errors.New("copies of the game give different results")
	} else if !c.recorded.Over() && result != (rules.Result{}) {
		return errors.New("the game has a result before its end")
	}
	return nil
}

// secretsStaySecret makes twins of the game that differ only in what a seat does not know.
func (c *checker) secretsStaySecret() error {
	if c.used.Over() {
		return nil
	}
	w := &c.witnesses[c.rng.IntN(len(c.seats))]
	if diff := differences(&w.view, viewOf(c.used.Clone(), w.seat)); diff != "" {
		return fmt.Errorf("a clone shows %s another view: CopyFrom must copy every field (-original, +clone):\n%s", w.name, diff)
	}
	if err := c.resample(w); err != nil {
		return fmt.Errorf("resampled for %s: %w", w.name, err)
	}
	return nil
}

func (c *checker) resample(w *witness) error {
	seed := c.rng.Uint64()
	c.trial.CopyFrom(c.used)
	c.twin.CopyFrom(c.used)
	if err := errors.Join(c.trial.Resample(w.seat, seed), c.twin.Resample(w.seat, ^seed)); err != nil {
		return err
	}
	seen, truth := viewOf(c.trial, w.seat), viewOf(c.trial, rules.Referee)
	if diff := differences(&w.view, seen); diff != "" {
		return fmt.Errorf("its view changed (-before, +after):\n%s", diff)
	}
	if !reflect.DeepEqual(c.encode(&w.view, true), c.encode(seen, true)) || render.Text(&w.view, c.seats) != render.Text(seen, c.seats) {
		return errors.New("its observation, mask or text changed")
	}
	if err := errors.Join(basesAreApart(truth), c.guidanceIsSound(&w.view, seen), c.guideIsBlind(w.seat, c.used, c.trial)); err != nil {
		return err
	}
	c.secretVaried[w.seat] = c.secretVaried[w.seat] || differ(truth, viewOf(c.twin, rules.Referee))
	open := c.after
	open.Seat, open.Decision = w.seat, w.view.Decision
	if differ(&open, &w.view) {
		c.secretsKept[w.seat]++
	}

	// The twin now has other secrets and dice. The same seed must wipe out the difference.
	other := c.twin.Clone()
	if err := c.twin.Resample(w.seat, seed); err != nil {
		return err
	}
	if diff := differences(truth, viewOf(c.twin, rules.Referee)); diff != "" {
		return fmt.Errorf("the sample depends on the secrets that it replaces:\n%s", diff)
	}
	for _, e := range []*env.Env{c.trial, c.twin, other} {
		if err := playOn(e, seed); err != nil {
			return fmt.Errorf("playing on: %w", err)
		}
	}
	truth = viewOf(c.trial, rules.Referee)
	if diff := differences(truth, viewOf(c.twin, rules.Referee)); diff != "" {
		return fmt.Errorf("played on, the sample depends on the secrets or dice that it replaces:\n%s", diff)
	}
	c.diceVaried = c.diceVaried || differ(truth, viewOf(other, rules.Referee))
	return basesAreApart(truth)
}

// playOn takes a few turns' worth of random actions, which depend only on the seed and the decisions.
func playOn(e *env.Env, seed uint64) error {
	const decisions = 30
	var v rules.View
	rng := rand.New(rand.NewPCG(seed, 1))
	for i := 0; i < decisions && !e.Over(); i++ {
		e.View(e.Seat(), &v)
		if err := e.Play(anyAction(&v, rng)); err != nil {
			return err
		}
	}
	return nil
}
