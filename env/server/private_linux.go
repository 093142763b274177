package server

import (
	"context"
	"errors"
	"net"
	"syscall"
)

const errRefused = syscall.ECONNREFUSED

// listenPrivately sets the socket's mode before binding it, since Linux gives the file that mode as it is made.
func listenPrivately(path string) (net.Listener, error) {
	config := net.ListenConfig{Control: func(_, _ string, conn syscall.RawConn) error {
		var chmodErr error
		err := conn.Control(func(fd uintptr) { chmodErr = syscall.Fchmod(int(fd), 0o600) })
		return errors.Join(err, chmodErr)
	}}
	return config.Listen(context.Background(), "unix", path)
}
