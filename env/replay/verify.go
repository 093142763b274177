package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
)

// Difference is the first point at which today's rules play a game otherwise than it was recorded.
type Difference struct {
	// Where is a place in the replay, such as "events[41]".
	Where string
	// What says how the two differ.
	What string
	// Recorded and Current are the rules' revisions. If they are equal, the replay has been altered.
	Recorded, Current int
}

func (d *Difference) Error() string {
	text := d.Where + ": " + d.What
	if d.Recorded != d.Current {
		text += fmt.Sprintf(" (it was recorded under rules revision %d, and this is revision %d)", d.Recorded, d.Current)
	}
	return plain.Text(text)
}

// Load returns the scenario that the game was played in. It reads no file.
func (g *Game) Load() (*env.Scenario, error) {
	doc, err := configs.Named(g.Scenario)
	if err != nil {
		return nil, err
	}
	if doc, err = doc.WithMap("the replay's config", g.Config); err != nil {
		return nil, err
	}
	return env.LoadDocument(doc)
}

// Verify plays the game's actions again from its seed and config. It returns a [*Difference] unless they give the
// same terrain, models, events and outcome.
func (g *Game) Verify(ctx context.Context) error {
	_, now, err := g.again(ctx)
	if err != nil {
		return err
	}
	switch n := min(len(g.Events), len(now.Events)); {
	case n < len(g.Events):
		return g.differ(now, fmt.Sprintf("events[%d]", n), g.Events[n], nil)
	case n < len(now.Events):
		return g.differ(now, fmt.Sprintf("events[%d]", n), nil, now.Events[n])
	}
	return g.differ(now, "outcome", g.Outcome, now.Outcome)
}

// Resume returns the game as it stood after its last action, recorded and ready to be played on. To go on from an
// earlier point, shorten Actions first. It refuses a game that today's rules play otherwise up to there.
func (g *Game) Resume(ctx context.Context) (*env.Env, error) {
	e, _, err := g.again(ctx)
	if d, ok := errors.AsType[*Difference](err); ok {
		return nil, configs.Errorf("", "the replay cannot be played on: %v", d)
	}
	return e, err
}

// again plays the actions, and compares what both games have.
func (g *Game) again(ctx context.Context) (*env.Env, *Game, error) {
	s, err := g.Load()
	if err != nil {
		return nil, nil, err
	}
	var d decoder
	actions := g.actions(&d)
	if d.err != nil {
		return nil, nil, d.err
	}
	e := env.NewRecorded(s)
	e.Reset(g.Seed)
	next := 0
	refused := e.Reenact(actions, convert(g.Reseeds, func(r Reseed) env.Reseed { return env.Reseed(r) }), func(played int) error {
		next = played
		return ctx.Err()
	})
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	recording, err := e.Recording()
	if err != nil {
		return nil, nil, err
	}
	// An event that differs comes before, and explains, an action that is no longer legal.
	now := Record(recording)
	if err := g.compare(now); err != nil {
		return nil, nil, err
	}
	if refused != nil {
		return nil, nil, &Difference{fmt.Sprintf("actions[%d]", next), refused.Error(), g.RulesRevision, now.RulesRevision}
	}
	return e, now, nil
}

func (g *Game) compare(now *Game) error {
	for _, part := range []struct {
		name      string
		then, now any
	}{
		{"seats", g.Seats, now.Seats}, {"table", g.Table, now.Table},
		{"terrain", g.Terrain, now.Terrain}, {"models", g.Models, now.Models},
	} {
		if err := g.differ(now, part.name, part.then, part.now); err != nil {
			return err
		}
	}
	for i := range min(len(g.Events), len(now.Events)) {
		if err := g.differ(now, fmt.Sprintf("events[%d]", i), &g.Events[i], &now.Events[i]); err != nil {
			return err
		}
	}
	return nil
}

// differ compares two values as JSON, in which a number that was read equals the one that was written.
func (g *Game) differ(now *Game, where string, then, today any) error {
	a, errA := json.Marshal(then)
	b, errB := json.Marshal(today)
	if err := errors.Join(errA, errB); err != nil || bytes.Equal(a, b) {
		return err
	}
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return &Difference{
		where, fmt.Sprintf("the replay has %s, but playing it again gives %s", excerpt(a, same), excerpt(b, same)),
		g.RulesRevision, now.RulesRevision,
	}
}

// excerpt returns the part of some JSON round an offset.
func excerpt(text []byte, at int) string {
	const context = 120
	from, to := max(at-context, 0), min(at+context, len(text))
	part := string(text[from:to])
	if from > 0 {
		part = "..." + part
	}
	if to < len(text) {
		part += "..."
	}
	if part == "null" {
		return "nothing"
	}
	return part
}
