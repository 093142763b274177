package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// goal is where a move leads: the unit's middle to a point or, if touch has a radius, one model into contact.
// With stay it leads only back into coherency.
type goal struct {
	to    table.Point
	touch table.Base
	stay  bool
}

// march plans one move of one unit. Nothing changes until it is committed.
type march struct {
	roster
	table   *table.Table
	routes  [maxUnitSize]table.Route
	ignores table.Effect
	// crowd begins with the unit's own models, each where the plan so far leaves it.
	bars, crowd   [rules.MaxModels]table.Base
	nBars, nCrowd int
}

// survey lists what a unit could meet within reach. Enemies other than those in contact are kept at a distance.
// A unit that flies crosses everything, and only needs room to land.
func (g *Game) survey(p *march, u *rules.Unit, reach table.Dist, contact Set, flies bool) {
	p.roster, p.table, p.ignores = g.roster(u), &g.Table, table.Difficult
	p.nBars, p.nCrowd = 0, p.n
	if flies {
		p.ignores |= table.BlocksMove
	}
	own := g.index(u)
	for i := range g.Models {
		m := &g.Models[i]
		if m.Unit == own || !m.OnTable() || !m.At.Within(u.Extent.At, u.Extent.Radius+reach+m.Radius+2*keepAway) ||
			g.Holds(u, m) {
			continue
		}
		b, enemy := m.Base(), m.Seat == 1-u.Seat
		if enemy && !contact.Has(m.Unit) {
			b.Radius += keepAway + 1
		}
		if enemy && !flies {
			p.bars[p.nBars] = b
			p.nBars++
		} else {
			p.crowd[p.nCrowd] = b
			p.nCrowd++
		}
	}
}

// frontFirst orders the models by their distance from a point, so that each moves into ground already left.
func (p *march) frontFirst(to table.Point) {
	var far [maxUnitSize]int64
	for i, m := range p.all() {
		v := to.Sub(m.At)
		j, d := i, v.Dot(v)
		for ; j > 0 && far[j-1] > d; j-- {
			far[j], p.models[j] = far[j-1], p.models[j-1]
		}
		far[j], p.models[j] = d, m
	}
}

// stand plans for nobody to move.
func (p *march) stand() {
	for i, m := range p.all() {
		p.settle(i, table.Line(m.At, m.At))
	}
}

// lift takes model i out of the crowd until it is settled again, and returns it as a mover.
func (p *march) lift(i int, reach table.Dist) table.Mover {
	p.crowd[i].At = table.Point{X: -table.Far}
	return table.Mover{
		Base: p.models[i].Base(), Reach: reach, Ignores: p.ignores, Bars: p.bars[:p.nBars], Crowd: p.crowd[:p.nCrowd],
	}
}

func (p *march) settle(i int, r table.Route) {
	p.routes[i], p.crowd[i] = r, table.Base{At: r.End(), Radius: p.models[i].Radius}
}

// plan finds a move that keeps coherency. The front model leads the way, and slows down if the rest cannot follow.
func (p *march) plan(middle table.Point, to goal, reach table.Dist) {
	if to.touch.Radius > 0 {
		to.to = to.touch.At
	}
	p.frontFirst(to.to)
	for thirds := table.Dist(3); thirds >= 0 && !to.stay; thirds-- {
		p.stand()
		leader := p.lift(0, reach*thirds/3)
		if to.touch.Radius > 0 {
			p.settle(0, p.table.Approach(&leader, to.touch))
		} else {
			p.settle(0, p.table.Walk(&leader, to.to.Add(leader.At.Sub(middle))))
		}
		if p.follow(reach) {
			return
		}
	}
	p.huddle(reach)
}

// follow moves the others after the leader: in formation where the way is clear, and otherwise in his tracks.
func (p *march) follow(reach table.Dist) bool {
	step := p.routes[0].End().Sub(p.models[0].At)
	kept := 1
	for ; kept < p.n && p.slide(kept, step); kept++ {
	}
	if kept == p.n && coherent(p.crowd[:p.n]) {
		return true
	}
	for i := 1; i < p.n; i++ {
		if i >= kept && !p.slide(i, step) || !linked(p.crowd[i], p.crowd[:i]) {
			p.trail(i, reach)
		}
	}
	return coherent(p.crowd[:p.n])
}

// slide moves model i by step if nothing is in its way.
func (p *march) slide(i int, step table.Point) bool {
	m := p.models[i]
	end, was := table.Base{At: m.At.Add(step), Radius: m.Radius}, p.crowd[i]
	p.crowd[i].At = table.Point{X: -table.Far}
	ok := p.table.Free(end, p.crowd[:p.nCrowd])
	p.crowd[i] = was
	for _, bar := range p.bars[:p.nBars] {
		bar.Radius += m.Radius
		ok = ok && !bar.Crosses(m.At, end.At)
	}
	for walls := p.table.Near(table.Span(m.At, end.At).Grow(m.Radius), table.BlocksMove&^p.ignores); walls != 0; {
		if p.table.Pieces()[walls.Pop()].Grow(m.Radius).Crosses(m.At, end.At) {
			return false
		}
	}
	if ok {
		p.settle(i, table.Line(m.At, end.At))
	}
	return ok
}

// trail walks model i towards the leader, leaving elbow room round those who went before.
func (p *march) trail(i int, reach table.Dist) {
	mover := p.lift(i, reach)
	for j := range i {
		p.crowd[j].Radius += elbowRoom / 2
	}
	route := p.table.Walk(&mover, p.crowd[0].At)
	for j := range i {
		p.crowd[j].Radius -= elbowRoom / 2
	}
	if !p.table.Free(table.Base{At: route.End(), Radius: mover.Radius}, mover.Crowd) {
		route = p.routes[i] // it could not set out, and another has taken its old place
	}
	p.settle(i, route)
}

// difficult reports whether any planned route touches difficult terrain.
func (p *march) difficult() bool {
	for i := range p.n {
		points := p.routes[i].Points()
		for j := 1; j < len(points); j++ {
			for near := p.table.Near(table.Span(points[j-1], points[j]), table.Difficult); near != 0; {
				if p.table.Pieces()[near.Pop()].Crosses(points[j-1], points[j]) && points[j-1] != points[j] {
					return true
				}
			}
		}
	}
	return false
}

func length(r *table.Route) (total table.Dist) {
	points := r.Points()
	for i := 1; i < len(points); i++ {
		total += points[i-1].To(points[i])
	}
	return total
}

// commit moves the models, and reports whether any went anywhere.
func (g *Game) commit(p *march, u *rules.Unit) (moved bool) {
	for i, m := range p.all() {
		moved = moved || m.At != p.routes[i].End()
		g.Go(m, &p.routes[i])
	}
	g.measure(u)
	return moved
}
