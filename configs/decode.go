package configs

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// A decoder lays one layer's nodes over a Go value. It replaces the slices, maps and pointers that it meets rather
// than writing through them, so a value that was filled from shared defaults leaves them intact.
type decoder struct {
	source string
	lines  bool // whether line numbers mean anything to the user
	found  *[]error
}

// note keeps a fault, so that decoding can go on with the next value.
func (d decoder) note(err error) {
	if err != nil {
		*d.found = append(*d.found, err)
	}
}

func (d decoder) hasEnough() bool { return len(*d.found) > maxFaults }

func (d decoder) fail(n *node, path string, err error) error {
	if err == nil {
		return nil
	}
	e := &Error{Source: d.source, Path: path, Cause: err.Error()}
	if inner, ok := errors.AsType[*Error](err); ok {
		e.Cause = inner.Cause
	}
	if d.lines {
		e.Line = n.line
	}
	return e
}

// decode returns a fault in n itself, and then leaves v as it was. It notes those in n's members and entries.
func (d decoder) decode(n *node, v reflect.Value, path string, tag reflect.StructTag) error {
	changed := reflect.New(v.Type()).Elem()
	changed.Set(v)
	err := d.change(n, changed, path, tag)
	if err == nil {
		v.Set(changed)
	}
	return err
}

func (d decoder) change(n *node, v reflect.Value, path string, tag reflect.StructTag) error {
	t := v.Type()
	switch {
	case n.kind == cleared:
		v.SetZero()
		return nil
	case n.kind == blank || n.kind == null:
		return d.fail(n, path, setEmpty(n, v, tag))
	case t.Kind() == reflect.Pointer:
		return d.decode(n, detach(v).Elem(), path, tag)
	case n.kind == scalar && readsText(t):
	case t.Kind() == reflect.Struct || t.Kind() == reflect.Map:
		return d.decodeMapping(n, v, path)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return d.decodeList(n, v, path, tag)
	case n.kind != scalar:
		return d.fail(n, path, fmt.Errorf("expected a single value, found %s", n.describe()))
	}
	return d.fail(n, path, setTagged(v, tag, n.text))
}

func setEmpty(n *node, v reflect.Value, tag reflect.StructTag) error {
	switch k := v.Kind(); {
	case n.kind == null && k == reflect.Pointer:
		v.SetZero()
	case n.kind == null && k == reflect.Slice:
		v.SetZero()
		return checkLength(0, tag, "entries")
	case n.kind == null && k == reflect.String && strings.Contains(tag.Get("yaml"), ",omitempty"):
		v.SetZero()
	case n.key != "" && (k == reflect.Map || k == reflect.Struct && !readsText(v.Type())):
		// A section whose lines are all commented out changes nothing.
	case k == reflect.Slice:
		return errors.New("has no value (write [] for an empty list, or remove it)")
	default:
		return errors.New("has no value (give one, or remove it)")
	}
	return nil
}

// detach makes v refer to its own copy of whatever it refers to.
func detach(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Pointer:
		p := reflect.New(v.Type().Elem())
		if !v.IsNil() {
			p.Elem().Set(v.Elem())
		}
		v.Set(p)
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
	case reflect.Map:
		m := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			m.SetMapIndex(key, value)
		}
		v.Set(m)
	}
	return v
}

func (d decoder) decodeMapping(n *node, v reflect.Value, path string) error {
	if n.kind != mapping {
		return d.fail(n, path, fmt.Errorf("expected keys and values%s, found %s", exampleKey(n, v.Type()), n.describe()))
	}
	detach(v)
	for _, c := range n.children {
		if !d.hasEnough() {
			d.note(d.decodeMember(c, v, path, c.key, nil))
		}
	}
	return nil
}

func exampleKey(n *node, t reflect.Type) string {
	if t.Kind() != reflect.Struct || n.kind != scalar {
		return ""
	}
	var names []string
	for _, f := range fields(t) {
		names = append(names, f.name)
	}
	return " (" + strings.Join(names, ", ") + ")"
}

