package plain

import (
	"encoding/json"
	"testing"
)

func TestControlsAreSpeltOutAndOtherTextIsKept(t *testing.T) {
	for text, want := range map[string]string{
		`Élise 6" 鼠`:      `Élise 6" 鼠`,
		"a\x1b[2J\n\x7f":  `a\u001b[2J\u000a\u007f`,
		"\u009b\u202e":    `\u009b\u202e`,
		"broken \xff\xfe": "broken \ufffd",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestJSONKeepsItsMeaning(t *testing.T) {
	const name = "\\\u009b\u202e\x7f"
	line, _ := json.Marshal(name)
	var got string
	if err := json.Unmarshal([]byte(Text(string(line))), &got); err != nil || got != name {
		t.Errorf("got %q, %v", got, err)
	}
}
