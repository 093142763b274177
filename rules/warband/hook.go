package warband

import (
	"slices"
	"strings"

	"github.com/skirmish/skirmish/configs"
)

// hook names a rule that fits no vocabulary, and so is written in Go.
type hook uint8

const (
	noHook hook = iota
	// Of a warrior.
	berserk
	blackblood
	finery
	herbs
	leap
	luck
	oldWound
	relic
	spines
	// Of a missile weapon.
	blast
	hurled
	pointBlank
	snapShot
	snare
	stealthy
	// Of a spell.
	aimed
	curse
	doom
	drain
	fly
	gamble
	heal
	hunger
	lure
	pounce
	raise
	recoil
	repel
	splash
	spur
	summon
	terrify
	torment
	hookCount
)

// hookRule says what a hook goes with: the kinds of ability or, for a spell, the targets and what else it must have.
type hookRule struct{ name, fits, needs, words string }

const (
	ofBearer = "skill item armour"
	ofEnemy  = "enemy closest_enemy first_in_line"
)

var hooks = [hookCount]hookRule{
	berserk:    {"berserk", ofBearer, "", "must charge"},
	blackblood: {"blackblood", ofBearer, "", "each wound lost in melee hits all in contact at S3"},
	finery:     {"finery", ofBearer, "", "re-rolls the first failed rout test"},
	herbs:      {"herbs", ofBearer, "", "regains all wounds once, when unengaged"},
	leap:       {"leap", ofBearer, "", `adds D6" to each turn's move`},
	luck:       {"luck", ofBearer, "", "re-rolls an opening miss once"},
	oldWound:   {"old_wound", ofBearer, "", "misses a pitched battle on a 1"},
	relic:      {"relic", ofBearer, "", "passes the first Leadership test"},
	spines:     {"spines", ofBearer, "", "hits all in contact at S1 as each combat phase opens"},

	blast:      {"blast", "missile", "", `hits everyone on a line 1" wide`},
	hurled:     {"hurled", "missile", "", "range is times the thrower's Strength"},
	pointBlank: {"point_blank", "missile", "", "strikes in a combat's first round"},
	snapShot:   {"snap_shot", "missile", "", "shoots at -2 before a combat's first blows"},
	snare:      {"snare", "missile", "", "a failed Strength test costs the victim his next turn"},
	stealthy:   {"stealthy", "missile", "", "stays hidden unless the target passes an Initiative test"},

	aimed:   {"aimed", ofEnemy, "hits", "each hit is rolled for on BS; not from a combat"},
	curse:   {"curse", ofEnemy, "", "the victim re-rolls hits and armour saves until his next turn ends"},
	doom:    {"doom", ofEnemy, "", "a failed Strength test brings an injury roll"},
	drain:   {"drain", ofEnemy, "hits", "the caster gains a wound"},
	fly:     {"fly", "self", "", "moves or charges over everything"},
	gamble:  {"gamble", "friend", "until", "on a 1 out of action, and on a 6 +1 to every characteristic"},
	heal:    {"heal", "friend", "", "regains all wounds, and friends in range stand up"},
	hunger:  {"hunger", "self", "until", `adds D3" to the move, and then takes D3 hits at S3 with no save`},
	lure:    {"lure", ofEnemy, "", "the loser on D6 plus Ld does nothing until he passes a Leadership test"},
	pounce:  {"pounce", "self", "", "charges over everything"},
	raise:   {"raise", "friend", "", "one who fell in the last turn comes back"},
	recoil:  {"recoil", ofEnemy, "hits", "the caster takes an injury roll, stunned at worst"},
	repel:   {"repel", "enemies everyone", "hits", "only those who fail a Leadership test are hit, and they flee"},
	splash:  {"splash", ofEnemy, "hits", `all within 2" take a hit at -1 S`},
	spur:    {"spur", "friend", "", "moves or charges as far as a walk"},
	summon:  {"summon", "self", "", "D3 vermin join a pitched battle"},
	terrify: {"terrify", ofEnemy, "", "the victim flees unless he passes a Leadership test"},
	torment: {"torment", ofEnemy, "", "the victim is stunned"},
}

// hookOf checks an ability's hook, and gives its name the proper spelling.
func hookOf(b *ability) (hook, error) {
	if b.Hook == "" {
		return noHook, nil
	}
	i, err := configs.Choose("hook", "hook", b.Hook, namesOf(hooks[1:], func(h hookRule) string { return h.name }))
	if err != nil {
		return noHook, err
	}
	h := hook(i + 1)
	rule, key, have := hooks[h], "kind", b.Kind
	if h >= aimed {
		key, have = "target", b.Target
	}
	b.Hook = rule.name
	switch fits := strings.Fields(rule.fits); {
	case !slices.Contains(fits, have) || h < aimed && b.isCast() && b.Until == "":
		return noHook, configs.Errorf("hook", "%s needs the %s to be %s", rule.name, key, strings.Join(fits, " or "))
	case rule.needs == "hits" && b.Hits == "", rule.needs == "until" && b.Until == "":
		return noHook, configs.Errorf("hook", "%s needs %s too", rule.name, rule.needs)
	}
	return h, nil
}
