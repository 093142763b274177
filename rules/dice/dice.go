// Package dice is the only source of chance in a game.
package dice

import "math/bits"

// Dice is a SplitMix64 stream. It is a plain value, so a copy rolls the same numbers.
type Dice struct {
	state  uint64
	loaded []int
}

// Seeded returns the stream for a seed. Neighbouring seeds give unrelated streams.
func Seeded(seed uint64) Dice { return Dice{state: mix(seed)} }

// Loaded returns dice for a test: D6 gives these faces in order, and then rolls at random.
func Loaded(faces ...int) Dice { return Dice{loaded: faces} }

// Left returns how many loaded faces have not been rolled.
func (d *Dice) Left() int { return len(d.loaded) }

// Mark changes with every roll, so that a caller can tell whether there has been one.
func (d *Dice) Mark() uint64 { return d.state + uint64(len(d.loaded)) }

// D6 rolls a die.
func (d *Dice) D6() int {
	if len(d.loaded) > 0 {
		face := d.loaded[0]
		d.loaded = d.loaded[1:]
		return face
	}
	return 1 + d.Below(6)
}

// Below draws evenly from 0 to n-1, for chance that no D6 stands for. It never uses up a loaded face.
func (d *Dice) Below(n int) int {
	d.state += 0x9e3779b97f4a7c15
	high, _ := bits.Mul64(mix(d.state), uint64(n))
	return int(high)
}

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
