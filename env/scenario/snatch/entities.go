package snatch

import (
	"math"

	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/snatch"
	"github.com/skirmish/skirmish/rules/table"
)

// A unit controls if it counts towards holding its quarter. Friends and enemies in a quarter are the others that do, and
// a quarter is vacant without such a friend. An option scores 127 if the unit would then hold a vacant quarter, and half
// that if it would contest one. It is too_near if infiltrators would be moved from there.
var extension = entities.Extension{
	Game:   []string{"own_quarters", "enemy_quarters", "own_hostages", "enemy_hostages", "loose_hostages"},
	Entity: []string{"controls", "quarter_friends", "quarter_enemies"},
	Option: []string{
		"scores", "quarter_friends", "quarter_enemies", "vacant_gap", "vacant_nearer", "home_gap", "too_near",
	},
	Observe: observe, Goals: suggest,
}

// holding counts each seat's controlling units in each quarter.
type holding [2][4]int

func observe(s *entities.Scene) {
	v, seat := s.View, max(s.View.Seat, 0)
	var held holding
	var controls [maxSquads]int
	for i := range v.Units {
		if u := &v.Units[i]; u.Controls(v.Models) {
			held[u.Seat][u.Quarter]++
			controls[i] = 1
		}
	}
	var counts [5]int
	for q := range 4 {
		if own, enemy := held[seat][q], held[1-seat][q]; own > 0 && enemy == 0 {
			counts[0]++
		} else if enemy > 0 && own == 0 {
			counts[1]++
		}
	}
	for i := len(v.Models) - 1; i >= 0 && v.Models[i].Unit == rules.None; i-- {
		switch h := &v.Models[i]; {
		case !h.OnTable():
		case h.Holder == rules.None:
			counts[4]++
		case v.Models[h.Holder].Seat == seat:
			counts[2]++
		default:
			counts[3]++
		}
	}
	for i, n := range counts {
		s.Game()[i] = entities.Count(n)
	}
	for i := range v.Units {
		if u := &v.Units[i]; u.OnTable() {
			row := s.Entity(u.Lead)
			row[0] = entities.Flag(controls[i] != 0)
			row[1], row[2] = entities.Count(held[u.Seat][u.Quarter]-controls[i]), entities.Count(held[1-u.Seat][u.Quarter])
		}
	}
	if len(s.Options()) == 0 {
		return
	}
	counted := false
	if m := v.Actor(); m != nil && m.Unit != rules.None {
		u := &v.Units[m.Unit]
		if counted = !u.UnderHalf() && !m.Is(rules.Character) && !m.Has(rules.Immobilised); controls[m.Unit] != 0 {
			held[u.Seat][u.Quarter]--
		}
	}
	observeOptions(s, &held[seat], &held[1-seat], counted)
}

// observeOptions is given each side's other controlling units by quarter, and whether the acting unit would count as one.
func observeOptions(s *entities.Scene, own, enemy *[4]int, counts bool) {
	v := s.View
	var home *rules.Marker
	for i := range v.Markers {
		if m := &v.Markers[i]; m.Kind == snatch.Home && v.Models[m.Model].Seat == v.Seat {
			home = m
		}
	}
	var quarters [4]struct{ scores, own, enemy int8 }
	var room [len(quarters)]table.Box
	bounds, vacant := v.Table.Bounds(), room[:0]
	for q := range quarters {
		if quarters[q].own, quarters[q].enemy = entities.Count(own[q]), entities.Count(enemy[q]); own[q] > 0 {
			continue
		}
		vacant = append(vacant, table.Span(bounds.Centre(), table.Point{X: bounds.Max.X * table.Dist(q&1), Y: bounds.Max.Y * table.Dist(q>>1)}))
		if counts {
			quarters[q].scores = entities.Share(2-min(enemy[q], 1), 2)
		}
	}
	options, first := s.Options(), table.Dist(0)
	for i := range options {
		if !options[i].Placed {
			continue
		}
		end, row := options[i].End, s.Option(i)[:6]
		here := &quarters[rules.Quarter(v.Table, end)]
		row[0], row[1], row[2] = here.scores, here.own, here.enemy
		gap := gapToAny(vacant, end)
		if i == 0 {
			first = gap
		}
		if row[3] = entities.Length(gap); options[0].Placed {
			row[4] = entities.Change(first - gap)
		}
		if home != nil {
			row[5] = entities.Length(end.To(home.At))
		}
	}
	if v.Decision.Question == rules.AskInfiltrate {
		var b battle
		b.survey(v)
		for i := range options {
			s.Option(i)[6] = entities.Flag(options[i].Placed && b.clearance(options[i].End) <= infiltration)
		}
	}
}

// gapToAny is the distance from p to the nearest of some boxes, or table.Far if there are none. It takes one root.
func gapToAny(boxes []table.Box, p table.Point) table.Dist {
	least := int64(table.Far) * int64(table.Far)
	for _, b := range boxes {
		step := b.Clamp(p).Sub(p)
		least = min(least, step.Dot(step))
	}
	return table.Dist(math.Sqrt(float64(least))) // exact, as in table.Point.Len
}

// suggest offers the goals of the flat encoding that concern the mission: the quarters, shelter in them, and places to land.
func suggest(s *entities.Scene) {
	var b battle
	b.survey(s.View)
	var menu [snatchMoves]rules.Action
	if _, placing := s.View.Decision.Find(rules.Place); placing {
		b.offerPlaces(menu[:])
	} else {
		for slot := range 4 {
			s.Suggest(b.postIn(slot^b.corner), rules.None)
		}
		b.offerShelter(menu[:], rules.Move)
	}
	for _, a := range menu[:toAttack] {
		if a.Kind != 0 {
			s.Suggest(a.To, rules.None)
		}
	}
}
