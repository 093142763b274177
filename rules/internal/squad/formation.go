package squad

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// coherency is the widest gap that links two models of a unit.
	coherency = 2 * table.Inch
	// keepAway is how far models stay from an enemy that they are not assaulting.
	keepAway = table.Inch
	// elbowRoom is the gap that a unit forms up with: small enough that losing one model of a file breaks no link.
	elbowRoom = 7 * table.Inch / 16
)

// lattice holds the places of a formation whose files are an inch apart, nearest the middle first.
var lattice = func() (points []table.Point) {
	const rings, rise = 5, 887 // the height of an equilateral triangle with sides of an inch
	for row := table.Dist(-rings); row <= rings; row++ {
		for file := max(-rings, -rings-row); file <= min(rings, rings-row); file++ {
			points = append(points, table.Point{X: file*table.Inch + row*table.Inch/2, Y: row * rise})
		}
	}
	slices.SortStableFunc(points, func(p, q table.Point) int { return cmp.Compare(p.Dot(p), q.Dot(q)) })
	return points
}()

// slot returns place i of a formation round centre.
func slot(centre table.Point, i int, spacing table.Dist) table.Point {
	return centre.Add(table.Point{X: lattice[i].X * spacing / table.Inch, Y: lattice[i].Y * spacing / table.Inch})
}

func (r *roster) spacing() (widest table.Dist) {
	for _, m := range r.all() {
		widest = max(widest, m.Radius)
	}
	return 2*widest + elbowRoom
}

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
	for open := found; open != 0; {
		i := bits.TrailingZeros32(open)
		open &= open - 1
		for j, b := range bases {
			if found&(1<<j) == 0 && linked(b, bases[i:i+1]) {
				found, open = found|1<<j, open|1<<j
			}
		}
	}
	return found
}

func coherent(bases []table.Base) bool { return chain(bases, 0) == 1<<len(bases)-1 }

// Vacant reports whether a base fits the table and overlaps no model. Given a unit, it passes over that unit's
// own models and what they hold, and the base must also keep away from its enemies.
func (g *Game) Vacant(b table.Base, u *rules.Unit) bool { return g.vacant(b, u, keepAway) }

func (g *Game) vacant(b table.Base, u *rules.Unit, fromEnemies table.Dist) bool {
	if !g.Table.Fits(b) {
		return false
	}
	for i := range g.Units {
		o, apart := &g.Units[i], table.Dist(0)
		if u != nil && o.Seat != u.Seat {
			apart = fromEnemies
		}
		if o != u && o.OnTable() && g.Reaches(o, b, apart) {
			return false
		}
	}
	extras := g.Extras()
	for i := range extras {
		if m := &extras[i]; m.OnTable() && m.Base().Overlaps(b) && !g.Holds(u, m) {
			return false
		}
	}
	return true
}

// formation is where a unit's remaining models would stand.
type formation [MaxUnitSize]table.Base

// formUp finds vacant places that allowed accepts for all of a unit, with its first model at centre.
func (g *Game) formUp(u *rules.Unit, r *roster, centre table.Point, allowed func(table.Base) bool, f *formation) bool {
	// Places that suit the widest base could leave the narrowest out of coherency. A wide one then covers several.
	spacing, n := r.spacing(), 0
	for _, m := range r.all() {
		spacing = min(spacing, 2*m.Radius+coherency-table.Touch)
	}
	for i := 0; i < len(lattice) && n < r.n; i++ {
		b := table.Base{At: slot(centre, i, spacing), Radius: r.models[n].Radius}
		if (n == 0 || joins(b, f[:n], 1<<n-1)) && allowed(b) && g.Vacant(b, u) {
			f[n] = b
			n++
		} else if n == 0 {
			return false
		}
	}
	return n == r.n
}

// Search tries p and then rings round it that grow ever sparser, out to a limit, until ok accepts a point.
func (g *Game) Search(p table.Point, limit table.Dist, ok func(table.Point) bool) bool {
	if ok(p) {
		return true
	}
	const perRing = 16
	inward := p.Bearing(g.Table.Bounds().Centre())
	for radius := table.Inch; radius <= limit; radius += max(table.Inch, radius/5) {
		for i := range perRing {
			if ok(p.Step(inward+table.Angle(i*256/perRing), radius)) {
				return true
			}
		}
	}
	return false
}

