package assassin

import "github.com/skirmish/skirmish/rules/internal/rulestest"

var defaults = rulestest.Ship[Config](Name, Defaults)
