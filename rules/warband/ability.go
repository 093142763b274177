package warband

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
)

// ability is anything that a warrior can have: an item of gear, a skill or a spell.
type ability struct {
	rules.Ability `yaml:",inline"`

	// The rest is filled in by check.
	traits, only, unless rules.Trait
	profile              [len(statNames)]int8
	grants               []*ability
	effects              []effect
	hook                 hook
	hits                 handful
	// boons are what a lasting spell may give its target: itself, and for a gamble a greater one too.
	boons []*ability
}

var statNames = [...]string{"m", "ws", "bs", "s", "t", "w", "i", "a", "ld"}

// The traits that say what a warrior is.
var (
	traitNames = (^rules.Trait(0)).Names()
	trait      = func(name string) rules.Trait { return 1 << slices.Index(traitNames, name) }

	wizard, unholy = trait("wizard"), trait("unholy")
	// unclean are the kinds that make their whole warband unholy.
	unclean = trait("undead") | trait("possessed") | trait("skaven")
	// warriorTraits are those that an ability may give or ask about.
	warriorTraits = (rules.Encumbered - 1) | rules.Infiltrator | ^(trait("undead") - 1)
)

func (b *ability) isGear() bool  { return b.Kind != "skill" && !b.isMagic() }
func (b *ability) isMagic() bool { return b.Kind == "spell" || b.Kind == "prayer" }
func (b *ability) isWeapon() bool {
	return b.Kind == "melee" || b.Kind == "missile" || b.Grip == "none"
}

// isCast holds for a spell, and for a skill that must be declared.
func (b *ability) isCast() bool { return b.Target != "" }

// stacks reports whether to have it twice is to have it twice over.
func (b *ability) stacks() bool { return b.isWeapon() || b.List == "mutation" || b.List == "injury" }

// suits reports whether its only and unless let it work on a card.
func (b *ability) suits(c *rules.Card) bool { return (b.only == 0 || c.Is(b.only)) && !c.Is(b.unless) }

// check reads an ability's names. Errors have paths below the ability.
func (a *armoury) check(b *ability) error {
	var faults [6]error
	b.traits, faults[0] = traitsOf("traits", b.Traits)
	b.only, faults[1] = traitsOf("only", b.Only)
	b.unless, faults[2] = traitsOf("unless", b.Unless)
	b.hits, faults[3] = handfulOf(b.Hits)
	b.hook, faults[4] = hookOf(b)
	_, faults[5] = board.SaveRoll("save", b.Save)
	all := append(faults[:], b.misfits()...)
	for _, key := range slices.Sorted(maps.Keys(b.Profile)) {
		i, err := configs.Choose("profile", "characteristic", key, statNames[:])
		if n := b.Profile[key]; err == nil && (n < -maxStat || n > maxStat) {
			err = configs.Errorf("profile."+key, "%d is not from %d to %d", n, -maxStat, maxStat)
		} else if err == nil {
			b.profile[i] = int8(n)
		}
		all = append(all, err)
	}
	b.grants, b.effects, b.boons = nil, nil, nil
	for i, name := range b.Grants {
		path := fmt.Sprintf("grants[%d]", i)
		skill, err := a.skill(path, name)
		if err == nil && len(skill.Grants) > 0 {
			err = configs.Errorf(path, "%s grants skills itself (list those here)", skill.Name)
		}
		all, b.grants = append(all, err), append(b.grants, skill)
	}
	for i, written := range b.Effects {
		e, err := a.effect(b, written)
		all, b.effects = append(all, configs.Under(fmt.Sprintf("effects[%d]", i), err)), append(b.effects, e)
	}
	if b.isCast() && b.Until != "" {
		b.boons = []*ability{b}
	}
	if b.hook == gamble {
		greater := *b
		greater.profile = [...]int8{1, 1, 1, 1, 1, 1, 1, 1, 1}
		b.boons = append(b.boons, &greater)
	}
	return configs.Join(all...)
}

