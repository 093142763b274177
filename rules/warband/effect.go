package warband

import (
	"math/bits"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// moment is a roll or a number that an effect can change.
type moment uint8

const (
	toHit moment = iota
	toStrength
	toWound
	toCritical
	toCriticalRange
	toPoison
	toDamage
	toInjury
	toStun
	toKill
	toAttacks
	toWeaponSkill
	toInitiative
	toStrikeFirst
	toStrikeLast
	toShots
	toRapidFire
	toCover
	toLongRange
	toMoving
	toClosest
	toRange
	toMoveOrFire
	toReload
	toCasting

	toToughness
	toSave
	toWard
	toDodge
	toCharm
	toParry
	toKnockdown
	toResist
	toDispel
	toDread

	toLeadership
	toFear
	toAllAlone
	toRout
	toStupidity
	toHandler
	toCommand
	toTest
	toSight
	toHands
	toShield
	toCastingArmour
	momentCount

	// The moments before firstDefence belong to an attacker, and those from firstOwn on to a warrior by himself.
	firstDefence, firstOwn = toToughness, toLeadership
)

// change is a set of ways to change a moment.
type change uint8

const (
	add change = 1 << iota
	set
	reroll
	double
	ignore
)

var changeNames = []string{"add", "set", "reroll", "double", "ignore"}

// mode is a set of kinds of attack.
type mode uint8

const (
	inMelee mode = 1 << iota
	inShooting
	inSpells
	inPrayers
	inMagic  = inSpells | inPrayers
	inArms   = inMelee | inShooting
	inAnyWay = inArms | inMagic
)

var modeNames = []string{"melee", "shooting", "spells", "prayers"}

// momentRule is what an effect may do at a moment.
type momentRule struct {
	name    string
	changes change
	modes   mode
	// oneSided is never changed for an opponent, and fixed never by circumstance.
	oneSided, fixed bool
}

var moments = [momentCount]momentRule{
	toHit:           {name: "hit", changes: add | reroll, modes: inAnyWay},
	toStrength:      {name: "strength", changes: add, modes: inAnyWay},
	toWound:         {name: "wound", changes: add | set | reroll, modes: inAnyWay},
	toCritical:      {name: "critical", changes: add | ignore, modes: inArms},
	toCriticalRange: {name: "critical_range", changes: add, modes: inArms},
	toPoison:        {name: "poison", changes: add | ignore, modes: inArms},
	toDamage:        {name: "damage", changes: add | ignore, modes: inAnyWay},
	toInjury:        {name: "injury", changes: add | ignore, modes: inAnyWay},
	toStun:          {name: "stun", changes: add | ignore, modes: inAnyWay},
	toKill:          {name: "kill", changes: add, modes: inAnyWay},
	toAttacks:       {name: "attacks", changes: add | set | double, modes: inMelee},
	toWeaponSkill:   {name: "weapon_skill", changes: add, modes: inMelee, oneSided: true},
	toInitiative:    {name: "initiative", changes: add, modes: inMelee, oneSided: true},
	toStrikeFirst:   {name: "strikes_first", changes: add | ignore, modes: inMelee, oneSided: true},
	toStrikeLast:    {name: "strikes_last", changes: add | ignore, modes: inMelee, oneSided: true},
	toShots:         {name: "shots", changes: add, modes: inShooting, oneSided: true},
	toRapidFire:     {name: "rapid_fire", changes: add, modes: inShooting, oneSided: true},
	toCover:         {name: "cover", changes: ignore, modes: inShooting, oneSided: true},
	toLongRange:     {name: "long_range", changes: ignore, modes: inShooting, oneSided: true},
	toMoving:        {name: "moving", changes: ignore, modes: inShooting, oneSided: true},
	toClosest:       {name: "closest", changes: ignore, modes: inShooting, oneSided: true},
	toRange:         {name: "range", changes: add | ignore, modes: inShooting, oneSided: true, fixed: true},
	toMoveOrFire:    {name: "move_or_fire", changes: add | ignore, modes: inShooting, oneSided: true, fixed: true},
	toReload:        {name: "reload", changes: add | ignore, modes: inShooting, oneSided: true, fixed: true},
	toCasting:       {name: "casting", changes: add, modes: inMagic, oneSided: true, fixed: true},

	toToughness: {name: "toughness", changes: add, modes: inAnyWay},
	toSave:      {name: "save", changes: add | set | reroll | ignore, modes: inAnyWay},
	toWard:      {name: "ward", changes: set | ignore, modes: inAnyWay},
	toDodge:     {name: "dodge", changes: set | ignore, modes: inAnyWay},
	toCharm:     {name: "charm", changes: set, modes: inAnyWay, oneSided: true},
	toParry:     {name: "parry", changes: add | reroll | ignore, modes: inMelee},
	toKnockdown: {name: "knockdown", changes: ignore, modes: inAnyWay, oneSided: true},
	toResist:    {name: "resist", changes: set, modes: inMagic, oneSided: true},
	toDispel:    {name: "dispel", changes: set, modes: inMagic, oneSided: true},
	toDread:     {name: "dread", changes: add, modes: inMelee, oneSided: true},

	toLeadership:    {name: "leadership", changes: reroll | ignore},
	toFear:          {name: "fear", changes: reroll | ignore},
	toAllAlone:      {name: "all_alone", changes: reroll | ignore},
	toRout:          {name: "rout", changes: add | reroll | ignore},
	toStupidity:     {name: "stupidity", changes: add | reroll | ignore},
	toHandler:       {name: "handler", changes: add},
	toCommand:       {name: "command", changes: add | ignore},
	toTest:          {name: "test", changes: reroll},
	toSight:         {name: "sight", changes: add | double},
	toHands:         {name: "hands", changes: add},
	toShield:        {name: "shield", changes: add},
	toCastingArmour: {name: "casting_armour", changes: ignore},
}

// situation is an opponent's traits, with the circumstances above them.
type situation uint64

const (
	charging situation = 1 << (firstCircumstance + iota)
	charged
	firstRound
	outnumbered
	// firstFoe holds against the first in the game's order of the standing enemies that a warrior fights.
	firstFoe
	inRuins
	still
	shortRange

	firstCircumstance = 48
)

var circumstanceNames = []string{"charging", "charged", "first_round", "outnumbered", "first_foe", "in_ruins", "still", "short_range"}

// effect is a checked [rules.Effect].
type effect struct {
	moment moment
	// guards is set if it applies when the bearer is attacked, and not when he attacks.
	guards bool
	modes  mode
	with   []string
	// It applies in a situation that has all of when, none of unless and, if foe is not empty, some of foe.
	when, unless, foe situation
	add, set          int8
	changes           change
}

// numbers is the sum of the effects that apply in one situation.
type numbers struct {
	add, set                  [momentCount]int8
	rerolls, doubles, ignores uint64
}

// mostAdded bounds a sum of effects, so that nothing that follows from it overflows.
const mostAdded = 24

func (n *numbers) apply(e *effect) {
	at := e.moment
	n.add[at] = min(max(n.add[at]+e.add, -mostAdded), mostAdded)
	if at == toAttacks && e.set != 0 {
		n.set[at] = e.set // a skill may lift a weapon's limit
	} else {
		n.set[at] = easier(n.set[at], e.set)
	}
	n.rerolls |= uint64(one(e.changes&reroll != 0)) << at
	n.doubles |= uint64(one(e.changes&double != 0)) << at
	n.ignores |= uint64(one(e.changes&ignore != 0)) << at
}

func (n *numbers) ignored(at moment) bool  { return n.ignores>>at&1 != 0 }
func (n *numbers) rerolled(at moment) bool { return n.rerolls>>at&1 != 0 }
func (n *numbers) doubled(at moment) bool  { return n.doubles>>at&1 != 0 }

func (n *numbers) added(at moment) int8 {
	if n.ignored(at) {
		return 0
	}
	return n.add[at]
}

// easier returns the lower of two rolls, where 0 is no roll.
func easier(a, b int8) int8 {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

func one(b bool) int8 {
	if b {
		return 1
	}
	return 0
}

// chart holds the numbers for each mix of the parts of a situation that some effect cares about. Nearly always that
// is one row. The zero chart has no effects.
type chart struct {
	cares situation
	rows  []numbers
}

var noNumbers numbers

func caresOf(effects []effect) (cares situation) {
	for _, e := range effects {
		cares |= e.when | e.unless | e.foe
	}
	return cares
}

func rowsFor(effects []effect) int { return 1 << bits.OnesCount64(uint64(caresOf(effects))) }

func chartOf(effects []effect) chart {
	if len(effects) == 0 {
		return chart{}
	}
	c := chart{caresOf(effects), make([]numbers, rowsFor(effects))}
	var s situation
	for row := range c.rows {
		for i := range effects {
			if e := &effects[i]; s&e.when == e.when && s&e.unless == 0 && (e.foe == 0 || s&e.foe != 0) {
				c.rows[row].apply(e)
			}
		}
		s = (s - c.cares) & c.cares // the next subset
	}
	return c
}

// plain returns the numbers that no circumstance has changed.
func (c *chart) plain() *numbers {
	if len(c.rows) == 0 {
		return &noNumbers
	}
	return &c.rows[0]
}

// ground is where warriors stand: what a game and a view have in common.
type ground struct {
	table  *table.Table
	models []rules.Model
}

func groundOf(v *rules.View) ground { return ground{v.Table, v.Models} }
func (g *Game) ground() ground      { return ground{&g.Table, g.Models} }

// read returns the row of one of m's charts for his dealings with a foe. Reach is the range of the weapon in use.
func (g ground) read(c *chart, m, foe *rules.Model, reach table.Dist) *numbers {
	if c.cares == 0 {
		return c.plain()
	}
	s, row := g.situation(c.cares, m, foe, reach), 0
	for cares, bit := c.cares, 1; cares != 0; cares, bit = cares&(cares-1), bit<<1 {
		if s&cares&-cares != 0 {
			row |= bit
		}
	}
	return &c.rows[row]
}

// situation is right in all that cares holds. A warrior who is in no combat is judged as in the first round of one.
func (g ground) situation(cares situation, m, foe *rules.Model, reach table.Dist) situation {
	first := m.Has(rules.FirstRound) || !m.Has(rules.Engaged)
	s := situation(foe.Traits) | charging.on(m.Has(rules.Charged)) | firstRound.on(first) |
		charged.on(first && foe.Has(rules.Charged) && !m.Has(rules.Charged)) |
		still.on(!m.Has(rules.Moved)) | shortRange.on(m.Within(foe, reach/2))
	if cares&(outnumbered|firstFoe) != 0 {
		others, earlier := false, false
		for i := range g.standingFoes(m).All() {
			others, earlier = others || i != int(foe.ID), earlier || i < int(foe.ID)
		}
		s |= outnumbered.on(others) | firstFoe.on(!earlier)
	}
	if cares&inRuins != 0 {
		s |= inRuins.on(slices.ContainsFunc(g.table.Pieces(), func(p table.Piece) bool {
			return (p.Kind == table.Ruin || p.Kind == table.Building) && p.Holds(m.At)
		}))
	}
	return s
}

func (s situation) on(holds bool) situation { return s * situation(one(holds)) }
