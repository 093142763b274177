package warband

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/skirmish/skirmish/rules"
)

// This file follows an attack down every way that its dice can fall, as wounds.go and combat.go follow it down one.

// chance is a fraction of sure.
type chance uint64

const sure chance = 1 << 31

func (c chance) and(d chance) chance { return c * d / sure }

// rounded returns the chance out of [Certain].
func (c chance) rounded() int { return int((c*Certain + sure/2) / sure) }

// face returns the chance that a test ends on any one face that passes.
func (t test) face() chance {
	passing := chance(min(max(never-t.need, 0), 6))
	switch {
	case t.again > 0:
		return sure * (12 - passing) / 36
	case t.again < 0:
		return sure * passing / 36
	}
	return sure / 6
}

// faces returns the chance that a test passes with a face from low to high.
func (t test) faces(low, high int8) chance {
	return t.face() * chance(max(high-max(low, t.need, 1)+1, 0))
}

func (t test) chance() chance { return t.faces(1, 6) }

func (a *attack) hitTest(b *blow, first bool) test {
	if first && a.lucky && b.hit.again == 0 {
		return test{b.hit.need, 1}
	}
	return b.hit
}

// injuries are the ways that a target can be left, from the best to the worst.
var injuries = [...]rules.Status{rules.Standing, rules.KnockedDown, rules.Stunned, rules.OutOfAction}

const unhurt, felled, dazed, slain = 0, 1, 2, 3

// fates holds the chance of each state that an attack can reach: whether the target's charm is used, whether the
// attacker has had his critical hit, and a level. The level counts the wounds lost, up to the last, and then injuries.
type fates [2][2]levels

type levels [maxStat + len(injuries)]chance

// last is the level at which injuries begin.
func (a *attack) last() int {
	if a.finishing {
		return 1
	}
	return int(min(max(a.wounds, 1), maxStat))
}

// swing adds to out what one die does to in, given the chances that it misses, that it hits, and that it hits with a 6.
func (a *attack) swing(in, out *fates, b *blow, miss, plain, six chance) {
	dodge, charm := test{need: b.dodge}.chance(), test{need: a.charm}.chance()
	if b.poison == 0 {
		plain, six = plain+six, 0
	}
	for charmed := range in {
		for critted := range in[charmed] {
			for level, p := range in[charmed][critted][:a.last()+len(injuries)] {
				if p == 0 {
					continue
				}
				out[charmed][critted][level] += p.and(miss + (plain + six).and(dodge))
				p = p.and(sure - dodge)
				next := &out[charmed]
				if a.charm != 0 && charmed == 0 {
					next = &out[1]
					next[critted][level] += p.and(plain + six).and(charm)
					p = p.and(sure - charm)
				}
				hit, poisoned := p.and(plain), p.and(six)
				wounding, critical := hit.and(b.wound.chance())+poisoned, chance(0)
				if critted == 0 {
					critical = hit.and(b.wound.faces(b.critical, 6)) + poisoned.and(test{need: b.critical}.chance())*chance(one(b.poison > 1))
				}
				next[critted][level] += hit + poisoned - wounding
				a.inflict(&next[critted], level, wounding-min(critical, wounding), 1, b, b.damage, b.injury, true)
				for die, alike := int8(1), chance(1); critical != 0 && die <= 6; die, alike = die+1, alike+1 {
					wounds, bonus, saveable := b.criticalHit(die)
					if w, more, s := b.criticalHit(die + 1); die == 6 || w != wounds || more != bonus || s != saveable {
						a.inflict(&next[1], level, critical/6, alike, b, wounds, bonus, saveable)
						alike = 0
					}
				}
			}
		}
	}
}

// inflict adds to out the saves and injuries that follow wounds which come in some ways, each with chance p.
func (a *attack) inflict(out *levels, level int, p, ways chance, b *blow, wounds, bonus int8, saveable bool) {
	through := p.and(sure - test{need: b.ward}.chance())
	if saveable {
		through = through.and(sure - b.save.chance())
	}
	out[level] += ways * (p - through)
	last := a.last()
	lost := min(level, last) + int(wounds)
	switch {
	case lost < last:
		out[lost] += ways * through
		return
	case a.finishing:
		out[last+slain] += ways * through
		return
	}
	// The worst of several dice is no worse than an injury just when each of them is.
	var worst [len(injuries)]chance
	var below chance
	worseFrom := [...]int8{felled: min(b.stun, b.kill), dazed: b.kill, slain: 7 + bonus}
	for injury := felled; injury <= slain; injury++ {
		faces, within := chance(min(max(worseFrom[injury]-bonus-1, 0), 6)), through
		for range min(int(wounds), lost-last+1) {
			within = within * faces / 6
		}
		worst[injury], below = within-below, within
	}
	if !a.together {
		a.soften(&worst)
	}
	for injury, q := range worst {
		out[max(level, last+injury)] += ways * q
	}
}

