package scan

import (
	"math/rand/v2"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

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
