package scan

import (
	"math/rand/v2"
	"testing"

	"github.com/skirmish/skirmish/rules/table"
)

func TestASightingIsThatOfEachPointInTurn(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		f, unit := Frame{anywhere(r), table.Angle(r.Uint32())}, []int{InQuarters, InHalves}[r.IntN(2)]
		var got Sighting
		for i := range got.At {
			got.At[i], got.Gap[i] = anywhere(r), table.Dist(r.IntN(2048))
		}
		want := got
		f.Sight(&got, sightingSize, unit)
		if f.sightEach(&want, sightingSize, unit); got != want {
			t.Fatalf("from %v, the sighting is\n%v, want\n%v", f, got, want)
		}
	}
}
