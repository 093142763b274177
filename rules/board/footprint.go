package board

import (
	"unsafe"

	"github.com/skirmish/skirmish/rules/table"
)

// Footprint returns the memory that a step of a game is likely to touch, so that a batch can prefetch it. The game
// is the struct that embeds b. Most of that is room for terrain, of which the unused part is left out.
func Footprint[G any](game *G, b *Board) [4][]byte {
	whole, pieces := bytesOf(unsafe.Slice(game, 1)), b.Table.Pieces()
	start := int(uintptr(unsafe.Pointer(unsafe.SliceData(pieces))) - uintptr(unsafe.Pointer(game)))
	size := int(unsafe.Sizeof(table.Piece{}))
	return [...][]byte{
		whole[:start+len(pieces)*size], whole[start+table.MaxPieces*size:], bytesOf(b.Models), bytesOf(b.Decision.Options),
	}
}

func bytesOf[T any](list []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), uintptr(len(list))*unsafe.Sizeof(list[0]))
}
