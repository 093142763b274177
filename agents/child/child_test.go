//go:build unix

package child_test

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/skirmish/skirmish/agents/child"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// The test program is its own child.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "bot" {
		bot(os.Args[2], os.Args[3])
		return
	}
	m.Run()
}

type frame struct {
	Spec                   *protocol.Spec
	Game, Seat, First, Obs []int
	Mask                   []int
	Luck                   []uint64
	Views                  []struct {
		View replay.View
		Text string
	}
}

func send(body string) {
	_, _ = os.Stdout.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...))
}

// bot copies each frame to standard error, and answers every row alike.
func bot(hello, answer string) {
	send(hello)
	for in := bufio.NewReader(os.Stdin); ; {
		body, err := protocol.ReadFrame(in)
		if err != nil {
			return
		}
		var f frame
		_ = json.Unmarshal(body, &f)
		fmt.Fprintf(os.Stderr, "%s\nlast words\n", body)
		switch answer {
		case "die":
			os.Exit(3)
		case "hang":
			time.Sleep(time.Hour)
		case "print":
			fmt.Println("thinking")
		case "prose":
			send("I pass")
		case "slow":
			time.Sleep(100 * time.Millisecond)
			send(`{"actions":[0]}`)
		default:
			send(`{"actions":[` + strings.Join(slices.Repeat([]string{answer}, len(f.Game)), ",") + `]}`)
		}
	}
}

const plain = `{"op":"hello"}`

