package entities

import (
	"unsafe"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// A fighter is all of a model that its odds are worked out from, so that they can be kept from one game to the next.
type fighter struct {
	card       *rules.Card
	conditions rules.Condition
	// The rest are of the squad game: the guns that a vehicle has lost, and up to how many stand together.
	lostGuns uint16
	crowd    int8
	squads   bool
}

// passing holds the conditions that a fighter leaves out, since they change no odds or will be over by then.
const passing = ownConditions | rules.Hiding | rules.Fleeing | rules.Engaged | rules.FirstRound | rules.Moved | rules.Ran |
	rules.Charged | rules.FailedCharge | rules.StoodUp | rules.Rallied | rules.Wary | rules.Afraid | rules.Reloading |
	rules.Acted | rules.FlatOut | rules.Landed | rules.Braced | rules.Stupefied | rules.Snared

func (s *Scene) fighterOf(m *rules.Model) fighter {
	f := fighter{card: m.Card, conditions: m.Conditions &^ passing, squads: s.squads}
	if s.squads && m.Unit != rules.None {
		u := &s.View.Units[m.Unit]
		f.lostGuns, f.crowd = u.LostGuns, min(u.Left, packed)
	}
	return f
}

func (f fighter) model() rules.Model {
	m := rules.NewModel(f.card, 0, 0, rules.None)
	m.Status, m.Conditions = rules.Standing, f.conditions
	return m
}

// hash goes by the card's address. An entry keeps its card alive, so no other can take that address.
func (f fighter) hash(seed uint64) uint64 {
	return (seed ^ uint64(uintptr(unsafe.Pointer(f.card))) ^ uint64(f.conditions)<<32 ^ uint64(f.crowd)<<24) * 0x9e3779b97f4a7c15
}

// A profile is what follows from a fighter alone.
type profile struct {
	// charge is the gap across which it could charge in its next turn, and gun that across which it could shoot.
	charge, gun table.Dist
	cardRow
	// braces is set if its shooting rules out an assault.
	braces bool
}

// blows is the harm of a round of combat, in 216ths of a wound.
type blows struct{ steady, charging int32 }

// bands divide a range: for a warrior they are eighths of his longest, and in the squad game 6 inches wide.
const bands = 8

// A volley is the harm of a turn's shooting, in 216ths of a wound: by band, whether the firer has moved, and whether the
// target has cover.
type volley [bands][2][2]int32

// An attack is what one fighter does to another.
type attack struct {
	blows
	volley
}

// The caches have this many bits of a hash. Between them they take a third of a megabyte.
const profileBits, attackBits = 9, 10

type attackCache [1 << attackBits]struct {
	by, at fighter
	attack
}

// odds keeps the latest profiles and attacks. Those by and on the actor are apart, so that neither displaces the other.
type odds struct {
	profiles [1 << profileBits]struct {
		fighter
		profile
	}
	dealing, taking attackCache
	// pair is room to stand two fighters up in.
	pair [2]rules.Model
}

// profileOf is valid until the next call.
func (s *Scene) profileOf(m *rules.Model) *profile {
	f := s.fighterOf(m)
	entry := &s.profiles[f.hash(0)>>(64-profileBits)]
	if entry.fighter != f {
		entry.profile, entry.fighter = s.newProfile(f), f
	}
	return &entry.profile
}

// attackOf is valid until the next call with that cache.
func (s *Scene) attackOf(cache *attackCache, by, at fighter) *attack {
	entry := &cache[at.hash(by.hash(0))>>(64-attackBits)]
	if entry.by != by || entry.at != at {
		s.newAttack(&entry.attack, by, at)
		entry.by, entry.at = by, at
	}
	return &entry.attack
}

func (s *Scene) newAttack(a *attack, by, at fighter) {
	*a, s.pair = attack{}, [2]rules.Model{by.model(), at.model()}
	if by.squads {
		a.ofSquad(&s.pair[0], &s.pair[1], by.lostGuns, int(at.crowd))
	} else {
		a.ofWarrior(&s.pair[0], &s.pair[1])
	}
}

// commoner is the yardstick of a profile: an average man in light armour, with a hand weapon and a bow.
var commoner = rules.Card{
	Profile: rules.Profile{M: 4, WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 7}, Radius: table.Inch / 2, Save: 6,
	Melee: []rules.Weapon{{}}, Missiles: []rules.Weapon{{Range: 24 * table.Inch, Strength: 3, Shots: 1}},
}

func (s *Scene) newProfile(f fighter) (p profile) {
	var dealt, taken attack
	common := fighter{card: &commoner, crowd: packed, squads: f.squads}
	s.newAttack(&dealt, f, common)
	s.newAttack(&taken, common, f)
	p.melee, p.missile = harm(dealt.charging), harm(dealt.volley[0][0][0])
	p.meleeFrailty, p.missileFrailty = harm(2*taken.steady), harm(2*taken.volley[0][0][0])

	m := f.model()
	if p.charge, p.gun = m.ChargeReach(), longestRange(&m); f.squads {
		p.charge, p.braces = assaultReach(&m), braces(&m)
	}
	stats := m.Stats()
	p.speed, p.gunRange = Length(p.charge), Length(p.gun)
	p.initiative, p.leadership = clip(12*int(stats.I)), clip(12*int(stats.Ld))
	p.leader, p.hero, p.animal = Flag(m.Is(rules.Leader)), Flag(m.Is(rules.Hero|rules.Character)), Flag(m.Is(rules.Animal))
	p.vehicle, p.fear = Flag(m.Is(rules.Vehicle)), Flag(m.Is(rules.CausesFear))
	if len(m.Tags) > 0 {
		var h uint32
		for _, tag := range m.Tags {
			h += hash(tag)
		}
		spell(p.sign[:], h)
	}
	return p
}

func longestRange(m *rules.Model) (longest table.Dist) {
	for i := range m.Missiles {
		longest = max(longest, m.Missiles[i].Range)
	}
	return longest
}

// weigh works out how the actor and each that it could fight would fare.
func (s *Scene) weigh() {
	a := s.actor
	if a == nil || a.model.Is(rules.Token) {
		return
	}
	f := s.fighterOf(a.model)
	for i := range s.entities {
		switch e := &s.entities[i]; {
		case e.model == nil || e.seat == a.seat || e.model.Status == rules.Fallen || e.model.Is(rules.Token):
		case s.squads:
			s.weighUnit(e)
		default:
			other := s.fighterOf(e.model)
			e.dealt, e.taken = s.attackOf(&s.dealing, f, other).blows, s.attackOf(&s.taking, other, f).blows
		}
	}
}

// atMost has the ways in 36 for two dice to come to no more than each number.
var atMost = [13]int{0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36}

func waysUpTo(n int8) int { return atMost[min(max(n, 0), 12)] }
