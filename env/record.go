package env

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Recording is a game so far, with nothing hidden. Package replay writes it to a file. It shares memory with the game
// and must not be changed, but stays as it is when the game goes on.
type Recording struct {
	Scenario *Scenario
	Seed     uint64
	// Agents names each seat's player, if a Batch made the recording. Seats without an opponent read "caller".
	Agents []string
	Table  *table.Table
	// Models are as they were before the first event: in reserve, with all their wounds.
	Models  []rules.Model
	Actions []rules.Action
	Reseeds []Reseed
	Events  []rules.Event
	// Outcome is nil while the game is on.
	Outcome *rules.Outcome
}

// Recording returns the game so far. It fails, with [ErrInvalid], unless the game was recorded from its start.
func (e *Env) Recording() (*Recording, error) {
	h := e.history
	switch {
	case h == nil:
		return nil, invalid("this game is not recorded")
	case h.partial:
		return nil, invalid("this game has no history to replay: it was resampled, or cloned from one that was not recorded")
	}
	r := &Recording{
		Scenario: e.scenario, Seed: e.seed, Agents: h.agents, Table: h.table, Models: h.models,
		Actions: slices.Clip(h.actions), Reseeds: slices.Clip(h.reseeds), Events: e.Events(),
	}
	if len(h.reseeds) > 0 {
		r.Seed = h.firstSeed
	}
	if e.Over() {
		r.Outcome = new(e.game.Outcome())
	}
	return r, nil
}

// Events returns a recorded game's events so far, each with its audience. They must not be changed.
func (e *Env) Events() []rules.Event {
	if e.history == nil {
		return nil
	}
	return slices.Clip(e.history.log.Events)
}

// history only ever grows, so recordings and clones share what they have in common.
type history struct {
	// partial is set if it does not lead from the game's seed, so that only its events are of use.
	partial bool
	agents  []string
	table   *table.Table
	models  []rules.Model
	actions []rules.Action
	log     rules.Log
	// firstSeed is set once there are reseeds.
	reseeds   []Reseed
	firstSeed uint64
}

func (h *history) noteStart(game rules.Game) {
	var v rules.View
	game.View(rules.Referee, &v)
	h.table, h.models = new(*v.Table), v.Models
	for i, m := range h.models {
		h.models[i] = rules.NewModel(m.Card, m.ID, m.Seat, m.Unit)
	}
}

// apply plays an action, and notes it without the fields that it does not use.
func (h *history) apply(game rules.Game, d *rules.Decision, a rules.Action) error {
	option, err := d.Allows(a)
	if err != nil {
		return err
	}
	a.Target = option.Target
	if !a.Kind.HasDestination() {
		a.To = table.Point{}
	}
	if err := game.Apply(a, &h.log); err != nil {
		return err
	}
	h.actions = append(h.actions, a)
	return nil
}

// knownTo returns the events that a seat has seen. The rest would tell the secrets that resampling replaces.
func (h *history) knownTo(seat rules.Seat) *history {
	known := &history{partial: true}
	for _, event := range h.log.Events {
		if event.Audience.Has(seat) {
			known.log.Events = append(known.log.Events, event)
		}
	}
	return known
}

func (h *history) clone() *history {
	if h == nil {
		return &history{partial: true}
	}
	c := *h
	c.actions, c.reseeds, c.log.Events = slices.Clip(c.actions), slices.Clip(c.reseeds), slices.Clip(c.log.Events)
	return &c
}
