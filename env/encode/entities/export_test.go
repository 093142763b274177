package entities

import "github.com/skirmish/skirmish/rules"

// EncodeAfresh is Encode with a scene that it has first made forget everything.
func (e *Encoder) EncodeAfresh(s *Scene, v *rules.View, obs []int8, menu []rules.Action) {
	*s = Scene{}
	s.encode(v, e, obs, menu, nil)
}
