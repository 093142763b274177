package warband

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	castingTest rules.Test = "casting"
	upkeepTest  rules.Test = "upkeep"
	hitsTest    rules.Test = "hits"
	resistTest  rules.Test = "resist"
	lureTest    rules.Test = "lure"

	splashRange = 2 * table.Inch
)

// casting is the state of a spell under way.
type casting struct {
	// asked and chanted are one above the ID of the model whose turn it is, once he has been asked to cast, and once he has.
	asked, chanted rules.ID
	// spell is the index of the one that is being aimed.
	spell rules.ID
	// spurred is the move that a spell has given, while its charge is being decided.
	spurred rules.Option
	// roams is set if that move need not be a charge.
	roams bool
}

// Casting reports whether the open decision is the choice of a spell or of its target.
func (g *Game) Casting() bool {
	return g.unusual && (g.Decision.Question == rules.AskCast || g.Decision.Question == rules.AskAim)
}

// pauseToCast asks whether the cursor's model casts, if he has not been asked. The step then comes back to him.
func (g *Game) pauseToCast(m *rules.Model) bool {
	if g.asked == m.ID+1 {
		g.asked = 0
		return false
	}
	g.asked = 0
	if g.Phase == rules.Shooting {
		g.expire(m, func(b *ability) bool {
			return b.Until == "next_shooting" || b.Until == "failed_casting" && !g.keepsUp(m, b)
		})
	}
	if g.OfferSpells(m); g.Decision.Seat == rules.Nobody {
		return false
	}
	g.asked, g.Cursor = m.ID+1, g.Cursor-1
	return true
}

func (g *Game) keepsUp(m *rules.Model, b *ability) bool {
	for i := range sheetOf(m.Card).spells {
		if s := &sheetOf(m.Card).spells[i]; s.ability == b {
			return g.rollToCast(m, s.difficulty)
		}
	}
	return g.rollToCast(m, b.Difficulty)
}

// OfferSpells opens a casting decision for m, if he has a spell for this phase and someone to cast it on. A skill that
// must be declared belongs to the movement phase.
func (g *Game) OfferSpells(m *rules.Model) {
	if m.Status != rules.Standing || m.Has(rules.Stupefied|rules.Snared|rules.Fleeing) {
		return
	}
	spells := sheetOf(m.Card).spells
	for i := range spells {
		s := &spells[i]
		if s.isMagic() != (g.Phase == rules.Shooting) || !s.isMagic() && m.Has(rules.Acted) || s.barred || m.Spent&s.spent != 0 {
			continue
		}
		for range g.ground().targets(m, s) {
			if g.Decision.Seat == rules.Nobody {
				g.Ask(m.Seat, rules.AskCast, m.ID)
				g.Offer(rules.Hold, rules.None, 0)
			}
			g.OfferOption(rules.Option{Kind: rules.Cast, Target: rules.ID(i), On: rules.OnSpell, Reach: s.Range})
			break
		}
	}
}

// BeginCasting opens the decision of whom m casts a spell on. OfferSpells must have offered it.
func (g *Game) BeginCasting(m *rules.Model, index rules.ID) {
	g.spell = index
	for o := range g.ground().targets(m, &sheetOf(m.Card).spells[index]) {
		if g.Decision.Seat == rules.Nobody {
			g.Ask(m.Seat, rules.AskAim, m.ID)
			g.Decision.Spell = index
		}
		g.Offer(rules.Cast, o.ID, 0)
	}
}

// defence returns the roll on which o stops a spell at a moment, or never. Nobody stops a kindness.
func (g ground) defence(m *rules.Model, s *spell, o *rules.Model, at moment) int8 {
	if o.Seat == m.Seat && s.Hits == "" {
		return never
	}
	return clash{&noNumbers, g.read(sheetOf(o.Card).guard(s.mode), o, m, s.weapon.Range)}.roll(at)
}

// hits makes a one of a spell's hits on o, and returns how many there are.
func (g ground) hits(a *attack, m *rules.Model, s *spell, target, o *rules.Model) handful {
	w, count := s.weapon, s.hits
	if s.hook == splash && o.ID != target.ID {
		w.Bonus, count = w.Bonus-1, handful{plus: 1}
	}
	b := g.volley(a, m, o, &w, &s.chart, s.mode)
	if s.hook == aimed {
		c := clash{g.read(&s.chart, m, o, w.Range), g.read(sheetOf(o.Card).guard(s.mode), o, m, w.Range)}
		b.hit.need = min(max(7-m.Stats().BS-c.added(toHit), 2), never)
	}
	return count
}

