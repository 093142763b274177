package export

import (
	"encoding/binary"
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// These are old enough for the runtimes in game engines, which lag years behind.
const (
	irVersion = 7
	opset     = 13
)

// A graph gathers the fields of a GraphProto. Its methods return the name of the tensor that they add.
type graph struct {
	nodes, initializers message
	tensors             int // that it has made up names for
}

func (g *graph) fresh(kind string) string {
	g.tensors++
	return fmt.Sprint(kind, ".", g.tensors)
}

func (g *graph) named(output, op string, attributes message, inputs ...string) string {
	var n message
	for _, input := range inputs {
		n = n.text(nodeInput, input)
	}
	g.nodes = g.nodes.nested(graphNode, append(n.text(nodeOutput, output).text(nodeName, output).text(nodeOp, op), attributes...))
	return output
}

func (g *graph) with(op string, attributes message, inputs ...string) string {
	return g.named(g.fresh(op), op, attributes, inputs...)
}

func (g *graph) node(op string, inputs ...string) string { return g.with(op, nil, inputs...) }

func (g *graph) reshape(x string, shape ...int) string {
	return g.node("Reshape", x, g.integers(shape, len(shape)))
}

func attribute(name string, value int) message {
	return message{}.nested(nodeAttribute, message{}.text(attributeName, name).number(attributeInt, value).number(attributeType, intAttribute))
}

// axes is that attribute, for a list of one.
func axes(axis int) message {
	return message{}.nested(nodeAttribute, message{}.text(attributeName, "axes").number(attributeInts, axis).number(attributeType, intsAttribute))
}

func (g *graph) scalar(x float32) string { return g.floats(g.fresh("constant"), []float32{x}, 1) }

func (g *graph) floats(name string, data []float32, shape ...int) string {
	var raw []byte
	for _, x := range data {
		raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(x))
	}
	return g.initializer(name, floatElement, raw, shape)
}

func (g *graph) integers(data []int, shape ...int) string {
	var raw []byte
	for _, x := range data {
		raw = binary.LittleEndian.AppendUint64(raw, uint64(x))
	}
	return g.initializer(g.fresh("constant"), int64Element, raw, shape)
}

func (g *graph) initializer(name string, element int, raw []byte, shape []int) string {
	var tensor message
	for _, size := range shape {
		tensor = tensor.number(tensorDims, size)
	}
	tensor = tensor.number(tensorType, element).text(tensorName, name).nested(tensorRawData, raw)
	g.initializers = g.initializers.nested(graphInitializer, tensor)
	return name
}

// file is the ModelProto of a finished graph.
func (g *graph) file(scenario, role string, obsSize, actions int) []byte {
	whole := append(g.nodes.text(graphName, scenario+"/"+role), g.initializers...).
		nested(graphInput, batchOf("obs", obsSize)).
		nested(graphInput, batchOf("mask", actions)).
		nested(graphOutput, batchOf("logits", actions)).
		nested(graphOutput, batchOf("value", 1))
	return message{}.
		number(modelIRVersion, irVersion).
		text(modelProducer, "skirmish").
		nested(modelGraph, whole).
		nested(modelOpset, message{}.text(opsetDomain, "").number(opsetVersion, opset)).
		nested(modelMetadata, message{}.text(entryKey, "scenario").text(entryValue, scenario)).
		nested(modelMetadata, message{}.text(entryKey, "role").text(entryValue, role))
}

// batchOf returns the ValueInfoProto of a float32[batch, width].
func batchOf(name string, width int) message {
	shape := message{}.
		nested(shapeDim, message{}.text(dimParam, "batch")).
		nested(shapeDim, message{}.number(dimValue, width))
	tensor := message{}.number(typeElement, floatElement).nested(typeShape, shape)
	return message{}.text(infoName, name).nested(infoType, message{}.nested(typeTensor, tensor))
}

// The field numbers of onnx.proto, a line for each message.
const (
	modelIRVersion, modelProducer, modelGraph, modelOpset, modelMetadata = 1, 2, 7, 8, 14
	opsetDomain, opsetVersion                                            = 1, 2
	entryKey, entryValue                                                 = 1, 2
	graphNode, graphName, graphInitializer, graphInput, graphOutput      = 1, 2, 5, 11, 12
	nodeInput, nodeOutput, nodeName, nodeOp, nodeAttribute               = 1, 2, 3, 4, 5
	attributeName, attributeInt, attributeInts, attributeType            = 1, 3, 8, 20
	tensorDims, tensorType, tensorName, tensorRawData                    = 1, 2, 8, 9
	infoName, infoType                                                   = 1, 2
	typeTensor                                                           = 1
	typeElement, typeShape                                               = 1, 2
	shapeDim                                                             = 1
	dimValue, dimParam                                                   = 1, 2
)

// Values of its enums.
const (
	floatElement, int64Element  = 1, 7
	intAttribute, intsAttribute = 2, 7
)

// A message is an encoded protocol buffer, to which each method appends a field.
type message []byte

func (m message) number(field protowire.Number, n int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(n))
}

func (m message) nested(field protowire.Number, data []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), data)
}

func (m message) text(field protowire.Number, s string) message { return m.nested(field, []byte(s)) }
