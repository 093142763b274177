package entities

// A memo keeps what has been worked out for some keys. Its entries lie in the order that they came, so the few that a
// batch of games is using share a few pages.
type memo[K comparable, V any] struct {
	// slots has 1 plus the place of an entry, or 0. Its length is a power of two, and at most half is ever in use.
	slots   []uint16
	entries []memoEntry[K, V]
}

type memoEntry[K comparable, V any] struct {
	key   K
	value V
}

// golden mixes a key's bits into the top of a word.
const golden = 0x9e3779b97f4a7c15

func newMemo[K comparable, V any](size int) memo[K, V] {
	return memo[K, V]{make([]uint16, 2*size), make([]memoEntry[K, V], 0, size)}
}

// find returns the value of a key, or nil. Only the top 16 bits of its hash count.
func (m *memo[K, V]) find(key K, hash uint64) *V {
	for i := int(hash >> 48); ; i++ {
		place := m.slots[i&(len(m.slots)-1)]
		if place == 0 {
			return nil
		} else if entry := &m.entries[place-1]; entry.key == key {
			return &entry.value
		}
	}
}

// add returns the zero value of a new key, to fill in. A memo that is full first forgets everything.
func (m *memo[K, V]) add(key K, hash uint64) *V {
	if len(m.entries) == cap(m.entries) {
		m.forget()
	}
	i := int(hash >> 48)
	for m.slots[i&(len(m.slots)-1)] != 0 {
		i++
	}
	m.entries = append(m.entries, memoEntry[K, V]{key: key})
	m.slots[i&(len(m.slots)-1)] = uint16(len(m.entries))
	return &m.entries[len(m.entries)-1].value
}

func (m *memo[K, V]) forget() {
	clear(m.slots)
	m.entries = m.entries[:0]
}
