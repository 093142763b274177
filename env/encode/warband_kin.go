package encode

import (
	"sync/atomic"
	"unsafe"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// alike holds the conditions that change a profile, a save or the odds in melee.
const alike = rules.Dazed | rules.Unarmoured | rules.Charged | rules.Afraid

// pairing is all that a kin depends on. Without an actor, own is nil.
type pairing struct {
	own, other                     *rules.Card
	ownConditions, otherConditions rules.Condition
}

// kin is the part of a target's row that follows from its card and the actor's, wherever they stand.
type kin struct {
	reach         table.Dist
	odds, against int8
	// profile ends the row. It has a gap for the wounds that are left.
	profile [9]int8
}

func kinOf(self, m *rules.Model) kin {
	p := m.Stats()
	k := kin{reach: m.ChargeReach(), profile: [...]int8{
		flag(m.Is(rules.Leader)), flag(m.Is(rules.Hero)), flag(m.Is(rules.CausesFear)),
		stat(p.M), stat(p.WS), stat(p.T), 0, stat(p.I), missileRange(m),
	}}
	if self != nil {
		k.odds, k.against = wounds(self.MeleeOdds(m)), wounds(m.MeleeOdds(self))
	}
	return k
}

// kinBook remembers the first pairings that an encoder meets, which for fixed forces is nearly all that it ever
// will. An entry is written once, so goroutines share the book without a lock.
type kinBook [1 << bookBits]struct {
	state atomic.Uint32
	kin   kin
	pairing
}

const (
	bookBits = 10
	// bookTries is how many entries a pairing may be in.
	bookTries = 3
)

// The states of an entry.
const (
	blank = iota
	claimed
	written
)

// lookUp returns kinOf(self, m), or nil if the book has no room for it.
func (b *kinBook) lookUp(p pairing, self, m *rules.Model) *kin {
	const golden = 0x9e3779b97f4a7c15
	// A card's address only picks the entry. The entry keeps the card alive, so no other can take that address.
	hash := uint64(uintptr(unsafe.Pointer(p.own))+uintptr(p.ownConditions)) * golden
	hash = (hash ^ uint64(uintptr(unsafe.Pointer(p.other))) ^ uint64(p.otherConditions)<<32) * golden
	for try := range uint64(bookTries) {
		e := &b[(hash>>(64-bookBits)+try)%uint64(len(b))]
		switch state := e.state.Load(); {
		case state == written && e.pairing == p:
			return &e.kin
		case state == blank && e.state.CompareAndSwap(blank, claimed):
			e.pairing, e.kin = p, kinOf(self, m)
			e.state.Store(written)
			return &e.kin
		}
	}
	return nil
}
