package env

// Every program has the shipped scenarios.
import (
	_ "github.com/skirmish/skirmish/env/scenario/assassin"
	_ "github.com/skirmish/skirmish/env/scenario/assassination"
	_ "github.com/skirmish/skirmish/env/scenario/ratrace"
	_ "github.com/skirmish/skirmish/env/scenario/snatch"
)
