package flat

import (
	"sync/atomic"
	"unsafe"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// matchUp is the part of an observation that follows from a model's card and the actor's, wherever they stand.
// Its profiles lack the wounds that are left.
type matchUp struct {
	reach table.Dist
	// odds are the actor's in melee, and then the model's.
	odds    [2]int8
	profile profile
	own     ownProfile
}

func matchUpOf(self, m *rules.Model) matchUp {
	p, steady, plain := m.Stats(), *m, rules.Weapon{Range: table.Inch}
	steady.Stride = 0 // it is no part of a kind
	leader, hero, fear := Flag(m.Is(rules.Leader)), Flag(m.Is(rules.Hero)), Flag(m.Is(rules.CausesFear))
	k := matchUp{
		reach:   steady.ChargeReach(),
		profile: profile{leader, hero, fear, Stat(p.M), Stat(p.WS), Stat(p.T), 0, Stat(p.I), MissileRange(m)},
		own: ownProfile{
			Stat(p.M), Stat(p.WS), Stat(p.BS), Stat(p.S), Stat(p.T), 0, Stat(p.I), Stat(p.A), Stat(p.Ld),
			Stat(int8(rules.NoSave - warband.SaveNeed(m, &plain, 3))), MissileRange(m), leader, hero, Flag(m.Is(rules.Animal)), fear,
		},
	}
	if self != nil {
		k.odds = [2]int8{Wounds(RoughMelee(self, m)), Wounds(RoughMelee(m, self))}
	}
	return k
}

// kind is all of a model that a match-up depends on: the address of its card and, in the bits that no address uses,
// the conditions that change a profile, a save or the odds in melee. It is 0 for no model.
type kind = uint64

func kindOf(m *rules.Model) kind {
	const telling = rules.Dazed | rules.Unarmoured | rules.Charged | rules.Afraid
	if m == nil {
		return 0
	}
	return kind(uintptr(unsafe.Pointer(m.Card))) | kind(m.Conditions&telling)*(1<<52/kind(rules.Dazed))
}

// matchUpCache remembers the first pairs of kinds that an encoder meets, which for fixed forces is nearly all that it
// ever will. An entry is written once, so goroutines share the cache without a lock.
type matchUpCache [1 << cacheBits]struct {
	// other is blank, then claimed, and at last a kind.
	other atomic.Uint64
	own   kind
	matchUp
	// cards keeps them alive, so that no other can take their addresses.
	cards [2]*rules.Card
}

const (
	cacheBits = 10
	// cacheTries is how many entries a pair may be in.
	cacheTries     = 3
	blank, claimed = 0, 1
)

func firstEntry(own, other kind) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return (own*golden ^ other) * golden >> (64 - cacheBits)
}

// usual returns a pair's match-up if it is in the first entry that it may be in, and else nil.
func (c *matchUpCache) usual(own, other kind) *matchUp {
	if e := &c[firstEntry(own, other)]; e.other.Load() == other && e.own == own {
		return &e.matchUp
	}
	return nil
}

// of returns a model's match-up with an actor, who may be nil. If others have taken all its entries, it is worked out in room.
func (c *matchUpCache) of(self, m *rules.Model, room *matchUp) *matchUp {
	own, other := kindOf(self), kindOf(m)
	for try := range uint64(cacheTries) {
		e := &c[(firstEntry(own, other)+try)%uint64(len(c))]
		switch held := e.other.Load(); {
		case held == other && e.own == own:
			return &e.matchUp
		case held == blank && e.other.CompareAndSwap(blank, claimed):
			if e.own, e.matchUp, e.cards[0] = own, matchUpOf(self, m), m.Card; self != nil {
				e.cards[1] = self.Card
			}
			e.other.Store(other)
			return &e.matchUp
		}
	}
	*room = matchUpOf(self, m)
	return room
}
