package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/env"
)

func execute(ctx context.Context, out io.Writer, args ...string) error {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(out)
	root.SetErr(io.Discard)
	return root.ExecuteContext(ctx)
}

func outputOf(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := execute(t.Context(), &out, args...); err != nil {
		t.Fatalf("skirmish %s: %v", strings.Join(args, " "), err)
	}
	return out.String()
}

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryScenarioPrintsAConfigThatGivesTheSameGames(t *testing.T) {
	for _, s := range env.Catalogue() {
		t.Run(s.Name, func(t *testing.T) {
			config := outputOf(t, "config", s.Name)
			file := saved(t, "whole.yaml", config)
			if again := outputOf(t, "config", file); again != config {
				t.Errorf("the config came back as:\n%s\nwant:\n%s", again, config)
			}
			games := filepath.Join(t.TempDir(), "games.jsonl")
			account := outputOf(t, "play", file, "--record", games)
			if outputOf(t, "play", s.Name) != account {
				t.Error("the printed config gives another game")
			}
			if outputOf(t, "replay", games) != account {
				t.Error("the replay tells another game")
			}
			outputOf(t, "replay", games, "--verify", "--png", games+".png")
		})
	}
}

// An interrupter is a terminal at which Ctrl-C is pressed as soon as anything is printed.
type interrupter context.CancelFunc

func (cancel interrupter) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestInterruptedPlayKeepsTheGamesThatFinished(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	games := filepath.Join(t.TempDir(), "games.jsonl")
	err := execute(ctx, interrupter(cancel), "play", "assassin", "--games", "1000000", "--workers", "1", "--record", games)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("error = %v, want the interruption", err)
	}
	if got, want := outputOf(t, "replay", games, "--verify"), counted(gamesPerWorker, "game")+" verified\n"; got != want {
		t.Errorf("replay said %q, want %q", got, want)
	}
	if files, _ := os.ReadDir(filepath.Dir(games)); len(files) != 1 {
		t.Errorf("the folder holds %v, want the replay alone", files)
	}
}

func TestScenarioFilesInTheManualArePlayable(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		outputOf(t, "play", saved(t, "example.yaml", example[1]), "--quiet")
	}
}

func TestJSONEscapesWhatWouldDriveATerminal(t *testing.T) {
	var out strings.Builder
	if err := printJSON(&out, "é\x1b\x7f\u009b\u202e\u2066\n"); err != nil {
		t.Fatal(err)
	}
	if want := `"é\u001b\u007f\u009b\u202e\u2066\n"` + "\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
