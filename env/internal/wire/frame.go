// Package wire is what both ends of the socket need beneath the protocol: frames, and a safe way into msgpack.
//
// The msgpack library trusts the lengths that a message claims, recurses without bound, and wraps integers. So no
// message reaches it before Scan has passed it, and requests are read through Value, which does none of those.
package wire

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// HeaderSize is the length of a frame's header: the length of its body, big-endian.
const HeaderSize = 4

// firstChunk is how much memory a header alone can make the reader take.
const firstChunk = 4 << 10

// A TooLongError reports a header that claims more than the reader allows. The stream is lost after one.
type TooLongError struct{ Length, Limit int64 }

func (e *TooLongError) Error() string {
	return fmt.Sprintf("a frame of %d bytes is over the limit of %d", e.Length, e.Limit)
}

// ReadFrame returns the body of the next frame, in buf if that has room. It takes memory only in proportion to the
// bytes that have arrived, whatever the header claims. It returns io.EOF only between frames.
func ReadFrame(r io.Reader, buf []byte, limit int) ([]byte, error) {
	return ReadPaidFrame(r, buf, limit, nil)
}

// A Payer is asked for memory before it is taken.
type Payer interface {
	// Raise pays for a buffer of size bytes in all.
	Raise(size int) error
	// Release is called when the buffer has been given up.
	Release()
}

// ReadPaidFrame is ReadFrame with a payer, if that is not nil. When the payer refuses, it passes over the rest of the
// frame, so that the stream stays usable, and returns the start of the body with that refusal.
func ReadPaidFrame(r io.Reader, buf []byte, limit int, payer Payer) ([]byte, error) {
	if cap(buf) < HeaderSize {
		buf = make([]byte, firstChunk)
	}
	if _, err := io.ReadFull(r, buf[:HeaderSize]); err != nil {
		return nil, err
	}
	claimed := int64(binary.BigEndian.Uint32(buf[:HeaderSize]))
	if claimed > int64(limit) {
		return nil, &TooLongError{Length: claimed, Limit: int64(limit)}
	}
	length := int(claimed)
	for buf = buf[:0]; len(buf) < length; {
		have := len(buf)
		if have == cap(buf) {
			size := min(length, max(4*have, firstChunk))
			if payer != nil {
				if refusal := payer.Raise(size); refusal != nil {
					start := slices.Clone(buf[:min(have, firstChunk)])
					payer.Release()
					_, err := io.CopyN(io.Discard, r, int64(length-have))
					return start, cmp.Or(inMidFrame(err), refusal)
				}
			}
			buf = append(make([]byte, 0, size), buf...)
		}
		buf = buf[:min(length, cap(buf))]
		if _, err := io.ReadFull(r, buf[have:]); err != nil {
			return nil, inMidFrame(err)
		}
	}
	return buf, nil
}

func inMidFrame(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// Begin empties buf and leaves room for a header. Append a body, then call Seal.
func Begin(buf []byte) []byte { return append(buf[:0], 0, 0, 0, 0) }

// Seal fills in the header of a frame that Begin started.
func Seal(frame []byte) []byte {
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-HeaderSize))
	return frame
}
