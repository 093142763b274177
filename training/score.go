package training

import (
	"context"
	"fmt"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/arena"
)

// A Score is a policy's result against one opponent.
type Score struct {
	Opponent string
	arena.Match
}

// finalOpponents are those of the closing table. The last is also the one that selection measures against.
func (t *trainer) finalOpponents() []opponent {
	all := []opponent{{name: "random", agent: agents.Random()}}
	if t.scripted != nil {
		all = append(all, opponent{name: "scripted", agent: t.scripted})
	}
	if t.against != nil {
		all = append(all, opponent{name: "against", agent: t.against})
	}
	return all
}

func (t *trainer) match(ctx context.Context, p *policy.Policy, against env.Agent, games int, seeds purpose) (arena.Match, error) {
	agent, err := p.Agent(t.spec)
	if err != nil {
		return arena.Match{}, err
	}
	return arena.Play(ctx, t.options.Scenario, agent, against, arena.Options{
		Games: games, Seed: stream(t.Seed, seeds), Workers: t.options.Workers,
	})
}

// heldOutScore plays the same games each time, so that the luck of the table cancels between policies.
func (t *trainer) heldOutScore(ctx context.Context, p *policy.Policy) (float64, error) {
	defer func(start time.Time) { t.SecondsPerGame = time.Since(start).Seconds() / float64(t.SelectionGames) }(time.Now())
	if t.onlySeat == rules.Nobody {
		opponents := t.finalOpponents()
		m, err := t.match(ctx, p, opponents[len(opponents)-1].agent, t.SelectionGames, forSelection)
		return m.Score, err
	}
	agent, err := p.Agent(t.spec)
	if err != nil {
		return 0, err
	}
	shares, err := t.playSeat(ctx, agent, t.SelectionGames, forSelection)
	return stat.Mean(shares, nil), err
}

// selectBest keeps the current networks, unless earlier ones scored better.
func (t *trainer) selectBest(ctx context.Context) error {
	p := t.snapshot()
	score, err := t.heldOutScore(ctx, p)
	if err != nil {
		return err
	}
	if t.best == nil || score >= t.BestScore {
		t.best, t.BestSteps, t.BestScore, t.BestTemperature = p, t.Taken, score, t.Temperature
	}
	t.Selected, t.SelectionDue, t.ScoredSteps = true, false, t.Taken
	if err := t.log("selection", metrics{"selection/score": score, "selection/best": t.BestScore}); err != nil {
		return err
	}
	return t.save()
}

// rescoreBest is for a resumed run, whose game, opponent or temperature may have changed since the best policy
// was scored.
func (t *trainer) rescoreBest(ctx context.Context) error {
	if t.best == nil {
		return nil
	}
	if t.BestTemperature != t.Temperature {
		t.best.Temper(float32(t.Temperature / t.BestTemperature))
		t.BestTemperature = t.Temperature
		t.noteSettings(t.best)
	}
	score, err := t.heldOutScore(ctx, t.best)
	if err == nil {
		t.BestScore = score
	}
	return err
}

// tempered is the current policy as it plays when it is not learning.
func (t *trainer) tempered() *policy.Policy {
	p := t.current()
	p.Temper(float32(t.Temperature))
	return p
}

// snapshot is the current policy as it is scored and saved. Its provenance holds no date, so that equal runs give
// equal files.
func (t *trainer) snapshot() *policy.Policy {
	p := t.tempered()
	p.Provenance = map[string]string{
		"trainer":        "skirmish",
		"rules_revision": fmt.Sprint(t.spec.RulesRevision),
		"reward":         string(t.Reward),
		"seed":           fmt.Sprint(t.Seed),
		"workers":        fmt.Sprint(t.options.Workers),
		"steps":          fmt.Sprint(t.Taken),
		"games":          fmt.Sprint(t.Games),
		"kernel":         kernel.Current(),
	}
	t.noteSettings(p)
	return p
}

func (t *trainer) noteSettings(p *policy.Policy) {
	p.Provenance["config"] = string(t.configText)
	if len(t.Commands) > 0 {
		p.Provenance["command"] = strings.Join(t.Commands, "\n")
	}
}

// finish plays the closing games.
func (t *trainer) finish(ctx context.Context) (*Result, error) {
	t.report(stageScoring)
	result, m := &Result{Policy: t.best}, metrics{}
	for _, o := range t.finalOpponents() {
		match, err := t.match(ctx, t.best, o.agent, t.FinalGames, forFinal)
		if err != nil {
			return nil, err
		}
		m["final/"+o.name] = match.Score
		if o.name == "against" {
			o.name = t.Against
		}
		result.Scores = append(result.Scores, Score{o.name, match})
	}
	result.Progress = t.progress(stageScoring)
	return result, t.log(stageScoring, m)
}
