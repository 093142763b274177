package configs

import (
	"slices"
	"strconv"
)

// Locate adds to each fault from [Errorf] or [Choose] the file and line, or the flag, that gave the setting or its
// nearest parent. Other errors, and nil, pass through.
func (d *Document) Locate(err error) error { return revise(err, d.locate) }

func (d *Document) locate(located Error) *Error {
	path, deepest := splitPath(located.Path), -1
	for _, l := range slices.Backward(d.layers) {
		if l.stock {
			break // a line in a file that the user cannot see is no help
		}
		if l.lines && deepest < 0 {
			located.Source, deepest = l.source, 0
		}
		for _, edit := range l.edits {
			n, depth, final := edit.reach(path)
			if depth > max(deepest, 0) {
				located.Source, located.Line, deepest = l.source, 0, depth
				if l.lines {
					located.Line = n.line
				}
			}
			if final {
				return &located
			}
		}
	}
	return &located
}

// reach follows path as far as the edit goes, and returns the last node and the number of keys followed.
// The edit is final if it hides what earlier layers said there.
func (e edit) reach(path []string) (n *node, depth int, final bool) {
	for depth < min(len(path), len(e.keys)) {
		if Fold(path[depth]) != Fold(e.keys[depth]) {
			return e.value, depth, false
		}
		depth++
	}
	final = e.whole
	for n = e.value; depth < len(path); depth++ {
		var next *node
		if i, err := strconv.Atoi(path[depth]); n.kind == list && err == nil && i >= 0 && i < len(n.children) {
			next = n.children[i]
		} else if n.kind == mapping {
			next = n.child(path[depth])
		}
		final = final || n.kind == list
		if next == nil {
			return n, depth, final
		}
		n = next
	}
	return n, depth, true
}
