// Package safetensors reads and writes float32 tensors in the safetensors format: an 8-byte little-endian
// length, a JSON header of that length, and the numbers.
//
// The reader takes memory in proportion to its input, whatever the header claims.
package safetensors

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"
)

const (
	maxHeader   = 1 << 20
	metadataKey = "__metadata__"
	dtype       = "F32"
)

// File is the content of a safetensors file.
type File struct {
	Metadata map[string]string
	Tensors  map[string]Tensor
}

// Tensor is an array in row-major order.
type Tensor struct {
	Shape []int
	Data  []float32
}

type entry struct {
	name    string
	Dtype   string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets []int  `json:"data_offsets"`
}

// Encode lays the tensors out in order of name.
func (f File) Encode() ([]byte, error) {
	header := map[string]any{metadataKey: f.Metadata}
	var body []byte
	for _, name := range slices.Sorted(maps.Keys(f.Tensors)) {
		start := len(body)
		for _, x := range f.Tensors[name].Data {
			body = binary.LittleEndian.AppendUint32(body, math.Float32bits(x))
		}
		header[name] = entry{Dtype: dtype, Shape: f.Tensors[name].Shape, Offsets: []int{start, len(body)}}
	}
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	for len(text)%8 != 0 { // so that a reader may map the numbers in place
		text = append(text, ' ')
	}
	if len(text) > maxHeader {
		return nil, fmt.Errorf("the header takes %d bytes, and the limit is %d", len(text), maxHeader)
	}
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, body), nil
}

// Decode refuses a file whose tensors overlap, leave a gap or do not reach its end.
func Decode(data []byte) (File, error) {
	if len(data) < 9 || data[8] != '{' {
		return File{}, errors.New("it does not start with a safetensors header")
	}
	size, data := binary.LittleEndian.Uint64(data), data[8:]
	if size > maxHeader {
		return File{}, fmt.Errorf("its header claims %d bytes, and the limit is %d", size, maxHeader)
	}
	if size > uint64(len(data)) {
		return File{}, errors.New("it is cut short in its header")
	}
	metadata, entries, err := parseHeader(data[:size])
	if err != nil {
		return File{}, fmt.Errorf("header: %w", err)
	}

	file, body, next := File{Metadata: metadata, Tensors: map[string]Tensor{}}, data[size:], 0
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Offsets[0], b.Offsets[0]), cmp.Compare(a.name, b.name))
	})
	for _, e := range entries {
		if e.Offsets[0] != next {
			return File{}, fmt.Errorf("tensor %.80q starts at byte %d, want %d", e.name, e.Offsets[0], next)
		}
		if file.Tensors[e.name], err = e.read(body[next:]); err != nil {
			return File{}, fmt.Errorf("tensor %.80q %w", e.name, err)
		}
		next = e.Offsets[1]
	}
	if next != len(body) {
		return File{}, fmt.Errorf("%d bytes follow the last tensor", len(body)-next)
	}
	return file, nil
}

func (e entry) read(rest []byte) (Tensor, error) {
	if e.Dtype != dtype {
		return Tensor{}, fmt.Errorf("has dtype %.20q, want %q", e.Dtype, dtype)
	}
	count := 1
	for _, n := range e.Shape {
		if n < 1 {
			return Tensor{}, fmt.Errorf("has a dimension of %d", n)
		}
		if count > len(rest)/n {
			return Tensor{}, errors.New("is cut short")
		}
		count *= n
	}
	if count > len(rest)/4 {
		return Tensor{}, errors.New("is cut short")
	}
	if e.Offsets[1] != e.Offsets[0]+4*count {
		return Tensor{}, fmt.Errorf("has offsets %d, but its shape needs %d bytes", e.Offsets, 4*count)
	}
	t := Tensor{Shape: e.Shape, Data: make([]float32, count)}
	for i := range t.Data {
		t.Data[i] = math.Float32frombits(binary.LittleEndian.Uint32(rest[4*i:]))
	}
	return t, nil
}

// parseHeader walks the keys itself, because encoding/json lets a repeated one replace the first.
func parseHeader(text []byte) (metadata map[string]string, entries []entry, err error) {
	if !utf8.Valid(text) {
		return nil, nil, errors.New("it is not UTF-8")
	}
	if !json.Valid(text) {
		return nil, nil, errors.New("it is not JSON")
	}
	dec, seen := json.NewDecoder(bytes.NewReader(text)), map[string]bool{}
	dec.DisallowUnknownFields()
	if _, err := dec.Token(); err != nil {
		return nil, nil, err
	}
	for dec.More() {
		token, err := dec.Token()
		if err != nil {
			return nil, nil, err
		}
		name, _ := token.(string)
		if seen[name] {
			return nil, nil, fmt.Errorf("%.80q appears twice", name)
		}
		seen[name] = true
		if name == metadataKey {
			if dec.Decode(&metadata) != nil {
				return nil, nil, errors.New("metadata must map strings to strings")
			}
			continue
		}
		e := entry{name: name}
		if dec.Decode(&e) != nil || len(e.Offsets) != 2 {
			return nil, nil, fmt.Errorf("tensor %.80q needs a dtype, a shape, two data_offsets and nothing else", name)
		}
		entries = append(entries, e)
	}
	return metadata, entries, nil
}
