package server

import (
	"net"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/vmihailenco/msgpack/v5"
	"golang.org/x/sys/unix"

	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/protocol"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func memory(t *testing.T, size int64, seals int) *os.File {
	fd, err := unix.MemfdCreate("offered", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	check(t, err)
	file := os.NewFile(uintptr(fd), "offered")
	t.Cleanup(func() { _ = file.Close() })
	_, err = unix.FcntlInt(file.Fd(), unix.F_ADD_SEALS, seals)
	check(t, err, file.Truncate(size))
	return file
}

// offer makes a request with a file, and returns the reply and whether that was in the file.
func (c raw) offer(file *os.File, request m) (reply any, shared bool) {
	c.t.Helper()
	_, _, err := c.Conn.(*net.UnixConn).WriteMsgUnix(frames(request), unix.UnixRights(int(file.Fd())), nil)
	check(c.t, err)
	body, err := wire.ReadFrame(c, nil, protocol.MaxReply)
	check(c.t, err, msgpack.Unmarshal(body, &reply))
	size, shared := reply.(uint32)
	if shared {
		body, reply = make([]byte, size), nil
		_, err = file.ReadAt(body, 0)
		check(c.t, err, msgpack.Unmarshal(body, &reply))
	}
	return reply, shared
}

func TestAReplyGoesInOfferedMemoryOnlyIfThatIsSafeAndLargeEnough(t *testing.T) {
	c, observe := start(t, "unix:"+socketPath(t), protocol.Config{}).playing(2), m{"op": "step", "batch": 1, "actions": []int{-1, -1}}
	ordinary, err := os.Create(socketPath(t))
	check(t, err, ordinary.Truncate(1<<20))
	defer ordinary.Close()
	for name, offer := range map[string]struct {
		file *os.File
		used bool
	}{
		"sealed":     {memory(t, 1<<20, unix.F_SEAL_SHRINK), true},
		"shrinkable": {memory(t, 1<<20, 0), false},
		"read-only":  {memory(t, 1<<20, unix.F_SEAL_SHRINK|unix.F_SEAL_WRITE), false},
		"empty":      {memory(t, 0, unix.F_SEAL_SHRINK), false},
		"small":      {memory(t, 100, unix.F_SEAL_SHRINK), false},
		"huge":       {memory(t, protocol.MaxReply+1, unix.F_SEAL_SHRINK), false},
		"ordinary":   {ordinary, false},
	} {
		got, shared := c.offer(offer.file, observe)
		c.send(frames(observe)) // an offer is for one reply
		if diff := cmp.Diff(any(c.expect("")), got); diff != "" || shared != offer.used {
			t.Errorf("%s: shared is %v, and the reply differs by %q", name, shared, diff)
		}
	}
}

func TestAConnectionKeepsFewFilesMappedAndNoneOnceItEnds(t *testing.T) {
	mapped := func() int {
		maps, err := os.ReadFile("/proc/self/maps")
		check(t, err)
		return strings.Count(string(maps), "memfd:offered")
	}
	c := start(t, "unix:"+socketPath(t), protocol.Config{}).dial()
	for range 3 * maxMapped {
		c.offer(memory(t, 1<<20, unix.F_SEAL_SHRINK), hello)
	}
	if n := mapped(); n != maxMapped {
		t.Errorf("%d files are mapped, want %d", n, maxMapped)
	}
	_ = c.Close()
	eventually(t, "none is mapped", func() bool { return mapped() == 0 })
}

// Quick turns make requests arrive at every point of the server's going to sleep.
func TestNoRequestIsSleptThrough(t *testing.T) {
	c, request := start(t, "unix:"+socketPath(t), protocol.Config{}).playing(1), frames(m{"op": "act", "batch": 1, "agent": "random"})
	for range 10_000 {
		c.send(request)
		c.expect("")
	}
}
