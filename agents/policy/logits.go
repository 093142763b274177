package policy

import "github.com/skirmish/skirmish/rules"

// Logits sets a logit for every action, legal or not, from one observation. They are zero for a seat whose role the
// policy lacks.
func (a *Agent) Logits(seat rules.Seat, obs []int8, logits []float32) {
	net := a.seats[seat]
	if net == nil {
		clear(logits)
		return
	}
	s := a.borrow()
	defer a.giveBack(s)
	net.load(s.x, 0, obs)
	copy(logits[:net.actions], net.forward(s.x, s.spare, 1).Data)
}
