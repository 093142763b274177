package scenario_test

import (
	"encoding/json"
	"io"
	"log"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// broken is a scenario with one breach of the contract, which its config names.
type broken struct {
	Flaw string `yaml:"flaw"`
}

func newBroken(b broken) (rules.Scenario, error) {
	if b.Flaw == "panic in New" {
		panic("no such luck")
	}
	return b, nil
}

func (b broken) Name() string {
	return map[bool]string{false: "broken", true: "other"}[b.Flaw == "name"]
}
func (b broken) Revision() int { return 1 }
func (b broken) Seats() []string {
	return []string{"a", map[bool]string{false: "b", true: "a"}[b.Flaw == "seats"]}
}
func (b broken) Forces() []rules.Force { return make([]rules.Force, 2) }
func (b broken) NewGame() rules.Game   { return &game{broken: b} }

type game struct {
	warband.Game
	warband.Plain
	broken
}

func (g *game) Reset(seed uint64, log *rules.Log) {
	g.Start(g, seed, 2, 1, log)
	g.Table.Clear(12*table.Inch, 12*table.Inch)
	g.Advance()
}

func (g *game) Plan() {
	switch g.Flaw {
	case "endless":
	case "panic":
		panic("no such luck")
	case "no option":
		g.Ask(0, "riddle", rules.None)
	default:
		g.Ask(0, rules.Question(g.Flaw+"riddle"), rules.None)
		g.Offer(rules.Hold, rules.None, 0)
		g.Offer(rules.Rout, rules.None, 0)
	}
}

func (g *game) Over() bool                { return false }
func (g *game) Result() rules.Result      { return rules.Result{} }
func (g *game) Outcome() rules.Outcome    { return rules.Outcome{} }
func (g *game) CopyFrom(other rules.Game) { g.Copy(g, &other.(*game).Game) }

type holder struct{}

func (holder) Layout() []encode.Field {
	return []encode.Field{{Name: "game", Shape: []int{1}, Features: []string{"nothing"}}}
}

func (holder) Actions() []string { return []string{"hold"} }

func (holder) Encode(v *rules.View, _ []int8, menu []rules.Action) {
	if clear(menu); v.Decision.Question == "riddle" {
		menu[0].Kind = rules.Hold
	}
}

func init() {
	scenario.Register(scenario.Definition{
		Name: "broken", Defaults: `flaw: ""`, New: scenario.From(newBroken),
		Flat: []func() encode.Encoder{func() encode.Encoder { return holder{} }},
	})
}

func TestABreachOfTheContractIsNamedAndTheServerGoesOn(t *testing.T) {
	session, err := protocol.NewService(protocol.Config{Agent: agents.Named, Log: log.New(io.Discard, "", 0)}).Open()
	if err != nil {
		t.Fatal(err)
	}
	start := func(flaw string) (refusal string) {
		var reply struct {
			Batch int
			Error struct{ Message string }
		}
		call := func(request map[string]any) {
			text, _ := json.Marshal(request)
			if err := json.Unmarshal(session.Handle(t.Context(), nil, text), &reply); err != nil {
				t.Fatal(err)
			}
		}
		call(map[string]any{"op": "make", "scenario": "broken", "envs": 2, "config": map[string]any{"flaw": flaw}})
		if reply.Error.Message == "" {
			call(map[string]any{"op": "reset", "batch": reply.Batch, "seed": 1})
		}
		return reply.Error.Message
	}
	for flaw, rule := range map[string]string{
		"panic in New": "no such luck",
		"panic":        "no such luck",
		"name":         "must have its name",
		"seats":        "a name of its own",
		"endless":      "without a decision or an end",
		"no option":    `"riddle" has no option`,
		"empty mask":   "action 0 must be legal",
	} {
		if got := start(flaw); !strings.Contains(got, "scenario broken") || !strings.Contains(got, rule) {
			t.Errorf("%s: got %q, want the scenario's name and %q", flaw, got, rule)
		}
		if got := start(""); got != "" {
			t.Errorf("after %s, a sound game got %q", flaw, got)
		}
	}
}

func TestAFaultyDefinitionIsNamedByEveryLoad(t *testing.T) {
	build := scenario.From(newBroken)
	for want, d := range map[string]scenario.Definition{
		`"ratrace" cannot be registered: the name "ratrace" is taken`: {Name: "ratrace", New: build},
		`the name "assassin_patrol" is taken`:                         {Name: "assassin_patrol", New: build},
		`the name "snatch" is taken`:                                  {Name: "thief", New: build, Variants: map[string]string{"snatch": ""}},
		"lower-case letters":                                          {Name: "My Game", New: build},
		"ends in no version":                                          {Name: "duel_v2", New: build},
		"it needs New":                                                {Name: "duel"},
	} {
		scenario.Register(d)
		if _, err := env.Load("ratrace"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		scenario.ForgetFaults()
	}
}

func TestASettingThatTheDefaultsLeaveOutIsNamed(t *testing.T) {
	type config struct {
		Goal int `yaml:"goal" min:"1"`
	}
	scenario.Register(scenario.Definition{Name: "aimless", New: scenario.From(func(config) (rules.Scenario, error) { return broken{}, nil })})
	if _, err := env.Load("aimless"); err == nil || !strings.Contains(err.Error(), `Defaults must set "goal"`) {
		t.Errorf("got %v", err)
	}
}
