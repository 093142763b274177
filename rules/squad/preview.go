package squad

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// trials is how often an attack is played out for its odds, which gives a chance a standard error of at most 0.035.
const trials = 200

// sixes are more dice than a move rolls.
var sixes = slices.Repeat([]int{6}, 4*maxUnitSize)

// Preview returns what a legal action would lead to under the base rules. It plays the action in a game made from the view:
// once with the best of dice for the path, and then with fixed seeds for the odds. A move of the mission's own kind that has
// a model for its target is taken to be [Game.MoveToTouch].
func Preview(v *rules.View, a rules.Action) (p rules.Preview) {
	o, err := v.Decision.Allows(a)
	if err != nil {
		return p
	}
	question, actor := v.Decision.Question, v.Actor()
	if actor == nil || actor.Unit == rules.None || question == rules.AskDeepStrike {
		if a.Kind == rules.Place {
			p.Path, p.Estimated = []table.Point{a.To}, true
		}
		if question == rules.AskDeepStrike {
			p.Notef(`it lands there one time in three, and otherwise 2D6" off`)
		}
		return p
	}
	g := &Game{mission: Plain{}}
	g.Table, g.Homes = *v.Table, [2]table.Box{v.Decision.Zone.Area, v.Decision.Zone.Area}
	u, from := g.stage(v, dice.Loaded(sixes...)), v.Units[actor.Unit].Extent.At
	if o.Kind == rules.Shoot {
		if target := g.UnitOf(o.Target); !g.mayHarm(u, target) {
			p.Fails = "none of its weapons can harm " + v.Name(g.Lead(target))
		}
		g.estimate(v, o, &p)
		return p
	}
	if o.Kind == rules.Hold {
		g.decline(u, question, &p)
	}
	if !g.rehearse(u, question, o, a.To) || !u.OnTable() {
		return p
	}
	p.Fails = g.shortfall(v, u, o, from == u.Extent.At && !from.Within(a.To, table.Inch))
	if p.Path = []table.Point{from, u.Extent.At}; o.Kind == rules.Place {
		p.Path = p.Path[1:]
	} else if o.Kind == rules.Hold && from == u.Extent.At {
		p.Path = nil
	}
	p.Estimated = g.Dice.Left() < len(sixes) || question == rules.AskInfiltrate
	if g.lookRound(u, v.Phase, &p); o.Target != rules.None && p.Fails == "" {
		g.estimate(v, o, &p)
	} else if o.Target != rules.None {
		p.Odds.Arrives = new(0.0)
	}
	return p
}

// shortfall says why an option that has been played with the best of dice has come to nothing, if it has.
func (g *Game) shortfall(v *rules.View, u *rules.Unit, o rules.Option, stuck bool) string {
	if o.Target == rules.None {
		if stuck && (o.Kind == rules.Move || o.Kind == rules.Run) {
			return "it can get no nearer to that spot"
		}
		return ""
	}
	switch target := &g.Models[o.Target]; {
	case o.Kind == rules.Charge && !g.Lead(u).Has(rules.Charged):
		return fmt.Sprintf("it has no way into contact with %s within %v", v.Name(target), o.Reach)
	case o.Kind == rules.Advance && target.OnTable():
		return "no roll can catch " + v.Name(target)
	case o.Kind.Own() && !g.Reaches(u, target.Base(), table.Touch):
		gap, _ := g.Gap(u, target.Base())
		return fmt.Sprintf("%s is out of reach, and it would stop %v short", v.Name(target), gap)
	}
	return ""
}

// mayHarm is false only if no gun of a unit could hurt any model of the target, from any side or range.
func (g *Game) mayHarm(u, target *rules.Unit) bool {
	firers, victims := g.roster(u), g.roster(target)
	for _, m := range firers.all() {
		for i := range m.Missiles {
			for _, o := range victims.all() {
				w, weakest := &m.Missiles[i], slices.Min(o.Armour[:])
				strength := w.StrengthFor(m.S)
				if w.Has(rules.Melta|rules.Lance|rules.Blast|rules.Template) || o.Is(rules.Vehicle) && strength+6 >= weakest ||
					!o.Is(rules.Vehicle) && o.Harm(w, strength, 0) > 0 {
					return true
				}
			}
		}
	}
	return false
}

// decline says what a unit keeps by doing nothing.
func (g *Game) decline(u *rules.Unit, q rules.Question, p *rules.Preview) {
	switch q {
	case rules.AskDeploy, rules.AskInfiltrate:
		p.Notef("it arrives later by Deep Strike, anywhere: on 4+ in turn 2, and more easily after")
	case rules.AskShoot:
		if !tank(g.Lead(u)) && g.near(u, g.enemies(u), pace) != 0 {
			p.Notef("it is sure to be free to assault")
		}
	case rules.AskCharge:
		g.lookRound(u, rules.Combat, p)
	}
}

