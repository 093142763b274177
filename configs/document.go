// Package configs holds Skirmish's stock data and the strict loader that reads it and users' scenario files.
//
// Nothing is ignored or rounded in silence: an unknown key, a name that is not listed or 2.9 for a count is an
// [*Error] with the file, the line, the cause and a suggestion. What cannot be misread is forgiven: keys and names
// match in any case and spacing, and JSON, a byte-order mark, CRLF and UTF-16 are all read.
//
// Values are decoded into ordinary structs, guided by these tags:
//
//	yaml:"name"     the key, with the options ",inline" and ",omitempty"
//	doc:"text"      the comment that [Marshal] writes above the key
//	min:"1" max:"6" bounds on a number or on an array's numbers, or on the length of a slice or string
//	oneof:"a|b"     the values that a string, or each string of a list, may take
//	unit:"inches"   a number that may be written with an inch mark
//
// A pointer, or a string with omitempty, is an optional value, which null clears. A type that implements
// [encoding.TextUnmarshaler] reads its own scalars. Constraints apply to values that are given; whether one is
// missing is for the struct's owner to check.
package configs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The two top-level keys that belong to no scenario's own struct.
const (
	scenarioKey = "scenario"
	trainingKey = "training"
)

// A Document is a scenario's settings as a stack of layers: its defaults, perhaps a variant, and then whatever the
// user laid over them. A layer changes only what it names; maps merge, and a list is replaced whole.
// A Document never changes, so it may be shared: the With methods return a new one.
type Document struct {
	name     string
	scenario string
	version  int
	layers   []layer
}

// A layer is a set of edits from one source.
type layer struct {
	decoder
	stock bool
	edits []edit
	// repeats are the keys that it gives twice. They are reported with the faults that decoding finds.
	repeats []error
}

// An edit gives a value to the setting that keys lead to. There is always at least one key.
type edit struct {
	keys  []string
	value *node
	// whole says that the value takes the place of a list's entry, and is not merged into it.
	whole bool
}

func (e edit) under(key string) bool { return Fold(e.keys[0]) == key }

func textLayer(source string, text []byte) (layer, error) {
	root, err := parse(text)
	return rootLayer(decoder{source: source, lines: true}, root, err)
}

func rootLayer(d decoder, root *node, err *Error) (layer, error) {
	if err != nil {
		err.Source = d.source
		return layer{}, err
	}
	if root.kind == scalar || root.kind == list {
		return layer{}, d.fail(root, "", fmt.Errorf(`expected keys and values such as "turn_limit: 12", found %s`, root.describe()))
	}
	var edits []edit
	for _, c := range root.children {
		keys := splitPath(c.key) // a top-level key may be a path, as in a setting
		if len(keys) == 0 {
			keys = []string{c.key}
		}
		edits = append(edits, edit{keys: keys, value: c})
	}
	return newLayer(d, root, edits), nil
}

func newLayer(d decoder, root *node, edits []edit) layer {
	l := layer{decoder: d, edits: edits}
	for _, r := range root.repeats {
		l.repeats = append(l.repeats, d.fail(&node{line: r.Line}, "", r))
	}
	// A path such as forces.0.name would be lost if the whole list came after it.
	later := map[string]edit{}
	for _, e := range slices.Backward(edits) {
		var path string
		for _, key := range e.keys[:min(len(e.keys), maxDepth)] {
			path += "." + Fold(key)
			if other, ok := later[path]; ok && other.hides(e) {
				l.repeats = append(l.repeats, d.fail(e.value, "", fmt.Errorf("key %s is given again by %s, further on (keep one, or swap them)",
					quote(e.value.key), quote(other.value.key))))
			}
		}
		later[path] = e
	}
	return l
}

func (e edit) hides(earlier edit) bool {
	n, _, final := e.reach(earlier.keys)
	return final && (n.kind != mapping || earlier.value.kind != mapping || slices.ContainsFunc(earlier.keys, isIndex))
}

func isIndex(key string) bool {
	_, err := strconv.Atoi(key)
	return err == nil
}

