package check

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/rules"
)

// guidanceIsSound checks the briefing and a preview of a seat's view, against those of the same view of a twin game.
func (c *checker) guidanceIsSound(v, twin *rules.View) error {
	models := slices.Clone(twin.Models)
	brief := c.scenario.Briefing(twin)
	if !reflect.DeepEqual(brief, c.scenario.Briefing(v)) {
		return errors.New("its briefing changed")
	}
	if n := len(brief.Goals); n != 1 && n != len(c.seats) {
		return fmt.Errorf("its briefing has %d goals, and needs one, or one for each seat", n)
	}
	var sum [rules.MaxSeats]int16
	for _, part := range brief.Score {
		for seat, points := range part.Points {
			sum[seat] += points
		}
	}
	if len(brief.Score) > 0 && sum != v.Score {
		return fmt.Errorf("the parts of its briefing's score add up to %v, not %v", sum, v.Score)
	}
	if v.Decision.Seat == v.Seat {
		a := anyAction(v, rand.New(rand.NewPCG(c.recorded.Seed(), uint64(c.told))))
		p := c.scenario.Preview(twin, a)
		if !reflect.DeepEqual(p, c.scenario.Preview(v, a)) {
			return fmt.Errorf("its preview of %+v changed", a)
		}
		if words, _ := render.Explain(v, a, &p); len(p.Path) > 0 && !v.Table.Bounds().Holds(p.Path[len(p.Path)-1]) {
			return fmt.Errorf("its preview of %q ends off the table", words)
		}
	}
	if !slices.Equal(models, twin.Models) {
		return errors.New("a briefing or preview changed the view")
	}
	return nil
}

// guideOdds is how seldom the whole guide is compared, since advice previews every action.
const guideOdds = 16

// guideIsBlind compares all that a seat is told in two games that it cannot tell apart.
func (c *checker) guideIsBlind(seat rules.Seat, game, twin *env.Env) error {
	if (c.recorded.Seed()+uint64(c.told))%guideOdds != 0 {
		return nil
	}
	var told [2][]any
	for i, e := range [...]*env.Env{game, twin} {
		v := viewOf(e, seat)
		if told[i] = []any{guide.PrimerOf(c.scenario, v), guide.StandingOf(c.scenario, v)}; e.Seat() != seat {
			continue
		}
		advice, err := guide.Advise(context.Background(), passive{}, e.Decision(), nil)
		if err != nil {
			return err
		}
		told[i] = append(told[i], guide.QuestionOf(e.Decision()), advice)
	}
	if !reflect.DeepEqual(told[0], told[1]) {
		return fmt.Errorf("its standing, question or advice changed (-before, +after):\n%s", cmp.Diff(told[0], told[1]))
	}
	return nil
}

// passive always takes action 0.
type passive struct{}

func (passive) Act(_ context.Context, _ []*env.Decision, actions []int32) error {
	clear(actions)
	return nil
}
