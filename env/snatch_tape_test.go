package env_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// slack is what rounding may add to a move, in inches.
	slack = 1.0 / 16
	leash = 2.0
)

// tape measures the paths in a game of snatch against what the rules allow. It has geometry of its own.
type tape struct {
	table  *table.Table
	models []rules.Model
	// allowed is how far each model may go in its next move, in inches, and flying says that it may pass over things.
	allowed [rules.MaxModels]float64
	flying  [rules.MaxModels]bool
	// moved lists the models whose new places have yet to be checked.
	moved []rules.ID
}

// measured checks the events of one action.
func measured(before *rules.View, action rules.Action, events []rules.Event) error {
	t := tape{table: before.Table, models: slices.Clone(before.Models)}
	if d := &before.Decision; d.Question == rules.AskMove {
		option, _ := d.Allows(action)
		if action.Kind == rules.Hold && inCoherency(before.Units[before.Actor().Unit].Of(before.Models)) != nil {
			option, _ = d.Find(rules.Move)
		}
		t.allow(d.Actor, option.Reach.Inches(), true)
	}
	for _, e := range events {
		if err := t.note(e); err != nil {
			return err
		}
	}
	return t.apart()
}

// allow gives one move to a model's unit and its hostages.
func (t *tape) allow(id rules.ID, inches float64, mayFly bool) {
	unit, flying := t.models[id].Unit, mayFly && t.models[id].Is(rules.JumpPack|rules.Skimmer)
	for i, m := range t.models {
		if m.Unit == unit {
			t.allowed[i], t.flying[i] = inches, flying
		} else if m.Holder != rules.None && t.models[m.Holder].Unit == unit {
			t.allowed[i], t.flying[i] = inches+leash, flying
		}
	}
}

func (t *tape) note(e rules.Event) error {
	switch e.Type {
	case rules.Rolled:
		t.rolled(e)
		return t.apart()
	case rules.Went:
		return t.went(&t.models[e.Model], e.Path)
	case rules.Placed:
		m := &t.models[e.Model]
		if m.OnTable() {
			return fmt.Errorf("model %d was picked up and put down elsewhere", m.ID)
		}
		m.At, m.Status, t.moved = e.At, e.Status, append(t.moved, m.ID)
	case rules.Became:
		t.models[e.Model].Status = e.Status
	case rules.Linked:
		t.linked(&t.models[e.Model], e.Target)
	case rules.Began:
		clear(t.allowed[:])
	case "charge", "pile_in":
		t.allow(e.Model, 6, false)
	case "consolidate":
		t.allow(e.Model, 3, true)
	case "capture":
		t.allowed[e.Target], t.flying[e.Target] = math.Inf(1), false // the text gives it to the winners, wherever they are
	}
	return nil
}

// linked lets a hostage whose holder has fallen run to the rest of the unit.
func (t *tape) linked(h *rules.Model, to rules.ID) {
	if h.Holder != rules.None && !t.models[h.Holder].OnTable() {
		t.allowed[h.ID] = max(t.allowed[h.ID], 6+leash)
	}
	h.Holder = to
}

func (t *tape) rolled(e rules.Event) {
	sum := 0.0
	for _, die := range e.Dice {
		sum += float64(die)
	}
	switch e.Test {
	case "difficult_terrain":
		t.allow(e.Model, min(t.allowed[e.Model], float64(slices.Max(e.Dice))), false)
	case "fleet", "advance", rules.Flee:
		t.allow(e.Model, sum, true)
	case "hostage_move":
		t.allowed[e.Model], t.flying[e.Model] = sum, false
	default:
	}
}

func (t *tape) went(m *rules.Model, path []table.Point) error {
	if path[0] != m.At {
		return fmt.Errorf("the path of model %d does not start where it stood", m.ID)
	}
	gone := 0.0
	for i, to := range path[1:] {
		gone += between(path[i], to)
		if !t.flying[m.ID] {
			if err := t.clearWay(m, path[i], to); err != nil {
				return err
			}
		}
	}
	if gone > t.allowed[m.ID]+slack {
		return fmt.Errorf("%s %d went %.2f inches, and was allowed %v", m.Name, m.ID, gone, t.allowed[m.ID])
	}
	m.At, t.allowed[m.ID], t.moved = path[len(path)-1], 0, append(t.moved, m.ID)
	return nil
}

