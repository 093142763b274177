//go:build !purego

package entities

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/skirmish/skirmish/rules/table"
)

// vectors says whether the kernel may run. It gives the very answers of the plain code.
var vectors = cpu.X86.HasAVX2

// These are for the kernel.
const far, radiusAt = table.Far, unsafe.Offsetof(table.Base{}.Radius) //nolint:unused // read through go_asm.h

// sweepEights is sweepEach, and may fill in a few more soundings than there are probes.
//
//go:noescape
func sweepEights(p *probes, sites *site, n int, out *soundings)
