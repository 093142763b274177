package training_test

import (
	"testing"

	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/training"
)

func TestBenchUpdateTimesTwoGraphsThatAgree(t *testing.T) {
	speed, err := training.BenchUpdate(envtest.Toy(2), training.DefaultConfig(), 2, 0)
	if err != nil {
		t.Fatal(err)
	}
	if speed.Fused <= 0 || speed.Stock <= 0 || !(speed.GradientError < 1e-3) {
		t.Errorf("got %+v", speed)
	}
}