var versioned = regexp.MustCompile(`(?i)^(.+)[-_ ]v([1-9]\d{0,3})$`)

// Named returns the shipped config of a name, which may end in a version such as "-v1".
func Named(name string) (*Document, error) {
	all := shipments
	names := make([]string, len(all))
	for i, s := range all {
		names[i] = s.Name
	}
	d := &Document{}
	if m := versioned.FindStringSubmatch(name); m != nil {
		name = m[1]
		d.version, _ = strconv.Atoi(m[2])
	}
	i, err := Choose("", "scenario", name, names)
	if err != nil {
		return nil, err
	}
	d.name, d.scenario = all[i].Name, all[i].Scenario
	for _, name := range slices.Compact([]string{d.scenario, d.name}) {
		l, err := all[slices.Index(names, name)].layer()
		if err != nil {
			return nil, err
		}
		d.layers = append(d.layers, l)
	}
	return d, nil
}

// Parse reads a scenario file's text, whose scenario key names the shipped config that it changes.
// Errors call the text source.
func Parse(source string, text []byte) (*Document, error) {
	return new(Document).WithText(source, text)
}

// ReadFile is [Parse] for a file on disk.
func ReadFile(path string) (*Document, error) {
	text, err := readLimited(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &Error{Source: path, Cause: pathErr.Err.Error()}
	} else if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

func readLimited(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, MaxSize+1))
}

// Scenario returns the name of the scenario whose rules apply.
func (d *Document) Scenario() string { return d.scenario }

// Name returns the name of the shipped config that the document rests on, which may be a variant.
func (d *Document) Name() string { return d.name }

// Version returns the encoding version that was asked for, or 0 if none was.
func (d *Document) Version() int { return d.version }

// WithText lays YAML or JSON text over the document. If it has a scenario key, that must be the same scenario.
func (d *Document) WithText(source string, text []byte) (*Document, error) {
	l, err := textLayer(source, text)
	if err != nil {
		return nil, err
	}
	return d.with(l)
}

// WithMap lays decoded msgpack or JSON, such as the result of [Map], over the document.
func (d *Document) WithMap(source string, overrides map[string]any) (*Document, error) {
	root, fault := new(builder).fromValue(reflect.ValueOf(overrides), "", 0)
	l, err := rootLayer(decoder{source: source}, root, fault)
	if err != nil {
		return nil, err
	}
	return d.with(l)
}

// WithSetting lays one "key=value" over the document. The key is a path such as "forces[0].preset" or
// "forces.0.preset", in which the index after a list's last adds an entry. The value may be a YAML list or map.
func (d *Document) WithSetting(source, setting string) (*Document, error) {
	path, text, found := strings.Cut(setting, "=")
	keys := splitPath(path)
	if !found || len(keys) == 0 || len(keys) > maxDepth {
		return nil, &Error{Source: source, Cause: "expected key=value, such as turn_limit=12"}
	}
	value, err := parseValue(text)
	if err != nil {
		return nil, &Error{Source: source, Cause: err.Cause}
	}
	return d.with(newLayer(decoder{source: source}, value, []edit{{keys: keys, value: value}}))
}

// WithEntry replaces entry i of a top-level list, or adds it if i is the list's length. The entry is a struct, or a
// file's bytes. The file may keep the dash that starts an entry.
func (d *Document) WithEntry(source, key string, i int, entry any) (*Document, error) {
	var value *node
	var fault *Error
	text, isFile := entry.([]byte)
	if isFile {
		value, fault = parse(text)
	} else {
		value, fault = new(builder).fromYAML(encode(reflect.ValueOf(entry), true), 0)
	}
	if fault != nil {
		fault.Source = source
		return nil, fault
	}
	e := edit{keys: []string{key, strconv.Itoa(i)}, value: value, whole: true}
	if value.kind == list && len(value.children) == 1 {
		e.value = value.children[0]
	}
	return d.with(newLayer(decoder{source: source, lines: isFile}, value, []edit{e}))
}

