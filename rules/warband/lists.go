package warband

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/draft"
)

// Age is how far into a campaign a random warband is.
type Age int

// The ages. A fresh warband is a legal starting one.
const (
	Fresh Age = iota
	Seasoned
	Veteran
)

// Rulebook is the group of lists that holds Mordheim's eight warbands.
const Rulebook = ""

// NewPool returns the warriors of a group of stock lists at some age, weighed by worth. Make it once.
func NewPool(group string, age Age, worth func(*rules.Card) int) *draft.Pool {
	return draft.NewPool(recruited[age]()[group], stockForces(), func(unit []*rules.Card) int { return worth(unit[0]) })
}

// Deal adds a random warband for each seat, in reserve and in seat order. Each one's first warrior is its leader.
func (g *Game) Deal(dealer *draft.Dealer) {
	var forces [rules.MaxSeats]draft.Force
	dealer.Deal(&g.Dice, forces[:g.Seats])
	for seat := range g.Seats {
		for group := range forces[seat].Groups() {
			unit, count := forces[seat].Group(group)
			for range count {
				g.Add(unit[0], rules.Seat(seat)).Unit = rules.ID(group)
			}
		}
	}
}

// Leader returns the warrior who began the game as a seat's leader.
func (g *Game) Leader(seat rules.Seat) *rules.Model {
	return &g.Models[slices.IndexFunc(g.Models, func(m rules.Model) bool { return m.Seat == seat && m.Is(rules.Leader) })]
}

// listBook is lists.yaml, whose comments explain it.
type listBook struct {
	Races    []race   `yaml:"races"`
	Heroes   advances `yaml:"heroes"`
	Henchmen advances `yaml:"henchmen"`
	Ages     []struct {
		Hero     means `yaml:"hero"`
		Henchman means `yaml:"henchman"`
		Injured  int   `yaml:"injured"`
	} `yaml:"ages"`
	Injuries       []string    `yaml:"injuries"`
	EquipmentLists []equipment `yaml:"equipment"`
	NoSpare        []string    `yaml:"no_spare"`
	Braces         []string    `yaml:"braces"`
	Shields        []string    `yaml:"shields"`
	Helmets        []string    `yaml:"helmets"`
	RareArmour     []string    `yaml:"rare_armour"`
	Materials      []string    `yaml:"materials"`
	TradingPost    []string    `yaml:"trading_post"`
	Limits         []limit     `yaml:"limits"`
	Warbands       []struct {
		Name        string   `yaml:"name"`
		Book        Book     `yaml:"game"`
		Group       string   `yaml:"group"`
		Most        int      `yaml:"most"`
		Wealth      int      `yaml:"wealth"`
		Hires       []hire   `yaml:"hires"`
		HiredSwords []string `yaml:"hired_swords"`
	} `yaml:"warbands"`
	HiredSwords []hire `yaml:"hired_swords"`
}

type race struct {
	Name    string `yaml:"name"`
	Highest [9]int `yaml:"highest"`
}

type limit struct {
	Of      []string `yaml:"of"`
	With    []string `yaml:"with"`
	Without []string `yaml:"without"`
}

type advances struct {
	Due   []int      `yaml:"due"`
	Chart [][]string `yaml:"chart"`
}

type means struct {
	Experience int `yaml:"experience"`
	Purse      int `yaml:"purse"`
}

type equipment struct {
	Name     string         `yaml:"name"`
	Melee    []string       `yaml:"melee"`
	Spare    []string       `yaml:"spare"`
	Missiles []string       `yaml:"missiles"`
	Armour   []string       `yaml:"armour"`
	Items    []string       `yaml:"items"`
	Prices   map[string]int `yaml:"prices"`
}

type hire struct {
	rules.Warrior `yaml:",inline"`
	Most          int      `yaml:"most"`
	Odds          int      `yaml:"odds"`
	Race          string   `yaml:"race"`
	Equipment     string   `yaml:"equipment"`
	Shooter       bool     `yaml:"shooter"`
	Unarmoured    bool     `yaml:"unarmoured"`
	Learns        []string `yaml:"learns"`
	Lore          string   `yaml:"lore"`
	Known         int      `yaml:"known"`
	Mutations     [2]int   `yaml:"mutations"`
}

var stockLists = sync.OnceValue(func() *listBook {
	b := new(listBook)
	return must(b, configs.Stock("warband/lists.yaml", b))
})

var stockForces = sync.OnceValue(func() []rules.Force { return Armoury().Presets })

// recruited holds each age's lists, by group. All scenarios share their cards.
var recruited = func() (all [Veteran + 1]func() map[string][]draft.List) {
	for age := range all {
		all[age] = sync.OnceValue(func() map[string][]draft.List { return stockLists().recruit(Age(age)) })
	}
	return all
}()

const (
	// leastWarriors is the size of the smallest legal warband, and groupSize that of the largest henchman group.
	leastWarriors, groupSize = 3, 5
	// So many warriors are rolled up for each place in a list. More would slow the loading of a scenario.
	heroVariants, henchmanVariants, hiredVariants = 16, 10, 3
	// A slot comes up against the others at these odds. Players take most heroes, and few hired swords.
	heroOdds, henchmanOdds, hiredOdds = 12, 12, 1
)

func (b *listBook) recruit(age Age) map[string][]draft.List {
	r := newRecruiter(b, age, dice.Seeded(uint64(age)))
	groups := map[string][]draft.List{}
	for _, w := range b.Warbands {
		if w.Book != Mordheim && age != Fresh { // only Mordheim has campaigns
			continue
		}
		list := draft.List{Name: w.Name, Least: leastWarriors, Most: w.Most, Wealth: w.Wealth}
		r.join(w.Hires, w.Book)
		for i, h := range w.Hires {
			slot := draft.Slot{Units: r.units(h, w.Book), Most: cmp.Or(h.Most, w.Most), Group: groupSize, Odds: cmp.Or(h.Odds, henchmanOdds)}
			if i == 0 {
				slot.Least, slot.Most, slot.Group, slot.Odds = 1, 1, 1, 0
			} else if slot.Units[0].Cards[0].Is(rules.Hero) {
				slot.Group, slot.Odds = 1, cmp.Or(h.Odds, heroOdds*h.Most)
			}
			list.Slots = append(list.Slots, slot)
		}
		for _, name := range w.HiredSwords {
			h := b.HiredSwords[slices.IndexFunc(b.HiredSwords, func(h hire) bool { return h.Type == name })]
			list.Slots = append(list.Slots, draft.Slot{Units: r.units(h, w.Book), Most: 1, Group: 1, Odds: hiredOdds, Extra: true})
		}
		groups[w.Group] = append(groups[w.Group], list)
	}
	return groups
}
