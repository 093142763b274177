package snatch

import (
	"math"
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// trifles is, for every place, a threat too slight to be worth tracing a line of sight for.
var trifles = everywhere(3)

// clash weighs the worth that the unit can destroy of one enemy from each prospect, and that it stands to lose to it there.
func (p *prospects) clash(b *battle, d *duel) {
	fights := d.assault > 0 || d.mauled > 0
	if !d.shoots && !fights {
		return
	}
	var away scan.Row
	if p.Distances(&away, spot(d.enemy.Extent.At)); d.shoots {
		p.exchangeFire(b, d, &away)
	}
	if fights {
		p.exchangeBlows(b, d, &away)
	}
}

// exchangeFire weighs the shooting between the prospects and an enemy whose middle is so far away from each.
func (p *prospects) exchangeFire(b *battle, d *duel, away *scan.Row) {
	var fire, next, threat scan.Row
	rim, closes := d.enemy.Extent.Radius, closing(b.me().speed)
	now := d.fire.still.Less(rim)
	if p.moved {
		now = d.fire.moving.Less(rim)
	}
	if p.LookUp(&fire, away, now, now); p.holds {
		fire[0] = int32(d.shot)
	}
	p.LookUp(&threat, away, d.reply.still.Less(rim+b.radius), d.reply.moving.Less(rim+b.radius+closing(d.enemy.speed)))
	p.LookUp(&next, away, d.fire.still.Less(rim), d.fire.moving.Less(rim+closes))

	matters := p.Above(&threat, &trifles) | p.Above(&next, &p.fireNext) | p.Above(&fire, &p.fire)
	hidden := p.Hidden(b.v.Table, d.enemy.Extent.At, matters, p.area)
	if hidden != 0 { // either side may still move into sight
		p.Third(&next, hidden)
		p.Third(&threat, hidden)
	}
	if question := b.v.Decision.Question; question == rules.AskMove || question == rules.AskDeepStrike {
		p.Raise(&p.fire, &fire, p.All()&^hidden)
	}
	p.Raise(&p.fireNext, &next, p.All())
	p.Sum(&p.danger, &threat)
}

// exchangeBlows is exchangeFire for assaults.
func (p *prospects) exchangeBlows(b *battle, d *duel, away *scan.Row) {
	contact := d.enemy.Extent.Radius + b.radius*3/4
	within := func(reach table.Dist, worth int32) scan.Slope {
		return scan.Slope{End: contact + reach + 1, Run: 1, Rise: worth, Top: worth}
	}
	if d.mauled > 0 {
		p.Climb(&p.mauled, away, within(d.enemy.speed+assaultMove, int32(d.mauled)))
	}
	if d.assault <= 0 {
		return
	}
	worth := int32(d.assault)
	p.Climb(&p.hunt, away, scan.Slope{End: contact + 5*assaultMove, Run: 5 * assaultMove, Rise: worth, Top: math.MaxInt32})
	switch question := b.v.Decision.Question; {
	case question == rules.AskMove && b.lead.Is(rules.Fleet) && !flying(b.lead):
		p.Climb(&p.assault, away, scan.Slope{End: contact + 2*assaultMove, Run: assaultMove, Rise: worth, Top: worth})
	case question == rules.AskMove, question == rules.AskShoot && !b.lead.Has(rules.Landed):
		p.Climb(&p.assault, away, within(assaultMove, worth))
	}
}

// adjust allows for a vehicle's speed, for cover, for having to choose between shooting and charging, and for the
// mishaps of a Deep Strike.
func (p *prospects) adjust(b *battle) {
	if b.lead.Is(rules.Vehicle) {
		p.drive(b.lead)
	} else {
		p.takeCover(b.v.Table, b.lead)
	}
	if b.braces {
		shooting := p.Above(&p.fire, &p.assault)
		var fire, assault scan.Row
		p.Raise(&fire, &p.fire, shooting)
		p.Raise(&assault, &p.assault, p.All()&^shooting)
		p.fire, p.assault = fire, assault
	}
	if b.v.Decision.Question == rules.AskDeepStrike {
		for i := range p.Len() {
			p.danger[i] += int32(b.mishap(p.At(i)))
		}
	}
}

// drive allows for what speed does to a vehicle's fire, and to the fire that it draws.
func (p *prospects) drive(m *rules.Model) {
	steady := assaultMove
	if !m.Is(rules.Fast | rules.Walker) {
		steady = 0
	}
	for i, gone := range p.gone[:p.Len()] {
		switch gone := table.Dist(gone); {
		case gone > steady+assaultMove:
			p.fire[i] = 0
		case gone > steady:
			p.fire[i] /= 3
		}
		if m.Is(rules.Skimmer) && gone > int32(assaultMove) {
			p.danger[i] = p.danger[i] * 2 / 3
		}
	}
}

// takeCover takes from each danger the part that the best cover save there spares a model.
func (p *prospects) takeCover(t *table.Table, m *rules.Model) {
	var covered uint32
	for near := t.Near(p.area, table.Cover); near != 0; {
		covered |= p.In(t.Pieces()[near.Pop()].Box)
	}
	for covered &= p.Above(&p.danger, new(scan.Row)); covered != 0; covered &= covered - 1 {
		i := bits.TrailingZeros32(covered)
		cover := coverAt(t, p.At(i))
		if cover == 0 {
			continue
		}
		saved := p.danger[i] * int32(7-cover) / 6
		if m.Save != 0 && m.Save < cover {
			saved /= 2
		}
		p.danger[i] -= saved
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
	return (int(b.self.Worth) + quarterPrice) * int(risk) / int(scatter)
}