func command(hello, answer string) string {
	return fmt.Sprintf("'%s' bot '%s' '%s'", os.Args[0], hello, answer)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// seat also returns what closes the child, and gives the frames that it was sent.
func seat(t *testing.T, s *env.Scenario, command string) (env.Agent, func() []frame) {
	var log strings.Builder
	c := must(child.Start(t.Context(), command, child.Options{Stderr: &log}))
	t.Cleanup(c.Close)
	return must(c.Agent(s)), func() (frames []frame) {
		c.Close()
		for line := range strings.Lines(log.String()) {
			if f := (frame{}); json.Unmarshal([]byte(line), &f) == nil {
				frames = append(frames, f)
			}
		}
		return frames
	}
}

func TestAChildIsSentItsSeatsObservationInTheEncodingThatItChose(t *testing.T) {
	flat := must(env.Load("assassin"))
	for hello, encoding := range map[string]string{plain: env.Flat, `{"op":"hello","encoding":"entities"}`: env.Entities} {
		agent, sent := seat(t, flat, command(hello, "0"))
		game, twin := env.New(flat), env.New(must(flat.WithEncoding(encoding)))
		must(0, new(env.Interpreter).Ask(t.Context(), agent, []*env.Decision{game.Decision()}, make([]rules.Action, 1)))
		f := sent()[0]
		got, want := fmt.Sprintf("%d %d %d", f.Obs, f.Mask, f.Seat[0]), fmt.Sprintf("%d %d %d", twin.Obs(), twin.Mask(), twin.Seat())
		if f.Spec.ID != twin.Scenario().Spec().ID || got != want {
			t.Errorf("%s: the frame of %s is not the game's", encoding, f.Spec.ID)
		}
		if f.Luck[0] >= 1<<53 || f.Luck[0] == game.Decision().Luck()&(1<<53-1) {
			t.Errorf("luck is %d", f.Luck[0])
		}
	}
}

func TestRowsTellGamesSeatsAndEpisodesApart(t *testing.T) {
	s := must(env.Load("assassin", "turn_limit=1"))
	for _, hello := range []string{plain, `{"op":"hello","encoding":"entities"}`} {
		agent, sent := seat(t, s, command(hello, "0"))
		batch := must(env.NewBatch(s, 2, env.Options{Workers: 1}))
		for range 2 {
			must(0, batch.PlayOut(t.Context(), []env.Agent{agent, agent}, []uint64{1, 2}, make([]rules.Result, 2)))
		}
		firsts, lucks, widest := map[[2]int][]int{}, map[[2]int][]uint64{}, 0
		for _, f := range sent() {
			widest = max(widest, len(f.Game))
			for i, game := range f.Game {
				who := [2]int{game, f.Seat[i]}
				firsts[who], lucks[who] = append(firsts[who], f.First[i]), append(lucks[who], f.Luck[i])
			}
		}
		if len(firsts) != 4 || widest != 2 {
			t.Fatalf("%d players of games, in frames of up to %d rows", len(firsts), widest)
		}
		for who, got := range firsts {
			half := len(got) / 2 // the same game is played twice
			want := make([]int, len(got))
			want[0], want[half] = 1, 1
			if !slices.Equal(got, want) || !slices.Equal(lucks[who][:half], lucks[who][half:]) {
				t.Errorf("%v: first is %v, and luck %v", who, got, lucks[who])
			}
		}
	}
}

func TestAChildWithViewsMayGoAnywhere(t *testing.T) {
	s := must(env.Load("ratrace"))
	game := env.New(s)
	for {
		if _, ok := game.Decision().View().Decision.Find(rules.Move); ok {
			break
		}
		must(0, game.Step(0))
	}
	agent, sent := seat(t, s, command(`{"op":"hello","views":true}`, `{"kind":"move","to":[12.5,20.25]}`))
	var interpreter env.Interpreter
	decisions, meant, index := []*env.Decision{game.Decision()}, make([]rules.Action, 1), make([]int32, 1)
	must(0, interpreter.Ask(t.Context(), agent, decisions, meant))
	if to := replay.ActionOf(meant[0]).To; to == nil || *to != (replay.Point{12.5, 20.25}) {
		t.Errorf("it meant %v", meant[0])
	}
	must(0, interpreter.Act(t.Context(), agent, decisions, index))
	if nearest := game.Menu()[index[0]]; !nearest.Kind.HasDestination() {
		t.Errorf("the nearest on the menu is %v", nearest)
	}
	f := sent()[0]
	got, want := must(json.Marshal(f.Views[0].View)), must(json.Marshal(replay.ViewOf(game.Decision().View(), s.Spec().Seats)))
	if string(got) != string(want) || f.Obs != nil || !strings.Contains(f.Views[0].Text, "Goal: ") {
		t.Errorf("it was sent %s, want %s", got, want)
	}
}

func TestAFaultIsToldWithTheEndOfStandardError(t *testing.T) {
	s := must(env.Load("assassin"))
	for answer, want := range map[string]string{
		"die":                            "it ended with no answer (exit status 3)",
		"print":                          `it wrote "thinking\n", which is no frame`,
		"prose":                          `one JSON object or msgpack map, not "I pass"`,
		"0,0":                            "actions has 2 items, and needs 1",
		"-1":                             "-1 is not an action from 0 to",
		fmt.Sprint(s.Spec().Actions - 1): "is masked",
		"0.5":                            "must be an integer, not a float",
		`{"kind":"charge","target":1}`:   "charge is not an option",
	} {
		agent, _ := seat(t, s, command(plain, answer))
		game := env.New(s)
		err := game.Run(t.Context(), agent, agent)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasSuffix(err.Error(), "\n  last words") || errors.Is(err, rules.ErrIllegal) {
			t.Errorf("%s: got %.300v, want %s", answer, err, want)
		}
		if again := game.Run(t.Context(), agent, agent); !errors.Is(again, err) {
			t.Errorf("%s: then %.300v", answer, again)
		}
	}
}

func TestAChildThatHangsIsKilled(t *testing.T) {
	if _, err := child.Start(t.Context(), "sleep 600", child.Options{Timeout: 10 * time.Millisecond}); !errors.Is(err, child.ErrTimeout) {
		t.Errorf("before its hello: %v", err)
	}
	s := must(env.Load("assassin"))
	c := must(child.Start(t.Context(), command(plain, "hang"), child.Options{}))
	defer c.Close()
	c.SetTimeout(10 * time.Millisecond)
	if err := env.New(s).Run(t.Context(), must(c.Agent(s)), must(c.Agent(s))); !errors.Is(err, child.ErrTimeout) {
		t.Errorf("after it: %.300v", err)
	}
}

func TestABadStartIsExplained(t *testing.T) {
	for _, c := range []struct {
		command, want string
		input         bool
	}{
		{" ", "needs a command", true},
		{"bot 'open", "a quote is left open", true},
		{"bot > log", "no shell runs the command", true},
		{"./no-such-bot", "cannot start", true},
		{"echo usage", "(exit status 0)\nits standard error ends:\n  usage", false},
		{"yes", "which is no frame", false},
		{command(`{"op":"hello","view":true}`, "0"), `did you mean "views"`, false},
		{command(`{"op":"hello","encoding":"flab"}`, "0"), `did you mean "flat"`, false},
	} {
		_, err := child.Start(t.Context(), c.command, child.Options{})
		if _, input := errors.AsType[*configs.Error](err); err == nil || !strings.Contains(err.Error(), c.want) || input != c.input {
			t.Errorf("%s: got %v, want %s", c.command, err, c.want)
		}
	}
}

func TestAChildServesOthersAfterACallerGivesUp(t *testing.T) {
	s := must(env.Load("assassin"))
	agent, _ := seat(t, s, command(plain, "slow"))
	ask := func(ctx context.Context) error {
		return agent.Act(ctx, []*env.Decision{env.New(s).Decision()}, make([]int32, 1))
	}
	hasty, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := ask(hasty); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the hasty caller got %v", err)
	}
	var others sync.WaitGroup
	for range 2 {
		others.Go(func() {
			if err := ask(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	others.Wait()
}
