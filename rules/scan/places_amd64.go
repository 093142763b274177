//go:build !purego

package scan

import "github.com/skirmish/skirmish/rules/table"

// Each of these gives what its plain twin in places.go does: rowIn that of inEach, and so on. It may fill the whole row.

const woodsSight = table.WoodsSight //nolint:unused // through go_asm.h

//go:noescape
func rowDistances(out *Row, p *Places, to table.Box)

//go:noescape
func rowIn(p *Places, b table.Box) uint32

//go:noescape
func rowHidden(p *Places, pieces []table.Piece, walls, woods table.Set, to table.Point, among uint32) uint32

//go:noescape
func rowLookUp(out, distances *Row, a, b Ranged)

//go:noescape
func rowClimb(out, distances *Row, s Slope, n int)

//go:noescape
func rowRead(out, distances *Row, c *Chart, unit table.Dist, weight int32, n int)

//go:noescape
func rowAbove(a, b *Row) uint32

//go:noescape
func rowThird(r *Row, some uint32)

//go:noescape
func rowRaise(out, r *Row, some uint32)

//go:noescape
func rowSum(out, r *Row)
