package scan

import "unsafe"

// Fetch starts to load the elements of a slice. In a large batch a game has left the cache since its last step, and
// fetching it while the game before it is played hides the wait.
func Fetch[T any](list []T) {
	if len(list) > 0 {
		prefetch(unsafe.Pointer(&list[0]), uintptr(len(list))*unsafe.Sizeof(list[0]))
	}
}