// soften applies what turns an injury into a lesser one.
func (a *attack) soften(worst *[len(injuries)]chance) {
	if a.springy {
		worst[unhurt], worst[felled] = worst[unhurt]+worst[felled], 0
	}
	turned := worst[dazed].and(test{need: helmetNeed}.chance()) * chance(one(a.helmet))
	if a.painless {
		turned = worst[dazed]
	}
	worst[felled], worst[dazed] = worst[felled]+turned, worst[dazed]-turned
}

// unfold returns the fates in which the highest die that could be parried is top, or in which there is none if top is 1.
// With a top of 0, nothing is parried.
func (a *attack) unfold(top int8) fates {
	// Before is the part in which no die has yet shown top, and after the part in which one has.
	var before, after fates
	before[0][0][0] = sure
	turned, first := test{top + 1, a.parryAgain}.chance(), true
	for i := range a.blows[:a.n] {
		b := &a.blows[i]
		for range b.count {
			t := a.hitTest(b, first)
			miss, plain, six := sure-t.chance(), t.faces(1, 5), t.faces(6, 6)
			if t.need == 0 {
				miss, plain, six = 0, sure, 0
			}
			var nextBefore, nextAfter fates
			if top == 0 || !b.parriable {
				a.swing(&before, &nextBefore, b, miss, plain, six)
				a.swing(&after, &nextAfter, b, miss, plain, six)
			} else {
				six *= chance(one(top == 6))
				at := t.faces(top, min(top, 5))
				a.swing(&before, &nextBefore, b, miss, t.faces(1, top-1), 0)
				a.swing(&before, &nextAfter, b, at.and(turned), at-at.and(turned), six)
				a.swing(&after, &nextAfter, b, miss, t.faces(1, min(top, 5)), six)
			}
			before, after, first = nextBefore, nextAfter, false
		}
	}
	if top <= 1 {
		return before
	}
	return after
}

func (a *attack) workOut() Odds {
	var wounded chance
	var worst [len(injuries)]chance
	last := a.last()
	for top := one(a.parries); top <= 6*one(a.parries); top++ {
		for _, byCritical := range a.unfold(top) {
			for _, ends := range byCritical {
				for _, p := range ends[1:last] {
					wounded += p
				}
				for injury := range worst {
					worst[injury] += ends[last+injury]
				}
			}
		}
	}
	if a.together {
		a.soften(&worst)
	}
	for injury, status := range injuries {
		if status <= a.status {
			wounded, worst[injury] = wounded+worst[injury], 0
		}
	}
	return Odds{
		Wounded:     wounded.rounded() * int(one(a.wounds > 0)),
		KnockedDown: worst[felled].rounded(), Stunned: worst[dazed].rounded(), OutOfAction: worst[slain].rounded(),
	}
}

// knownOdds remembers attacks by their hashes, as a chess engine does positions. An entry holds the odds, and the odds
// mixed with the hash, so one that two goroutines have torn between them just fails to match.
var (
	knownOdds [1 << 16]struct{ odds, check atomic.Uint64 }
	oddsSeed  = maphash.MakeSeed()
)

func (a *attack) odds() Odds {
	// Without what has already gone into the rolls, far more attacks are the same.
	bare := *a
	for i := range bare.blows[:bare.n] {
		b := &bare.blows[i]
		b.strength, b.toughness, b.parriable = 0, 0, b.parriable && a.parries
	}
	hash := maphash.Comparable(oddsSeed, bare)
	entry := &knownOdds[hash%uint64(len(knownOdds))]
	packed := entry.odds.Load()
	if packed^entry.check.Load() != hash {
		o := bare.workOut()
		packed = uint64(o.Wounded) | uint64(o.KnockedDown)<<16 | uint64(o.Stunned)<<32 | uint64(o.OutOfAction)<<48
		entry.odds.Store(packed)
		entry.check.Store(packed ^ hash)
	}
	return Odds{Wounded: int(uint16(packed)), KnockedDown: int(uint16(packed >> 16)), Stunned: int(uint16(packed >> 32)), OutOfAction: int(packed >> 48)}
}

// oddsOf returns the odds of a volley whose hits are rolled for.
func (a *attack) oddsOf(h handful) (odds Odds) {
	var ways [3*6 + 1]int
	ways[0] = Certain
	for range h.dice {
		var next [len(ways)]int
		for sum, n := range ways {
			for face := 1; n != 0 && face <= h.sides; face++ {
				next[sum+face] += n / h.sides
			}
		}
		ways = next
	}
	for sum, n := range ways {
		if a.blows[0].count = int8(sum + h.plus); n != 0 {
			odds = odds.plus(a.odds(), n)
		}
	}
	return odds
}
