package env_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// What outlives a decision is the table's index of its terrain, the views that a worker lends, and the match-ups that
// a flat encoder has met.
func TestWhatIsKeptBetweenDecisionsEqualsWhatIsWorkedOutAfresh(t *testing.T) {
	const games, steps = 3, 250
	for _, s := range catalogue(t) {
		definition, _ := scenario.Find(s.Rules().Name())
		if s.Spec().Encoding != env.Flat || len(definition.Flat) == 0 {
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			r, ctx := rand.New(rand.NewPCG(1, 2)), t.Context()
			b, step := started(t, s.Scenario, games, env.Options{Workers: 1, Autoreset: env.SameStep})
			for n := range steps {
				from, only := must(b.Game(r.IntN(games))), []int{r.IntN(games)}
				switch r.IntN(12) {
				case 0:
					step = must(b.Clone(ctx, from, only))
				case 1:
					step = must(b.CloneResampled(ctx, from, only, rules.Seat(r.IntN(2)), r.Uint64()))
				case 2:
					restore := b.Snapshot()
					stepAtRandom(t, b)
					restore()
				default:
					step = stepAtRandom(t, b)
				}
				var v rules.View
				game, size := must(b.Game(only[0])), s.Spec().ObsSize
				game.View(game.Seat(), &v)
				var ground table.Table
				ground.Clear(v.Table.Bounds().Max.X, v.Table.Bounds().Max.Y)
				for _, piece := range v.Table.Pieces() {
					ground.Add(piece)
				}
				obs, menu := make([]int8, size), make([]rules.Action, s.Spec().Actions)
				definition.Flat[len(definition.Flat)-1]().Encode(&v, obs, menu)
				if ground != *v.Table || !slices.Equal(obs, step.Obs[only[0]*size:][:size]) || !slices.Equal(menu, b.Menu(only[0])) {
					t.Fatalf("after %d steps, a %s decision differs from one worked out afresh", n, v.Decision.Question)
				}
			}
		})
	}
}
