package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// bodyguard is how near a friendly unit must be to shield an independent character.
const bodyguard = 6 * table.Inch

// sight answers questions of line of sight while nothing moves.
type sight struct {
	g *Game
	// screens are the units that block sight: vehicles, and those in close combat.
	screens Set
}

func (g *Game) sight() sight {
	s := sight{g: g}
	for i := range g.Units {
		if u := &g.Units[i]; u.OnTable() && (u.Foes != 0 || g.Lead(u).Is(rules.Vehicle)) {
			s.screens |= 1 << i
		}
	}
	return s
}

func (s sight) sees(m, target *rules.Model) bool {
	if !s.g.Table.SeesThroughWoods(m.At, target.At) {
		return false
	}
	for screens := s.screens &^ (1<<m.Unit | 1<<target.Unit); screens != 0; {
		u := &s.g.Units[screens.Pop()]
		if !u.Extent.Crosses(m.At, target.At) {
			continue
		}
		models := u.Of(s.g.Models)
		for i := range models {
			if o := &models[i]; o.OnTable() && o.Base().Crosses(m.At, target.At) {
				return false
			}
		}
	}
	return true
}

// rangeTo returns the gap from m to the nearest model of a unit that it sees within limit, or table.Far. With
// anyWillDo it settles for the first that it finds.
func (s sight) rangeTo(m *rules.Model, target *rules.Unit, limit table.Dist, anyWillDo bool) table.Dist {
	least := table.Far
	if limit == 0 || !m.At.Within(target.Extent.At, limit+m.Radius+target.Extent.Radius) {
		return least
	}
	models := target.Of(s.g.Models)
	for i := range models {
		if o := &models[i]; o.OnTable() && m.Within(o, min(limit, least-1)) && s.sees(m, o) {
			if least = m.Gap(o); anyWillDo {
				break
			}
		}
	}
	return least
}

// gunsAllowed returns how many of its weapons a model may fire this turn.
func gunsAllowed(m *rules.Model) int {
	all := len(m.Missiles)
	switch {
	case m.Has(rules.Shaken | rules.FlatOut):
		return 0
	case !m.Is(rules.Vehicle):
		return 1
	case !m.Has(rules.Moved):
		return all
	case m.Is(rules.Walker):
		return 2
	case m.Is(rules.Fast) && !m.Has(rules.Ran):
		return all
	case m.Is(rules.Fast) || !m.Has(rules.Ran):
		return 1
	}
	return 0
}

// firesOnTheMove reports whether moving has cost a model the full use of heavy and rapid fire weapons.
func firesOnTheMove(m *rules.Model) bool { return m.Has(rules.Moved) && !m.Is(rules.Vehicle) }

// longestShot returns how far a model can shoot this turn, or 0.
func longestShot(m *rules.Model, lost uint16) (longest table.Dist) {
	if gunsAllowed(m) == 0 {
		return 0
	}
	for i := range m.Missiles {
		w := &m.Missiles[i]
		switch short := min(w.Range, cruising); {
		case lost&(1<<i) != 0:
		case w.ShotsAt(w.Range, firesOnTheMove(m)) > 0:
			longest = max(longest, w.Range)
		case w.ShotsAt(short, firesOnTheMove(m)) > 0:
			longest = max(longest, short)
		}
	}
	return longest
}

func (g *Game) askShoot(u *rules.Unit) {
	if !u.OnTable() || g.Lead(u).Has(rules.Engaged|rules.Fleeing) {
		return
	}
	g.Ask(u.Seat, rules.AskShoot, u.Lead)
	g.Offer(rules.Hold, rules.None, 0)
	if m := g.Lead(u); m.Is(rules.Fleet) && !m.Is(rules.JumpPack) && !m.Has(pinned) {
		g.Offer(rules.Run, rules.None, pace)
	}
	targets := g.targets(u)
	for rest := targets; rest != 0; {
		if t := &g.Units[rest.Pop()]; !g.shielded(t, u, targets) {
			g.OfferOption(rules.Option{Kind: rules.Shoot, Target: t.Lead, On: rules.OnUnit})
		}
	}
}

// targets returns the enemies, out of close combat, that at least one model has in range and sight.
func (g *Game) targets(u *rules.Unit) (found Set) {
	var limits [maxUnitSize]table.Dist
	r, longest := g.roster(u), table.Dist(0)
	for i, m := range r.all() {
		if i > 0 && m.Card == r.models[i-1].Card && m.Conditions == r.models[i-1].Conditions {
			limits[i] = limits[i-1]
		} else {
			limits[i] = longestShot(m, u.LostGuns)
		}
		longest = max(longest, limits[i])
	}
	enemies := g.reachable(g.sides[1-u.Seat], u.Extent, longest)
	if enemies == 0 {
		return 0
	}
	for s := g.sight(); enemies != 0; {
		index := enemies.Pop()
		for i, t := 0, &g.Units[index]; i < r.n && t.Foes == 0; i++ {
			if s.rangeTo(r.models[i], t, limits[i], true) < table.Far {
				found |= 1 << index
				break
			}
		}
	}
	return found
}

// shielded reports whether a target is an independent character who has friends at hand and is not the nearest.
func (g *Game) shielded(t, firer *rules.Unit, targets Set) bool {
	others := targets &^ g.only(t)
	if !g.Lead(t).Is(rules.Character) || others == 0 || g.near(t, g.enemies(firer)&^g.only(t), bodyguard) == 0 {
		return false
	}
	return g.near(firer, others, g.between(firer, t)-1) != 0
}
