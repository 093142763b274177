package squad

import (
	"math/bits"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// everyone returns a bit for each model.
func (r *roster) everyone() uint32 { return 1<<r.n - 1 }

// scramble plans a retreat that could not keep formation. A model that could get half of the way leads, and slows down
// rather than lose the rest, who each find a way of their own within reach. It returns, as bits, the models that end
// in coherency and clear of the enemy: none if the unit is trapped.
func (g *Game) scramble(p *march, u *rules.Unit, to table.Point, reach table.Dist) (away uint32) {
	var ends formation
	var best ways
	for thirds := table.Dist(3); thirds >= 0; thirds-- {
		for i := range p.n {
			leader := p.alone(i, reach)
			end, ok := escape(p.table, &leader, to)
			if !ok {
				continue
			}
			p.stand()
			leads := func(at table.Point) bool { return g.settlesAt(p, u, i, at, reach, 0) }
			if !g.Search(leader.At.Toward(end, leader.At.To(end)*thirds/3), reach, leads) {
				continue
			}
			body := g.gather(p, u, i, reach)
			if body == p.everyone() {
				return body
			}
			if bits.OnesCount32(body) > bits.OnesCount32(away) {
				away, best, ends = body, p.ways, formation(p.crowd[:len(ends)])
				best.routes = slices.Clone(p.routes)
			}
		}
	}
	if p.stand(); away != 0 {
		p.ways = best
		copy(p.crowd[:p.n], ends[:])
	}
	return away
}

// alone returns model i as a mover that only walls and bars hinder.
func (p *march) alone(i int, reach table.Dist) table.Mover {
	return table.Mover{Base: p.models[i].Base(), Reach: reach, Ignores: p.ignores, Bars: p.bars[:p.nBars]}
}

// settlesAt settles model i at a point, if it can get there and stand clear of the enemy and in coherency with body.
func (g *Game) settlesAt(p *march, u *rules.Unit, i int, at table.Point, reach table.Dist, body uint32) bool {
	mover := p.alone(i, reach)
	b := table.Base{At: at, Radius: mover.Radius}
	if !at.Within(mover.At, reach) || body != 0 && !joins(b, p.crowd[:p.n], body) || !g.Vacant(b, u) {
		return false
	}
	route, ok := arrive(p.table, &mover, at)
	if ok {
		p.settle(i, &route)
	}
	return ok
}

// gather brings models after a leader who is settled, each as near to its place in the formation as it can get, and
// returns those that it has settled.
func (g *Game) gather(p *march, u *rules.Unit, leader int, reach table.Dist) uint32 {
	step := p.crowd[leader].At.Sub(p.models[leader].At)
	body := uint32(1) << leader
	// Nobody settled ever moves, so the places beside him that have failed a model would fail it again.
	var tried [maxUnitSize]uint32
	for last := uint32(0); last != body; {
		last = body
		for i, m := range p.all() {
			if body&(1<<i) == 0 && g.settlesAt(p, u, i, m.At.Add(step), reach, body) {
				body |= 1 << i
			}
		}
		// Only when nobody can keep his place does one look for another.
		for i := 0; i < p.n && last == body; i++ {
			if body&(1<<i) == 0 && g.catchUp(p, u, i, p.models[i].At.Add(step), reach, body, body&^tried[i]) {
				body |= 1 << i
			}
			tried[i] = last
		}
	}
	return body
}

// catchUp settles model i beside one of some mates in body, as near to a point as it can get, and reports whether it found a place.
func (g *Game) catchUp(p *march, u *rules.Unit, i int, near table.Point, reach table.Dist, body, mates uint32) bool {
	m, least := p.models[i], table.Far
	for ; mates != 0; mates &= mates - 1 {
		mate := p.crowd[bits.TrailingZeros32(mates)]
		if !mate.At.Within(m.At, reach+mate.Radius+m.Radius+coherency) {
			continue
		}
		for _, at := range beside(mate, m.Base()) {
			if at.Within(near, least-1) && g.settlesAt(p, u, i, at, reach, body) {
				least = max(at.To(near), 1)
			}
		}
	}
	return least < table.Far
}

// joins reports whether b is in coherency with those of the bases that are in body, and overlaps none of them.
func joins(b table.Base, bases []table.Base, body uint32) (ok bool) {
	for ; body != 0; body &= body - 1 {
		i := bits.TrailingZeros32(body)
		if b.Overlaps(bases[i]) {
			return false
		}
		ok = ok || linked(b, bases[i:i+1])
	}
	return ok
}

// arrive returns a route to a point, if the mover can get all the way there.
func arrive(t *table.Table, m *table.Mover, at table.Point) (table.Route, bool) {
	m.AllOrNothing = true
	route := t.Walk(m, at)
	return route, route.End() == at
}

// escape returns how far a model gets towards a point, by way of any gap that does not mean doubling back.
func escape(t *table.Table, m *table.Mover, to table.Point) (table.Point, bool) {
	route := t.Walk(m, to)
	if route.Arrived || 2*length(&route) >= m.Reach {
		return route.End(), true
	}
	for turn := table.Angle(8); turn <= table.North; turn += 8 {
		for _, side := range [...]table.Angle{turn, -turn} {
			if route = t.Dash(m, m.At.Step(m.At.Bearing(to)+side, m.Reach)); 2*length(&route) >= m.Reach {
				return route.End(), true
			}
		}
	}
	return m.At, false
}
