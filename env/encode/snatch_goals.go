package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// slowMove is the mean of the higher of two dice.
const slowMove = 9 * table.Inch / 2

// trifle is a threat too slight to be worth tracing a line of sight for.
const trifle = 3

// prospect is where an action is expected to leave the acting unit.
type prospect struct {
	at    table.Point
	moved bool
	gone  table.Dist
	// touches is the chance, out of 127, of reaching the hostage that it goes for.
	touches int
}

func (b *battle) foresee(a rules.Action) prospect {
	p := prospect{at: b.origin, moved: b.lead.Has(rules.Moved)}
	if a.Kind == rules.Place {
		return prospect{at: a.To, moved: b.v.Turn > 0}
	}
	if a.Kind == rules.Hold {
		return p
	}
	to, reach := a.To, b.reach
	switch {
	case b.v.Decision.Question == rules.AskShoot:
		reach = fleetMove
	case a.Kind == rules.Seize, a.Kind == rules.Run:
		reach = table.Inches(b.lead.M)
	}
	gap := table.Far
	if a.Kind == rules.Seize {
		h := &b.v.Models[a.Target]
		gap = b.gapTo(h.Base())
		to = b.origin.Toward(h.At, gap)
	}
	if gap <= reach {
		p.touches = full
	}
	p.gone = min(reach, b.origin.To(to))
	p.at, p.moved = b.origin.Toward(to, p.gone), true
	if p.gone > slowMove && !flying(b.lead) && (b.v.Table.At(b.origin)|b.v.Table.At(p.at))&table.Difficult != 0 {
		p.at, p.gone, p.touches = b.origin.Toward(to, slowMove), slowMove, p.touches/2
	}
	return p
}

// appraise fills the row of one goal with what the unit would gain and risk by it.
func (b *battle) appraise(goal int, a rules.Action, row []int8) {
	row[0] = full
	if a.Kind == rules.Hold && !b.self.OnTable() {
		return
	}
	p := b.foresee(a)
	quarter, scores := b.quarterPull(p.at)
	var seizes, relieves int
	if a.Kind == rules.Seize {
		if holder := b.holder(&b.v.Models[b.hostages.index(goal-toHostage)]); holder == nil {
			seizes = p.touches
		} else {
			relieves = p.touches * (b.sturdiness(b.index) - b.sturdiness(int(holder.Unit))) / 16
		}
	}
	c := b.clash(p)
	copy(row[1:], []int8{
		clip(quarter), clip(scores), clip(b.hostagePull(p.at)), clip(seizes), clip(relieves),
		clip(c.fire), clip(c.fireNext), clip(c.assault), clip(c.hunt), clip(c.danger / 2), clip(c.mauled),
	})
}

// sturdiness rates a unit, up to 16, as a keeper of hostages. A vehicle cannot shield them, and falls to one shot.
func (b *battle) sturdiness(unit int) int {
	if m := b.leadOf(unit); !m.Is(rules.Vehicle) && m.Save != 0 {
		return min(b.units[unit].wounds*6/int(m.Save), 16)
	}
	return 1
}

// quarterPull rates p by the best quarter that the unit could get to in time. Scores is set if the unit would be the
// only one of its army to count in the quarter that p is in.
func (b *battle) quarterPull(p table.Point) (pull, scores int) {
	for q, need := range b.need {
		// The way into a quarter is the way across the two lines that bound it, and a little further.
		way := p.Sub(b.v.Table.Bounds().Centre())
		way.X = max(way.X*table.Dist(1-q&1*2)+table.Inch/2, 0)
		way.Y = max(way.Y*table.Dist(1-q&2)+table.Inch/2, 0)
		if way == (table.Point{}) && need > 0 && b.otherControllers(q) == 0 {
			scores = full
		}
		if need > pull {
			turns := b.turnsFor(b.index, way.Len())
			pull = max(pull, need*(full-turns*3/4-max(turns-16*b.spare, 0))/full)
		}
	}
	return pull, scores
}

