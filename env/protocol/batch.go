package protocol

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// A batch is an env.Batch, with what the session must remember of how it was made.
type batch struct {
	*env.Batch
	spec    env.Spec
	options env.Options
	// config is what configure lays its changes over.
	config *configs.Document
	// opponents holds the seats that policies had, in a game under way or a next one, when recount last looked.
	opponents map[placement]bool
	// now is nil until the first Step, and from then on the batch keeps it up to date.
	now     *env.Step
	actions []int32
	// These are its shares of Limits.Games, Limits.RecordedGames and Limits.Configs.
	games, recordings, configs Share
	// configText is what config counts as towards Limits.Configs.
	configText int
}

// Spec describes a batch's seats and tensors.
type Spec struct {
	// ID is NAME-v1 for a flat encoding, or NAME-entities.
	ID string `json:"id"`
	// Encoding is "flat" or "entities".
	Encoding      string   `json:"encoding"`
	RulesRevision int      `json:"rules_revision"`
	Seats         []string `json:"seats"`
	// Roles names, for each seat, the network that plays it in a policy file.
	Roles   []string `json:"roles"`
	ObsSize int      `json:"obs_size"`
	// ObsScale takes an observation's integers to the range that networks read, -1 to 1.
	ObsScale    float32    `json:"obs_scale"`
	ObsLayout   []ObsField `json:"obs_layout"`
	Actions     int        `json:"actions"`
	ActionNames []string   `json:"action_names"`

	Vocabulary replay.Vocabulary `json:"vocabulary"`
}

// ObsField is a named part of an observation.
type ObsField struct {
	Name   string `json:"name"`
	Offset int    `json:"offset"`
	Shape  []int  `json:"shape"`
	// Features names the values along the last axis.
	Features []string `json:"features"`
}

func specOf(s env.Spec) Spec {
	spec := Spec{
		ID: s.ID, Encoding: s.Encoding, RulesRevision: s.RulesRevision, Seats: s.Seats, Roles: s.Roles,
		ObsSize: s.ObsSize, ObsScale: s.ObsScale, Actions: s.Actions, ActionNames: s.ActionNames,
	}
	for _, f := range s.ObsLayout {
		spec.ObsLayout = append(spec.ObsLayout, ObsField(f))
	}
	return spec
}

func (s *Session) make(_ context.Context, r *request) error {
	name, games := r.need("scenario").text(), r.need("envs").count(env.MaxGames, "for one batch")
	name, encoding := readEncoding(name, r.get("encoding"))
	options := readOptions(r)
	if r.err != nil {
		return r.err
	}
	if len(s.batches) == maxBatches {
		return errManyBatches
	}
	config, err := configs.Named(name)
	if err != nil {
		return blame(NotFound, err)
	}
	scenario, config, notes, err := override(config, r)
	if err != nil {
		return err
	}
	if scenario, err = scenario.WithEncoding(encoding); err != nil {
		return err
	}
	opponents := readSeating(r.get("opponents"), scenario.Spec())
	if r.err != nil {
		return r.err
	}
	if options.Opponents, err = s.seatOpponents(opponents, scenario, options.Spectate); err != nil {
		return err
	}
	options.Workers = s.service.config.Workers
	b := &batch{spec: scenario.Spec(), options: options, config: config, actions: make([]int32, games)}
	b.configText = (len(r.get("config").Raw()) + len(r.get("forces").Raw())) / configTextBytes
	if err := s.checkStepFits(b); err != nil {
		return err
	}
	if err := s.build(b, scenario); err != nil {
		return err
	}
	s.add(b)
	s.putNotes(notes)
	spec := specOf(b.spec)
	spec.Vocabulary = replay.VocabularyOf(scenario.Vocabulary())
	s.reply.put("spec", spec)
	return nil
}

var errManyBatches = refuse(Limit, "a connection may have %d batches open (close some)", maxBatches)

// add gives a new batch its number, and replies with that.
func (s *Session) add(b *batch) {
	s.recount(b)
	s.lastBatch++
	s.batches[s.lastBatch] = b
	s.reply.put("batch", s.lastBatch)
}

