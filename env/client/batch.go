package client

import (
	"context"
	"errors"
	"reflect"

	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
)

// Options are the optional fields of make, which docs/protocol.md explains. The zero value is the default for each.
type Options struct {
	// Encoding is "flat" or "entities".
	Encoding string
	// Config is YAML text, a file's bytes, or a map of overrides.
	Config any
	// Forces holds, for the first seats, the bytes of a roster or of one entry of forces. [Batch.Notes] tells what has no effect.
	Forces [][]byte
	// Opponents maps seats to agents' names. The caller answers for one named remote:N, with [Batch.Answer].
	Opponents map[string]string
	// Spectate lets every seat have an opponent, so that a reset plays whole games. Autoreset must then be "off".
	Spectate bool
	// Autoreset is "same_step", "next_step" or "off".
	Autoreset string
	MaxSteps  int
	// OnIllegal is "error" or "hold".
	OnIllegal string
	Record    bool
	// Extras may hold "all_obs" and "full_obs".
	Extras            []string
	Shaping, Discount float64
}

// A Batch is a set of games on the server. Wherever a method takes only, nil stands for every game.
type Batch struct {
	client *Client
	id     int
	spec   protocol.Spec
	notes  []string
}

// Step is the state of a batch after a call, as row-major tensors whose first axis is the game.
type Step struct {
	Obs                   []int8
	Mask                  []uint8
	Seat                  []int8
	Reward                []float32
	Terminated, Truncated []uint8
	// Illegal, AllObs and FullObs are nil unless the batch's options ask for them.
	Illegal         []uint8
	AllObs, FullObs []int8
	Final           []Final
	// Waiting is nil unless games wait on a remote opponent. Obs, Mask and Seat then have a row for each of those, and
	// the rest but Final is nil until [Batch.Answer] has left none waiting.
	Waiting []int32
	// Remote has the N of each row's remote:N, First is 1 until its seat has answered in the episode, and Luck is
	// random bits to take its chances from.
	Remote []int32
	First  []uint8
	Luck   []uint64
}

// Final is a game that has just ended.
type Final struct {
	// Env is its index in the batch, and Step its row in a Rollout.
	Env, Step int
	Seed      uint64
	// Obs is [seats, obs size].
	Obs     []int8
	Outcome replay.Outcome
}

// Rollout holds trajectories. The tensors of its Step have a further first axis, the step.
type Rollout struct {
	Step
	Actions []int32
	// LogP, Value and LastValue are nil unless an agent is a policy.
	LogP, Value []float32
	// LastObs is [games, seats, obs size], and LastValue is [games, seats].
	LastObs   []int8
	LastValue []float32
}

// ViewOptions are the optional fields of view.
type ViewOptions struct {
	// Since leaves out so many of the first events.
	Since int
	// Image is "png" or "rgb", for a picture.
	Image string
	// NoWords leaves out all that is for people, which is most of a view's cost.
	NoWords bool
}

// View is what a seat knows of a game.
type View struct {
	replay.View
	Briefing string
	Text     string
	Legal    []protocol.Legal
	Names    guide.Names
	Primer   guide.Primer
	Standing guide.Standing
	// Question is nil unless the seat is to act, and Result until the game is over.
	Question *guide.Question
	Result   *guide.Result
	// Events is nil unless the game is recorded, and Image unless it was asked for.
	Events []replay.Event
	Image  *protocol.Image
}

// with adds the optional fields that are not zero.
func (f fields) with(optional fields) fields {
	for name, value := range optional {
		if value != nil && !reflect.ValueOf(value).IsZero() {
			f[name] = value
		}
	}
	return f
}

