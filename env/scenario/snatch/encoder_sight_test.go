package snatch

import (
	"math/rand/v2"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestSightlinesAndCoverAgreeWithTheTable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 4000 {
		// A coarse grid makes lines graze corners and run along sides.
		grain := [...]table.Dist{1, 2 * table.Inch}[trial%2]
		upTo := func(d table.Dist) table.Point {
			return table.Point{X: grain * table.Dist(rng.IntN(int(d/grain))), Y: grain * table.Dist(rng.IntN(int(d/grain)))}
		}
		var field table.Table
		field.Clear(40*table.Inch, 40*table.Inch)
		for range 6 {
			corner := upTo(30 * table.Inch)
			field.Add(table.Piece{
				Box:  table.Span(corner, corner.Add(upTo(10*table.Inch)).Add(table.Point{X: grain, Y: grain})),
				Kind: [...]table.Kind{table.Woods, table.Ruin}[rng.IntN(2)], Effects: table.Effect(rng.IntN(16)), Save: int8(rng.IntN(7)),
			})
		}
		var s sightlines
		s.begin(&field)
		corner, to := upTo(34*table.Inch).Sub(table.Point{X: 4 * table.Inch, Y: 4 * table.Inch}), upTo(40*table.Inch)
		for range 1 + rng.IntN(toAttack) {
			s.add(corner.Add(upTo(14 * table.Inch)))
		}
		hidden, b := s.trace(to, 1<<s.n-1), battle{v: &rules.View{Table: &field}}
		for i, p := range s.places[:s.n] {
			if sees := field.SeesThroughWoods(p, to); sees != (hidden&(1<<i) == 0) {
				t.Fatalf("from %v to %v among %v, the table says that sight is %v", p, to, field.Pieces(), sees)
			}
			if got, want := b.coverAt(p), field.CoverSave(p, table.Base{At: p}); got != want {
				t.Fatalf("cover at %v among %v = %d, want %d", p, field.Pieces(), got, want)
			}
		}
	}
}

func TestADivisorIsExactOnTheLargestTable(t *testing.T) {
	for d := table.Inch; d < 200*table.Inch; d += 499 {
		for n := 0; n < 1<<25; n += 1000 * int(d) {
			if by := divisorOf(d); by.into(n) != n/int(d) || by.into(n+int(d)-1) != n/int(d) {
				t.Fatalf("dividing %d or %d by %d goes wrong", n, n+int(d)-1, d)
			}
		}
	}
}
