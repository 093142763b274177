package entities

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// The outlook is worked out an enemy at a time, on sets that have a bit for each option.

// A stance is a set of the states below, which an option leaves the actor in.
type stance uint8

const (
	moved stance = 1 << iota
	hidden
	// A silent actor has no shot left this turn, a locked one is in combat, and a braced one cannot charge.
	silent
	locked
	braced
)

func (s stance) is(state stance) bool { return s&state != 0 }

func (s stance) when(b bool) stance { return s & stance(-one(b)) }

// A prospect adds up what the actor could do and suffer at a spot.
type prospect struct {
	chargers, chargeRisk, shooters, shotRisk, screenedRisk int32
	shot, nextShot, charges, chargeGain, chargeCost        int32
	// Quarry is the entity that he would best charge. Mark is 1 plus the one that a warrior would have to shoot at, and
	// markGap how far off that is.
	quarry, mark uint8
	markGap      table.Dist
}

// outlook is what the actor faces where each option ends.
type outlook struct {
	stances   [maxOptions]stance
	prospects [maxOptions]prospect
	// Spots has a bit for each option that has a place, unless the one before it has the same place and stance.
	// The others have a bit for each in that stance.
	spots, hidden, locked, braced uint32
	// gaining has a bit for each spot that has a quarry.
	gaining uint32
	// spread is the smallest box round the spots.
	spread table.Box
	// duels are by unit, and weighed has a bit for each that is filled in.
	duels   [maxUnits]duel
	weighed uint32
	// places are the ends of a unit's options.
	places [maxOptions/scan.MaxPlaces + 1]scan.Places
}

// first returns the lowest option of a set that is not empty.
func first(some uint32) uint { return uint(bits.TrailingZeros32(some)) % maxOptions }

// listSpots finds the options' stances, and gives each a site.
func (s *Scene) listSpots() {
	// What the actor is in if he stays and if he stirs, and what each kind of option would add.
	var already [2]stance
	byKind := [len(kindRows)]stance{rules.Run: silent, rules.Charge: silent, rules.Leave: silent, rules.Cast: silent}
	if s.self != nil {
		m := s.self.model
		now := moved.when(m.Has(rules.Moved)) | braced.when(m.Has(rules.Braced)) |
			silent.when(m.Has(rules.Ran|rules.Reloading) || m.Status == rules.KnockedDown || s.View.Phase > rules.Shooting)
		already = [2]stance{now | (locked | silent).when(m.Has(rules.Engaged)), now}
		byKind[rules.Shoot] = braced.when(s.self.braces)
	}
	already[1] |= moved
	options, start := s.options, 0
	for start < len(options) && !options[start].Placed {
		start++
	}
	if s.spots, s.hidden, s.locked, s.braced, s.gaining = 0, 0, 0, 0, 0; start == len(options) {
		return
	}
	// One that has no place is measured from the last that has, or else the first.
	at, last := options[start].End, ^stance(0)
	s.spread = table.Box{Min: at, Max: at}
	for i := range options {
		if o := &options[i]; o.Placed {
			then := already[one(o.moved)] | hidden.when(o.Hidden) | byKind[min(o.Kind, rules.Cast+1)]
			if o.Kind == rules.Charge && o.arrives > 0 {
				then |= locked
			}
			bit := uint32(1) << (i % maxOptions)
			if o.End != at || then != last {
				s.spots, s.spread = s.spots|bit, s.spread.Including(o.End)
			}
			at, last, s.stances[i%maxOptions] = o.End, then, then
			s.hidden |= bit & -uint32(one(o.Hidden))
			s.locked |= bit & -uint32(one(then.is(locked)))
			s.braced |= bit & -uint32(one(then.is(braced)))
		}
		s.sites.Set(uint8(firstOptionSite+i), table.Base{At: at, Radius: s.origin.Radius}, 0)
	}
	clear(s.prospects[:len(options)])
}

// spotsWithin returns the spots whose squared distance from p is less than a limit.
func (s *Scene) spotsWithin(p table.Point, limit int64) uint32 {
	return s.ends.Closer(p, limit) & s.spots
}

// riskCharge adds an enemy who could charge some spots, and has the sight of others.
func (s *Scene) riskCharge(inRange, sighted uint32, risk int32) {
	for ; inRange != 0; inRange &= inRange - 1 {
		i := first(inRange)
		p, open := &s.prospects[i], int32(sighted>>i&1)
		p.chargers, p.chargeRisk, p.screenedRisk = p.chargers+open, p.chargeRisk+risk&-open, p.screenedRisk+risk&(open-1)
	}
}

// gainCharge adds an enemy whom the actor could charge from some spots.
func (s *Scene) gainCharge(spots uint32, e *entity, gain int32) {
	for s.gaining |= spots & -uint32(one(gain > 0)); spots != 0; spots &= spots - 1 {
		p := &s.prospects[first(spots)]
		if p.charges++; gain > p.chargeGain {
			p.chargeGain, p.quarry = gain, e.index
		}
	}
}

// costCharges gives each spot's best charge its cost. New odds are dear, so no other's is worked out.
func (s *Scene) costCharges() {
	for spots := s.gaining; spots != 0; spots &= spots - 1 {
		p := &s.prospects[first(spots)]
		if e := &s.entities[p.quarry]; s.squads {
			p.chargeCost = s.duelWith(e).taken.steady
		} else {
			p.chargeCost = s.harmOf(e, s.self, charged)
		}
	}
}
