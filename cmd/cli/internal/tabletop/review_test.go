package tabletop

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// blindCritic is a critic of either encoding that cannot tell one position from another, and plays as the script does.
type blindCritic struct {
	env.Agent
	encoding string
	sizes    map[int]bool
}

func (c blindCritic) Encoding() string { return c.encoding }

func (c blindCritic) Act(ctx context.Context, decisions []*env.Decision, actions []int32) error {
	return new(env.Interpreter).Act(ctx, c.Agent, decisions, actions)
}

func (c blindCritic) Evaluate(ctx context.Context, decisions []*env.Decision, actions []int32, _, _ []float32) error {
	return c.Act(ctx, decisions, actions)
}

func (c blindCritic) Values(_ rules.Seat, obs []int8, value []float32) {
	c.sizes[len(obs)], value[0] = true, 0
}

func reviewed(p *page, players ...string) review {
	p.do("start", fields{"players": players})
	return decoded[review](p.send("review", nil))
}

func TestAReviewReadsTheGameInItsCriticsEncoding(t *testing.T) {
	for _, encoding := range []string{env.Flat, env.Entities} {
		p := open(t, 1, "assassin")
		table := &p.server.config.Tables[0]
		critic := blindCritic{table.Agents[0].Agent, encoding, map[int]bool{}}
		table.Adviser = critic
		r := reviewed(p, "scripted", "scripted")
		if size := must(table.Scenario.WithEncoding(encoding)).Spec().ObsSize; !r.Judged || len(critic.sizes) != 1 || !critic.sizes[size] {
			t.Errorf("%s: it was given observations of %v", encoding, critic.sizes)
		}
		if end := r.Curve[len(r.Curve)-1]; math.Abs(end.Value-p.last.Outcome.Returns["attacker"]) > 1e-6 || end.Position != len(p.last.Events) {
			t.Errorf("%s: the curve ends at %+v", encoding, end)
		}
	}
}

func TestAReviewBlamesDiceOnlyWhereTheyWereRolled(t *testing.T) {
	p := open(t, 1, "assassin")
	r := reviewed(p, "scripted", "scripted")
	for _, m := range r.Moments {
		if m.Dice && rolls(p.last.Events[m.From:m.To]) == nil {
			t.Errorf("got %+v", m)
		}
	}
	if !slices.ContainsFunc(r.Moments, func(m moment) bool { return m.Dice }) {
		t.Errorf("no dice mattered: %+v", r.Moments)
	}
}

func TestAReviewBlamesALossThatWasChosenOnTheDecision(t *testing.T) {
	p := open(t, 1, "assassin", "sentries=0")
	table := &p.server.config.Tables[0]
	table.Adviser = blindCritic{table.Agents[0].Agent, env.Flat, map[int]bool{}}
	table.Agents = append(table.Agents, Agent{"quitter", env.AgentFunc(func(d *env.Decision) int {
		return max(slices.IndexFunc(d.Menu(), func(a rules.Action) bool { return a.Kind == rules.Leave }), 0)
	})})
	r := reviewed(p, "quitter", "scripted")
	if i := slices.IndexFunc(r.Moments, func(m moment) bool { return m.Deed == "leave the table" }); i < 0 || r.Moments[i].Swing > -0.5 || r.Luck != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestWithoutAChampionAReviewJudgesOnlyTheDice(t *testing.T) {
	p := open(t, 1, "ratrace")
	p.server.config.Tables[0].Adviser = nil
	r := reviewed(p, "random", "scripted")
	if r.Judged || len(r.Curve) < 10 || len(r.Moments) == 0 || slices.ContainsFunc(r.Moments, func(m moment) bool { return !m.Dice }) {
		t.Errorf("got %+v", r.Moments)
	}
}
