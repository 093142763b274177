package scan

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
)

func TestARankTakesTheNearestInOrderWithTiesToTheLowerIndex(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var keys [rules.MaxModels + 1]int64
		var distances [len(keys)]int64
		var first, second Set
		var want []int
		for i := range rules.MaxModels {
			distances[i] = r.Int64N(1 << r.IntN(40))
			keys[i] = KeyOf(distances[i], i)
		}
		for _, i := range r.Perm(rules.MaxModels)[:r.IntN(20)] {
			if want = append(want, i); r.IntN(2) == 0 {
				first = first.Or(Only(rules.ID(i)))
			} else {
				second = second.Or(Only(rules.ID(i)))
			}
		}
		slices.SortFunc(want, func(a, b int) int { return int(distances[a]-distances[b])*len(keys) + a - b })
		limit := 1 + r.IntN(lanes)
		want = want[:min(limit, len(want))]

		var taken, offered Rank
		taken.Take(limit, keys[:], first)
		taken.Take(limit, keys[:], second)
		plain := Rank{N: len(want)}
		insertEach((*[lanes]int64)(plain.keys[:]), keys[:], first.Or(second))
		for i := range first.Or(second).All() {
			offered.Offer(limit, distances[i], i)
		}
		for _, ranked := range []*Rank{&taken, &offered, &plain} {
			var got []int
			for place := range ranked.N {
				got = append(got, ranked.Index(place))
			}
			if !slices.Equal(got, want) {
				t.Fatalf("the nearest are %v, want %v", got, want)
			}
		}
	}
}
