//go:build !purego

package flat

import (
	"golang.org/x/sys/cpu"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// vectors says whether the kernels may run. Each gives the very bytes of a plain function, named below.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

// These give the assembler the layouts that it reads, through go_asm.h.
//
//nolint:unused // as above
type (
	model rules.Model
	piece table.Piece
)

//nolint:unused // likewise
const markedFlag, movedFlag = rules.OwnCondition, rules.Moved >> 8

// callRoll is roll.callEach, for at least 8 models.
//
//go:noescape
func callRoll(r *roll, first *rules.Model, n int, origin table.Point)

// insertKeys is insertEach.
//
//go:noescape
func insertKeys(places *[lanes]int64, keys []int64, some Set)

// sightFours is frame.sightEach, for n rounded up to fours.
//
//go:noescape
func sightFours(s *Sighting, n int, origin table.Point, ahead *way, unit int)

// fanOut is frame.fanEach, for a length that is below longestFan.
//
//go:noescape
func fanOut(menu *[Headings]rules.Action, ways *[Headings]way, origin table.Point, d table.Dist, k rules.Kind)

// keyFours is keyEach for the first n pieces, rounded up to fours.
//
//go:noescape
func keyFours(keys *[table.MaxPieces]int64, pieces *[table.MaxPieces]table.Piece, n int, origin table.Point)
