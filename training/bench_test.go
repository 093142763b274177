package training_test

import (
	"testing"

	"github.com/skirmish/skirmish/training"
)

func TestBenchUpdateTimesTwoGraphsThatAgree(t *testing.T) {
	speed, err := training.BenchUpdate(training.DefaultConfig(), 300, 90, 2, 0)
	if err != nil {
		t.Fatal(err)
	}
	if speed.Fused <= 0 || speed.Stock <= 0 || !(speed.GradientError < 1e-3) {
		t.Errorf("got %+v", speed)
	}
}
