package flat

import (
	"sync/atomic"
	"unsafe"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// alike holds the conditions that change a profile, a save or the odds in melee.
const alike = rules.Dazed | rules.Unarmoured | rules.Charged | rules.Afraid

// pairing is all that a kin depends on. Without an actor, own is nil.
type pairing struct {
	own, other                     *rules.Card
	ownConditions, otherConditions rules.Condition
}

// matchUp is the part of a target's row that follows from its card and the actor's, wherever they stand.
type matchUp struct {
	reach         table.Dist
	odds, against int8
	// profile lacks the wounds that are left.
	profile profile
}

func matchUpOf(self, m *rules.Model) matchUp {
	p, steady := m.Stats(), *m
	steady.Stride = 0 // it is no part of a pairing
	k := matchUp{reach: steady.ChargeReach(), profile: profile{
		Flag(m.Is(rules.Leader)), Flag(m.Is(rules.Hero)), Flag(m.Is(rules.CausesFear)),
		Stat(p.M), Stat(p.WS), Stat(p.T), 0, Stat(p.I), MissileRange(m),
	}}
	if self != nil {
		k.odds, k.against = Wounds(RoughMelee(self, m)), Wounds(RoughMelee(m, self))
	}
	return k
}

// matchUpCache remembers the first pairings that an encoder meets, which for fixed forces is nearly all that it ever
// will. An entry is written once, so goroutines share the book without a lock.
type matchUpCache [1 << bookBits]struct {
	state atomic.Uint32
	kin   matchUp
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

// lookUp returns the kin of each ranked model. Those that the book has no entry for are worked out in room.
func (b *matchUpCache) lookUp(self *rules.Model, models []rules.Model, ranked []int64, room *[TargetSlots]matchUp) (kins [TargetSlots]*matchUp) {
	// A card's address only picks the entry. The entry keeps the card alive, so no other can take that address.
	const golden = 0x9e3779b97f4a7c15
	var p pairing
	if self != nil {
		p.own, p.ownConditions = self.Card, self.Conditions&alike
	}
	own := (uint64(uintptr(unsafe.Pointer(p.own))) ^ uint64(p.ownConditions)<<32) * golden
	for slot, key := range ranked {
		m := &models[scan.IndexOf(key)]
		p.other, p.otherConditions = m.Card, m.Conditions&alike
		first := (own ^ uint64(uintptr(unsafe.Pointer(p.other))) ^ uint64(p.otherConditions)<<32) * golden >> (64 - bookBits)
		if e := &b[first]; e.state.Load() == written && e.pairing == p {
			kins[slot] = &e.kin
		} else if kins[slot] = b.find(first, p, self, m); kins[slot] == nil {
			room[slot] = matchUpOf(self, m)
			kins[slot] = &room[slot]
		}
	}
	return kins
}

// find returns a pairing's kin from one of the entries that it may be in, filling a blank one if need be. It returns
// nil if others have taken them all.
func (b *matchUpCache) find(first uint64, p pairing, self, m *rules.Model) *matchUp {
	for try := range uint64(bookTries) {
		e := &b[(first+try)%uint64(len(b))]
		switch state := e.state.Load(); {
		case state == written && e.pairing == p:
			return &e.kin
		case state == blank && e.state.CompareAndSwap(blank, claimed):
			e.pairing, e.kin = p, matchUpOf(self, m)
			e.state.Store(written)
			return &e.kin
		}
	}
	return nil
}
