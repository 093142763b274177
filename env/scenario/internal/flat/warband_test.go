package flat

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
)

func TestASharedBookGivesEveryPairingItsOwnKinEvenWhenFull(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	n := func() int8 { return int8(1 + r.IntN(6)) }
	var models []rules.Model
	for range 20 {
		card := &rules.Card{Profile: rules.Profile{M: n(), WS: n(), S: n(), T: n(), I: n(), A: n()}, Save: 1 + n(), Melee: []rules.Weapon{{}}}
		for range 4 {
			models = append(models, rules.Model{Card: card, Conditions: rules.Condition(r.Uint32())})
		}
	}
	var book matchUpCache
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			var room [TargetSlots]matchUp
			for pair := range len(models) * len(models) {
				self, other := &models[pair/len(models)], pair%len(models)
				if got, want := *book.lookUp(self, models, []int64{scan.KeyOf(0, other)}, &room)[0], matchUpOf(self, &models[other]); got != want {
					t.Errorf("pairing %d has kin %v, want %v", pair, got, want)
					return
				}
			}
		})
	}
	readers.Wait()
}
