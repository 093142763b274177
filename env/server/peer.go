package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/protocol"
)

const (
	// readBuffer takes in the step request of a large batch in one system call.
	readBuffer = 32 << 10
	// unixBuffer is asked of the kernel for a Unix socket, which unlike TCP does not grow its own. A reply that fits
	// is handed over at once; otherwise both ends sleep and wake several times over it.
	unixBuffer = 2 << 20
	// writeChunk is how much of a reply a client must take within the stall timeout.
	writeChunk = 1 << 20
	// keptBuffer is the largest buffer that is kept however little the last message used of it.
	keptBuffer = 1 << 20
	// watchAfter is how long a request runs before anything watches for its client's going. Steps end sooner, and
	// so never pay for a second goroutine.
	watchAfter = 50 * time.Millisecond
	// lingerTimeout is how long a client has to read the refusal that ends its connection.
	lingerTimeout = time.Second
)

// A peer is the server's end of one connection.
type peer struct {
	conn         stream
	stallTimeout time.Duration
	helloBy      time.Time    // zero once the client is admitted
	midFrame     bool         // part of a request has come, so the rest is due
	ahead        bytes.Buffer // pipelined requests that watch took in
	// These pay for the request that is being read or answered, and for ahead.
	requestShare, aheadShare protocol.Share
}

// serve answers the client's requests until either end hangs up.
func (p *peer) serve(ctx context.Context, session *protocol.Session) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = p.conn.Close() })
	last := p.converse(ctx, session, hangUp)
	session.Close()
	p.requestShare.Release()
	p.aheadShare.Release()
	if last != nil {
		p.sayLast(last)
	}
	p.close()
}

// turnAway tells a client why it is not served.
func (p *peer) turnAway(ctx context.Context, why error) {
	defer context.AfterFunc(ctx, func() { _ = p.conn.Close() })()
	p.sayLast(refusal(why))
	p.close()
}

func (p *peer) close() {
	_ = p.conn.Close()
	p.conn.release()
}

// converse is the loop of requests and replies. It returns the refusal that ends it, if one does.
func (p *peer) converse(ctx context.Context, session *protocol.Session, gone func()) (last []byte) {
	watched := make(chan struct{})
	watcher := time.AfterFunc(time.Hour, func() {
		p.watch(gone)
		watched <- struct{}{}
	})
	watcher.Stop()

	in := bufio.NewReaderSize(p, readBuffer)
	var request, reply []byte
	for {
		if session.Admitted() {
			p.helloBy = time.Time{}
		}
		var err error
		request, err = p.receive(in, request, session.MaxRequest())
		if tooLong, ok := errors.AsType[*wire.TooLongError](err); ok {
			return refusal(session.TooLong(tooLong.Length))
		}
		var room []byte
		if session.Admitted() {
			room = p.conn.room()
		}
		switch noRoom, skipped := errors.AsType[*protocol.Error](err); {
		case skipped:
			reply = wire.Seal(protocol.AppendRefusalOf(wire.Begin(reply), request, noRoom))
		case err != nil:
			return nil
		default:
			_ = p.conn.SetReadDeadline(time.Time{})
			watcher.Reset(watchAfter)
			reply = wire.Seal(answer(ctx, session, wire.Begin(reply), room, request))
			if !watcher.Stop() {
				_ = p.conn.SetReadDeadline(time.Unix(1, 0))
				<-watched
			}
		}
		if p.requestShare.Release(); cap(request) > keptBuffer {
			request = nil
		}

		if !session.Admitted() {
			return reply
		}
		if reply = trim(reply); ctx.Err() != nil || p.send(reply) != nil {
			return nil
		}
		if session.AwaitsAnswer() {
			p.conn.standBy()
		}
	}
}

// answer appends the reply to frame, or only its length if the reply itself is in the client's room.
func answer(ctx context.Context, session *protocol.Session, frame, room, request []byte) []byte {
	if room == nil {
		return session.Handle(ctx, frame, request)
	}
	reply := session.Handle(ctx, room[:0], request)
	if &reply[0] != &room[0] { // it outgrew the room
		return append(frame, reply...)
	}
	return binary.BigEndian.AppendUint32(append(frame, msgpcode.Uint32), uint32(len(reply)))
}

// receive reads a request. If the server has no room for it, receive passes over it, and returns its first bytes with
// the refusal.
func (p *peer) receive(in *bufio.Reader, buf []byte, limit int) ([]byte, error) {
	p.midFrame = false
	if _, err := in.Peek(1); err != nil {
		return nil, err
	}
	p.midFrame = true
	return wire.ReadPaidFrame(in, buf, limit, &p.requestShare)
}

// Read reads the connection, under whichever deadline applies.
func (p *peer) Read(b []byte) (int, error) {
	if p.ahead.Len() > 0 {
		return p.ahead.Read(b)
	}
	p.ahead = bytes.Buffer{}
	p.aheadShare.Release()
	deadline := p.helloBy
	if deadline.IsZero() && p.midFrame {
		deadline = time.Now().Add(p.stallTimeout)
	}
	if err := p.conn.SetReadDeadline(deadline); err != nil {
		return 0, err
	}
	return p.conn.Read(b)
}

// watch calls gone if the client hangs up before the read deadline is moved. The only portable way to see the end
// of a stream is to read up to it, so pipelined requests are set aside meanwhile, up to the size of the largest one and
// while the server has room.
func (p *peer) watch(gone func()) {
	for p.ahead.Len() < protocol.MaxRequest && p.aheadShare.Raise(p.ahead.Len()+readBuffer) == nil {
		if _, err := io.CopyN(&p.ahead, p.conn, readBuffer); err != nil {
			if !errors.Is(err, os.ErrDeadlineExceeded) {
				gone()
			}
			return
		}
	}
}

func (p *peer) send(frame []byte) error {
	for chunk := range slices.Chunk(frame, writeChunk) {
		if err := p.conn.SetWriteDeadline(time.Now().Add(p.stallTimeout)); err != nil {
			return err
		}
		if _, err := p.conn.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}

// sayLast sends a final frame, then discards what the client is still sending: closing a socket that has unread
// input resets it, which could destroy the frame on its way. Errors mean that the client has gone already.
func (p *peer) sayLast(frame []byte) {
	deadline := time.Now().Add(lingerTimeout)
	_, _ = p.conn.SetReadDeadline(deadline), p.conn.SetWriteDeadline(deadline)
	_, _ = p.conn.Write(frame)
	p.conn.closeWrite()
	_, _ = io.Copy(io.Discard, p.conn)
}

func refusal(err error) []byte { return wire.Seal(protocol.AppendRefusal(wire.Begin(nil), err)) }

// trim moves a reply out of a buffer that a much larger one grew, since the session pays only for this one.
func trim(reply []byte) []byte {
	if cap(reply) > max(keptBuffer, 4*len(reply)) {
		return slices.Clone(reply)
	}
	return reply
}
