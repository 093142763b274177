package protocol_test

import (
	"strings"
	"testing"
)

func TestAdviceCanBePreviewedAndPlayedAndChangesNothing(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		g, untouched := c.started(1, scenario), c.started(1, scenario)
		for range 30 {
			best := g.do("advise", m{"env": 0, "agent": "scripted"}).maps("options")[0]
			move := m{"env": 0, "action": best["action"]}
			preview := g.do("preview", move)
			same(c, "the words", preview["words"], best["words"])
			if path := preview["path"].([]any); len(path) > 0 {
				same(c, "the end", preview["end"], path[len(path)-1])
			}
			same(c, "the step", g.do("play", move), untouched.do("play", move))
		}
		view := g.do("view", m{"env": 0, "seat": g.seats[0]})
		if briefing := view["briefing"].(string); !strings.Contains(briefing, "\nGoal: ") || !strings.HasPrefix(view["text"].(string), briefing) {
			c.Errorf("the briefing is %q", briefing)
		}
	})
}

func TestALoadedPolicyAdvisesExactly(t *testing.T) {
	c := connect(t)
	c.call("load", m{"name": "mine", "policy": policyFile(t, "assassin", 1)})
	g := c.started(1, nil)
	advice := g.do("advise", m{"env": 0, "agent": "mine"})
	same(t, "exact", []any{advice["exact"], g.do("advise", m{"env": 0, "agent": "random"})["exact"]}, []any{true, false})
	last := advice.maps("options")[len(advice.maps("options"))-1]
	same(t, "a given action", g.do("advise", m{"env": 0, "agent": "mine", "actions": []any{last["action"]}}).maps("options"), []m{last})
}

func TestGuidanceRefusesWhatCannotBePlayed(t *testing.T) {
	g, rout := connect(t).started(1, m{"autoreset": "off"}), m{"kind": "rout"}
	g.refuses("illegal_action", "rout is not an option", "preview", m{"env": 0, "action": rout})
	g.refuses("illegal_action", "rout is not an option", "advise", m{"env": 0, "agent": "random", "actions": []any{rout}})
	g.refuses("bad_request", "action is missing", "preview", m{"env": 0})
	g.refuses("not_found", "nobody", "advise", m{"env": 0, "agent": "nobody"})
	g.finish()
	g.refuses("bad_request", "the game is over", "preview", m{"env": 0, "action": rout})
	g.refuses("bad_request", "the game is over", "advise", m{"env": 0, "agent": "random"})
}

func TestAViewWithoutWordsHasTheSameStateAndActions(t *testing.T) {
	g := connect(t).started(1, m{"autoreset": "off"})
	full, bare := g.do("view", m{"env": 0, "seat": "all"}), g.do("view", m{"env": 0, "seat": "all", "words": false})
	for _, legal := range full.maps("legal") {
		legal["words"] = ""
	}
	same(t, "the reply", bare, m{"view": full["view"], "legal": full["legal"]})
	g.finish()
	over := g.do("view", m{"env": 0, "seat": "attacker"})
	same(t, "a question, then a result", []bool{full["question"] != nil, full["result"] != nil, over["question"] != nil, over["result"] != nil},
		[]bool{true, false, false, true})
}
