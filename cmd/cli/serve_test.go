//go:build unix

package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/skirmish/skirmish/env/client"
)

// startServe runs skirmish serve until the test ends, and returns its address and its standard input.
func startServe(t *testing.T, args ...string) (cmd *exec.Cmd, address string, stdin io.Closer) {
	t.Helper()
	cmd = exec.CommandContext(t.Context(), "skirmish", append([]string{"serve"}, args...)...)
	stdin, _ = cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	address, ok := strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !ok {
		t.Fatalf("the first line is %q", line)
	}
	return cmd, address, stdin
}

func TestServeStopsCleanlyOnSIGTERMOrTheEndOfItsInput(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, stop := range map[string]func(*exec.Cmd, io.Closer) error{
		"SIGTERM": func(cmd *exec.Cmd, _ io.Closer) error { return cmd.Process.Signal(syscall.SIGTERM) },
		"input":   func(_ *exec.Cmd, stdin io.Closer) error { return stdin.Close() },
	} {
		cmd, address, stdin := startServe(t, "--listen", "unix:s.sock", "--exit-with-stdin")
		c, err := client.Dial(t.Context(), address, "")
		if err != nil {
			t.Fatal(err)
		}
		if err := stop(cmd, stdin); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := os.Lstat("s.sock"); err == nil {
			t.Errorf("%s: the socket was left behind", name)
		}
		if _, err := c.Make(t.Context(), "assassin", 1, client.Options{}); err == nil {
			t.Errorf("%s: the client noticed nothing", name)
		}
	}
}

func TestServeTakesItsTokenFromAFileOrAVariable(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("token.txt", []byte("\ufeffsecret\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("utf16.txt", []byte("\xff\xfes\x00e\x00c\x00r\x00e\x00t\x00\r\x00\n\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, fromUTF16, _ := startServe(t, "--listen", "127.0.0.1:0", "--token-file", "utf16.txt", "--max-games", "7")
	_, fromFile, _ := startServe(t, "--listen", "127.0.0.1:0", "--token-file", "token.txt", "--max-games", "7")
	t.Setenv("SKIRMISH_TOKEN", "secret")
	_, fromVariable, _ := startServe(t, "--listen", "127.0.0.1:0", "--max-games", "7")
	for _, address := range []string{fromFile, fromUTF16, fromVariable} {
		if _, err := client.Dial(t.Context(), address, ""); err == nil {
			t.Error("a client without the token was admitted")
		}
		c, err := client.Dial(t.Context(), address, "secret")
		if err != nil {
			t.Fatal(err)
		}
		if games := c.Hello().Limits["games"]; games != 7 {
			t.Errorf("the limit on games is %d, want 7", games)
		}
		_ = c.Close()
	}
}

func TestServeTakesEachLimitFromItsFlagOrItsVariable(t *testing.T) {
	names := []string{"connections", "games", "recorded_games", "configs", "policy_bytes", "request_memory", "reply_memory"}
	args := []string{"--listen", "127.0.0.1:0"}
	for i, name := range names {
		args = append(args, fmt.Sprintf("--max-%s=%d", strings.ReplaceAll(name, "_", "-"), 2_000_000+i))
	}
	_, fromFlags, _ := startServe(t, args...)
	for i, name := range names {
		t.Setenv("SKIRMISH_MAX_"+strings.ToUpper(name), strconv.Itoa(2_000_000+i))
	}
	_, fromVariables, _ := startServe(t, args[:2]...)
	for _, address := range []string{fromFlags, fromVariables} {
		c, err := client.Dial(t.Context(), address, "")
		if err != nil {
			t.Fatal(err)
		}
		for i, name := range names {
			if limit := c.Hello().Limits[name]; limit != 2_000_000+i {
				t.Errorf("%s is %d, want %d", name, limit, 2_000_000+i)
			}
		}
		_ = c.Close()
	}
}
