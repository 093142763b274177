package scan

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAMaskOfAnyLengthMarksTheKindsThatAreNotZeroAndNothingBeyond(t *testing.T) {
	const untouched = 9
	r := rand.New(rand.NewPCG(1, 2))
	for n := range 200 {
		menu := make([]rules.Action, n)
		got, want := slices.Repeat([]uint8{untouched}, n+lanes), slices.Repeat([]uint8{untouched}, n+lanes)
		for i := range menu {
			want[i] = uint8(r.IntN(2))
			menu[i] = rules.Action{
				Kind: rules.Kind(want[i]) * rules.Kind(1+r.IntN(255)), Target: rules.None,
				To: table.Point{X: table.Dist(r.Int32()), Y: table.Dist(r.Int32())},
			}
		}
		if Mask(got, menu); !slices.Equal(got, want) {
			t.Fatalf("the mask of %d actions is %v, want %v", n, got, want)
		}
	}
}

func TestAFanHoldsAStepOnEachHeading(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for round := range 5000 {
		f, d := Frame{anywhere(r), table.Angle(round)}, table.Dist(r.IntN(2*longestFan>>r.IntN(12)))
		var got, plain, want [Headings]rules.Action
		for h := range want {
			want[h] = going(rules.Run, f.Toward(h, d))
		}
		f.Fan(&got, rules.Run, d)
		if f.fanEach(&plain, rules.Run, d); got != want || plain != want {
			t.Fatalf("from %v, the fans of %v are\n%v and\n%v, want\n%v", f, d, got, plain, want)
		}
	}
}
