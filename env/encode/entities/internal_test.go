package entities

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func anyPoint(rng *rand.Rand, side table.Dist) table.Point {
	return table.Point{X: table.Dist(rng.IntN(int(side) + 1)), Y: table.Dist(rng.IntN(int(side) + 1))}
}

func TestAPointIsFoundInAnyZoneThatHasRoom(t *testing.T) {
	const side = 48 * table.Inch
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		z := rules.Zone{Area: table.Span(anyPoint(rng, side), anyPoint(rng, side))}
		switch rng.IntN(3) {
		case 0:
			z.Hole = table.Span(anyPoint(rng, side), anyPoint(rng, side))
		case 1:
			z.Hole = z.Area.Grow(-table.Dist(rng.IntN(3)) * table.Inch)
		}
		if rng.IntN(2) == 0 {
			z.Circle = table.Base{At: anyPoint(rng, side), Radius: table.Dist(1 + rng.IntN(int(side/2)))}
		}
		held := 0
		for range 200 {
			held += one(z.Holds(anyPoint(rng, side)))
		}
		if p := within(&z, anyPoint(rng, side)); !z.Holds(p) && (held > 2 || z.Circle.Radius == 0 && z.Holds(z.Area.Min)) {
			t.Fatalf("%+v does not hold %v", z, p)
		}
	}
}

func TestScalesRiseAndStayInRange(t *testing.T) {
	for name, scale := range map[string]func(int) int8{
		"Length": func(n int) int8 { return Length(table.Dist(n) * 64) },
		"Change": func(n int) int8 { return Change(table.Dist(n) * 64) },
		"Count":  Count,
		"harm":   func(n int) int8 { return harm(int32(n)) },
	} {
		for n := range 20000 {
			if scale(n) > scale(n+1) || scale(0) != 0 || scale(20000) != full {
				t.Fatalf("%s gives %d for %d, and then %d", name, scale(n), n, scale(n+1))
			}
		}
	}
}

func TestAMemoGivesWhatWasAddedUntilItIsFull(t *testing.T) {
	const size = 64
	rng, m, want := rand.New(rand.NewPCG(5, 6)), newMemo[uint64, int](size), map[uint64]int{}
	for i := 1; i < 5000; i++ {
		key := rng.Uint64N(2 * size)
		hash := key / 4 * golden // so that keys collide
		if got := m.find(key, hash); got != nil && *got != want[key] || got == nil && want[key] != 0 {
			t.Fatalf("key %d has %v, not %d", key, got, want[key])
		} else if got == nil {
			if len(want) == size {
				clear(want)
			}
			*m.add(key, hash), want[key] = i, i
		}
	}
}

func TestTheLowestKeysAreThoseThatSortingPutsFirst(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		keys := make([]int64, rng.IntN(maxListed+1))
		for i := range keys {
			keys[i] = rng.Int64N(20)<<8 | int64(i)
		}
		want, n := slices.Sorted(slices.Values(keys)), rng.IntN(len(keys)+1)
		putLowestFirst(keys, n)
		if slices.Sort(keys[:n]); !slices.Equal(keys[:n], want[:n]) {
			t.Fatalf("the lowest %d are %v, not %v", n, want[:n], keys[:n])
		}
	}
}
