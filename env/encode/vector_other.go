//go:build !amd64 || purego

package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const vectors = false

func callRoll(*roll, *rules.Model, int, table.Point)           { panic(noKernels) }
func insertKeys(*[lanes]int64, []int64, set)                   { panic(noKernels) }
func sightFours(*sighting, int, table.Point, table.Point, int) { panic(noKernels) }

const noKernels = "encode: no vector kernels"
