package tabletop

import (
	"context"
	"encoding/json"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"time"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/warband"
)

// forceChoice is a seat's force: a preset, a file that the person gave or, with neither, the table's own.
type forceChoice struct {
	Preset string `json:"preset"`
	// File is only a name for messages. Data is what it holds.
	File string `json:"file"`
	Data []byte `json:"data"`
}

func (c forceChoice) given() bool { return c.Preset != "" || c.File != "" }

// presets names the stock forces of a table's base game. It is nil if the scenario takes no forces.
func (t *Table) presets() []string {
	config, stock := t.Scenario.Config(), squad.Armoury
	if t.Document == nil || !configs.Takes(config, "forces.0.preset") {
		return nil
	} else if configs.Takes(config, "forces.0.warriors.0.profile") {
		stock = warband.Armoury
	}
	var names []string
	for _, force := range stock().Presets {
		names = append(names, force.Name)
	}
	return names
}

// with returns the table's scenario with the chosen forces, and notes on what in them will have no effect.
func (t *Table) with(choices []forceChoice) (*env.Scenario, []string, error) {
	for len(choices) > 0 && !choices[len(choices)-1].given() {
		choices = choices[:len(choices)-1]
	}
	switch seats := len(t.Scenario.Spec().Seats); {
	case len(choices) == 0:
		return t.Scenario, t.Scenario.Notes(), nil
	case len(choices) > seats || t.presets() == nil:
		return nil, nil, refuse(protocol.BadRequest, "this table has no room for %d forces", len(choices))
	}
	own, _ := configs.Map(t.Scenario.Config())["forces"].([]any)
	files := make([]env.ForceFile, len(choices))
	for seat, c := range choices {
		var entry any
		switch {
		case c.File != "":
			files[seat] = env.ForceFile{Name: c.File, Data: c.Data}
			continue
		case c.Preset != "":
			entry = map[string]string{"preset": c.Preset}
		case seat < len(own):
			entry = own[seat]
		default:
			return nil, nil, refuse(protocol.BadRequest, "this table has no force of its own for seat %d, so choose one", seat+1)
		}
		data, err := json.Marshal(entry)
		if err != nil {
			return nil, nil, err
		}
		files[seat] = env.ForceFile{Name: fmt.Sprint("the force of seat ", seat+1), Data: data}
	}
	doc, notes, err := env.WithForces(t.Document, files...)
	if err != nil {
		return nil, nil, err
	}
	s, err := env.LoadDocument(doc)
	if err != nil {
		return nil, nil, err
	}
	return s, append(notes, s.Notes()...), nil
}

// muster is what was understood of the forces.
type muster struct {
	Forces []mustered `json:"forces"`
	Notes  []string   `json:"notes"`
}

type mustered struct {
	Name   string  `json:"name"`
	Cost   int     `json:"cost"`
	Rating int     `json:"rating"`
	Groups []group `json:"groups"`
}

// group is some models that are alike.
type group struct {
	Count     int            `json:"count"`
	Name      string         `json:"name"`
	Profile   replay.Profile `json:"profile"`
	Abilities []string       `json:"abilities"`
}

func (t *Table) muster(choices []forceChoice) (*muster, error) {
	s, notes, err := t.with(choices)
	if err != nil {
		return nil, err
	}
	m := &muster{Notes: append([]string{}, notes...)}
	sides := render.Sides(s)
	for seat, force := range s.Rules().Forces() {
		groups := []group{}
		for _, c := range force.Cards {
			one := group{0, c.Name, replay.Profile(c.Profile), slices.Concat([]string{}, c.Gear, c.Skills, c.Spells)}
			i := slices.IndexFunc(groups, func(g group) bool { g.Count = 0; return reflect.DeepEqual(g, one) })
			if i < 0 {
				i, groups = len(groups), append(groups, one)
			}
			groups[i].Count++
		}
		m.Forces = append(m.Forces, mustered{sides[seat], force.Cost, force.Rating, groups})
	}
	return m, nil
}

// trial is some games of a match-up. The page asks for one after another, which gives it progress and lets it stop.
type trial struct {
	Agent string `json:"agent"`
	Games int    `json:"games"`
	// Shares sums each seat's shares of the win: 1 for a win, and 1/k where k seats tie for first.
	Shares []float64 `json:"shares"`
}

// try plays a match-up's games from first up to end, or as many as there is patience for. One agent has every seat, so
// that the result is the forces'.
func (t *Table) try(ctx context.Context, choices []forceChoice, first, end int) (*trial, error) {
	s, _, err := t.with(choices)
	if err != nil {
		return nil, err
	}
	seats := len(s.Spec().Seats)
	i := slices.IndexFunc(t.Deputies, func(a Agent) bool {
		return !slices.ContainsFunc([]rules.Seat{0, 1, 2, 3}[:seats], func(seat rules.Seat) bool { return !a.plays(seat) })
	})
	if i < 0 {
		return nil, refuse(protocol.NotFound, "no agent plays every seat of this table")
	}
	e, agents := env.New(s), slices.Repeat([]env.Agent{t.Deputies[i].Agent}, seats)
	result := &trial{Agent: t.Deputies[i].Name, Shares: make([]float64, seats)}
	for start := time.Now(); first+result.Games < end && time.Since(start) < 2*patience; result.Games++ {
		e.Reset(env.GameSeed(0, first+result.Games))
		if err := e.Run(ctx, agents...); err != nil {
			return nil, err
		}
		for seat := range result.Shares {
			if winners := e.Result().Winners; winners.Has(rules.Seat(seat)) {
				result.Shares[seat] += 1 / float64(bits.OnesCount8(uint8(winners)))
			}
		}
	}
	return result, nil
}
