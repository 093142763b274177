//go:build !purego

package scan

import (
	"golang.org/x/sys/cpu"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// vectors says whether the kernels may run. Each gives the very bytes of the plain function that it names.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// These give the assembler the layouts that it reads, through go_asm.h.
//
//nolint:unused // as above
type (
	model rules.Model
	piece table.Piece
	box   table.Box
)

//nolint:unused // likewise
const markedFlag, movedFlag = rules.OwnCondition, rules.Moved >> 8

// siftEights is Filter.sift, for 8 to 64 models.
//
//go:noescape
func siftEights(first *rules.Model, n int, p table.Point, limit uint32, f Filter) (near uint64, nearest uint32)

// callRoll is Roll.callEach, for at least 8 models.
//
//go:noescape
func callRoll(r *Roll, first *rules.Model, n int, origin table.Point)

// insertKeys is insertEach.
//
//go:noescape
func insertKeys(places *[lanes]int64, keys []int64, some Set)

// sightFours is Frame.sightEach, for n rounded up to fours.
//
//go:noescape
func sightFours(s *Sighting, n int, origin table.Point, ahead *way, unit int)

// fanOut is Frame.fanEach, for a length that is below longestFan.
//
//go:noescape
func fanOut(menu *[Headings]rules.Action, ways *[Headings]way, origin table.Point, d table.Dist, k rules.Kind)

// keyFours is keyEach for the first n pieces, rounded up to fours.
//
//go:noescape
func keyFours(keys *[table.MaxPieces]int64, pieces *[table.MaxPieces]table.Piece, n int, origin table.Point)

// screened has a bit for each target that one of the screens hides from p, by Table.Sees.
//
//go:noescape
func screened(pieces []table.Piece, screens table.Set, p table.Point, targets *[lanes]table.Point) uint8

// fillEights is Mask, for at least 8 actions.
//
//go:noescape
func fillEights(mask *uint8, menu *rules.Action, n int)
