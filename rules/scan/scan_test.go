package scan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAScanFindsWhatAskingEachModelWould(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 40 * rules.MaxModels {
		// On a coarse grid, many models lie at exactly the limit.
		spacing := []table.Dist{1, table.Inch, math.MaxInt16 / 7, 4 * table.Inch, table.MaxSide / 8}[r.IntN(5)]
		place := func() table.Point {
			return table.Point{X: spacing * table.Dist(r.IntN(9)), Y: spacing * table.Dist(r.IntN(9))}
		}
		models := make([]rules.Model, round%(rules.MaxModels+1))
		for i := range models {
			models[i] = rules.Model{
				At: place(), Conditions: rules.Condition(r.Uint32()), ID: rules.ID(i), Seat: rules.Seat(r.IntN(5) - 1),
				Status: rules.Status(r.IntN(int(rules.Unknown)+1) / (1 + r.IntN(4))), Wounds: int8(r.Uint32()), Holder: rules.ID(r.Uint32()),
			}
		}
		bit, kind, side, seat := r.IntN(31), r.IntN(3), r.IntN(3), rules.Seat(r.IntN(6)-2)
		with, without := rules.Condition(r.IntN(2))<<bit, rules.Condition(r.IntN(2))<<(bit+1)
		f := []Filter{Anyone(), OnTable(), Standing()}[kind].With(with).Without(without)
		f = []Filter{f, f.Of(seat), f.Against(seat)}[side]
		p, d := place(), spacing*table.Dist(r.IntN(9))

		var admitted, near []int
		for i := range models {
			m := &models[i]
			if []bool{true, m.OnTable(), m.Status == rules.Standing}[kind] && []bool{true, m.Seat == seat, m.Seat != seat}[side] &&
				m.Conditions&with == with && !m.Has(without) {
				admitted = append(admitted, i)
				if p.Within(m.At, d) {
					near = append(near, i)
				}
			}
		}
		if got := f.Among(models); !slices.Equal(slices.Collect(got.All()), admitted) || got.Len() != len(admitted) {
			t.Fatalf("among %d models, got %v, want %v", len(models), slices.Collect(got.All()), admitted)
		}
		for _, set := range []Set{f.Near(models, p, d), f.oneByOne(models, p, d)} {
			if got := slices.Collect(set.All()); !slices.Equal(got, near) {
				t.Fatalf("of %d models, %v are within %v, want %v", len(models), got, d, near)
			}
		}
	}
}

func TestSizesThatDisagreePanicBeforeAnyAssemblyRuns(t *testing.T) {
	for name, call := range map[string]func(){
		"roll":     func() { new(Roll).Call(make([]rules.Model, 2*rules.MaxModels), table.Point{}) },
		"sighting": func() { new(Frame).Sight(new(Sighting), sightingSize+1, InHalves) },
		"rank":     func() { new(Rank).Take(1, make([]int64, 3), Only(3)) },
		"sweep":    func() { new(Sites).Sweep(maxSites-1, 1, nil, new(Soundings)) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}
