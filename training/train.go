// Package training trains policies: it clones the scripted agent, then improves on it with masked PPO in a
// league. It also trains best responses, to see how far an agent can be exploited.
//
// The same scenario, config, seed and worker count give the same policy, whether or not the run is stopped and
// resumed, unless its time cap has to hurry it. docs/training.md explains the method, settings and metrics.
package training

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/internal/ppo"
)

// saveEvery bounds the work that is lost when a run is killed outright.
const saveEvery = 20 * time.Second

// Options describe a run.
type Options struct {
	Scenario *env.Scenario
	Config   Config
	// Dir is the run folder. It must not hold a run already, unless Resume is set.
	Dir string
	// Resume goes on from the checkpoint in Dir. Seed must then be the run's own, or 0.
	Resume bool
	Seed   uint64
	// Workers is the number of cores to use, or 0 for all.
	Workers int
	// Scripted replaces the scenario's own script, as teacher, opponent and yardstick.
	Scripted env.Agent
	// Command, if not empty, says in the policy's metadata how the run was started.
	Command string
	// Report, if not nil, is called after each update, and before the closing games.
	Report func(Progress)
}

// Progress is how far a run has come.
type Progress struct {
	// Stage is "cloning", "ppo" or "scoring".
	Stage string
	// Done runs from 0 to 1.
	Done         float64
	Steps, Games int
	Elapsed      time.Duration
	// Selected says that a policy has been scored on the held-out games. The best was BestSteps old, and scored
	// BestScore.
	Selected  bool
	BestSteps int
	BestScore float64
	// Hurried says that the clock has set the pace at some time, so that another run would not be the same.
	Hurried bool
}

// Result is a finished run.
type Result struct {
	Progress
	// Policy is the one that scored best on the held-out games.
	Policy *policy.Policy
	// Scores are its results against random, scripted and any Config.Against, on games not played before.
	Scores []Score
}

// Train carries out a run. If ctx is cancelled, it saves the run and returns ctx's error. Bad input is a
// [*configs.Error].
func Train(ctx context.Context, o Options) (*Result, error) {
	t, err := newTrainer(o)
	if err != nil {
		return nil, err
	}
	defer t.folder.close()

	// After a failure the networks may be partway through an update, so the last checkpoint stands.
	if err := t.train(ctx); err != nil && !errors.Is(err, ctx.Err()) {
		return nil, err
	}
	if err := t.save(); err != nil {
		return nil, err
	}
	return t.finish(ctx)
}

type trainer struct {
	Config
	state
	options Options
	spec    env.Spec
	folder  *folder
	// configText is the content of config.yaml.
	configText []byte

	roles []*role
	// best is the policy that has scored best on the held-out games.
	best *policy.Policy

	scripted, against env.Agent
	collector         *collector
	// The training games are of these scenarios, in these shares.
	scenarios []*env.Scenario
	shares    []float64
	// onlySeat is where a best response sits, or rules.Nobody.
	onlySeat rules.Seat

	// The run would have begun at started, had it never been stopped.
	started, saved time.Time
}

// A role is a network, and the seats' decisions that it learns from in the current iteration.
type role struct {
	name    string
	net     *ppo.Net
	learner *ppo.Learner
	// trained says that the network came from Config.Start.
	trained bool
	samples []ppo.Sample
	// The samples' returns, and their advantages before those are standardised.
	returns, advantages []float64
}

func (t *trainer) train(ctx context.Context) error {
	if err := t.rescoreBest(ctx); err != nil {
		return err
	}
	for t.Done < 1 || t.SelectionDue {
		step := t.iterate
		if t.SelectionDue {
			step = t.selectBest
		}
		if err := step(ctx); err != nil {
			return err
		}
		if time.Since(t.saved) > saveEvery {
			if err := t.save(); err != nil {
				return err
			}
		}
	}
	return nil
}

