// Package scan asks one question of many models, pieces or places at once. A loop over them would spend its time on
// branches that no processor can predict, and a vector kernel takes none.
//
// All the assembly of the rules and the environments is here. Each kernel gives the very bytes of a plain function
// that stands beside it, and a property test holds the two equal. Assembly checks no bounds, so its callers here do.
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
func (f Filter) Among(models []rules.Model) Set { return f.Near(models, table.Point{}, unlimited) }

const (
	unlimited = 2 * table.Far
	// The kernel holds a step in 16 bits, and so takes any over 32 inches to be just that long. Few rules reach so far.
	longestStep = math.MaxInt16
	word        = 64
)

// Near returns the models that the filter admits and whose centres are at most d from p.
func (f Filter) Near(models []rules.Model, p table.Point, d table.Dist) Set {
	switch n := len(models); {
	case !vectors || n < lanes || uint32(d) >= longestStep && d != unlimited:
		return f.oneByOne(models, p, d)
	case n > word:
		return f.inTwo(models, p, d)
	}
	return Set{low: sift(&models[0], len(models), p, uint32(min(int64(d)*int64(d), 1<<31)), f)}
}

func (f Filter) inTwo(models []rules.Model, p table.Point, d table.Dist) Set {
	return Set{f.Near(models[:word], p, d).low, f.Near(models[word:], p, d).low}
}

func (f Filter) oneByOne(models []rules.Model, p table.Point, d table.Dist) Set {
	var words [2]uint64
	for i := range models {
		if m := &models[i]; f.admits(m) && p.Within(m.At, d) {
			words[i/word&1] |= 1 << (i % word)
		}
	}
	return Set{words[0], words[1]}
}
