//go:build !amd64 || purego

package table

const vectors = false

func screened(*[MaxPieces]Piece, Set, Point, *[lanes]Point) uint8 { panic("table: no vector kernels") }
