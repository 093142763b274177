package entities

import (
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// full is the value of a flag that is set, and of a share that is whole.
const full = 127

// Flag is 127 or 0.
func Flag(b bool) int8 { return int8(-one(b) & full) }

// one compiles without a branch, which would often be mispredicted.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// flagIn is the flag of one member of a set.
func flagIn(set uint32, i uint) int8 { return int8(-(set >> i & 1) & full) }

func clip(n int) int8 { return int8(min(max(n, -full), full)) }

// Share takes 0 up to whole to 0 up to 127.
func Share(part, whole int) int8 { return clip(part * full / max(whole, 1)) }

// Length is 6 for each inch up to 12, where an inch decides a charge, and 1 for each inch after that.
func Length(d table.Dist) int8 { return scan.Length(d) }

// Change is 12 for each inch of a difference in length.
func Change(d table.Dist) int8 { return scan.Change(d) }

// Count is 32 for each of the first two, and 8 for each after that.
func Count(n int) int8 { return scan.Count(n) }

// harm is ever coarser: 24 for a sixth of a wound, 75 for one, and 127 for nine. It takes 216ths of a wound, for which the
// squad game has 25 points' worth of models.
func harm(n int32) int8 { return int8(min(n*2/3, 48+n>>3, 96+n>>6, full)) }

// counts and harms tabulate Count and harm, up to where they are full.
var counts, harms = func() (c [16]int8, h [2048]int8) {
	for n := range c {
		c[n] = Count(n)
	}
	for n := range h {
		h[n] = harm(int32(n))
	}
	return c, h
}()

func countOf(n int32) int8 { return counts[min(uint32(n), uint32(len(counts)-1))] }

func harmIn(n int32) int8 { return harms[min(uint32(n), uint32(len(harms)-1))] }

// hash is 32-bit FNV-1a, with its high bits mixed into the low.
func hash(name string) uint32 {
	h := uint32(2166136261)
	for i := range len(name) {
		h = (h ^ uint32(name[i])) * 16777619
	}
	return h ^ h>>15
}

// code fills slots with the code for a hash. Each slot takes one of eight levels, of which none is 0.
func code(slots []int8, h uint32) {
	for i := range slots {
		slots[i], h = int8(int(h&7)*36-126), h>>3
	}
}
