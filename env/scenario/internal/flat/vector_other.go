//go:build !amd64 || purego

package flat

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const vectors = false

func callRoll(*roll, *rules.Model, int, table.Point)    { panic(noKernels) }
func insertKeys(*[lanes]int64, []int64, set)            { panic(noKernels) }
func sightFours(*sighting, int, table.Point, *way, int) { panic(noKernels) }

func fanOut(*[headings]rules.Action, *[headings]way, table.Point, table.Dist, rules.Kind) {
	panic(noKernels)
}

func keyFours(*[table.MaxPieces]int64, *[table.MaxPieces]table.Piece, int, table.Point) {
	panic(noKernels)
}

const noKernels = "flat: no vector kernels"
