package env

import "github.com/skirmish/skirmish/rules"

// pointWorth is what a point of score adds to a seat's standing, where a whole unharmed force is worth 1.
const pointWorth = 0.25

// Potential rates a position from -1 to 1 for the seat that views it: its standing less the mean of its rivals'.
// A standing is the share of a force's wounds that is left, plus a quarter for each point of score. A model that the
// seat cannot see counts as unharmed, so the potential tells no secret.
func Potential(v *rules.View) float32 {
	var left, whole [rules.MaxSeats]int
	for i := range v.Models {
		m := &v.Models[i]
		if m.Seat < 0 || m.Status == rules.Absent || m.Is(rules.Token) {
			continue
		}
		wounds := max(int(m.W), 1) // vehicles have none
		whole[m.Seat] += wounds
		if m.Status != rules.OutOfAction && m.Status != rules.Fled {
			left[m.Seat] += max(int(m.Wounds), 1)
		}
	}
	var lead float32
	for seat := range v.Seats {
		standing := float32(left[seat])/float32(max(whole[seat], 1)) + pointWorth*float32(v.Score[seat])
		if rules.Seat(seat) == v.Seat {
			lead += standing
		} else {
			lead -= standing / float32(v.Seats-1)
		}
	}
	return min(max(lead, -1), 1)
}
