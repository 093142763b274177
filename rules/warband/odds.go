package warband

import (
	"github.com/skirmish/skirmish/rules"
)

// Certain is the chance of what is sure to happen: six dice fall in so many ways.
const Certain = 46656

// Odds gives the chance, out of [Certain], that an attack leaves its target each way. They come from the numbers that
// the dice are rolled against, so abilities, parries and critical hits all count.
type Odds struct {
	// Wounded has lost a wound and is otherwise as he was. The rest are worse than he was.
	Wounded, KnockedDown, Stunned, OutOfAction int
	// Hindered is netted, cursed, lured or put to flight, whatever else befalls him.
	Hindered int
}

// Harm rates odds in one figure, in which a sure kill is [Certain].
func (o Odds) Harm() int {
	return o.OutOfAction + (8*o.Stunned+5*o.KnockedDown+4*o.Wounded+3*o.Hindered)/12
}

// OneWound is the unit of [Odds.Wounds].
const OneWound = 216

// Wounds is Harm on the scale of unsaved wounds, where one common warrior does another a quarter of one in a round.
func (o Odds) Wounds() int { return o.Harm() * OneWound * 4 / (3 * Certain) }

// plus adds some odds that apply with a chance.
func (o Odds) plus(p Odds, chance int) Odds {
	part := func(n int) int { return int((int64(n)*int64(chance) + Certain/2) / Certain) }
	return Odds{
		o.Wounded + part(p.Wounded), o.KnockedDown + part(p.KnockedDown), o.Stunned + part(p.Stunned),
		o.OutOfAction + part(p.OutOfAction), o.Hindered + part(p.Hindered),
	}
}

// MeleeOdds returns the odds of m's blows at a target in one round. Two who are not yet in combat are judged as in its
// first round. To judge a charge, pass a copy of the charger that has [rules.Charged]. It does not allocate.
func MeleeOdds(v *rules.View, m, target *rules.Model) Odds {
	switch {
	case len(m.Melee) == 0 || m.Has(rules.Stupefied):
		return Odds{}
	case target.Status == rules.Stunned:
		return Odds{OutOfAction: Certain}
	}
	if !target.OnTable() { // he is judged as he will be once he is up
		up := *target
		up.Status = rules.Standing
		target = &up
	}
	var a attack
	groundOf(v).melee(&a, m, target)
	return a.odds()
}

// ShotOdds returns the odds of the shot that [Aim] gives, which are zero if there is none. A target in a melee is
// judged as if every hit were his. It does not allocate.
func ShotOdds(v *rules.View, m, target *rules.Model) Odds {
	shot, ok := Aim(v.Table, m, target)
	if !ok {
		return Odds{}
	}
	var a attack
	groundOf(v).shot(&a, m, target, shot)
	if shot.arm.hook != snare {
		return a.odds()
	}
	free := sure
	for i := range shot.Count {
		free = free.and(sure - a.hitTest(&a.blows[0], i == 0).chance().and(failsStrength(target)))
	}
	return Odds{Hindered: (sure - free).rounded()}
}

// ChargeOdds returns the chance, out of [Certain], that a charge gets to its target unless it is intercepted: that it has
// a way through, and passes any tests for sight and nerve.
func ChargeOdds(v *rules.View, m, target *rules.Model) int {
	switch {
	case !CanCharge(v, m, target):
		return 0
	case v.Phase == rules.Shooting: // a spell's charge takes no test
		return Certain
	}
	g, passes := groundOf(v), sure
	if !v.Table.Sees(m.At, target.At) {
		passes = passesInitiative(m)
	}
	if Fears(m, target) {
		passes = passes.and(sure - g.losesNerve(m, toFear))
	}
	if g.read(sheetOf(target.Card).guard(inMelee), target, m, 0).added(toDread) > 0 {
		passes = passes.and(sure - g.losesNerve(m, toLeadership))
	}
	return passes.rounded()
}

// Prospect is what may come of casting a spell.
type Prospect struct {
	// Target is whom it would be aimed at, or the caster.
	Target rules.ID
	// Cast is the chance, out of [Certain], that the casting roll is passed.
	Cast int
	// Foes and Friends add up the odds for all whom it may harm, with the chance to cast counted in.
	Foes, Friends Odds
	// Helps is set if it is cast for the good of the caster or a friend.
	Helps bool
}

