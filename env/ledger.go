package env

import (
	"sync"
	"unsafe"

	"github.com/skirmish/skirmish/rules"
)

// eventExtra allows for an event's dice or path.
const eventExtra = 32

// A ledger adds up the memory that a batch's recordings take. Clones count in full, since each copies what they share
// at its first move.
type ledger struct {
	mu    sync.Mutex
	total int
}

// RecordedBytes returns about how much memory the games' recordings take.
func (b *Batch) RecordedBytes() int { return b.ledger.total }

// account brings a recorded game's entry up to date, and fails if Options.Afford refuses its growth.
func (b *Batch) account(g *slot) error {
	h := g.history
	size := cap(h.log.Events)*int(unsafe.Sizeof(rules.Event{})+eventExtra) + cap(h.actions)*int(unsafe.Sizeof(rules.Action{}))
	growth := size - g.accounted
	if growth == 0 {
		return nil
	}
	b.ledger.mu.Lock()
	defer b.ledger.mu.Unlock()
	g.accounted = size
	if b.ledger.total += growth; growth < 0 || b.options.Afford == nil {
		return nil
	}
	return b.options.Afford(b.ledger.total)
}
