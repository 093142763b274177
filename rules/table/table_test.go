package table

import (
	"math"
	"math/rand/v2"
	"testing"
)

func inches(n float64) Dist { return Dist(n * float64(Inch)) }

func at(x, y float64) Point { return Point{inches(x), inches(y)} }

func box(x0, y0, x1, y1 float64) Box { return Box{at(x0, y0), at(x1, y1)} }

func tableWith(pieces ...Piece) *Table {
	t := new(Table)
	t.Clear(48*Inch, 48*Inch)
	for _, p := range pieces {
		t.Add(p)
	}
	return t
}

func mover(x, y, reach float64) *Mover {
	return &Mover{Base: Base{at(x, y), Inch / 2}, Reach: inches(reach)}
}

func near(t *testing.T, what string, got, want Point) {
	t.Helper()
	if !got.Within(want, Inch/7) {
		t.Errorf("%s = (%v, %v), want (%v, %v)", what, got.X, got.Y, want.X, want.Y)
	}
}

func below[N ~int | ~int32 | ~uint8](r *rand.Rand, n N) N { return N(r.IntN(int(n))) }

func randomPoint(r *rand.Rand) Point { return Point{below(r, 48*Inch), below(r, 48*Inch)} }

func randomTable(r *rand.Rand) *Table {
	t := tableWith()
	for range below(r, MaxPieces+1) {
		t.Add(Piece{Box: BoxAt(randomPoint(r), Inch/8+below(r, 7*Inch), Inch/8+below(r, 7*Inch)), Effects: 1 + below(r, Effect(15))})
	}
	return t
}

func TestDistancesReadAsPlayersWriteThem(t *testing.T) {
	for text, want := range map[string]Dist{`6`: 6 * Inch, `6"`: 6 * Inch, ` 2.5 in`: 5 * Inch / 2, "6”": 6 * Inch, "1 Inch": Inch} {
		var d Dist
		if err := d.UnmarshalText([]byte(text)); err != nil || d != want {
			t.Errorf("%q reads as %v (%v), want %v", text, d, err, want)
		}
	}
	for _, text := range []string{"", `"`, "six", "6cm", "NaN", "inf", "1e9"} {
		if err := new(Dist).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzADistanceSurvivesBeingWritten(f *testing.F) {
	for _, seed := range []string{`6"`, "0.001", "-3.25", "999.999", "0x1p3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var d, again Dist
		if d.UnmarshalText([]byte(text)) != nil {
			return
		}
		written, _ := d.MarshalText()
		if err := again.UnmarshalText(written); err != nil || again != d {
			t.Errorf("%d was written as %q, which reads as %d (%v)", d, written, again, err)
		}
	})
}

func TestEveryDirectionAgreesWithTrigonometry(t *testing.T) {
	for i := range 256 {
		a := Angle(i)
		sin, cos := math.Sincos(a.Degrees() * math.Pi / 180)
		p := Point{}.Step(a, 10*Inch)
		if !p.Within(at(10*cos, 10*sin), 3) {
			t.Errorf("a step at %v degrees ends at %v", a.Degrees(), p)
		}
		if got := (Point{}).Bearing(p); got != a {
			t.Errorf("the bearing of a step at %d is %d", a, got)
		}
		near(t, "a step seen along itself", p.Seen(a), at(10, 0))
	}
}

func TestAnArcIs45DegreesEitherSide(t *testing.T) {
	for p, want := range map[Point]bool{at(0, 5): true, at(5, 5): true, at(-5, 5): true, at(5.1, 5): false, at(0, -5): false} {
		if got := (Point{}).InArc(North, p); got != want {
			t.Errorf("InArc(%v) = %v", p, got)
		}
	}
}

func TestTheIndexMissesNoPiece(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		tb := randomTable(r)
		area, effects := Span(randomPoint(r), randomPoint(r)), 1+below(r, Effect(15))
		found := tb.Near(area, effects)
		for i, p := range tb.Pieces() {
			if has, listed := p.Effects&effects != 0, found&(1<<i) != 0; has && p.Overlaps(area) && !listed || !has && listed {
				t.Fatalf("piece %+v, area %v, effects %d: listed = %v", p, area, effects, listed)
			}
		}
	}
}

