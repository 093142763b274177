// Package mask says which actions of a menu are legal.
package mask

import "github.com/skirmish/skirmish/rules"

// lanes is how many actions the kernel takes at once, and the fewest that it can be given.
const lanes = 8

// Fill sets each byte of mask to 1 where the menu has an action, and to 0 where it has the zero Action.
func Fill(mask []uint8, menu []rules.Action) {
	mask = mask[:len(menu)]
	if vectors && len(menu) >= lanes {
		fillEights(&mask[0], &menu[0], len(menu))
		return
	}
	for i := range menu {
		mask[i] = min(uint8(menu[i].Kind), 1)
	}
}
