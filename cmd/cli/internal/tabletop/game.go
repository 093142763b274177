package tabletop

import (
	"context"
	"fmt"
	"slices"
	"sync"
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
	// live is the game itself. For a replay it is the game played again, or nil if today's rules would differ.
	live *env.Env
	// scores has, for each viewer, every change of the score.
	scores map[rules.Seat][]score

	seated  []Agent
	adviser env.Critic
	// person is rules.Nobody if agents have all the seats. Decided counts the person's decisions.
	person  rules.Seat
	decided int
	// stopped is set once nobody may play on.
	stopped bool

	// recorded and source are set for a replay.
	recorded *replay.Game
	source   *source
}

func newGame(t *Table, seated []Agent, seed uint64) *game {
	g := &game{
		name: t.Name, seats: t.Scenario.Spec().Seats, live: env.NewRecorded(t.Scenario), seated: seated,
		adviser: t.Adviser, person: rules.Nobody,
	}
	for seat, a := range seated {
		if a.Agent == nil {
			g.person, a.Name = rules.Seat(seat), personName
		}
		g.players = append(g.players, a.Name)
	}
	g.live.Reset(seed)
	g.noteScores()
	return g
}

func (g *game) on() bool { return !g.stopped && !g.live.Over() }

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
	start, before, action := time.Now(), len(g.events()), []rules.Action{{}}
	var interpreter env.Interpreter
	for g.on() && g.live.Seat() != g.person {
		if time.Since(start) > patience && seenBy(viewer, g.events()[before:]) > 0 {
			break
		}
		agent := g.seated[g.live.Seat()]
		err := interpreter.Ask(ctx, agent.Agent, []*env.Decision{g.live.Decision()}, action)
		if err == nil {
			err = ctx.Err() // an agent that was cut short may not have given its real choice
		}
		if err == nil {
			err = g.live.Play(action[0])
		}
		if err != nil {
			return fmt.Errorf("%s failed in the game with seed %d: %w", agent.Name, g.live.Seed(), err)
		}
		g.noteScores()
	}
	return nil
}

// pending returns the person's view, if the decision with that number is the one in hand.
func (g *game) pending(decision int) (*rules.View, error) {
	if !g.secret() || g.live.Seat() != g.person || decision != g.decided {
		return nil, refuse(protocol.IllegalAction, "that decision is not yours to take now")
	}
	return g.live.Decision().View(), nil
}

func (g *game) play(decision int, action replay.Action) error {
	a, err := g.intend(decision, action)
	if err == nil {
		err = g.live.Play(a)
	}
	if err == nil {
		g.decided++
		g.noteScores()
	}
	return err
}

// intend turns what the person pointed at into a legal action, or refuses it.
func (g *game) intend(decision int, action replay.Action) (rules.Action, error) {
	v, err := g.pending(decision)
	if err != nil {
		return rules.Action{}, err
	}
	a, err := action.Rules()
	if err != nil {
		return a, refuse(protocol.BadRequest, "%v", err)
	}
	if a.Kind == rules.Place {
		a.To = nearestIn(&v.Decision.Zone, a.To)
	}
	if _, err := v.Decision.Allows(a); err != nil {
		return a, refuse(protocol.IllegalAction, "%v", err)
	}
	return a, nil
}

func (g *game) recording() *env.Recording {
	r, err := g.live.Recording()
	if err != nil {
		panic(err) // every game here is recorded from its start
	}
	return r
}

func (g *game) events() []rules.Event { return g.recording().Events }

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

func seenBy(seat rules.Seat, events []rules.Event) (n int) {
	for i := range events {
		if events[i].Audience.Has(seat) {
			n++
		}
	}
	return n
}

// score is how the score stood once a viewer had seen so many events. Events do not carry it.
type score struct {
	Events int                   `json:"events"`
	Points [rules.MaxSeats]int16 `json:"points"`
}

func (g *game) noteScores() {
	if g.scores == nil {
		g.scores = map[rules.Seat][]score{}
	}
	var v rules.View
	for seat := range rules.Seat(len(g.seats)) + 1 {
		if int(seat) == len(g.seats) {
			seat = rules.Referee
		}
		var last score
		if noted := g.scores[seat]; len(noted) > 0 {
			last = noted[len(noted)-1]
		}
		if g.live.View(seat, &v); v.Score != last.Points {
			g.scores[seat] = append(g.scores[seat], score{seenBy(seat, g.events()), v.Score})
		}
	}
}
