package protocol_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"
	"unicode/utf16"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
)

func TestAStepHasTheShapesThatTheSpecGives(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		const n = 3
		g := c.make(n, scenario.and(m{"extras": []string{"all_obs", "full_obs"}, "on_illegal": "hold"}))
		obs, actions, seats := g.spec.int("obs_size"), g.spec.int("actions"), len(g.seats)
		step, sizes := g.do("reset", nil), map[string]int{}
		for name, value := range step {
			if tensor, ok := value.([]byte); ok {
				sizes[name] = len(tensor)
			}
		}
		same(c, "the sizes", sizes, map[string]int{
			"obs": n * obs, "mask": n * actions, "seat": n, "reward": 4 * n * seats, "terminated": n, "truncated": n,
			"illegal": n, "all_obs": n * seats * obs, "full_obs": n * obs,
		})
		same(c, "final", step["final"], []any{})
		same(c, "the number of names", []int{len(g.spec.strings("action_names")), len(g.spec.strings("roles"))}, []int{actions, seats})
		end := 0
		for _, field := range g.spec.maps("obs_layout") {
			same(c, "an offset", field.int("offset"), end)
			size := 1
			for _, axis := range field["shape"].([]any) {
				size *= int(number(axis))
			}
			end += size
		}
		same(c, "the layout's end", end, obs)
	})
}

func TestTheWireCarriesTheGamesThatPackageEnvPlays(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		var settings []string
		config, _ := scenario["config"].(m)
		for key, value := range config {
			settings = append(settings, fmt.Sprint(key, "=", value))
		}
		s, err := env.Load(scenario["scenario"].(string), settings...)
		if err != nil {
			c.Fatal(err)
		}
		direct, err := env.NewBatch(s, 3, env.Options{})
		if err != nil {
			c.Fatal(err)
		}
		g := c.make(3, scenario)
		got := g.do("reset", m{"seed": uint64(math.MaxUint64)})
		want, err := direct.Reset(c.Context(), math.MaxUint64)
		for range 300 {
			if err != nil {
				c.Fatal(err)
			}
			same(c, "the step", []any{got["obs"], got["mask"], got["seat"], got["reward"], got["terminated"]},
				[]any{bin(want.Obs), want.Mask, bin(want.Seat), bin(want.Reward), want.Terminated})
			act := g.do("act", m{"agent": "random"})
			got = g.do("step", act)
			want, err = direct.Step(c.Context(), tensor[int32](act, "actions"))
		}
	})
}

func TestABatchMustBeResetBeforeUse(t *testing.T) {
	g := connect(t).make(1, m{"record": true})
	for op, fields := range map[string]m{
		"step": {"actions": []int{0}}, "act": {"agent": "random"}, "rollout": {"agent": "random", "steps": 1},
		"view": {"env": 0, "seat": "all"}, "record": {"env": 0}, "play": {"env": 0, "action": m{"kind": "hold"}},
		"clone": {"from": m{"batch": g.id, "env": 0}},
	} {
		g.refuses("bad_request", "reset first", op, fields)
	}
}

func TestABatchBelongsToItsConnectionUntilItIsClosed(t *testing.T) {
	service := newService(protocol.Config{})
	g := connectTo(t, service).started(1, nil)
	connectTo(t, service).refused("not_found", "no batch", "close", m{"batch": g.id})
	same(t, "the reply to close", g.do("close", nil), m{})
	differs(t, "the next batch's number", g.make(1, nil).id, g.id)
	g.refuses("not_found", "no batch", "reset", nil)
}

func TestConfigMayBeTextOrAMap(t *testing.T) {
	play := func(config any) []m { return connect(t).started(2, m{"config": config}).advance("random", 60) }
	want := play("turn_limit: 2\ntable: {width: 30.5}\nopen_table: true")
	same(t, "a map", play(m{"turn_limit": 2, "table": m{"width": 30.5}, "open_table": true}), want)
	same(t, "JSON", play(`{"turn_limit": 2, "table": {"width": 30.5}, "open_table": true}`), want)
	differs(t, "no config", play(nil), want)
}