// mishap makes a a bare injury roll on o, which kills from a roll of kill.
func (g ground) mishap(a *attack, m *rules.Model, s *spell, o *rules.Model, kill int8) *blow {
	b := g.volley(a, m, o, &s.weapon, &s.chart, s.mode)
	b.hit, b.wound, b.save, b.dodge, b.ward, b.damage = test{}, test{need: 1}, test{need: never}, never, never, 1
	a.charm, a.wounds, b.kill = 0, 0, max(b.kill, kill)
	return b
}

// neverKills is above any injury roll.
const neverKills = 100

func (g *Game) rollToCast(m *rules.Model, difficulty int) bool {
	if difficulty <= 2 {
		return true
	}
	first, second := g.Dice.D6(), g.Dice.D6()
	g.TellRoll(castingTest, m, nil, difficulty, first+second >= difficulty, first, second)
	return first+second >= difficulty
}

// rollAll adds up a handful. A D3 is half a D6.
func (g *Game) rollAll(name rules.Test, m *rules.Model, h handful) int {
	sum := h.plus
	for range h.dice {
		sum += (g.D6(name, m)*h.sides + 5) / 6
	}
	return sum
}

// cast resolves the spell that has been aimed.
func (g *Game) cast(m, target *rules.Model) {
	s, on := &sheetOf(m.Card).spells[g.spell], g.ground()
	if g.Log != nil {
		if verb := map[bool]string{true: "casts ", false: "calls on "}[s.isMagic()]; target == m {
			g.Say("cast", m, verb+s.Name, nil)
		} else {
			g.Say("cast", m, verb+s.Name+" on", target)
		}
	}
	if s.isMagic() {
		g.chanted = m.ID + 1
		g.Clear(m, rules.Hiding)
	}
	if !g.rollToCast(m, s.difficulty) {
		return
	}
	m.Spent |= s.spent
	var caught party
	for i := range g.Models {
		if o := &g.Models[i]; on.catches(m, s, target, o) {
			if caught.add(o.ID); g.passes(resistTest, o, test{need: on.defence(m, s, o, toDispel)}) {
				g.Say("dispel", o, "undoes the spell", nil)
				return
			}
		}
	}
	for i := range g.Models {
		if o := &g.Models[i]; caught.has(o.ID) && !g.passes(resistTest, o, test{need: on.defence(m, s, o, toResist)}) {
			g.bewitch(m, s, target, o)
		}
	}
	if s.hook == recoil && m.OnTable() {
		g.rollInjury(m, s, m, neverKills)
	}
}

// bewitch works a spell on one of those whom it has caught.
func (g *Game) bewitch(m *rules.Model, s *spell, target, o *rules.Model) {
	if s.hook == repel && g.TestLeadership(o) {
		return
	}
	wounds := o.Wounds
	if s.Hits != "" {
		var a attack
		for n := g.rollAll(hitsTest, m, g.ground().hits(&a, m, s, target, o)); n > 0 && o.OnTable(); n-- {
			if roll, hit := g.rollToHit(rules.ShootHit, m, o, &a, &a.blows[0]); hit {
				g.takeHit(m, o, &a, roll)
			}
		}
	}
	if s.boons != nil && s.hook != gamble {
		g.bestow(o, s.ability)
	}
	if o.OnTable() || s.hook == drain || s.hook == raise {
		g.workHook(m, s, o, wounds)
	}
}

