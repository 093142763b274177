//go:build !purego

package table

import "golang.org/x/sys/cpu"

// vectors says whether the kernels may run. They give the very answers of the plain code.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

// screened has a bit for each target that one of the screens hides from p.
//
//go:noescape
func screened(pieces *[MaxPieces]Piece, screens Set, p Point, targets *[lanes]Point) uint8
