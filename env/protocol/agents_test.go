package protocol_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/skirmish/skirmish/env/protocol"
)

func TestActChangesNothing(t *testing.T) {
	c := connect(t)
	asked, left := c.started(4, nil), c.started(4, nil)
	same(t, "a second answer", asked.do("act", m{"agent": "random"}), asked.do("act", m{"agent": "random"}))
	same(t, "play", asked.advance("scripted", 30), left.advance("scripted", 30))
}

func TestActHasNoActionForAFinishedGame(t *testing.T) {
	g := connect(t).started(1, m{"autoreset": "off"})
	g.finish()
	same(t, "actions", tensor[int32](g.do("act", m{"agent": "random"}), "actions"), []int32{-1})
	same(t, "structured actions", g.do("act", m{"agent": "random", "structured": true})["actions"], []any{nil})
}

func TestPlayingAStructuredActionEqualsSteppingItsIndex(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		played, stepped := c.started(1, scenario), c.started(1, scenario)
		for _, want := range stepped.advance("random", 200) {
			action := played.do("act", m{"agent": "random", "structured": true}).maps("actions")[0]
			same(c, "the step", played.do("play", m{"env": 0, "action": action}), want)
		}
	})
}

func TestARolloutEqualsActingAndSteppingByTurns(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		const steps = 60
		options := scenario.and(m{"max_steps": 25, "extras": []string{"all_obs", "full_obs"}})
		rolled, stepped := c.started(3, options.and(m{"autoreset": "off"})), c.started(3, options)
		rollout, before := rolled.do("rollout", m{"agent": "random", "steps": steps}), stepped.now()
		var finals []m
		for i := range steps {
			act := stepped.do("act", m{"agent": "random"})
			after := stepped.do("step", act)
			for name, source := range map[string]m{
				"obs": before, "mask": before, "seat": before, "all_obs": before, "full_obs": before,
				"actions": act, "reward": after, "terminated": after, "truncated": after,
			} {
				same(c, name, row(rollout.bytes(name), i, steps), source[name])
			}
			for _, final := range after.maps("final") {
				finals = append(finals, final.and(m{"step": int8(i)}))
			}
			before = after
		}
		same(c, "final", rollout.maps("final"), finals)
		same(c, "last_obs", rollout["last_obs"], before["all_obs"])
		same(c, "the step that follows", rolled.now(), stepped.now())
		same(c, "what only policies give", []any{rollout["logp"], rollout["value"], rollout["last_value"]}, []any{nil, nil, nil})
	})
}

func TestAPolicysRolloutHasLogpAndValuesForItsOwnSeats(t *testing.T) {
	g := connect(t).started(2, nil)
	same(t, "the reply to load", g.call("load", m{"name": "mine", "policy": policyFile(t, "assassin", 1)}), m{"scenario": "assassin-v1"})
	rollout := g.do("rollout", m{"agent": m{"attacker": "mine", "defender": "scripted"}, "steps": 40})
	logp, value := tensor[float32](rollout, "logp"), tensor[float32](rollout, "value")
	for i, seat := range rollout.bytes("seat") {
		choices := bytes.Count(row(rollout.bytes("mask"), i, len(logp)), []byte{1})
		switch {
		case seat == 1 && (logp[i] != 0 || value[i] != 0):
			t.Fatalf("the script's row %d has logp %v and value %v", i, logp[i], value[i])
		case seat == 0 && (choices > 1 && logp[i] >= 0 || math.IsInf(float64(logp[i]), 0) || value[i] == 0):
			t.Fatalf("the policy's row %d has logp %v and value %v", i, logp[i], value[i])
		}
	}
	last := tensor[float32](rollout, "last_value")
	if len(last) != 4 || last[0] == 0 || last[1] != 0 {
		t.Errorf("last_value = %v", last)
	}
}

func TestLoadingANameAgainReplacesThePolicyEvenAsAnOpponent(t *testing.T) {
	play := func(first, second uint64) []m {
		c := connect(t)
		c.call("load", m{"name": "rival", "policy": policyFile(t, "assassin", first)})
		g := c.make(2, m{"opponents": m{"defender": "rival"}})
		c.call("load", m{"name": "rival", "policy": policyFile(t, "assassin", second)})
		c.refused("bad_config", "", "load", m{"name": "rival", "policy": []byte("broken")})
		g.do("reset", m{"seed": 1})
		return g.advance("random", 30)
	}
	same(t, "play against the replacement", play(1, 2), play(2, 2))
	differs(t, "play against the first", play(1, 2), play(1, 1))
}

func TestALoadedNameIsTheConnectionsOwnAndNeverABuiltIns(t *testing.T) {
	service, file := newService(protocol.Config{}), policyFile(t, "assassin", 1)
	c := connectTo(t, service)
	c.call("load", m{"name": "mine", "policy": file})
	connectTo(t, service).started(1, nil).refuses("not_found", "mine", "act", m{"agent": "mine"})
	c.refused("bad_request", "built-in", "load", m{"name": "scripted", "policy": file})
}

