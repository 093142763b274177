package env

import (
	"maps"
	"math"
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// MaxGames is the most games in a batch.
const MaxGames = 65536

// Autoreset says when a batch starts a finished game's next episode. The modes are Gymnasium's.
type Autoreset uint8

const (
	// SameStep starts it in the step that ends the game. The last observation is in [Step.Final].
	SameStep Autoreset = iota
	// NextStep starts it in the following step, whatever action that gives the game.
	NextStep
	// NoAutoreset leaves the game finished until it is reset.
	NoAutoreset
)

// Options set up a batch. The zero value is the default for each.
type Options struct {
	// Opponents gives seats, by name, to agents that move within the caller's step. One seat must stay the caller's.
	Opponents map[string]Agent
	// Spectate lets opponents have every seat, so that a reset plays whole games and none is passed over. It needs
	// NoAutoreset.
	Spectate  bool
	Autoreset Autoreset
	// MaxSteps truncates an episode after so many of the caller's decisions. 0 is no limit.
	MaxSteps int
	// HoldOnIllegal plays action 0 for an illegal action, and reports it in [Step.Illegal], rather than refuse the step.
	HoldOnIllegal bool
	// Record keeps every game's actions and events. It allocates.
	Record bool
	// ForgetFinished leaves out [Final.Recording], so that a recording is freed as soon as its slot starts a new game.
	ForgetFinished bool
	// Afford, if not nil, is given [Batch.RecordedBytes] whenever that grows, by one goroutine at a time. Its error fails
	// the call midway, which [Batch.Try] can undo.
	Afford func(bytes int) error
	// Outcomes fills in the words, turns and details of [Final.Outcome]. It allocates whenever a game ends.
	Outcomes bool
	// AllObs and FullObs fill the Step's tensors of those names.
	AllObs, FullObs bool
	// Shaping adds Shaping * (Discount * Potential(after) - Potential(before)) to each seat's reward, from that seat's
	// own view. The potential counts as 0 before an episode's first step and once the game is over.
	Shaping float32
	// Discount is the learner's gamma, which only shaping needs. 0 stands for 1.
	Discount float32
	// Workers is how many goroutines share a call. 0 stands for GOMAXPROCS.
	Workers int
}

func (o *Options) check() error {
	switch {
	case o.Autoreset > NoAutoreset:
		return invalid("%d is not an autoreset mode", o.Autoreset)
	case o.Spectate && o.Autoreset != NoAutoreset:
		return invalid("a spectator's games would never stop, so autoreset must be off")
	case o.MaxSteps < 0:
		return invalid("the step limit is %d, want 0 (none) or more", o.MaxSteps)
	case o.Workers < 0:
		return invalid("the worker count is %d, want 0 (all cores) or more", o.Workers)
	case !(o.Shaping >= 0 && o.Shaping <= math.MaxFloat32):
		return invalid("the shaping weight is %v, want 0 (none) or more", o.Shaping)
	case !(o.Discount >= 0 && o.Discount <= 1):
		return invalid("the discount is %v, want 0 to 1", o.Discount)
	}
	return nil
}

// seating holds an agent for each seat, or nil.
type seating [rules.MaxSeats]Agent

func (s *Scenario) seatAgents(agents map[string]Agent) (seated seating, err error) {
	for _, name := range slices.Sorted(maps.Keys(agents)) {
		seat, err := s.spec.Seat(name)
		if err != nil {
			return seated, err
		}
		if agents[name] == nil {
			return seated, invalid("the agent for %s is nil", name)
		}
		seated[seat] = agents[name]
	}
	return seated, nil
}

func (s *Scenario) seatOpponents(opponents map[string]Agent, spectate bool) (seating, error) {
	seated, err := s.seatAgents(opponents)
	if err == nil && !spectate && len(opponents) == len(s.spec.Seats) {
		err = invalid("every seat has an opponent; leave one for the caller")
	}
	return seated, err
}
