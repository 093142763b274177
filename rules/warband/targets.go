package warband

import (
	"iter"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
)

// spreads reports whether a spell falls on all in range. Its caster then stands for its target.
func (s *spell) spreads() bool {
	return s.Target == "friends" || s.Target == "enemies" || s.Target == "everyone"
}

// targets yields those on whom m could cast a spell to some purpose.
func (g ground) targets(m *rules.Model, s *spell) iter.Seq[*rules.Model] {
	return func(yield func(*rules.Model) bool) {
		for i := range g.models {
			o := &g.models[i]
			if o.ID == m.ID {
				o = m // he may be standing in for himself
			}
			if g.mayTarget(m, s, o) && !yield(o) {
				return
			}
		}
	}
}

func (g ground) mayTarget(m *rules.Model, s *spell, o *rules.Model) bool {
	switch {
	case s.Target == "self":
		return o == m && g.touches(m, s, m)
	case s.spreads():
		for i := 0; o == m && i < len(g.models); i++ {
			if each := &g.models[i]; g.catches(m, s, m, each) && (s.Target == "friends" || each.Seat != m.Seat) {
				return true
			}
		}
		return false
	case s.hook == raise:
		// One whom the scenario has marked stays dead.
		return o.Seat == m.Seat && o.Status == rules.OutOfAction && o.Spent&spentLife != 0 && o.Conditions == 0 && s.suits(o.Card)
	case (s.Target == "friend") != (o.Seat == m.Seat) || !g.reaches(m, s, o) || !g.touches(m, s, o):
		return false
	case s.Target == "first_in_line":
		return g.firstInLine(m, o)
	case s.Target == "closest_enemy":
		for i := range g.within(m, m.Gap(o), scan.OnTable().Against(m.Seat)).All() {
			if nearer := &g.models[i]; !m.Touches(o) && m.Gap(nearer) < m.Gap(o) && g.reaches(m, s, nearer) {
				return false
			}
		}
	}
	return true
}

func (g ground) firstInLine(m, target *rules.Model) bool {
	for o := range g.inLine(m, target.At, 0) {
		if o.ID != target.ID && m.Gap(o) < m.Gap(target) {
			return false
		}
	}
	return true
}

// reaches reports whether o is a warrior in sight and in range.
func (g ground) reaches(m *rules.Model, s *spell, o *rules.Model) bool {
	return o.OnTable() && !o.Is(rules.Token) && m.Within(o, s.weapon.Range) &&
		(o.Seat == m.Seat || !o.Has(rules.Hiding)) && g.table.Sees(m.At, o.At)
}

// touches reports whether a spell could do anything to o.
func (g ground) touches(m *rules.Model, s *spell, o *rules.Model) bool {
	if !s.suits(o.Card) || s.boons != nil && !open(o, s.ability) {
		return false
	}
	standing := o.Status == rules.Standing
	switch s.hook {
	case aimed:
		return !m.Has(rules.Engaged) && m.BS > 0
	case curse:
		return !o.Has(rules.Cursed)
	case heal:
		return !standing || o.W > 1 && o.Wounds < o.W
	case lure:
		return standing && !o.Has(rules.Stupefied) && o.Seat != rules.Nobody
	case pounce:
		return !m.Has(rules.Engaged) && g.within(m, s.Range, scan.OnTable().Without(rules.Hiding).Against(m.Seat)).Len() > 0
	case repel:
		return standing
	case spur:
		return standing && !o.Has(rules.Engaged|rules.Fleeing|rules.Stupefied|rules.Snared)
	case summon:
		return false
	case terrify:
		return standing && !o.Has(rules.Fleeing) && !sheetOf(o.Card).own.ignored(toFear)
	case torment:
		return standing || o.Status == rules.KnockedDown && !o.Is(rules.NoPain)
	}
	return true
}

// catches reports whether a spell that m casts on a target falls on o.
func (g ground) catches(m *rules.Model, s *spell, target, o *rules.Model) bool {
	if o.ID == m.ID {
		o = m
	}
	switch {
	case !s.spreads() && o.ID == target.ID:
		return true
	case !o.OnTable() || o.Is(rules.Token):
		return false
	case !s.spreads():
		return s.hook == splash && target.Within(o, splashRange)
	}
	side := o.Seat != m.Seat || s.Target == "everyone" && o != m
	if s.Target == "friends" {
		side = o.Seat == m.Seat
	}
	return side && m.Within(o, s.weapon.Range) && g.touches(m, s, o)
}
