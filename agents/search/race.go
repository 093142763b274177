package search

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/skirmish/skirmish/env"
)

const (
	// firstRound is the fewest worlds that every candidate gets, if the budget allows.
	firstRound = 4
	// doubt is how many worlds it takes for the results to count at half their face value.
	doubt = 6
	// A candidate stays in the race while hope standard errors would put it ahead by more than a negligible return.
	// That is for a budget of 1, and shrinks with the budget's square root, as the errors do.
	hope       = 1.2
	negligible = 0.15
)

// A candidate is an action in the race.
type candidate struct {
	action int32
	prior  float64
	// results has the return of its simulation in each world so far.
	results []float32
	score   float64
}

// search decides for one goroutine at a time. What it keeps between decisions is only memory.
type search struct {
	simulator
	budget int
	priors []float32
	order  []int32
	field  []candidate
}

// choose races the candidates in rounds, until one is left or the budget is spent.
func (s *search) choose(ctx context.Context, d *env.Decision) (int32, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	s.style = s.guide.style(d.View())
	field, err := s.nominate(ctx, d)
	if err != nil {
		return 0, err
	}
	for left := s.budget; len(field) > 1 && left >= len(field); {
		worlds := min(max(firstRound, s.budget/64, len(field[0].results)/2), left/len(field))
		left -= worlds * len(field)
		if err := s.simulate(ctx, d, field, worlds); err != nil {
			return 0, err
		}
		field = s.cut(field)
	}
	return field[0].action, nil
}

// width is the most candidates in a race: one more for each fourfold budget, and at least two worlds for each.
func (s *search) width() int {
	return max(min(max(bits.Len(uint(s.budget))/2, 2)+s.style.wider, s.budget/2), 1)
}

// nominate returns the different actions with the highest priors, best first.
func (s *search) nominate(ctx context.Context, d *env.Decision) ([]candidate, error) {
	actions := d.Scenario().Spec().Actions
	s.priors = slices.Grow(s.priors[:0], actions)[:actions]
	if err := s.guide.rank(ctx, d, s.priors); err != nil {
		return nil, err
	}
	menu := d.Menu()
	s.order = s.order[:0]
	for i, legal := range d.Mask() {
		if legal != 0 {
			s.order = append(s.order, int32(i))
		}
	}
	slices.SortStableFunc(s.order, func(a, b int32) int { return cmp.Compare(s.priors[b], s.priors[a]) })
	field, width := s.field[:0], s.width()
	for _, i := range s.order {
		behind := s.priors[s.order[0]] - s.priors[i]
		if len(field) == width || len(field) > 0 && !(behind <= s.style.reach) {
			break
		}
		if !slices.ContainsFunc(field, func(c candidate) bool { return menu[c.action] == menu[i] }) {
			field = append(field, candidate{action: i, prior: -float64(behind)})
		}
	}
	s.field = field
	return field, nil
}

// cut puts the leader first, and drops those that more worlds would be unlikely to put clearly ahead of it.
func (s *search) cut(field []candidate) []candidate {
	weight := float64(len(field[0].results)) + doubt
	noise := 0.0
	for _, c := range field[1:] {
		noise += spread(c.results, field[0].results) / math.Sqrt(weight) / float64(len(field)-1)
	}
	for i := range field {
		c := &field[i]
		c.score = (s.style.trust + s.style.caution*noise) * c.prior
		for _, result := range c.results {
			c.score += float64(result) / weight
		}
	}
	slices.SortStableFunc(field, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	leader := field[0]
	bar := leader.score + negligible/math.Sqrt(float64(s.budget))
	rivals := slices.DeleteFunc(field[1:], func(c candidate) bool {
		return !(c.score+hope*spread(c.results, leader.results)/math.Sqrt(weight) > bar)
	})
	return field[:1+len(rivals)]
}

// spread is the standard deviation of the difference between two candidates' results in the same world.
func spread(a, b []float32) float64 {
	var sum, squares float64
	for i := range a {
		diff := float64(a[i] - b[i])
		sum, squares = sum+diff, squares+diff*diff
	}
	n := float64(len(a))
	return math.Sqrt(max(squares-sum*sum/n, 0) / max(n-1, 1))
}
