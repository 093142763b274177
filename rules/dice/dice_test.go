package dice

import "testing"

func TestPairsOfDiceAreEven(t *testing.T) {
	const rolls = 36000
	var within, across [36]float64
	d := Seeded(0)
	for seed := range uint64(rolls) {
		within[6*(d.D6()-1)+d.D6()-1]++
		a, b := Seeded(2*seed), Seeded(2*seed+1)
		across[6*(a.D6()-1)+b.D6()-1]++
	}
	for name, counts := range map[string][36]float64{"in one stream": within, "from neighbouring seeds": across} {
		chi := 0.0
		for _, n := range counts {
			chi += (n - rolls/36) * (n - rolls/36) / (rolls / 36)
		}
		// Exceeded one time in a thousand, with 35 degrees of freedom.
		if chi > 66.6 {
			t.Errorf("%s: chi-squared = %.1f", name, chi)
		}
	}
}

func TestLoadedDiceFallAsTold(t *testing.T) {
	d := Loaded(6, 1)
	d.Below(256)
	if a, b := d.D6(), d.D6(); a != 6 || b != 1 || d.Left() != 0 {
		t.Errorf("rolled %d and %d, with %d left", a, b, d.Left())
	}
}
