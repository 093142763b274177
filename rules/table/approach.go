package table

// Approach moves into base contact with target by the shortest way to a side that has room. If the mover cannot get
// there, the route has not Arrived, and leads as far towards it as reach allows.
func (t *Table) Approach(m *Mover, target Base) (r Route) {
	ring := contact(m, target)
	if r.straightTo(m, ring); !t.open(m, &r) {
		s := search{table: t, mover: m}
		s.begin(ring, unreached)
		if !s.addSides() {
			return Route{points: [maxTurns]Point{m.At, m.At}, n: 2}
		}
		s.run()
		s.route(&r)
	}
	t.limit(m, &r)
	return r
}

// Arrive moves into base contact with target if any way is within reach, including one that skirts difficult ground.
// A route that has not Arrived leads nowhere in particular.
func (t *Table) Arrive(m *Mover, target Base) (r Route) {
	t.arrive(m, contact(m, target), 0, &r)
	return r
}

// CanArrive reports whether Arrive would. It is faster, since any way will do.
func (t *Table) CanArrive(m *Mover, target Base) bool {
	var r Route
	t.arrive(m, contact(m, target), m.Reach-Touch, &r)
	return r.Arrived
}

func (t *Table) arrive(m *Mover, ring Base, enough Dist, r *Route) {
	if r.straightTo(m, ring); r.Cost > m.Reach {
		r.Arrived = false
		return
	}
	if t.open(m, r) {
		if gone, cost := t.advance(m, m.At, r.End(), r.Cost, m.Reach); gone == r.Cost {
			r.Cost = cost
			return
		}
	}
	s := search{table: t, mover: m, enough: enough}
	s.begin(ring, m.Reach+1)
	s.weighs, s.bound = Difficult&^m.Ignores, s.bound+refractionGain
	if r.Arrived = s.addSides(); !r.Arrived {
		return
	}
	if s.run(); s.best == 0 || s.bound < enough {
		r.Arrived = s.best != 0 // nobody will look at the way
		return
	}
	if s.route(r); r.Arrived {
		if s.bound > m.Reach {
			t.refract(m, r, s.goal)
		}
		t.limit(m, r)
	}
}

// contact returns the circle on which the mover's centre lies when it touches target.
func contact(m *Mover, target Base) Base { return Base{target.At, m.Radius + target.Radius + berth} }

// straightTo makes a zero route the straight line to the nearest point of a ring.
func (r *Route) straightTo(m *Mover, ring Base) {
	spot := ring.At.Toward(m.At, ring.Radius)
	r.points[0], r.points[1], r.n, r.Cost, r.Arrived = m.At, spot, 2, m.At.To(spot), true
}

// open reports whether the mover can take a straight route.
func (t *Table) open(m *Mover, r *Route) bool {
	return t.blocker(m, m.At, r.End(), r.Cost) < 0 && t.room(m, r.End())
}

// rounding is the most that working out a point on a circle can misplace it by.
const rounding = 3

// addSides makes a goal of each end of each free stretch of the goal's circle, and reports whether any of it is free.
// The shortest way leads to one of those, unless it heads for the circle's centre.
func (s *search) addSides() bool {
	t, m, ring := s.table, s.mover, s.goal
	wide := Base{ring.At, ring.Radius + m.Radius + rounding}
	for _, bases := range [...][]Base{m.Bars, m.Crowd} {
		for _, b := range bases {
			if b.Overlaps(wide) {
				s.endBeside(b)
			}
		}
	}
	s.endAlong(t.Bounds().Grow(-m.Radius))
	for near := t.Near(Box{ring.At, ring.At}.Grow(ring.Radius+m.Radius), BlocksMove); near != 0; {
		wall := &t.pieces[near.Pop()]
		s.endAlong(wall.Grow(m.Radius))
		for _, corner := range wall.corners() {
			if b := (Base{At: corner}); b.Overlaps(wide) {
				s.endBeside(b)
			}
		}
	}
	return s.free || t.room(m, ring.At.Step(East, ring.Radius))
}

func (s *search) endAt(p Point) {
	if s.table.room(s.mover, p) {
		s.free = true
		if made := s.add(p, 0, 0); made != nil {
			made[0].ends = true
		}
	}
}

