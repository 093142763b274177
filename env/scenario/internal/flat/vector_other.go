//go:build !amd64 || purego

package flat

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const vectors = false

func callRoll(*roll, *rules.Model, int, table.Point)    { panic(noKernels) }
func insertKeys(*[lanes]int64, []int64, Set)            { panic(noKernels) }
func sightFours(*Sighting, int, table.Point, *way, int) { panic(noKernels) }

func fanOut(*[Headings]rules.Action, *[Headings]way, table.Point, table.Dist, rules.Kind) {
	panic(noKernels)
}

func keyFours(*[table.MaxPieces]int64, *[table.MaxPieces]table.Piece, int, table.Point) {
	panic(noKernels)
}

const noKernels = "flat: no vector kernels"