func TestStartsDifferAcrossSlotsEpisodesAndRuns(t *testing.T) {
	seen := map[any]bool{}
	for _, reset := range []m{{"seed": 7}, {"seed": 8}, nil, nil} {
		g := connect(t).make(8, m{"max_steps": 1})
		g.do("reset", reset)
		for _, step := range g.advance("random", 3) {
			for _, final := range step.maps("final") {
				seen[final["seed"]] = true
			}
		}
	}
	same(t, "the number of distinct seeds", len(seen), 4*8*3)
}

func TestResetLeavesNoResidue(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		options := scenario.and(m{"record": true, "max_steps": 40, "shaping": 0.5})
		used, fresh := c.make(2, options), c.make(2, options)
		used.do("reset", m{"seed": 99})
		used.do("rollout", m{"agent": "random", "steps": 55})
		used.do("clone", m{"from": m{"batch": used.id, "env": 0}, "as_seat": used.seats[0], "seed": 5})
		same(c, "the first step", used.do("reset", m{"seed": 1}), fresh.do("reset", m{"seed": 1}))
		same(c, "play", used.advance("random", 50), fresh.advance("random", 50))
		same(c, "the replay", used.do("record", m{"env": 1}), fresh.do("record", m{"env": 1}))
	})
}

func TestEachFormOfASeedGivesTheSameGame(t *testing.T) {
	g := connect(t).make(1, nil)
	want := g.do("reset", m{"seeds": []uint64{1 << 63}})
	same(t, "a string", g.do("reset", m{"seeds": []string{"9223372036854775808"}}), want)
	same(t, "a tensor", g.do("reset", m{"seeds": bin([]uint64{1 << 63})}), want)
}

func TestAFinalsSeedStartsThatGameAgain(t *testing.T) {
	g := connect(t).started(1, nil)
	g.finish()
	want := g.finish().maps("final")
	g.do("reset", m{"seeds": []any{want[0]["seed"]}})
	same(t, "the end", g.finish().maps("final"), want)
}

func TestResetWithOnlyLeavesTheOtherGames(t *testing.T) {
	g := connect(t).make(3, nil)
	start := g.do("reset", m{"seed": 1}).bytes("obs")
	later := g.advance("random", 5)[4].bytes("obs")
	same(t, "an empty list", g.do("reset", m{"only": []int{}}).bytes("obs"), later)
	same(t, "obs", g.do("reset", m{"seed": 1, "only": []int{2}}).bytes("obs"),
		slices.Concat(row(later, 0, 3), row(later, 1, 3), row(start, 2, 3)))
}

func TestActionMinusOneLeavesAGameUntouched(t *testing.T) {
	g := connect(t).started(2, nil)
	before, after := g.now().bytes("obs"), g.do("step", m{"actions": []int{-1, 0}}).bytes("obs")
	same(t, "the skipped game", row(after, 0, 2), row(before, 0, 2))
	differs(t, "the stepped game", row(after, 1, 2), row(before, 1, 2))
}

func TestAMaskBitIsSetExactlyWhenTheStepIsAccepted(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		g, trial := c.started(1, scenario), c.make(1, scenario)
		for range 12 {
			for action, bit := range g.advance("random", 7)[6].bytes("mask") {
				trial.do("clone", m{"from": m{"batch": g.id, "env": 0}})
				if step := (m{"actions": []int{action}}); bit == 1 {
					trial.do("step", step)
				} else {
					trial.refuses("illegal_action", "", "step", step)
				}
			}
		}
	})
}

func TestAnIllegalActionNamesItsGameAndMovesNone(t *testing.T) {
	g := connect(t).started(3, nil)
	before := g.now()
	masked := bytes.IndexByte(row(before.bytes("mask"), 2, 3), 0)
	same(t, "env", g.refuses("illegal_action", "masked", "step", m{"actions": []int{0, 0, masked}}).int("env"), 2)
	same(t, "env", g.refuses("illegal_action", "", "play", m{"env": 0, "action": m{"kind": "rout"}}).int("env"), 0)
	same(t, "the games", g.now(), before)
}

