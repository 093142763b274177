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

// sift has a bit for each of n models, from 4 to 64, that f admits and whose squared distance from p is at most limit.
//
//go:noescape
func sift(first *rules.Model, n int, p table.Point, limit int64, f Filter) uint64
