package table

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// onGrid rounds to half inches half the time, so that lines often graze corners and run along walls.
func onGrid(r *rand.Rand, p Point) Point {
	if r.IntN(2) == 0 {
		return Point{p.X &^ (Inch/2 - 1), p.Y &^ (Inch/2 - 1)}
	}
	return p
}

func around(r *rand.Rand, p Point, d Dist) Point {
	return onGrid(r, p.Add(Point{below(r, 2*d) - d, below(r, 2*d) - d}))
}

func griddedTable(r *rand.Rand, side Dist) *Table {
	t := new(Table)
	t.Clear(side, side)
	for range below(r, MaxPieces+1) {
		corner := onGrid(r, Point{below(r, side), below(r, side)})
		t.Add(Piece{Box: Box{corner, corner.Add(Point{Inch/2 + below(r, Dist(12))*Inch/2, Inch/2 + below(r, Dist(8))*Inch/2})}, Effects: 1 + below(r, Effect(15))})
	}
	return t
}

func crowdedMover(r *rand.Rand, spread Dist) *Mover {
	m := &Mover{Base: Base{around(r, at(24, 24), 20*Inch), Inch / 2}, Reach: 4*Inch + below(r, 8*Inch)}
	for range below(r, 19) {
		m.Bars = append(m.Bars, Base{around(r, m.At, spread), Inch/2 + below(r, Dist(2))*Inch/8})
	}
	return m
}

func TestArriveGetsThereWheneverApproachDoes(t *testing.T) {
	r, arrived := rand.New(rand.NewPCG(3, 4)), map[bool]int{}
	for range 4000 {
		table, m := griddedTable(r, 48*Inch), crowdedMover(r, 5*Inch)
		target := Base{around(r, m.At, 6*Inch), Inch / 2}
		m.Bars = append(m.Bars, target)
		got, want := table.Arrive(m, target), table.Approach(m, target)
		if want.Arrived && !got.Arrived || got.Arrived && got.Cost > m.Reach || table.CanArrive(m, target) != got.Arrived {
			t.Fatalf("Arrive = %v, and Approach = %v", got, want)
		}
		arrived[got.Arrived]++
	}
	if min(arrived[true], arrived[false]) < 500 {
		t.Errorf("too few routes of one kind: %v", arrived)
	}
}

func TestBlockerFindsTheFirstObstacleThatAPlainSweepDoes(t *testing.T) {
	r, blocked := rand.New(rand.NewPCG(7, 8)), map[bool]int{}
	for range 500 {
		table, m := griddedTable(r, 48*Inch), crowdedMover(r, 5*Inch)
		for range 100 {
			p := around(r, m.At, 4*Inch)
			q := around(r, p, 1+below(r, 6*Inch)>>r.IntN(14))
			want := slices.IndexFunc(table.Pieces(), func(piece Piece) bool {
				return piece.Effects&BlocksMove != 0 && piece.swept(p, q, m.Radius)
			})
			if bar := slices.IndexFunc(m.Bars, func(b Base) bool { return m.ring(b).Crosses(p, q) }); want < 0 && bar >= 0 {
				want = MaxPieces + bar
			}
			if got := table.blocker(m, p, q, p.To(q)); got != want {
				t.Fatalf("from %d to %d, blocker = %d, want %d", p, q, got, want)
			}
			blocked[want >= 0]++
		}
	}
	if min(blocked[true], blocked[false]) < 5000 {
		t.Errorf("too few lines of one kind: %v", blocked)
	}
}

func TestMayJoinRulesOutNoExposedTangent(t *testing.T) {
	r, joins := rand.New(rand.NewPCG(9, 10)), map[bool]int{}
	draw := func() *pivot {
		sign := func() int8 { return int8(2*r.IntN(2) - 1) }
		spread := 1 + 40*Inch>>r.IntN(14)
		return &pivot{at: around(r, Point{}, spread), radius: below(r, Dist(4)) * Inch / 2 * Dist(sign()), way: Point{Dist(sign()), Dist(sign())}}
	}
	for range 200000 {
		from, to := draw(), draw()
		may := from.mayJoin([]pivot{*to}) != 0
		if heading, ok := from.tangent(to); !may && ok && from.exposed(heading) && to.exposed(heading) {
			t.Fatalf("%+v is ruled out from %+v", to, from)
		}
		joins[may]++
	}
	if min(joins[true], joins[false]) < 20000 {
		t.Errorf("too few pairs of one kind: %v", joins)
	}
}

func TestNothingBlocksAnArcThatTheSearchLeavesUntested(t *testing.T) {
	r, spared := rand.New(rand.NewPCG(11, 12)), 0
	for range 3000 {
		table, m := griddedTable(r, 48*Inch), crowdedMover(r, 8*Inch)
		m.Radius = Inch / 2 * below(r, Dist(4))
		s := search{table: table, mover: m}
		s.begin(Base{At: around(r, m.At, 12*Inch)}, unreached)
		s.run()
		for _, from := range s.stops[1:s.nStops] {
			round := &s.pivots[from.pivot]
			for i := range s.pivots[:s.nPivots] {
				heading, ok := round.leave(from.heading, &s.pivots[i])
				if !ok {
					continue
				}
				points, p := round.wrap(nil, from.heading, heading), from.at
				if !round.keepsClear(from.heading, heading, len(points)) || !s.alone(round) {
					continue
				}
				for _, q := range points {
					if spared++; table.blocked(m, p, q) || !table.Bounds().Grow(-m.Radius).Holds(q) {
						t.Fatalf("the arc round %+v is blocked from %d to %d", round, p, q)
					}
					p = q
				}
			}
		}
	}
	if spared < 5000 {
		t.Errorf("only %d lines were spared", spared)
	}
}
