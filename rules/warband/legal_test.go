package warband

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/rules"
)

// This file is the rulebook's limits, written out again so that it shares nothing with the lists or the drafter.

// bookWarrior is a row of a warband's table. Most is 0 where there is no limit, and highest "" for one who never advances.
type bookWarrior struct {
	name                   string
	gold, most, experience int
	profile, highest       string
	buys, learns, born     string
}

type bookWarband struct {
	gold, most int
	// warriors has the leader first.
	warriors    []bookWarrior
	hiredSwords string
}

const (
	humanMost, skavenMost = "4 6 6 4 4 3 6 4 9", "6 6 6 4 4 3 7 4 7"

	mercenaryGear   = "dagger,club,axe,sword,morning star,two-handed,spear,halberd,bow,crossbow,pistol,duelling pistol=25,light armour,heavy armour,shield,buckler,helmet"
	marksmanGear    = "dagger,club,axe,sword,bow,long bow,crossbow,pistol,blunderbuss,handgun,hochland long rifle,light armour,shield,helmet"
	possessedGear   = "dagger,club,axe,sword,two-handed,spear,bow=15,short bow=10,light armour,heavy armour,shield,helmet"
	darksoulGear    = "dagger,club,axe,sword,two-handed,flail,light armour,heavy armour,shield,helmet"
	witchHunterGear = "dagger,club,axe,sword,two-handed,crossbow,pistol,crossbow pistol,light armour,heavy armour,shield,buckler,helmet"
	zealotGear      = "dagger,club,axe,sword,two-handed,spear,bow,short bow,light armour,shield,helmet"
	sistersArms     = "dagger,club,sigmarite warhammer,flail,steel whip,two-handed,sling"
	sistersGear     = sistersArms + ",light armour,heavy armour,shield,buckler,helmet"
	heroinesItems   = ",holy tome=120,blessed water=10,holy relic=15"
	undeadGear      = "dagger,club,axe,sword,two-handed,spear,halberd,bow,short bow,light armour,heavy armour,shield,helmet"
	skavenHeroGear  = "dagger,sword,flail,spear,halberd,weeping blades,fighting claws,sling,throwing stars,blowpipe,warplock pistol,light armour,buckler,helmet"
	skavenGear      = "dagger,club,sword,spear,sling,light armour,shield,helmet"

	everyHiredSword = "Pit Fighter,Ogre Bodyguard,Halfling Scout,Warlock,Freelancer,Elf Ranger,Troll Slayer"
)

func bookMercenaries(gold int, s, bs, champion, youngblood, captainsRule string) bookWarband {
	return bookWarband{gold, 15, []bookWarrior{
		{"Captain", 60, 1, 20, "4 4 4 " + s + " 3 1 4 1 8", humanMost, mercenaryGear, "combat,shooting,academic,strength,speed", captainsRule},
		{"Champion", 35, 2, 8, "4 4 3 " + s + " 3 1 3 1 7", humanMost, mercenaryGear, champion, ""},
		{"Youngblood", 15, 2, 0, "4 2 2 3 3 1 3 1 6", humanMost, mercenaryGear, youngblood, ""},
		{"Warrior", 25, 0, 0, "4 3 3 3 3 1 3 1 7", humanMost, mercenaryGear, "", ""},
		{"Marksman", 25, 7, 0, "4 3 " + bs + " 3 3 1 3 1 7", humanMost, marksmanGear, "", ""},
		{"Swordsman", 35, 5, 0, "4 4 3 3 3 1 3 1 7", humanMost, mercenaryGear, "", "swordsman's training"},
	}, everyHiredSword}
}