func TestOnIllegalHoldPlaysActionZeroAndReportsIt(t *testing.T) {
	c := connect(t)
	got := c.started(2, m{"on_illegal": "hold"}).do("step", m{"actions": []int{0, 9999}})
	want := c.started(2, nil).do("step", m{"actions": []int{0, 0}})
	same(t, "the step", got, want.and(m{"illegal": []byte{0, 1}}))
}

func TestEachAutoresetModeKeepsTheLastObservationAndStartsOnTime(t *testing.T) {
	c := connect(t)
	sameStep, nextStep, off := c.started(1, nil), c.started(1, m{"autoreset": "next_step"}), c.started(1, m{"autoreset": "off"})
	restarted, waiting, stopped := sameStep.finish(), nextStep.finish(), off.finish()
	same(t, "the end without a restart", stopped, waiting)
	for _, field := range []string{"final", "reward", "terminated", "truncated"} {
		same(t, field, restarted[field], waiting[field])
	}
	same(t, "flags and seat", []any{waiting["terminated"], waiting["truncated"], waiting["seat"]}, []any{[]byte{1}, []byte{0}, []byte{0xff}})
	if !bytes.Contains(waiting.maps("final")[0].bytes("obs"), waiting.bytes("obs")) {
		t.Error("the finished game's obs is no seat's last")
	}

	same(t, "the step after next_step's end", nextStep.do("step", m{"actions": []int{9999}}), sameStep.now())
	still := off.do("step", m{"actions": []int{9999}})
	same(t, "a finished game", []any{still["seat"], still["terminated"], still["final"]}, []any{[]byte{0xff}, []byte{0}, []any{}})
	same(t, "the next episode", off.do("reset", nil), sameStep.now())
}

func TestMaxStepsTruncatesAfterTheCallersDecisions(t *testing.T) {
	steps := connect(t).started(1, m{"max_steps": 3, "opponents": m{"defender": "scripted"}}).advance("random", 3)
	same(t, "truncated", []any{steps[1]["truncated"], steps[2]["truncated"], steps[2]["terminated"]}, []any{[]byte{0}, []byte{1}, []byte{0}})
	outcome := steps[2].maps("final")[0].at("outcome")
	same(t, "the outcome", []any{outcome["winners"], outcome["result"]}, []any{[]any{}, "truncated"})
}

func TestEachSeatsRewardsAddUpToItsReturnEvenOffTurn(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		opponents := m{}
		for _, seat := range c.make(1, scenario).seats[1:] {
			opponents[seat] = "scripted"
		}
		g := c.started(1, scenario.and(m{"opponents": opponents, "shaping": 0.5}))
		earned := make([]float64, len(g.seats))
		for ended := 0; ended < 5; {
			step := g.advance("random", 1)[0]
			same(c, "the seat to act", step["seat"], []byte{0})
			for seat, reward := range tensor[float32](step, "reward") {
				earned[seat] += float64(reward)
			}
			for _, final := range step.maps("final") {
				for seat, name := range g.seats {
					if want := number(final.at("outcome").at("returns")[name]); math.Abs(earned[seat]-want) > 1e-4 {
						c.Fatalf("%s earned %v, and its return is %v", name, earned[seat], want)
					}
				}
				ended++
				clear(earned)
			}
		}
	})
}

func TestExtrasShowEverySeatAndWhatIsHidden(t *testing.T) {
	g := connect(t).started(1, m{"extras": []string{"all_obs", "full_obs"}})
	revealing := 0
	for _, step := range g.advance("scripted", 200) {
		same(t, "the acting seat's row", row(step.bytes("all_obs"), int(step.bytes("seat")[0]), 2), step.bytes("obs"))
		if !bytes.Equal(step.bytes("full_obs"), step.bytes("obs")) {
			revealing++
		}
	}
	differs(t, "steps in which full_obs shows more", revealing, 0)
}

