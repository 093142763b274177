package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// screens plays some lines, and returns what was shown before each and after the last.
func screens(t *testing.T, lines string) []string {
	var out strings.Builder
	if err := run(strings.NewReader(lines), &out, 1); err != nil {
		t.Fatal(err)
	}
	return strings.Split(out.String(), "\"restore\".\n")
}

func TestAGameIsPlayedToItsEnd(t *testing.T) {
	shown := screens(t, strings.Repeat("0\n", 1000))
	if last := shown[len(shown)-1]; !strings.HasPrefix(last, "Result: defender") {
		t.Errorf("an assassin who only waits got %q", last)
	}
}

func TestARestoredGameGoesOnAsTheSavedOneDid(t *testing.T) {
	shown := screens(t, "1\nsave\n1\n1\nrestore\n1\n1\n")
	if shown[2] == shown[4] || shown[5] != shown[2] || shown[7] != shown[4] {
		t.Errorf("saved at\n%s\nand restored to\n%s", shown[2], shown[5])
	}
}

func TestASlipIsExplainedAndCostsNothing(t *testing.T) {
	shown := screens(t, "dance\nrout 1 2\nrestore\n")
	for _, screen := range shown[1:4] {
		if sorry, rest, _ := strings.Cut(screen, "\n"); !strings.HasPrefix(sorry, "Sorry:") || rest != shown[0] {
			t.Errorf("after a slip:\n%s", screen)
		}
	}
}

func TestTheGoInTheDocsIsFromThisProgram(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.NewReplacer("\t", "", "\r", "").Replace(string(text))
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../../docs/embedding.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no Go")
	}
	for _, block := range blocks {
		if !strings.Contains(read("main.go"), block[1]) {
			t.Errorf("main.go lacks:\n%s", block[1])
		}
	}
}
