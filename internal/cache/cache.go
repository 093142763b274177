// Package cache asks the processor for memory before it is needed. In a large batch, a game or a sample has left the
// cache by its next turn, and fetching it during the turns before hides the wait.
package cache

import "unsafe"

// Fetch starts to load the elements of a slice.
func Fetch[T any](list []T) {
	if len(list) > 0 {
		prefetch(unsafe.Pointer(&list[0]), uintptr(len(list))*unsafe.Sizeof(list[0]))
	}
}