func TestOneSeesIntoAndOutOfARuinButNotThroughIt(t *testing.T) {
	tb := tableWith(Piece{Box: box(10, 10, 14, 14), Effects: BlocksSight})
	for _, c := range []struct {
		from, to Point
		want     bool
	}{{at(5, 12), at(12, 12), true}, {at(12, 12), at(20, 12), true}, {at(5, 12), at(20, 12), false}, {at(5, 14), at(20, 14), true}} {
		if got := tb.Sees(c.from, c.to); got != c.want {
			t.Errorf("Sees(%v, %v) = %v", c.from, c.to, got)
		}
	}
}

func TestCoverSheltersOnlyWhoIsInOrBehindIt(t *testing.T) {
	tb := tableWith(Piece{Box: box(10, 10, 11, 14), Effects: Cover})
	for name, c := range map[string]struct {
		from, to Point
		want     bool
	}{
		"inside":                 {at(2, 12), at(10.5, 12), true},
		"behind":                 {at(2, 12), at(13, 12), true},
		"half behind its corner": {at(2, 14.2), at(13, 14.2), true},
		"with his back to it":    {at(2, 12), at(9.5, 12), false},
		"shooting over his own":  {at(9.5, 12), at(20, 12), false},
	} {
		if got := tb.Covered(c.from, Base{c.to, Inch / 2}); got != c.want {
			t.Errorf("%s: covered = %v", name, got)
		}
	}
}

func TestDifficultGroundCostsDoubleButOnlyOnce(t *testing.T) {
	tb := tableWith(Piece{Box: box(6, 0, 8, 10), Effects: Difficult}, Piece{Box: box(7, 0, 9, 10), Effects: Difficult})
	r := tb.Walk(mover(5, 5, 9), at(40, 5))
	near(t, "the end", r.End(), at(11, 5))
	r = tb.Walk(mover(5, 5, 4), at(40, 5))
	near(t, "the end inside", r.End(), at(7.5, 5))
}

func TestAWalkTakesTheShorterWayRoundAWall(t *testing.T) {
	tb := tableWith(Piece{Box: box(10, 4, 11, 12), Effects: BlocksMove})
	r := tb.Walk(mover(8, 11, 20), at(13, 11))
	// The tape runs straight to a corner's circle, round that to the wall's end, and down again in the same way.
	tangent, turn := math.Sqrt(2*2+1*1-0.5*0.5), math.Atan2(1, 2)+math.Asin(0.5/math.Hypot(2, 1))
	if want := inches(2*(tangent+0.5*turn) + 1); !r.Arrived || abs(r.Cost-want) > Touch {
		t.Errorf("arrived = %v at a cost of %v, want %v", r.Arrived, r.Cost, want)
	}
}

func TestABaseFitsRoundACornerAndCanLeaveIt(t *testing.T) {
	tb, m := tableWith(Piece{Box: box(10, 4, 11, 12), Effects: BlocksMove}), mover(9.6, 12.4, 6)
	if !tb.Fits(m.Base) || tb.Fits(Base{at(9.7, 12.3), m.Radius}) {
		t.Error("a base must fit just where it is clear of the corner")
	}
	walk, dash := tb.Walk(m, at(9.5, 9)), tb.Dash(m, at(7, 12.4))
	if !walk.Arrived || !dash.Arrived {
		t.Errorf("the walk arrived: %v; the dash: %v", walk.Arrived, dash.Arrived)
	}
}

func TestAWalkSlipsBetweenEnemiesWhoLeaveItRoom(t *testing.T) {
	m := mover(5, 3, 20)
	m.Bars = []Base{{at(7, 6), Inch / 2}, {at(8.5, 4.5), Inch / 2}, {at(9.5, 3.5), Inch / 2}, {at(6, 7), Inch / 2}}
	if r := tableWith().Walk(m, at(12, 7)); !r.Arrived || r.Cost > inches(8.3) {
		t.Errorf("arrived = %v at a cost of %v", r.Arrived, r.Cost)
	}
}