func (s *Session) copyBatch(_ context.Context, r *request) error {
	from := s.batchOf(&r.fields)
	if from == nil {
		return r.err
	}
	if len(s.batches) == maxBatches {
		return errManyBatches
	}
	b := &batch{
		spec: from.spec, options: from.options, config: from.config, configText: from.configText,
		actions: make([]int32, from.Len()),
	}
	if err := s.build(b, from.Scenario()); err != nil {
		return err
	}
	if err := cmp.Or(b.configs.Raise(from.configs.held), b.recordings.Raise(from.recordings.held)); err != nil {
		s.release(b)
		return err
	}
	if step := b.CopyFrom(from.Batch); from.now != nil {
		b.now = step
	}
	s.add(b)
	return nil
}

// readEncoding returns the encoding that a field or the end of a scenario's name asks for, if any, and the rest of the name.
func readEncoding(name string, f field) (rest, encoding string) {
	if encodings := []string{env.Flat, env.Entities}; f.given() {
		encoding = encodings[f.choice(encodings...)]
	}
	rest, general := strings.CutSuffix(name, "-"+env.Entities)
	if !general {
		return name, encoding
	} else if encoding == env.Flat {
		f.invalid("is flat, but the scenario is named as %s", quote(name))
	}
	return rest, env.Entities
}

func readOptions(r *request) env.Options {
	options := env.Options{
		Autoreset:      env.Autoreset(r.get("autoreset").choice("same_step", "next_step", "off")),
		MaxSteps:       r.get("max_steps").integer(0, math.MaxInt),
		HoldOnIllegal:  r.get("on_illegal").choice("error", "hold") == 1,
		Record:         r.get("record").flag(),
		Spectate:       r.get("spectate").flag(),
		Shaping:        float32(r.get("shaping").number()),
		Discount:       float32(r.get("discount").number()),
		Outcomes:       true,
		ForgetFinished: true,
	}
	if discount := r.get("discount"); discount.given() && options.Discount == 0 { // env would take it for 1
		discount.invalid("must be above 0")
	}
	extras := []*bool{&options.AllObs, &options.FullObs}
	for _, i := range list(r.get("extras"), len(extras), func(f field) int { return f.choice("all_obs", "full_obs") }) {
		*extras[i] = true
	}
	return options
}

// build makes b's games, once the service has room for them.
func (s *Session) build(b *batch, scenario *env.Scenario) (err error) {
	b.games, b.recordings = Share{quota: &s.service.games}, Share{quota: &s.service.recordedGames}
	b.configs = Share{quota: &s.service.configs}
	defer func() {
		if b.Batch == nil {
			s.release(b)
		}
	}()
	if err := b.games.Raise(len(b.actions) * b.weight()); err != nil {
		return err
	}
	if err := b.configs.Raise(b.configText + 1); err != nil {
		return err
	}
	if b.options.Record {
		if err := b.recordings.Raise(len(b.actions)); err != nil {
			return err
		}
		b.options.Afford = b.afford
	}
	b.Batch, err = env.NewBatch(scenario, len(b.actions), b.options)
	return err
}

// weight is how many games each of the batch's counts as: one, and one more for each 8 KiB of its observations.
func (b *batch) weight() int {
	rows := 1
	if b.options.AllObs {
		rows += len(b.spec.Seats)
	}
	if b.options.FullObs {
		rows++
	}
	return 1 + rows*b.spec.ObsSize>>13
}

// release gives back all that a batch holds.
func (s *Session) release(b *batch) {
	s.setOpponents(b, nil)
	b.games.Release()
	b.recordings.Release()
	b.configs.Release()
}

