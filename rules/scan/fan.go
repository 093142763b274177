package scan

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// longestFan keeps a length times a way within 32 bits.
const longestFan = 1 << (32 - unitBits)

// Fan fills a menu with a move of length d on every heading.
func (f *Frame) Fan(menu *[Headings]rules.Action, k rules.Kind, d table.Dist) {
	if vectors && uint32(d) < longestFan {
		fanOut(menu, f.ways(), f.Origin, d, k)
	} else {
		f.fanEach(menu, k, d)
	}
}

// Steps round towards zero, so turning one by a right angle is exact.
func (f *Frame) fanEach(menu *[Headings]rules.Action, k rules.Kind, d table.Dist) {
	const quarter = Headings / 4
	for h := range quarter {
		step := f.Toward(h, d).Sub(f.Origin)
		left := table.Point{X: -step.Y, Y: step.X}
		menu[h], menu[h+quarter] = going(k, f.Origin.Add(step)), going(k, f.Origin.Add(left))
		menu[h+2*quarter], menu[h+3*quarter] = going(k, f.Origin.Sub(step)), going(k, f.Origin.Sub(left))
	}
}

func going(k rules.Kind, to table.Point) rules.Action {
	return rules.Action{Kind: k, Target: rules.None, To: to}
}
