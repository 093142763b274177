package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/training"
)

func TestCtrlCSavesARunThatResumes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to one process")
	}
	dir := filepath.Join(t.TempDir(), "my run")
	cmd := exec.CommandContext(t.Context(), "skirmish", "train", "assassin", "--out", dir, "--steps", "1e9", "--workers", "1",
		"--set", "training={hidden: [16], batch: 500, selection_games: 10, final_games: 10}")
	pipe, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	stderr := bufio.NewReader(pipe)
	if line, err := stderr.ReadString('\n'); err != nil || !strings.Contains(line, "cloning") {
		t.Fatalf("the first line is %q (%v)", line, err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(stderr)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted || !strings.Contains(string(rest), "my run' --resume\n") {
		t.Fatalf("ended with %v, saying %q", err, rest)
	}
	if p, err := policy.Load(filepath.Join(dir, training.PolicyFile)); err != nil || p.Provenance["steps"] == "0" {
		t.Fatalf("the trained policy was not saved (%v)", err)
	}
	out, err := exec.CommandContext(t.Context(), "skirmish", "train", "assassin", "--out", dir, "--resume", "--steps", "1").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "scripted") {
		t.Errorf("resuming ended with %v, saying %q", err, out)
	}
}

func TestARunThatIsKilledAgainAndAgainEndsWithTheSamePolicyAndLeague(t *testing.T) {
	args := []string{"train", "assassin", "--steps", "30000", "--workers", "2", "--set", `training={hidden: [16], batch: 500,
		minibatch: 128, selections: 15, selection_games: 10, final_games: 10, opponents: {past: 2}, league: {every: 2000, size: 3},
		variations: [{share: 0.2, scenario: assassin-patrol}]}`}
	whole, killed := t.TempDir(), t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "skirmish", append(args, "--out", whole)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	// Each selection saves, so the growing waits land all over the loop, and at last outlast the run.
	kills := 0
	for wait := time.Duration(0); ; wait = wait*5/4 + 7*time.Millisecond {
		cmd := exec.CommandContext(t.Context(), "skirmish", append(args, "--out", killed, fmt.Sprint("--resume=", kills > 0))...)
		stderr, err := cmd.StderrPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("cannot start", err)
		}
		for lines := bufio.NewScanner(stderr); lines.Scan() && !strings.Contains(lines.Text(), "% "); {
		}
		timer := time.AfterFunc(wait, func() { _ = cmd.Process.Kill() })
		said, _ := io.ReadAll(stderr)
		if err = cmd.Wait(); err == nil {
			break
		} else if kills++; timer.Stop() {
			t.Fatalf("it failed by itself: %v: %s", err, said)
		}
	}
	if kills == 0 {
		t.Fatal("it was never killed")
	}
	timings := regexp.MustCompile(`"run/s[a-z_]+":[^,]+,`)
	for _, name := range []string{training.PolicyFile, "metrics.jsonl"} {
		want, _ := os.ReadFile(filepath.Join(whole, name))
		got, err := os.ReadFile(filepath.Join(killed, name))
		if err != nil || !bytes.Equal(timings.ReplaceAll(got, nil), timings.ReplaceAll(want, nil)) {
			t.Errorf("%s differs after %d kills (%v)", name, kills, err)
		}
	}
}

// A preset leaves some settings to the defaults, so a change to those would stop it from giving the shipped champion.
func TestEachChampionsCommandStillGivesItsSettings(t *testing.T) {
	t.Chdir("../..")
	const stated, usual = "{}", "{network: entity, hidden: [32, 64, 64, 32]}"
	for name, network := range map[string]string{"assassin": stated, "assassination": stated, "ratrace": usual, "snatch": usual} {
		p, err := champion.Policy(name+"-entities", champion.Hard)
		if err != nil {
			t.Fatal(err)
		}
		preset := "configs/champions/" + name + ".yaml"
		if want := "skirmish train " + preset + " --seed 1 --workers 1"; !strings.HasPrefix(p.Provenance["command"], want) || strings.Contains(p.Provenance["command"], "\n") {
			t.Errorf("%s was made by %q", name, p.Provenance["command"])
		}
		used := filepath.Join(t.TempDir(), "used.yaml")
		if err := os.WriteFile(used, []byte(p.Provenance["config"]), 0o600); err != nil {
			t.Fatal(err)
		}
		// A run writes down the version and the network that were chosen for it.
		got := outputOf(t, "config", preset, "--set", "training="+network)
		if diff := cmp.Diff(outputOf(t, "config", used), strings.Replace(got, "scenario: "+name, "scenario: "+name+"-v1", 1)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
