package wire

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// Element is a type that tensors are made of.
type Element interface {
	~int8 | ~uint8 | ~int32 | ~float32 | ~uint64
}

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

// Size returns how many bytes a tensor takes on the wire.
func Size[E Element](tensor []E) int {
	var element E
	return len(tensor) * int(unsafe.Sizeof(element))
}

// Pack appends a tensor to dst, little-endian. It is one copy, where encoding/binary would loop.
func Pack[E Element](dst []byte, tensor []E) []byte {
	start := len(dst)
	dst = append(dst, memory(tensor)...)
	reorder(dst[start:], len(tensor))
	return dst
}

// Unpack fills a tensor from the start of src.
func Unpack[E Element](tensor []E, src []byte) {
	copy(memory(tensor), src[:Size(tensor)])
	reorder(memory(tensor), len(tensor))
}

func memory[E Element](tensor []E) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(tensor))), Size(tensor))
}

// reorder converts between the processor's byte order and the wire's.
func reorder(b []byte, elements int) {
	if littleEndian || elements == 0 {
		return
	}
	for element := range slices.Chunk(b, len(b)/elements) {
		slices.Reverse(element)
	}
}
