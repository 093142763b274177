package warband

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// set is a set of models.
type set [2]uint64

func (s *set) add(id rules.ID)      { s[id>>6&1] |= 1 << (id & 63) }
func (s *set) has(id rules.ID) bool { return s[id>>6&1]&(1<<(id&63)) != 0 }

// melee is the state of the phase in which blows are struck.
type melee struct {
	order    [rules.MaxModels]rules.ID
	fighters uint8
	// parried and critical hold who has used the one parry, or the one critical hit, of this phase.
	parried, critical set
}

// strikeOrder is the test that breaks a tie in Initiative.
const strikeOrder rules.Test = "strike_order"

// mayStrike reports whether m can attack o in this phase. With three sides, only the active one's combats are fought.
func (g *Game) mayStrike(m, o *rules.Model) bool {
	return fighting(m, o) && (m.Seat == g.Active || o.Seat == g.Active)
}

// haste ranks a fighter: the higher strikes first.
func haste(m *rules.Model) int {
	class := 2
	switch main := &m.Melee[0]; {
	case m.Has(rules.StoodUp):
		class = 0
	case main.Has(rules.StrikesLast):
		class = 1
	case m.Has(rules.Charged), main.Has(rules.StrikesFirst) && m.Has(rules.FirstRound):
		class = 3
	}
	return class*16 + int(m.Stats().I)
}

func (g *Game) lineUp() {
	g.fighters, g.parried, g.critical = 0, set{}, set{}
	var keys [rules.MaxModels]int16 // haste above a tie-breaking die
	for i := range g.engaged().All() {
		m := &g.Models[i]
		for k := range g.foes(m).All() {
			if g.mayStrike(m, &g.Models[k]) {
				g.order[g.fighters], keys[m.ID] = m.ID, int16(haste(m)*8)
				g.fighters++
				break
			}
		}
	}
	order := g.order[:g.fighters]
	for tied := true; tied; {
		tied = false
		for i, a := range order {
			for _, b := range order[i+1:] {
				m, o := &g.Models[a], &g.Models[b]
				if keys[a] == keys[b] && m.Status == rules.Standing && o.Status == rules.Standing && g.mayStrike(m, o) {
					keys[a] = keys[a]&^7 + int16(g.D6(strikeOrder, m))
					keys[b] = keys[b]&^7 + int16(g.D6(strikeOrder, o))
					tied = true
				}
			}
		}
	}
	for i := range order {
		for k := i; k > 0 && keys[order[k]] > keys[order[k-1]]; k-- {
			order[k], order[k-1] = order[k-1], order[k]
		}
	}
}

func (g *Game) offerStrike() {
	for g.Cursor < int(g.fighters) {
		m := &g.Models[g.order[g.Cursor]]
		g.Cursor++
		if m.Status != rules.Standing || !m.Has(rules.Engaged) || m.Has(rules.Fleeing) {
			continue
		}
		g.Ask(m.Seat, rules.AskFight, m.ID)
		pressed := g.standingFoes(m) > 0
		for i := range g.foes(m).All() {
			if o := &g.Models[i]; g.mayStrike(m, o) && (o.Status == rules.Standing || !pressed) {
				g.Offer(rules.Fight, o.ID, 0)
			}
		}
		targets := g.Decision.Options
		if len(targets) > 0 && m.Seat != rules.Nobody {
			return
		}
		g.CloseDecision()
		if len(targets) > 0 {
			g.strike(m, g.atRandom(m, targets))
		}
	}
}

// atRandom picks the target of a model that no player commands.
func (g *Game) atRandom(m *rules.Model, targets []rules.Option) *rules.Model {
	if len(targets) == 1 {
		return &g.Models[targets[0].Target]
	}
	pick := g.Dice.Below(len(targets))
	target := &g.Models[targets[pick].Target]
	g.TellRoll(victimTest, m, target, 0, false, pick+1)
	return target
}

// strike makes all of m's attacks. They land together, so one warrior cannot fell a foe and finish him too.
func (g *Game) strike(m, target *rules.Model) {
	g.Say("strike", m, "strikes at", target)
	if target.Status == rules.Stunned {
		g.Remove(target, rules.OutOfAction, m)
		return
	}
	down := target.Status == rules.KnockedDown
	var room [maxStat + 2]blow
	hits := room[:0]
	for i, main := 0, m.Attacks(); i < main+len(m.Melee)-1; i++ {
		b, hit := blow{weapon: &m.Melee[0]}, true
		if i == main {
			b.weapon = &m.Melee[1]
		}
		if !down {
			b.roll, hit = g.AtLeast(rules.MeleeHit, m, target, m.MeleeNeed(target))
		}
		if hit {
			hits = append(hits, b)
		}
	}
	if !down {
		if parried := g.parry(m, target, hits); parried >= 0 {
			hits = slices.Delete(hits, parried, parried+1)
		}
	}
	g.landBlows(m, target, hits...)
}

// landBlows resolves melee hits. Any wound finishes a warrior who was already down.
func (g *Game) landBlows(m, target *rules.Model, hits ...blow) {
	var h harm
	for _, b := range hits {
		h = g.wound(m, target, b, h)
	}
	if target.Status != rules.Standing && h.wounds > 0 {
		h.worst = rules.OutOfAction
	}
	g.injure(m, target, h)
}

// parry returns the index of the hit that the target turns aside, or -1.
func (g *Game) parry(m, target *rules.Model, hits []blow) int {
	blade := target.Melee[0].Has(rules.Parry) || target.Melee[len(target.Melee)-1].Has(rules.Parry)
	buckler := target.Is(rules.Buckler) && target.HandFree()
	if !blade && !buckler || g.parried.has(target.ID) {
		return -1
	}
	best := -1
	for i, b := range hits {
		if b.weapon.StrengthFor(m.Stats().S) < 2*target.Stats().S && (best < 0 || b.roll > hits[best].roll) {
			best = i
		}
	}
	if best < 0 || hits[best].roll == 6 {
		return -1
	}
	g.parried.add(target.ID)
	_, turned := g.AtLeast(rules.ParryTest, target, m, hits[best].roll+1)
	if !turned && blade && buckler {
		_, turned = g.AtLeast(rules.ParryTest, target, m, hits[best].roll+1)
	}
	if !turned {
		return -1
	}
	return best
}

// endCombat clears what lasts one round, from all but those whose first round is yet to come.
func (g *Game) endCombat() {
	const oneRound = rules.Charged | rules.FirstRound | rules.Afraid
	for _, id := range g.order[:g.fighters] {
		g.Models[id].Conditions &^= oneRound
	}
	for i := range g.Models {
		if m := &g.Models[i]; !m.Has(rules.Engaged) {
			m.Conditions &^= oneRound
		}
	}
	g.fighters = 0
}