// Make creates a batch of games, which must be reset or cloned into before other use.
func (c *Client) Make(ctx context.Context, scenario string, envs int, o Options) (*Batch, error) {
	b := &Batch{client: c}
	var forces []fields
	for _, file := range o.Forces {
		forces = append(forces, fields{"file": file})
	}
	request := fields{"op": "make", "scenario": scenario, "envs": envs}.with(fields{
		"encoding": o.Encoding, "config": o.Config, "forces": forces, "opponents": o.Opponents, "autoreset": o.Autoreset, "max_steps": o.MaxSteps,
		"on_illegal": o.OnIllegal, "record": o.Record, "extras": o.Extras, "shaping": o.Shaping, "discount": o.Discount,
		"spectate": o.Spectate,
	})
	return nilOnError(b, c.call(ctx, request, fields{"batch": &b.id, "spec": &b.spec, "notes": &b.notes}))
}

func nilOnError[T any](result *T, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	return result, nil
}

// Spec describes the batch's seats and tensors.
func (b *Batch) Spec() protocol.Spec { return b.spec }

// Notes tells what the rosters in [Options].Forces hold that has no effect.
func (b *Batch) Notes() []string { return b.notes }

func (b *Batch) call(ctx context.Context, op string, request, reply fields) error {
	request["op"], request["batch"] = op, b.id
	return b.client.call(ctx, request, reply)
}

func (s *Step) places() fields {
	return fields{
		"obs": &s.Obs, "mask": &s.Mask, "seat": &s.Seat, "reward": &s.Reward, "terminated": &s.Terminated,
		"truncated": &s.Truncated, "illegal": &s.Illegal, "all_obs": &s.AllObs, "full_obs": &s.FullObs, "final": &s.Final,
		"waiting": &s.Waiting, "remote": &s.Remote, "first": &s.First, "luck": &s.Luck,
	}
}

func (b *Batch) step(ctx context.Context, op string, request fields) (*Step, error) {
	s := new(Step)
	return nilOnError(s, b.call(ctx, op, request, s.places()))
}

// Reset starts every game anew, game i from a hash of seed and i.
func (b *Batch) Reset(ctx context.Context, seed uint64) (*Step, error) {
	return b.step(ctx, "reset", fields{"seed": seed})
}

// ResetGames starts some games anew, with a seed for each. If seeds is nil they go on to their next episodes.
func (b *Batch) ResetGames(ctx context.Context, only []int, seeds []uint64) (*Step, error) {
	return b.step(ctx, "reset", fields{"only": only, "seeds": seeds})
}

// Resume makes some games go on from a line of a replay.
func (b *Batch) Resume(ctx context.Context, line string, only []int) (*Step, error) {
	return b.step(ctx, "reset", fields{"only": only, "replay": line})
}

// Step plays an action in each game. Action -1 leaves a game untouched.
func (b *Batch) Step(ctx context.Context, actions []int32) (*Step, error) {
	return b.step(ctx, "step", fields{"actions": wire.Pack([]byte{}, actions)})
}

// Answer plays an action for each game in [Step].Waiting, and goes on with the call that stopped there.
func (b *Batch) Answer(ctx context.Context, actions []int32) (*Step, error) {
	return b.step(ctx, "answer", fields{"actions": wire.Pack([]byte{}, actions)})
}

// Play plays a structured action in one game.
func (b *Batch) Play(ctx context.Context, env int, action replay.Action) (*Step, error) {
	return b.step(ctx, "play", fields{"env": env, "action": action})
}

// Clone copies a game of a batch on the same connection over some of this one's, coming dice and all.
func (b *Batch) Clone(ctx context.Context, from *Batch, env int, only []int) (*Step, error) {
	return b.clone(ctx, from, env, fields{"only": only})
}

// CloneResampled is Clone, with each copy's dice and all that a seat does not know redrawn from seed.
func (b *Batch) CloneResampled(ctx context.Context, from *Batch, env int, only []int, seat string, seed uint64) (*Step, error) {
	return b.clone(ctx, from, env, fields{"only": only, "as_seat": seat, "seed": seed})
}

func (b *Batch) clone(ctx context.Context, from *Batch, env int, request fields) (*Step, error) {
	if from.client != b.client { // its number would name some other batch here
		return nil, errors.New("a game can be cloned only within one connection")
	}
	request["from"] = fields{"batch": from.id, "env": env}
	return b.step(ctx, "clone", request)
}

