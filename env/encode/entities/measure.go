package entities

import (
	"math"

	"github.com/skirmish/skirmish/rules/table"
)

func squared(p, q table.Point) int64 {
	x, y := int64(p.X-q.X), int64(p.Y-q.Y)
	return x*x + y*y
}

// upTo is the limit of the squared distances that round down to at most d.
func upTo(d table.Dist) int64 { return int64(d+1) * int64(d+1) }

// root is exact, as that of package table is.
func root(n int64) table.Dist { return table.Dist(math.Sqrt(float64(n))) }