var bookWarbands = map[string]bookWarband{
	"Reiklanders":   bookMercenaries(500, "3", "4", "combat,shooting,strength", "combat,shooting,speed", "reikland discipline"),
	"Middenheimers": bookMercenaries(500, "4", "3", "combat,strength,speed", "combat,strength,speed", ""),
	"Marienburgers": bookMercenaries(600, "3", "3", "combat,shooting,speed", "combat,shooting,speed", ""),
	"Cult of the Possessed": {500, 15, []bookWarrior{
		{"Magister", 70, 1, 20, "4 4 4 3 3 1 3 1 8", humanMost, possessedGear, "combat,academic,speed,chaos", "possessed,wizard"},
		{"Possessed", 90, 2, 8, "5 4 0 4 4 2 4 2 7", "6 8 0 6 6 4 7 5 10", "", "combat,strength,speed,mutation", "possessed"},
		{"Mutant", 25, 2, 0, "4 3 3 3 3 1 3 1 7", humanMost, possessedGear, "combat,speed,mutation", "possessed"},
		{"Brethren", 25, 0, 0, "4 3 3 3 3 1 3 1 7", humanMost, possessedGear, "", ""},
		{"Darksoul", 35, 5, 0, "4 2 2 4 3 1 3 1 6", humanMost, darksoulGear, "", "possessed,crazed"},
		{"Beastman", 45, 3, 0, "4 4 3 3 4 2 3 1 7", "5 7 6 4 5 4 6 4 9", darksoulGear, "", ""},
	}, "Pit Fighter,Ogre Bodyguard,Warlock"},
	"Witch Hunters": {500, 12, []bookWarrior{
		{"Witch Hunter Captain", 60, 1, 20, "4 4 4 3 3 1 4 1 8", humanMost, witchHunterGear, "combat,shooting,academic,strength,speed", "burn the witch"},
		{"Witch Hunter", 25, 3, 8, "4 3 3 3 3 1 3 1 7", humanMost, witchHunterGear, "combat,shooting,academic,speed", "burn the witch"},
		{"Warrior-Priest", 40, 1, 12, "4 3 3 3 3 1 3 1 8", humanMost, witchHunterGear, "combat,academic,strength,sigmar", "prayers"},
		{"Zealot", 20, 0, 0, "4 2 2 3 3 1 3 1 7", humanMost, zealotGear, "", ""},
		{"Flagellant", 40, 5, 0, "4 3 3 4 4 1 3 1 10", humanMost, "flail,morning star,two-handed", "", "fanatical"},
		{"Warhound", 15, 5, 0, "6 4 0 4 3 1 4 1 5", "", "", "", ""},
	}, "Pit Fighter,Ogre Bodyguard,Halfling Scout,Freelancer,Elf Ranger,Troll Slayer"},
	"Sisters of Sigmar": {500, 15, []bookWarrior{
		{"Matriarch", 70, 1, 20, "4 4 4 3 3 1 4 1 8", humanMost, sistersGear + heroinesItems, "combat,academic,strength,speed,sisters,sigmar", "prayers"},
		{"Sister Superior", 35, 3, 8, "4 4 3 3 3 1 3 1 7", humanMost, sistersGear + heroinesItems, "combat,academic,strength,speed,sisters", ""},
		{"Augur", 25, 1, 0, "4 2 2 3 3 1 3 1 7", humanMost, sistersArms + heroinesItems, "academic,speed,sisters", "blessed sight"},
		{"Sigmarite Sister", 25, 0, 0, "4 3 3 3 3 1 3 1 7", humanMost, sistersGear, "", ""},
		{"Novice", 15, 10, 0, "4 2 2 3 3 1 3 1 6", humanMost, sistersGear, "", ""},
	}, "Pit Fighter,Ogre Bodyguard,Halfling Scout"},
	"Undead": {500, 15, []bookWarrior{
		{"Vampire", 110, 1, 20, "6 4 4 4 4 2 5 2 8", "6 8 6 7 6 4 9 4 10", undeadGear, "combat,academic,strength,speed", "undead,vampire"},
		{"Necromancer", 35, 1, 8, "4 3 3 3 3 1 3 1 7", humanMost, undeadGear, "academic,speed,necromancy", "wizard"},
		{"Dreg", 20, 3, 0, "4 2 2 3 3 1 3 1 7", humanMost, undeadGear, "combat,strength", ""},
		{"Zombie", 15, 0, 0, "4 2 0 3 3 1 1 1 5", "", "", "", "undead"},
		{"Ghoul", 40, 0, 0, "4 2 2 3 4 1 3 2 5", "5 5 2 4 5 3 5 5 7", "", "", ""},
		{"Dire Wolf", 50, 5, 0, "9 3 0 4 3 1 2 1 4", "", "", "", "undead"},
	}, "Ogre Bodyguard,Warlock"},
	"Skaven": {500, 20, []bookWarrior{
		{"Assassin Adept", 60, 1, 20, "6 4 4 4 3 1 5 1 7", skavenMost, skavenHeroGear, "combat,shooting,academic,strength,speed,skaven", "skaven,perfect killer"},
		{"Eshin Sorcerer", 45, 1, 8, "5 3 3 3 3 1 4 1 6", skavenMost, skavenHeroGear, "academic,speed,skaven,horned_rat", "skaven,wizard"},
		{"Black Skaven", 40, 2, 8, "6 4 3 4 3 1 5 1 6", skavenMost, skavenHeroGear, "combat,shooting,strength,speed,skaven", "skaven"},
		{"Night Runner", 20, 2, 0, "6 2 3 3 3 1 4 1 4", skavenMost, skavenGear, "combat,shooting,skaven", "skaven"},
		{"Verminkin", 20, 0, 0, "5 3 3 3 3 1 4 1 5", skavenMost, skavenGear, "", "skaven"},
		{"Giant Rat", 15, 0, 0, "6 2 0 3 3 1 4 1 4", "", "", "", "skaven"},
		{"Rat Ogre", 210, 1, 0, "6 3 3 5 5 3 4 3 4", "", "", "", "skaven,needs a handler"},
	}, "Warlock"},
}

