package squad

import (
	"cmp"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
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

// spacing returns how far apart a formation's places are. Places that suit the widest base could leave the narrowest
// out of coherency, and a wide one then covers several.
func (r *roster) spacing() table.Dist {
	narrowest, widest := table.Far, table.Dist(0)
	for _, m := range r.all() {
		narrowest, widest = min(narrowest, m.Radius), max(widest, m.Radius)
	}
	return min(2*widest+elbowRoom, 2*narrowest+coherency-table.Touch)
}

// Vacant reports whether a base fits the table and overlaps no model. Given a unit, it passes over that unit's
// own models and what they hold, and the base must also keep away from its enemies.
func (g *Game) Vacant(b table.Base, u *rules.Unit) bool { return g.vacant(b, u, keepAway) }

func (g *Game) vacant(b table.Base, u *rules.Unit, fromEnemies table.Dist) bool {
	if !g.Table.Fits(b) {
		return false
	}
	for near := g.reachable(g.both(), b, fromEnemies); near != 0; {
		o, apart := &g.Units[near.Pop()], table.Dist(0)
		if u != nil && o.Seat != u.Seat {
			apart = fromEnemies
		}
		if o != u && g.Reaches(o, b, apart) {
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
type formation [maxUnitSize]table.Base

// formUp finds vacant places that allowed accepts for all of a unit, with its first model at centre.
func (g *Game) formUp(u *rules.Unit, r *roster, centre table.Point, allowed func(table.Base) bool, f *formation) bool {
	f[0] = table.Base{At: centre, Radius: r.models[0].Radius}
	if !allowed(f[0]) || !g.Vacant(f[0], u) {
		return false
	}
	spacing, n := r.spacing(), 1
	for i := 1; i < len(lattice) && n < r.n; i++ {
		b := table.Base{At: slot(centre, i, spacing), Radius: r.models[n].Radius}
		if allowed(b) && joins(b, f[:n], 1<<n-1) && g.Vacant(b, u) {
			f[n] = b
			n++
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

// leaveOut takes a unit that has no room on the table out of the game.
func (g *Game) leaveOut(u *rules.Unit) {
	g.Say(leftOut, g.Lead(u), "finds no room on the table, and the unit is left out", nil)
	g.removeAll(u, rules.Absent)
}

// Refresh brings a unit up to date, once a mission has itself placed or moved one of its models, or given one another card.
func (g *Game) Refresh(u *rules.Unit) {
	if u.Tally(g.Models); u.Left > 0 && g.Lead(u).OnTable() {
		g.measure(u)
	}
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

// Regather brings the units that have lost models up to date, and works out again who is locked with whom.
func (g *Game) Regather() {
	if g.thinned == 0 {
		return
	}
	for g.thinned != 0 {
		if u := &g.Units[g.thinned.Pop()]; u.OnTable() {
			g.measure(u)
			g.mission.Shifted(u, Shift{Reach: pace})
		}
	}
	g.relock()
}
