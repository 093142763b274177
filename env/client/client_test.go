package client_test

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/client"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/env/server"
	"github.com/skirmish/skirmish/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s differs (-want +got):\n%.2000s", what, diff)
	}
}

// optimist stands in for a policy file: it holds, and expects to win.
type optimist struct{ env.AgentFunc }

func (optimist) Evaluate(_ context.Context, _ []*env.Decision, actions []int32, logp, value []float32) error {
	for i := range actions {
		actions[i], logp[i], value[i] = 0, -0.5, 1
	}
	return nil
}

func (optimist) Values(_ rules.Seat, _ []int8, value []float32) {
	for i := range value {
		value[i] = 1
	}
}

func serve(t *testing.T, token string) string {
	srv := must(server.Listen("127.0.0.1:0", protocol.NewService(protocol.Config{
		Agent: agents.Named, Token: token,
		Policy: func([]byte) (env.Critic, *env.Scenario, error) { return optimist{}, must(env.Load("assassin")), nil },
	})))
	go func() { _ = srv.Serve(t.Context()) }()
	return srv.Address()
}

func dial(t *testing.T) *client.Client {
	c := must(client.Dial(t.Context(), serve(t, "secret"), "secret"))
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func code(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	}
	return ""
}

func TestABatchOverTheSocketPlaysLikeOneInProcess(t *testing.T) {
	ctx, scenario := t.Context(), must(env.Load("assassin", "turn_limit=3"))
	local := must(env.NewBatch(scenario, 3, env.Options{
		Opponents: map[string]env.Agent{"defender": agents.Random()}, Autoreset: env.NextStep, MaxSteps: 12,
		HoldOnIllegal: true, AllObs: true, FullObs: true, Shaping: 0.5, Discount: 0.75, Outcomes: true,
	}))
	remote := must(dial(t).Make(ctx, "assassin", 3, client.Options{
		Config: map[string]any{"turn_limit": 3}, Opponents: map[string]string{"defender": "random"}, Autoreset: "next_step",
		MaxSteps: 12, OnIllegal: "hold", Extras: []string{"all_obs", "full_obs"}, Shaping: 0.5, Discount: 0.75,
	}))
	same(t, "the action names", remote.Spec().ActionNames, scenario.Spec().ActionNames)
	got, want, ended := must(remote.Reset(ctx, 0)), must(local.Reset(ctx, 0)), 0
	for range 60 {
		same(t, "the tensors",
			[]any{got.Obs, got.Mask, got.Seat, got.Reward, got.Terminated, got.Truncated, got.Illegal, got.AllObs, got.FullObs},
			[]any{want.Obs, want.Mask, want.Seat, want.Reward, want.Terminated, want.Truncated, want.Illegal, want.AllObs, want.FullObs})
		for i, final := range want.Final {
			f := got.Final[i]
			same(t, "a final", []any{f.Env, f.Seed, f.Obs, f.Outcome.Result}, []any{final.Game, final.Seed, final.Obs, final.Outcome.Words})
			ended++
		}
		actions := must(remote.Act(ctx, "scripted"))
		actions[2] = 9999
		got, want = must(remote.Step(ctx, actions)), must(local.Step(ctx, actions))
	}
	if ended == 0 {
		t.Error("no game ended")
	}
}

func TestASpectatorAnswersForARemoteAndSoDoesItsCopy(t *testing.T) {
	ctx := t.Context()
	b := must(dial(t).Make(ctx, "assassin", 3, client.Options{
		Opponents: map[string]string{"attacker": "remote:7", "defender": "scripted"}, Spectate: true, Autoreset: "off",
	}))
	first := must(b.Reset(ctx, 1))
	same(t, "the rows", []any{first.Waiting, first.Remote, first.First, len(first.Luck), len(first.Obs)},
		[]any{[]int32{0, 1, 2}, []int32{7, 7, 7}, []uint8{1, 1, 1}, 3, 3 * b.Spec().ObsSize})
	finish := func(b *client.Batch) (finals []client.Final) {
		for step := first; step.Waiting != nil; finals = append(finals, step.Final...) {
			step = must(b.Answer(ctx, make([]int32, len(step.Waiting))))
		}
		return finals
	}
	twin := must(b.Copy(ctx))
	finals := finish(b)
	same(t, "the number of games", len(finals), 3)
	same(t, "the copy's games", finish(twin), finals)
}

func TestAViewArrivesAsTheEngineGivesIt(t *testing.T) {
	ctx, game := t.Context(), env.NewRecorded(must(env.Load("assassin")))
	b := must(dial(t).Make(ctx, "assassin", 1, client.Options{Record: true}))
	must(b.ResetGames(ctx, nil, []uint64{5}))
	game.Reset(5)
	for range 15 {
		action := *must(b.ActStructured(ctx, "random"))[0]
		a := must(action.Rules())
		same(t, "the preview", must(b.Preview(ctx, 0, action)), must(guide.Foresee(game.Decision(), a)))
		same(t, "the advice", must(b.Advise(ctx, 0, "random")), must(guide.Advise(ctx, agents.Random(), game.Decision(), nil)))
		must(b.Play(ctx, 0, action))
		same(t, "the engine's answer", game.Play(a), nil)
	}
	var v rules.View
	game.View(rules.Referee, &v)
	got, seats := must(b.View(ctx, 0, "all", client.ViewOptions{Since: 2})), b.Spec().Seats
	same(t, "the view", got.View, replay.ViewOf(&v, seats))
	same(t, "the events", got.Events, replay.EventsOf(must(game.Recording()).Events, rules.Referee, seats, game.Scenario().Vocabulary())[2:])
	same(t, "the guide", []any{got.Names, got.Primer, got.Standing},
		[]any{guide.NamesOf(game.Scenario(), &v), guide.PrimerOf(game.Scenario(), &v), guide.StandingOf(game.Scenario(), &v)})
	same(t, "the question", *got.Question, guide.QuestionOf(game.Decision()))
	if got.Briefing == "" || got.Text == "" || got.Legal[0].Words == "" {
		t.Error("the words are missing")
	}
}

