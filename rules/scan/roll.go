package scan

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Roll is a view's models, sorted into sets in one pass.
type Roll struct {
	// seats is indexed by seat plus 1.
	seats    [rules.MaxSeats + 1]Set
	Statuses [rules.Unknown + 1]Set
	// Marked holds the models in the first of the scenario's own conditions.
	Marked, HasMoved Set
	// Keys ranks each model by its squared distance from the origin.
	Keys [rules.MaxModels + 1]int64
}

// Call fills a zero roll.
func (r *Roll) Call(models []rules.Model, origin table.Point) {
	if _ = r.Keys[:len(models)]; vectors && len(models) >= lanes {
		callRoll(r, &models[0], len(models), origin)
	} else {
		r.callEach(models, origin)
	}
}

func (r *Roll) callEach(models []rules.Model, origin table.Point) {
	for i := range models {
		m, one := &models[i], Only(rules.ID(i))
		step := m.At.Sub(origin)
		r.Keys[i] = KeyOf(step.Dot(step), i)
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
func (r *Roll) Of(seat rules.Seat) Set {
	if seat < rules.Nobody {
		return Set{}
	}
	return r.seats[seat+1]
}

func (r *Roll) Down() Set    { return r.Statuses[rules.KnockedDown].Or(r.Statuses[rules.Stunned]) }
func (r *Roll) OnTable() Set { return r.Statuses[rules.Standing].Or(r.Down()) }

// KeyPieces ranks each piece of terrain by the squared distance to its nearest point, and returns those that may be
// within some range.
func KeyPieces(keys *[table.MaxPieces]int64, t *table.Table, origin table.Point, within table.Dist) Set {
	near := t.Near(table.Box{Min: origin, Max: origin}.Grow(within), ^table.Effect(0))
	if pieces := t.Pieces(); vectors {
		keyFours(keys, (*[table.MaxPieces]table.Piece)(pieces[:table.MaxPieces]), len(pieces), origin)
	} else {
		keyEach(keys, pieces, near, origin)
	}
	return Set{low: uint64(near)}
}

func keyEach(keys *[table.MaxPieces]int64, pieces []table.Piece, some table.Set, origin table.Point) {
	for some != 0 {
		i := some.Pop()
		step := pieces[i].Clamp(origin).Sub(origin)
		keys[i] = KeyOf(step.Dot(step), i)
	}
}
