//go:build !amd64 || purego

package scan

import "github.com/skirmish/skirmish/rules/table"

func rowDistances(*Row, *Places, table.Box) { panic(noKernels) }
func rowIn(*Places, table.Box) uint32       { panic(noKernels) }
func rowLookUp(*Row, *Row, Ranged, Ranged)  { panic(noKernels) }
func rowClimb(*Row, *Row, Slope, int)       { panic(noKernels) }
func rowAbove(*Row, *Row) uint32            { panic(noKernels) }
func rowThird(*Row, uint32)                 { panic(noKernels) }
func rowRaise(*Row, *Row, uint32)           { panic(noKernels) }
func rowSum(*Row, *Row)                     { panic(noKernels) }

func rowHidden(*Places, []table.Piece, table.Set, table.Set, table.Point, uint32) uint32 {
	panic(noKernels)
}

func rowRead(*Row, *Row, *Chart, table.Dist, int32, int) { panic(noKernels) }
