package configs

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// MaxSize is the largest config accepted, in bytes.
const MaxSize = 1 << 20

const (
	maxDepth  = 32      // real configs nest six deep
	maxValues = 100_000 // counted with aliases expanded, which is what stops an alias bomb
	maxText   = 1024    // bytes in one key or value
)

type kind int

const (
	blank kind = iota // a key with nothing after it
	null              // an explicit null or ~
	scalar
	list
	mapping
	cleared // no text gives this: it takes a value back to zero
)

// A node is a value as the user wrote it, with aliases expanded. Scalars stay text until the Go type that receives
// them is known, so YAML's guesses (010 is eight, 1.10 is 1.1) never apply.
type node struct {
	kind     kind
	text     string
	key      string // in the parent mapping
	line     int    // of the key, if there is one
	children []*node
	byKey    map[string]*node // a mapping's children, by their folded keys
	repeats  []*Error         // in a root, the keys that are given twice anywhere below it
}

func (n *node) child(key string) *node { return n.byKey[Fold(key)] }

// add gives a mapping a member, unless it has one of that key, which it then returns.
func (n *node) add(c *node) (first *node) {
	if first = n.child(c.key); first != nil {
		return first
	}
	if n.byKey == nil {
		n.byKey = map[string]*node{}
	}
	n.byKey[Fold(c.key)], n.children = c, append(n.children, c)
	return nil
}

func (n *node) describe() string {
	switch n.kind {
	case list:
		return "a list"
	case mapping:
		return "keys and values"
	case scalar:
		return quote(n.text)
	default:
		return "nothing"
	}
}

// A builder makes nodes within the limits.
type builder struct {
	values  int
	repeats []*Error
}

func (b *builder) admit(line, depth int, text string) *Error {
	b.values++
	switch {
	case depth > maxDepth:
		return &Error{Line: line, Cause: fmt.Sprintf("values nest more than %d deep", maxDepth)}
	case b.values > maxValues:
		return &Error{Line: line, Cause: fmt.Sprintf("more than %d values, counting each use of an alias", maxValues)}
	case len(text) > maxText:
		return &Error{Line: line, Cause: fmt.Sprintf("%s is longer than %d bytes", quote(text), maxText)}
	}
	return nil
}

func (b *builder) fromYAML(y *yaml.Node, depth int) (*node, *Error) {
	if err := b.admit(y.Line, depth, y.Value); err != nil {
		return nil, err
	}
	n := &node{line: y.Line}
	switch {
	case y.Kind == yaml.AliasNode:
		return b.fromYAML(y.Alias, depth+1)
	case y.Kind == yaml.MappingNode:
		return b.fromYAMLMapping(y, depth)
	case y.Kind == yaml.SequenceNode:
		n.kind = list
		for _, item := range y.Content {
			c, err := b.fromYAML(item, depth+1)
			if err != nil {
				return nil, err
			}
			n.children = append(n.children, c)
		}
	case y.ShortTag() != "!!null":
		n.kind, n.text = scalar, y.Value
	case y.Value != "":
		n.kind = null
	}
	return n, nil
}

func (b *builder) fromYAMLMapping(y *yaml.Node, depth int) (*node, *Error) {
	n := &node{kind: mapping, line: y.Line}
	var merged []*node
	for pair := range slices.Chunk(y.Content, 2) {
		key := pair[0]
		if key.Kind != yaml.ScalarNode {
			return nil, &Error{Line: key.Line, Cause: "a key must be a plain name"}
		}
		if err := b.admit(key.Line, depth, key.Value); err != nil {
			return nil, err
		}
		c, err := b.fromYAML(pair[1], depth+1)
		if err != nil {
			return nil, err
		}
		c.key, c.line = key.Value, key.Line
		switch {
		case key.Tag == "!!merge" && c.kind == list:
			merged = append(merged, c.children...)
		case key.Tag == "!!merge":
			merged = append(merged, c)
		default:
			if first := n.add(c); first != nil {
				cause := fmt.Sprintf("key %s is given twice, first on line %d (keep one)", quote(c.key), first.line)
				b.repeats = append(b.repeats, &Error{Line: c.line, Cause: cause})
			}
		}
	}
	for _, m := range merged {
		if m.kind != mapping {
			return nil, &Error{Line: m.line, Cause: "<< merges keys and values, not " + m.describe()}
		}
		for _, c := range m.children {
			n.add(c)
		}
	}
	return n, nil
}

// fromValue converts what a msgpack or JSON decoder produces.
func (b *builder) fromValue(v reflect.Value, path string, depth int) (*node, *Error) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	n := &node{kind: scalar}
	switch {
	case !v.IsValid():
		n.kind = null
	case v.Kind() == reflect.String:
		n.text = v.String()
	case v.CanFloat():
		n.text = strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits())
	case v.CanInt() || v.CanUint() || v.Kind() == reflect.Bool:
		n.text = fmt.Sprint(v)
	case v.Kind() == reflect.Map:
		n.kind = mapping
	case (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Type().Elem().Kind() != reflect.Uint8:
		n.kind = list
	default:
		return nil, &Error{Path: path, Cause: "expected text, a number, true, false, a list or a map"}
	}
	if err := b.admit(0, depth, n.text); err != nil {
		return nil, err
	}
	if n.kind == mapping {
		return n, b.addEntries(n, v, path, depth)
	}
	for i := 0; n.kind == list && i < v.Len(); i++ {
		c, err := b.fromValue(v.Index(i), index(path, i), depth+1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, c)
	}
	return n, nil
}

func (b *builder) addEntries(n *node, v reflect.Value, path string, depth int) *Error {
	entries := map[string]reflect.Value{}
	for k, value := range v.Seq2() {
		key := fmt.Sprint(k)
		if err := b.admit(0, depth, key); err != nil {
			return err
		}
		entries[key] = value
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		c, err := b.fromValue(entries[key], join(path, key), depth+1)
		if err != nil {
			return err
		}
		if c.key = key; n.add(c) != nil {
			return &Error{Path: path, Cause: fmt.Sprintf("key %s is given twice (keep one)", quote(key))}
		}
	}
	return nil
}
