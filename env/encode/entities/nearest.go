package entities

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

var plain = New(Extension{})

// Nearest returns the index of the action on a menu that comes closest to a legal one of the view's decision, or 0 if
// none is like it. An action without a destination matches only itself. One with a destination matches the placement,
// or the move or hold, that ends nearest, and prefers one of its own kind.
func Nearest(v *rules.View, wanted rules.Action, menu []rules.Action) int {
	if i := slices.Index(menu, wanted); i >= 0 {
		return i
	}
	s := scenes.Get().(*Scene)
	s.survey(v, plain)
	s.readOptions()
	aim, best, least := s.outcome(wanted), 0, table.Far
	for i, a := range menu {
		if alike(wanted, a) {
			if f := s.outcome(a); miss(&aim, &f) < least {
				best, least = i, miss(&aim, &f)
			}
		}
	}
	s.release()
	return best
}

// outcome is foresee for an action that is known to be legal.
func (s *Scene) outcome(a rules.Action) (f Option) {
	o, _ := s.View.Decision.Allows(a)
	s.foresee(&f, &o, a.To)
	f.Action = a
	return f
}

func alike(wanted, a rules.Action) bool {
	moves := func(k rules.Kind) bool { return k >= rules.Move && k <= rules.Hide }
	return a.Kind == wanted.Kind && a.Target == wanted.Target || moves(wanted.Kind) && (moves(a.Kind) || a.Kind == rules.Hold)
}

// miss is how far one outcome is from another, with a price in inches on hiding, running and stirring at all.
func miss(aim, f *Option) table.Dist {
	return aim.End.To(f.End) + table.Inch*table.Dist(2*one(aim.Hidden && !f.Hidden)+one(f.Kind == rules.Run && aim.Kind != rules.Run)) +
		table.Inch/4*table.Dist(one(aim.moved != f.moved)+one(aim.Kind != f.Kind))
}

// confine replaces each option with the nearest that is allowed, and keeps those that then differ.
func (s *Scene) confine(allowed []rules.Action) {
	s.outcomes = s.outcomes[:0]
	for _, a := range allowed {
		if a.Kind != 0 {
			s.outcomes = append(s.outcomes, s.outcome(a))
		}
	}
	aims := s.options
	s.clearMenu()
	for _, aim := range aims {
		var best *Option
		for i := range s.outcomes {
			if f := &s.outcomes[i]; alike(aim.Action, f.Action) && (best == nil || miss(&aim, f) < miss(&aim, best)) {
				best = f
			}
		}
		if best == nil && len(s.options) == 0 {
			best = &s.outcomes[0]
		}
		if best == nil || slices.ContainsFunc(s.options, func(o Option) bool { return o.Action == best.Action }) {
			continue
		}
		f := s.draft()
		if *f = *best; best.about == nil && best.Kind != rules.Hold {
			f.about = aim.about
		}
		s.keep()
	}
}
