package assassin

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// The scenario's tests.
const (
	sentryMove rules.Test = "sentry_move"
	sightTest  rules.Test = "sight"
	spotTest   rules.Test = "spot"
	knifeTest  rules.Test = "knife"
)

// partialCover is how near an obstacle breaks up the Assassin's outline.
const partialCover = 2 * table.Inch

// spotNeed returns the roll on which a sentry who can see that far spots the Assassin: 6 if he is hiding or in
// cover, 4 near an obstacle, and 2 in the open.
func spotNeed(t *table.Table, assassin table.Base, hiding bool) int {
	switch {
	case hiding || t.At(assassin.At)&table.Cover != 0:
		return 6
	case t.Beside(assassin, partialCover, table.Cover|table.BlocksMove|table.BlocksSight):
		return 4
	}
	return 2
}

// offerPost has the defender pick the next sentry from the kinds of troop that are left, or beds the rest down.
func (g *game) offerPost() {
	posted := 0
	for i := range g.Models {
		if g.Models[i].Has(Sentry) {
			posted++
		}
	}
	if posted == g.s.Sentries {
		g.bed()
		return
	}
	g.Ask(Defender, AskSentry, rules.None)
	for i := range g.Models {
		m := &g.Models[i]
		offered := func(o rules.Option) bool { return g.Models[o.Target].Card == m.Card }
		if m.Seat == Defender && m.Status == rules.Reserve && m.ID != g.generalID && !slices.ContainsFunc(g.Decision.Options, offered) {
			g.Offer(rules.Choose, m.ID, 0)
		}
	}
}

func (g *game) standWatch(m *rules.Model) {
	g.Set(m, Sentry)
	g.Face(m, g.Direction(m))
}

// offerPatrol rolls D6-3 for the next sentry. A negative distance is the attacker's to use.
func (g *game) offerPatrol() {
	g.Enter(rules.Movement)
	for m := g.Next(); m != nil; m = g.Next() {
		seat, gait, inches := Defender, rules.Heedless, g.D6(sentryMove, m)-3 // an unseen Assassin blocks nobody
		if inches == 0 {
			g.Face(m, g.Direction(m))
			continue
		}
		if inches < 0 {
			seat, gait, inches = Attacker, rules.Driven, -inches
		}
		g.Ask(seat, AskPatrol, m.ID)
		g.Offer(rules.Hold, rules.None, 0)
		g.OfferOption(rules.Option{Kind: rules.Move, Target: rules.None, Gait: gait, Reach: table.Inches(inches)})
		return
	}
}

// walkSentry moves a sentry as far as the defender likes, or the whole distance the way that the attacker points.
func (g *game) walkSentry(a warband.Answer) {
	m := a.Actor
	if a.Kind == rules.Move && a.To != m.At {
		route := warband.MoveRoute(&g.Table, g.Models, m, a.Option, a.To)
		lost := a.Seat == Attacker && strays(&g.Table, m, a.To, a.Reach, &route)
		if g.Go(m, &route); lost {
			g.Say("sentry_lost", m, "strays into the dark, and is not seen again", nil)
			g.Remove(m, rules.OutOfAction, nil)
			return
		}
		g.nudgeAssassin()
	}
	g.Face(m, g.Direction(m))
}

// strays reports whether a sentry who is driven towards a point stops short at a table edge that his way leads over.
func strays(t *table.Table, m *rules.Model, to table.Point, reach table.Dist, route *table.Route) bool {
	goal, end := m.At.Toward(to, reach), route.End()
	return !t.Bounds().Grow(-m.Radius).Holds(end.Toward(goal, table.Touch)) && end != goal && route.Cost < reach
}

// nudgeAssassin moves him clear of a sentry who has blundered onto him.
func (g *game) nudgeAssassin() {
	if m := g.assassin(); !g.Room(m, m.At) {
		g.Audience = g.witnesses()
		g.Deploy(m, m.At, warband.Anywhere(&g.Table))
		g.Audience = rules.Everyone
	}
}

// spot has each sentry peer into the dark. All roll their range, so that the dice tell the defender nothing.
func (g *game) spot() {
	assassin := g.assassin()
	for m := g.Next(); m != nil; m = g.Next() {
		sight := table.Inches(g.TwoD6(sightTest, m))
		if !m.Within(assassin, sight) || !m.At.InArc(m.Facing, assassin.At) || !g.Table.Sees(m.At, assassin.At) {
			continue
		}
		need, roll := spotNeed(&g.Table, assassin.Base(), assassin.Has(rules.Hiding)), g.Dice.D6()
		if roll < need {
			g.Audience = g.witnesses()
		}
		g.TellRoll(spotTest, m, assassin, need, roll >= need, roll)
		g.Audience = rules.Everyone
		if roll >= need {
			g.soundAlarm(spotted, assassin.At)
			g.Clear(assassin, rules.Hiding)
			return
		}
	}
}

// Sure is the Exposure of someone who is bound to be seen.
const Sure = 4 * 36 * 6

// atLeast says, of the 36 ways that 2D6 fall, how many come to at least each number.
var atLeast = [...]int{36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1}

// Exposure adds up each sentry's chance of spotting the Assassin at a place, if they look from where they stand
// and face at random.
func Exposure(v *rules.View, assassin table.Base, hiding bool) int {
	var w Watch
	w.Take(v)
	return w.Exposure(w.Looks(assassin), assassin, hiding)
}

// Watch is the sentries of a view, for working out the [Exposure] of several places.
type Watch struct {
	v        *rules.View
	sentries scan.Set
}

// Take makes w the watch in a view.
func (w *Watch) Take(v *rules.View) { w.v, w.sentries = v, scan.Anyone().With(Sentry).Among(v.Models) }

// Looks adds up, in 36ths, each sentry's chance of seeing as far as a place that is in his sight.
func (w *Watch) Looks(assassin table.Base) (looks int) {
	for i := range w.sentries.All() {
		if m := &w.v.Models[i]; m.At.Within(assassin.At, table.Inches(len(atLeast))+2*assassin.Radius) {
			inches := int((max(m.Base().Gap(assassin), 0) + table.Inch - 1) / table.Inch)
			if inches < len(atLeast) && w.v.Table.Sees(m.At, assassin.At) {
				looks += atLeast[inches]
			}
		}
	}
	return looks
}

// Exposure is that of a place that has so many looks.
func (w *Watch) Exposure(looks int, assassin table.Base, hiding bool) int {
	if looks == 0 {
		return 0
	}
	return looks * (7 - spotNeed(w.v.Table, assassin, hiding))
}
