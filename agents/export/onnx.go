package export

import (
	"encoding/binary"
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/skirmish/skirmish/agents/policy"
)

// These are old enough for the runtimes in game engines, which lag years behind.
const (
	irVersion = 7
	opset     = 13
)

// model returns a network as an ONNX file. The mask is applied by arithmetic, since some runtimes lack boolean
// tensors. With a mask of 0s and 1s, logits*mask + (1-mask)*maskedLogit rounds nothing.
func model(scenario, role string, net policy.MLP) []byte {
	var g graph
	x := "obs"
	for i, layer := range net.Body {
		name := fmt.Sprint("body.", 2*i)
		x = g.node(name+".relu", "Relu", g.linear(name+".out", name, layer, x))
	}
	unmasked := g.linear("logits.unmasked", "logits", net.Logits, x)
	g.linear("value", "value", net.Value, x)
	illegal := g.node("mask.illegal", "Sub", g.constant("one", []float32{1}, 1), "mask")
	g.node("logits", "Add",
		g.node("logits.legal", "Mul", unmasked, "mask"),
		g.node("logits.illegal", "Mul", illegal, g.constant("masked_logit", []float32{maskedLogit}, 1)))

	whole := append(g.nodes.text(graphName, scenario+"/"+role), g.initializers...).
		nested(graphInput, batchOf("obs", net.Body[0].In)).
		nested(graphInput, batchOf("mask", net.Logits.Out)).
		nested(graphOutput, batchOf("logits", net.Logits.Out)).
		nested(graphOutput, batchOf("value", 1))
	return message{}.
		number(modelIRVersion, irVersion).
		text(modelProducer, "skirmish").
		nested(modelGraph, whole).
		nested(modelOpset, message{}.text(opsetDomain, "").number(opsetVersion, opset)).
		nested(modelMetadata, message{}.text(entryKey, "scenario").text(entryValue, scenario)).
		nested(modelMetadata, message{}.text(entryKey, "role").text(entryValue, role))
}

// A graph gathers the fields of a GraphProto. Its methods return the name of the tensor that they add.
type graph struct{ nodes, initializers message }

func nodeProto(output, op string, inputs ...string) (n message) {
	for _, input := range inputs {
		n = n.text(nodeInput, input)
	}
	return n.text(nodeOutput, output).text(nodeName, output).text(nodeOp, op)
}

func (g *graph) node(output, op string, inputs ...string) string {
	g.nodes = g.nodes.nested(graphNode, nodeProto(output, op, inputs...))
	return output
}

// linear keeps the names and layout that the weights have in a policy file.
func (g *graph) linear(output, name string, l policy.Linear, x string) string {
	weight, bias := g.constant(name+".weight", l.Weight, l.Out, l.In), g.constant(name+".bias", l.Bias, l.Out)
	transposed := message{}.text(attributeName, "transB").number(attributeInt, 1).number(attributeType, intAttribute)
	g.nodes = g.nodes.nested(graphNode, nodeProto(output, "Gemm", x, weight, bias).nested(nodeAttribute, transposed))
	return output
}

func (g *graph) constant(name string, data []float32, shape ...int) string {
	var tensor message
	for _, size := range shape {
		tensor = tensor.number(tensorDims, size)
	}
	raw := make([]byte, 0, 4*len(data))
	for _, x := range data {
		raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(x))
	}
	tensor = tensor.number(tensorType, floatElement).text(tensorName, name).nested(tensorRawData, raw)
	g.initializers = g.initializers.nested(graphInitializer, tensor)
	return name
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
	attributeName, attributeInt, attributeType                           = 1, 3, 20
	tensorDims, tensorType, tensorName, tensorRawData                    = 1, 2, 8, 9
	infoName, infoType                                                   = 1, 2
	typeTensor                                                           = 1
	typeElement, typeShape                                               = 1, 2
	shapeDim                                                             = 1
	dimValue, dimParam                                                   = 1, 2
)

// Values of its enums.
const (
	floatElement = 1
	intAttribute = 2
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
