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
	table  *table.Table
	extent table.Base
	ways
	ignores table.Effect
	// crowd begins with the unit's own models, each where the plan so far leaves it.
	bars, crowd   [rules.MaxModels]table.Base
	nBars, nCrowd int
}

// ways is what is kept of the models' routes, since only a log needs them whole.
type ways struct {
	// routed has a bit for each model that was given a route, and rough for those of them that touch difficult terrain.
	// The others go straight.
	routed, rough uint32
	// length is that of the first model's route.
	length table.Dist
	// routes is nil unless the game is logged.
	routes []table.Route
}

// survey lists what a unit could meet within reach. Enemies other than those in contact are kept at a distance.
// A unit that flies crosses everything, and only needs room to land.
func (g *Game) survey(p *march, u *rules.Unit, reach table.Dist, contact Set, flies bool) {
	p.roster, p.table, p.extent, p.ignores = g.roster(u), &g.Table, u.Extent, table.Difficult
	p.nBars, p.nCrowd = 0, p.n
	if g.Log != nil {
		p.routes = make([]table.Route, p.n)
	}
	if flies {
		p.ignores |= table.BlocksMove
	}
	var near Nearby
	for _, id := range g.around(&near, u.Extent, reach+2*keepAway, g.both()&^g.only(u)) {
		m := &g.Models[id]
		if g.Holds(u, m) {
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
		p.crowd[i] = m.Base()
	}
	p.routed, p.length = 0, 0
}

// lift takes model i out of the crowd until it is given a place again, and returns it as a mover.
func (p *march) lift(i int, reach table.Dist) table.Mover {
	p.crowd[i].At = table.Point{X: -table.Far}
	return table.Mover{
		Base: p.models[i].Base(), Reach: reach, Ignores: p.ignores, Bars: p.bars[:p.nBars], Crowd: p.crowd[:p.nCrowd],
	}
}

func (p *march) settle(i int, r *table.Route) {
	p.crowd[i] = table.Base{At: r.End(), Radius: p.models[i].Radius}
	p.routed, p.rough = p.routed|1<<i, p.rough&^(1<<i)
	points := r.Points()
	for j := 1; j < len(points); j++ {
		if p.slows(points[j-1], points[j]) {
			p.rough |= 1 << i
		}
	}
	if i == 0 {
		p.length = length(r)
	}
	if p.routes != nil {
		p.routes[i] = *r
	}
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
			p.settle(0, new(p.table.Approach(&leader, to.touch)))
		} else {
			p.settle(0, new(p.table.Walk(&leader, to.to.Add(leader.At.Sub(middle)))))
		}
		if p.follow(reach) {
			return
		}
	}
	p.huddle(reach)
}

// follow moves the others after the leader: in formation where the way is clear, and otherwise in his tracks.
func (p *march) follow(reach table.Dist) bool {
	if p.n == 1 {
		return true
	}
	step := p.crowd[0].At.Sub(p.models[0].At)
	kept, open := 1, p.open(step)
	for ; kept < p.n && p.slide(kept, step, open, kept); kept++ {
	}
	if kept == p.n && coherent(p.crowd[:p.n]) {
		return true
	}
	for i := 1; i < p.n; i++ {
		if i >= kept && !p.slide(i, step, open, 0) || !linked(p.crowd[i], p.crowd[:i]) {
			p.trail(i, reach)
		}
	}
	return coherent(p.crowd[:p.n])
}

// open reports whether the unit's whole extent could take a step and meet nothing, so that only its own models can be in
// each other's way.
func (p *march) open(step table.Point) bool {
	end := table.Base{At: p.extent.At.Add(step), Radius: p.extent.Radius}
	swept := table.Span(p.extent.At, end.At).Grow(end.Radius)
	if !p.table.Bounds().Grow(-end.Radius).Holds(end.At) || p.table.Near(swept, table.BlocksMove) != 0 ||
		overlapping(end, p.crowd[p.n:p.nCrowd]) {
		return false
	}
	for _, bar := range p.bars[:p.nBars] {
		if swept.Grow(bar.Radius).Holds(bar.At) {
			return false
		}
	}
	return true
}

// slide moves model i by step if nothing is in its way. The first few, who have kept formation with it, cannot be.
func (p *march) slide(i int, step table.Point, open bool, kept int) bool {
	m := p.models[i]
	end, was := table.Base{At: m.At.Add(step), Radius: m.Radius}, p.crowd[i]
	p.crowd[i].At = table.Point{X: -table.Far}
	if overlapping(end, p.crowd[kept:p.n]) || !open && !p.passes(m.At, end) {
		p.crowd[i] = was
		return false
	}
	p.crowd[i], p.routed = end, p.routed&^(1<<i)
	return true
}

// passes reports whether walls and other units let a base come straight from a point, and stand.
func (p *march) passes(from table.Point, end table.Base) bool {
	if overlapping(end, p.crowd[p.n:p.nCrowd]) || !p.table.Bounds().Grow(-end.Radius).Holds(end.At) {
		return false
	}
	for _, bar := range p.bars[:p.nBars] {
		if bar.Radius += end.Radius; bar.Crosses(from, end.At) {
			return false
		}
	}
	walls := p.table.Near(table.Span(from, end.At).Grow(end.Radius), table.BlocksMove)
	for rest := walls; rest != 0 && p.ignores&table.BlocksMove == 0; {
		if p.table.Pieces()[rest.Pop()].Grow(end.Radius).Crosses(from, end.At) {
			return false
		}
	}
	return walls == 0 || p.table.Fits(end)
}

// trail walks model i towards the leader, leaving elbow room round those who went before.
func (p *march) trail(i int, reach table.Dist) {
	was := p.crowd[i]
	mover := p.lift(i, reach)
	for j := range i {
		p.crowd[j].Radius += elbowRoom / 2
	}
	route := p.table.Walk(&mover, p.crowd[0].At)
	for j := range i {
		p.crowd[j].Radius -= elbowRoom / 2
	}
	if p.table.Free(table.Base{At: route.End(), Radius: mover.Radius}, mover.Crowd) {
		p.settle(i, &route)
	} else {
		p.crowd[i] = was // it could not set out, and another has taken its old place
	}
}

// difficult reports whether any planned route touches difficult terrain.
func (p *march) difficult() bool {
	if p.rough&p.routed != 0 {
		return true
	}
	for i, m := range p.all() {
		if p.routed&(1<<i) == 0 && p.slows(m.At, p.crowd[i].At) {
			return true
		}
	}
	return false
}

// slows reports whether a line touches difficult terrain.
func (p *march) slows(from, to table.Point) bool {
	for near := p.table.Near(table.Span(from, to), table.Difficult); near != 0; {
		if p.table.Pieces()[near.Pop()].Crosses(from, to) && from != to {
			return true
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
		switch moved = moved || m.At != p.crowd[i].At; {
		case p.routes == nil:
			m.At = p.crowd[i].At
		case p.routed&(1<<i) != 0:
			g.Go(m, &p.routes[i])
		default:
			g.Go(m, new(table.Line(m.At, p.crowd[i].At)))
		}
	}
	g.measure(u)
	return moved
}