// misfits refuses the settings that an ability lacks, and those that would do nothing for its kind.
func (b *ability) misfits() (faults []error) {
	refuse := func(path string, wrong bool, cause string) {
		if wrong {
			faults = append(faults, configs.Errorf(path, "%s", cause))
		}
	}
	refuse("name", stem(b.Name) == "", "it needs a name")
	if b.Kind == "" {
		return append(faults, configs.Errorf("kind", "it needs a kind: melee, missile, armour, item, skill, spell or prayer"))
	}
	refuse("kind", b.isGear() && (b.Kind != "melee" || b.Grip == "none") && slices.Contains(fallbacks, b.Name), b.Name+" must stay a melee weapon that is held")
	hurts, lasts, missile, material := b.isWeapon() || b.Hits != "", b.Until != "", b.Kind == "missile", b.Kind == "material"
	friendly := b.Target == "self" || b.Target == "friend" || b.Target == "friends"
	gives := len(b.Traits)+len(b.Profile) > 0
	const onlyWeapons = "only a weapon, or a spell with hits, has this"
	refuse("strength", b.Strength != 0 && !hurts, onlyWeapons)
	refuse("bonus", b.Bonus != 0 && !hurts && !material, onlyWeapons)
	refuse("pierce", b.Pierce != 0 && !hurts && !material, onlyWeapons)
	refuse("is", len(b.Is) > 0 && !b.isWeapon(), "only a weapon has this")
	refuse("range", missile && b.Range == 0, "a missile weapon needs a range")
	refuse("range", b.Range == 0 && (b.Target == "friend" || slices.Contains(strings.Fields(ofEnemy), b.Target)), "a spell at one model needs a range")
	refuse("range", b.Range != 0 && !missile && !b.isCast(), "only a missile weapon or a spell has a range")
	refuse("grip", b.Grip != "" && b.Kind != "melee" && (b.Kind != "armour" || b.Grip != "shield") && (b.Kind != "skill" || b.Grip != "none"),
		"a melee weapon takes any grip, armour takes shield, and a skill none")
	refuse("once", b.Once && !missile && !b.isCast(), "only a missile weapon or a spell is used up")
	refuse("only", len(b.Only) > 0 && !missile && !b.isCast(), "only a missile weapon or a spell has targets")
	refuse("unless", len(b.Unless) > 0 && b.Kind == "melee", "a melee weapon works for everyone (give its effects a foe)")
	refuse("save", b.Save != 0 && b.Kind != "armour", "only armour has a save (others can have an effect on save or ward)")
	refuse("heavy", b.Heavy && b.Save == 0, "only armour with a save is heavy")
	refuse("difficulty", b.Difficulty != 0 && !b.isCast(), "only a spell has a difficulty")
	refuse("target", b.isMagic() && !b.isCast() && b.Needs == "", "a spell needs a target")
	refuse("target", b.isCast() && b.isGear(), "only a spell or a skill has a target")
	refuse("hits", b.Hits != "" && (!b.isCast() || friendly), "only a spell at enemies, or at everyone, has hits")
	refuse("until", lasts && b.isCast() && !friendly, "only a spell on oneself or on friends lasts")
	refuse("until", lasts && !b.isCast() && (b.isGear() || b.isWeapon() || b.Until != "down"), "only a spell has this, or a skill that lasts until down")
	refuse("until", b.isCast() && !lasts && (gives || len(b.Effects) > 0 && !hurts), "a spell that changes its target must say until when")
	refuse("", b.isCast() && !lasts && !hurts && b.Hook == "", "a spell needs hits, until or a hook")
	refuse("grants", len(b.Grants) > 0 && (b.isCast() || lasts || material), "only gear or a plain skill grants skills")
	refuse("shared", b.Shared && (b.isCast() || b.Kind != "item" && b.Kind != "skill"), "only an item or a skill is shared")
	return faults
}

func traitsOf(path string, names []string) (rules.Trait, error) {
	known := warriorTraits.Names()
	chosen, err := bitsOf(path, "trait", names, known)
	var traits rules.Trait
	for i, name := range known {
		if chosen>>i&1 != 0 {
			traits |= trait(name)
		}
	}
	return traits, err
}

