package env_test

import "github.com/skirmish/skirmish/env/check"

// extraSettings lists, by shipped config, further games that are checked and signed beside its own.
var extraSettings = map[string][][]string{
	"assassin":        {{"random_forces=true"}},
	"assassin-patrol": {{"random_forces=true", "split=test"}},
	"assassination":   {{"random_forces=true"}, {"random_forces=true", "split=test"}},
	"ratrace":         {{"warbands=3"}, {"warbands=4"}, {"warbands=4", "random_forces=true"}, {"random_forces=true", "split=test"}},
	"snatch":          {{"hostage_placement=random"}, {"random_forces=true"}},
}

// invariants holds each scenario's own checks, by its name.
var invariants = map[string]check.Invariant{
	"ratrace":       ratRaceInvariant,
	"assassination": assassinationHolds,
	"snatch":        snatchInvariant,
}
