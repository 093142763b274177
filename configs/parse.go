package configs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parse reads one YAML or JSON document. An empty one gives a blank node.
func parse(text []byte) (*node, *Error) {
	if len(text) > MaxSize {
		return nil, &Error{Cause: fmt.Sprintf("larger than the limit of %d MiB", MaxSize>>20)}
	}
	root := &node{}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(err)
		}
		n, err := new(builder).fromYAML(doc.Content[0], 0)
		switch {
		case err != nil:
			return nil, err
		case n.kind == blank:
		case root.kind != blank:
			return nil, &Error{Line: doc.Line, Cause: "a second document starts here (a file holds one scenario: remove the ---)"}
		default:
			root = n
		}
	}
}

var yamlMessage = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

func syntaxError(err error) *Error {
	m := yamlMessage.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(m[1])
	return &Error{Line: line, Cause: "not valid YAML: " + m[2]}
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
