package ratrace

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// The scenario's own dice.
const (
	ratMove  rules.Test = "rat_move"
	slip     rules.Test = "slip"
	mutation rules.Test = "mutation"
)

const (
	slipReach = 2 * table.Inch
	// contact is how far apart the centres of two models that touch may be.
	contact = 2*warband.Radius + table.Touch
)

// giantRat is the published profile in classic terms. It moves by the dice, and its M is their mean. Its name
// sets it apart from the Giant Rats that Skaven bring.
var giantRat = rules.Card{
	Name:     "Wild Rat",
	Profile:  rules.Profile{M: 7, WS: 3, S: 3, T: 3, W: 1, I: 4, A: 1, Ld: 5},
	Traits:   rules.Animal,
	Tags:     []string{ratTag},
	FixedHit: 4,
	Radius:   warband.Radius,
	Melee:    []rules.Weapon{{Name: "claws and teeth"}},
	Gear:     []string{"claws and teeth"},
}

// mutant is a rat as it is for one combat phase.
type mutant struct {
	rules.Card
	words string
}

// mutants is the chart of Unstable Mutations, by the die. The published Toughness modifier is added to the roll
// that wounds the rat, so its -1 makes the rat tougher.
var mutants = func() [7]*mutant {
	with := func(attacks, strength, toughness int8, words string) *mutant {
		m := &mutant{giantRat, words}
		m.A, m.S, m.T = m.A+attacks, m.S+strength, m.T+toughness
		return m
	}
	strong, tough := with(0, 1, 0, "swells with muscle"), with(0, 0, 1, "grows a thick hide")
	return [...]*mutant{1: with(1, 0, 0, "sprouts more claws"), strong, strong, tough, tough, with(0, 0, -1, "turns soft")}
}()

// mutate opens a combat phase with a roll for every live rat.
func (g *game) mutate() {
	g.Enter(rules.Combat)
	for i := range g.rats() {
		if rat := &g.rats()[i]; rat.OnTable() {
			m := mutants[g.D6(mutation, rat)]
			if rat.Card = &m.Card; rat.Has(rules.Engaged) {
				g.Say("mutate", rat, m.words, nil)
			}
		}
	}
}

func (g *game) revert() {
	for i := range g.rats() {
		g.rats()[i].Card = &giantRat
	}
}

// rally is Short Attention Span: a rat needs no test to stop fleeing, and loses no move by it.
func (g *game) rally() {
	for i := range g.rats() {
		g.Clear(&g.rats()[i], rules.Fleeing)
	}
}

// scurry is Chaotic Movement. A rat that runs into warriors has charged them.
func (g *game) scurry() {
	g.Enter(rules.Movement)
	for i := range g.rats() {
		rat := &g.rats()[i]
		if rat.Status != rules.Standing || rat.Has(rules.Engaged) {
			continue
		}
		reach := table.Inches(g.TwoD6(ratMove, rat))
		g.dash(rat, rat.At.Step(g.Direction(rat), reach), reach)
		tested := false
		for k := range scan.OnTable().Near(g.warriors(), rat.At, contact).All() {
			m := &g.Models[k]
			g.Say("charge", rat, "runs into", m)
			if warband.Fears(rat, m) && !tested {
				if tested = true; !g.TestLeadership(rat) {
					rat.Conditions |= rules.Afraid
				}
			}
			g.StrikeHome(rat, m)
		}
	}
}

// dash runs a rat straight at a goal, until a wall, a table edge or any base stops it.
func (g *game) dash(rat *rules.Model, goal table.Point, reach table.Dist) {
	var room warband.Obstacles
	bars := room[:0]
	for i := range scan.OnTable().Near(g.Models, rat.At, reach+contact).All() {
		if m := &g.Models[i]; m != rat {
			bars = append(bars, m.Base())
		}
	}
	route := g.Table.Dash(&table.Mover{Base: rat.Base(), Reach: reach, Bars: bars}, goal)
	g.Go(rat, &route)
}

func slippery(m *rules.Model) bool {
	return m.Seat == rules.Nobody && m.Status == rules.Standing && !m.Has(rules.Engaged)
}

// Catches is Almost Had It. A rat that slips into a warrior, or is too cornered to get clear of its charger, is
// in a combat that nobody charged into.
func (g *game) Catches(charger, rat *rules.Model) bool {
	if !slippery(rat) {
		return true
	}
	if g.TestInitiativeFor(slip, charger, rat) {
		return true
	}
	g.Say("slip", rat, "slips away from", charger)
	g.dash(rat, rat.At.Toward(charger.At, -slipReach), slipReach)
	for i := range g.warriors() {
		if m := &g.Models[i]; m.OnTable() && rat.Touches(m) {
			g.Say("engage", rat, "is caught up in a fight with", m)
			g.Engage(rat, m)
		}
	}
	return false
}
