// Package training trains policies: it clones the scripted agent, then improves on it with masked PPO in a
// league. It also trains best responses, to see how far an agent can be exploited.
//
// The same scenario, config, seed and worker count give the same policy, whether or not the run is stopped and
// resumed, unless its time cap has to hurry it. docs/training.md explains the method, settings and metrics.
package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/skirmish/skirmish/agents/network"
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
	// Scenario may have either encoding: the run takes the one that its network reads.
	Scenario *env.Scenario
	Config   Config
	// ExactHidden says that Config.Hidden was asked for even if it is the default, so that a start must have it.
	ExactHidden bool
	// Dir is the run folder. It must not hold a run already, unless Resume is set.
	Dir string
	// Resume goes on from the checkpoint in Dir. Seed must then be the run's own, or 0.
	Resume bool
	Seed   uint64
	// Workers is the number of cores to use. 0 stands for all, or on resuming for as many as before.
	Workers int
	// Scripted replaces the scenario's own script, as teacher, opponent and yardstick. With neither, the policy learns
	// from scratch, and random is the yardstick.
	Scripted env.Agent
	// Open, if not nil, opens Config.Against and the agents of Config.Pool, in place of agents.Open.
	Open func(name string, s *env.Scenario) (env.Agent, error)
	// Command, if not empty, says in the policy's metadata how the run was started.
	Command string
	// Source, if not empty, identifies where the settings came from. The run keeps it for [Inspect].
	Source string
	// Keep, if not nil, is given by [Exploit] the best response so far in a seat, whenever a run would be saved.
	// The last call for a seat has its finished response, unless ctx was cancelled first.
	Keep func(seat string, response *policy.Policy)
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
	// Scores are its results against random, any script and any Config.Against, on games not played before.
	Scores []Score
}

// Train carries out a run. If ctx is cancelled, it saves the run and returns ctx's error. Bad input is a
// [*configs.Error].
func Train(ctx context.Context, o Options) (*Result, error) {
	t, err := newTrainer(o)
	if err != nil {
		return nil, err
	}
	if t.folder, err = claim(o.Dir, o.Resume, t.configText); err != nil {
		return nil, err
	}
	defer t.folder.close()
	if err := t.openFolder(); err != nil {
		return nil, err
	}
	if err := t.trainAndSave(ctx); err != nil {
		return nil, err
	}
	return t.finish(ctx)
}

type trainer struct {
	Config
	state
	options Options
	spec    env.Spec // in the networks' encoding, as are the scenarios, once there are roles
	folder  *folder  // nil for a best response
	// configText is the content of config.yaml.
	configText []byte

	roles []*role
	// best is the policy that has scored best on the held-out games.
	best *policy.Policy

	scripted, against env.Agent // either may be nil
	guests            []opponent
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
	// trained says that the network had learnt before this run.
	trained bool
	samples []ppo.Sample
	// The samples' returns, and their advantages before those are standardised.
	returns, advantages []float64
}

// trainAndSave saves a cancelled run too. After a failure the networks may be partway through an update, so the last
// checkpoint stands.
func (t *trainer) trainAndSave(ctx context.Context) error {
	err := t.train(ctx)
	if err != nil && !errors.Is(err, ctx.Err()) {
		return err
	}
	return cmp.Or(t.save(), ctx.Err())
}

func (t *trainer) train(ctx context.Context) error {
	if err := t.rescoreBest(ctx); err != nil {
		return err
	}
	for t.Done < 1 || t.SelectionDue {
		step := t.iterate
		if t.SelectionDue {
			step = t.selectBest
		} else if t.exploiterDue() {
			step = t.enrolExploiter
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
		stats, err := r.learn(plan, generator(t.Seed, forShuffling, t.Iterations*len(t.roles)+i))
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
	return t.log(plan.stage, m)
}

func (t *trainer) save() error {
	t.saved = time.Now()
	if t.folder == nil {
		t.offerResponse()
		return nil
	}
	return t.checkpoint()
}

func (t *trainer) log(stage string, m metrics) error {
	if t.folder == nil {
		return nil
	}
	return t.folder.logs.add(t.Taken, stage, m)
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
	p := &policy.Policy{Scenario: t.spec.ID, Roles: map[string]network.Network{}}
	for _, r := range t.roles {
		p.Roles[r.name] = r.net.Network()
	}
	return p
}
