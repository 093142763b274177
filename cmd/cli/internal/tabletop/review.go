package tabletop

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/rules"
)

const (
	// A review tells at most mostMoments of each kind, and none that moved the result by less than leastSwing.
	mostMoments = 3
	leastSwing  = 0.06
	// mostDoubts is how many decisions are looked into. The largest of hundreds of quick estimates are often only noise.
	mostDoubts = 8
)

// review is how a game went for one seat. Results run from -1 to 1, and positions count the viewer's events.
type review struct {
	Seat string `json:"seat"`
	// Judged is set if a champion rated the game. Otherwise the ratings are only env.Potential, and no decision is judged.
	Judged bool `json:"judged"`
	// Curve has the result that the seat could expect at each of its decisions, and then the real one.
	Curve []reading `json:"curve"`
	// Luck sums what all the dice did for the seat.
	Luck    float64  `json:"luck"`
	Moments []moment `json:"moments"`
}

type reading struct {
	Position int     `json:"position"`
	Value    float64 `json:"value"`
}

// moment is an action that moved the seat's expected result by Swing: through its dice, against average ones, or else as
// a decision, against the champion's.
type moment struct {
	Dice  bool    `json:"dice"`
	Swing float64 `json:"swing"`
	From  int     `json:"from"`
	To    int     `json:"to"`
	// Seat took the decision. Deed is what it did, and Instead what the champion would have.
	Seat    string `json:"seat,omitempty"`
	Actor   *int   `json:"actor,omitempty"`
	Deed    string `json:"deed,omitempty"`
	Instead string `json:"instead,omitempty"`
}

// doubt is a decision that looks, at first sight, much better or worse than the champion's.
type doubt struct {
	moment
	game         *env.Env
	taken, other rules.Action
}

func (g *game) review(ctx context.Context, viewer rules.Seat) (*review, error) {
	switch {
	case g.secret():
		return nil, errSecret
	case g.live == nil:
		return nil, refuse(protocol.NotFound, "today's rules play this game otherwise, so it cannot be reviewed")
	}
	seat := viewer
	if viewer == rules.Referee {
		seat = max(g.person, 0)
	}
	recording := g.recording()
	j, err := newJudge(g.table, recording.Scenario, seat)
	if err != nil {
		return nil, err
	}
	out := &review{Seat: g.seats[seat], Judged: j.critic != nil, Curve: []reading{}}
	e, positions := env.New(j.trial.Scenario()), g.positions(viewer, recording.Events)
	var throws []moment
	var doubts []doubt
	e.Reset(recording.Seed)
	if err := e.Reenact(recording.Actions, recording.Reseeds, func(i int) error {
		if e.Seat() == seat || e.Over() {
			out.Curve = append(out.Curve, reading{positions[i], j.rate(e)})
		}
		if i == len(recording.Actions) {
			return nil
		}
		taken := recording.Actions[i]
		actual, mean, err := j.try(e, taken)
		out.Luck += actual - mean
		throws = append(throws, moment{Dice: true, Swing: actual - mean, From: positions[i], To: positions[i+1]})
		if err != nil || j.critic == nil {
			return cmp.Or(err, ctx.Err())
		}
		other, err := consult(ctx, &j.interpreter, j.critic, e.Decision())
		if err != nil || guide.Tidy(e.Decision().View(), other) == taken {
			return err
		}
		_, otherMean, err := j.try(e, other)
		if swing := mean - otherMean; math.Abs(swing) >= leastSwing {
			doubts = append(doubts, doubt{moment{Swing: swing, Seat: g.seats[e.Seat()], From: positions[i], To: positions[i+1]}, e.Clone(), taken, other})
		}
		return err
	}); err != nil {
		return nil, err
	}
	decisions, err := lookInto(ctx, j, doubts)
	out.Moments = append(greatest(throws), greatest(decisions)...)
	slices.SortStableFunc(out.Moments, func(a, b moment) int { return cmp.Compare(a.From, b.From) })
	return out, err
}

// lookInto returns those of the greatest doubts that stand up to playing on.
func lookInto(ctx context.Context, j *judge, doubts []doubt) (sure []moment, err error) {
	slices.SortStableFunc(doubts, func(a, b doubt) int { return bySize(a.moment, b.moment) })
	for _, d := range doubts[:min(len(doubts), mostDoubts)] {
		if d.Swing, err = j.compare(ctx, d.game, d.taken, d.other); err != nil {
			return nil, err
		}
		decision := d.game.Decision()
		d.Deed, d.Instead = wordsFor(decision, d.taken), wordsFor(decision, d.other)
		if actor := decision.View().Decision.Actor; actor != rules.None {
			d.Actor = new(int(actor))
		}
		sure = append(sure, d.moment)
	}
	return sure, nil
}

func bySize(a, b moment) int { return cmp.Compare(math.Abs(b.Swing), math.Abs(a.Swing)) }

func greatest(all []moment) []moment {
	all = slices.DeleteFunc(all, func(m moment) bool { return math.Abs(m.Swing) < leastSwing })
	slices.SortStableFunc(all, bySize)
	return append([]moment{}, all[:min(len(all), mostMoments)]...)
}

func wordsFor(d *env.Decision, legal rules.Action) string {
	preview, _ := guide.Foresee(d, legal) // it refuses only what is illegal
	return preview.Words
}
