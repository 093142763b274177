package flat

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/skirmish/skirmish/rules"
)

func TestASharedCacheGivesEveryPairItsOwnMatchUpEvenWhenFull(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	n := func() int8 { return int8(1 + r.IntN(6)) }
	var models []rules.Model
	for range 20 {
		card := &rules.Card{Profile: rules.Profile{M: n(), WS: n(), S: n(), T: n(), I: n(), A: n()}, Save: 1 + n(), Melee: []rules.Weapon{{}}}
		for range 4 {
			models = append(models, rules.Model{Card: card, Conditions: rules.Condition(r.Uint32())})
		}
	}
	var cache matchUpCache
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			var room matchUp
			for pair := range len(models) * len(models) {
				self, other := &models[pair/len(models)], &models[pair%len(models)]
				usual := cache.usual(kindOf(self), kindOf(other))
				if got, want := *cache.of(self, other, &room), matchUpOf(self, other); got != want || usual != nil && *usual != want {
					t.Errorf("pair %d has match-up %v, want %v", pair, got, want)
					return
				}
			}
		})
	}
	readers.Wait()
}
