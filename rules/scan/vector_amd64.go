//go:build !purego

package scan

import (
	"golang.org/x/sys/cpu"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI2

// model gives the assembler the offsets of a model's fields.
type model rules.Model //nolint:unused // through go_asm.h

// sift is Filter.oneByOne, for 4 to 64 models.
//
//go:noescape
func sift(first *rules.Model, n int, p table.Point, limit int64, f Filter) (near uint64, nearest int64)
