package scan

import (
	"iter"
	"math/bits"

	"github.com/skirmish/skirmish/rules"
)

// Set is a set of indexes up to 127. It does not follow later changes to the models that it was picked from.
type Set struct{ low, high uint64 }

// Only returns the set of one ID, which is empty for None.
func Only(id rules.ID) Set { return Set{1 << uint8(id), 1 << uint8(id-64)} }

// UpTo returns the indexes that are less than n.
func UpTo(n int) Set { return Set{1<<uint(n) - 1, 1<<uint(max(n-64, 0)) - 1} }

func (s Set) And(o Set) Set     { return Set{s.low & o.low, s.high & o.high} }
func (s Set) Or(o Set) Set      { return Set{s.low | o.low, s.high | o.high} }
func (s Set) Without(o Set) Set { return Set{s.low &^ o.low, s.high &^ o.high} }
func (s Set) Len() int          { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// All yields the members in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for word, next, first := s.low, s.high, 0; word|next != 0; word &= word - 1 {
			if word == 0 {
				word, next, first = next, 0, 64
			}
			if !yield(first + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