func TestAChargeSkirtsDifficultGroundIfItMust(t *testing.T) {
	tb, target, m := tableWith(Piece{Box: box(7, 4, 10, 5.5), Effects: Difficult}), Base{at(13, 5), Inch / 2}, mover(5, 5, 8)
	m.Bars = []Base{target}
	if r := tb.Arrive(m, target); !r.Arrived {
		t.Error("the way round is under 8 inches, though the straight one costs 10")
	}
}

func TestAWalkCrossesFriendsAndGoesRoundEnemies(t *testing.T) {
	tb, other := tableWith(), []Base{{at(8, 5), Inch / 2}}
	m := mover(5, 5, 20)
	m.Crowd = other
	if r := tb.Walk(m, at(11, 5)); r.Cost != 6*Inch {
		t.Errorf("through a friend costs %v", r.Cost)
	}
	r := tb.Walk(m, at(8, 5))
	near(t, "a walk onto a friend", r.End(), at(7, 5))
	m.Crowd, m.Bars = nil, other
	if r := tb.Walk(m, at(11, 5)); !r.Arrived || r.Cost <= 6*Inch {
		t.Errorf("round an enemy: arrived = %v at a cost of %v", r.Arrived, r.Cost)
	}
}

func TestADashStopsAtWhatItMeets(t *testing.T) {
	tb := tableWith(Piece{Box: box(10, 0, 11, 10), Effects: BlocksMove})
	m := mover(5, 5, 12)
	m.Bars = []Base{{at(5, 9), Inch / 2}}
	for goal, want := range map[Point]Point{at(17, 5): at(9.5, 5), at(-7, 5): at(0.5, 5), at(5, 17): at(5, 8)} {
		r := tb.Dash(m, goal)
		near(t, "the end", r.End(), want)
	}
}

func TestAnApproachFindsAFreeSide(t *testing.T) {
	target := Base{at(10, 5), Inch / 2}
	m := mover(5, 5, 8)
	m.Bars, m.Crowd = []Base{target}, []Base{{at(9, 5), Inch / 2}}
	r := tableWith().Approach(m, target)
	if end := (Base{r.End(), m.Radius}); !r.Arrived || end.Gap(target) > Touch || end.Overlaps(m.Crowd[0]) {
		t.Errorf("arrived = %v at %v", r.Arrived, r.End())
	}
}

func TestNoMoveBreaksARule(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for round := range 20000 {
		tb := randomTable(r)
		m := &Mover{Base: Base{randomPoint(r), Inch / 2}, Reach: below(r, 18*Inch)}
		for range 12 {
			if b := (Base{m.At.Step(Angle(below(r, 256)), Inch+Touch+below(r, 8*Inch)), Inch / 2}); below(r, 2) == 0 {
				m.Bars = append(m.Bars, b)
			} else {
				m.Crowd = append(m.Crowd, b)
			}
		}
		if !tb.Fits(m.Base) {
			continue
		}
		goal := m.At.Step(Angle(below(r, 256)), below(r, 20*Inch))
		for _, route := range []Route{tb.Walk(m, goal), tb.Dash(m, goal)} {
			points, length := route.Points(), Dist(0)
			if points[0] != m.At || !tb.room(m, route.End()) {
				t.Fatalf("round %d: %v starts elsewhere, or ends without room", round, points)
			}
			thin := *m
			thin.Radius -= berth
			for i := 1; i < len(points); i++ {
				if length += points[i-1].To(points[i]); tb.blocked(&thin, points[i-1], points[i]) {
					t.Fatalf("round %d: %v passes through something", round, points)
				}
			}
			if length > m.Reach+Touch {
				t.Fatalf("round %d: went %v with a reach of %v", round, length, m.Reach)
			}
		}
	}
}

func TestNearestGivesUpWhenNothingWillDo(t *testing.T) {
	tb := tableWith()
	if _, ok := tb.Nearest(at(5, 5), func(Point) bool { return false }); ok {
		t.Error("found a point that was refused")
	}
	p, _ := tb.Nearest(at(5, 5), func(p Point) bool { return p.X >= 8*Inch })
	if !p.Within(at(8, 5), 2*Inch) {
		t.Errorf("nearest = %v", p)
	}
}
