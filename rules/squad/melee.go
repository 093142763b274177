package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// support is how near an enemy a model out of base contact must be to make one plain attack.
	support = 2 * table.Inch
	// Places in the order of blows, beyond any Initiative.
	strikesFirst, strikesLast = 11, 0
)

// attacker is one model's part in a round of combat, settled before any blow lands.
type attacker struct {
	model, target  rules.ID
	order, attacks int8
	weapon         *rules.Weapon
}

// combat returns the units that fight together with u and have not fought in this phase.
func (g *Game) combat(u *rules.Unit) Set {
	group := g.only(u)
	for last := Set(0); last != group; {
		last = group
		for i := range g.Units {
			if links := g.onTable(Set(g.Units[i].Foes)|g.storms[i]) | 1<<i; g.Units[i].OnTable() && links&group != 0 {
				group |= links &^ g.fought
			}
		}
	}
	return group
}

// fight plays one round of the combat that u is in.
func (g *Game) fight(u *rules.Unit) {
	if !u.OnTable() || g.fought.Has(g.index(u)) || u.Foes == 0 && g.storms[g.index(u)] == 0 {
		return
	}
	group := g.combat(u)
	if group&g.sides[1-u.Seat] == 0 {
		return
	}
	g.fought |= group
	wounds := g.exchangeBlows(group)
	g.Regather()
	g.decide(group, wounds)
}

func (g *Game) exchangeBlows(group Set) (wounds [2]int) {
	var all [2 * maxArmyModels]attacker
	attackers := all[:0]
	for units := group; units != 0; {
		u := &g.Units[units.Pop()]
		r := g.roster(u)
		for _, m := range r.all() {
			if a, ok := g.attacker(m, group&g.sides[1-u.Seat]); ok {
				attackers = append(attackers, a)
			}
		}
	}
	for order := int8(strikesFirst); order >= strikesLast; order-- {
		// Those who strike together all strike, even if they fall meanwhile.
		for i := range attackers {
			if a := &attackers[i]; a.order == order && !g.Models[a.model].OnTable() {
				a.attacks = 0
			}
		}
		for _, a := range attackers {
			if a.order == order {
				wounds[g.Models[a.model].Seat] += g.strike(a)
			}
		}
	}
	return wounds
}

func (g *Game) attacker(m *rules.Model, opponents Set) (attacker, bool) {
	gap, enemy := g.Nearest(opponents, m.Base())
	if gap > support || tank(m) {
		return attacker{}, false
	}
	a := attacker{model: m.ID, target: enemy.Unit, order: m.I, attacks: 1, weapon: &plain}
	if g.defendsCover(m, enemy) || m.Is(rules.FragGrenades) && g.defendsCover(enemy, m) {
		a.order = strikesFirst
	}
	if gap > table.Touch {
		return a, true
	}
	if a.attacks = m.A; m.Has(rules.Charged) {
		a.attacks++
	}
	if len(m.Melee) > 1 {
		a.attacks++
	}
	if a.weapon = bestBlade(m, enemy); a.weapon.Has(rules.StrikesLast) {
		a.order = strikesLast
	}
	return a, true
}

// bestBlade returns the melee weapon that should do an enemy most harm. Of equals it takes one that does not strike last.
func bestBlade(m, enemy *rules.Model) *rules.Weapon {
	best, most := &plain, -1
	for i := range m.Melee {
		w := &m.Melee[i]
		worth := 2 * enemy.Harm(w, w.MeleeStrength(m.S), 0)
		if !w.Has(rules.StrikesLast) {
			worth++
		}
		if worth > most {
			best, most = w, worth
		}
	}
	return best
}

// defendsCover reports whether m is a defender in cover, in the first round against a charge.
func (g *Game) defendsCover(m, charger *rules.Model) bool {
	return charger.Has(rules.Charged) && !g.locked.Has(m.Unit) && !m.Is(rules.Vehicle) &&
		g.Table.CoverSave(charger.At, m.Base()) != 0
}

func (g *Game) strike(a attacker) (wounds int) {
	m, target, w := &g.Models[a.model], &g.Units[a.target], a.weapon
	for i := int8(0); i < a.attacks && target.Left > 0; i++ {
		enemy, hit := g.Lead(target), true
		if need := meleeNeed(m, enemy); need > 1 {
			_, hit = g.AtLeast(rules.MeleeHit, m, enemy, need)
		}
		if hit {
			wounds += g.hit(blow{by: m, weapon: w, strength: w.MeleeStrength(m.S)}, target)
		}
	}
	return wounds
}

// meleeNeed returns the roll that an attack needs, or 1 if it hits without one.
func meleeNeed(m, enemy *rules.Model) int {
	switch {
	case !tank(enemy):
		return rules.HitNeed(m.WS, enemy.WS)
	case enemy.Has(rules.Immobilised):
		return 1
	case enemy.Is(rules.Skimmer) || enemy.Has(rules.Ran):
		return 6
	case enemy.Has(rules.Moved):
		return 4
	}
	return 1
}

// decide finds the winner of a round, and has the loser test morale. A side with nobody left has lost.
func (g *Game) decide(group Set, wounds [2]int) {
	left := g.onTable(group)
	winner := rules.Nobody
	for seat := range rules.Seat(2) {
		if left&g.sides[seat] != 0 && (left&g.sides[1-seat] == 0 || wounds[seat] > wounds[1-seat]) {
			winner = seat
		}
	}
	if winner == rules.Nobody {
		g.Say(drawsCombat, nil, "The combat is a draw", nil)
	} else {
		winners := left & g.sides[winner]
		first := winners
		g.Say(winsCombat, g.Lead(&g.Units[first.Pop()]), "wins the combat", nil)
		g.mission.Won(winners, group&^winners)
	}
	// Tanks neither hold an enemy nor break one.
	for units := left; units != 0; {
		if i := units.Pop(); tank(g.Lead(&g.Units[i])) {
			left &^= 1 << i
		}
	}
	if winner == rules.Nobody && left&g.sides[0] != 0 && left&g.sides[1] != 0 {
		winner = g.RollOff()
	}
	if winner != rules.Nobody && left&g.sides[winner] != 0 {
		g.breakOff(left&g.sides[winner], left&g.sides[1-winner])
	}
}

// breakOff has the losers test morale. If any stand, both sides pile in; otherwise the winners may move on.
func (g *Game) breakOff(winners, losers Set) {
	penalty := outnumbering(g.strength(winners), g.strength(losers))
	g.routed = 0
	for units := losers; units != 0; {
		i := units.Pop()
		if u := &g.Units[i]; g.Lead(u).Has(rules.Fleeing) || !g.morale(u, penalty) {
			g.routed |= 1 << i
			g.fallBack(u, winners)
		}
	}
	if losers &^= g.routed; losers == 0 {
		g.ThenEach(opPursue, winners)
		return
	}
	for units := winners | losers; units != 0; {
		u := &g.Units[units.Pop()]
		if opponents := g.enemies(u) & (winners | losers); u.OnTable() && opponents != 0 {
			g.pileIn(u, opponents)
		}
	}
}

func (g *Game) strength(units Set) (models int) {
	for units != 0 {
		models += int(g.Units[units.Pop()].Left)
	}
	return models
}

// outnumbering returns what the losers of a combat take off their Leadership.
func outnumbering(winners, losers int) int {
	if losers == 0 || winners <= losers {
		return 0
	}
	return min(winners/losers, 4)
}
