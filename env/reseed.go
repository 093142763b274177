package env

import "github.com/skirmish/skirmish/rules"

// Reseed is a point of a recorded game at which it was given fresh dice.
type Reseed struct {
	// After counts the actions that came before it.
	After int
	Seed  uint64
	// TakeBack is set if a player took back a move that he had seen the result of.
	TakeBack bool
}

// Reseed draws the coming dice and the agents' luck afresh from seed. Unlike [Env.Resample] it keeps every secret as it
// is, so a recording can note it and go on. It is told to all seats by the event take_back, or else fresh_dice.
func (e *Env) Reseed(seed uint64, takeBack bool) {
	if h := e.history; h != nil {
		if len(h.reseeds) == 0 {
			h.firstSeed = e.seed
		}
		h.reseeds = append(h.reseeds, Reseed{len(h.actions), seed, takeBack})
		event := rules.Event{
			Type: "fresh_dice", Text: "play goes on from here with fresh dice",
			Audience: rules.Everyone, Turn: e.ownView().Turn, Model: rules.None, Target: rules.None,
		}
		if takeBack {
			event.Type, event.Text = "take_back", "a move is taken back, and the dice are fresh"
		}
		h.log.Events = append(h.log.Events, event)
	}
	e.game.Resample(rules.Referee, seed)
	e.seed = seed
	e.changed()
}

// Reenact plays a recording's actions on e, which must be at the start of that game, with fresh dice wherever it had
// them. It calls visit before each action and after the last, with how many have been played. An error from either
// stops it. Reseeds that lie past the actions are left out.
func (e *Env) Reenact(actions []rules.Action, reseeds []Reseed, visit func(played int) error) error {
	for played := 0; ; played++ {
		for ; len(reseeds) > 0 && reseeds[0].After == played; reseeds = reseeds[1:] {
			e.Reseed(reseeds[0].Seed, reseeds[0].TakeBack)
		}
		if err := visit(played); err != nil || played == len(actions) {
			return err
		}
		if err := e.Play(actions[played]); err != nil {
			return err
		}
	}
}
