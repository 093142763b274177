package cli

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/env/protocol"
)

// bot is a child that always takes action 0, and leaves a file with its first argument's name.
func bot() {
	send := func(message map[string]any) {
		body, _ := json.Marshal(message)
		_, _ = os.Stdout.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...))
	}
	if len(os.Args) > 1 {
		_ = os.WriteFile(os.Args[1], fmt.Appendf(nil, "seed=%s\n", os.Getenv("SKIRMISH_SEED")), 0o600)
	}
	for send(map[string]any{"op": "hello"}); ; {
		var frame struct{ Game []int }
		body, err := protocol.ReadFrame(os.Stdin)
		if err != nil || json.Unmarshal(body, &frame) != nil {
			return
		}
		send(map[string]any{"actions": make([]int, len(frame.Game))})
	}
}

func TestCommasPartAgentsUnlessTheyAreQuoted(t *testing.T) {
	for text, want := range map[string][]string{
		"":                                   nil,
		"a,,b":                               {"a", "", "b"},
		`"a,b.safetensors",bob's,it's`:       {"a,b.safetensors", "bob's", "it's"},
		`exec:bot "a b" --widths '8,8',b`:    {`exec:bot "a b" --widths '8,8'`, "b"},
		`a,search:4:exec:bot 8\,8 "1,2,3",b`: {"a", `search:4:exec:bot 8\,8 "1,2,3"`, "b"},
		`exec:bot 'open,b`:                   {`exec:bot 'open,b`},
	} {
		var got nameList
		if err := got.Set(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
}

func TestTheExampleBotPlaysAWholeMatchAndBeatsRandom(t *testing.T) {
	const path = "../../docs/examples/bot.mjs"
	if source, err := os.ReadFile(path); err != nil || strings.Count(string(source), "\n") >= 60 {
		t.Errorf("it is no longer short (%v)", err)
	}
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("it needs Node.js")
	}
	match := func(workers string) string {
		return outputOf(t, "eval", "ratrace", "--agents", "exec:node "+path+",random", "--games", "10", "--workers", workers, "--json")
	}
	var report evalReport
	text := match("1")
	if err := json.Unmarshal([]byte(text), &report); err != nil || report.Pairs[0].Games != 10 || report.Pairs[0].Score <= 0.5 {
		t.Errorf("got %s (%v)", text, err)
	}
	if again := match("3"); again != text {
		t.Errorf("more workers gave %s", again)
	}
}
