package server

import (
	"cmp"
	"errors"
	"io"
	"net"
	"os"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// standByMillis is how long a thread waits for a request that is due. After a longer wait, waking is cheap by comparison.
const standByMillis = 5

// standingBy counts the threads that wait so. Each keeps a core's worth of the scheduler from other clients.
var standingBy atomic.Int32

// A local is a Unix connection that Go's poller sees only while a call is blocked. The poller would otherwise wake a
// thread for every message either way, and those wakings cost more than a short request does.
//
// It has one deadline, so it must not be read and written at once.
type local struct {
	socket int
	// gate is an epoll set that holds the socket while armed, and it is this that Go polls.
	// The socket is used only within its calls.
	gate    *os.File
	through syscall.RawConn
	armed   bool
	// due makes the next read wait on its own thread for a while.
	due bool

	// These describe the call in progress. They are kept here, with attempt bound once, so that it allocates nothing.
	attempt func(gate uintptr) (done bool)
	event   uint32
	data    []byte
	moved   int
	err     error
	control []byte

	sharedMemory
}

// localise takes a Unix connection over, or returns it as it is if the system has no descriptors to spare or cannot poll the gate.
func localise(conn *net.UnixConn) stream {
	gate, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return plain{conn}
	}
	err = unix.SetNonblock(gate, true)
	c := &local{socket: -1, gate: os.NewFile(uintptr(gate), "epoll"), control: make([]byte, unix.CmsgSpace(4))}
	c.attempt = c.try
	c.through, _ = c.gate.SyscallConn() // these two fail only for nil
	raw, _ := conn.SyscallConn()
	var dupErr error
	err = errors.Join(err, c.gate.SetReadDeadline(time.Time{}), raw.Control(func(fd uintptr) { c.socket, dupErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) }))
	if err != nil || dupErr != nil {
		_ = c.Close()
		return plain{conn}
	}
	_ = conn.Close()
	return c
}

func (c *local) Read(b []byte) (int, error) {
	n, err := c.move(unix.EPOLLIN, b)
	if n == 0 && err == nil && len(b) > 0 {
		return 0, io.EOF
	}
	return n, err
}

func (c *local) Write(b []byte) (written int, err error) {
	for written < len(b) && err == nil {
		var n int
		n, err = c.move(unix.EPOLLOUT, b[written:])
		written += n
	}
	return written, err
}

func (c *local) move(event uint32, b []byte) (int, error) {
	c.event, c.data = event, b
	err := c.through.Read(c.attempt)
	if c.data = nil; err != nil || c.err != nil {
		return 0, cmp.Or(err, c.err)
	}
	return c.moved, nil
}

// try moves some bytes, or else has the gate open when it can.
func (c *local) try(gate uintptr) (done bool) {
	if c.event == unix.EPOLLOUT {
		c.moved, c.err = unix.Write(c.socket, c.data)
	} else {
		c.receive()
	}
	// The socket is added afresh for each wait. Changing an entry that was once ready would not open the gate again.
	if c.armed {
		_, c.armed = unix.EpollCtl(int(gate), unix.EPOLL_CTL_DEL, c.socket, nil), false
	}
	if errors.Is(c.err, unix.EAGAIN) {
		c.err = unix.EpollCtl(int(gate), unix.EPOLL_CTL_ADD, c.socket, &unix.EpollEvent{Events: c.event})
		c.armed = c.err == nil
	}
	return !c.armed
}

func (c *local) receive() {
	if c.due {
		c.due = false
		if int(standingBy.Add(1)) <= runtime.GOMAXPROCS(0)/2 {
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(c.socket), Events: unix.POLLIN}}, standByMillis) // the read tells the rest
		}
		standingBy.Add(-1)
	}
	var controlled int
	c.moved, controlled, _, _, c.err = unix.Recvmsg(c.socket, c.data, c.control, unix.MSG_CMSG_CLOEXEC)
	if c.err == nil && controlled > 0 {
		c.accept(c.control[:controlled])
	}
}

func (c *local) standBy() { c.due = true }

func (c *local) SetReadDeadline(t time.Time) error  { return c.gate.SetReadDeadline(t) }
func (c *local) SetWriteDeadline(t time.Time) error { return c.gate.SetReadDeadline(t) }

func (c *local) closeWrite() {
	_ = c.through.Control(func(uintptr) { _ = unix.Shutdown(c.socket, unix.SHUT_WR) })
}

// Close may be called twice, and during another call: the gate closes only once, and waits for that call to leave.
func (c *local) Close() error {
	if err := c.gate.Close(); err != nil {
		return err
	}
	return unix.Close(c.socket)
}
