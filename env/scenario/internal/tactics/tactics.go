// Package tactics holds the rules of thumb that the shipped warband scripts share.
//
// A script computes in integers, so it plays the same game on every platform. Scripts are the yardstick for every other
// agent, and may only get stronger.
package tactics

import (
	"math"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// Never is the score of an action that a script will not take.
const Never = math.MinInt

// Best returns the index of the legal action that scores highest, the first of equals, or 0 if all score never.
func Best(menu []rules.Action, score func(a rules.Action) int) int {
	choice, highest := 0, Never
	for i, a := range menu {
		if a.Kind == 0 {
			continue
		}
		if s := score(a); s > highest {
			choice, highest = i, s
		}
	}
	return choice
}

// First returns the index of the first action of a kind, and whether there is one.
func First(menu []rules.Action, k rules.Kind) (int, bool) {
	for i, a := range menu {
		if a.Kind == k {
			return i, true
		}
	}
	return 0, false
}

// BestTarget returns the action whose target scores highest, or the passive one if none scores above 0.
func BestTarget(v *rules.View, menu []rules.Action, score func(target *rules.Model) int) int {
	return Best(menu, func(a rules.Action) int {
		if a.Target == rules.None {
			return 0
		}
		return score(&v.Models[a.Target])
	})
}

// Cast returns the action that picks the best spell or target. Weigh gives what an enemy matters, where 100 is usual.
func Cast(v *rules.View, menu []rules.Action, weigh func(enemy *rules.Model) int) int {
	o := v.Decision.Options[warband.ChooseSpell(v, weigh)]
	return max(0, slices.IndexFunc(menu, func(a rules.Action) bool { return a.Kind == o.Kind && a.Target == o.Target }))
}

// Moves reports whether an action takes the actor across the table.
func Moves(a rules.Action) bool {
	return a.Kind == rules.Move || a.Kind == rules.Run || a.Kind == rules.Hide
}

// Walker works out where the actor's moves would end, as the engine will.
type Walker struct {
	v                   *rules.View
	mover               table.Mover
	walkReach, runReach table.Dist
}

// NewWalker needs room that outlives it. Declare that on the stack.
func NewWalker(v *rules.View, room *warband.Obstacles) Walker {
	walk, _ := v.Decision.Find(rules.Move)
	run, _ := v.Decision.Find(rules.Run)
	return Walker{v, room.Mover(v.Models, v.Actor(), max(walk.Reach, run.Reach), nil), walk.Reach, run.Reach}
}

// End returns where an action leaves the actor.
func (w *Walker) End(a rules.Action) table.Point {
	if !Moves(a) {
		return w.mover.At
	}
	if w.mover.Reach = w.walkReach; a.Kind == rules.Run {
		w.mover.Reach = w.runReach
	}
	route := w.v.Table.Walk(&w.mover, a.To)
	return route.End()
}

// HeadFor returns the move that makes for a goal: the action that names it if the menu has one, and else the one
// that points nearest. It runs if it may and hurry is set.
func HeadFor(v *rules.View, menu []rules.Action, goal table.Point, hurry bool) int {
	from := v.Actor().At
	walk, _ := v.Decision.Find(rules.Move)
	run, _ := v.Decision.Find(rules.Run)
	return Best(menu, func(a rules.Action) int {
		reach := walk.Reach
		switch {
		case a.Kind == rules.Run && hurry:
			reach = run.Reach
		case a.Kind == rules.Hold:
			return -int(from.To(goal))
		case a.Kind != rules.Move:
			return Never
		}
		if a.To == goal {
			return int(reach)
		}
		return -int(from.Toward(a.To, min(reach, from.To(a.To))).To(goal))
	})
}

// Fights reports whether two models are in combat with each other.
func Fights(m, o *rules.Model) bool { return m.Has(rules.Engaged) && m.Opposes(o) && m.Touches(o) }

// NearestFoe returns m's nearest enemy, or nil.
func NearestFoe(v *rules.View, m *rules.Model) *rules.Model {
	var nearest *rules.Model
	for i := range v.Models {
		if o := &v.Models[i]; m.Opposes(o) && (nearest == nil || m.Gap(o) < m.Gap(nearest)) {
			nearest = o
		}
	}
	return nearest
}

// Escape takes the actor off the table, or towards an edge and out of reach of charges.
func Escape(v *rules.View, menu []rules.Action) int {
	if i, ok := First(menu, rules.Leave); ok {
		return i
	}
	var room warband.Obstacles
	w, dangers := NewWalker(v, &room), DangersTo(v, v.Actor())
	return Best(menu, func(a rules.Action) int {
		end := w.End(a)
		return -Tenths(end.To(v.Table.Bounds().Rim(end))) - 2*dangers.At(end)
	})
}

// Tenths gives a length in tenths of an inch.
func Tenths(d table.Dist) int { return int(d * 10 / table.Inch) }
