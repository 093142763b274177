package encode

import (
	"iter"
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// set is a set of indexes up to 127. Picking models by sets takes none of the branches, unpredictable to a
// processor, that asking each in turn would.
type set struct{ low, high uint64 }

// only returns the set of one ID, which is empty for None.
func only(id rules.ID) set { return set{1 << uint8(id), 1 << uint8(id-64)} }

// upTo returns the indexes that are less than n.
func upTo(n int) set { return set{1<<uint(n) - 1, 1<<uint(max(n-64, 0)) - 1} }

func (s set) and(o set) set     { return set{s.low & o.low, s.high & o.high} }
func (s set) or(o set) set      { return set{s.low | o.low, s.high | o.high} }
func (s set) without(o set) set { return set{s.low &^ o.low, s.high &^ o.high} }
func (s set) len() int          { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// all yields the members in rising order.
func (s set) all() iter.Seq[int] {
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

// roll is a view's models, sorted into sets in one pass.
type roll struct {
	// seats is indexed by seat plus 1.
	seats                      [rules.MaxSeats + 1]set
	statuses                   [rules.Unknown + 1]set
	sentries, marked, hasMoved set
	// keys ranks each model by its squared distance from the origin.
	keys [rules.MaxModels + 1]int64
}

// call fills a zero roll.
func (r *roll) call(models []rules.Model, origin table.Point) {
	if vectors && len(models) >= lanes {
		callRoll(r, &models[0], len(models), origin)
	} else {
		r.callEach(models, origin)
	}
}

func (r *roll) callEach(models []rules.Model, origin table.Point) {
	for i := range models {
		m, one := &models[i], only(rules.ID(i))
		step := m.At.Sub(origin)
		r.keys[i] = keyOf(step.Dot(step), i)
		r.seats[m.Seat+1], r.statuses[m.Status] = r.seats[m.Seat+1].or(one), r.statuses[m.Status].or(one)
		if m.Has(rules.Sentry) {
			r.sentries = r.sentries.or(one)
		}
		if m.Has(rules.Target) {
			r.marked = r.marked.or(one)
		}
		if m.Has(rules.Moved) {
			r.hasMoved = r.hasMoved.or(one)
		}
	}
}

// of returns a seat's models. The referee has none.
func (r *roll) of(seat rules.Seat) set {
	if seat < rules.Nobody {
		return set{}
	}
	return r.seats[seat+1]
}

func (r *roll) down() set    { return r.statuses[rules.KnockedDown].or(r.statuses[rules.Stunned]) }
func (r *roll) onTable() set { return r.statuses[rules.Standing].or(r.down()) }
