package env_test

import "github.com/skirmish/skirmish/env/check"

// extraSettings lists, by shipped config, further games that are checked and signed beside its own.
var extraSettings = map[string][][]string{
	"assassination": {{"random_forces=true"}},
	"ratrace":       {{"warbands=3"}, {"warbands=4"}, {"warbands=4", "random_forces=true"}},
	"snatch":        {{"hostage_placement=random"}},
}

// invariants holds each scenario's own checks, by its name.
var invariants = map[string]check.Invariant{
	"ratrace":       ratRaceInvariant,
	"assassination": assassinationHolds,
	"snatch":        snatchInvariant,
}