func (d *Document) with(l layer) (*Document, error) {
	next := *d
	next.layers = slices.Clone(d.layers)
	for _, e := range l.edits {
		if e.under(scenarioKey) {
			if err := next.restOn(e); err != nil {
				return nil, l.fail(e.value, "", err)
			}
		}
	}
	if next.scenario == "" {
		return nil, missingScenario(l)
	}
	next.layers = append(next.layers, l)
	return &next, nil
}

// restOn obeys a scenario key.
func (d *Document) restOn(e edit) error {
	if e.value.kind != scalar || len(e.keys) > 1 {
		return fmt.Errorf(`expected a name as in %s, found %s`, scenarioLine(), e.value.describe())
	}
	base, err := Named(strings.TrimSpace(e.value.text))
	switch {
	case err != nil:
		return err
	case d.scenario == "":
		*d = *base
	case base.scenario != d.scenario:
		return fmt.Errorf("this config is for %s, but the scenario is %s", base.scenario, d.scenario)
	case base.name != base.scenario && base.name != d.name:
		own := slices.DeleteFunc(d.layers, func(l layer) bool { return l.stock })
		d.name, d.layers = base.name, slices.Concat(base.layers, own)
	}
	if base.version != 0 {
		d.version = base.version
	}
	return nil
}

func missingScenario(l layer) error {
	for _, e := range l.edits {
		if _, near := nearest(Fold(e.keys[0]), []string{scenarioKey}); near {
			return l.fail(e.value, "", fmt.Errorf("unknown key %s (did you mean %q?)", quote(e.keys[0]), scenarioKey))
		}
	}
	return &Error{Source: l.source, Line: 1, Cause: "no scenario is named (start with a line such as " + scenarioLine() + ")"}
}

func scenarioLine() string {
	name := "NAME"
	if len(shipments) > 0 {
		name = shipments[0].Name
	}
	return strconv.Quote(scenarioKey + ": " + name)
}

// Decode lays the settings, all but the scenario and training keys, over the struct that into points to. It then runs
// the checks, which look at that struct, and locates their faults.
//
// It goes on after a fault, and returns all that it finds, joined. So a check may meet a struct that lacks a value.
func (d *Document) Decode(into any, checks ...func() error) error { return d.decode("", into, checks) }

// Peek decodes one top-level setting alone. It is for what must be known before the config is whole, and leaves the
// faults for [Document.Decode] to report.
func (d *Document) Peek(key string, into any) {
	for _, l := range d.layers {
		l.found = new([]error)
		for _, e := range l.edits {
			if e.under(key) {
				_ = l.decodeAt(e.value, reflect.ValueOf(into).Elem(), key, "", e.keys[1:])
			}
		}
	}
}

// DecodeTraining is [Document.Decode] for the training section. The struct may already hold defaults.
func (d *Document) DecodeTraining(into any, checks ...func() error) error {
	return d.decode(trainingKey, into, checks)
}

func (d *Document) decode(section string, into any, checks []func() error) error {
	config := reflect.ValueOf(into).Elem()
	shipped := config.Interface()
	var unread []error
	for _, l := range d.layers {
		l.found, unread = &unread, append(unread, l.repeats...)
		for _, e := range l.edits {
			switch {
			case l.hasEnough() || e.under(scenarioKey) || e.under(trainingKey) != (section == trainingKey):
			case e.whole:
				if err := l.decodeAt(&node{kind: cleared}, config, "", "", e.keys); err != nil {
					l.note(err)
					continue
				}
				fallthrough
			case section == "":
				l.note(l.decodeAt(e.value, config, "", "", e.keys))
			default:
				l.note(l.decodeAt(e.value, config, section, "", e.keys[1:]))
			}
		}
		if l.stock {
			shipped = config.Interface()
		}
	}
	all := unread
	for _, check := range checks {
		if len(unread) <= maxFaults {
			all = append(all, d.Locate(withoutKnockOnFaults(check(), unread, into, shipped)))
		}
	}
	return Join(all...)
}
