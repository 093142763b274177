package scan

import (
	"math/rand/v2"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// anywhere draws a point on the largest table or a little off it, at a scale that is drawn too.
func anywhere(r *rand.Rand) table.Point {
	side := int(table.MaxSide) >> r.IntN(12)
	return table.Point{X: table.Dist(r.IntN(side) - side/8), Y: table.Dist(r.IntN(side) - side/8)}
}

func TestTheRollIsCalledAsIfModelByModel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 10 * rules.MaxModels {
		models := make([]rules.Model, round%(rules.MaxModels+1))
		for i := range models {
			models[i] = rules.Model{
				At: anywhere(r), Conditions: rules.Condition(r.Uint32()), ID: rules.ID(i), Wounds: int8(r.Uint32()),
				Seat: rules.Seat(r.IntN(rules.MaxSeats+1) - 1), Status: rules.Status(r.IntN(int(rules.Unknown) + 1)),
			}
		}
		var got, want Roll
		origin := anywhere(r)
		got.Call(models, origin)
		if want.callEach(models, origin); got != want {
			t.Fatalf("the roll of %d models is\n%v, want\n%v", len(models), got, want)
		}
	}
}

func TestEveryPieceInRangeIsKeyedByItsNearestPoint(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for range 2000 {
		var ground table.Table
		ground.Clear(table.MaxSide, table.MaxSide)
		for range r.IntN(table.MaxPieces + 1) {
			corner := anywhere(r)
			ground.Add(table.Piece{Box: table.Span(corner, corner.Add(table.Point{X: 2 * table.Inch, Y: table.Inch})), Effects: table.Cover})
		}
		var got, want [table.MaxPieces]int64
		origin, within := anywhere(r), table.Dist(r.IntN(20*1024))
		near := KeyPieces(&got, &ground, origin, within)
		keyEach(&want, ground.Pieces(), table.Set(UpTo(len(ground.Pieces())).low), origin)
		for i, piece := range ground.Pieces() {
			if listed := near.And(Only(rules.ID(i))) != (Set{}); listed && got[i] != want[i] || !listed && piece.To(origin) < within {
				t.Fatalf("from %v, piece %d has key %d, want %d", origin, i, got[i], want[i])
			}
		}
	}
}
