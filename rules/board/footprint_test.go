package board

import (
	"testing"
	"unsafe"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAFootprintIsAllOfAGameButItsUnusedRoomForTerrain(t *testing.T) {
	game := new(struct {
		Board
		state [100]int
	})
	game.Table.Clear(48*table.Inch, 48*table.Inch)
	game.Table.Add(Usual(table.Wall, table.BoxAt(table.Point{}, table.Inch, table.Inch)))
	game.Add(new(rules.Card), 0)
	size := 0
	for _, part := range Footprint(game, &game.Board) {
		size += len(part)
	}
	if want := unsafe.Sizeof(*game) - (table.MaxPieces-1)*unsafe.Sizeof(table.Piece{}) + unsafe.Sizeof(rules.Model{}); size != int(want) {
		t.Errorf("the footprint has %d bytes, want %d", size, want)
	}
}
