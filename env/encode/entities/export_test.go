package entities

import "github.com/skirmish/skirmish/rules"

// Forgetful returns an Encode that remembers nothing of one view when it comes to the next.
func Forgetful() func(e *Encoder, v *rules.View, obs []int8, menu []rules.Action) {
	s := &Scene{odds: newOdds()}
	return func(e *Encoder, v *rules.View, obs []int8, menu []rules.Action) {
		s.profiles.forget()
		s.states.forget()
		s.attacks.forget()
		clear(s.trials[:])
		*s = Scene{odds: odds{profiles: s.profiles, states: s.states, attacks: s.attacks, trials: s.trials}}
		s.encode(v, e, obs, menu, nil)
	}
}
