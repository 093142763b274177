package configs

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

const (
	maxListed = 16 // more choices than this would bury the message
	maxQuoted = 60 // characters of the user's text that a message repeats
)

// Fold returns the form in which names are compared: "Night Runner", "night_runner" and "NightRunner" fold alike.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '_' || unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) || unicode.Is(unicode.Cf, r):
			return -1
		case r >= '！' && r <= '～': // full-width ASCII, from East Asian keyboards
			r += '!' - '！'
		case r == '’':
			return '\''
		}
		return unicode.ToLower(r)
	}, name)
}

// Choose returns the index of the known name that folds like name. Failing that, it returns an [*Error] at path
// such as `unknown weapon "swrod" (did you mean "sword"?)`, where what is "weapon".
func Choose(path, what, name string, known []string) (int, error) {
	folded := Fold(name)
	for i, k := range known {
		if Fold(k) == folded {
			return i, nil
		}
	}
	return -1, Errorf(path, "unknown %s %s%s", what, quote(name), hint(folded, known))
}

// Nearest returns the known name that [Choose] would suggest, if there is one.
func Nearest(name string, known []string) (string, bool) { return nearest(Fold(name), known) }

func hint(folded string, known []string) string {
	if best, ok := nearest(folded, known); ok {
		return fmt.Sprintf(" (did you mean %q?)", best)
	}
	switch {
	case len(known) == 0:
		return ""
	case len(known) > maxListed:
		return fmt.Sprintf(" (choose from: %s and %d more)", strings.Join(known[:maxListed], ", "), len(known)-maxListed)
	}
	return fmt.Sprintf(" (choose from: %s)", strings.Join(known, ", "))
}

// nearest finds the known name that is a slip of the fingers away, or that holds the typed one or is held by it.
func nearest(folded string, known []string) (best string, ok bool) {
	if len(folded) > maxQuoted {
		return "", false
	}
	least := 0
	for _, k := range known {
		candidate := Fold(k)
		edits := levenshtein.ComputeDistance(folded, candidate)
		shorter := min(len(folded), len(candidate))
		slip := edits < shorter && edits <= max(2, (shorter+1)/3) && 2*edits <= max(len(folded), len(candidate))
		part := shorter >= 4 && (strings.Contains(candidate, folded) || strings.Contains(folded, candidate))
		if (slip || part) && (!ok || edits < least) {
			best, least, ok = k, edits, true
		}
	}
	return best, ok
}

func quote(text string) string {
	if runes := []rune(text); len(runes) > maxQuoted {
		text = string(runes[:maxQuoted]) + "..."
	}
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) {
		return "`" + text + "`" // keeps 6" readable
	}
	return strconv.Quote(text)
}

// isControl reports whether r could move the cursor or reorder text in a terminal.
func isControl(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func escapeControls(text string) string {
	var b strings.Builder
	for _, r := range text {
		if isControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
