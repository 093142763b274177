package warband

import (
	"cmp"
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// fallbacks are the weapons that come free, from the best to the worst. Players often list them first, but nobody
// fights with one in place of a weapon that he has paid for.
var fallbacks = []string{handWeapon, "claws", "dagger", "fist"}

const handWeapon = "hand weapon"

// takeUp picks what he fights with: his first weapon, the next that his other hand can hold, and then whatever needs
// no hand, fills a further one, or is fired as a combat opens.
func (c *compiler) takeUp() {
	hands, maimed, shielded := 2, false, c.card.Is(rules.Shield|rules.Buckler)
	var carried, pistols []*ability
	for _, b := range c.active {
		for _, e := range b.effects {
			if e.moment == toHands {
				hands, maimed = hands+int(e.add), maimed || e.add < 0
			}
		}
		if b.Kind == "melee" && b.Grip != "none" {
			carried = append(carried, b)
		} else if b.hook == pointBlank && c.wields == nil {
			pistols = append(pistols, b)
		}
	}
	slices.SortStableFunc(carried, func(a, b *ability) int { return slices.Index(fallbacks, a.Name) - slices.Index(fallbacks, b.Name) })
	take := func(fits func(*ability) bool) *ability {
		i := slices.IndexFunc(carried, fits)
		if i < 0 {
			return nil
		}
		b := carried[i]
		carried = slices.Delete(carried, i, i+1)
		return b
	}
	chosen := func(hand int, b *ability) bool { return c.wields == nil || hand < len(c.wields) && b == c.wields[hand] }
	light := func(b *ability) bool { return b.Grip == "" || b.Grip == "shield" }
	main := cmp.Or(take(func(b *ability) bool { return chosen(0, b) && (hands > 1 || b.Grip != "two_hands") }), c.sidearm)
	c.held = []holding{{ability: main}}
	hands -= 1 + int(one(main.Grip == "two_hands"))
	if hands > 0 && main.Grip != "two_hands" {
		second := main
		if main.Grip != "paired" {
			second = take(func(b *ability) bool { return chosen(1, b) && (light(main) && light(b) || b.Grip == "shield") })
		}
		if second != nil {
			c.held, hands = append(c.held, holding{ability: second}), hands-1
		} else if !shielded && !maimed {
			hands-- // the hand is empty, and no tail need fill in for it
		}
	}
	for _, h := range c.held {
		c.card.Melee = append(c.card.Melee, weaponOf(h.ability))
	}
	inHand := len(c.held)
	extra := func(b *ability, opening bool) {
		if i := slices.IndexFunc(c.held[inHand:], func(h holding) bool { return h.ability == b }); i >= 0 {
			c.held[inHand+i].attacks = min(c.held[inHand+i].attacks+1, maxStat)
		} else {
			c.held = append(c.held, holding{ability: b, attacks: 1, opening: opening})
		}
	}
	c.handFree = hands > 0 && shielded
	for range min(hands-int(one(c.handFree)), maxStat) {
		extra(cmp.Or(take(light), c.sidearm), false)
	}
	for _, b := range c.active {
		if b.Grip == "none" {
			extra(b, false)
		}
	}
	if len(pistols) == 0 || !light(main) || c.handFree {
		return
	}
	extra(pistols[0], true)
	if inHand > 1 {
		c.held[1].displaced = true
	}
	// Two pistols are two attacks, which is no gain to one who has more with his main weapon.
	if len(pistols) > 1 && c.card.A == 1 {
		extra(pistols[1], true)
		c.held[0].displaced = true
	}
}
