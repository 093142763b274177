package env

import (
	"context"
	"iter"

	"github.com/skirmish/skirmish/rules"
)

// setup is what an episode is played with. Games that share one are handed to their agents together.
type setup struct {
	scenario  *Scenario
	opponents seating
	names     []string
}

func newSetup(s *Scenario, opponents seating) *setup {
	names := make([]string, len(s.spec.Seats))
	for seat := range names {
		names[seat] = nameOf(opponents[seat])
	}
	return &setup{s, opponents, names}
}

// Configure changes the scenario and opponents of the games listed in only, or of all if only is nil, from each one's
// next episode on. A nil scenario or a nil map keeps what the game has; an empty map removes its opponents. The
// batch keeps its encoding, and the number of seats cannot change.
func (b *Batch) Configure(only []int, s *Scenario, opponents map[string]Agent) error {
	successors, err := b.successors(only, s, opponents)
	if err != nil {
		return err
	}
	n, _ := b.count(only)
	for k := range n {
		g := b.pick(only, k)
		if g.next = successors[g.next]; g.stage != playing && g.stage != starting {
			g.setup = g.next
		}
	}
	return nil
}

// Rehearse tries out the arguments of [Batch.Configure] in a game apart, and changes nothing. It fails if the opponents
// would leave the caller no decision, which a later step could find out only midway.
func (b *Batch) Rehearse(ctx context.Context, only []int, s *Scenario, opponents map[string]Agent) error {
	successors, err := b.successors(only, s, opponents)
	if err != nil {
		return err
	}
	for _, next := range successors {
		apart, err := NewBatch(next.scenario, 1, Options{Spectate: b.options.Spectate, Autoreset: NoAutoreset})
		if err != nil {
			return err
		}
		apart.games[0].next = next
		if _, err := apart.Reset(ctx, 0); err != nil {
			return err
		}
	}
	return nil
}

// successors maps each setup that the listed games would play next to the one that replaces it.
func (b *Batch) successors(only []int, s *Scenario, opponents map[string]Agent) (map[*setup]*setup, error) {
	n, err := b.count(only)
	if err != nil {
		return nil, err
	}
	if s != nil {
		if s, err = b.scenario.admit(s); err != nil {
			return nil, err
		}
	}
	seated, err := b.scenario.seatOpponents(opponents, b.options.Spectate)
	if err != nil {
		return nil, err
	}
	successors := map[*setup]*setup{}
	for k := range n {
		old := b.pick(only, k).next
		if successors[old] != nil {
			continue
		}
		next := *old
		if s != nil {
			next.scenario = s
		}
		if opponents != nil {
			next.opponents = seated
		}
		successors[old] = newSetup(next.scenario, next.opponents)
	}
	return successors, nil
}

// setups yields, at least once, the setup of each game under way and of each next episode.
func (b *Batch) setups(yield func(*setup) bool) {
	var last [2]*setup
	for i := range b.games {
		for k, s := range [2]*setup{b.games[i].setup, b.games[i].next} {
			if s != last[k] && !yield(s) {
				return
			}
			last[k] = s
		}
	}
}

// Opponents yields, at least once, each agent that has a seat in a game under way or in a next episode, and nil for
// each seat that the caller has in one.
func (b *Batch) Opponents() iter.Seq2[rules.Seat, Agent] {
	return func(yield func(rules.Seat, Agent) bool) {
		for s := range b.setups {
			for seat, agent := range s.opponents[:len(s.names)] {
				if !yield(rules.Seat(seat), agent) {
					return
				}
			}
		}
	}
}

// Scenarios counts the scenarios that the batch keeps in memory: its own, and those configured or cloned into it.
func (b *Batch) Scenarios() int {
	kept, last := map[*Scenario]bool{b.scenario: true}, b.scenario
	for s := range b.setups {
		kept[s.scenario] = true
	}
	for i := range b.games {
		if s := b.games[i].scenario; s != nil && s != last {
			kept[s], last = true, s
		}
	}
	return len(kept)
}
