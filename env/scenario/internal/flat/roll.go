package flat

import (
	"iter"
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Set is a set of indexes up to 127. Picking models by sets takes none of the branches, unpredictable to a
// processor, that asking each in turn would.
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

// roll is a view's models, sorted into sets in one pass.
type roll struct {
	// seats is indexed by seat plus 1.
	seats    [rules.MaxSeats + 1]Set
	Statuses [rules.Unknown + 1]Set
	// Marked holds the models in the first of the scenario's own conditions.
	Marked, HasMoved Set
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
		m, one := &models[i], Only(rules.ID(i))
		step := m.At.Sub(origin)
		r.keys[i] = KeyOf(step.Dot(step), i)
		r.seats[m.Seat+1], r.Statuses[m.Status] = r.seats[m.Seat+1].Or(one), r.Statuses[m.Status].Or(one)
		if m.Has(rules.OwnCondition) {
			r.Marked = r.Marked.Or(one)
		}
		if m.Has(rules.Moved) {
			r.HasMoved = r.HasMoved.Or(one)
		}
	}
}

// Of returns a seat's models. The referee has none.
func (r *roll) Of(seat rules.Seat) Set {
	if seat < rules.Nobody {
		return Set{}
	}
	return r.seats[seat+1]
}

func (r *roll) down() Set    { return r.Statuses[rules.KnockedDown].Or(r.Statuses[rules.Stunned]) }
func (r *roll) OnTable() Set { return r.Statuses[rules.Standing].Or(r.down()) }
