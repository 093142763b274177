package server

import (
	"io"
	"net"
	"time"
)

// A stream is a connection, with the short cuts that a Unix socket has on Linux.
type stream interface {
	io.ReadWriteCloser
	SetReadDeadline(t time.Time) error
	SetWriteDeadline(t time.Time) error
	closeWrite()
	// standBy says that the next request is due at once.
	standBy()
	// room returns the memory that the client has offered for the next reply, if any. It lasts until the next call.
	room() []byte
	// release lets go of all such memory.
	release()
}

func streamOf(conn net.Conn) stream {
	if conn, ok := conn.(*net.UnixConn); ok {
		_ = conn.SetWriteBuffer(unixBuffer) // a refusal costs only speed
		return localise(conn)
	}
	return plain{conn}
}

// A plain is a stream with no short cuts.
type plain struct{ net.Conn }

func (plain) standBy()     {}
func (plain) room() []byte { return nil }
func (plain) release()     {}

func (p plain) closeWrite() {
	if conn, ok := p.Conn.(interface{ CloseWrite() error }); ok {
		_ = conn.CloseWrite()
	}
}
