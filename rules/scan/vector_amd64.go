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

// sift is Filter.oneByOne, for 8 to 64 models and the square of a distance.
//
//go:noescape
func sift(first *rules.Model, n int, p table.Point, limit uint32, f Filter) uint64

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

//nolint:unused // through go_asm.h
const far, lastGrain = table.Far, table.MaxSide >> grainBits

// sweepEights is Sites.sweepEach, for n rounded up to eights.
//
//go:noescape
func sweepEights(s *Sites, first, n int, others []uint8, out *Soundings)

// locateForty is Sites.locateEach for up to forty sites, and writes forty footings.
//
//go:noescape
func locateForty(s *Sites, first, n int, pieces []table.Piece, cover table.Set, size grain, scale int32, out *Footings)

// drawFours is Lines.drawEach, and also sets the steps. Like the other kernels of Lines, it may set the bits of a few more lines.
//
//go:noescape
func drawFours(l *Lines) uint32

// crossEights is Lines.crossEach, for at least one box and for steps that fit 16 bits.
//
//go:noescape
func crossEights(l *Lines, boxes []table.Box) uint32

// endEights is Lines.endEach for a squared distance, with the same limits.
//
//go:noescape
func endEights(l *Lines, boxes []table.Box, limit int32) uint32

// crampAll is Lines.crampEach for the step to a point, where steps and their room fit 16 bits.
//
//go:noescape
func crampAll(l *Lines, step table.Point) uint32
