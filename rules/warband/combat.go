package warband

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// party is a set of models.
type party [2]uint64

func (s *party) add(id rules.ID)      { s[id>>6&1] |= 1 << (id & 63) }
func (s *party) has(id rules.ID) bool { return s[id>>6&1]&(1<<(id&63)) != 0 }

// melee is the state of the phase in which blows are struck.
type melee struct {
	order    [rules.MaxModels]rules.ID
	fighters uint8
	// critical holds who has had the one critical hit of this phase.
	critical party
}

// strikeOrder is the test that breaks a tie in Initiative.
const strikeOrder rules.Test = "strike_order"

// mayStrike reports whether m can attack o in this phase. With three sides, only the active one's combats are fought.
func (g *Game) mayStrike(m, o *rules.Model) bool {
	return fighting(m, o) && (m.Seat == g.Active || o.Seat == g.Active)
}

// haste ranks a fighter: the higher strikes first.
func (g *Game) haste(m, foe *rules.Model) int {
	const classes = 64 // above any Initiative
	class, n := 2, g.ground().read(&sheetOf(m.Card).melee[0].chart, m, foe, 0)
	switch {
	case m.Has(rules.StoodUp):
		class = 0
	case n.added(toStrikeLast) > 0:
		class = 1
	case m.Has(rules.Charged), n.added(toStrikeFirst) > 0:
		class = 3
	}
	return class*classes + max(0, int(m.Stats().I+n.add[toInitiative]))
}

// opponent returns one whom m can attack in this phase, a charger if there is any, or nil.
func (g *Game) opponent(m *rules.Model) (found *rules.Model) {
	for k := range g.foes(m).All() {
		if o := &g.Models[k]; g.mayStrike(m, o) && (found == nil || o.Has(rules.Charged) && !found.Has(rules.Charged)) {
			found = o
		}
	}
	return found
}

func (g *Game) lineUp() {
	g.fighters, g.critical = 0, party{}
	if g.unusual {
		g.openCombat()
	}
	var keys [rules.MaxModels]int16 // haste above a tie-breaking die
	for i := range g.engaged().All() {
		m := &g.Models[i]
		m.Spent &^= spentParry
		if foe := g.opponent(m); foe != nil {
			g.order[g.fighters], keys[m.ID] = m.ID, int16(g.haste(m, foe)*8)
			g.fighters++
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
		if m.Status != rules.Standing || !m.Has(rules.Engaged) || m.Has(rules.Fleeing|rules.Stupefied) {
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
	var a attack
	g.ground().melee(&a, m, target)
	var room [maxAttacks + maxBlows*maxStat]hit
	hits := room[:0]
	for i := range a.blows[:a.n] {
		b := &a.blows[i]
		for range b.count {
			if roll, landed := g.rollToHit(rules.MeleeHit, m, target, &a, b); landed {
				hits = append(hits, hit{int8(i), roll})
			}
		}
	}
	if parried := g.parry(m, target, &a, hits); parried >= 0 {
		hits = slices.Delete(hits, parried, parried+1)
	}
	g.landHits(m, target, &a, hits...)
}

// hit is one of an attack's blows that has landed, with its die, or 0 if it needed none.
type hit struct{ blow, roll int8 }

// freeHit is one sure hit with m's main weapon.
func (g *Game) freeHit(m, target *rules.Model) {
	var a attack
	g.ground().melee(&a, m, target)
	g.landHits(m, target, &a, hit{})
}

// landHits resolves melee hits. Any wound finishes a warrior who was already down.
func (g *Game) landHits(m, target *rules.Model, a *attack, hits ...hit) {
	var h harm
	for _, each := range hits {
		h = g.wound(m, target, a, &a.blows[each.blow], each.roll, h)
	}
	if a.finishing && h.wounds > 0 {
		h.worst = rules.OutOfAction
	}
	spurts := min(h.wounds, max(int(target.Wounds), 1)) * int(one(sheetOf(target.Card).has(blackblood)))
	g.injure(m, target, a, h)
	for range spurts {
		g.lashOut(target, "spurts black blood on", blackbloodStrength)
	}
}

// parry returns the index of the hit that the target turns aside, or -1.
func (g *Game) parry(m, target *rules.Model, a *attack, hits []hit) int {
	if !a.parries {
		return -1
	}
	best := -1
	for i, h := range hits {
		if a.blows[h.blow].parriable && (best < 0 || h.roll > hits[best].roll) {
			best = i
		}
	}
	if best < 0 || hits[best].roll == 6 {
		return -1
	}
	target.Spent |= spentParry
	if _, turned := g.try(rules.ParryTest, target, m, test{hits[best].roll + 1, a.parryAgain}); !turned {
		return -1
	}
	return best
}

// endCombat clears what lasts one round, from all but those whose first round is yet to come.
func (g *Game) endCombat() {
	const oneRound = rules.Charged | rules.FirstRound | rules.Afraid
	for _, id := range g.order[:g.fighters] {
		g.Models[id].Conditions &^= oneRound
		g.Models[id].Spent &^= spentParry
	}
	for i := range g.Models {
		if m := &g.Models[i]; !m.Has(rules.Engaged) {
			m.Conditions &^= oneRound
		}
	}
	g.fighters = 0
}
