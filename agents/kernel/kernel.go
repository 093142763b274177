// Package kernel is the arithmetic under policies and their training: a float32 matrix product and a few
// vector routines, in assembly for AVX2, AVX-512 and NEON and in Go for every other processor.
//
// Each element of a product is summed in one fixed order, so a row's result never depends on the rows
// beside it, and the three in assembly agree exactly on [Mul]. The portable code may differ from them in rounding.
// On x86 a product takes less time the more zeros its left-hand side has.
//
// The fastest instruction set is chosen at start. [Use] forces another, and so does GODEBUG=cpu.avx512f=off
// or GODEBUG=cpu.avx2=off.
package kernel

import (
	"fmt"
	"strings"
	"sync/atomic"
)

//go:generate go run ./internal/gen

// A backend is everything that differs between instruction sets.
type backend struct {
	name string
	// panel is the width of the strips into which the right-hand matrix is cut.
	panel int
	mul   func(product)

	// Widen takes at least one row and one group, and exp any length. The others take whole groups.
	widen   func(dst []float32, stride int, rows [][]int8, column int, scale, shift []float32)
	gate    func(dst, grad, out []float32)
	add     func(dst, src []float32)
	pool    func(sum, top, x []float32, weight float32)
	unpool  func(dx, x, top, dSum, dTop []float32, weight float32)
	exp     func(x []float32, top float32)
	squares func(x []float32) float32
	adam    func(weight, grad, mean, variance []float32, s AdamStep)
}

var (
	backends = append(native(), &portable) // fastest first
	active   atomic.Pointer[backend]
)

func init() { active.Store(backends[0]) }

// Available lists the instruction sets that this processor runs, fastest first, out of "avx512", "avx2",
// "neon" and "portable".
func Available() []string {
	names := make([]string, len(backends))
	for i, b := range backends {
		names[i] = b.name
	}
	return names
}

// Current names the instruction set in use.
func Current() string { return active.Load().name }

// Use switches the whole process to one of the [Available] instruction sets. A matrix that is already
// packed keeps the one it was packed for.
func Use(name string) error {
	for _, b := range backends {
		if b.name == name {
			active.Store(b)
			return nil
		}
	}
	return fmt.Errorf("kernel %q is not available: this processor runs %s", name, strings.Join(Available(), ", "))
}