// Deploy sets a unit up as near to a point as there is room, on bases that allowed accepts. It reports false, and
// changes nothing, if the table has no such place.
func (g *Game) Deploy(u *rules.Unit, at table.Point, allowed func(table.Base) bool) bool {
	var f formation
	r := g.roster(u)
	fits := func(p table.Point) bool { return g.formUp(u, &r, p, allowed, &f) }
	if !g.Search(at, g.Table.Bounds().Size().Len(), fits) {
		if _, ok := g.Table.Nearest(at, fits); !ok {
			return false
		}
	}
	for i, m := range r.all() {
		g.Place(m, f[i].At, rules.Standing)
	}
	g.measure(u)
	g.faceEnemy(u)
	return true
}

// LeaveOut takes a unit that has no room on the table out of the game.
func (g *Game) LeaveOut(u *rules.Unit) {
	g.Say(LeftOut, g.Lead(u), "finds no room on the table, and the unit is left out", nil)
	g.removeAll(u, rules.Absent)
}

// measure brings a unit's extent and quarter up to date. A tie between quarters goes to the earlier models.
func (g *Game) measure(u *rules.Unit) {
	var sum table.Point
	var count [4]int8
	u.Quarter = -1
	r := g.roster(u)
	if r.n == 0 {
		return
	}
	for _, m := range r.all() {
		sum = sum.Add(m.At)
		q := rules.Quarter(&g.Table, m.At)
		if count[q]++; u.Quarter < 0 || count[q] > count[u.Quarter] {
			u.Quarter = q
		}
	}
	u.Extent = table.Base{At: table.Point{X: sum.X / table.Dist(r.n), Y: sum.Y / table.Dist(r.n)}}
	for _, m := range r.all() {
		u.Extent.Radius = max(u.Extent.Radius, u.Extent.At.To(m.At)+m.Radius+1)
	}
}

// faceEnemy turns a vehicle's front to the nearest enemy or, with none in sight yet, to the middle of the table.
func (g *Game) faceEnemy(u *rules.Unit) {
	m := g.Lead(u)
	if !m.Is(rules.Vehicle) {
		return
	}
	threat := g.Table.Bounds().Centre()
	if _, enemy := g.Nearest(g.enemies(u), m.Base()); enemy != nil {
		threat = enemy.At
	}
	g.Face(m, m.At.Bearing(threat))
}

// Regather closes the gaps that casualties have left, and works out again who is locked with whom.
func (g *Game) Regather() {
	if g.thinned == 0 {
		return
	}
	for g.thinned != 0 {
		if u := &g.Units[g.thinned.Pop()]; u.OnTable() {
			g.closeRanks(u)
		}
	}
	g.relock()
}

// closeRanks brings stragglers back into coherency with the largest part of their unit. One who has no way
// to a place beside any of it is cut off.
func (g *Game) closeRanks(u *rules.Unit) {
	for {
		var f formation
		r := g.roster(u)
		for i, m := range r.all() {
			f[i] = m.Base()
		}
		var body uint32
		for i := 0; i < r.n && 2*bits.OnesCount32(body) < r.n; i++ {
			if part := chain(f[:r.n], i); bits.OnesCount32(part) > bits.OnesCount32(body) {
				body = part
			}
		}
		if body == r.everyone() {
			break
		}
		m := r.models[bits.TrailingZeros32(^body)]
		if route, ok := g.rejoin(u, m, f[:r.n], body); ok {
			g.Go(m, &route)
		} else {
			g.cutOff(m)
		}
	}
	g.measure(u)
	g.mission.Shifted(u, false)
}

func (g *Game) cutOff(m *rules.Model) {
	g.Say(Trapped, m, "is cut off from the unit", nil)
	g.Remove(m, rules.OutOfAction)
}

// rejoin finds a straggler's shortest way, round any walls, into coherency with the body of its unit.
func (g *Game) rejoin(u *rules.Unit, m *rules.Model, unit []table.Base, body uint32) (best table.Route, found bool) {
	fromEnemies := keepAway
	if m.Has(rules.Engaged) {
		fromEnemies = 0
	}
	mover := table.Mover{Base: m.Base(), Reach: table.Far, Ignores: table.Difficult}
	if flies(m) {
		mover.Ignores |= table.BlocksMove
	}
	for ; body != 0; body &= body - 1 {
		for _, at := range beside(unit[bits.TrailingZeros32(body)], mover.Base) {
			b := table.Base{At: at, Radius: m.Radius}
			if !at.Within(m.At, mover.Reach) || !g.Table.Free(b, unit) || !g.vacant(b, u, fromEnemies) {
				continue
			}
			if route, ok := arrive(&g.Table, &mover, at); ok {
				best, found, mover.Reach = route, true, max(route.Cost-1, 0)
			}
		}
	}
	return best, found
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
