package protocol_test

import "testing"

var againstRemote = m{"opponents": m{"warband_0": "remote:7"}, "scenario": "ratrace"}

func TestGamesThatWaitOnARemoteAreListedUntilItAnswers(t *testing.T) {
	g := connect(t).make(8, againstRemote)
	reply := g.do("reset", m{"seed": 1})
	waiting := tensor[int32](reply, "waiting")
	if remote := tensor[int32](reply, "remote"); remote[0] != 7 || len(reply.bytes("obs")) != len(waiting)*g.spec.int("obs_size") {
		t.Fatalf("games %v wait on %v, with %d bytes of observations", waiting, remote, len(reply.bytes("obs")))
	}
	batch, wrong := m{"batch": g.id}, make([]int32, len(waiting))
	wrong[0] = -1
	g.refused("illegal_action", "not an action", "answer", batch.and(m{"actions": wrong}))
	g.refused("bad_request", "needs", "answer", batch.and(m{"actions": make([]int32, 9)}))
	g.refused("bad_request", "waits for its remote", "step", batch.and(m{"actions": make([]int32, 8)}))
	g.refused("bad_request", "waits for its remote", "play", batch.and(m{"env": waiting[0], "action": m{"kind": "hold"}}))
	g.refused("bad_request", "rollout cannot stop", "rollout", batch.and(m{"agent": "random", "steps": 1}))
	same(t, "the games after the refusals", g.now(), reply)

	for reply["waiting"] != nil {
		reply = g.do("answer", m{"actions": make([]int32, len(tensor[int32](reply, "waiting")))})
	}
	same(t, "the step", g.now(), reply)
	g.refused("bad_request", "no game waits", "answer", batch.and(m{"actions": []int{}}))
}

func TestASpectatorsResetPlaysWholeGames(t *testing.T) {
	c, options := connect(t), m{"spectate": true, "opponents": m{"attacker": "random", "defender": "random"}}
	c.refused("bad_request", "autoreset must be off", "make", makeOne(options))
	g := c.make(3, options.and(m{"autoreset": "off"}))
	if finals := g.do("reset", m{"seed": 1}).maps("final"); len(finals) != 3 {
		t.Errorf("%d games ended, want 3", len(finals))
	}
	c.refused("bad_request", "no decisions", "rollout", m{"batch": g.id, "agent": "random", "steps": 1})
	c.refused("bad_request", "cannot be cloned into", "clone", m{"batch": g.id, "from": m{"batch": c.started(1, nil).id, "env": 0}})
}

func TestACopyOfABatchPlaysOnAlikeAfterTheOriginalIsClosed(t *testing.T) {
	g := connect(t).started(3, m{"opponents": m{"defender": "scripted"}, "shaping": 1, "max_steps": 9})
	play := m{"agent": "random", "steps": 25}
	g.do("rollout", play)
	twin := g
	twin.id = g.do("copy", nil).int("batch")
	want := g.do("rollout", play)
	g.do("close", nil)
	same(t, "the copy's rollout", twin.do("rollout", play), want)
}
