// Package replay holds games as they are written outside the engine: in replay files, and on the wire.
//
// Its types spell enums by name, distances in inches and angles in degrees, and convert back without loss. A replay's
// events are enough to draw it, so it still opens after a rule is corrected. docs/replays.md describes the format.
// Every fault in a replay is reported as a [*configs.Error].
package replay

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/rules"
)

// Format is the latest version of the file format. It adds Reseeds, so a game that has none is written as format 1.
const Format = 2

// Game is one line of a replay file.
type Game struct {
	Format int `json:"format"`
	// Scenario is the shipped config that Config is laid over.
	Scenario      string         `json:"scenario"`
	RulesRevision int            `json:"rules_revision"`
	Config        map[string]any `json:"config"`
	Seed          uint64         `json:"seed,string"`
	Seats         []string       `json:"seats"`
	// Agents names the player of each seat, or is empty.
	Agents  []string `json:"agents"`
	Table   Size     `json:"table"`
	Terrain []Piece  `json:"terrain"`
	Models  []Card   `json:"models"`
	Actions []Action `json:"actions"`
	Reseeds []Reseed `json:"reseeds,omitempty"`
	Events  []Event  `json:"events"`
	// Outcome is nil if the game was saved before its end.
	Outcome *Outcome `json:"outcome"`
}

// Reseed is an [env.Reseed]: fresh dice, after so many actions.
type Reseed struct {
	After    int    `json:"after"`
	Seed     uint64 `json:"seed,string"`
	TakeBack bool   `json:"take_back"`
}

// Outcome is how a game ended.
type Outcome struct {
	// Winners holds every seat tied for first.
	Winners []string           `json:"winners"`
	Result  string             `json:"result"`
	Returns map[string]float64 `json:"returns"`
	Turns   int                `json:"turns"`
	// Details is the scenario's own aftermath.
	Details map[string]any `json:"details"`
}

// OutcomeOf converts an outcome. Seats names the seats.
func OutcomeOf(o rules.Outcome, seats []string) Outcome {
	out := Outcome{seatNames(o.Winners, seats), o.Words, map[string]float64{}, o.Turns, o.Details}
	for i, seat := range seats {
		out.Returns[seat] = float64(o.Returns[i]) / rules.Win
	}
	if out.Details == nil {
		out.Details = map[string]any{}
	}
	return out
}

// Record converts a recording.
func Record(r *env.Recording) *Game {
	spec, words := r.Scenario.Spec(), r.Scenario.Vocabulary()
	g := &Game{
		Format: 1, Scenario: r.Scenario.Name(), RulesRevision: spec.RulesRevision, Config: map[string]any{},
		Seed: r.Seed, Seats: slices.Clone(spec.Seats), Agents: append([]string{}, r.Agents...),
		Table: sizeOf(r.Table), Terrain: convert(r.Table.Pieces(), pieceOf),
		Models:  convert(r.Models, func(m rules.Model) Card { return cardOf(&m, spec.Seats) }),
		Actions: convert(r.Actions, ActionOf), Events: EventsOf(r.Events, rules.Referee, spec.Seats, words),
	}
	if len(r.Reseeds) > 0 {
		g.Format, g.Reseeds = Format, convert(r.Reseeds, func(r env.Reseed) Reseed { return Reseed(r) })
	}
	if config := r.Scenario.Config(); config != nil {
		g.Config = configs.Map(config)
	}
	if r.Outcome != nil {
		g.Outcome = new(OutcomeOf(*r.Outcome, spec.Seats))
	}
	return g
}

// Line returns the game as one line of JSON, without the line break. It refuses a game that [Parse] would find too long.
func (g *Game) Line() ([]byte, error) {
	if len(g.Events) > MaxEvents || len(g.Actions) > MaxEvents {
		return nil, configs.Errorf("", "the game is too long for a replay, which holds %d events", MaxEvents)
	}
	line, err := json.Marshal(g)
	if err != nil {
		return nil, err
	}
	if line = []byte(plain.Text(string(line))); len(line) > MaxSize {
		return nil, errTooLong()
	}
	return line, nil
}

// Write adds a game to a replay file, in a single call of w.Write.
func Write(w io.Writer, g *Game) error {
	line, err := g.Line()
	if err == nil {
		_, err = w.Write(append(line, '\n'))
	}
	return err
}

// convert never returns nil, so that an empty list is written as one.
func convert[A, B any](list []A, f func(A) B) []B {
	out := make([]B, len(list))
	for i, item := range list {
		out[i] = f(item)
	}
	return out
}