// workHook does what only Go can say of a spell. Wounds is what o had before its hits.
func (g *Game) workHook(m *rules.Model, s *spell, o *rules.Model, wounds int8) {
	switch s.hook {
	case curse:
		g.Say("cursed", o, "is cursed", nil)
		o.Conditions |= rules.Cursed
	case doom:
		if !g.testAgainst(o.Stats().S, strengthTest, o, nil) {
			g.rollInjury(m, s, o, 0)
		}
	case drain:
		if o.Wounds < wounds || o.Status != rules.Standing && wounds == 0 {
			g.SetWounds(m, min(int(max(m.Wounds, 1))+1, maxStat))
		}
	case fly, pounce:
		g.spur(m, rules.Option{Gait: rules.Flying, Reach: s.weapon.Range}, s.hook == fly)
	case gamble:
		g.gamble(m, s, o)
	case heal:
		g.SetWounds(o, int(max(o.Wounds, o.W)))
		for i := range g.within(m, s.weapon.Range, scan.OnTable().Of(m.Seat)).All() {
			g.SetStatus(&g.Models[i], rules.Standing)
		}
	case hunger:
		m.Stride += int8(g.rollAll("hunger", m, handful{dice: 1, sides: 3}))
	case lure:
		if g.D6(lureTest, m)+int(m.Stats().Ld) > g.D6(lureTest, o)+int(o.Stats().Ld) {
			g.Say("lured", o, "is enthralled", nil)
			o.Conditions, o.Spent = o.Conditions|rules.Stupefied, o.Spent|spentWill
		}
	case raise:
		o.Spent = 0
		g.SetWounds(o, int(o.W))
		g.Deploy(o, m.At, Anywhere(&g.Table))
	case repel:
		g.bolt(o, o.At.Sub(m.At))
	case spur:
		g.spur(o, rules.Option{Reach: o.WalkReach()}, true)
	case terrify:
		if !g.testNerve(o, toFear) {
			g.bolt(o, o.At.Sub(m.At))
		}
	case torment:
		g.injure(m, o, &attack{painless: o.Is(rules.NoPain)}, harm{worst: rules.Stunned})
	}
}

func (g *Game) rollInjury(m *rules.Model, s *spell, o *rules.Model, kill int8) {
	var a attack
	b := g.ground().mishap(&a, m, s, o, kill)
	g.injure(m, o, &a, harm{worst: b.injuryOf(int8(g.D6(rules.Injury, o)) + b.injury)})
}

func (g *Game) gamble(m *rules.Model, s *spell, o *rules.Model) {
	if die := g.D6("favour", o); die == 1 {
		g.Remove(o, rules.OutOfAction, m)
	} else {
		g.bestow(o, s.boons[one(die == 6)])
	}
}

// spur gives m a move out of his turn. He is offered the charges that would arrive, and then, if he roams, a plain move.
func (g *Game) spur(m *rules.Model, move rules.Option, roams bool) {
	g.spurred, g.roams = move, roams
	for i := range g.within(m, move.Reach, scan.OnTable().Without(rules.Hiding).Against(m.Seat)).All() {
		o := &g.Models[i]
		if o.Is(rules.Token) || m.Touches(o) || move.Gait != rules.Flying && !g.Table.Sees(m.At, o.At) || !g.spurRoute(m, o).Arrived {
			continue
		}
		if g.Decision.Seat == rules.Nobody {
			g.Ask(m.Seat, rules.AskCharge, m.ID)
			g.Offer(rules.Hold, rules.None, 0)
		}
		g.OfferOption(rules.Option{Kind: rules.Charge, Target: o.ID, Gait: move.Gait, Reach: move.Reach})
	}
	if g.Decision.Seat == rules.Nobody {
		g.answerSpur(Answer{Actor: m})
	}
}

func (g *Game) spurRoute(m, target *rules.Model) table.Route {
	var room Obstacles
	mover := room.Mover(g.Models, m, g.spurred.Reach+table.Touch/2, target)
	if g.spurred.Gait == rules.Flying {
		mover = room.Lifted(mover)
	}
	return g.Table.Arrive(&mover, target.Base())
}

func (g *Game) answerSpur(a Answer) {
	if m := a.Actor; a.Kind == rules.Charge {
		target := &g.Models[a.Target]
		route := g.spurRoute(m, target)
		g.Say("charge", m, "charges", target)
		g.Clear(m, rules.Hiding)
		if g.Travel(m, &route); g.scenario.Catches(m, target) {
			g.StrikeHome(m, target)
		} else {
			g.failCharge(m)
		}
	} else if g.roams {
		g.Ask(m.Seat, rules.AskMove, m.ID)
		g.Offer(rules.Hold, rules.None, 0)
		g.OfferOption(rules.Option{Kind: rules.Move, Target: rules.None, Gait: g.spurred.Gait, Reach: g.spurred.Reach})
	}
	g.spurred = rules.Option{}
}