// override lays a request's config and forces, if it has any, over base.
func override(base *configs.Document, r *request) (scenario *env.Scenario, config *configs.Document, notes []string, err error) {
	config, f := base, r.get("config")
	switch kind := f.Kind(); {
	case kind == wire.Nil || !f.within(configs.MaxSize):
	case kind == wire.String || kind == wire.Bin:
		config, err = base.WithText("config", f.Bytes())
	case kind == wire.Map:
		config, err = base.WithMap("config", f.tree().(map[string]any))
	default:
		f.invalid("must be YAML text or a map, or a file's bytes, not %v", kind)
	}
	files := readForces(r.get("forces"))
	if err := cmp.Or(r.err, err); err != nil {
		return nil, nil, nil, err
	}
	if config, notes, err = env.WithForces(config, files...); err != nil {
		return nil, nil, nil, err
	}
	if scenario, err = env.LoadDocument(config); err != nil {
		return nil, nil, nil, err
	}
	return scenario, config, append(notes, scenario.Notes()...), nil
}

// readForces reads files, each as {name, file}. The name is only for messages: nothing is opened.
func readForces(f field) []env.ForceFile {
	seat := 0
	return list(f, rules.MaxSeats, func(item field) env.ForceFile {
		item.name = fmt.Sprintf("forces[%d]", seat)
		seat++
		m := item.fields()
		m.allow("name", "file")
		return env.ForceFile{Name: cmp.Or(m.get("name").text(), item.name), Data: m.need("file").file()}
	})
}

func (s *Session) putNotes(notes []string) {
	if len(notes) > 0 {
		s.reply.put("notes", notes)
	}
}

// batchOf returns the batch that a map names, or nil after any fault in the request.
func (s *Session) batchOf(m *fields) *batch {
	id := m.need("batch").integer(math.MinInt, math.MaxInt)
	if m.of.err != nil {
		return nil
	}
	b := s.batches[id]
	if b == nil {
		m.of.refuse(NotFound, "this connection has no batch %d", id)
	}
	return b
}

// fits reports whether a scenario's games have the batch's tensors.
func (b *batch) fits(scenario *env.Scenario) bool {
	return hasID(scenario, b.spec.ID) && len(scenario.Spec().Seats) == len(b.spec.Seats)
}

// hasID reports whether a scenario has an ID under one of its encodings.
func hasID(scenario *env.Scenario, id string) bool {
	own, err := scenario.WithEncoding(env.EncodingOfID(id))
	return err == nil && own.Spec().ID == id
}

func (b *batch) index(f field) int { return f.integer(0, b.Len()-1) }

// only reads a list of games. Nil stands for all of them.
func (b *batch) only(r *request) []int { return list(r.get("only"), b.Len(), b.index) }

// count returns how many games a list from only stands for.
func (b *batch) count(only []int) int {
	if only == nil {
		return b.Len()
	}
	return len(only)
}

func (s *Session) configure(ctx context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	if b == nil {
		return r.err
	}
	only, opponents := b.only(r), readSeating(r.get("opponents"), b.spec)
	if r.err != nil {
		return r.err
	}
	var scenario *env.Scenario
	var err error
	if r.get("config").given() || r.get("forces").given() {
		var notes []string
		if scenario, _, notes, err = override(b.config, r); err != nil {
			return err
		}
		s.putNotes(notes)
		if spec := scenario.Spec(); !b.fits(scenario) {
			return refuse(BadConfig, "the batch plays %s with %d seats, and cannot change to %s with %d",
				b.spec.ID, len(b.spec.Seats), spec.ID, len(spec.Seats))
		}
	}
	agents, err := s.seatOpponents(opponents, b.Scenario(), b.options.Spectate)
	if err != nil {
		return err
	}
	if err := b.Rehearse(ctx, only, scenario, agents); err != nil {
		return err
	}
	defer s.putRemotes(b)
	defer s.recount(b)
	if scenario == nil {
		return b.Configure(only, nil, agents)
	}
	return b.admitScenario(func() error { return b.Configure(only, scenario, agents) })
}

func (s *Session) closeBatch(_ context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	if b == nil {
		return r.err
	}
	delete(s.batches, r.get("batch").integer(1, math.MaxInt))
	s.release(b)
	s.dropBuffers()
	return nil
}
