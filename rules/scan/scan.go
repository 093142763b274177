// Package scan asks one question of many models, pieces or places at once. A loop over them would spend its time on
// branches that no processor can predict, and a vector kernel takes none.
//
// All the assembly of the rules and the environments is here. Each kernel gives the very bytes of a plain function
// that stands beside it, and a property test holds the two equal.
package scan

import (
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// lanes is how many things most kernels take at once.
const lanes = 8

// Filter admits models by their conditions, seat and status.
//
// Its words lie like the eight bytes of a model that begin with Conditions. A model passes if each of those bytes,
// masked and less its byte of low, is at most its byte of span. The subtraction wraps, so a range can leave out one seat.
type Filter struct{ mask, low, span uint64 }

// The places of a model's seat and status in a filter's words.
const seatBits, statusBits = 40, 48

// Anyone admits every model.
func Anyone() Filter { return upTo(rules.Unknown) }

// OnTable admits the models whose bases are on the table.
func OnTable() Filter { return upTo(rules.Stunned) }

// Standing admits the models that are on their feet.
func Standing() Filter { return upTo(rules.Standing) }

func upTo(s rules.Status) Filter {
	return Filter{mask: 0xff << statusBits, span: uint64(s) << statusBits}
}

// With keeps those that are in all of some conditions.
func (f Filter) With(c rules.Condition) Filter {
	return Filter{f.mask | uint64(c), f.low | uint64(c), f.span}
}

// Without keeps those that are in none of some conditions.
func (f Filter) Without(c rules.Condition) Filter { return Filter{f.mask | uint64(c), f.low, f.span} }

// Of keeps one seat's. A filter takes only one of Of and Against.
func (f Filter) Of(seat rules.Seat) Filter {
	return Filter{f.mask | 0xff<<seatBits, f.low | uint64(uint8(seat))<<seatBits, f.span}
}

// Against keeps all but one seat's.
func (f Filter) Against(seat rules.Seat) Filter {
	return Filter{f.mask | 0xff<<seatBits, f.low | uint64(uint8(seat+1))<<seatBits, f.span | 0xfe<<seatBits}
}

func (f Filter) admits(m *rules.Model) bool {
	return uint32(m.Conditions)&uint32(f.mask) == uint32(f.low) && uint8(m.Status) <= uint8(f.span>>statusBits) &&
		uint8(m.Seat)&uint8(f.mask>>seatBits)-uint8(f.low>>seatBits) <= uint8(f.span>>seatBits)
}

// Among returns the models that the filter admits.
func (f Filter) Among(models []rules.Model) Set {
	near, _ := f.sift(models, table.Point{}, beyond)
	return near
}

// Near returns the models that the filter admits and whose centres are at most d from p.
func (f Filter) Near(models []rules.Model, p table.Point, d table.Dist) (near Set) {
	if limit := int64(d) * int64(d); limit < exact {
		near, _ = f.sift(models, p, limit)
	} else {
		near, _ = f.oneByOne(models, p, limit)
	}
	return near
}

// Nobody is the squared distance to the nearest of no models.
const Nobody = 1<<62 - 1

// Measure is Near for a squared distance. It also gives the squared distance to the nearest model that the filter
// admits, however far that is.
func (f Filter) Measure(models []rules.Model, p table.Point, limit int64) (near Set, nearest int64) {
	if uint64(limit) < exact {
		if near, nearest = f.sift(models, p, limit); nearest < exact {
			return near, nearest
		}
	}
	return f.oneByOne(models, p, limit)
}

// The kernel holds a step in 16 bits, which is 32 inches and covers nearly every rule. It knows squared distances that
// are less than exact, and of the others only that they are not. Every model is within beyond.
const exact, beyond = math.MaxInt16 * math.MaxInt16, Nobody

// sift is oneByOne, for a limit that is less than exact or is beyond.
func (f Filter) sift(models []rules.Model, p table.Point, limit int64) (Set, int64) {
	const word = 64
	n := len(models)
	if !vectors || n < lanes {
		return f.oneByOne(models, p, limit)
	}
	short := uint32(min(limit, 1<<31))
	low, nearest := siftEights(&models[0], min(n, word), p, short, f)
	if n <= word {
		return Set{low: low}, int64(nearest)
	}
	last, other := siftEights(&models[n-word], word, p, short, f)
	return Set{low, last >> (2*word - n)}, int64(min(nearest, other))
}

func (f Filter) oneByOne(models []rules.Model, p table.Point, limit int64) (Set, int64) {
	var words [2]uint64
	nearest := int64(Nobody)
	for i := range models {
		if m := &models[i]; f.admits(m) {
			step := m.At.Sub(p)
			distance := step.Dot(step)
			if nearest = min(nearest, distance); distance <= limit {
				words[i>>6&1] |= 1 << (i & 63)
			}
		}
	}
	return Set{words[0], words[1]}, nearest
}
