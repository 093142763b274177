package snatch

import "github.com/skirmish/skirmish/rules/internal/rulestest"

func init() { rulestest.Ship[Config](Name, Defaults) }