func TestConfigureTakesEffectAtEachGamesNextEpisode(t *testing.T) {
	c := connect(t)
	change := m{"config": m{"turn_limit": 2}, "opponents": m{"defender": "scripted"}}
	g, plain := c.started(2, m{"config": m{"tents": 4}}), c.started(2, m{"config": m{"tents": 4}})
	changed := c.make(2, change.and(m{"config": m{"tents": 4, "turn_limit": 2}}))
	same(t, "the reply", g.do("configure", change.and(m{"only": []int{1}})), m{})
	same(t, "the games in progress", g.advance("random", 5), plain.advance("random", 5))
	next := func(g games) []byte { return g.do("reset", m{"seed": 2}).bytes("obs") }
	same(t, "the next games", next(g), slices.Concat(row(next(plain), 0, 2), row(next(changed), 1, 2)))
}

// stepper returns a function that steps a batch as a carrier does, with one buffer for all replies.
func stepper(t testing.TB, n int, action int32) func() {
	g := connect(t).started(n, nil)
	request, reply := pack(m{"op": "step", "batch": g.id, "actions": bin(g.all(action))}), []byte(nil)
	return func() { reply = g.session.Handle(t.Context(), reply[:0], request) }
}

func TestAStepInWhichNoGameEndsAllocatesOnlyItsOpsName(t *testing.T) {
	if n := testing.AllocsPerRun(20, stepper(t, 256, -1)); n > 1 {
		t.Errorf("%v allocations a step", n)
	}
}

// BenchmarkStep gives the protocol's cost as the ratio of its two cases, which play the same games.
func BenchmarkStep(b *testing.B) {
	for _, n := range []int{1, 1024} {
		b.Run(fmt.Sprint("protocol/", n), func(b *testing.B) {
			for step := stepper(b, n, 0); b.Loop(); {
				step()
			}
		})
		b.Run(fmt.Sprint("direct/", n), func(b *testing.B) {
			s, _ := env.Load("assassin")
			batch, _ := env.NewBatch(s, n, env.Options{})
			_, err := batch.Reset(b.Context(), 1)
			for actions := make([]int32, n); b.Loop(); {
				if err != nil {
					b.Fatal(err)
				}
				_, err = batch.Step(b.Context(), actions)
			}
		})
	}
}

func TestAConfigMayBeTheBytesOfAFile(t *testing.T) {
	const text = "turn_limit: 3\r\n"
	c, file := connect(t), bin(utf16.Encode([]rune("\ufeff"+text)))
	want := c.started(1, m{"config": text}).do("view", m{"env": 0, "seat": "all"})
	made := c.send(pack(makeOne(m{"op": "make", "config": file})))
	configured := c.make(1, nil)
	same(t, "configure", c.send(pack(m{"op": "configure", "batch": configured.id, "config": file})), m{})
	for _, batch := range []any{made["batch"], configured.id} {
		c.call("reset", m{"batch": batch, "seed": 1})
		same(t, "the view", c.call("view", m{"batch": batch, "env": 0, "seat": "all"}), want)
	}
}

func TestAConfigThatLeavesTheCallerNoDecisionIsRefusedBeforeItCanFailAStep(t *testing.T) {
	c, options := connect(t), m{"opponents": m{"attacker": "random"}}
	g, untouched := c.started(2, options), c.started(2, options)
	g.refuses("bad_config", "before the caller had a decision", "configure", m{"config": m{"turn_limit": 1, "sentries": 0}})
	same(t, "the next episode", g.finish(), untouched.finish())
}

func TestAFieldThatWouldHaveNoEffectIsRefused(t *testing.T) {
	g := connect(t).started(1, m{"opponents": m{"defender": "random"}})
	before, action := g.now(), g.do("act", m{"agent": "scripted", "structured": true}).maps("actions")[0]
	g.refuses("bad_request", "has no target", "play", m{"env": 0, "action": action.and(m{"target": 1})})
	g.refuses("bad_request", "has no destination", "play", m{"env": 0, "action": m{"kind": "hold", "to": []int{1, 1}}})
	both := m{"agent": m{"attacker": "random", "defender": "scripted"}, "steps": 1}
	g.refuses("bad_request", "defender, which has an opponent", "rollout", both)
	same(t, "the game", g.now(), before)
	g.do("configure", m{"opponents": m{}})
	g.do("rollout", both)
}
