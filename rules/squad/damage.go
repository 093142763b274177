package squad

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// plain is a weapon with no rules, which strikes at its wielder's Strength.
var plain = rules.Weapon{Name: "plain attack"}

// blow is a hit that has yet to wound.
type blow struct {
	by       *rules.Model
	weapon   *rules.Weapon
	strength int8
	// close is a ranged blow from within half range.
	ranged, close bool
}

// hit resolves one hit on a unit, and returns the wounds that it counts for in a combat.
func (g *Game) hit(b blow, u *rules.Unit) int {
	if u.Left == 0 {
		return 0
	}
	if g.Lead(u).Is(rules.Vehicle) {
		return g.penetrate(b, u)
	}
	victim, cover := g.victim(u, &b)
	var wounded bool
	if b.weapon.Has(rules.WoundsOnFour) {
		_, wounded = g.AtLeast(woundOnFour, b.by, victim, 4)
	} else {
		_, wounded = g.ToWound(b.by, victim, b.strength, victim.T)
	}
	if !wounded {
		return 0
	}
	return g.wound(b, victim, cover)
}

// Expendable returns the model that a unit would give up first.
func (g *Game) Expendable(u *rules.Unit) *rules.Model {
	m, _ := g.victim(u, &blow{})
	return m
}

// victim picks the model that takes a hit, as a sensible owner would, and returns its cover save. Models in the open
// go first, as the rules demand. Then come those who hold nothing, the already wounded, the cheap and the outlying.
func (g *Game) victim(u *rules.Unit, b *blow) (victim *rules.Model, cover int8) {
	var least int64
	models, extras := u.Of(g.Models), g.Extras()
	for i := range models {
		m := &models[i]
		if !m.OnTable() {
			continue
		}
		save := int8(0)
		if b.ranged && !b.weapon.Has(rules.Template) {
			if save = g.Table.CoverSave(b.by.At, m.Base()); m.Cover != 0 && (save == 0 || m.Cover < save) {
				save = m.Cover
			}
		}
		v := m.At.Sub(u.Extent.At)
		key := int64(m.Cost)<<32 - v.Dot(v)
		if m.Wounds == m.W {
			key += 1 << 50
		}
		for j := range extras {
			if extras[j].Holder == m.ID {
				key += 1 << 51
			}
		}
		if save != 0 {
			key += int64(7-save) << 55
		}
		if victim == nil || key < least {
			victim, cover, least = m, save, key
		}
	}
	return victim, cover
}

// wound gives a wounded model its one save, and returns the wounds that it loses.
func (g *Game) wound(b blow, m *rules.Model, cover int8) int {
	if need := m.SaveAgainst(b.weapon, cover); need <= 6 {
		if _, saved := g.AtLeast(rules.Save, m, nil, need); saved {
			return 0
		}
		if m.Is(rules.ShadowField) && need == int(m.Invulnerable) {
			m.Conditions |= rules.FieldDown
		}
	}
	lost := 1
	if b.strength >= 2*m.T {
		lost = int(m.Wounds)
	}
	if g.SetWounds(m, int(m.Wounds)-lost); m.Wounds == 0 {
		g.Remove(m, rules.OutOfAction)
	}
	return lost
}

// SetWounds is the board's, and keeps the model's unit up to date.
func (g *Game) SetWounds(m *rules.Model, wounds int) {
	if g.Board.SetWounds(m, wounds); m.Unit != rules.None {
		g.Units[m.Unit].Tally(g.Models)
	}
}

// Remove takes a model out of the game. Call Regather once all that fall together have fallen.
func (g *Game) Remove(m *rules.Model, status rules.Status) {
	if status == rules.OutOfAction {
		g.Board.SetWounds(m, 0)
	}
	g.SetStatus(m, status)
	m.Conditions &= rules.Shown
	u := &g.Units[m.Unit]
	g.thinned |= 1 << m.Unit
	u.Tally(g.Models)
	if u.Left--; u.Left == 0 {
		u.Lead, u.Quarter, u.Foes = rules.None, -1, 0
	} else if u.Lead == m.ID {
		u.Lead = u.First + rules.ID(bits.TrailingZeros32(u.Present))
	}
	g.mission.Removed(m)
}