func TestAPolicyTakesOnlyTheSeatsThatItHasNetworksFor(t *testing.T) {
	c := connect(t)
	raider, guard := policyFile(t, "assassin", 1, "attacker"), policyFile(t, "assassin", 1, "defender")
	c.call("load", m{"name": "raider", "policy": raider})
	c.refused("bad_config", "no network for defender", "make", makeOne(m{"opponents": m{"defender": "raider"}}))
	c.started(1, m{"opponents": m{"defender": "random"}}).do("rollout", m{"agent": "raider", "steps": 50})

	defending := c.started(1, m{"opponents": m{"attacker": "raider"}})
	defending.refuses("bad_config", "no network for defender", "act", m{"agent": "raider"})
	defending.refuses("bad_request", "defender has neither", "rollout", m{"agent": "raider", "steps": 1})
	c.refused("bad_config", "plays attacker", "load", m{"name": "raider", "policy": guard})
	defending.do("close", nil)
	c.call("load", m{"name": "raider", "policy": guard})
}

func TestAPolicyPlaysAnyConfigOfItsOwnScenarioAndNoOther(t *testing.T) {
	c := connect(t)
	c.call("load", m{"name": "racer", "policy": policyFile(t, "ratrace", 1)})
	g := c.started(1, m{"scenario": "ratrace", "config": m{"warbands": 4}, "opponents": m{"warband_3": "racer"}})
	same(t, "the values of four seats", len(tensor[float32](g.do("rollout", m{"agent": "racer", "steps": 50}), "last_value")), 4)
	c.started(1, nil).refuses("bad_config", "a policy for ratrace-v1, not assassin-v1", "act", m{"agent": "racer"})
	c.refused("bad_config", "plays warband_3 of ratrace-v1", "load", m{"name": "racer", "policy": policyFile(t, "assassin", 1)})
}

func TestAnUnloadedPolicyPlaysOnUntilItsSlotIsConfiguredAndItsGameEnds(t *testing.T) {
	rival := m{"opponents": m{"defender": "rival"}}
	play := func(rewrite bool, version uint64) (steps []m) {
		c := connect(t)
		c.call("load", m{"name": "rival", "policy": policyFile(t, "assassin", version)})
		g := c.started(2, rival)
		if rewrite {
			c.call("unload", m{"name": "rival"})
			c.call("load", m{"name": "rival", "policy": policyFile(t, "assassin", 2)})
			g.do("configure", rival.and(m{"only": []int{1}}))
		}
		steps = g.advance("scripted", 5)
		g.do("reset", m{"seed": 2})
		return append(steps, g.do("rollout", m{"agent": "scripted", "steps": 1}), g.advance("scripted", 30)[29])
	}
	got, old, next := play(true, 1), play(false, 1), play(false, 2)
	last := func(steps []m, game int) []byte { return row(steps[6].bytes("obs"), game, 2) }
	differs(t, "the versions' play", old[:5], next[:5])
	same(t, "the games under way", got[:5], old[:5])
	same(t, "the slot that was not named", last(got, 0), last(old, 0))
	same(t, "the slot that was named", last(got, 1), last(next, 1))
	differs(t, "the named slot's old and new games", last(old, 1), last(next, 1))
}

func TestAnUnloadedPolicyIsFreedWhenItsLastGameEnds(t *testing.T) {
	load := m{"name": "rival", "policy": policyFile(t, "assassin", 1)}
	for name, end := range map[string]func(g games){
		"step":    func(g games) { g.finish() },
		"rollout": func(g games) { g.do("rollout", m{"agent": "random", "steps": 200}) },
		"reset":   func(g games) { g.do("reset", nil) },
		"close":   func(g games) { g.do("close", nil) },
		"hang up": func(g games) { g.session.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			service := newService(protocol.Config{Limits: protocol.Limits{PolicyBytes: len(load.bytes("policy"))}})
			c, other := connectTo(t, service), connectTo(t, service)
			c.call("load", load)
			g := c.started(1, m{"opponents": m{"defender": "rival"}, "autoreset": "off"})
			c.call("unload", m{"name": "rival"})
			c.refused("not_found", "no policy", "unload", m{"name": "rival"})
			g.refuses("not_found", "rival", "act", m{"agent": "rival"})
			g.do("configure", m{"opponents": m{"defender": "random"}})
			other.refused("limit", "policies", "load", load)
			end(g)
			other.call("load", load)
			other.refused("limit", "policies", "load", load.and(m{"name": "second"}))
		})
	}
}

func TestANameIsFreeForAnySeatOnceItsGamesHaveEnded(t *testing.T) {
	c := connect(t)
	c.call("load", m{"name": "rival", "policy": policyFile(t, "assassin", 1)})
	g := c.started(1, m{"opponents": m{"defender": "rival"}})
	g.do("configure", m{"opponents": m{"defender": "random"}})
	raider := m{"name": "rival", "policy": policyFile(t, "assassin", 1, "attacker")}
	c.refused("bad_config", "plays defender", "load", raider)
	g.finish()
	c.call("load", raider)
}
