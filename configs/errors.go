package configs

import (
	"fmt"
	"strings"
)

// An Error is a fault in what the user supplied, as opposed to a failure of the program.
// The command line turns it into exit status 2, and the server into bad_config. Several may be joined, as by [Join].
type Error struct {
	Source string // the file, flag or variable that holds the fault, if known
	Line   int    // counted from 1; 0 if unknown
	Path   string // the setting, such as "forces[0].warriors[2].gear[1]"; may be empty
	Cause  string
}

// Error reads "my.yaml:14: turn_limit: 2.9 is not a whole number", less the parts that are unknown.
// It holds no control characters, whatever the input did.
func (e *Error) Error() string {
	var parts []string
	switch {
	case e.Source != "" && e.Line > 0:
		parts = append(parts, fmt.Sprintf("%s:%d", e.Source, e.Line))
	case e.Source != "":
		parts = append(parts, e.Source)
	}
	if e.Path != "" {
		parts = append(parts, e.Path)
	}
	return escapeControls(strings.Join(append(parts, e.Cause), ": "))
}

// Errorf reports a fault in the setting at path, which may be empty.
// [Document.Locate] later adds the file and line.
func Errorf(path, format string, args ...any) error {
	return &Error{Path: path, Cause: fmt.Sprintf(format, args...)}
}

// Under moves the path of each [*Error] in err below prefix, so that code which checks one part of a config need not know
// where that part sits. Other errors, and nil, pass through.
func Under(prefix string, err error) error {
	return revise(err, func(e Error) *Error { return &Error{Path: join(prefix, e.Path), Cause: e.Cause} })
}

func join(path, key string) string {
	if path == "" || key == "" || key[0] == '[' {
		return path + key
	}
	return path + "." + key
}

func index(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }

// splitPath accepts both "forces[0].preset" and "forces.0.preset".
func splitPath(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
}
