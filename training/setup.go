package training

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/internal/ppo"
)

// newTrainer touches no folder. A trainer that is to resume has no networks until it has opened one.
func newTrainer(o Options) (t *trainer, err error) {
	if err := o.Config.Validate(); err != nil {
		return nil, err
	}
	if o.Workers < 0 || o.Workers > maxWorkers {
		return nil, configs.Errorf("", "a run cannot have %d workers", o.Workers)
	}
	t = &trainer{Config: o.Config, options: o, spec: o.Scenario.Spec(), scripted: o.Scripted, onlySeat: rules.Nobody}
	t.state = state{Format: checkpointFormat, Scenario: configName(o.Scenario), Seed: o.Seed, Origin: t.Start}
	if t.scenarios, t.shares, err = varied(o.Scenario, t.Variations); err != nil {
		return nil, err
	}
	if err := t.findScript(); err != nil {
		return nil, err
	}
	if err := t.openOpponents(); err != nil {
		return nil, err
	}
	if t.Start != "" {
		t.Clone.Share = 0
	}
	if o.Resume {
		return t, nil
	}
	start, err := t.chooseNetwork()
	if err != nil {
		return nil, err
	}
	if err := t.makeRoles(start); err != nil {
		return nil, err
	}
	return t, t.begin()
}

// configName is what a config calls a scenario, which is the same under either encoding.
func configName(s *env.Scenario) string {
	if flat, err := s.WithEncoding(env.Flat); err == nil {
		return flat.Spec().ID
	}
	return s.Rules().Name()
}

// findScript gives up the default's cloning if there is no script, and refuses any that was asked for.
func (t *trainer) findScript() (err error) {
	if t.scripted != nil {
		return nil
	}
	if t.scripted, err = agents.Scripted(t.options.Scenario); err == nil {
		return nil
	}
	if t.Clone.Weight > 0 || !slices.Contains([]float64{0, DefaultConfig().Clone.Share, entityConfig().Clone.Share}, t.Clone.Share) {
		return configs.Errorf("training.clone", "%s has no script to clone (make share and weight 0)", t.options.Scenario.Rules().Name())
	}
	t.Clone.Share = 0
	return nil
}

// makeRoles builds the networks that the state describes, from start if that is not nil.
func (t *trainer) makeRoles(start map[string]network.Network) (err error) {
	t.options.Workers = cmp.Or(t.options.Workers, runtime.GOMAXPROCS(0))
	t.collector = newCollector(t.options.Workers)
	t.Network, t.Hidden = t.Arch, t.Widths
	for i, s := range t.scenarios {
		if t.scenarios[i], err = encodedFor(t.Arch, s); err != nil {
			return err
		}
	}
	t.options.Scenario, t.spec = t.scenarios[0], t.scenarios[0].Spec()
	design, err := network.NewDesign(t.Arch, t.Widths, t.spec)
	if err != nil {
		return err
	}
	design.Features = t.Features // a later build may offer more than the run began with
	program, err := design.Bind(t.spec)
	if err != nil {
		return err
	}
	for i, name := range slices.Compact(slices.Clone(t.spec.Roles)) {
		r := &role{name: name, trained: t.Start != "" || start != nil, net: ppo.NewNet(program, generator(t.Seed, forWeights, i))}
		if start != nil {
			r.net.SetNetwork(start[name])
		}
		if r.learner, err = ppo.NewLearner(r.net, ppo.Fused, t.Minibatch, t.options.Workers); err != nil {
			return err
		}
		t.roles = append(t.roles, r)
	}
	return nil
}

// begin notes the settings that the run goes on with.
func (t *trainer) begin() (err error) {
	var config any = struct{}{}
	if t.options.Scenario.Config() != nil {
		config = t.options.Scenario.Config()
	}
	if t.configText, err = configs.Marshal(t.Scenario, config, t.Config); err != nil {
		return err
	}
	if settings := crc32.ChecksumIEEE(fmt.Append(t.configText, t.options.Workers)); settings != t.Settings {
		if t.Settings = settings; t.options.Command != "" {
			t.Commands = append(t.Commands, strings.ToValidUTF8(t.options.Command, "\uFFFD")) // a file's name may not be
		}
	}
	game := crc32.ChecksumIEEE(fmt.Append(nil, t.spec.RulesRevision, configs.Map(config), t.Variations))
	if t.Game != game && t.Game != 0 {
		t.StepsPerGame = 0
		for _, v := range t.Standings.Past {
			v.Lead, v.Games = 0, 0
		}
	}
	t.Game, t.Muon, t.Workers, t.Source = game, t.Optimiser == "muon", t.options.Workers, cmp.Or(t.options.Source, t.Source)
	t.saved = time.Now()
	t.started = t.saved.Add(-time.Duration(t.Seconds * float64(time.Second)))
	if t.Iterations > 0 {
		t.Done = t.measureDone()
		t.SelectionDue = t.SelectionDue || t.Done == 1 && t.ScoredSteps != t.Taken
	}
	return nil
}

// openFolder saves a new run at once, so that it can be resumed from then on. A resumed one is left as it was until
// its first checkpoint, so that settings which fail are not kept.
func (t *trainer) openFolder() error {
	f := t.folder
	if t.options.Resume {
		if err := readCheckpoint(f.dir, t.restore); err != nil {
			return err
		}
		if err := t.begin(); err != nil {
			return err
		}
	}
	if err := f.checkWritable(); err != nil {
		return err
	}
	if t.options.Resume {
		return f.logs.open(f.dir, t.Logs, t.Taken)
	}
	if err := f.write(ConfigFile, t.configText); err != nil {
		return err
	}
	if err := f.logs.open(f.dir, t.Logs, t.Taken); err != nil {
		return err
	}
	return t.save()
}
