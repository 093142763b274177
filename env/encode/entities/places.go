package entities

import (
	"cmp"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// offerPlaces lists where in the zone to go: as near as may be to each thing that matters, in cover, and spread about.
func (s *Scene) offerPlaces() {
	if s.place.Kind == 0 {
		return
	}
	if s.options[0].Kind != rules.Place {
		s.foresee(s.draft(), &s.place, s.firstPlace())
		s.admit(0)
	}
	if goals := s.encoder.own.Goals; goals != nil {
		goals(s)
	}
	zone := &s.View.Decision.Zone
	area := extent(zone)
	size, centre := area.Size(), area.Centre()
	spacing := max(max(size.X, size.Y)/12, 2*s.origin.Radius)
	if s.groups[friends].n > 0 {
		s.placeNear(s.middle(friends), nil, s.origin.Radius)
	}
	for _, r := range [...]role{keys, markers, fallen, neutrals, enemies, sleepers} {
		nearest := s.closest(r)
		for _, key := range nearest[:min(s.groups[r].n, 2)] {
			e := &s.entities[key&255]
			s.placeNear(s.beside(e), e, spacing/2)
		}
	}
	t := s.View.Table
	var room [coverGoals + 1]int64
	shelters := room[:0]
	for near := t.Near(area, table.Cover) &^ t.Near(area, table.BlocksMove); near != 0; {
		if i := near.Pop(); t.Pieces()[i].Holds(within(zone, t.Pieces()[i].Centre())) {
			shelters = insert(shelters, len(room), squared(t.Pieces()[i].Centre(), s.options[0].End)<<8|int64(i))
		}
	}
	for _, key := range shelters {
		s.placeNear(t.Pieces()[key&255].Centre(), nil, spacing/2)
	}
	// A band gets a ring of places round its hole, and any other zone one round its rim and another halfway in.
	rim, inner := table.Dist(headings), table.Dist(headings/2)
	if zone.Hole.Size() != (table.Point{}) {
		rim, inner, area = 2*headings, 0, zone.Hole
	}
	for i := range rim {
		s.placeNear(aroundBox(area, i, rim), nil, spacing)
	}
	for i := range inner {
		s.placeNear(aroundBox(table.BoxAt(centre, size.X/2, size.Y/2), 2*i+1, 2*inner), nil, spacing)
	}
}

// aroundBox returns one of n points round a box's border, which begin at a corner. Four must divide n.
func aroundBox(b table.Box, i, n table.Dist) table.Point {
	size, each := b.Size(), n/4
	x, y := size.X*(i%each)/each, size.Y*(i%each)/each
	return [...]table.Point{{X: b.Min.X + x, Y: b.Min.Y}, {X: b.Max.X, Y: b.Min.Y + y}, {X: b.Max.X - x, Y: b.Max.Y}, {X: b.Min.X, Y: b.Max.Y - y}}[i/each]
}

// firstPlace is the passive placement: as near as may be to the middle of the table.
func (s *Scene) firstPlace() table.Point { return s.lineUp(s.bounds.Centre()) }

func (s *Scene) placeNear(goal table.Point, about *entity, apart table.Dist) {
	if len(s.options) == maxOptions {
		return
	}
	if p := s.lineUp(goal); s.View.Decision.Zone.Holds(p) {
		f := s.draft()
		s.foresee(f, &s.place, p)
		f.about = cmp.Or(about, f.about)
		s.admit(apart)
	}
}

// elbow is how far apart to try places.
func (s *Scene) elbow() table.Dist { return 2*max(s.origin.Radius, table.Inch/2) + rules.Clearance }

// lineUp returns a goal that is in the zone. Those who would go beyond it line up along its border.
func (s *Scene) lineUp(goal table.Point) table.Point {
	const files = 8
	zone := &s.View.Decision.Zone
	p := within(zone, goal)
	for file := table.Dist(1); file < 2*files && p != goal; file++ {
		aside := p.Bearing(goal) + table.North + table.Angle(file%2)*table.West
		if q := within(zone, p.Step(aside, file/2*s.elbow())); zone.Holds(q) && s.vacant(q) {
			return q
		}
	}
	return p
}

// roomNear returns about where a placement at p ends, since a game moves one that has no room.
func (s *Scene) roomNear(p table.Point) table.Point {
	const rings = 5
	if s.vacant(p) {
		return p
	}
	for ring := range table.Dist(rings) {
		for _, h := range [...]table.Angle{0, 128, 64, 192, 32, 160, 96, 224} {
			if q := p.Step(h, (ring+1)*s.elbow()); s.View.Decision.Zone.Holds(q) && s.vacant(q) {
				return q
			}
		}
	}
	return p
}

// vacant reports whether the actor could stand at p. A unit spreads out to fit, so only its middle needs room.
func (s *Scene) vacant(p table.Point) bool {
	b := table.Base{At: p, Radius: s.origin.Radius}
	if s.squads {
		b.Radius = 0
	}
	if s.taken.begin() {
		for _, r := range [...]role{friends, enemies, neutrals, tokens} {
			room := b.Radius + rules.Clearance*table.Dist(one(r != friends))
			for _, index := range s.groups[r].all() {
				e := &s.entities[index]
				s.taken.add(e.At, int64(e.Radius+room)*int64(e.Radius+room))
			}
		}
	}
	return !s.taken.hold(p) && s.View.Table.Fits(b)
}

// extent returns the smallest box round a zone's area and circle.
func extent(z *rules.Zone) table.Box {
	if z.Circle.Radius == 0 {
		return z.Area
	}
	round := table.Box{Min: z.Circle.At, Max: z.Circle.At}.Grow(z.Circle.Radius)
	return table.Span(z.Area.Clamp(round.Min), z.Area.Clamp(round.Max))
}

// within returns a point of a zone that is nearest to p, or nearly so.
func within(z *rules.Zone, p table.Point) table.Point {
	p = z.Area.Clamp(p)
	if c := z.Circle; c.Radius != 0 && !c.At.Within(p, c.Radius) {
		p = z.Area.Clamp(c.At.Toward(p, max(c.Radius-table.Touch, 0)))
	}
	if z.Holds(p) {
		return p
	}
	best, least := p, int64(1<<62)
	try := func(q table.Point) {
		if z.Holds(q) && squared(p, q) < least {
			best, least = q, squared(p, q)
		}
	}
	for _, q := range [...]table.Point{{X: z.Hole.Min.X, Y: p.Y}, {X: z.Hole.Max.X, Y: p.Y}, {X: p.X, Y: z.Hole.Min.Y}, {X: p.X, Y: z.Hole.Max.Y}} {
		try(q)
	}
	// Only a circle that the area or the hole cuts can get this far.
	const cells = 32
	try(z.Area.Clamp(z.Circle.At))
	for area, i, lost := extent(z), table.Dist(0), !z.Holds(best); lost && i < (cells+1)*(cells+1); i++ {
		try(area.Min.Add(table.Point{X: area.Size().X * (i % (cells + 1)) / cells, Y: area.Size().Y * (i / (cells + 1)) / cells}))
	}
	return best
}
