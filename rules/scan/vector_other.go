//go:build !amd64 || purego

package scan

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const vectors = false

func sift(*rules.Model, int, table.Point, int64, Filter) (uint64, int64) {
	panic("scan: no vector kernel")
}
