//go:build !linux

package server

import "net"

func localise(conn *net.UnixConn) stream { return plain{conn} }