// A hired sword buys nothing: his kit comes with him.
var bookHiredSwords = []bookWarrior{
	{"Pit Fighter", 30, 1, 0, "4 4 3 4 4 1 4 2 7", humanMost, "morning star=0,helmet=0,spiked gauntlet=0", "combat,strength,speed", "hired sword"},
	{"Ogre Bodyguard", 80, 1, 0, "6 3 2 4 4 3 3 2 7", "6 6 5 5 5 5 6 5 9", "light armour=0,sword=0,club=0", "combat,strength", "hired sword"},
	{"Halfling Scout", 15, 1, 0, "4 2 4 2 2 1 4 1 8", "4 5 7 3 3 3 9 4 10", "bow=0,dagger,helmet=0", "shooting,speed", "hired sword"},
	{"Warlock", 30, 1, 0, "4 2 2 3 3 1 4 1 8", humanMost, "club=0", "academic,lesser", "hired sword,wizard"},
	{"Freelancer", 50, 1, 0, "4 4 3 4 3 1 4 1 7", humanMost, "heavy armour=0,shield=0,sword=0", "combat,strength", "hired sword"},
	{"Elf Ranger", 40, 1, 0, "5 4 5 3 3 1 6 1 8", "5 7 7 4 4 3 9 4 10", "elf bow=0,sword=0,elven cloak=0", "shooting,speed,elf", "hired sword,excellent sight"},
	{"Troll Slayer", 25, 1, 0, "3 4 3 3 4 1 2 1 9", "3 7 6 4 5 3 5 4 10", "axe=0", "combat,strength,slayer", "hired sword,deathwish,hard to kill,hard head"},
}

// bookBars names what some may never have.
var bookBars = map[string]string{
	"Vampire":         "battle tongue,crimson shade,mad cap mushrooms,mandrake root,tears of shallaya,blessed water",
	"Magister":        "crimson shade,mad cap mushrooms,mandrake root,tears of shallaya,blessed water",
	"Matriarch":       "sorcery",
	"Warrior-Priest":  "sorcery,battle tongue",
	"Sister Superior": "utter determination,battle tongue",
	"Augur":           "utter determination,battle tongue",
}

func listed(list, name string) bool { return slices.Contains(strings.Split(list, ","), name) }

func numbersIn(text string) (all [9]int) {
	for i, field := range strings.Fields(text) {
		must(fmt.Sscan(field, &all[i]))
	}
	return all
}

// legal holds a warband, as its henchman groups and single warriors, to the rulebook. It returns what they cost.
func legal(kind string, groups [][]*rules.Card, fresh bool) (gold int, err error) {
	book, ok := bookWarbands[kind]
	if !ok {
		return 0, fmt.Errorf("the rulebook has no %s", kind)
	}
	count, size, heroes := map[string]int{}, 0, 0
	for _, group := range groups {
		c := group[0]
		rows, hired := book.warriors, listed(book.hiredSwords, c.Name)
		if hired {
			rows = bookHiredSwords
		} else if size += len(group); c.Is(rules.Hero) {
			heroes += len(group)
		}
		i := slices.IndexFunc(rows, func(w bookWarrior) bool { return w.name == c.Name })
		if i < 0 {
			return 0, fmt.Errorf("%s cannot hire a %s", kind, c.Name)
		}
		if count[c.Name] += len(group); len(group) > 5 || rows[i].most != 0 && count[c.Name] > rows[i].most {
			return 0, fmt.Errorf("%s has too many of %s", kind, c.Name)
		}
		if c.Is(rules.Leader) != (!hired && i == 0) || c.Is(rules.Hero) != (!hired && rows[i].learns != "") {
			return 0, fmt.Errorf("%s is of the wrong rank", c.Name)
		}
		price, err := rows[i].allows(c, hired, fresh)
		if err != nil {
			return 0, fmt.Errorf("%s: %s %v %q %q %q, with %d experience: %w", kind, c.Name, c.Profile, c.Gear, c.Skills, c.Spells, c.Experience, err)
		}
		gold += price * len(group)
	}
	if size < 3 || size > book.most || heroes > 6 || count[book.warriors[0].name] != 1 || fresh && gold > book.gold {
		return 0, fmt.Errorf("%s has %v for %d gold crowns", kind, count, gold)
	}
	return gold, nil
}

