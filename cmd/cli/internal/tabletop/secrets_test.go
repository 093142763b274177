package tabletop

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
)

const hiddenSeed = 918273645546372819

// skulker is an attacker who holds. With other set, he chooses otherwise wherever the defender cannot tell.
func skulker(other bool) env.AgentFunc {
	return func(d *env.Decision) int {
		v := d.View()
		question := v.Decision.Question
		secret := question == assassination.AskTarget || question == assassination.AskChit ||
			question == rules.AskDeploy && d.Scenario().Name() == "assassin"
		if question == rules.AskDeploy && !secret { // action 0 would put a chit near the target
			return slices.Index(d.Scenario().Spec().ActionNames, "place_0")
		}
		for i, a := range d.Menu() {
			if other && secret && a.Kind != 0 && a != d.Menu()[0] {
				return i
			}
		}
		return 0
	}
}

func TestTwinGamesThatDifferOnlyInSecretsGiveTheSameReplies(t *testing.T) {
	for _, scenario := range []string{"assassin", "assassination"} {
		var told, whole [2][]byte
		for twin := range told {
			p := open(t, hiddenSeed, scenario)
			p.server.config.Tables[0].Agents = []Agent{{"skulker", skulker(twin == 1)}}
			p.do("start", fields{"players": []string{"skulker", ""}, "ticket": "the same"})
			centre := replay.Point{p.last.View.Table.Width / 2, p.last.View.Table.Depth/2 - 2}
			for p.last.View.Turn < 3 {
				o := p.last.View.Decision.Options[0]
				action := replay.Action{Kind: o.Kind, Target: o.Target, To: &centre}
				for _, reply := range [][]byte{
					p.send("view", nil), p.send("view", fields{"since": 5, "from": vantage{"defender", 9}}), p.send("hint", nil),
					p.send("aim", fields{"action": replay.Action{Kind: "move", To: &replay.Point{1, 1}}}),
					p.send("play", fields{"action": replay.Action{Kind: "charge", Target: new(0)}}),
				} {
					told[twin] = append(told[twin], reply...)
				}
				p.do("play", fields{"action": action})
			}
			p.do("stop", nil)
			whole[twin] = p.send("record", nil)
		}
		if !bytes.Equal(told[0], told[1]) {
			t.Errorf("%s: the defender could tell the twins apart", scenario)
		}
		if bytes.Equal(whole[0], whole[1]) || !bytes.Contains(told[0], []byte(`"probability"`)) {
			t.Errorf("%s: the twins have the same secrets, or got no hints", scenario)
		}
	}
}

func TestNothingHiddenCanBeAskedForUntilTheGameEnds(t *testing.T) {
	p := open(t, hiddenSeed, "assassination", "turn_limit=3")
	p.do("start", fields{"players": []string{"scripted", ""}})
	prying := []struct {
		op string
		fields
	}{
		{"record", nil}, {"review", nil}, {"branch", fields{"players": []string{"scripted", "scripted"}}},
		{"view", fields{"seat": "all"}}, {"view", fields{"seat": "attacker"}},
		{"advance", fields{"seat": "all"}}, {"view", fields{"from": vantage{"all", 40}}},
	}
	seed, rng := strconv.Itoa(hiddenSeed), rand.New(rand.NewPCG(1, 2))
	for p.last.Outcome == nil {
		for _, r := range prying {
			if reply := p.send(r.op, r.fields); refusalIn(reply).Code != protocol.Unauthorized {
				t.Fatalf("%v was answered: %.200s", r, reply)
			}
		}
		if reply := p.send("view", nil); bytes.Contains(reply, []byte(seed)) || bytes.Contains(reply, []byte(`"audience":["attacker"]`)) {
			t.Fatal("a report holds the seed, or the attacker's events")
		}
		p.do("play", fields{"action": whim(p.last.View, rng)})
	}
	for _, r := range prying {
		if refusal := refusalIn(p.send(r.op, r.fields)); refusal.Code != "" {
			t.Errorf("after the end, %v: %v", r, refusal)
		}
	}
	if reply := p.send("view", fields{"seat": "all"}); p.last.Seed != seed || !bytes.Contains(reply, []byte(`"audience":["attacker"]`)) {
		t.Error("the secrets should show after the end")
	}
}

func TestTheAgentsDecisionIsNeitherShownNorOpenToThePage(t *testing.T) {
	p := open(t, hiddenSeed, "assassination")
	r := p.read(p.send("start", fields{"players": []string{"scripted", ""}}))
	if d := r.View.Decision; !r.Waiting || r.Ask != nil || d.Seat != "attacker" || d.Question != "" || d.Options != nil {
		t.Errorf("the report has %+v", d)
	}
	for _, op := range []string{"hint", "aim", "play"} {
		if reply := p.send(op, fields{"action": replay.Action{Kind: "choose", Target: new(0)}}); refusalIn(reply).Code != protocol.IllegalAction {
			t.Errorf("%s: %.200s", op, reply)
		}
	}
}

func TestAGameThatWasEndedToSeeItsSecretsCannotGoOn(t *testing.T) {
	p := open(t, 1, "assassin")
	action := whim(p.do("start", fields{"players": []string{"", "scripted"}}).View, rand.New(rand.NewPCG(1, 2)))
	if r := p.do("stop", nil); r.Secret || r.Ask != nil || refusalIn(p.send("play", fields{"action": action})).Code != protocol.IllegalAction {
		t.Error("the person can still play")
	}
}

type brokenAgent struct{}

func (brokenAgent) Act(_ context.Context, _ []*env.Decision, actions []int32) error {
	actions[0] = -5
	return nil
}

func TestAnAgentsFaultIsExplainedInTheLogAndNotOnThePage(t *testing.T) {
	p := open(t, hiddenSeed, "assassination")
	p.server.config.Tables[0].Agents = []Agent{{"broken", brokenAgent{}}}
	p.read(p.send("start", fields{"players": []string{"broken", ""}}))
	refusal, seed := refusalIn(p.send("advance", nil)), strconv.Itoa(hiddenSeed)
	if refusal.Code != protocol.Internal || strings.Contains(refusal.Message, seed) || !strings.Contains(p.log.String(), seed) {
		t.Errorf("the page got %v, and the log %q", refusal, p.log.String())
	}
}
