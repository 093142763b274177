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
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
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
	if o.Resume {
		return t, nil
	}
	if err := t.makeRoles(); err != nil {
		return nil, err
	}
	return t, t.begin()
}

func (t *trainer) makeRoles() (err error) {
	t.options.Workers = cmp.Or(t.options.Workers, runtime.GOMAXPROCS(0))
	t.collector = newCollector(t.options.Workers)
	var start *policy.Policy
	if t.Start != "" && !t.options.Resume {
		if start, t.Hidden, err = t.openStart(); err != nil {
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

// begin notes the settings that the run goes on with.
func (t *trainer) begin() (err error) {
	var config any = struct{}{}
	if t.options.Scenario.Config() != nil {
		config = t.options.Scenario.Config()
	}
	if t.configText, err = configs.Marshal(t.spec.ID, config, t.Config); err != nil {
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