// hostagePull rates p by the loose hostages that will be within a move or two.
func (b *battle) hostagePull(p table.Point) (pull int) {
	span := 2*assaultMove + 2*table.Inches(b.lead.M)
	for slot := range b.hostages.n {
		if b.claim[slot] > 0 {
			near := max(span-p.To(b.v.Models[b.hostages.index(slot)].At), 0)
			pull += b.claim[slot] * int(near) / int(span) / 2
		}
	}
	return pull
}

// clash is the worth that a unit can destroy from a place, and that it stands to lose there.
type clash struct{ fire, fireNext, assault, hunt, danger, mauled int }

func (b *battle) clash(p prospect) (c clash) {
	question, radius := b.v.Decision.Question, b.radius()
	canFire := question == rules.AskMove || question == rules.AskDeepStrike
	canCharge := question == rules.AskMove || question == rules.AskShoot && !b.lead.Has(rules.Landed)
	canRun := question == rules.AskMove && b.lead.Is(rules.Fleet) && !flying(b.lead)
	speed := b.units[b.index].speed
	for slot := range b.enemies.n {
		d, e := &b.duels[slot], b.v.Units[b.enemies.index(slot)].Extent
		gap := p.at.To(e.At) - e.Radius
		fire, next, threat := d.fire.at(gap, p.moved), d.fire.next(gap, speed), d.reply.next(gap-radius, d.speed)
		if (threat > trifle || next > c.fireNext || fire > c.fire) && !b.v.Table.SeesThroughWoods(p.at, e.At) {
			// Either side may still move into sight.
			fire, next, threat = 0, next/3, threat/3
		}
		if canFire {
			c.fire = max(c.fire, fire)
		}
		c.fireNext, c.danger = max(c.fireNext, next), c.danger+threat
		apart := gap - radius*3/4
		if canCharge && apart <= assaultMove {
			c.assault = max(c.assault, d.assault)
		} else if canRun && apart <= 2*assaultMove {
			c.assault = max(c.assault, d.assault*int(2*assaultMove-apart)/int(assaultMove))
		}
		c.hunt = max(c.hunt, d.assault*int(max(5*assaultMove-apart, 0))/int(5*assaultMove))
		if apart <= d.speed+assaultMove {
			c.mauled = max(c.mauled, d.mauled)
		}
	}
	if b.adjust(&c, p); question == rules.AskDeepStrike {
		c.danger += b.mishap(p.at)
	}
	return c
}

// mishap estimates the worth that a Deep Strike on p loses by scattering off the table or into the enemy.
func (b *battle) mishap(p table.Point) int {
	const scatter = 12 * table.Inch
	bounds := b.v.Table.Bounds()
	risk := max(scatter-b.clearance(p), 0) / 2
	for _, edge := range [...]table.Dist{p.X, p.Y, bounds.Max.X - p.X, bounds.Max.Y - p.Y} {
		risk += max(scatter-edge, 0) / 3
	}
	return (b.units[b.index].points + quarterPrice) * int(risk) / int(scatter)
}

// adjust allows for a vehicle's speed, for cover, and for having to choose between shooting and charging.
func (b *battle) adjust(c *clash, p prospect) {
	m := b.lead
	if m.Is(rules.Vehicle) {
		steady := assaultMove
		if !m.Is(rules.Fast | rules.Walker) {
			steady = 0
		}
		switch {
		case p.gone > steady+assaultMove:
			c.fire = 0
		case p.gone > steady:
			c.fire /= 3
		}
		if m.Is(rules.Skimmer) && p.gone > assaultMove {
			c.danger = c.danger * 2 / 3
		}
		return
	}
	if cover := b.coverAt(p.at); cover != 0 {
		saved := c.danger * int(7-cover) / 6
		if m.Save != 0 && m.Save < cover {
			saved /= 2
		}
		c.danger -= saved
	}
	switch {
	case !b.braces:
	case c.fire > c.assault:
		c.assault = 0
	default:
		c.fire = 0
	}
}
