package warband

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/rules"
)

// Describe says in words what an ability does, beyond a weapon's range and Strength and an armour's save.
func Describe(b *rules.Ability) (notes []string) {
	note := func(shown bool, format string, args ...any) {
		if shown {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	or := func(names []string) string { return strings.Join(names, " or ") }
	note(b.Needs != "", "no effect without %s", strings.Replace(b.Needs, "campaign", "a campaign", 1))
	note(b.Target != "" && b.Range == 0, "on %s", b.Target)
	note(b.Target != "" && b.Range != 0, "on %s within %v", b.Target, b.Range)
	note(b.Hits != "", "hits %s", b.Hits)
	note(b.Kind != "melee" && b.Kind != "missile" && b.Strength+b.Bonus != 0, "at S%s", map[bool]string{true: "+"}[b.Strength == 0]+strconv.Itoa(b.Strength+b.Bonus))
	note(b.Grip != "", "grip %s", b.Grip)
	note(b.Once, "once")
	note(b.Heavy, "heavy")
	note(b.Shared, "shared")
	note(len(b.Only) > 0, "only %s", or(b.Only))
	note(len(b.Unless) > 0, "unless %s", or(b.Unless))
	notes = slices.Concat(notes, b.Traits, b.Grants)
	for _, key := range statNames {
		note(b.Profile[key] != 0, "%s %+d", strings.ToUpper(key), b.Profile[key])
	}
	for _, e := range b.Effects {
		before := len(notes)
		note(e.Reroll, "reroll")
		note(e.Double, "double")
		note(e.Ignore, "ignore")
		note(e.Theirs, "their")
		note(true, "%s", e.Moment)
		note(e.Add != 0, "%+d", e.Add)
		note(e.Set != 0, "= %d", e.Set)
		note(len(e.In) > 0, "in %s", or(e.In))
		note(len(e.With) > 0, "with %s", or(e.With))
		note(len(e.When) > 0, "when %s", strings.Join(e.When, " and "))
		note(len(e.Foe) > 0, "against %s", or(e.Foe))
		notes = append(notes[:before], strings.Join(notes[before:], " "))
	}
	note(b.Until != "", "until %s", b.Until)
	if i := slices.IndexFunc(hooks[:], func(h hookRule) bool { return h.name == b.Hook }); i > 0 {
		note(true, "%s: %s", b.Hook, hooks[i].words)
	}
	return notes
}
