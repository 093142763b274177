package ppo

import (
	"testing"

	"gorgonia.org/gorgonia"
)

func TestTapeIsFoundInThePinnedGorgoniaAndNotImaginedElsewhere(t *testing.T) {
	g := gorgonia.NewGraph()
	gorgonia.Must(gorgonia.Sum(input(g, "x", []float32{1, 2}, 1, 2)))
	m := gorgonia.NewTapeMachine(g)
	if _, ok := withTape(m.Run, m.Prog()); !ok {
		t.Error("no tape was found, so training falls back on RunAll")
	}
	if _, ok := withTape(m.Run, &struct{ instructions []int }{}); ok {
		t.Error("a field of another type was taken for the tape")
	}
	if _, ok := withTape(m.Run, &struct{}{}); ok {
		t.Error("a tape was found in an empty program")
	}
}
