//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/training"
)

// tiny is a train or exploit of assassin, run by a shell once it has run prelude.
func tiny(t *testing.T, prelude, command, dir string, args ...string) *exec.Cmd {
	args = append([]string{"-c", prelude + `; exec skirmish "$@"`, "sh", command, "assassin", "--out", dir, "--workers", "1",
		"--set", `training={start: "", hidden: [16], batch: 500, selection_games: 4, final_games: 4}`}, args...)
	if command == "exploit" {
		args = append(args, "--agent", "scripted")
	}
	return exec.CommandContext(t.Context(), "sh", args...)
}

// firstPolicy names a file that each command writes.
var firstPolicy = map[string]string{"train": training.PolicyFile, "exploit": "attacker.safetensors"}

func wantTrained(t *testing.T, path string) {
	t.Helper()
	if p, err := policy.Load(path); err != nil || p.Provenance["steps"] == "0" {
		t.Errorf("the trained policy was not saved (%v)", err)
	}
}

func TestTrainingIsKeptWhicheverSignalStopsIt(t *testing.T) {
	for command, file := range firstPolicy {
		for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
			t.Run(command+" "+stop.String(), func(t *testing.T) {
				if signal.Ignored(stop) {
					t.Skip("the test is run with this signal ignored")
				}
				dir := t.TempDir()
				cmd := tiny(t, ":", command, dir, "--steps", "1e9")
				stderr := bufio.NewReader(sure(cmd.StderrPipe()))
				sure(0, cmd.Start())
				sure(stderr.ReadString('\n'))
				sure(0, cmd.Process.Signal(stop))
				said := sure(io.ReadAll(stderr))
				if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted || !strings.Contains(string(said), "Saved") {
					t.Errorf("ended with %v, saying %q", err, said)
				}
				wantTrained(t, filepath.Join(dir, file))
			})
		}
	}
}

func TestTrainingIsKeptWhenNobodyReadsItsOutput(t *testing.T) {
	for command, file := range firstPolicy {
		r, w, err := os.Pipe()
		sure(0, errors.Join(err, r.Close()))
		dir := t.TempDir()
		cmd := tiny(t, ":", command, dir, "--steps", "1000")
		cmd.Stdout, cmd.Stderr = w, w
		if err := errors.Join(cmd.Run(), w.Close()); cmd.ProcessState.ExitCode() != exitBrokenPipe {
			t.Errorf("%s ended with %v", command, err)
		}
		wantTrained(t, filepath.Join(dir, file))
	}
}

func TestTrainingsFilesFollowTheUmask(t *testing.T) {
	for command := range firstPolicy {
		for umask, mask := range map[string]os.FileMode{"077": 0o077, "002": 0o002} {
			dir := filepath.Join(t.TempDir(), "out")
			sure(tiny(t, "umask "+umask, command, dir, "--steps", "100").CombinedOutput())
			if mode := sure(os.Stat(dir)).Mode().Perm(); mode != 0o777&^mask {
				t.Errorf("%s under umask %s made a folder with %v", command, umask, mode)
			}
			for _, entry := range sure(os.ReadDir(dir)) {
				if mode := sure(entry.Info()).Mode().Perm(); mode != 0o666&^mask {
					t.Errorf("%s under umask %s made %s with %v", command, umask, entry.Name(), mode)
				}
			}
		}
	}
}

// A limit on the size of files stands in for a disk that fills.
func TestAFullDiskCostsNeitherTheLastCheckpointNorAnExploitsFigures(t *testing.T) {
	const full = "ulimit -f 40"
	dir := t.TempDir()
	sure(tiny(t, ":", "train", dir, "--steps", "500").CombinedOutput())
	config := sure(os.ReadFile(filepath.Join(dir, training.ConfigFile)))
	said, err := tiny(t, full, "train", dir, "--steps", "1000", "--resume").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "The last checkpoint stands") {
		t.Errorf("train ended with %v, saying %q", err, said)
	}
	if !bytes.Equal(config, sure(os.ReadFile(filepath.Join(dir, training.ConfigFile)))) {
		t.Error("the run's settings have changed")
	}
	sure(tiny(t, ":", "train", dir, "--steps", "1000", "--resume").CombinedOutput())

	said, err = tiny(t, full, "exploit", t.TempDir(), "--steps", "100").CombinedOutput()
	if text := string(said); err == nil || !strings.Contains(text, "lower bounds") || !strings.Contains(text, "defender.safetensors: file too large") {
		t.Errorf("exploit ended with %v, saying %q", err, said)
	}
}
