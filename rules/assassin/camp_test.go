package assassin

import (
	"strings"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestTheCampIsPitchedAsPublished(t *testing.T) {
	c := defaults()
	layouts := map[table.Table]bool{}
	for seed := range uint64(60) {
		c.Tents = 4 + int(seed%9)
		n := start(t, c, seed)
		layouts[n.Table] = true
		var list tentList
		tents := list.of(&n.Table)
		n.check("the General's tent is in the very centre", n.tent(tents[0]).Centre() == at(12, 12) && len(tents) == 1+c.Tents)
		for i, a := range tents {
			clearing := n.Table.Bounds().Grow(-7 * table.Inch)
			n.check("no tent is within 7 inches of an edge", clearing.Holds(n.tent(a).Min) && clearing.Holds(n.tent(a).Max))
			for _, b := range tents[:i] {
				n.check("a base fits between any two tents", !n.tent(a).Grow(table.Inch).Overlaps(n.tent(b)))
			}
		}
		for _, p := range []table.Point{at(2, 12), at(22, 12), at(12, 2), at(12, 22), at(0, 0)} {
			n.check("forest rings the table", n.Table.At(p) == table.Cover|table.Difficult)
		}
	}
	if len(layouts) != 60 {
		t.Errorf("60 seeds gave %d tables", len(layouts))
	}
}

func TestTheDefenderPostsTwoSentriesThenTheAssassinComesInAndGoesFirst(t *testing.T) {
	n := start(t, defaults(), 1)
	for _, p := range []table.Point{at(1, 12), at(12, 9.7)} {
		n.check("either kind of troop may stand watch", n.ToAct() == Defender && len(n.Decision.Options) == 2)
		id := n.Decision.Options[1].Target
		n.aim(rules.Choose, id)
		n.act(rules.Place, rules.None, p)
		n.check("he stands where he was put", n.Models[id].At == p && n.Models[id].Has(Sentry))
	}
	n.check("each faces at random", len(n.rolls(rules.Scatter)) == 2)
	inTent := map[rules.ID]int{}
	for _, m := range n.Models {
		if m.Status == rules.Asleep {
			inTent[m.Bed]++
		}
	}
	n.check("the General sleeps alone", inTent[n.general().Bed] == 1)
	for _, sleepers := range inTent {
		n.check("ten sleep evenly in six tents", len(inTent) == 7 && sleepers <= 2)
	}
	err := n.Apply(rules.Action{Kind: rules.Place, Target: rules.None, To: at(4, 12)}, nil)
	n.check("the Assassin must start at an edge", n.ToAct() == Attacker && err != nil)
	n.act(rules.Place, rules.None, at(23.5, 12))
	n.check("he goes first, alone", n.Turn == 1 && n.Decision.Actor == n.assassinID && n.count(rules.Reserve) == 2)
}

func TestACampThatCannotBeSetUpIsRefused(t *testing.T) {
	for want, change := range map[string]func(*Config){
		"tents: 10 troops cannot sleep in 3 tents":  func(c *Config) { c.Tents = 3 },
		"13 sentries cannot be found among 12":      func(c *Config) { c.Sentries = 13 },
		"no room for the camp":                      func(c *Config) { c.Table.Width = 20 * table.Inch },
		"must include a piece of kind tent":         func(c *Config) { c.Table.Pieces = []rules.Piece{piece("wall", 5, 5, 1, 1)} },
		"there must be two":                         func(c *Config) { c.Forces = c.Forces[:1] },
		"turn_limit: 0 is not from 1":               func(c *Config) { c.TurnLimit = 0 },
		"stands in terrain that blocks movement":    func(c *Config) { *c = posed(spotAt(12, 12), spotAt(2, 2)) },
		"is not wholly on the":                      func(c *Config) { *c = posed(spotAt(24, 12), spotAt(2, 2)) },
		"too close to another model":                func(c *Config) { *c = posed(spotAt(2, 3), spotAt(2, 2)) },
		"a troop with a starting position is a sen": func(c *Config) { *c = byTheTents(); c.Sentries, c.Forces[1].Warriors[2].Count = 0, nil },
		"the General starts in his tent":            func(c *Config) { *c = byTheTents(); c.Forces[1].Warriors[0].At = []rules.Spot{*spotAt(3, 3)} },
		"only the Assassin starts on the table":     func(c *Config) { *c = byTheTents(); c.Forces[0].Warriors[1].At = []rules.Spot{*spotAt(3, 3)} },
		"there is no room for 7 models": func(c *Config) {
			*c = byTheTents()
			c.Table.Pieces = append(c.Table.Pieces, piece("building", 12, 12, 24, 24))
		},
	} {
		c := defaults()
		change(&c)
		if _, err := New(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
