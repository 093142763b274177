package dice_test

import (
	"fmt"

	"github.com/skirmish/skirmish/rules/dice"
)

// A test of a rule gives a board loaded dice, and then checks that all were rolled.
func ExampleLoaded() {
	d := dice.Loaded(6, 1)
	fmt.Println(d.D6(), d.D6(), d.Left())
	// Output: 6 1 0
}
