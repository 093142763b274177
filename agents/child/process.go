package child

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/skirmish/skirmish/env/protocol"
)

const (
	// grace is how long a child has to exit by itself, once either of its streams has ended.
	grace = 2 * time.Second
	// maxBanner is how much text may come before the hello, as from a library that prints when it is imported.
	maxBanner = 64 << 10
	// A failure quotes at most so much of standard error.
	tailBytes, tailLines = 4 << 10, 20
)

// A process is a child's streams, and the means to end it.
type process struct {
	cmd     *exec.Cmd
	in, out *os.File
	frames  *bufio.Reader
	stderr  *tail
	// cut kills the process and all that it has started.
	cut    func()
	exited chan struct{}
}

func start(words []string, o Options) (*process, error) {
	// The pipes are our own, since exec's would be closed at the exit, with the last frame unread.
	theirIn, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirIn.Close()
	out, theirOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	defer theirOut.Close()
	p := &process{
		cmd: exec.Command(words[0], words[1:]...), in: in, out: out, frames: bufio.NewReaderSize(out, maxBanner),
		stderr: &tail{relay: o.Stderr}, exited: make(chan struct{}),
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr, p.cmd.Env, p.cmd.WaitDelay = theirIn, theirOut, p.stderr, o.Environ, grace/4
	cut, err := startTethered(p.cmd)
	if err != nil {
		return nil, errors.Join(err, in.Close(), out.Close())
	}
	p.cut = sync.OnceFunc(cut)
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // ProcessState says the same
		p.cut()
	}()
	return p, nil
}

// kill returns once the process has gone, and makes any read or write fail.
func (p *process) kill() {
	p.cut()
	_ = p.cmd.Process.Kill() // in case it has broken its tether
	<-p.exited
	_, _ = p.in.Close(), p.out.Close()
}

func (p *process) dismiss() {
	_ = p.in.Close()
	p.exitsSoon()
	p.kill()
}

func (p *process) exitsSoon() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(grace):
		return false
	}
}

// gone explains the end of a stream.
func (p *process) gone(stream string) error {
	if p.exitsSoon() {
		return fmt.Errorf("it ended with no answer (%v)", p.cmd.ProcessState)
	}
	return fmt.Errorf("it closed its standard %s", stream)
}

// readHello passes any text before the first frame to standard error. A hello is short, so its first byte is zero.
func (p *process) readHello() ([]byte, error) {
	banner, err := p.frames.ReadSlice(0)
	if errors.Is(err, bufio.ErrBufferFull) {
		return nil, babble(banner)
	}
	_, _ = p.stderr.Write(bytes.TrimSuffix(banner, []byte{0}))
	if err != nil {
		return nil, p.gone("output")
	}
	_ = p.frames.UnreadByte() // one has just been read
	return p.read()
}

// exchange reads while it writes, so that a child which only talks is found out at once.
func (p *process) exchange(frame []byte) ([]byte, error) {
	if unasked, _ := p.frames.Peek(p.frames.Buffered()); len(unasked) > 0 {
		return nil, fmt.Errorf("it wrote %.60q unasked (standard output is for one answer to each frame)", unasked)
	}
	written := make(chan error, 1)
	go func() {
		_, err := p.in.Write(frame)
		written <- err
	}()
	body, err := p.read()
	if err == nil && <-written != nil {
		return nil, p.gone("input")
	}
	return body, err
}

func (p *process) read() ([]byte, error) {
	// Text would pass for the length of a frame of 144 MB or more.
	if first, err := p.frames.Peek(1); err == nil && int(first[0]) >= protocol.MaxRequest>>24 {
		text, _ := p.frames.Peek(p.frames.Buffered())
		return nil, babble(text)
	}
	body, err := protocol.ReadFrame(p.frames)
	if err != nil {
		return nil, p.gone("output")
	}
	return body, nil
}

func babble(text []byte) error {
	return fmt.Errorf("it wrote %.60q, which is no frame (one starts with its length, big-endian; print to standard error)", text)
}

// A tail keeps the end of what passes through it.
type tail struct {
	mu    sync.Mutex
	relay io.Writer
	kept  []byte
}

func (t *tail) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, text...)
	t.kept = t.kept[max(0, len(t.kept)-tailBytes):]
	if t.relay != nil {
		_, _ = t.relay.Write(text) // a closed terminal is no fault of the child's
	}
	return len(text), nil
}

// ending is the last lines, as the close of a message.
func (t *tail) ending() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.ReplaceAll(strings.ToValidUTF8(string(t.kept), "?"), "\t", "    ")
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return ""
	}
	return "\nits standard error ends:\n  " + strings.Join(lines[max(0, len(lines)-tailLines):], "\n  ")
}
