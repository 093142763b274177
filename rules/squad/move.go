package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// pace is a move on foot, an assault move, and the most that a vehicle goes at combat speed.
	pace     = 6 * table.Inch
	cruising = 12 * table.Inch
	flatOut  = 24 * table.Inch
)

// pinned holds the conditions in which a unit cannot move by choice.
const pinned = rules.Engaged | rules.Fleeing | rules.Landed | rules.Immobilised | rules.Stalled

func flies(m *rules.Model) bool { return m.Is(rules.JumpPack | rules.Skimmer) }

// tank reports a vehicle that is no walker. It is never locked in combat.
func tank(m *rules.Model) bool { return m.Is(rules.Vehicle) && !m.Is(rules.Walker) }

// stride returns the length of a model's ordinary move.
func stride(m *rules.Model) table.Dist {
	if m.Is(rules.JumpPack) {
		return cruising
	}
	return pace
}

func (g *Game) askMove(u *rules.Unit) {
	if !u.OnTable() || g.Lead(u).Has(pinned) {
		return
	}
	m := g.Lead(u)
	reach := stride(m)
	g.Ask(u.Seat, rules.AskMove, u.Lead)
	g.Offer(rules.Hold, rules.None, 0)
	g.Offer(rules.Move, rules.None, reach)
	if tank(m) {
		if reach = cruising; m.Is(rules.Fast) {
			reach = flatOut
		}
		g.Offer(rules.Run, rules.None, reach)
	}
	g.mission.OfferMoves(u, reach)
}

// MoveToTouch makes a unit's move towards a base, and into contact with it if that is in reach.
func (g *Game) MoveToTouch(u *rules.Unit, b table.Base, reach table.Dist) {
	g.mark(u, rules.Acted|rules.Moved, 0)
	g.move(u, goal{touch: b}, reach)
}

func (g *Game) move(u *rules.Unit, to goal, reach table.Dist) {
	var p march
	m := g.Lead(u)
	g.survey(&p, u, reach, 0, flies(m))
	p.plan(u.Extent.At, to, reach)
	if !flies(m) && p.difficult() {
		if slowed := g.rollDifficult(m); slowed < reach {
			reach = slowed
			p.plan(u.Extent.At, to, reach)
		}
	}
	if !g.commit(&p, u) && to.touch.Radius == 0 {
		return
	}
	speed := rules.Moved
	// Routes are rounded at each turn, so a move of exactly the limit must not count as more.
	if gone := p.length - table.Touch; tank(m) && gone > cruising {
		speed |= rules.Ran | rules.FlatOut
	} else if tank(m) && gone > pace {
		speed |= rules.Ran
	}
	g.mark(u, speed, 0)
	g.faceEnemy(u)
	g.mission.Shifted(u, Shift{Reach: reach, Flying: flies(m), Willing: true})
}

func (g *Game) rollDifficult(m *rules.Model) table.Dist {
	first, second := g.Dice.D6(), g.Dice.D6()
	g.TellRoll(difficultTerrain, m, nil, 0, false, first, second)
	return table.Inches(max(first, second))
}

// shift moves a unit outside the movement phase, by a distance that terrain does not shorten.
func (g *Game) shift(u *rules.Unit, to table.Point, reach table.Dist) {
	var p march
	g.survey(&p, u, reach, 0, flies(g.Lead(u)))
	p.plan(u.Extent.At, goal{to: to}, reach)
	g.commit(&p, u)
	g.faceEnemy(u)
	g.mission.Shifted(u, Shift{Reach: reach, Flying: flies(g.Lead(u))})
}

func (g *Game) fleet(u *rules.Unit, to table.Point) {
	g.mark(u, rules.Ran, 0)
	g.shift(u, to, table.Inches(g.D6(fleetMove, g.Lead(u))))
}
