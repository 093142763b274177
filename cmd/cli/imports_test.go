package cli

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/skirmish/skirmish/"

// layers lists the top-level folders. Each may import only itself and those after it.
var layers = []string{"cmd", "training", "agents", "env", "rules", "configs"}

// notOurs names the folders in which any Go file is a fixture or somebody else's.
var notOurs = []string{"testdata", "python", "node_modules", "examples"}

// isCommand reports whether a package is part of the skirmish command, and not of the other programs in cmd.
func isCommand(dir string) bool {
	return strings.HasPrefix(dir+"/", "cmd/cli/") || dir == "cmd/skirmish"
}

// misplaced says what is wrong with the package in dir importing imported, if anything is.
func misplaced(dir, imported string) string {
	layer, _, _ := strings.Cut(dir, "/")
	ours, isOurs := strings.CutPrefix(imported, module)
	target, _, _ := strings.Cut(ours, "/")
	switch {
	case !slices.Contains(layers, layer):
		return "Go code belongs in one of " + strings.Join(layers, ", ")
	case isOurs && slices.Index(layers, target) < slices.Index(layers, layer):
		return "imports run one way: " + strings.Join(layers, " -> ")
	case isOurs && !isCommand(dir) && layer == "cmd" && (target == "training" || isCommand(ours)):
		return "what is embedded must stay clear of the trainer and the command line, which link Gorgonia and viper"
	case ours == "agents/child" && dir != "cmd/cli":
		return "only the command line may start an agent's process"
	case strings.HasPrefix(imported, "gorgonia.org/") && layer != "training":
		return "only training may use Gorgonia, so that a game which embeds a policy stays small"
	case strings.HasPrefix(imported, "github.com/spf13/") && !isCommand(dir):
		return "only cmd/cli may use viper and cobra"
	case imported == "C" && dir != "cmd/libskirmish":
		return "all but the C library must build without cgo"
	}
	return ""
}

// The files are parsed rather than listed by the go command, so that those for other platforms count too.
func TestImportsRunOneWay(t *testing.T) {
	root, seen := os.DirFS("../.."), map[string]bool{}
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name()[0] == '.' || slices.Contains(notOurs, entry.Name())):
			return fs.SkipDir
		case path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), path.Join("../..", file), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		seen[strings.Split(file, "/")[0]] = true
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if why := misplaced(path.Dir(file), imported); why != "" {
				t.Errorf("%s imports %s: %s", file, imported, why)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if !seen["rules"] || !seen["cmd"] {
		t.Errorf("the walk missed the source: it saw only %v", seen)
	}
}

func TestImportCheckCatchesEachKindOfBreach(t *testing.T) {
	for _, breach := range [][2]string{
		{"rules/assassin", module + "env"},
		{"configs", module + "rules"},
		{"env/protocol", module + "agents/policy"},
		{"agents/policy", "gorgonia.org/tensor"},
		{"cmd/skirmish", "gorgonia.org/gorgonia"},
		{"training", "github.com/spf13/viper"},
		{"agents/kernel", "C"},
		{"cmd/skirmish", "C"},
		{"cmd/internal/host", "github.com/spf13/viper"},
		{"cmd/libskirmish", module + "training/arena"},
		{"cmd/internal/host", module + "agents/child"},
		{"agents", module + "agents/child"},
		{"cmd/skirmish-wasm", module + "cmd/cli/internal/tabletop"},
		{"cmd/embed-example", module + "training"},
		{"util", "fmt"},
	} {
		if misplaced(breach[0], breach[1]) == "" {
			t.Errorf("%s was allowed to import %s", breach[0], breach[1])
		}
	}
}