func (d decoder) decodeList(n *node, v reflect.Value, path string, tag reflect.StructTag) error {
	items := n.children
	switch {
	case n.kind == scalar && strings.Contains(n.text, ","):
		return d.fail(n, path, fmt.Errorf("expected a list, found %s (put it in square brackets)", n.describe()))
	case n.kind == scalar, v.Type().Elem().Kind() == reflect.Array && len(items) > 0 && items[0].kind == scalar:
		items = []*node{n} // one entry, such as sword or the position [12, 6], needs no list round it
	case n.kind == mapping:
		return d.fail(n, path, errors.New(`expected a list, found keys and values (use square brackets, or start each entry with "- ")`))
	}
	if v.Kind() == reflect.Array {
		if len(items) != v.Len() {
			return d.fail(n, path, fmt.Errorf("expected a list of %d values, found %d", v.Len(), len(items)))
		}
		v.SetZero()
	} else {
		if err := checkLength(len(items), tag, "entries"); err != nil {
			return d.fail(n, path, err)
		}
		v.SetZero()
		v.Grow(len(items))
		v.SetLen(len(items))
	}
	for i, item := range items {
		if !d.hasEnough() {
			d.note(d.decode(item, v.Index(i), index(path, i), itemTag(v, tag)))
		}
	}
	return nil
}

// itemTag keeps the constraints that apply to a list's entries: on a slice, min and max bound the length instead.
func itemTag(list reflect.Value, tag reflect.StructTag) reflect.StructTag {
	if list.Kind() == reflect.Array {
		return tag
	}
	if oneof, ok := tag.Lookup("oneof"); ok {
		return reflect.StructTag("oneof:" + strconv.Quote(oneof))
	}
	return ""
}

// decodeAt decodes n into the part of v that keys lead to.
func (d decoder) decodeAt(n *node, v reflect.Value, path string, tag reflect.StructTag, keys []string) error {
	if len(keys) == 0 {
		return d.decode(n, v, path, tag)
	}
	switch detach(v).Kind() {
	case reflect.Pointer:
		return d.decodeAt(n, v.Elem(), path, tag, keys)
	case reflect.Struct, reflect.Map:
		return d.decodeMember(n, v, path, keys[0], keys[1:])
	case reflect.Slice, reflect.Array:
		i, err := strconv.Atoi(keys[0])
		if err == nil && i == v.Len() && v.Kind() == reflect.Slice {
			if err := checkLength(i+1, tag, "entries"); err != nil {
				return d.fail(n, path, err)
			}
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		}
		if err != nil || i < 0 || i >= v.Len() {
			return d.fail(n, path, fmt.Errorf("no entry %s in this list of %d (entries are numbered from 0)", quote(keys[0]), v.Len()))
		}
		return d.decodeAt(n, v.Index(i), index(path, i), itemTag(v, tag), keys[1:])
	}
	return d.fail(n, path, fmt.Errorf("is a single value, with no key %s inside it", quote(keys[0])))
}

// decodeMember decodes n into one member of a struct or of a detached map, or into the part of it that rest leads to.
func (d decoder) decodeMember(n *node, v reflect.Value, path, key string, rest []string) error {
	if v.Kind() == reflect.Struct {
		var reserved []string
		if path == "" {
			reserved = []string{scenarioKey, trainingKey}
		}
		f, err := fieldNamed(v.Type(), path, key, reserved...)
		if err != nil {
			return d.fail(n, path, err)
		}
		return d.decodeAt(n, v.FieldByIndex(f.index), join(path, f.name), f.tag, rest)
	}
	k, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	if err := setScalar(k, key); err != nil {
		return d.fail(n, path, err)
	}
	for known, old := range v.Seq2() {
		if Fold(fmt.Sprint(known)) == Fold(key) {
			k.Set(known)
			value.Set(old)
		}
	}
	if v.Len() >= maxEntries {
		return d.fail(n, path, fmt.Errorf("more than %d entries", maxEntries))
	}
	err := d.decodeAt(n, value, join(path, key), "", rest)
	v.SetMapIndex(k, value)
	return err
}

// maxEntries bounds a map, whose keys are compared folded, each with each.
const maxEntries = 1024
