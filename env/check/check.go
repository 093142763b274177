// Package check plays seeded games of a scenario and holds them to the contracts of rules.Game and encode.Encoder, so
// that no scenario needs such tests of its own. It checks that:
//
//   - the mask is exact, action 0 is legal, and a refused action changes nothing;
//   - games end without a panic, with returns that lie in range and sum to zero;
//   - no base overlaps another, stands in a wall or hangs off the table, and each unit agrees with its models;
//   - a clone keeps in step, and neither logging nor an earlier game changes a game;
//   - resampling keeps the seat's view, varies the dice, and does not depend on the secrets that it replaces;
//   - each seat's view holds what its events have told it, and no more;
//   - briefings, scores, previews and advice are the same in games that differ only in secrets, and a briefing's score adds up;
//   - the game survives a replay file.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
)

const (
	defaultGames = 10
	// maxDecisions is far more than the longest stock game has.
	maxDecisions = 50_000
	// The costly checks, every action tried and a seat resampled, come once in so many decisions.
	thoroughOdds = 10
)

// Invariant is a scenario's own check, given the referee's view before and after each action, and its events.
type Invariant func(before, after *rules.View, action rules.Action, events []rules.Event) error

// Options say how much to check. The zero value is the default for each.
type Options struct {
	// Games is how many are played in each way. The default is 10.
	Games int
	// Seed is that of the first game.
	Seed uint64
	// Agents each play their own games, in every seat. Games of random structured actions are played besides.
	Agents    []env.Agent
	Invariant Invariant
}

// Scenario checks a scenario, and returns the first breach, with the seed and the table.
func Scenario(s *env.Scenario, o Options) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
		if err != nil {
			err = fmt.Errorf("scenario %s breaks the contract: %w", s.Name(), err)
		}
	}()
	c := newChecker(s, o.Invariant)
	for _, agent := range append([]env.Agent{nil}, o.Agents...) {
		for i := range uint64(cmp.Or(o.Games, defaultGames)) {
			if err := c.game(o.Seed+i, agent); err != nil {
				return err
			}
		}
	}
	return c.finish()
}

type checker struct {
	scenario  *env.Scenario
	seats     []string
	invariant Invariant
	// Three games are kept in step with each other. The recorded one is new for each seed. The used one is not
	// recorded, and still holds the last seed's game when it is reset. The clone is often copied from it.
	recorded, used, clone *env.Env
	trial, twin           *env.Env

	rng           *rand.Rand
	before, after rules.View
	witnesses     []witness
	told          int // events that the witnesses have had
	// What resampling has shown so far, over all games.
	diceVaried   bool
	secretVaried [rules.MaxSeats]bool
	secretsKept  [rules.MaxSeats]int
}

func newChecker(s *env.Scenario, invariant Invariant) *checker {
	return &checker{
		scenario: s, seats: s.Spec().Seats, invariant: invariant,
		used: env.New(s), clone: env.New(s), trial: env.New(s), twin: env.New(s),
	}
}

// game checks the game with a seed, played by an agent in every seat or, if that is nil, with random structured actions.
func (c *checker) game(seed uint64, agent env.Agent) (err error) {
	decision, last := 0, "the reset"
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
		if err != nil {
			err = fmt.Errorf("seed %d, decision %d, after %s: %w\n%s", seed, decision, last, err, render.Text(&c.after, c.seats))
		}
	}()
	c.rng, c.recorded = rand.New(rand.NewPCG(seed, 0)), env.NewRecorded(c.scenario)
	c.recorded.View(rules.Referee, &c.after)
	c.recorded.Reset(seed)
	c.used.Reset(seed)
	c.clone.CopyFrom(c.used)
	c.callWitnesses()
	for action := (rules.Action{}); ; decision++ {
		c.before, c.after = c.after, c.before
		c.recorded.View(rules.Referee, &c.after)
		if err := c.position(action); err != nil {
			return err
		}
		if c.recorded.Over() {
			return c.ending()
		}
		if decision == maxDecisions {
			return errors.New("the game does not end")
		}
		if action, err = c.choose(agent); err != nil {
			return err
		}
		last = fmt.Sprintf("%v %+v for model %d", c.after.Decision.Question, action, c.after.Decision.Actor)
		for _, e := range []*env.Env{c.recorded, c.used, c.clone} {
			if err := e.Play(action); err != nil {
				return fmt.Errorf("an action that the decision offers was refused: %w", err)
			}
		}
	}
}

// position checks the game as it stands after an action, which is zero after a reset.
func (c *checker) position(action rules.Action) error {
	if c.invariant != nil && action.Kind != 0 {
		recording, err := c.recorded.Recording()
		if err != nil {
			return err
		}
		if err := c.invariant(&c.before, &c.after, action, recording.Events[c.told:]); err != nil {
			return err
		}
	}
	checks := []func() error{c.basesAreApart, c.unitsAreUpToDate, c.encodingIsSound, c.refusalsChangeNothing, c.copiesKeepInStep, c.eventsTellAll}
	if c.rng.IntN(thoroughOdds) == 0 || action.Kind == 0 {
		checks = append(checks, c.maskIsExact, c.secretsStaySecret)
		c.trial.CopyFrom(c.used)
		defer c.clone.CopyFrom(c.used)
	}
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) choose(agent env.Agent) (rules.Action, error) {
	if agent == nil {
		return anyAction(&c.after, c.rng), nil
	}
	var choice, again [1]int32
	d, err := c.recorded.Decision().For(agent)
	if err != nil {
		return rules.Action{}, err
	}
	twin, _ := c.clone.Decision().For(agent)
	err = errors.Join(
		agent.Act(context.Background(), []*env.Decision{d}, choice[:]),
		agent.Act(context.Background(), []*env.Decision{twin}, again[:]))
	switch menu := d.Menu(); {
	case err != nil:
		return rules.Action{}, err
	case choice != again:
		return rules.Action{}, fmt.Errorf("the agent chose %d, but %d in a clone", choice[0], again[0])
	case choice[0] < 0 || int(choice[0]) >= len(menu) || menu[choice[0]].Kind == 0:
		return rules.Action{}, fmt.Errorf("the agent chose %d, which is masked", choice[0])
	default:
		return menu[choice[0]], nil
	}
}

// finish reports what should have happened at least once in the games so far.
func (c *checker) finish() error {
	if !c.diceVaried {
		return errors.New("resampling never changed the coming dice")
	}
	const enough = 10 // a secret with two values comes out alike so many times once in a thousand
	for seat, name := range c.seats {
		if c.secretsKept[seat] >= enough && !c.secretVaried[seat] {
			return fmt.Errorf("resampling never changed what is kept from %s, so a search could cheat: Resample must redraw it", name)
		}
	}
	return nil
}