// endBeside offers the two places on the goal's circle where the mover would just clear a base that is near it.
func (s *search) endBeside(b Base) {
	ring := s.goal
	if b.Radius += s.mover.Radius + rounding; b.At == ring.At {
		return
	}
	v := b.At.Sub(ring.At)
	apart := v.Len()
	if ahead := Dist((v.Dot(v) + square(ring.Radius) - square(b.Radius)) / int64(2*apart)); abs(ahead) <= ring.Radius {
		middle, aside := ring.At.along(v, ahead, apart), root(square(ring.Radius)-square(ahead))
		s.endAt(middle.along(Point{-v.Y, v.X}, aside, apart))
		s.endAt(middle.along(Point{v.Y, -v.X}, aside, apart))
	}
}

// endAlong offers the places where the goal's circle crosses the lines of a box's sides.
func (s *search) endAlong(b Box) {
	ring := s.goal
	for _, side := range [...]Point{b.Min.Sub(ring.At), b.Max.Sub(ring.At)} {
		if abs(side.X) <= ring.Radius {
			y := root(square(ring.Radius) - square(side.X))
			s.endAt(ring.At.Add(Point{side.X, y}))
			s.endAt(ring.At.Add(Point{side.X, -y}))
		}
		if abs(side.Y) <= ring.Radius {
			x := root(square(ring.Radius) - square(side.Y))
			s.endAt(ring.At.Add(Point{x, side.Y}))
			s.endAt(ring.At.Add(Point{-x, side.Y}))
		}
	}
}

// refractionGain is the most that refract is expected to save.
const refractionGain = 3 * Inch / 2

// refract bends a route where it enters and leaves difficult ground, to cross less of it, until it is within reach
// or can get no cheaper. Its end may slide round the goal.
func (t *Table) refract(m *Mover, r *Route, goal Base) {
	t.splitAtBorders(m, r)
	area, last := t.Bounds().Grow(-m.Radius), r.n-1
	cost := func(p, q Point) Dist {
		_, cost := t.advance(m, p, q, p.To(q), unreached)
		return cost
	}
	var legs [maxTurns + 1]Dist // the cost of the leg that ends at each point
	excess := -m.Reach
	for i := 1; i <= last; i++ {
		legs[i] = cost(r.points[i-1], r.points[i])
		excess += legs[i]
	}
	shift := func(i int, by Point) bool {
		p := r.points[i].Add(by)
		next := r.points[min(i+1, last)]
		if i == last {
			p = goal.At.Toward(r.End().along(by, 1, 2), goal.Radius) // a whole step could end on the centre
			next = p
		}
		in, out := cost(r.points[i-1], p), cost(p, next)
		gain := legs[i] + legs[i+1] - in - out
		if gain <= 1 || !area.Holds(p) || t.blocked(m, r.points[i-1], p) || t.blocked(m, p, next) || i == last && !t.room(m, p) {
			return false
		}
		r.points[i], legs[i], legs[i+1], excess = p, in, out, excess-gain
		return true
	}
	// Steps of a size can gain only so much, so a route that is far too long is soon given up.
	for step := Inch; step >= Inch/32 && excess > 0 && excess < 2*step; {
		moved := false
		for i := 1; i <= last; i++ {
			moved = shift(i, Point{X: step}) || shift(i, Point{X: -step}) || shift(i, Point{Y: step}) || shift(i, Point{Y: -step}) || moved
		}
		if !moved {
			step /= 2
		}
	}
}

// splitAtBorders gives a route a point wherever it enters or leaves difficult ground, if it has room for them all.
func (t *Table) splitAtBorders(m *Mover, r *Route) {
	split := Route{points: r.points, n: 1, Arrived: true}
	for i := 1; i < r.n; i++ {
		p, q := r.points[i-1], r.points[i]
		for gone, length := Dist(0), p.To(q); gone < length; {
			next := length
			for near := t.Near(Span(p, q), Difficult&^m.Ignores); near != 0; {
				enter, leave := t.pieces[near.Pop()].Clip(p, q)
				for _, border := range [...]Dist{enter, leave} {
					if border > gone {
						next = min(next, border)
					}
				}
			}
			gone = next
			split.extend(p.along(q.Sub(p), gone, length))
		}
	}
	if split.Arrived {
		*r = split
	}
}
