//go:build !amd64 || purego

package scan

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const vectors = false

func sift(*rules.Model, int, table.Point, uint32, Filter) uint64 { panic(noKernels) }

func screened([]table.Piece, table.Set, table.Point, *[lanes]table.Point) uint8 { panic(noKernels) }

func callRoll(*Roll, *rules.Model, int, table.Point)    { panic(noKernels) }
func insertKeys(*[lanes]int64, []int64, Set)            { panic(noKernels) }
func sightFours(*Sighting, int, table.Point, *way, int) { panic(noKernels) }

func fanOut(*[Headings]rules.Action, *[Headings]way, table.Point, table.Dist, rules.Kind) {
	panic(noKernels)
}

func keyFours(*[table.MaxPieces]int64, *[table.MaxPieces]table.Piece, int, table.Point) {
	panic(noKernels)
}

func sweepEights(*Sites, int, int, []uint8, *Soundings) { panic(noKernels) }
func drawFours(*Lines) uint32                           { panic(noKernels) }
func crampAll(*Lines, table.Point) uint32               { panic(noKernels) }
func crossEights(*Lines, []table.Box) uint32            { panic(noKernels) }
func endEights(*Lines, []table.Box, int32) uint32       { panic(noKernels) }

func locateForty(*Sites, int, int, []table.Piece, table.Set, grain, int32, *Footings) {
	panic(noKernels)
}

const noKernels = "scan: no vector kernels"
