// Package plain keeps users' text from being taken for terminal commands.
package plain

import (
	"fmt"
	"strings"
	"unicode"
)

// Text writes as \uXXXX each character that could move a cursor or reorder a line. Within a JSON string that
// spelling means the character itself, so Text also makes a line of JSON safe to print without changing its meaning.
func Text(s string) string {
	s = strings.ToValidUTF8(s, string(unicode.ReplacementChar))
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if isControl(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
