package policy_test

import (
	"math"
	"testing"
)

func TestLogitsGiveTheOddsOfEachLegalAction(t *testing.T) {
	s := duel()
	spec, p := s.Spec(), untrained(s.Spec())
	agent, logits := seat(t, p, s), make([]float32, spec.Actions)
	for _, d := range openings(s, 10) {
		agent.Logits(d.Seat(), d.Obs(), logits)
		chances, _ := reference(p.Roles[spec.Roles[d.Seat()]], d)
		for a, legal := range d.Mask() {
			if got, want := float64(logits[a]-logits[0]), math.Log(chances[a]/chances[0]); legal != 0 && !(math.Abs(got-want) < 1e-4) {
				t.Errorf("action %d leads action 0 by %g, want %g", a, got, want)
			}
		}
	}
}
