package configs

import (
	"bytes"
	"encoding"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	commentWidth = 100
	flowValues   = 24 // an entry with no more values than this is written on one line
)

// Marshal writes a scenario file that names every setting, with its doc tag as a comment, and so loads back to the
// same game whatever the defaults are. Config and training are structs or pointers to them; training may be nil.
func Marshal(scenario string, config, training any) ([]byte, error) {
	root := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode(scenarioKey), textNode(scenario)}}
	root.Content = append(root.Content, encode(reflect.ValueOf(config), false).Content...)
	if training != nil {
		key := textNode(trainingKey)
		key.HeadComment = "# Read by skirmish train alone."
		root.Content = append(root.Content, key, encode(reflect.ValueOf(training), false))
	}
	quoteForOtherReaders(root)
	var b bytes.Buffer
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].HeadComment != "" {
			b.WriteByte('\n')
		}
		if err := write(&b, &yaml.Node{Kind: yaml.MappingNode, Content: pair}); err != nil {
			return nil, err
		}
	}
	return b.Bytes(), nil
}

// MarshalEntry writes a struct as a file that [Document.WithEntry] reads back.
func MarshalEntry(entry any) ([]byte, error) {
	root := encode(reflect.ValueOf(entry), true)
	root.Style = 0
	quoteForOtherReaders(root)
	var b bytes.Buffer
	err := write(&b, root)
	return b.Bytes(), err
}

func write(b *bytes.Buffer, n *yaml.Node) error {
	encoder := yaml.NewEncoder(b)
	encoder.SetIndent(2)
	if err := encoder.Encode(n); err != nil {
		return err
	}
	return encoder.Close()
}

// yaml11Scalar matches the text that the encoder leaves bare, but that a YAML 1.1 reader such as PyYAML does not take
// for text: its booleans, its numbers in base 60, its dates, and its two signs.
var yaml11Scalar = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|=|<<|[-+.]?\d[-+\d_:.tz ]*)$`)

func quoteForOtherReaders(n *yaml.Node) {
	if n.Tag == "!!str" && yaml11Scalar.MatchString(n.Value) {
		n.Style = yaml.DoubleQuotedStyle
	}
	for _, c := range n.Content {
		quoteForOtherReaders(c)
	}
}

// Map returns a config struct as the maps, slices, strings, numbers and bools that JSON and msgpack carry.
// [Document.WithMap] reads it back.
func Map(config any) map[string]any {
	m, _ := plain(encode(reflect.ValueOf(config), false)).(map[string]any)
	return m
}

func plain(n *yaml.Node) any {
	switch n.ShortTag() {
	case "!!map":
		m := make(map[string]any, len(n.Content)/2)
		for pair := range slices.Chunk(n.Content, 2) {
			m[pair[0].Value] = plain(pair[1])
		}
		return m
	case "!!seq":
		items := make([]any, len(n.Content))
		for i, item := range n.Content {
			items[i] = plain(item)
		}
		return items
	case "!!null":
		return nil
	case "!!bool":
		return n.Value == "true"
	case "!!int":
		if i, err := strconv.Atoi(n.Value); err == nil {
			return i
		}
	case "!!float":
		if f, err := strconv.ParseFloat(n.Value, 64); err == nil {
			return f
		}
	}
	return n.Value
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}
func bareNode(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

var jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)

// encode honours omitempty only inList, where loading starts from zero. Elsewhere a key left out would come back as
// its default, and the reader would not learn that it exists.
func encode(v reflect.Value, inList bool) *yaml.Node {
	if v.Kind() == reflect.Pointer {
		if v.IsNil() {
			return bareNode("null")
		}
		return encode(v.Elem(), inList)
	}
	if text, ok := marshalText(v); ok {
		if jsonNumber.MatchString(text) {
			return bareNode(text)
		}
		return textNode(text)
	}
	switch v.Kind() {
	case reflect.Struct:
		return encodeStruct(v, inList)
	case reflect.Map:
		n := &yaml.Node{Kind: yaml.MappingNode}
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			n.Content = append(n.Content, encode(key, inList), encode(v.MapIndex(key), inList))
		}
		return n
	case reflect.Slice, reflect.Array:
		return encodeList(v)
	case reflect.String:
		return textNode(v.String())
	case reflect.Bool:
		return bareNode(strconv.FormatBool(v.Bool()))
	case reflect.Float32, reflect.Float64:
		return bareNode(strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()))
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return bareNode(strconv.FormatInt(v.Int(), 10))
	default:
		return bareNode(strconv.FormatUint(v.Uint(), 10))
	}
}

func marshalText(v reflect.Value) (string, bool) {
	if v.Type() == durationType {
		return fmt.Sprint(v), true
	}
	p := reflect.New(v.Type())
	m, ok := p.Interface().(encoding.TextMarshaler)
	if !ok {
		return "", false
	}
	p.Elem().Set(v)
	text, err := m.MarshalText()
	return string(text), err == nil
}

func encodeStruct(v reflect.Value, inList bool) *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode}
	for _, f := range fields(v.Type()) {
		value := v.FieldByIndex(f.index)
		written := encode(value, inList)
		if f.omitEmpty && value.Kind() == reflect.String && value.IsZero() {
			written = bareNode("null")
		}
		// An empty value that the loader would refuse can only mean "not given".
		if isEmpty(value) && (inList && (f.omitEmpty || value.Kind() == reflect.Pointer) || !loads(written, value.Type(), f.tag)) {
			continue
		}
		key := textNode(f.name)
		if !inList {
			key.HeadComment = comment(f, value)
		}
		n.Content = append(n.Content, key, written)
	}
	if inList && fitsOnALine(n) {
		n.Style = yaml.FlowStyle
	}
	return n
}

func isEmpty(v reflect.Value) bool {
	return v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

func loads(y *yaml.Node, t reflect.Type, tag reflect.StructTag) bool {
	n, err := new(builder).fromYAML(y, 0)
	var found []error
	return err == nil && decoder{found: &found}.decode(n, reflect.New(t).Elem(), "value", tag) == nil && found == nil
}

func encodeList(v reflect.Value) *yaml.Node {
	n := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, item := range v.Seq2() {
		c := encode(item, true)
		if c.Kind == yaml.MappingNode {
			n.Style = 0
		}
		n.Content = append(n.Content, c)
	}
	return n
}

func fitsOnALine(n *yaml.Node) bool {
	values := 0
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[1].Kind != yaml.ScalarNode && pair[1].Style != yaml.FlowStyle {
			return false
		}
		values += max(1, len(pair[1].Content))
	}
	return values <= flowValues
}

func comment(f field, v reflect.Value) string {
	text := f.tag.Get("doc")
	if text != "" && !strings.HasSuffix(text, ".") {
		text += "."
	}
	if limits := allowed(f.tag); limits != "" && (f.tag.Get("oneof") != "" || v.Kind() != reflect.Slice && v.Kind() != reflect.String) {
		text += " " + strings.ToUpper(limits[:1]) + limits[1:] + "."
	}
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= commentWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, "# "+word)
		}
	}
	return strings.Join(lines, "\n")
}
