//go:build !amd64 || purego

package entities

import "github.com/skirmish/skirmish/rules/table"

const vectors = false

func sweepEights(*probes, *site, int, *soundings) { panic("entities: no vector kernel") }

func locateEights(*probes, []table.Piece, table.Set, grain, int32, *footings) {
	panic("entities: no vector kernel")
}
