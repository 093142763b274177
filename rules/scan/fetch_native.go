//go:build (amd64 || arm64) && !purego

package scan

import "unsafe"

//go:noescape
func prefetch(start unsafe.Pointer, size uintptr)
