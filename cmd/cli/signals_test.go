//go:build unix

package cli

import (
	"bufio"
	"io"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
)

// signalPlay sends a recording play each signal once its first game is told, and returns its exit status.
func signalPlay(t *testing.T, wrapper, games string, signals ...syscall.Signal) int {
	t.Helper()
	file := filepath.Join(t.TempDir(), "games.jsonl")
	cmd := exec.CommandContext(t.Context(), wrapper, "skirmish", "play", "assassin", "--games", games, "--workers", "1", "--record", file)
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = bufio.NewReader(stdout).ReadString('\n')
	for _, s := range signals {
		if err := cmd.Process.Signal(s); err != nil {
			t.Error(err)
		}
	}
	_, _ = io.Copy(io.Discard, stdout)
	_ = cmd.Wait()
	outputOf(t, "replay", file, "--game", "1", "--verify")
	return cmd.ProcessState.ExitCode()
}

func TestPlayKeepsItsGamesHoweverItIsStopped(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		if status := signalPlay(t, "env", "1000000", s, s, syscall.SIGHUP); status != exitInterrupted {
			t.Errorf("%v twice over: exit status %d, want %d", s, status, exitInterrupted)
		}
	}
	signalPlay(t, "env", "1000000", syscall.SIGKILL)
}

func TestHangUpStopsACommandUnlessItIsUnderNohup(t *testing.T) {
	if status := signalPlay(t, "nohup", "100", syscall.SIGHUP); status != 0 {
		t.Errorf("under nohup: exit status %d, want 0", status)
	}
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("the tests are themselves under nohup")
	}
	if status := signalPlay(t, "env", "1000000", syscall.SIGHUP); status != exitInterrupted {
		t.Errorf("exit status %d, want %d", status, exitInterrupted)
	}
}