func (g *Game) removeAll(u *rules.Unit, status rules.Status) {
	r := g.roster(u)
	for _, m := range r.all() {
		g.Remove(m, status)
	}
}

// damage is a line of the vehicle damage charts.
type damage uint8

const (
	shaken damage = iota
	stalled
	immobilised
	weaponLost
	destroyed
	explodes
)

var (
	glancingChart    = [6]damage{shaken, shaken, stalled, immobilised, weaponLost, destroyed}
	penetratingChart = [6]damage{stalled, immobilised, weaponLost, destroyed, destroyed, explodes}
)

// armourFacing returns the armour that a blow meets. A walker always turns to meet one in close combat.
func armourFacing(m *rules.Model, b *blow) int {
	armour := m.Armour[1]
	switch {
	case m.At.InArc(m.Facing, b.by.At), !b.ranged && m.Is(rules.Walker):
		armour = m.Armour[0]
	case m.At.InArc(m.Facing+table.West, b.by.At):
		armour = m.Armour[2]
	}
	if b.weapon.Has(rules.Lance) {
		armour = min(armour, 12)
	}
	return int(armour)
}

// penetrate resolves a hit on a vehicle, and returns 1 if it glances or penetrates.
func (g *Game) penetrate(b blow, u *rules.Unit) int {
	m := g.Lead(u)
	need := armourFacing(m, &b) - int(b.strength)
	roll := g.Dice.D6()
	if b.close && b.weapon.Has(rules.Melta) {
		extra := g.Dice.D6()
		g.TellRoll(penetrationTest, b.by, m, max(need, 1), roll+extra >= need, roll, extra)
		roll += extra
	} else {
		g.TellRoll(penetrationTest, b.by, m, max(need, 1), roll >= need, roll)
	}
	if roll < need {
		return 0
	}
	speeding := m.Is(rules.Skimmer) && m.Has(rules.Ran)
	test, chart := penetratingHit, &penetratingChart
	if roll == need || speeding {
		test, chart = glancingDamage, &glancingChart
	}
	line := g.D6(test, m)
	if m.Is(rules.OpenTopped) {
		line = min(line+1, 6)
	}
	result := chart[line-1]
	if result == immobilised && speeding {
		result = destroyed
	}
	g.suffer(u, result)
	return 1
}

func (g *Game) suffer(u *rules.Unit, d damage) {
	m := g.Lead(u)
	switch d {
	case shaken:
		g.Say(damagedEvent, m, "is shaken, and cannot fire", nil)
		g.Set(m, rules.Shaken)
	case stalled:
		g.Say(damagedEvent, m, "is stunned, and cannot move or fire", nil)
		g.Set(m, rules.Shaken|rules.Stalled)
	case immobilised:
		g.Say(damagedEvent, m, "is immobilised", nil)
		g.Set(m, rules.Immobilised)
	case weaponLost:
		g.loseGun(u)
	case destroyed:
		g.Say(damagedEvent, m, "is destroyed", nil)
		g.Remove(m, rules.OutOfAction)
	case explodes:
		g.Say(damagedEvent, m, "explodes", nil)
		g.Remove(m, rules.OutOfAction)
		g.explode(m)
	}
}

// loseGun destroys the strongest gun that a vehicle has left.
func (g *Game) loseGun(u *rules.Unit) {
	m, best := g.Lead(u), -1
	for i := range m.Missiles {
		if u.LostGuns&(1<<i) == 0 && (best < 0 || m.Missiles[i].Strength > m.Missiles[best].Strength) {
			best = i
		}
	}
	if best < 0 {
		g.Say(damagedEvent, m, "has no gun left to lose", nil)
		return
	}
	g.Say(damagedEvent, m, "loses a weapon", nil)
	u.LostGuns |= modes(m.Missiles, best)
}

func (g *Game) explode(wreck *rules.Model) {
	reach := table.Inches(g.D6(explosionTest, wreck))
	for i := range g.soldiers {
		if m := &g.Models[i]; m.OnTable() && !m.Is(rules.Vehicle) && m.Within(wreck, reach) {
			if _, wounded := g.AtLeast(explosionWound, wreck, m, 4); wounded {
				g.wound(blow{weapon: &plain}, m, 0)
			}
		}
	}
}
