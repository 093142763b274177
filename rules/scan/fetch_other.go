//go:build (!amd64 && !arm64) || purego

package scan

import "unsafe"

func prefetch(unsafe.Pointer, uintptr) {}
