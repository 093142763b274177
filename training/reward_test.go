package training_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/training"
)

// hopelessRun is of games too short for the attacker to win, so that no choice is better than another.
func hopelessRun(t *testing.T, scenario string, settings ...string) training.Options {
	t.Helper()
	o := toyRun(t, 2)
	var err error
	if o.Scenario, err = env.Load(scenario, append(settings, "turn_limit=1")...); err != nil {
		t.Fatal(err)
	}
	o.Scripted = env.AgentFunc(func(d *env.Decision) int { return slices.Index(d.Mask(), 1) })
	o.Config.Selections, o.Config.SelectionGames, o.Config.FinalGames = 1, 2, 2
	o.Config.Entropy, o.Config.Temperature, o.Workers = 0, 1, 1
	return o
}

func trainedAgent(t *testing.T, o training.Options) *policy.Agent {
	t.Helper()
	agent, err := train(t, o).Policy.Agent(o.Scenario.Spec())
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

func TestTheValueHeadExpectsTheRewardThatItsFileNames(t *testing.T) {
	for reward, want := range map[policy.Reward]float64{policy.Return: -0.25, policy.Win: -1} {
		o := hopelessRun(t, "assassin-patrol", "minor_victory=0.25")
		o.Config.Reward, o.Config.Rerolls, o.Config.Steps = reward, 1, 8000
		agent, e := trainedAgent(t, o), env.New(o.Scenario)
		for e.Reset(1); e.Seat() != 0; {
			if err := e.Step(slices.Index(e.Mask(), 1)); err != nil {
				t.Fatal(err)
			}
		}
		value := []float32{0}
		if agent.Values(0, e.Obs(), value); math.Abs(float64(value[0])-want) > 0.15 || agent.Reward != reward {
			t.Errorf("trained for the %s, it expects a %s of %v, want %v", reward, agent.Reward, value[0], want)
		}
	}
}

func TestSecrecyBreaksTheHabitOfATeacherInSecretChoicesAlone(t *testing.T) {
	const games = 200
	habit := func(secrecy float64) (target, party int) {
		o := hopelessRun(t, "assassination")
		o.Config.Secrecy, o.Config.Steps, o.Config.Clone.Share, o.Config.Clone.LearningRate = secrecy, 20_000, 0.1, 2e-3
		agent, e := trainedAgent(t, o), env.New(o.Scenario)
		chosen := map[rules.Question]map[int32]int{assassination.AskAssassins: {}, assassination.AskTarget: {}}
		for seed := range uint64(games) {
			e.Reset(seed)
			for asked, action := map[rules.Question]bool{}, []int32{0}; !asked[assassination.AskTarget]; {
				question := e.Decision().View().Decision.Question
				if err := agent.Act(t.Context(), []*env.Decision{e.Decision()}, action); err != nil {
					t.Fatal(err)
				}
				if !asked[question] {
					asked[question] = true
					chosen[question][action[0]]++
				}
				if err := e.Step(int(action[0])); err != nil {
					t.Fatal(err)
				}
			}
		}
		most := func(q rules.Question) int { return slices.Max(slices.Collect(maps.Values(chosen[q]))) }
		return most(assassination.AskTarget), most(assassination.AskAssassins)
	}
	if target, _ := habit(0); target < games*3/4 {
		t.Errorf("with no secrecy, its favourite target is named in %d of %d games", target, games)
	}
	if target, party := habit(1); target > games/3 || party < games*3/4 {
		t.Errorf("with secrecy, its favourite target is named in %d of %d games, and its favourite assassin in %d", target, games, party)
	}
}
