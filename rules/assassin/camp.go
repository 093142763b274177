package assassin

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	forestDepth = 3 * table.Inch
	// tentMargin is how near a table edge a tent may stand.
	tentMargin  = 7 * table.Inch
	generalTent = 3 * table.Inch
	troopTent   = 3 * table.Inch / 2
	// leastSide is the published table, which just holds the camp with walkways wider than a base.
	leastSide = 24 * table.Inch
	// widestCamp keeps the camp together on a larger table.
	widestCamp = 16 * table.Inch
	// edgeDepth is how far in from an edge a base may reach and still be at that edge.
	edgeDepth = 3 * table.Inch / 2
)

// undergrowth is what grows between the forest's edge and the camp.
var undergrowth = []table.Kind{table.Bushes, table.Bushes, table.Boulder}

// campGround returns the area whose border the troop tents stand along.
func campGround(t *table.Table) table.Box {
	size := t.Bounds().Size()
	return table.BoxAt(t.Bounds().Centre(), min(size.X-2*tentMargin, widestCamp), min(size.Y-2*tentMargin, widestCamp))
}

// pitch returns one of the twelve places for a troop tent: four a side, counted round the camp.
func pitch(camp table.Box, n int) table.Box {
	ring := camp.Grow(-troopTent / 2)
	corners := [...]table.Point{ring.Min, {X: ring.Max.X, Y: ring.Min.Y}, ring.Max, {X: ring.Min.X, Y: ring.Max.Y}, ring.Min}
	from, to := corners[n/3], corners[n/3+1]
	return table.BoxAt(from.Toward(to, from.To(to)*table.Dist(n%3)/3), troopTent, troopTent)
}

func generalsTent(t *table.Table) table.Piece {
	return board.Usual(table.Tent, table.BoxAt(t.Bounds().Centre(), generalTent, generalTent))
}

// everyPitch returns a table with a tent wherever one may be drawn.
func everyPitch(bare *table.Table) *table.Table {
	t := *bare
	t.Add(generalsTent(&t))
	for n := range maxTents {
		t.Add(board.Usual(table.Tent, pitch(campGround(&t), n)))
	}
	return &t
}

// makeCamp lays out the tents, the forest and the undergrowth.
func (g *game) makeCamp() {
	t := &g.Table
	t.Add(generalsTent(t))
	camp := campGround(t)
	for n, left := 0, g.s.Tents; left > 0; n++ {
		if g.Dice.Below(maxTents-n) < left {
			t.Add(board.Usual(table.Tent, pitch(camp, n)))
			left--
		}
	}

	// Each side of the forest is in two stands of different depth, so that no two clearings are alike.
	size := t.Bounds().Size()
	for side := range 4 {
		length := size.X
		if side >= 2 {
			length = size.Y
		}
		cut := g.Between(length/3, 2*length/3)
		for _, span := range [2][2]table.Dist{{0, cut}, {cut, length}} {
			depth := g.Between(forestDepth-table.Inch/2, forestDepth+table.Inch/2)
			t.Add(board.Usual(table.Woods, stand(size, side, span, depth)))
		}
	}

	var room [rules.MaxModels]table.Box
	g.Scatter(board.Scatter{
		Count: g.s.Table.Scatter, Kinds: undergrowth, Area: t.Bounds().Grow(-forestDepth - table.Inch/2),
		Clear: append(append(room[:0], camp.Grow(table.Inch+table.Inch/4)), g.s.posed...),
	})
}

// stand returns a stretch of forest along the south, north, west or east edge.
func stand(size table.Point, side int, span [2]table.Dist, depth table.Dist) table.Box {
	switch side {
	case 0:
		return table.Span(table.Point{X: span[0]}, table.Point{X: span[1], Y: depth})
	case 1:
		return table.Span(table.Point{X: span[0], Y: size.Y}, table.Point{X: span[1], Y: size.Y - depth})
	case 2:
		return table.Span(table.Point{Y: span[0]}, table.Point{X: depth, Y: span[1]})
	}
	return table.Span(table.Point{X: size.X, Y: span[0]}, table.Point{X: size.X - depth, Y: span[1]})
}

// tentList is room for the indexes of a table's tents.
type tentList [table.MaxPieces]rules.ID

// of lists the tents, the General's first.
func (l *tentList) of(t *table.Table) []rules.ID {
	tents := l[:0]
	for i, piece := range t.Pieces() {
		if piece.Kind == table.Tent {
			tents = append(tents, rules.ID(i))
		}
	}
	return tents
}

func (g *game) tent(index rules.ID) table.Box { return g.Table.Pieces()[index].Box }

// bed puts the General in his tent, and deals the troops who are not on watch round the others.
func (g *game) bed() {
	var list tentList
	tents := list.of(&g.Table)
	dealt := 0
	for i := range g.Models {
		m := &g.Models[i]
		if m.Seat != Defender || m.Status != rules.Reserve {
			continue
		}
		tent := tents[0]
		if m.ID != g.generalID {
			tent = tents[1+dealt%(len(tents)-1)]
			dealt++
		}
		g.PutToBed(m, tent)
		m.Conditions |= rules.Unarmoured
	}
}