// clearWay checks one leg of a path against walls and enemies.
func (t *tape) clearWay(m *rules.Model, from, to table.Point) error {
	steps := int(between(from, to)/slack) + 1
	for i := range steps + 1 {
		p := table.Point{X: from.X + (to.X-from.X)*table.Dist(i)/table.Dist(steps), Y: from.Y + (to.Y-from.Y)*table.Dist(i)/table.Dist(steps)}
		for _, wall := range t.table.Pieces() {
			if wall.Effects&table.BlocksMove != 0 && between(p, wall.Clamp(p)) < m.Radius.Inches()-slack {
				return fmt.Errorf("%s %d went through a wall", m.Name, m.ID)
			}
		}
	}
	for j := range t.models {
		o := &t.models[j]
		if m.Unit != rules.None && o.Unit != rules.None && o.Seat != m.Seat && o.OnTable() &&
			(table.Base{At: o.At, Radius: o.Radius + m.Radius - table.Touch}).Crosses(from, to) {
			return fmt.Errorf("%s %d went through enemy %d", m.Name, m.ID, o.ID)
		}
	}
	return nil
}

// apart checks that those who have moved stand on the table, and on no wall or other model.
func (t *tape) apart() error {
	for _, id := range t.moved {
		m := &t.models[id]
		if m.OnTable() && !t.table.Fits(m.Base()) {
			return fmt.Errorf("%s %d stands in a wall or off the table", m.Name, id)
		}
		for j := range t.models {
			if o := &t.models[j]; o != m && m.OnTable() && o.OnTable() && between(m.At, o.At) < (m.Radius+o.Radius).Inches() {
				return fmt.Errorf("%s %d stands on %s %d", m.Name, id, o.Name, o.ID)
			}
		}
	}
	t.moved = t.moved[:0]
	return nil
}

func between(p, q table.Point) float64 { return math.Hypot((p.X - q.X).Inches(), (p.Y - q.Y).Inches()) }

// walledSnatch has thin walls, which a hostage could be within 2 inches of its holder across.
var walledSnatch = []string{"table.width=40", "table.depth=36", "hostage_placement=random", "hostages=3", `table.terrain=[
	{kind: wall, at: [20, 18], size: [12, 0.25]}, {kind: wall, at: [12, 22], size: [0.25, 10]},
	{kind: wall, at: [28, 13], size: [0.25, 10]}, {kind: building, at: [20, 8], size: [4, 3]},
	{kind: building, at: [21, 27], size: [4, 3]}, {kind: woods, at: [6, 28], size: [6, 6]}]`}

func TestEveryPathInSnatchPassesTheTapeMeasure(t *testing.T) {
	for name, settings := range map[string][]string{"stock": nil, "crowded": crowdedSnatch, "walled": walledSnatch} {
		t.Run(name, func(t *testing.T) {
			s, script := scriptedSnatch(t, settings...)
			e, pairs := env.NewRecorded(s), [][2]env.Agent{{script, script}, {script, agents.Random()}, {agents.Random(), agents.Random()}}
			for game := range 15 * *games {
				e.Reset(env.GameSeed(*firstSeed, game))
				if err := playMeasured(t, e, pairs[game%len(pairs)]); err != nil {
					t.Errorf("game %d: %v", game, err)
				}
			}
		})
	}
}

func playMeasured(t *testing.T, e *env.Env, players [2]env.Agent) error {
	t.Helper()
	var before, after rules.View
	record, err := e.Recording()
	for action := []int32{0}; err == nil && !e.Over(); {
		told := len(record.Events)
		e.View(rules.Referee, &before)
		err = players[e.Seat()].Act(t.Context(), []*env.Decision{e.Decision()}, action)
		if err = errors.Join(err, e.Step(int(action[0]))); err != nil {
			break
		}
		if record, err = e.Recording(); err == nil {
			e.View(rules.Referee, &after)
			err = snatchInvariant(&before, &after, record.Actions[len(record.Actions)-1], record.Events[told:])
		}
	}
	return err
}
