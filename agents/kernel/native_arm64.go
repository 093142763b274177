//go:build !purego

package kernel

// Go requires NEON of every arm64 processor.
func native() []*backend { return []*backend{assembled("neon", Lanes, strips(tilesNEON.strip).mul)} }
