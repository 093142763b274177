package configs

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A field is one key of a config struct.
type field struct {
	name      string
	index     []int
	tag       reflect.StructTag
	omitEmpty bool
}

// knownFields spares reflecting on a type again for each key of a file.
var knownFields sync.Map

// fields lists the keys of a struct in order, with those of inline members in their place. Nobody may change the list.
func fields(t reflect.Type) []field {
	if known, ok := knownFields.Load(t); ok {
		return known.([]field)
	}
	var all []field
	for f := range t.Fields() {
		name, rest, _ := strings.Cut(f.Tag.Get("yaml"), ",")
		options := strings.Split(rest, ",")
		switch {
		case name == "-" || !f.IsExported() && !f.Anonymous:
		case slices.Contains(options, "inline") || f.Anonymous && name == "":
			for _, inner := range fields(f.Type) {
				inner.index = slices.Concat(f.Index, inner.index)
				all = append(all, inner)
			}
		default:
			if name == "" {
				name = strings.ToLower(f.Name)
			}
			all = append(all, field{name, f.Index, f.Tag, slices.Contains(options, "omitempty")})
		}
	}
	knownFields.Store(t, all)
	return all
}

// fieldNamed finds the field that key names. The reserved keys can only be suggested.
func fieldNamed(t reflect.Type, path, key string, reserved ...string) (field, error) {
	all := fields(t)
	if i := slices.IndexFunc(all, func(f field) bool { return f.name == key }); i >= 0 {
		return all[i], nil
	}
	names := make([]string, len(all))
	for i, f := range all {
		names[i] = f.name
	}
	i, err := Choose(path, "key", key, append(names, reserved...))
	if strings.ContainsAny(key, ":=") {
		return field{}, Errorf(path, `unknown key %s (write "key: value", with a space after the colon)`, quote(key))
	}
	if err == nil {
		return all[i], nil
	}
	for _, nested := range appendKeys(nil, "", t) {
		if keys := splitPath(nested); Fold(keys[len(keys)-1]) == Fold(key) {
			return field{}, Errorf(path, "unknown key %s (did you mean %q?)", quote(key), nested)
		}
	}
	return field{}, err
}

// Keys returns the path of every setting in a config struct that is not inside a list, such as "table.width".
func Keys(config any) []string { return appendKeys(nil, "", reflect.TypeOf(config)) }

func appendKeys(keys []string, path string, t reflect.Type) []string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || readsText(t) {
		return append(keys, path)
	}
	for _, f := range fields(t) {
		keys = appendKeys(keys, join(path, f.name), t.FieldByIndex(f.index).Type)
	}
	return keys
}

// Takes reports whether a config struct has a setting at a path such as "forces.0.name".
func Takes(config any, path string) bool {
	t := reflect.TypeOf(config)
	for _, key := range splitPath(path) {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		switch kind := t.Kind(); {
		case kind == reflect.Map, isIndex(key) && (kind == reflect.Slice || kind == reflect.Array):
			t = t.Elem()
		case kind == reflect.Struct:
			f, err := fieldNamed(t, "", key)
			if err != nil {
				return false
			}
			t = t.FieldByIndex(f.index).Type
		default:
			return false
		}
	}
	return true
}
