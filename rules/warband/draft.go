package warband

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
)

const (
	// leastBudget buys any kind of warband its leader and two followers.
	leastBudget = 150
	// poolSize is large enough that a policy cannot learn the warbands by heart.
	poolSize = 768
	// leastWarriors is the size of the smallest legal warband, and groupSize that of the largest henchman group.
	leastWarriors = 3
	groupSize     = 5
)

// Pool is a fixed collection of random legal warbands, in order of rating. Drawing a game's forces from one makes a
// reset free of allocation.
type Pool []*Roster

// NewPool drafts Mercenary, Skaven and Undead warbands in equal numbers, each costing at most budget gold crowns.
// A budget below LeastBudget counts as that. The same budget always gives the same pool, so make it once.
func NewPool(budget int) Pool {
	budget = max(budget, leastBudget)
	d := dice.Seeded(uint64(budget))
	pool := make(Pool, poolSize)
	for i := range pool {
		pool[i] = must(Muster("", lists[i%len(lists)].draft(&d, budget), Mordheim))
	}
	slices.SortStableFunc(pool, func(a, b *Roster) int { return cmp.Compare(a.Rating, b.Rating) })
	return pool
}

// UnusedForces refuses forces that the user listed if they are all to be drawn at random.
func UnusedForces(given configs.Given, random bool, forces []rules.Warband) error {
	return given.Refuse("forces", random && len(forces) > 0, "random_forces draws every warband (take out one or the other, or set forces=[])")
}

// Draw picks a warband. The pool must not be empty.
func (p Pool) Draw(d *dice.Dice) *Roster { return p[d.Below(len(p))] }

// RatedBelow returns the part of the pool whose ratings are lower than the one given. It may be empty.
func (p Pool) RatedBelow(rating int) Pool {
	n, _ := slices.BinarySearchFunc(p, rating, func(r *Roster, rating int) int { return cmp.Compare(r.Rating, rating) })
	return p[:n]
}

// list is what one kind of warband may hire.
type list struct {
	name    string
	largest int
	// hires has the leader first, and last a cheap henchman of whom there may be any number.
	hires []hire
}

// hire is a type of warrior. One entry is drawn from each of its kits. An entry may be empty, or join several
// items with commas.
type hire struct {
	warrior string
	most    int
	kits    [][]string
}

var (
	fineArms     = []string{"sword,dagger", "sword,club", "club,dagger", "sword,buckler", "axe,shield", "halberd", "two-handed", "spear,shield"}
	plainArms    = []string{"", "club,dagger", "club,dagger", "axe,dagger", "club,shield", "spear", "halberd", "two-handed"}
	swords       = []string{"sword,dagger", "sword,buckler", "sword,shield"}
	eshinArms    = []string{"weeping blades", "sword,dagger", "sword,dagger", "sword,buckler", "halberd", "spear,shield"}
	verminArms   = []string{"", "club,dagger", "club,dagger", "spear", "sword,dagger", "club,shield"}
	fineArmour   = []string{"", "", "", "helmet", "light armour", "light armour,helmet", "heavy armour"}
	plainArmour  = []string{"", "", "", "", "", "", "helmet", "light armour"}
	fineMissiles = []string{"", "", "pistol", "bow", "crossbow"}
	bows         = []string{"bow", "bow", "long bow", "crossbow"}
	fewBows      = []string{"", "", "", "short bow", "bow"}
	eshinThrown  = []string{"", "sling", "sling", "throwing stars"}
	slings       = []string{"", "sling"}
)

var lists = []list{
	{"Mercenaries", 15, []hire{
		{"Captain", 1, [][]string{fineArms, fineMissiles, fineArmour}},
		{"Champion", 2, [][]string{fineArms, fineMissiles, plainArmour}},
		{"Youngblood", 2, [][]string{plainArms, fewBows}},
		{"Marksman", 7, [][]string{bows}},
		{"Swordsman", 5, [][]string{swords, plainArmour}},
		{"Warhound", 5, nil},
		{"Warrior", 20, [][]string{plainArms, fewBows, plainArmour}},
	}},
	{"Skaven", 20, []hire{
		{"Assassin Adept", 1, [][]string{eshinArms, eshinThrown, plainArmour}},
		{"Black Skaven", 2, [][]string{eshinArms, eshinThrown, plainArmour}},
		{"Night Runner", 2, [][]string{verminArms, eshinThrown}},
		{"Giant Rat", 7, nil},
		{"Verminkin", 20, [][]string{verminArms, slings}},
	}},
	{"Undead", 15, []hire{
		{"Vampire", 1, [][]string{fineArms, fewBows, fineArmour}},
		{"Necromancer", 1, [][]string{plainArms, fewBows}},
		{"Dreg", 3, [][]string{plainArms, fewBows}},
		{"Ghoul", 20, nil},
		{"Dire Wolf", 5, nil},
		{"Zombie", 20, nil},
	}},
}

// draft hires a leader, and then whoever the dice pick, until the money or the room runs out.
func (l *list) draft(d *dice.Dice, budget int) rules.Warband {
	const tries = 24
	_, cheapest := hire{warrior: l.hires[len(l.hires)-1].warrior}.equip(d)
	w, size, hired := rules.Warband{Name: l.name}, 0, make([]int, len(l.hires))
	enrol := func(pick int, h hire) {
		entry, card := h.equip(d)
		count := 1
		if !card.Is(rules.Hero) {
			count += d.Below(groupSize)
		}
		// Enough must be left to bring the warband up to its least size.
		count = min(count, h.most-hired[pick], l.largest-size)
		for count > 0 && count*card.Cost+max(0, leastWarriors-size-count)*cheapest.Cost > budget {
			count--
		}
		if count > 0 {
			entry.Count = &count
			w.Warriors = append(w.Warriors, entry)
			hired[pick], size, budget = hired[pick]+count, size+count, budget-count*card.Cost
		}
	}
	for size == 0 {
		enrol(0, l.hires[0])
	}
	for range tries {
		if pick := 1 + d.Below(len(l.hires)-1); budget >= cheapest.Cost && size < l.largest {
			enrol(pick, l.hires[pick])
		}
	}
	for last := len(l.hires) - 1; size < leastWarriors; {
		enrol(last, hire{warrior: l.hires[last].warrior, most: 20})
	}
	return w
}

// equip draws gear for one warrior.
func (h hire) equip(d *dice.Dice) (rules.Warrior, *rules.Card) {
	entry := rules.Warrior{Type: h.warrior}
	for _, kit := range h.kits {
		if items := kit[d.Below(len(kit))]; items != "" {
			entry.Gear = append(entry.Gear, strings.Split(items, ",")...)
		}
	}
	return entry, must(newCard(entry, Mordheim))
}
