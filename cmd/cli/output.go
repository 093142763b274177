package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"
)

func drivesTerminal(r rune) bool {
	return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

// printable keeps text that came from a user's file from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if drivesTerminal(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// A watchedWriter remembers a failure, so that main reports lost output even where a command went on without it.
type watchedWriter struct {
	w   io.Writer
	err error
}

func (w *watchedWriter) Write(text []byte) (n int, _ error) {
	if w.err == nil {
		n, w.err = w.w.Write(text)
	}
	return n, w.err
}

func addJSONFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

// printJSON escapes the controls that encoding/json leaves raw. They can occur only inside strings.
func printJSON(w io.Writer, v any) error {
	encoded, err := json.MarshalIndent(v, "", "  ")
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, r := range string(encoded) {
		if drivesTerminal(r) {
			fmt.Fprintf(&text, `\u%04x`, r)
		} else {
			text.WriteRune(r)
		}
	}
	_, err = fmt.Fprintln(w, text.String())
	return err
}

// A table lines its columns up when flushed.
type table struct {
	w    io.Writer
	rows bytes.Buffer
}

func newTable(w io.Writer, headings ...any) *table {
	t := &table{w: w}
	t.row(headings...)
	return t
}

func (t *table) row(cells ...any) {
	for _, cell := range cells {
		t.rows.WriteString(strings.ReplaceAll(printable(fmt.Sprint(cell)), "\n", " ") + "\t")
	}
	t.rows.WriteByte('\n')
}

func (t *table) Flush() error {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	if _, err := t.rows.WriteTo(columns); err != nil {
		return err
	}
	if err := columns.Flush(); err != nil {
		return err
	}
	for line := range strings.Lines(aligned.String()) {
		if _, err := fmt.Fprintln(t.w, strings.TrimRight(line, " \n")); err != nil {
			return err
		}
	}
	return nil
}

// grouped writes a rate as a whole number with commas between the thousands.
func grouped(x float64) string {
	digits := strconv.FormatFloat(x, 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// counted writes "1 game" or "2 games".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(float64(n)) + " " + noun
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "AEIOU") {
		return "an " + noun
	}
	return "a " + noun
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
