//go:build unix && !linux

package server

import (
	"net"
	"sync"
	"syscall"
)

const errRefused = syscall.ECONNREFUSED

var umask sync.Mutex

// listenPrivately narrows the umask while it binds, as nothing else sets a new socket file's mode on these systems.
// A file that another goroutine makes in that moment is private too.
func listenPrivately(path string) (net.Listener, error) {
	umask.Lock()
	defer umask.Unlock()
	defer syscall.Umask(syscall.Umask(0o077))
	return net.Listen("unix", path)
}