// iterate plays a batch of games and learns from them. Only the playing can be cancelled, so the networks are
// never left partway through an update.
func (t *trainer) iterate(ctx context.Context) error {
	if err := t.gauge(ctx); err != nil {
		return err
	}
	plan := t.plan()
	games, err := t.collect(ctx, plan)
	if err != nil {
		return err
	}
	m, steps := gameMetrics(games), 0
	for i, r := range t.roles {
		r.samples = slices.Delete(r.samples, 0, len(r.samples))
		for _, g := range games {
			r.samples = g.appendSamples(r.samples, r.name)
		}
		stats, err := r.learn(plan.update, generator(t.Seed, forShuffling, t.Iterations*len(t.roles)+i))
		if err != nil {
			return fmt.Errorf("training the %s network: %w (try a lower learning rate)", r.name, err)
		}
		m.addRole(r, stats, plan)
		steps += len(r.samples)
	}
	if steps == 0 {
		return configs.Errorf("", "there is nothing to learn: %d games ended without a decision", len(games))
	}
	t.advance(games, steps)
	t.Standings.record(games)
	if err := t.enrol(); err != nil {
		return err
	}
	t.report(plan.stage)
	m.addRun(t, plan)
	return t.folder.log(t.Taken, plan.stage, m)
}

func newTrainer(o Options) (t *trainer, err error) {
	if err := o.Config.Validate(); err != nil {
		return nil, err
	}
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	t = &trainer{Config: o.Config, options: o, spec: o.Scenario.Spec(), scripted: o.Scripted, onlySeat: rules.Nobody}
	t.collector = newCollector(o.Workers)
	t.state = state{Format: checkpointFormat, Scenario: t.spec.ID, Seed: o.Seed, Origin: t.Start}
	if t.scenarios, t.shares, err = varied(o.Scenario, t.Variations); err != nil {
		return nil, err
	}
	if t.scripted == nil {
		if t.scripted, err = agents.Scripted(o.Scenario); err != nil {
			return nil, err
		}
	}
	if t.Against != "" {
		if t.against, err = openAgainst(t.Against, o.Scenario); err != nil {
			return nil, err
		}
	}
	if t.Start != "" {
		t.Clone.Share = 0
	}
	if !o.Resume { // a resumed run's networks take their shape from its checkpoint
		if err := t.makeRoles(); err != nil {
			return nil, err
		}
	}
	return t, t.openFolder()
}

func (t *trainer) makeRoles() (err error) {
	var start *policy.Policy
	if t.Start != "" && !t.options.Resume {
		if start, t.Hidden, err = openStart(t.Start, t.spec); err != nil {
			return err
		}
		// Saving will sharpen it again. It is the first to be scored, so that a run cannot end with worse.
		start.Temper(float32(1 / t.Temperature))
		t.SelectionDue = true
	}
	t.Widths = t.Hidden
	for i, name := range slices.Compact(slices.Clone(t.spec.Roles)) {
		r := &role{name: name, trained: t.Start != ""}
		r.net = ppo.NewNet(t.spec.ObsSize, t.Hidden, t.spec.Actions, generator(t.Seed, forWeights, i))
		if start != nil {
			r.net.SetMLP(start.Roles[name], t.spec.ObsScale)
		}
		if r.learner, err = ppo.NewLearner(r.net, ppo.Fused, t.Minibatch, t.options.Workers); err != nil {
			return err
		}
		t.roles = append(t.roles, r)
	}
	return nil
}

func (t *trainer) progress(stage string) Progress {
	return Progress{
		Stage: stage, Done: t.Done, Steps: t.Taken, Games: t.Games, Elapsed: time.Since(t.started),
		Selected: t.Selected, BestSteps: t.BestSteps, BestScore: t.BestScore, Hurried: t.Hurried,
	}
}

func (t *trainer) report(stage string) {
	if t.options.Report != nil {
		t.options.Report(t.progress(stage))
	}
}

// current is the networks as they stand.
func (t *trainer) current() *policy.Policy {
	p := &policy.Policy{Scenario: t.spec.ID, Roles: map[string]policy.MLP{}}
	for _, r := range t.roles {
		p.Roles[r.name] = r.net.MLP(t.spec.ObsScale)
	}
	return p
}
