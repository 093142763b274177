//go:build !purego

package entities

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/skirmish/skirmish/rules/table"
)

// vectors says whether the kernels may run. They give the very answers of the plain code.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

// These are for the kernels.
//
//nolint:unused // read through go_asm.h
const (
	far, lastGrain      = table.Far, table.MaxSide >> grainBits
	radiusAt, pieceSize = unsafe.Offsetof(table.Base{}.Radius), unsafe.Sizeof(table.Piece{})
	boxAt               = unsafe.Offsetof(table.Piece{}.Box)
)

// sweepEights is sweepEach, and may fill in a few more soundings than there are probes.
//
//go:noescape
func sweepEights(p *probes, sites *site, n int, out *soundings)

// locateEights is locateEach, and may fill in a few more footings than there are probes.
//
//go:noescape
func locateEights(p *probes, pieces []table.Piece, cover table.Set, size grain, scale int32, out *footings)