func (w bookWarrior) allows(c *rules.Card, hired, fresh bool) (gold int, err error) {
	if c.Experience < w.experience || (fresh || w.highest == "") && c.Experience != w.experience {
		return 0, fmt.Errorf("he starts with %d", w.experience)
	}
	gear, err := w.allowsGear(c, !fresh && c.Is(rules.Hero))
	if err != nil {
		return 0, err
	}
	mutations, advances, err := w.allowsSkills(c, fresh)
	if err != nil {
		return 0, err
	}
	var has []*ability
	for _, name := range c.Gear {
		has = append(has, must(stockData().gear("", name)))
	}
	for _, name := range c.Skills {
		has = append(has, must(stockData().skill("", name)))
	}
	start, highest := numbersIn(w.profile), numbersIn(w.highest)
	for i, n := range []int8{c.M, c.WS, c.BS, c.S, c.T, c.W, c.I, c.A, c.Ld} {
		for _, b := range has {
			if b.Until == "" && b.suits(c) && (b.profile[i] > 0 || n > leastStat(i) || int(n) < start[i]) {
				n -= b.profile[i] // a drug, an injury or a mutation is no advance
			}
		}
		gain := int(n) - start[i]
		if advances += gain; gain < 0 || gain > 0 && int(n) > highest[i] || gain > 1 && w.learns == "" {
			return 0, fmt.Errorf("characteristic %d is out of bounds", i)
		}
	}
	due := []int{2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90}
	if hired || w.learns == "" {
		due = []int{2, 5, 9, 14}
	}
	if due = slices.DeleteFunc(due, func(at int) bool { return at <= w.experience || at > c.Experience }); advances > len(due) {
		return 0, fmt.Errorf("he has %d advances, and has earned %d", advances, len(due))
	}
	if i := slices.IndexFunc(slices.Concat(c.Gear, c.Skills), func(name string) bool { return listed(bookBars[c.Name], name) }); i >= 0 {
		return 0, fmt.Errorf("he is barred from one of: %s", bookBars[c.Name])
	}
	return w.gold + gear + mutations, nil
}

func (w bookWarrior) allowsGear(c *rules.Card, trades bool) (gold int, err error) {
	melee, missiles, freeDagger := 0, map[string]int{}, true
	for _, name := range c.Gear {
		item := must(stockData().gear("", name))
		price, plain := item.Cost, name
		if trades {
			plain = strings.NewReplacer("gromril armour", "heavy armour", "ithilmar armour", "heavy armour", "gromril ", "", "ithilmar ", "").Replace(name)
		}
		if _, rest, own := strings.Cut(","+w.buys, ","+name+"="); own {
			must(fmt.Sscanf(rest, "%d", &price))
		} else if found := item.Kind == "item" || listed("net,blessed water", name); !listed(w.buys, plain) &&
			!strings.Contains(w.buys, ","+plain+"=") && (!found || !trades) && (name != "claws" || w.buys != "") {
			return 0, fmt.Errorf("%s is not on his list", name)
		}
		switch {
		case name == "dagger" && freeDagger:
			price, freeDagger = 0, false
		case item.Kind == "melee":
			melee++
		case item.Kind == "missile" && !listed("net,blessed water", name):
			missiles[name]++
		}
		gold += price
	}
	hammers := strings.Count(fmt.Sprint(c.Gear), "sigmarite warhammer")
	if melee > 2 || len(missiles) > 2 || hammers > 1 && !listed("Matriarch,Sister Superior", c.Name) {
		return 0, fmt.Errorf("he carries too much")
	}
	return gold, nil
}

// allowsSkills returns the price of his mutations, and how many advances his skills and spells took.
func (w bookWarrior) allowsSkills(c *rules.Card, fresh bool) (gold, advances int, err error) {
	for born := range strings.SplitSeq(w.born, ",") {
		if born != "" && !slices.Contains(c.Skills, born) {
			return 0, 0, fmt.Errorf("he lacks %s", born)
		}
	}
	mutations := 0
	for _, name := range c.Skills {
		switch skill := must(stockData().skill("", name)); {
		case listed(w.born, name):
		case !fresh && c.Is(rules.Hero) && (skill.List == "injury" || listed("frenzy,stupidity", name)):
		case !listed(w.learns, skill.List):
			return 0, 0, fmt.Errorf("he cannot learn %s", name)
		case skill.List == "mutation":
			mutations++
			gold += min(mutations, 2) * skill.Cost
		default:
			advances++
		}
	}
	known := 0
	if listed(w.born, "wizard") || listed(w.born, "prayers") {
		known = 1 + strings.Count(w.name, "Warlock")
	}
	// A skill that must be declared is among the spells too.
	spells := slices.DeleteFunc(slices.Clone(c.Spells), func(name string) bool { return slices.Contains(c.Skills, name) })
	for _, name := range spells {
		if !listed(w.learns, must(stockData().spell("", name)).List) {
			return 0, 0, fmt.Errorf("he cannot learn %s", name)
		}
	}
	if len(spells) < known || w.name == "Mutant" && mutations == 0 {
		return 0, 0, fmt.Errorf("he lacks a spell or a mutation")
	}
	return gold, advances + len(spells) - known, nil
}