// effect checks one of an ability's effects.
func (a *armoury) effect(b *ability, w rules.Effect) (effect, error) {
	i, err := configs.Choose("moment", "moment", w.Moment, namesOf(moments[:], func(m momentRule) string { return m.name }))
	if err != nil {
		return effect{}, err
	}
	at, rule := moment(i), moments[i]
	modes, modeFault := bitsOf("in", "kind of attack", w.In, modeNames)
	when, whenFault := bitsOf("when", "circumstance", w.When, circumstanceNames)
	foe, foeFault := traitsOf("foe", w.Foe)
	e := effect{
		moment: at, guards: (at >= firstDefence) != w.Theirs, modes: mode(modes), when: situation(when) << firstCircumstance,
		foe: situation(foe), add: int8(w.Add), set: int8(w.Set),
	}
	faults := []error{modeFault, whenFault, foeFault}
	var allowed []string
	for bit, used := range [...]bool{w.Add != 0, w.Set != 0, w.Reroll, w.Double, w.Ignore} {
		if e.changes |= change(one(used)) << bit; rule.changes>>bit&1 != 0 {
			allowed = append(allowed, changeNames[bit])
		}
	}
	refuse := func(path string, wrong bool, format string, args ...any) {
		if wrong {
			faults = append(faults, configs.Errorf(path, format, args...))
		}
	}
	own := at >= firstOwn
	refuse("", e.changes == 0 || e.changes&^rule.changes != 0, "an effect on %s takes %s", rule.name, strings.Join(allowed, " or "))
	refuse("set", at != toAttacks && w.Set > 6, "%d is not a roll from 1 to 6", w.Set)
	refuse("theirs", w.Theirs && (own || rule.oneSided), "%s can be changed only for the bearer", rule.name)
	refuse("in", e.modes&^rule.modes != 0, "%s does not arise there", rule.name)
	refuse("", (own || rule.fixed) && len(w.When)+len(w.Foe) > 0, "%s takes no when or foe", rule.name)
	refuse("with", own && len(w.With) > 0, "%s does not depend on a weapon", rule.name)
	refuse("moment", b.Hits != "" && (own || e.guards), "a spell with hits can change only those hits")
	if e.modes == 0 {
		// A skill helps a warrior's weapons and not his spells, unless it says so.
		if e.modes = rule.modes; !e.guards && b.Hits == "" && rule.modes != inMagic {
			e.modes &= inArms
		}
	}
	for i, name := range w.With {
		class, err := a.class(fmt.Sprintf("with[%d]", i), name)
		faults, e.with = append(faults, err), append(e.with, class)
	}
	if err := configs.Join(faults...); err != nil || own || a.arises(b, &e) {
		return e, err
	} else if e.guards && len(e.with) > 0 {
		return e, configs.Errorf("with", "in defence this is a melee weapon that the bearer holds, and not his enemy's weapon")
	}
	return e, configs.Errorf("", "%s never arises with that weapon (a weapon's effects change only its own attacks)", rule.name)
}

// arises reports whether there is any weapon or spell for one of an ability's effects to apply to.
func (a *armoury) arises(b *ability, e *effect) bool {
	onBearer, modes := e.guards || e.moment == toWeaponSkill, e.modes
	if len(e.with) == 0 && (onBearer || modes&inMagic != 0 || !b.isWeapon()) {
		return true
	} else if onBearer {
		modes = inMelee
	}
	fits := func(w ability) bool {
		missile := w.Kind == "missile"
		return modes&inShooting != 0 && missile && countsAs(&w, brace, e.with) ||
			modes&inMelee != 0 && w.isWeapon() && (!missile || stem(w.Hook) == stem(hooks[pointBlank].name)) && countsAs(&w, mainWeapon, e.with)
	}
	if !onBearer && (b.isWeapon() || b.Hits != "") {
		return fits(*b)
	}
	return slices.ContainsFunc(a.Gear, fits)
}

// The classes that a weapon has by the way it is carried.
const (
	mainWeapon = "main"
	brace      = "brace"
)

// class returns the proper name of a weapon, or of a class of them.
func (a *armoury) class(path, name string) (string, error) {
	if g, err := a.gear(path, name); err == nil && g.isWeapon() {
		return g.Name, nil
	}
	known := []string{mainWeapon, brace}
	for i := range a.Gear {
		if g := &a.Gear[i]; g.isWeapon() {
			known = append(append(known, g.Name), g.Is...)
		}
	}
	i, err := choose(path, "weapon", name, known)
	if err != nil {
		return "", err
	}
	return known[i], nil
}

// handful is some dice and a number, to be added up.
type handful struct{ dice, sides, plus int }

var handfulForm = regexp.MustCompile(`(?i)^(?:([1-3]?)d([36])(?:\s*\+\s*([1-6]))?|([1-9]))$`)

func handfulOf(text string) (handful, error) {
	m := handfulForm.FindStringSubmatch(text)
	switch {
	case text == "":
		return handful{}, nil
	case m == nil:
		return handful{}, configs.Errorf("hits", "%q is not a number up to 9, or up to three dice such as D3, 2D6 or D6+2", text)
	}
	var h handful
	h.plus, _ = strconv.Atoi(m[3] + m[4])
	if h.sides, _ = strconv.Atoi(m[2]); h.sides != 0 {
		h.dice, _ = strconv.Atoi(cmp.Or(m[1], "1"))
	}
	return h, nil
}
