package squad

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// coherency is the widest gap that links two models of a unit.
const coherency = 2 * table.Inch

// linked reports whether b is in coherency with any of the others.
func linked(b table.Base, others []table.Base) bool {
	for _, o := range others {
		if b.At.Within(o.At, b.Radius+o.Radius+coherency) {
			return true
		}
	}
	return false
}

// chain returns, as bits, the bases that a chain of links joins to the one at start.
func chain(bases []table.Base, start int) uint32 {
	found := uint32(1) << start
	for open, all := found, uint32(1)<<len(bases)-1; open != 0 && found != all; {
		b, links := bases[bits.TrailingZeros32(open)], uint32(0)
		for j := len(bases) - 1; j >= 0; j-- {
			links = 2*links + within(b.At, bases[j].At, b.Radius+bases[j].Radius+coherency)
		}
		open, found = open&(open-1)|links&^found, found|links
	}
	return found
}

func coherent(bases []table.Base) bool { return chain(bases, 0) == 1<<len(bases)-1 }

// whole reports whether the models are in coherency where they stand.
func (r *roster) whole() bool {
	var f formation
	for i, m := range r.all() {
		f[i] = m.Base()
	}
	return coherent(f[:r.n])
}

// closeRanks spends the move of a unit that would rather stand still on getting back into coherency, if it is out.
func (g *Game) closeRanks(u *rules.Unit) {
	if r := g.roster(u); !r.whole() {
		g.Say(closesRanks, g.Lead(u), "closes ranks", nil)
		g.move(u, goal{stay: true}, stride(g.Lead(u)))
	}
}

// huddle plans for the largest part of a split unit to stand, and for the rest to join it or get as near as they can.
func (p *march) huddle(reach table.Dist) {
	p.stand()
	var body uint32
	for i := 0; i < p.n && 2*bits.OnesCount32(body) < p.n; i++ {
		if part := chain(p.crowd[:p.n], i); bits.OnesCount32(part) > bits.OnesCount32(body) {
			body = part
		}
	}
	anchor := bits.TrailingZeros32(body)
	for rest := p.everyone() &^ p.closeUp(anchor, p.everyone(), reach); rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest)
		mover := p.lift(i, reach)
		p.settle(i, new(p.table.Approach(&mover, p.crowd[anchor])))
	}
}

// closeUp plans anew for each of the free models that would end cut off from model anchor, and returns those that
// end in coherency with him.
func (p *march) closeUp(anchor int, free uint32, reach table.Dist) uint32 {
	body := chain(p.crowd[:p.n], anchor)
	for rest := free &^ body; rest != 0; {
		if !p.rejoin(bits.TrailingZeros32(rest), body, reach) {
			rest &= rest - 1
			continue
		}
		body = chain(p.crowd[:p.n], anchor)
		rest = free &^ body
	}
	return body
}

// rejoin plans model i's shortest way into coherency with body, if there is one within reach.
func (p *march) rejoin(i int, body uint32, reach table.Dist) (found bool) {
	var best table.Route
	was := p.crowd[i]
	mover := p.lift(i, reach)
	for ; body != 0; body &= body - 1 {
		mate := p.crowd[bits.TrailingZeros32(body)]
		if !mate.At.Within(mover.At, mover.Reach+mate.Radius+mover.Radius+coherency) {
			continue
		}
		for _, at := range beside(mate, mover.Base) {
			if !at.Within(mover.At, mover.Reach) || !p.table.Free(table.Base{At: at, Radius: mover.Radius}, mover.Crowd) {
				continue
			}
			if route, ok := arrive(p.table, &mover, at); ok {
				best, found, mover.Reach = route, true, max(route.Cost-1, 0)
			}
		}
	}
	if p.crowd[i] = was; found {
		p.settle(i, &best)
	}
	return found
}

// beside returns places for b that are in coherency with mate: three rings, each beginning on b's side.
func beside(mate, b table.Base) (places [48]table.Point) {
	const perRing = len(places) / 3
	side := mate.At.Bearing(b.At)
	for ring, gap := range [...]table.Dist{coherency - table.Touch, coherency / 2, table.Touch} {
		for i := range perRing {
			places[ring*perRing+i] = mate.At.Step(side+table.Angle(i*256/perRing), mate.Radius+b.Radius+gap)
		}
	}
	return places
}