// stage makes the game what a view shows, and returns the unit that is to act.
func (g *Game) stage(v *rules.View, d dice.Dice) *rules.Unit {
	g.Models, g.Units = append(g.Models[:0], v.Models...), append(g.Units[:0], v.Units...)
	g.Dice, g.state, g.Active, g.Phase = d, state{}, v.Active, v.Phase
	for i, u := range g.Units {
		g.sides[u.Seat] |= 1 << i
		g.soldiers += int(u.Size)
		if u.Foes != 0 && !g.Models[u.Lead].Has(rules.Charged) {
			g.locked |= 1 << i
		}
	}
	return g.UnitOf(v.Decision.Actor)
}

// rehearse plays an option, and reports whether the base rules know it.
func (g *Game) rehearse(u *rules.Unit, q rules.Question, o rules.Option, to table.Point) bool {
	op, known := asked[q]
	switch {
	case !known || o.Kind == rules.Hold && op != opMove && op != opPursue:
		return false
	case !o.Kind.Own():
		g.answer(Step{op, int8(g.index(u))}, rules.Action{Kind: o.Kind, Target: o.Target, To: to}, o)
	case op == opMove && o.On == rules.OnModel && o.Target != rules.None && o.Reach > 0:
		g.MoveToTouch(u, g.Models[o.Target].Base(), o.Reach)
	default:
		return false
	}
	return true
}

// asked has the step behind each question.
var asked = map[rules.Question]Op{
	rules.AskDeploy: opDeploy, rules.AskInfiltrate: opInfiltrate, rules.AskMove: opMove, rules.AskShoot: opShoot,
	rules.AskCharge: opCharge, rules.AskPursue: opPursue,
}

// estimate plays out an option that has a target. A charge goes on to its first round of blows.
func (g *Game) estimate(v *rules.View, o rules.Option, p *rules.Preview) {
	var arrivals, played int
	var lost [2]int
	for rolled := true; rolled && played < trials; played++ {
		fresh := dice.Seeded(uint64(played))
		u := g.stage(v, fresh)
		before, target := g.woundsLeft(), &g.Models[o.Target]
		g.rehearse(u, v.Decision.Question, o, table.Point{})
		switch {
		case o.Kind == rules.Charge && g.Lead(u).Has(rules.Charged):
			arrivals++
			g.exchangeBlows(g.combat(u))
		case o.Kind == rules.Advance && !target.OnTable(), o.Kind.Own() && g.Reaches(u, target.Base(), table.Touch):
			arrivals++
		}
		for seat, left := range g.woundsLeft() {
			lost[seat] += before[seat] - left
		}
		rolled = g.Dice.Mark() != fresh.Mark()
	}
	mean := func(sum int) *float64 { return new(float64(sum) / float64(played)) }
	if p.Estimated = played > 1; o.Kind != rules.Shoot {
		p.Odds.Arrives = mean(arrivals)
	}
	if seat := v.Decision.Seat; !o.Kind.Own() {
		p.Odds.WoundsDealt, p.Odds.WoundsTaken = mean(lost[1-seat]), mean(lost[seat])
	}
}

func (g *Game) woundsLeft() (left [2]int) {
	for i := range g.Models[:g.soldiers] {
		if m := &g.Models[i]; m.OnTable() {
			left[m.Seat] += max(int(m.Wounds), 1)
		}
	}
	return left
}

// lookRound notes how a unit stands to its enemies. Their moves are measured straight, with the best of dice.
func (g *Game) lookRound(u *rules.Unit, phase rules.Phase, p *rules.Preview) {
	s := g.sight()
	p.InCover = g.Table.At(u.Extent.At)&table.Cover != 0
	for enemies := g.enemies(u); enemies != 0; {
		e := &g.Units[enemies.Pop()]
		lead, r := g.Lead(e), g.roster(e)
		if slices.ContainsFunc(r.all(), func(m *rules.Model) bool { return s.rangeTo(m, u, 2*table.MaxSide, true) < table.Far }) {
			p.Watchers = append(p.Watchers, e.Lead)
		}
		reach := stride(lead) + pace
		if lead.Is(rules.Fleet) && !lead.Is(rules.JumpPack) {
			reach += pace
		}
		if !lead.Has(pinned&^rules.Landed) && !tank(lead) && g.within(e, u, reach) {
			p.Chargers = append(p.Chargers, e.Lead)
		}
	}
	if phase != rules.Movement {
		return
	}
	g.CloseDecision()
	g.askShoot(u)
	for _, o := range g.Decision.Options {
		if o.Kind == rules.Shoot {
			p.Targets = append(p.Targets, o.Target)
		}
	}
}
