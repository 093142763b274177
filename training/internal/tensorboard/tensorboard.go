// Package tensorboard encodes the event files that TensorBoard reads: TFRecord frames around Event messages.
package tensorboard

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"
	"math/bits"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers from TensorBoard's event.proto and summary.proto.
const (
	eventWallTime    = 1
	eventStep        = 2
	eventFileVersion = 3
	eventSummary     = 5
	eventSessionLog  = 7
	sessionStatus    = 1
	statusStart      = 1
	summaryValue     = 1
	valueTag         = 1
	valueSimple      = 2
)

// Header is the record that opens an event file.
func Header(now time.Time) []byte {
	return frame(appendBytes(event(now), eventFileVersion, []byte("brain.Event:2")))
}

// Restart has TensorBoard forget the points that it has read from step on. It says so twice, because TensorBoard takes
// the first start of a session that it meets for the run's own.
func Restart(now time.Time, step int) []byte {
	status := protowire.AppendVarint(protowire.AppendTag(nil, sessionStatus, protowire.VarintType), statusStart)
	return slices.Repeat(frame(appendBytes(eventAt(now, step), eventSessionLog, status)), 2)
}

// Scalars is a record that adds a point at step to each named curve.
func Scalars(now time.Time, step int, values map[string]float64) []byte {
	var summary []byte
	for _, tag := range slices.Sorted(maps.Keys(values)) {
		value := protowire.AppendTag(appendBytes(nil, valueTag, []byte(tag)), valueSimple, protowire.Fixed32Type)
		summary = appendBytes(summary, summaryValue, protowire.AppendFixed32(value, math.Float32bits(float32(values[tag]))))
	}
	return frame(appendBytes(eventAt(now, step), eventSummary, summary))
}

func eventAt(now time.Time, step int) []byte {
	return protowire.AppendVarint(protowire.AppendTag(event(now), eventStep, protowire.VarintType), uint64(step))
}

func event(now time.Time) []byte {
	e := protowire.AppendTag(nil, eventWallTime, protowire.Fixed64Type)
	return protowire.AppendFixed64(e, math.Float64bits(float64(now.UnixMilli())/1000))
}

func appendBytes(b []byte, field protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(b, field, protowire.BytesType), value)
}

func frame(message []byte) []byte {
	length := binary.LittleEndian.AppendUint64(nil, uint64(len(message)))
	return slices.Concat(length, checksum(length), message, checksum(message))
}

// checksum is TFRecord's masked CRC-32C.
func checksum(data []byte) []byte {
	crc := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
	return binary.LittleEndian.AppendUint32(nil, bits.RotateLeft32(crc, -15)+0xa282ead8)
}