func TestAGameCanBeSavedClonedAndConfigured(t *testing.T) {
	ctx, c := t.Context(), dial(t)
	a, b := must(c.Make(ctx, "assassin", 1, client.Options{Record: true})), must(c.Make(ctx, "assassin", 1, client.Options{}))
	want := must(a.Reset(ctx, 3))
	same(t, "a resumed game", must(b.Resume(ctx, must(a.Record(ctx, 0)), nil)), want)
	same(t, "a clone", must(b.Clone(ctx, a, 0, []int{0})), want)
	same(t, "a sample", must(b.CloneResampled(ctx, a, 0, nil, a.Spec().Seats[want.Seat[0]], 1)), want)
	same(t, "an empty list of games", must(b.ResetGames(ctx, []int{}, nil)), want)

	same(t, "configure", b.Configure(ctx, nil, "turn_limit: 5", nil), nil)
	must(b.ResetGames(ctx, nil, nil))
	same(t, "the turn limit", must(b.View(ctx, 0, "all", client.ViewOptions{})).TurnLimit, 5)
	if _, err := must(dial(t).Make(ctx, "assassin", 1, client.Options{})).Clone(ctx, a, 0, nil); err == nil {
		t.Error("a game was cloned across connections")
	}
}

func TestARolloutCarriesAPolicysTensors(t *testing.T) {
	ctx, c := t.Context(), dial(t)
	same(t, "load", c.Load(ctx, "mine", []byte("weights")), nil)
	same(t, "unload", c.Unload(ctx, "mine"), nil)
	same(t, "load again", c.Load(ctx, "mine", []byte("weights")), nil)
	b := must(c.Make(ctx, "assassin", 1, client.Options{MaxSteps: 3}))
	first := must(b.Reset(ctx, 1))
	r := must(b.Rollout(ctx, map[string]string{"attacker": "mine", "defender": "mine"}, 3))
	same(t, "the rollout",
		[]any{r.Obs[:len(first.Obs)], r.Actions, r.LogP, r.Value, r.LastValue, len(r.LastObs), r.Truncated, r.Final[0].Step},
		[]any{first.Obs, []int32{0, 0, 0}, slices.Repeat([]float32{-0.5}, 3), []float32{1, 1, 1}, []float32{1, 1}, 2 * len(first.Obs), []uint8{0, 0, 1}, 2})
}

func TestARefusalIsAProtocolErrorAndLeavesTheClientUsable(t *testing.T) {
	ctx, c := t.Context(), dial(t)
	b := must(c.Make(ctx, "assassin", 2, client.Options{}))
	must(b.Reset(ctx, 1))
	_, err := b.Step(ctx, []int32{0, 9999})
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.IllegalAction || *refusal.Env != 1 {
		t.Errorf("an illegal action: %v", err)
	}
	same(t, "a request that is too long", code(c.Load(ctx, "big", make([]byte, protocol.MaxRequest))), protocol.Limit)
	same(t, "close", b.Close(ctx), nil)
	same(t, "a second close", code(b.Close(ctx)), protocol.NotFound)
}

func TestDialNeedsTheServersToken(t *testing.T) {
	_, err := client.Dial(t.Context(), serve(t, "secret"), "guess")
	same(t, "the code", code(err), protocol.Unauthorized)
}

// impostor reads a request, calls heard, sends some bytes, and hangs up if there were any.
func impostor(t *testing.T, reply []byte, heard func()) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go func() {
		defer listener.Close()
		conn := must(listener.Accept())
		defer conn.Close()
		must(wire.ReadFrame(conn, nil, 1000))
		heard()
		if must(conn.Write(reply)) == 0 {
			<-t.Context().Done()
		}
	}()
	return listener.Addr().String()
}

func TestAServerThatDiesInMidReplyIsAnErrorAndNotAHang(t *testing.T) {
	_, err := client.Dial(t.Context(), impostor(t, []byte{0, 0, 0, 100, 0x81}, func() {}), "")
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestAContextEndsTheWaitForAStuckServer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := client.Dial(ctx, impostor(t, nil, cancel), ""); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAReplyThatIsNotTheProtocolIsAnError(t *testing.T) {
	for reply, words := range map[string]string{
		"HTTP/1.1 400 Bad Request\r\n":                    "over the limit",
		"\x00\x00\x00\x05\xc6\xff\xff\xff\xff":            "ends before",
		"\x00\x00\x00\x01\x07":                            "in place of a map",
		"\x00\x00\x00\x0b\x81\xa8protocol\x02":            "speaks protocol 2",
		"\x00\x00\x00\x0e\x81\xa8protocol\xa3one\x00\x00": "protocol: ",
	} {
		if _, err := client.Dial(t.Context(), impostor(t, []byte(reply), func() {}), ""); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: %v, want %q", reply, err, words)
		}
	}
}
