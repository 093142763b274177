package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// shot is one weapon of a volley, with the times that it has yet to fire.
type shot struct {
	by        rules.ID
	gun, left int8
	// close is within half range.
	close bool
}

// volley is a unit's shooting while it is under way. The mission may interrupt it after each marker.
type volley struct {
	shots   [maxUnitSize]shot
	next, n int8
	target  rules.ID
	// hits are those that the latest marker has yet to deal to each unit.
	hits [2 * MaxUnits]int8
}

// barsAssault holds the kinds of gun that keep infantry from assaulting.
const barsAssault = rules.RapidFire | rules.Heavy

func (g *Game) weapon(s shot) *rules.Weapon { return &g.Models[s.by].Missiles[s.gun] }

// shoot fires a unit's weapons. Range and sight are settled before any casualty falls, and markers go down first,
// while the target is still bunched.
func (g *Game) shoot(u, target *rules.Unit) {
	g.Say(shoots, g.Lead(u), "shoots at", g.Lead(target))
	var all [maxUnitSize]shot
	shots, s, r := all[:0], g.sight(), g.roster(u)
	for _, m := range r.all() {
		if gap := s.rangeTo(m, target, longestShot(m, u.LostGuns), false); gap < table.Far {
			shots = aim(shots, m, u.LostGuns, g.Lead(target), gap)
		}
	}
	v, braced := &g.volley, false
	*v = volley{target: g.index(target)}
	for _, markers := range [...]bool{true, false} {
		for _, shot := range shots {
			if w := g.weapon(shot); w.Has(rules.Blast|rules.Template) == markers {
				v.shots[v.n], braced = shot, braced || w.Has(barsAssault)
				v.n++
			}
		}
	}
	if braced && !g.Lead(u).Is(rules.Vehicle) {
		g.mark(u, rules.Braced, 0)
	}
	g.fireVolley()
}

// aim adds the weapons that a model fires: the most harmful that it is allowed, each in its most harmful mode. Of
// equals it takes one that leaves it free to assault.
func aim(shots []shot, m *rules.Model, spent uint16, target *rules.Model, gap table.Dist) []shot {
	for range gunsAllowed(m) {
		best, most := -1, -1
		for i := range m.Missiles {
			w := &m.Missiles[i]
			n := w.ShotsAt(gap, firesOnTheMove(m))
			if spent&(1<<i) != 0 || n == 0 {
				continue
			}
			if w.Has(rules.Blast|rules.Template) && !target.Is(rules.Vehicle|rules.Character) {
				n *= 3
			}
			worth := 2 * n * target.Harm(w, w.StrengthFor(m.S), 0)
			if !w.Has(barsAssault) {
				worth++
			}
			if worth > most {
				best, most = i, worth
			}
		}
		if best < 0 {
			break
		}
		w := &m.Missiles[best]
		shots = append(shots, shot{by: m.ID, gun: int8(best), left: int8(w.ShotsAt(gap, firesOnTheMove(m))), close: 2*gap <= w.Range})
		spent |= modes(m.Missiles, best)
	}
	return shots
}

// modes returns, as bits, every way of firing the weapon that guns[i] is one way of firing.
func modes(guns []rules.Weapon, i int) uint16 {
	for guns[i].Has(rules.OtherMode) {
		i--
	}
	set := uint16(1) << i
	for i++; i < len(guns) && guns[i].Has(rules.OtherMode); i++ {
		set |= 1 << i
	}
	return set
}

// fireVolley goes on with the volley until it is over, or the mission has something to settle.
func (g *Game) fireVolley() {
	defer g.Regather()
	v := &g.volley
	for target := &g.Units[v.target]; v.next < v.n; v.next++ {
		shot := &v.shots[v.next]
		m, w := &g.Models[shot.by], g.weapon(*shot)
		b := blow{by: m, weapon: w, strength: w.StrengthFor(m.S), ranged: true, close: shot.close}
		for g.dealHits(b); shot.left > 0 && target.Left > 0 && m.OnTable(); g.dealHits(b) {
			shot.left--
			if !w.Has(rules.Blast | rules.Template) {
				if g.rollToHit(m, w, target) {
					g.hit(b, target)
				}
			} else if area, ok := g.bestArea(m, w, target); ok && (w.Has(rules.Template) || g.rollToHit(m, w, target)) {
				if interrupted := g.lay(area, m, target); interrupted {
					return
				}
			}
		}
	}
}

// dealHits resolves the hits of the latest marker, if it has any left.
func (g *Game) dealHits(b blow) {
	if !b.weapon.Has(rules.Blast | rules.Template) {
		return
	}
	for i := range g.Units {
		for hits := &g.volley.hits[i]; *hits > 0; *hits-- {
			g.hit(b, &g.Units[i])
		}
	}
}

func (g *Game) rollToHit(m *rules.Model, w *rules.Weapon, target *rules.Unit) bool {
	need := rules.ShootNeed(m.BS)
	roll, hit := g.AtLeast(rules.ShootHit, m, g.Lead(target), need)
	if !hit && w.Has(rules.TwinLinked) {
		roll, hit = g.AtLeast(rules.ShootHit, m, g.Lead(target), need)
	}
	if roll == 1 && w.Has(rules.GetsHot) && !m.Is(rules.Vehicle) {
		g.Say(overheats, m, "is burnt by an overheating weapon", nil)
		g.wound(blow{weapon: &plain}, m, 0)
	}
	return hit
}
