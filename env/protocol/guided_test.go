package protocol_test

import (
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/search"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
)

func TestALoadedPolicyGuidesASearchAsItDoesInGo(t *testing.T) {
	file := policyFile(t, "assassin", 1)
	guide, s, _ := agents.Decode(file)
	own, err := search.New(s, guide, 8)
	if err != nil {
		t.Fatal(err)
	}
	direct := connectTo(t, newService(protocol.Config{Agent: func(string, *env.Scenario) (env.Agent, error) { return own, nil }}))
	c := connect(t)
	c.call("load", m{"name": "mine", "policy": file})
	same(t, "play", c.started(2, nil).advance("search:8:mine", 20), direct.started(2, nil).advance("own", 20))
}

func TestASearchFollowsItsGuideWhenThatIsLoadedAgainOrUnloaded(t *testing.T) {
	play := func(first, second uint64) []m {
		c := connect(t)
		c.call("load", m{"name": "rival", "policy": policyFile(t, "assassin", first)})
		g := c.started(2, m{"opponents": m{"defender": "search:4:rival"}})
		c.call("load", m{"name": "rival", "policy": policyFile(t, "assassin", second)})
		c.refused("bad_config", "which this policy cannot", "load", m{"name": "rival", "policy": policyFile(t, "ratrace", 1)})
		c.call("unload", m{"name": "rival"})
		g.do("reset", m{"seed": 1})
		return g.advance("random", 3)
	}
	same(t, "play", play(1, 2), play(2, 2))
}

func TestAGuideMustBeLoadedAndFit(t *testing.T) {
	c := connect(t)
	c.call("load", m{"name": "easy", "policy": policyFile(t, "ratrace", 1)})
	c.call("load", m{"name": "mine", "policy": policyFile(t, "assassin", 1)})
	g := c.started(1, nil)
	g.do("act", m{"agent": "search:2:champion:easy"})
	for name, want := range map[string][2]string{
		"search:2:easy":    {"bad_config", "is a policy for ratrace-v1"},
		"search:2:missing": {"not_found", "through load"},
		"search:0:mine":    {"not_found", "simulations"},
		"other:mine":       {"not_found", "unknown agent"},
	} {
		c.refused(want[0], want[1], "make", m{"scenario": "assassin", "envs": 1, "opponents": m{"defender": name}})
	}
}
