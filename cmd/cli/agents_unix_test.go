//go:build unix

package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env/client"
)

func TestNothingThatAChildStartedOutlivesTheCommand(t *testing.T) {
	const hang = `printf "\000\000\000\016{\"op\":\"hello\"}"; head -c 1 >&3; wait`
	for name, c := range map[string]struct {
		then   string
		signal syscall.Signal
		status int
	}{
		"a finished match": {"echo >&3; bot", 0, 0},
		"a dead child":     {"echo >&3; exit 1", 0, exitFailure},
		"Ctrl-C":           {hang, syscall.SIGINT, exitInterrupted},
		"a kill":           {hang, syscall.SIGKILL, -1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			// Each process holds the pipe open, so it ends only when all have gone.
			sure(0, syscall.Mkfifo("alive", 0o600))
			agent := `exec:sh -c 'trap "" TERM INT HUP; exec 3>alive; sleep 300 & ` + c.then + `'`
			cmd := exec.CommandContext(t.Context(), "skirmish", "play", "assassin", "--quiet", "--agents", agent)
			sure(0, cmd.Start())
			alive := sure(os.Open("alive"))
			defer alive.Close()
			sure(alive.Read(make([]byte, 1)))
			if c.signal != 0 {
				sure(0, cmd.Process.Signal(c.signal))
			}
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != c.status {
				t.Errorf("it ended with %v", cmd.ProcessState)
			}
			_ = alive.SetReadDeadline(time.Now().Add(time.Minute))
			if _, err := io.ReadAll(alive); err != nil {
				t.Errorf("a process is left: %v", err)
			}
		})
	}
}

const intruder = "exec:bot intruded"

func wantNoIntruder(t *testing.T) {
	t.Helper()
	if _, err := os.Stat("intruded"); err == nil {
		t.Error("a process was started")
	}
}

func TestANameFromASocketStartsNoProcess(t *testing.T) {
	t.Chdir(t.TempDir())
	_, address, _ := startServe(t, "--listen", "unix:s.sock")
	c := sure(client.Dial(t.Context(), address, ""))
	defer c.Close()
	for _, name := range []string{intruder, "search:2:" + intruder} {
		_, err := c.Make(t.Context(), "assassin", 1, client.Options{Opponents: map[string]string{"defender": name}})
		if err == nil || !strings.Contains(err.Error(), "would start a process") {
			t.Errorf("%s: %v", name, err)
		}
	}
	wantNoIntruder(t)
}

func TestThePagePlaysTheChildThatWasTypedAndStartsNoOther(t *testing.T) {
	t.Chdir(t.TempDir())
	outputOf(t, "play", "assassin", "--quiet", "--agents", "random", "--record", "game.jsonl")
	replay := strings.ReplaceAll(string(sure(os.ReadFile("game.jsonl"))), `"random"`, `"`+intruder+`"`)
	sure(0, os.WriteFile("game.jsonl", []byte(replay), 0o600))
	outputOf(t, "replay", "game.jsonl", "--verify")

	cmd := exec.CommandContext(t.Context(), "skirmish", "view", "game.jsonl", "--listen", "127.0.0.1:0", "--agents", "exec:bot")
	stdout := sure(cmd.StdoutPipe())
	sure(0, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	url := strings.Fields(sure(bufio.NewReader(stdout).ReadString('\n')))[2]
	post := func(format string, args ...any) string {
		reply := sure(http.Post(url+"/request", "application/json", strings.NewReader(fmt.Sprintf(format, args...))))
		defer reply.Body.Close()
		return string(sure(io.ReadAll(reply.Body)))
	}
	if reply := post(`{"op":"open","number":1}`); !strings.Contains(reply, intruder) {
		t.Errorf("the replay opened as %.200s", reply)
	}
	if reply := post(`{"op":"start","players":["",%q]}`, intruder); !strings.Contains(reply, "no agent called") {
		t.Errorf("a stranger was answered with %.200s", reply)
	}
	var started struct{ Game string }
	sure(0, json.Unmarshal([]byte(post(`{"op":"start","players":["exec:bot","exec:bot"]}`)), &started))
	if reply := post(`{"op":"advance","game":%q}`, started.Game); strings.Contains(reply, `"error"`) {
		t.Errorf("the child's game went %.200s", reply)
	}
	wantNoIntruder(t)
}

func TestANameInAPolicyStartsNoProcess(t *testing.T) {
	t.Chdir(t.TempDir())
	sure(0, tiny(t, ":", "train", "run", "--steps", "1").Run())
	p := sure(policy.Load("run/policy.safetensors"))
	p.Provenance["command"], p.Provenance["config"] = intruder, "scenario: assassin\ntraining: {against: '"+intruder+"'}"
	sure(0, p.Save("stranger.safetensors"))
	outputOf(t, "play", "assassin", "--quiet", "--agents", "stranger.safetensors")
	sure(0, tiny(t, ":", "train", "next", "--steps", "1", "--set", "training.start=stranger.safetensors").Run())
	wantNoIntruder(t)
}
