package tabletop

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

const (
	// personName stands for the person among a replay's agents.
	personName = "person"
	// everything is the protocol's name for the view that hides nothing.
	everything = "all"
	// patience is how long agents play before the page is told what they have done so far.
	patience = 150 * time.Millisecond
)

// game is one that is being played, or one from a replay.
type game struct {
	id string
	mu sync.Mutex

	name    string
	seats   []string
	players []string
	// table has the agents that can play these rules. It is nil for a replay of a scenario that is not on offer.
	table *Table
	// live is the game itself. For a replay it is the game played again, or nil if today's rules would differ.
	live *env.Env
	chronicle

	seated []Agent
	// person is rules.Nobody if agents have all the seats.
	person rules.Seat
	progress
	// routine, if set, answers the person's like questions.
	routine *routine
	// unsaved says why the last change is not on disk, if it is not.
	unsaved atomic.Pointer[string]

	// recorded and source are set for a replay.
	recorded *replay.Game
	source   *source
}

// progress is what a saved game needs besides its replay.
type progress struct {
	// Stopped is set once nobody may play on.
	Stopped bool `json:"stopped"`
	// Orders has, for each order that the person can undo, how many actions came before it.
	Orders []int `json:"orders"`
	// Decided numbers the person's decisions. No number comes twice, even after an undo.
	Decided int `json:"decided"`
	// Edition counts the undos, after each of which the page's events are out of date.
	Edition int `json:"edition"`
	// Ticket is that of the last request that changed the game, so that it is obeyed only once.
	Ticket string `json:"ticket"`
	// Revision counts the saves, so that a server notices another's.
	Revision int `json:"revision"`
}

// seat gives out the seats. An agent that is nil stands for the person.
func (g *game) seat(seated []Agent) {
	g.seated, g.players, g.person = seated, nil, rules.Nobody
	for seat, a := range seated {
		if a.Agent == nil {
			g.person, a.Name = rules.Seat(seat), personName
		}
		g.players = append(g.players, a.Name)
	}
}

// newGame plays a recording again, which may have no more than a scenario and a seed, and stands ready to go on.
func newGame(ctx context.Context, name string, t *Table, seated []Agent, r *env.Recording) (*game, error) {
	g := &game{name: name, seats: r.Scenario.Spec().Seats, table: t}
	g.seat(seated)
	return g, g.reenact(ctx, r)
}

// reenact changes nothing if it fails.
func (g *game) reenact(ctx context.Context, r *env.Recording) error {
	live, told := env.NewRecorded(r.Scenario), chronicle{}
	live.Reset(r.Seed)
	err := live.Reenact(r.Actions, r.Reseeds, func(int) error {
		told.note(live)
		return ctx.Err()
	})
	if err == nil {
		g.live, g.chronicle, g.routine = live, told, nil
	}
	return err
}

func (g *game) on() bool { return !g.Stopped && !g.live.Over() }

// secret reports whether the page must be kept to what the person's seat knows.
func (g *game) secret() bool { return g.person != rules.Nobody && g.on() }

func (g *game) usualViewer() rules.Seat {
	if g.person == rules.Nobody {
		return rules.Referee
	}
	return g.person
}

// viewer is the one gate between a request and a view.
func (g *game) viewer(v vantage) (rules.Seat, error) {
	seat := rules.Seat(slices.Index(g.seats, v.Seat))
	switch {
	case v.Since < 0:
		return 0, refuse(protocol.BadRequest, "since counts events, from 0")
	case v.Seat == "":
		return g.usualViewer(), nil
	case seat < 0 && v.Seat != everything:
		return 0, refuse(protocol.BadRequest, "unknown seat %.40q", v.Seat)
	case g.secret() && seat != g.person:
		return 0, errSecret
	case seat < 0:
		return rules.Referee, nil
	}
	return seat, nil
}

var errSecret = refuse(protocol.Unauthorized, "that is hidden from your seat until the game ends")

// advance lets the agents play until the person must decide. If they are slow it returns sooner, but only once the
// viewer has something new to see, so that replies do not count decisions taken in secret.
func (g *game) advance(ctx context.Context, viewer rules.Seat) error {
	if !g.on() {
		return nil
	}
	start, before := time.Now(), len(g.live.Events())
	var interpreter env.Interpreter
	for {
		if err := g.spare(ctx); err != nil || !g.on() || g.live.Seat() == g.person {
			return err
		}
		if time.Since(start) > patience && seenBy(viewer, g.live.Events()[before:]) > 0 {
			return nil
		}
		agent := g.seated[g.live.Seat()]
		a, err := consult(ctx, &interpreter, agent.Agent, g.live.Decision())
		if err == nil {
			err = g.take(a)
		}
		if err != nil {
			return fmt.Errorf("%s failed in the game with seed %d: %w", agent.Name, g.recording().Seed, err)
		}
	}
}

func consult(ctx context.Context, interpreter *env.Interpreter, agent env.Agent, d *env.Decision) (rules.Action, error) {
	action := []rules.Action{{}}
	err := interpreter.Ask(ctx, agent, []*env.Decision{d}, action)
	if err == nil {
		err = ctx.Err() // an agent that was cut short may not have given its real choice
	}
	return action[0], err
}

// take plays an action for the seat to act.
func (g *game) take(a rules.Action) error {
	err := g.live.Play(a)
	if err == nil {
		g.note(g.live)
	}
	return err
}

func (g *game) recording() *env.Recording {
	r, err := g.live.Recording()
	if err != nil {
		panic(err) // every game here is recorded from its start
	}
	return r
}

// whole returns the game with nothing hidden.
func (g *game) whole() *replay.Game {
	if g.recorded != nil {
		return g.recorded
	}
	whole := replay.Record(g.recording())
	whole.Agents = g.players
	return whole
}

func (g *game) record() (any, error) {
	if g.secret() {
		return nil, errSecret
	}
	line, err := g.whole().Line()
	return map[string]string{"replay": string(line)}, err
}
