package cli

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	// scenarioWords are the shipped scenarios' names, and the things that only they have.
	scenarioWords = regexp.MustCompile(`\b(assassins?|assassination|ratrace|rat race|snatch|rats?|chits?|hostages?|sentry|sentries|alarm|raids?|seize|sacrifice|carcass(es)?)\b`)
	// scenarioCode is where a shipped scenario lives.
	scenarioCode = regexp.MustCompile(`^(rules/(assassin|assassination|ratrace|snatch)|env/scenario/[a-z]+)/`)
	// notCore is the rest that may name one: tests, examples, and the lists of what ships.
	notCore = regexp.MustCompile(`_test\.go$|\.test\.js$|(^|/)(tests?|testdata|examples|bench|embed-example|node_modules|\.[a-z]+)/|/shipped\.(go|py)$`)
	humps   = regexp.MustCompile(`([a-z])([A-Z])|_`)
)

// releasedNames are lines that may hold a scenario's word, since it is in the replay format or picks a stock warrior's figure.
var releasedNames = regexp.MustCompile(`"fallen": "carcass", "token": "chit"|json:"chits"|chits: number\[\]|// the format's own name|/i; // as in "(Assassin Adept|Giant Rat)"`)

func eachSource(t *testing.T, visit func(file, text string)) {
	t.Helper()
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			if err == nil && (notCore.MatchString(file+"/") || file == "bin") {
				return fs.SkipDir
			}
			return err
		}
		if notCore.MatchString(file) || !slices.Contains([]string{".go", ".s", ".h", ".js", ".ts", ".html", ".css", ".py"}, path.Ext(file)) {
			return nil
		}
		text, err := fs.ReadFile(root, file)
		visit(file, string(text))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheCoreNamesNoScenario(t *testing.T) {
	files := 0
	eachSource(t, func(file, text string) {
		if scenarioCode.MatchString(file) {
			return
		}
		files++
		for i, line := range strings.Split(text, "\n") {
			words := strings.ToLower(humps.ReplaceAllString(line, "$1 $2"))
			if word := scenarioWords.FindString(words); word != "" && !releasedNames.MatchString(line) {
				t.Errorf("%s:%d names %q", file, i+1, word)
			}
		}
	})
	if files < 100 {
		t.Errorf("the walk saw only %d files", files)
	}
}

func TestTheShippedScenariosUseNothingThatAStrangersCannot(t *testing.T) {
	files := 0
	eachSource(t, func(file, text string) {
		if !scenarioCode.MatchString(file) || path.Ext(file) != ".go" {
			return
		}
		files++
		parsed, err := parser.ParseFile(token.NewFileSet(), file, text, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range parsed.Imports {
			// What they share among themselves is held to the same rule.
			if imported, _ := strconv.Unquote(spec.Path.Value); strings.Contains(imported, "/internal") && !strings.HasPrefix(imported, module+"env/scenario/internal/") {
				t.Errorf("%s imports %s", file, imported)
			}
		}
	})
	if files < 20 {
		t.Errorf("the walk saw only %d files", files)
	}
}
