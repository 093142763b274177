package training

import (
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/skirmish/skirmish/training/internal/ppo"
)

// metrics are one line of metrics.jsonl, by name. docs/training.md says what each means.
type metrics map[string]float64

func gameMetrics(games []*game) metrics {
	m, played := metrics{}, map[string]float64{}
	for _, g := range games {
		if g.opponent.agent != nil {
			name := "score/" + g.opponent.name
			m[name] += g.score
			played[name]++
		}
	}
	for name, n := range played {
		m[name] /= n
	}
	return m
}

func (m metrics) addRole(r *role, s ppo.Stats, p plan) {
	if s.Samples == 0 {
		return
	}
	set := func(name string, value float64) { m[r.name+"/"+name] = value }
	set("entropy", s.Entropy/s.Samples)
	set("value_loss", s.Value/s.Samples)
	set("grad_norm", s.GradNorm/s.Steps)
	if spread := stat.PopVariance(r.returns, nil); spread > 0 {
		set("explained_variance", 1-stat.PopVariance(r.advantages, nil)/spread)
	}
	if p.stage == stagePPO {
		set("policy_loss", s.Surrogate/s.Samples)
		set("approx_kl", s.KL/s.Samples)
		set("clip_fraction", s.Clipped/s.Samples)
	}
	if s.Taught > 0 {
		set("clone_loss", s.Clone/s.Taught)
		set("agreement", s.Agreed/s.Taught)
	}
}

func (m metrics) addRun(t *trainer, p plan) {
	seconds := time.Since(t.started).Seconds()
	m["run/games"], m["run/seconds"] = float64(t.Games), seconds
	m["run/steps_per_second"] = float64(t.Taken) / max(seconds, 1e-3)
	if t.against == nil && p.stage == stagePPO {
		m["league/rating"], m["league/size"] = t.Standings.Rating, float64(len(t.Standings.Past))
	}
	m["schedule/learning_rate"], m["schedule/entropy"] = p.update.LearningRate, float64(p.update.Entropy)
	m["schedule/clone_weight"], m["schedule/guidance"] = float64(p.update.Clone), p.guidance
}
