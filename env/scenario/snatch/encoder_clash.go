package snatch

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// trifle is a threat too slight to be worth tracing a line of sight for.
const trifle = 3

// clash is the worth that a unit can destroy from a place, and that it stands to lose there.
type clash struct {
	fire, fireNext, assault, hunt, danger, mauled int
	// gap is the distance to the enemy that is being weighed.
	gap table.Dist
}

func (b *battle) clash(prospects []prospect) {
	var sight sightlines
	sight.begin(b.v.Table)
	for i := range prospects {
		sight.add(prospects[i].at)
	}
	radius, closes := b.radius(), closing(b.units[b.index].speed)
	for slot := range b.enemies.N {
		d, e := &b.duels[slot], b.v.Units[b.enemies.Index(slot)].Extent
		// Firepower never grows with range, so what has none from the nearest point has none at all.
		least := sight.area.To(e.At) - e.Radius
		shoots := d.fire.next(least, closes)|d.reply.next(least-radius, closing(d.speed)) != 0
		fights := d.assault > 0 || d.mauled > 0
		if !shoots && !fights {
			continue
		}
		for i := range prospects {
			prospects[i].gap = prospects[i].at.To(e.At) - e.Radius
		}
		if shoots {
			b.exchangeFire(prospects, &sight, d, e.At)
		}
		if fights {
			b.exchangeBlows(prospects, d)
		}
	}
	for i := range prospects {
		p := &prospects[i]
		if b.adjust(p); b.v.Decision.Question == rules.AskDeepStrike {
			p.danger += b.mishap(p.at)
		}
	}
}

// exchangeFire weighs the shooting between the prospects and one enemy.
func (b *battle) exchangeFire(prospects []prospect, sight *sightlines, d *duel, enemy table.Point) {
	radius, closes, nears := b.radius(), closing(b.units[b.index].speed), closing(d.speed)
	var shots [toAttack]struct{ fire, next, threat int }
	var matters uint32
	for i := len(prospects) - 1; i >= 0; i-- {
		p, s := &prospects[i], &shots[i]
		fire, next, threat := d.fire.at(p.gap, p.moved), d.fire.next(p.gap, closes), d.reply.next(p.gap-radius, nears)
		s.fire, s.next, s.threat = fire, next, threat
		matters = 2*matters - uint32(below((trifle-threat)|(p.fireNext-next)|(p.fire-fire), 0))
	}
	if matters != 0 {
		for hidden := sight.trace(enemy, matters); hidden != 0; hidden &= hidden - 1 {
			// Either side may still move into sight.
			s := &shots[bits.TrailingZeros32(hidden)]
			s.fire, s.next, s.threat = 0, s.next/3, s.threat/3
		}
	}
	question := b.v.Decision.Question
	canFire := question == rules.AskMove || question == rules.AskDeepStrike
	for i := range prospects {
		p, s := &prospects[i], &shots[i]
		if canFire {
			p.fire = max(p.fire, s.fire)
		}
		p.fireNext, p.danger = max(p.fireNext, s.next), p.danger+s.threat
	}
}

// exchangeBlows weighs the assaults between the prospects and one enemy.
func (b *battle) exchangeBlows(prospects []prospect, d *duel) {
	const move = uint(assaultMove)
	question := b.v.Decision.Question
	assault := uint(max(d.assault, 0))
	var charge, run uint
	if question == rules.AskMove || question == rules.AskShoot && !b.lead.Has(rules.Landed) {
		charge = assault
	}
	if question == rules.AskMove && b.lead.Is(rules.Fleet) && !flying(b.lead) {
		run = assault
	}
	front, mauls := b.radius()*3/4, int(d.speed+assaultMove)
	for i := range prospects {
		p := &prospects[i]
		apart := int(p.gap - front)
		near := below(apart, int(move)+1)
		p.assault = max(p.assault, int(charge)&near, int(run*uint(max(2*int(move)-apart, 0))/move)&^near)
		p.hunt = max(p.hunt, int(assault*uint(max(5*int(move)-apart, 0))/(5*move)))
		p.mauled = max(p.mauled, d.mauled&below(apart, mauls+1))
	}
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
func (b *battle) adjust(p *prospect) {
	m, c := b.lead, &p.clash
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
	if c.danger > 0 {
		c.danger -= savedBy(b.coverAt(p.at), m, c.danger)
	}
	switch {
	case !b.braces:
	case c.fire > c.assault:
		c.assault = 0
	default:
		c.fire = 0
	}
}

// savedBy returns the part of a danger that a cover save spares a model.
func savedBy(cover int8, m *rules.Model, danger int) int {
	if cover == 0 {
		return 0
	}
	saved := danger * int(7-cover) / 6
	if m.Save != 0 && m.Save < cover {
		saved /= 2
	}
	return saved
}
