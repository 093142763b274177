package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env/internal/plain"
)

// detail words a part of an outcome's aftermath. Going through JSON makes a game read the same before it is saved as
// after it is loaded.
func detail(value any) string {
	var loose any
	text, err := json.Marshal(value)
	if err != nil || json.Unmarshal(text, &loose) != nil {
		return plain.Text(fmt.Sprint(value))
	}
	return looseDetail(loose, false)
}

func looseDetail(value any, nested bool) string {
	var parts []string
	switch value := value.(type) {
	case nil:
	case bool:
		return map[bool]string{true: "yes", false: "no"}[value]
	case []any:
		for _, item := range value {
			parts = append(parts, looseDetail(item, true))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, plain.Text(key)+" "+looseDetail(value[key], true))
		}
	default:
		return plain.Text(fmt.Sprint(value))
	}
	switch {
	case len(parts) == 0:
		return "none"
	case nested:
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return strings.Join(parts, ", ")
}
