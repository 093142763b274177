package roster

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skirmish/skirmish/configs"
)

// MaxSize is the largest file accepted, packed or unpacked, in bytes. A roster takes about 10 KB a warrior.
const MaxSize = 4 << 20

const (
	maxDepth  = 64      // real rosters nest 20 deep
	maxValues = 200_000 // counted with aliases expanded
	maxKey    = 100     // bytes; no key that is read is so long
)

// A node is a value from any of the formats. XML is read as New Recruit turns it into JSON: an element's attributes
// and children are its members, and its text is the member "$text". A nil node is a value that was left out.
type node struct {
	key, text string // the key is folded, and empty in a list
	line      int    // 0 in XML and JSON, which are mostly one line
	members   []*node
}

// get returns the member of the first of the keys that has a value.
func (n *node) get(keys ...string) *node {
	for _, key := range keys {
		for _, m := range n.items() {
			if m.key == key && (m.text != "" || len(m.members) > 0) {
				return m
			}
		}
	}
	return nil
}

// all returns the entries of every list with one of the keys. A list that is given twice loses nothing.
func (n *node) all(keys ...string) (entries []*node) {
	for _, m := range n.items() {
		switch {
		case !slices.Contains(keys, m.key):
		case m.text != "" && m.members == nil:
			entries = append(entries, m)
		default:
			entries = append(entries, m.members...)
		}
	}
	return entries
}

func (n *node) has(keys ...string) bool {
	return slices.ContainsFunc(n.items(), func(m *node) bool { return slices.Contains(keys, m.key) })
}

func (n *node) items() []*node {
	if n == nil {
		return nil
	}
	return n.members
}

func (n *node) str(keys ...string) string {
	if m := n.get(keys...); m != nil {
		return m.text
	}
	return ""
}

func (n *node) is(keys ...string) bool {
	var yes bool
	return configs.Scan(n.str(keys...), &yes) == nil && yes
}

var (
	jsonStart = regexp.MustCompile(`^\s*\{\s*"`)
	xmlStart  = regexp.MustCompile(`^\s*<[^<]`)
)

// parse tells the format by the content.
func parse(data []byte) (root *node, err error) {
	if len(data) > MaxSize {
		return nil, configs.Errorf("", "larger than the limit of %d MiB for a roster", MaxSize>>20)
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		if data, err = unpack(data); err != nil {
			return nil, err
		}
	}
	if bytes.HasPrefix(data, []byte("%PDF")) {
		return nil, configs.Errorf("", "a PDF cannot be read (give the file that it was made from)")
	}
	text, err := configs.Text(data)
	if err != nil {
		return nil, err
	}
	var b builder
	root = new(node)
	switch {
	case xmlStart.MatchString(text):
		if err := b.fromXML(root, text); err != nil || root.has("roster") {
			return root, err
		}
		return nil, configs.Errorf("", "this is XML, but no BattleScribe roster (save the roster itself, as .ros or .rosz)")
	case jsonStart.MatchString(text) && (len(data) > configs.MaxSize || json.Valid([]byte(text))): // YAML may start so too
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		return root, b.fromJSON(root, decoder, 0)
	}
	// A letter that an editor lost is no reason to refuse a roster, as it is a config.
	y, err := configs.YAML([]byte(strings.ReplaceAll(text, "\ufffd", "_")))
	if y == nil {
		return root, err
	}
	return root, b.fromYAML(root, y, 0)
}

// unpack returns the one file in a zip. Folders, and what a Mac adds, do not count.
func unpack(data []byte) ([]byte, error) {
	damaged := func(err error) error {
		return configs.Errorf("", "a damaged zip file: %v (export the roster again)", err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	files := slices.DeleteFunc(archive.File, func(f *zip.File) bool {
		return strings.HasSuffix(f.Name, "/") || strings.HasPrefix(path.Base(f.Name), ".")
	})
	switch {
	case len(files) != 1:
		return nil, configs.Errorf("", "this zip holds %d files, where a .rosz holds one roster (unpack it, and give the roster)", len(files))
	case files[0].UncompressedSize64 > MaxSize: // reading fails at the first byte past this size
		return nil, configs.Errorf("", "this zip unpacks to more than the limit of %d MiB for a roster", MaxSize>>20)
	}
	file, err := files[0].Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer file.Close()
	if data, err = io.ReadAll(file); err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

// A builder makes nodes within the limits.
type builder struct{ values, bytes int }

func (b *builder) add(parent *node, key string, depth int) (*node, error) {
	switch b.values++; {
	case depth > maxDepth:
		return nil, configs.Errorf("", "values nest more than %d deep", maxDepth)
	case b.values > maxValues:
		return nil, configs.Errorf("", "more than the limit of %d values", maxValues)
	}
	n := &node{key: configs.Fold(key[:min(len(key), maxKey)])}
	parent.members = append(parent.members, n)
	return n, nil
}

func (b *builder) fromYAML(n *node, y *yaml.Node, depth int) error {
	if n.line = y.Line; y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	if b.bytes += len(y.Value); b.bytes > MaxSize {
		return configs.Errorf("", "its aliases make it larger than the limit of %d MiB for a roster", MaxSize>>20)
	}
	if y.Kind == yaml.ScalarNode && y.ShortTag() != "!!null" {
		n.text = strings.TrimSpace(y.Value)
	}
	var merged []*node
	for i, item := range y.Content {
		key := ""
		if y.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			key = y.Content[i-1].Value
		}
		member, err := b.add(n, key, depth)
		if err == nil {
			err = b.fromYAML(member, item, depth+1)
		}
		if err != nil {
			return err
		}
		if key == "<<" {
			merged = member.members
		}
	}
	n.inherit(merged)
	return nil
}

// inherit adds the members whose keys n lacks.
func (n *node) inherit(members []*node) {
	own := map[string]bool{}
	for _, m := range n.members {
		own[m.key] = true
	}
	for _, m := range members {
		if !own[m.key] {
			n.members = append(n.members, m)
		}
	}
}

func (b *builder) fromJSON(n *node, decoder *json.Decoder, depth int) error {
	token, err := decoder.Token()
	if err != nil {
		return configs.Errorf("", "not valid JSON: %v", err)
	}
	opening, nests := token.(json.Delim)
	if !nests {
		if token != nil {
			n.text = strings.TrimSpace(fmt.Sprint(token))
		}
		return nil
	}
	for decoder.More() {
		var key json.Token = ""
		if opening == '{' {
			if key, err = decoder.Token(); err != nil {
				return configs.Errorf("", "not valid JSON: %v", err)
			}
		}
		member, err := b.add(n, fmt.Sprint(key), depth)
		if err == nil {
			err = b.fromJSON(member, decoder, depth+1)
		}
		if err != nil {
			return err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return configs.Errorf("", "not valid JSON: %v", err)
	}
	return nil
}

func (b *builder) fromXML(root *node, text string) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	open := []*node{root}
	leaf := func(key, value string) error {
		n, err := b.add(open[len(open)-1], key, len(open))
		if err == nil {
			n.text = strings.TrimSpace(value)
		}
		return err
	}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return configs.Errorf("", "a damaged file: %.200v", err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			var n *node
			n, err = b.add(open[len(open)-1], t.Name.Local, len(open))
			open = append(open, n)
			for i := 0; i < len(t.Attr) && err == nil; i++ {
				err = leaf(t.Attr[i].Name.Local, t.Attr[i].Value)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(bytes.TrimSpace(t)) > 0 {
				err = leaf("$text", string(t))
			}
		}
		if err != nil {
			return err
		}
	}
}
