package env

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/skirmish/skirmish/rules"
)

// Agent plays. It keeps no state and takes all its chance from [Decision.Luck], so that neither batch size nor worker
// count changes a game, and goroutines may share it. Recordings call it by its String method, if it has one.
//
// An agent with a method Encoding() string, which returns [Flat] or [Entities], is given its decisions in that encoding
// whatever the game's own is.
type Agent interface {
	// Act sets actions[i] to the index of a legal action for decisions[i]. The decisions come from different games
	// of one encoding, may be for different seats, and are valid only until Act returns.
	Act(ctx context.Context, decisions []*Decision, actions []int32) error
}

// Intender is an agent whose choices may lie off the menu. [Interpreter.Ask] takes them as they are meant.
type Intender interface {
	Agent
	// Intend is Act, with a legal structured action for each decision.
	Intend(ctx context.Context, decisions []*Decision, actions []rules.Action) error
}

// Critic is an agent that also gives what a policy-gradient learner needs.
type Critic interface {
	Agent
	// Evaluate is Act, and also gives each chosen action's log-probability and the return that its seat expects.
	Evaluate(ctx context.Context, decisions []*Decision, actions []int32, logp, value []float32) error
	// Values gives the return that a seat expects from each row of obs, whether or not it is to act.
	Values(seat rules.Seat, obs []int8, value []float32)
}

// AgentFunc is an agent that takes one decision at a time.
type AgentFunc func(*Decision) int

// Act implements [Agent].
func (f AgentFunc) Act(_ context.Context, decisions []*Decision, actions []int32) error {
	for i, d := range decisions {
		actions[i] = int32(f(d))
	}
	return nil
}

func nameOf(a Agent) string {
	switch a := a.(type) {
	case nil:
		return "caller"
	case fmt.Stringer:
		return a.String()
	}
	return "agent"
}

// Decision is all that an agent may know of a game in which it is to act. Each part is worked out when first asked
// for, is valid until the game changes, and must not be changed.
type Decision struct{ env *Env }

// Scenario returns what is being played.
func (d *Decision) Scenario() *Scenario { return d.env.scenario }

// Seat returns the seat that must decide.
func (d *Decision) Seat() rules.Seat { return d.env.seat }

var serials atomic.Uint64

// Game tells games apart, for an agent that does keep state. No two games under way have the same id, and a later one
// that takes it over has a higher episode. Neither number tells anything of the game, or repeats from run to run.
func (d *Decision) Game() (id, episode uint64) {
	if d.env.serial == 0 {
		d.env.serial = serials.Add(1)
	}
	return d.env.serial, d.env.epoch
}

// View returns what the seat knows.
func (d *Decision) View() *rules.View { return d.env.ownView() }

// Obs returns the seat's observation. Encoding it also gives the menu, so ask for it before the mask.
func (d *Decision) Obs() []int8 { return d.env.Obs() }

// Mask holds 1 for each legal action, and 0 for the rest.
func (d *Decision) Mask() []uint8 { return d.env.Mask() }

// Menu holds the action that each index stands for, or the zero Action where that index is illegal.
func (d *Decision) Menu() []rules.Action { return d.env.Menu() }

// Luck is 64 random bits: a hash of the game's seed, the seat, and how many decisions that seat has taken. Counting
// only the seat's own keeps it from telling how often others have decided.
func (d *Decision) Luck() uint64 {
	e := d.env
	return hash(e.seed, forLuck, uint64(e.decisions[e.seat])*rules.MaxSeats+uint64(e.seat))
}

// Resample makes into a game that fits all that the seat knows, with its secrets and dice drawn from seed.
func (d *Decision) Resample(seed uint64, into *Env) {
	into.CopyFrom(d.env)
	into.resample(d.env.seat, seed)
}
