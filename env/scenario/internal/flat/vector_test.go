package flat

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// anywhere draws a point on the largest table or a little off it, at a scale that is drawn too.
func anywhere(r *rand.Rand) table.Point {
	side := int(table.MaxSide) >> r.IntN(12)
	return table.Point{X: table.Dist(r.IntN(side) - side/8), Y: table.Dist(r.IntN(side) - side/8)}
}

func TestTheRollIsCalledAsIfModelByModel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 10 * rules.MaxModels {
		models := make([]rules.Model, round%(rules.MaxModels+1))
		for i := range models {
			models[i] = rules.Model{
				At: anywhere(r), Conditions: rules.Condition(r.Uint32()), ID: rules.ID(i), Wounds: int8(r.Uint32()),
				Seat: rules.Seat(r.IntN(rules.MaxSeats+1) - 1), Status: rules.Status(r.IntN(int(rules.Unknown) + 1)),
			}
		}
		var got, want roll
		origin := anywhere(r)
		got.call(models, origin)
		if want.callEach(models, origin); got != want {
			t.Fatalf("the roll of %d models is\n%v, want\n%v", len(models), got, want)
		}
	}
}

func TestARankTakesTheNearestInOrderWithTiesToTheLowerIndex(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var keys [rules.MaxModels + 1]int64
		var distances [len(keys)]int64
		var first, second Set
		var want []int
		for i := range rules.MaxModels {
			distances[i] = r.Int64N(1 << r.IntN(40))
			keys[i] = KeyOf(distances[i], i)
		}
		for _, i := range r.Perm(rules.MaxModels)[:r.IntN(20)] {
			if want = append(want, i); r.IntN(2) == 0 {
				first = first.Or(Only(rules.ID(i)))
			} else {
				second = second.Or(Only(rules.ID(i)))
			}
		}
		slices.SortFunc(want, func(a, b int) int { return int(distances[a]-distances[b])*len(keys) + a - b })
		limit := 1 + r.IntN(lanes)
		want = want[:min(limit, len(want))]

		var taken, offered Rank
		taken.Take(limit, keys[:], first)
		taken.Take(limit, keys[:], second)
		plain := Rank{N: len(want)}
		insertEach((*[lanes]int64)(plain.keys[:]), keys[:], first.Or(second))
		for i := range first.Or(second).All() {
			offered.Offer(limit, distances[i], i)
		}
		for _, ranked := range []*Rank{&taken, &offered, &plain} {
			var got []int
			for place := range ranked.N {
				got = append(got, ranked.Index(place))
			}
			if !slices.Equal(got, want) {
				t.Fatalf("the nearest are %v, want %v", got, want)
			}
		}
	}
}

func TestASightingIsThatOfEachPointInTurn(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		f, unit := frame{anywhere(r), table.Angle(r.Uint32())}, []int{inQuarters, InHalves}[r.IntN(2)]
		var got Sighting
		for i := range got.At {
			got.At[i], got.Gap[i] = anywhere(r), table.Dist(r.IntN(2048))
		}
		want := got
		f.Sight(&got, sightingSize, unit)
		if f.sightEach(&want, sightingSize, unit); got != want {
			t.Fatalf("from %v, the sighting is\n%v, want\n%v", f, got, want)
		}
	}
}

func TestAFanHoldsAStepOnEachHeading(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for round := range 5000 {
		f, d := frame{anywhere(r), table.Angle(round)}, table.Dist(r.IntN(2*longestFan>>r.IntN(12)))
		var got, plain, want [Headings]rules.Action
		for h := range want {
			want[h] = Going(rules.Run, f.Toward(h, d))
		}
		f.fan(&got, rules.Run, d)
		if f.fanEach(&plain, rules.Run, d); got != want || plain != want {
			t.Fatalf("from %v, the fans of %v are\n%v and\n%v, want\n%v", f, d, got, plain, want)
		}
	}
}

func TestTerrainSlotsHoldTheNearestPiecesInRange(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for range 2000 {
		var ground table.Table
		ground.Clear(table.MaxSide, table.MaxSide)
		for range r.IntN(table.MaxPieces + 1) {
			corner := anywhere(r)
			ground.Add(table.Piece{Box: table.Span(corner, corner.Add(table.Point{X: 2 * table.Inch, Y: table.Inch})), Effects: table.Cover})
		}
		s := Scene{V: &rules.View{Table: &ground}, frame: frame{Origin: anywhere(r)}}
		var want Rank
		for i, piece := range ground.Pieces() {
			if nearest := piece.Clamp(s.Origin); nearest.Within(s.Origin, terrainRange) {
				want.Offer(terrainSlots, nearest.Sub(s.Origin).Dot(nearest.Sub(s.Origin)), i)
			}
		}
		if s.rankTerrain(); !slices.Equal(s.Terrain.keys[:s.Terrain.N], want.keys[:want.N]) {
			t.Fatalf("from %v, the slots are %v, want %v", s.Origin, s.Terrain, want)
		}
	}
}

func TestASharedBookGivesEveryPairingItsOwnKinEvenWhenFull(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	n := func() int8 { return int8(1 + r.IntN(6)) }
	var models []rules.Model
	for range 20 {
		card := &rules.Card{Profile: rules.Profile{M: n(), WS: n(), S: n(), T: n(), I: n(), A: n()}, Save: 1 + n(), Melee: []rules.Weapon{{}}}
		for range 4 {
			models = append(models, rules.Model{Card: card, Conditions: rules.Condition(r.Uint32())})
		}
	}
	var book matchUpCache
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			var room [TargetSlots]matchUp
			for pair := range len(models) * len(models) {
				self, other := &models[pair/len(models)], pair%len(models)
				if got, want := *book.lookUp(self, models, []int64{KeyOf(0, other)}, &room)[0], matchUpOf(self, &models[other]); got != want {
					t.Errorf("pairing %d has kin %v, want %v", pair, got, want)
					return
				}
			}
		})
	}
	readers.Wait()
}
