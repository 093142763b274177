package entities

import (
	"math/bits"
	"unsafe"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// A fighter is all of a model that its odds are worked out from, so that they can be kept from one game to the next. It
// is two words, which stay in registers.
type fighter struct {
	card *rules.Card
	// state packs the conditions, the weapons that are used up or destroyed, the size and whether it is of the squad game.
	state uint64
}

// The places of the parts of a fighter's state.
const spentAt, sizeAt, squadsAt = 32, 48, 56

func newFighter(card *rules.Card, conditions rules.Condition, spent uint16, size int8, squads bool) fighter {
	return fighter{card, uint64(conditions&^passing) | uint64(spent)<<spentAt | uint64(uint8(size))<<sizeAt | uint64(one(squads))<<squadsAt}
}

// size is a warrior's wounds or, up to packed, the models of a unit.
func (f fighter) size() int8 { return int8(f.state >> sizeAt) }

func (f fighter) spent() uint16 { return uint16(f.state >> spentAt) }

func (f fighter) squads() bool { return f.state>>squadsAt != 0 }

// passing holds the conditions that a fighter leaves out, since they change no odds or will be over by then.
const passing = ownConditions | rules.Hiding | rules.Fleeing | rules.Engaged | rules.FirstRound | rules.Moved | rules.Ran |
	rules.Charged | rules.FailedCharge | rules.StoodUp | rules.Rallied | rules.Wary | rules.Afraid | rules.Reloading |
	rules.Acted | rules.FlatOut | rules.Landed | rules.Braced | rules.Stupefied | rules.Snared

func (s *Scene) fighterOf(m *rules.Model) fighter {
	if s.squads && m.Unit != rules.None {
		u := &s.View.Units[m.Unit]
		return newFighter(m.Card, m.Conditions, u.LostGuns, min(u.Left, packed), true)
	}
	f := warriorOf(m)
	f.state |= uint64(one(s.squads)) << squadsAt
	return f
}

func warriorOf(m *rules.Model) fighter {
	return newFighter(m.Card, m.Conditions, m.Spent&rules.Arsenal, int8(max(int(m.Wounds), 1)), false)
}

func (f fighter) model(id rules.ID) rules.Model {
	m := rules.NewModel(f.card, id, rules.Seat(id), rules.None)
	if m.Status, m.Conditions = rules.Standing, rules.Condition(f.state); !f.squads() {
		m.Wounds, m.Spent = f.size(), f.spent()
	}
	return m
}

// hash goes by the card's address. An entry keeps its card alive, so no other can take that address.
func (f fighter) hash(seed uint64) uint64 {
	return (seed ^ uint64(uintptr(unsafe.Pointer(f.card))) ^ bits.RotateLeft64(f.state, 32)) * golden
}

// A profile is what follows from a fighter alone.
type profile struct {
	// These are the gaps across which it could charge in its next turn, shoot, and find a hider.
	charge, gun, senses table.Dist
	// serial stands for the fighter among the trials.
	serial uint32
	// life is the wounds that it has left, and price the cost of the models that are left.
	life, price int32
	cardRow
	// braces is set if its shooting rules out an assault.
	braces bool
}

// odds keeps what has lately been worked out, in a few megabytes. It holds nothing of any one game, and no answer
// depends on what it holds.
type odds struct {
	profiles memo[fighter, profile]
	states   memo[stateKey, state]
	attacks  memo[matchup, attack]
	serials  uint32
	// trials has a word for each between two warriors: their serials, the trial, and its harm.
	trials *[1 << trialSlotBits]uint64
	// pair is room to stand two fighters up in, and stage a view of them.
	pair  [2]rules.Model
	stage rules.View
}

// newOdds has room for all the random forces of a scenario.
func newOdds() odds {
	return odds{
		profiles: newMemo[fighter, profile](1 << 14), states: newMemo[stateKey, state](1 << 11),
		attacks: newMemo[matchup, attack](1 << 12), trials: new([1 << trialSlotBits]uint64),
	}
}

// trialSlotBits pick a word of the trials, and the rest are its parts.
const trialSlotBits, serialBits, trialBits, harmBits = 16, 22, 6, 14

// renew forgets the serials before a scene could run out of them.
func (o *odds) renew() {
	if o.serials >= 1<<serialBits-2*maxListed {
		o.profiles.forget()
		clear(o.trials[:])
		o.serials = 0
	}
}

// profileOf is valid until the next call.
func (s *Scene) profileOf(f fighter) *profile {
	p := s.profiles.find(f, f.hash(0))
	if p == nil {
		p = s.profiles.add(f, f.hash(0))
		*p = s.newProfile(f)
	}
	return p
}

// commoner is the yardstick of a profile: an average man in light armour, with a hand weapon and a bow.
var commoner = rules.Card{
	Profile: rules.Profile{M: 4, WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 7}, Radius: table.Inch / 2, Save: 6,
	Melee: []rules.Weapon{{}}, Missiles: []rules.Weapon{{Range: 24 * table.Inch, Strength: 3, Shots: 1}},
}

func (s *Scene) newProfile(f fighter) profile {
	m := f.model(0)
	s.serials++
	p := profile{gun: longestRange(&m), serial: s.serials, life: int32(f.size()), price: int32(m.Cost)}
	p.weigh(int(m.W))
	if f.squads() {
		common := newFighter(&commoner, 0, 0, packed, true)
		dealt := s.attackOf(f, common)
		p.melee, p.missile = harm(dealt.charging), harm(dealt.volley[0][0][0])
		taken := s.attackOf(common, f)
		p.meleeFrailty, p.missileFrailty = harm(2*taken.steady), harm(2*taken.volley[0][0][0])
		p.charge, p.braces = assaultReach(&m), braces(&m)
	} else {
		common := newFighter(&commoner, 0, 0, 1, false)
		p.melee, p.missile = harm(s.try(f, common, charging)), harm(s.try(f, common, shooting))
		p.meleeFrailty, p.missileFrailty = harm(2*s.try(common, f, charged)), harm(2*s.try(common, f, shooting))
		p.spell, p.blessing = s.trySpells(f, common)
		p.charge, p.senses = m.ChargeReach(), warband.Senses(&m)
	}
	stats := m.Stats()
	p.speed, p.gunRange = Length(p.charge), Length(p.gun)
	p.initiative, p.leadership = clip(12*int(stats.I)), clip(12*int(stats.Ld))
	p.leader, p.hero, p.animal = Flag(m.Is(rules.Leader)), Flag(m.Is(rules.Hero|rules.Character)), Flag(m.Is(rules.Animal))
	p.vehicle, p.fear, p.token = Flag(m.Is(rules.Vehicle)), Flag(m.Is(rules.CausesFear)), Flag(m.Is(rules.Token))
	if len(m.Tags) > 0 {
		var h uint32
		for _, tag := range m.Tags {
			h += hash(tag)
		}
		code(p.sign[:], h)
	}
	return p
}

// weigh fills in the features that follow from life and price, given the wounds that it began with.
func (p *profile) weigh(whole int) {
	p.wounds, p.strength, p.cost = Count(int(p.life)), Share(int(p.life), whole), clip(int(min(p.price, 64+p.price>>2)))
}

func longestRange(m *rules.Model) (longest table.Dist) {
	for i := range m.Missiles {
		longest = max(longest, m.Missiles[i].Range)
	}
	return longest
}