// SpellOdds returns the prospect of an option of kind [rules.Cast] in the view's decision. For the choice of a spell,
// that is on its best target. It does not allocate.
func SpellOdds(v *rules.View, o rules.Option) Prospect {
	p, _ := weighSpell(v, o, nil)
	return p
}

// prospect also returns the harm to foes less that to friends, with each foe weighed.
func (g ground) prospect(m *rules.Model, s *spell, target *rules.Model, weigh func(*rules.Model) int) (p Prospect, worth int) {
	works := twoDice(14 - s.difficulty)
	p = Prospect{Target: target.ID, Cast: works.rounded(), Helps: s.Hits == "" && target.Seat == m.Seat}
	for i := range g.models {
		if o := &g.models[i]; g.catches(m, s, target, o) {
			works = works.and(sure - test{need: g.defence(m, s, o, toDispel)}.chance())
		}
	}
	for i := range g.models {
		o := &g.models[i]
		if o.ID == m.ID {
			o = m
		}
		if !g.catches(m, s, target, o) {
			continue
		}
		odds := Odds{}.plus(g.spellOn(m, s, target, o), works.and(sure-test{need: g.defence(m, s, o, toResist)}.chance()).rounded())
		if o.Seat == m.Seat {
			p.Friends = p.Friends.plus(odds, Certain)
		} else {
			p.Foes, worth = p.Foes.plus(odds, Certain), worth+weighed(odds.Harm(), &g.models[i], weigh)
		}
	}
	if s.hook == recoil {
		var a attack
		g.mishap(&a, m, s, m, neverKills)
		p.Friends = p.Friends.plus(a.odds(), works.rounded())
	}
	return p, worth - p.Friends.Harm()
}

// spellOn returns the odds for one whom a spell has caught, and who has not withstood it.
func (g ground) spellOn(m *rules.Model, s *spell, target, o *rules.Model) (odds Odds) {
	var a attack
	if s.Hits != "" {
		odds = a.oddsOf(g.hits(&a, m, s, target, o))
	}
	switch s.hook {
	case curse:
		odds.Hindered = Certain
	case doom:
		g.mishap(&a, m, s, o, 0)
		odds = odds.plus(a.odds(), failsStrength(o).rounded())
	case gamble:
		odds.OutOfAction = Certain / 6
	case hunger:
		g.pangs(&a, m)
		odds = a.oddsOf(hungerHits)
	case lure:
		// His die is higher by more than the lead in Leadership just when two dice come to 6 less that lead, or less.
		odds.Hindered = twoDice(6 - int(o.Stats().Ld-m.Stats().Ld)).rounded()
	case repel:
		odds.Hindered = Certain - odds.KnockedDown - odds.Stunned - odds.OutOfAction
		odds = Odds{}.plus(odds, g.losesNerve(o, toLeadership).rounded())
	case terrify:
		odds.Hindered = g.losesNerve(o, toFear).rounded()
	case torment:
		if odds.Stunned = Certain; o.Is(rules.NoPain) {
			odds = Odds{KnockedDown: Certain}
		}
	}
	return odds
}

// twoDice returns the chance that two dice come to at most n.
func twoDice(n int) chance {
	ways := 0
	for first := 1; first <= 6; first++ {
		ways += min(max(n-first, 0), 6)
	}
	return sure * chance(ways) / 36
}

func passesInitiative(m *rules.Model) chance {
	return test{7 - min(m.Stats().I, 5), one(sheetOf(m.Card).own.rerolled(toTest))}.chance()
}

func failsStrength(m *rules.Model) chance {
	return sure - test{7 - min(m.Stats().S, 5), one(sheetOf(m.Card).own.rerolled(toTest))}.chance()
}

func (g ground) losesNerve(m *rules.Model, why moment) chance {
	k, fails := sheetOf(m.Card), sure-twoDice(int(g.nerve(m)))
	switch {
	case k.own.ignored(why) || k.own.ignored(toLeadership) || k.has(relic) && m.Spent&spentRelic == 0:
		return 0
	case k.own.rerolled(why) || k.own.rerolled(toLeadership):
		return fails.and(fails)
	}
	return fails
}
