package scan

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules/table"
)

func TestSeesEachAndSightedAgreeWithSees(t *testing.T) {
	r, count := rand.New(rand.NewPCG(5, 6)), map[bool]int{}
	var laid Targets
	var ground table.Table
	for range 3000 {
		side := 12*table.Inch + table.Dist(r.IntN(int(table.MaxSide-12*table.Inch)))
		// Half lie on a grid, so that lines often graze corners and run along walls.
		place := func() table.Point {
			fine := table.Dist(r.IntN(2)) * (table.Inch/2 - 1)
			return table.Point{X: table.Dist(r.IntN(int(side))) &^ fine, Y: table.Dist(r.IntN(int(side))) &^ fine}
		}
		ground.Clear(side, side)
		for range r.IntN(table.MaxPieces + 1) {
			corner, size := place(), table.Point{X: table.Inches(1+r.IntN(12)) / 2, Y: table.Inches(1+r.IntN(8)) / 2}
			ground.Add(table.Piece{Box: table.Span(corner, corner.Add(size)), Effects: table.Effect(1 + r.IntN(15))})
		}
		p, targets := place(), make([]table.Point, r.IntN(MaxTargets+1))
		for i := range targets {
			if targets[i] = place(); r.IntN(20) == 0 {
				targets[i] = p
			}
		}
		var seen []bool
		for some := range slices.Chunk(targets, lanes) {
			var eight [lanes]table.Point
			set := SeesEach(&ground, p, &eight, copy(eight[:], some))
			for range some {
				seen, set = append(seen, set&1 != 0), set>>1
			}
			if set != 0 {
				t.Fatalf("more than %d targets are seen", len(some))
			}
		}
		laid.Clear()
		among, want := r.Uint32()>>r.IntN(32), uint32(0)
		for i, q := range targets {
			if count[seen[i]]++; seen[i] != ground.Sees(p, q) || seen[i] != ground.Sees(q, p) {
				t.Fatalf("from %v, %v is seen: %v", p, q, seen[i])
			}
			if laid.Add(q); seen[i] {
				want |= among & (1 << i)
			}
		}
		if got := Sighted(&ground, p, &laid, among); got != want {
			t.Fatalf("from %v, %b are sighted, not %b", p, got, want)
		}
	}
	if min(count[true], count[false]) < 5000 {
		t.Errorf("too few lines of one kind: %v", count)
	}
}
