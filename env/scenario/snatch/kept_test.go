package snatch_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

type group struct {
	last rules.ID
	n    int
}

// checkUnit holds what the rules keep of a unit equal to what its models say.
func checkUnit(t *testing.T, u *rules.Unit, models []rules.Model) {
	t.Helper()
	fresh := *u
	fresh.Worth, fresh.Wounds, fresh.Range, fresh.Present, fresh.Left = 0, 0, 0, 0, 0
	var want, got []group
	for i, m := range u.Of(models) {
		if !m.OnTable() && m.Status != rules.Reserve {
			continue
		}
		fresh.Worth += int32(max(m.Cost, rules.LeastWorth))
		fresh.Wounds += int32(m.Wounds)
		fresh.Present |= 1 << i
		fresh.Left++
		for _, gun := range m.Missiles {
			fresh.Range = max(fresh.Range, gun.Range)
		}
		if len(want) == 0 || models[want[len(want)-1].last].Card != m.Card {
			want = append(want, group{})
		}
		want[len(want)-1] = group{m.ID, want[len(want)-1].n + 1}
		if m.OnTable() != u.OnTable() || m.OnTable() && !u.Extent.At.Within(m.At, u.Extent.Radius-m.Radius) {
			t.Fatalf("model %d at %v is outside the extent of %+v", m.ID, m.At, *u)
		}
	}
	for last, n := range u.Groups() {
		got = append(got, group{last, n})
	}
	if fresh != *u || !slices.Equal(got, want) {
		t.Fatalf("the rules keep %+v in groups %v, and its models come to %+v in groups %v", *u, got, fresh, want)
	}
}

func TestWhatIsKeptOfEachUnitStaysTrueThroughCloneRestoreAndResample(t *testing.T) {
	r, losses := rand.New(rand.NewPCG(1, 2)), 0
	for _, settings := range [][]string{{}, {"random_forces=true", "table.width=36", "table.depth=36"}} {
		s, err := env.Load("snatch", settings...)
		if err != nil {
			t.Fatal(err)
		}
		e, saved := env.New(s), env.New(s)
		obs, menu := make([]int8, s.Spec().ObsSize), make([]rules.Action, s.Spec().Actions)
		var v rules.View
		for range 12000 {
			switch r.IntN(100) {
			case 0:
				e = e.Clone()
			case 1, 2:
				saved.CopyFrom(e)
			case 3:
				e.CopyFrom(saved)
			case 4:
				if err := e.Resample(e.Seat(), r.Uint64()); err != nil {
					t.Fatal(err)
				}
			}
			e.View(e.Seat(), &v)
			action := script(&v, e.Menu(), 0)
			for i := range v.Units {
				u := &v.Units[i]
				checkUnit(t, u, v.Models)
				losses += int(min(u.Size-u.Left, 1))
				u.Range = table.Far
			}
			if s.Encoder().Encode(&v, obs, menu); !slices.Equal(obs, e.Obs()) {
				t.Fatal("passing over the units that are out of range changes the observation")
			}
			if other := r.IntN(len(menu)); menu[other].Kind != 0 {
				action = other
			}
			if err := e.Step(action); err != nil {
				t.Fatal(err)
			}
			if e.Over() {
				e.Reset(r.Uint64())
			}
		}
	}
	if losses < 10000 {
		t.Errorf("only %d of the units that were checked had losses", losses)
	}
}
