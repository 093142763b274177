package training

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
)

// careless plays as its agent does, but as the defender lets its leader stray. The target is named before anyone
// deploys, so an attacker gains little until it has learnt the habit.
type careless struct{ env.Agent }

func (careless) Encoding() string { return env.Entities }

func (c careless) Act(ctx context.Context, decisions []*env.Decision, actions []int32) error {
	err := c.Agent.Act(ctx, decisions, actions)
	for i, d := range decisions {
		if v := d.View(); v.Seat == assassination.Defender && v.Decision.Question == rules.AskMove && v.Actor().Is(rules.Leader) {
			err = errors.Join(err, agents.Random().Act(ctx, decisions[i:i+1], actions[i:i+1]))
		}
	}
	return err
}

// This shows that the budget which bounds the champions' weakness in docs/opponents.md can find one.
func TestAResponseFindsAHabitPlantedInAChampion(t *testing.T) {
	if os.Getenv("SKIRMISH_HABIT") == "" {
		t.Skip("it takes ten minutes: set SKIRMISH_HABIT=1")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	doc, err := configs.ReadFile("../configs/champions/assassination.yaml")
	check(err)
	s, err := env.LoadDocument(doc)
	check(err)
	agent, err := champion.Agent(s, champion.Hard)
	check(err)
	c := entityConfig()
	check(doc.DecodeTraining(&c))
	c.Start, c.Steps, c.LearningRate, c.Reward, c.Secrecy = "champion", 10_000_000, 0.002, policy.Win, 0
	c.Pool, c.Variations, c.SelectionGames, c.FinalGames = nil, nil, 2000, 4000

	flawed := careless{agent}
	r, _, err := respond(t.Context(), flawed, assassination.Attacker, Options{Scenario: s, Config: c, Scripted: flawed, Seed: 1, Workers: 1})
	check(err)
	if t.Logf("%+v", r.Comparison); r.Gain <= 0.05 {
		t.Error("the habit was not found")
	}
}
