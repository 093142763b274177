package env_test

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/ratrace"
)

// ratRaceInvariant accounts for every rat, and checks that combat means contact and that nobody comes back but by a spell.
func ratRaceInvariant(before, after *rules.View, _ rules.Action, events []rules.Event) error {
	conjured := slices.ContainsFunc(events, func(e rules.Event) bool { return e.Type == "cast" || e.Type == "summon" })
	var held [rules.MaxSeats]int16
	left := 0
	for _, rat := range ratrace.Rats(after) {
		if rat.Status != rules.Escaped {
			left++
		}
		if rat.Holder == rules.None {
			if !rat.OnTable() && rat.Status != rules.Fallen {
				return fmt.Errorf("rat %d is %v, and nobody has it", rat.ID, rat.Status)
			}
			continue
		}
		carrier := &after.Models[rat.Holder]
		gone := carrier.Status == rules.Escaped || carrier.Status == rules.Fled
		if carrier.Is(rules.Animal) || (rat.Status == rules.Carried) != carrier.OnTable() || (rat.Status == rules.Escaped) != gone {
			return fmt.Errorf("rat %d is %v with %s, who is %v", rat.ID, rat.Status, carrier.Name, carrier.Status)
		}
		held[carrier.Seat]++
	}
	if held != after.Score || left == 0 && after.Phase != rules.Over {
		return fmt.Errorf("the score is %v in phase %v, but the warbands hold %v and %d rats are left", after.Score, after.Phase, held, left)
	}
	for i := range after.Models {
		was, m := &before.Models[i], &after.Models[i]
		switch {
		case !was.OnTable() && was.Status != rules.Reserve && m.OnTable() && !conjured, was.Status == rules.Escaped && *was != *m:
			return fmt.Errorf("model %d was %v, and is now %v", i, was.Status, m.Status)
		case m.Status == rules.Escaped && m.Seat != rules.Nobody && ratrace.Carried(after, m) == 0:
			return fmt.Errorf("model %d left the table with no rat", i)
		case m.OnTable() && m.Has(rules.Engaged) != touchesEnemy(after, m):
			return fmt.Errorf("model %d is in conditions %v, but touches an enemy: %t", i, m.Conditions, touchesEnemy(after, m))
		}
	}
	return nil
}

func touchesEnemy(v *rules.View, m *rules.Model) bool {
	for i := range v.Models {
		if o := &v.Models[i]; m.Opposes(o) && m.Touches(o) {
			return true
		}
	}
	return false
}
