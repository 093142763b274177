package configs

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// maxFaults is more than anyone mends in one go, and it ends the reading of a file that is no config at all.
const maxFaults = 20

// A faultList is several errors, one to a line.
type faultList []error

func (f faultList) Unwrap() []error { return f }

func (f faultList) Error() string {
	var lines []string
	for _, err := range f[:min(len(f), maxFaults)] {
		lines = append(lines, err.Error())
	}
	if len(f) > maxFaults {
		lines = append(lines, "and more")
	}
	return strings.Join(lines, "\n")
}

// Join is [errors.Join] for faults. It puts each file's in order of line, drops repeats, and tells at most 20.
func Join(errs ...error) error {
	var all faultList
	var sources []string
	for _, err := range split(errs...) {
		if len(all) <= maxFaults && !slices.ContainsFunc(all, func(e error) bool { return e.Error() == err.Error() }) {
			all, sources = append(all, err), append(sources, asFault(err).Source)
		}
	}
	switch len(all) {
	case 0:
		return nil
	case 1:
		return all[0]
	}
	slices.SortStableFunc(all, func(x, y error) int {
		a, b := asFault(x), asFault(y)
		return cmp.Or(slices.Index(sources, a.Source)-slices.Index(sources, b.Source), a.Line-b.Line)
	})
	return all
}

// split undoes any joining, and drops nils.
func split(errs ...error) (parts []error) {
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			parts = append(parts, split(joined.Unwrap()...)...)
		} else if err != nil {
			parts = append(parts, err)
		}
	}
	return parts
}

// asFault gives an empty Error for a failure that is not the user's.
func asFault(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return cmp.Or(e, &Error{})
}

// revise changes each fault in err that has no source yet.
func revise(err error, change func(Error) *Error) error {
	if _, ok := errors.AsType[*Error](err); !ok {
		return err
	}
	parts := split(err)
	for i, part := range parts {
		if e, ok := errors.AsType[*Error](part); ok && e.Source == "" {
			parts[i] = change(*e)
		}
	}
	return Join(parts...)
}

// withoutKnockOnFaults drops those of a check's faults that may only come of the values that could not be read: the ones
// about such a value or what holds it, and the ones about a setting that is still as it was shipped.
func withoutKnockOnFaults(checked error, unread []error, config, shipped any) error {
	if len(unread) == 0 || checked == nil {
		return checked
	}
	return Join(slices.DeleteFunc(split(checked), func(err error) bool {
		path := splitPath(asFault(err).Path)
		holds := func(inner error) bool {
			keys := splitPath(asFault(inner).Path)
			return len(keys) >= len(path) && slices.Equal(keys[:len(path)], path)
		}
		return slices.ContainsFunc(unread, holds) || reflect.DeepEqual(valueAt(config, path), valueAt(shipped, path))
	})...)
}

// valueAt returns a setting as [Map] gives it, or nil.
func valueAt(config any, path []string) any {
	var value any = Map(config)
	if len(path) > 0 && path[0] == trainingKey {
		path = path[1:]
	}
	for _, key := range path {
		items, _ := value.([]any)
		members, _ := value.(map[string]any)
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(items) {
			value = items[i]
		} else {
			value = members[key]
		}
	}
	return value
}
