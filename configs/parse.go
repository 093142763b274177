package configs

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// parse reads one YAML or JSON document. An empty one gives a blank node.
func parse(raw []byte) (*node, *Error) {
	y, fault := parseYAML(raw)
	if fault != nil {
		return nil, fault
	}
	if y == nil {
		return &node{}, nil
	}
	var b builder
	root, fault := b.fromYAML(y, 0)
	if fault == nil {
		root.repeats = b.repeats
	}
	return root, fault
}

// YAML parses another program's file as a config is parsed, with the same size limit and advice on its syntax.
// An empty file gives nil.
func YAML(raw []byte) (*yaml.Node, error) {
	root, fault := parseYAML(raw)
	if fault != nil {
		return nil, fault
	}
	return root, nil
}

func parseYAML(raw []byte) (*yaml.Node, *Error) {
	if len(raw) > MaxSize {
		return nil, &Error{Cause: fmt.Sprintf("larger than the limit of %d MiB", MaxSize>>20)}
	}
	text, fault := normalize(raw)
	if fault != nil {
		return nil, fault
	}
	if strings.HasPrefix(text, "//") { // YAML might take all that follows for one piece of text
		return nil, &Error{Line: 1, Cause: notAComment}
	}
	docs, err := documents(text)
	if err != nil {
		return nil, syntaxError(text, err)
	}
	switch len(docs) {
	case 0:
		return nil, nil
	case 1:
		return docs[0].Content[0], nil
	}
	return nil, &Error{Line: docs[1].Line, Cause: "a second document starts here (a file holds one scenario: remove the ---)"}
}

// documents returns the first two documents that are not empty.
func documents(text string) ([]*yaml.Node, error) {
	var docs []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for len(docs) < 2 {
		doc := new(yaml.Node)
		if err := decoder.Decode(doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if root := doc.Content[0]; root.Kind != yaml.ScalarNode || root.Value != "" {
			docs = append(docs, doc)
		}
	}
	return docs, nil
}

var (
	// pasted undoes what editors and web pages leave in text.
	pasted = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "", "\u200b", "")

	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

	// The parser refuses any version but 1.1. They differ in how scalars are read, which is not left to it.
	versionDirective = regexp.MustCompile(`(?m)^%YAML[ \t]+1\.\d+\b`)
)

const notUTF8 = "this is not UTF-8 text (save the file as UTF-8)"

// Text turns a file's bytes into UTF-8 with Unix line ends.
func Text(raw []byte) (string, error) {
	decoded, _, err := transform.Bytes(utf.BOMOverride(transform.Nop), raw)
	if err != nil {
		return "", &Error{Cause: err.Error()}
	}
	text := pasted.Replace(string(decoded))
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], string(r)) {
			return "", &Error{Line: lineAt(text, i), Cause: notUTF8}
		}
	}
	return text, nil
}

// normalize makes a file's bytes into text that the YAML parser takes.
func normalize(raw []byte) (string, *Error) {
	text, err := Text(raw)
	if err != nil {
		return "", asFault(err)
	}
	for i, r := range text {
		switch {
		case r == utf8.RuneError: // what an editor left of a letter that it could not read
			return "", &Error{Line: lineAt(text, i), Cause: "a letter was lost when this was read as UTF-8 (retype the \ufffd)"}
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			return "", &Error{Line: lineAt(text, i), Cause: fmt.Sprintf("control character %U (remove it)", r)}
		}
	}
	if strings.Contains(text, `\`) && json.Valid([]byte(text)) {
		text = jsonString.ReplaceAllStringFunc(text, requote)
	}
	return versionDirective.ReplaceAllString(text, "#"), nil
}

// requote rewrites a JSON string without the escapes that YAML lacks, such as the surrogate pairs Python writes.
func requote(quoted string) string {
	var s string
	if json.Unmarshal([]byte(quoted), &s) != nil {
		return quoted
	}
	return fmt.Sprintf("%q", s)
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

var (
	yamlPrefix   = regexp.MustCompile(`^yaml: (line \d+: )?`)
	jsonStart    = regexp.MustCompile(`^\s*\{\s*"`)
	slashComment = regexp.MustCompile(`(?m)^[ \t]*//`)
	tightColon   = regexp.MustCompile(`^[\s-]*[\w ]+(:\S|\s*=)`)
)

const notAComment = "a comment starts with #, not with //"

// maxSearched is the longest text worth parsing many times over to place a syntax error. Nobody types more.
const maxSearched = 64 << 10

func syntaxError(text string, err error) *Error {
	if at := slashComment.FindStringIndex(text); at != nil {
		return &Error{Line: lineAt(text, at[0]), Cause: notAComment}
	}
	if jsonStart.MatchString(text) {
		if e, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
			return &Error{Line: lineAt(text, max(0, int(e.Offset)-1)), Cause: "not valid JSON: " + e.Error()}
		}
	}
	cause := yamlPrefix.ReplaceAllString(err.Error(), "")
	if len(text) > maxSearched {
		return &Error{Cause: "not valid YAML: " + strings.TrimPrefix(err.Error(), "yaml: ")}
	}
	// The parser reports the line on which the enclosing block began. The fault is where the error first appears.
	lines := strings.SplitAfter(text, "\n")
	at := sort.Search(len(lines)-1, func(i int) bool {
		_, early := documents(strings.Join(lines[:i+1], ""))
		return early != nil && early.Error() == err.Error()
	})
	if at > 0 && tightColon.MatchString(lines[at-1]) {
		at-- // such a line reads as text that runs on into the next
	}
	return &Error{Line: at + 1, Cause: "not valid YAML: " + cause + " (" + syntaxHint(lines[at], cause) + ")"}
}

func syntaxHint(line, cause string) string {
	switch indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]; {
	case strings.Contains(indent, "\t"):
		return "indent with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		return "remove the ``` lines"
	case tightColon.MatchString(line):
		return `write "key: value", with a space after the colon`
	case strings.Contains(cause, "']'") || strings.Contains(cause, "'}'") || strings.Contains(cause, "node content"):
		return "check the commas and closing brackets"
	case strings.Contains(cause, "end of stream"):
		return "check the closing quotes"
	}
	return "check the indentation, and put quotes round text that holds a colon or starts with a symbol"
}

// parseValue reads the right-hand side of key=value. Only lists, maps and quoted text go through YAML, so that
// a name such as "Team #1: the best" needs no quoting.
func parseValue(text string) (*node, *Error) {
	text = strings.TrimSpace(text)
	if text == "" || text == "null" || text == "~" || strings.ContainsAny(text[:1], `[{"'`) {
		return parse([]byte(text))
	}
	return &node{kind: scalar, text: text}, new(builder).admit(0, 0, text)
}
