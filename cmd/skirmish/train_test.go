package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/training"
)

func TestCtrlCSavesARunThatResumes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to one process")
	}
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "skirmish", "train", "assassin", "--out", dir, "--steps", "1e9",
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
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted || !strings.Contains(string(rest), "--resume") {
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