// Copy returns a new batch with the same options, games, opponents and coming episodes.
func (b *Batch) Copy(ctx context.Context) (*Batch, error) {
	twin := *b
	return nilOnError(&twin, b.call(ctx, "copy", fields{}, fields{"batch": &twin.id}))
}

// Act returns what an agent would do in each game, or -1 where the game is finished.
func (b *Batch) Act(ctx context.Context, agent string) (actions []int32, err error) {
	err = b.call(ctx, "act", fields{"agent": agent}, fields{"actions": &actions})
	return actions, err
}

// ActStructured is Act with structured actions, which are nil where the game is finished.
func (b *Batch) ActStructured(ctx context.Context, agent string) (actions []*replay.Action, err error) {
	err = b.call(ctx, "act", fields{"agent": agent, "structured": true}, fields{"actions": &actions})
	return actions, err
}

// Rollout lets agents, given by seat, play some steps of every game inside the server.
func (b *Batch) Rollout(ctx context.Context, agents map[string]string, steps int) (*Rollout, error) {
	r := new(Rollout)
	return nilOnError(r, b.call(ctx, "rollout", fields{"agent": agents, "steps": steps}, r.places().with(fields{
		"actions": &r.Actions, "logp": &r.LogP, "value": &r.Value, "last_obs": &r.LastObs, "last_value": &r.LastValue,
	})))
}

// View returns what a seat knows of one game. The seat "all" hides nothing.
func (b *Batch) View(ctx context.Context, env int, seat string, o ViewOptions) (*View, error) {
	v := new(View)
	return nilOnError(v, b.call(ctx, "view", fields{"env": env, "seat": seat, "words": !o.NoWords}.with(fields{"since": o.Since, "image": o.Image}),
		fields{
			"view": &v.View, "briefing": &v.Briefing, "text": &v.Text, "legal": &v.Legal, "events": &v.Events, "image": &v.Image,
			"names": &v.Names, "primer": &v.Primer, "standing": &v.Standing, "question": &v.Question, "result": &v.Result,
		}))
}

// Preview returns what a structured action would lead to, as far as the seat to act can know.
func (b *Batch) Preview(ctx context.Context, env int, action replay.Action) (*guide.Preview, error) {
	p := new(guide.Preview)
	return nilOnError(p, b.call(ctx, "preview", fields{"env": env, "action": action}, fields{
		"words": &p.Words, "fails": &p.Fails, "facts": &p.Facts, "end": &p.End, "path": &p.Path, "length": &p.Length, "odds": &p.Odds,
		"estimated": &p.Estimated, "hidden": &p.Hidden, "in_cover": &p.InCover,
		"interceptors": &p.Interceptors, "chargers": &p.Chargers, "watchers": &p.Watchers, "targets": &p.Targets,
	}))
}

// Advise returns an agent's ranking of its own options or, if any are given, of those actions.
func (b *Batch) Advise(ctx context.Context, env int, agent string, actions ...replay.Action) (*guide.Advice, error) {
	a := new(guide.Advice)
	return nilOnError(a, b.call(ctx, "advise", fields{"env": env, "agent": agent}.with(fields{"actions": actions}),
		fields{"options": &a.Options, "value": &a.Value, "exact": &a.Exact}))
}

// Record returns one game so far, as a line of a replay file.
func (b *Batch) Record(ctx context.Context, env int) (line string, err error) {
	err = b.call(ctx, "record", fields{"env": env}, fields{"replay": &line})
	return line, err
}

// Configure changes the config and opponents of some games, from their next episodes on. Nil keeps either as it is.
func (b *Batch) Configure(ctx context.Context, only []int, config any, opponents map[string]string) error {
	return b.call(ctx, "configure", fields{"only": only, "config": config, "opponents": opponents}, nil)
}

// Close frees the batch.
func (b *Batch) Close(ctx context.Context) error { return b.call(ctx, "close", fields{}, nil) }
