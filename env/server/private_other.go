//go:build !unix

package server

import (
	"net"
	"syscall"
)

// errRefused is Windows's WSAECONNREFUSED, which package syscall does not name.
const errRefused = syscall.Errno(10061)

// listenPrivately relies on the folder: Windows has no modes, and a socket inherits its folder's access list.
func listenPrivately(path string) (net.Listener, error) { return net.Listen("unix", path) }
