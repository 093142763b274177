package assassination

import (
	"fmt"
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

// The attacker's return, before experience. A win is worth more the higher the target's rank, so that naming the
// weakest henchman has its price.
var winWorth = [...]int16{rules.Win * 4 / 10, rules.Win * 7 / 10, rules.Win * 9 / 10} // by bounty

const (
	lossWorth = -rules.Win * 9 / 10
	// pointWorth is what each point of a lead in the scenario's experience adds, up to mostPoints of them.
	pointWorth, mostPoints = rules.Win / 40, 4
)

// aftermath is what a game leaves to the campaign.
type aftermath struct {
	// slayers has, for each warrior out of action, who put him there. Sniped holds those shot from under a chit.
	slayers [maxModels]rules.ID
	sniped  uint64
	// escaped holds the assassins who got off the table after the kill.
	escaped uint64
	// awarded is each side's experience from the scenario's own list.
	awarded  [2]int16
	explored [2]warband.Exploration
}

func (g *game) slain() bool {
	return g.target != rules.None && g.Models[g.target].Status == rules.OutOfAction
}

// bounty returns the experience that killing a target earns, which is also the shards of wyrdstone.
func bounty(target *rules.Model) int16 {
	switch {
	case target.Is(rules.Leader):
		return 2
	case target.Is(rules.Hero):
		return 1
	}
	return 0
}

func (g *game) Removed(m, by *rules.Model) {
	if m.Status != rules.OutOfAction {
		if m.Seat == Attacker && g.slain() {
			g.escaped |= 1 << m.ID
			g.awarded[Attacker]++
		}
		return
	}
	if g.slayers[m.ID] = by.ID; by == &g.standIn {
		g.sniped |= 1 << m.ID
	}
	switch {
	case m.Seat == Attacker:
		g.awarded[Defender]++
	case m.ID == g.target:
		g.awarded[Attacker] += bounty(m)
		g.nameTarget()
		g.Say(assassinated, m, "was the target, and is dead", nil)
	}
}

// nameTarget tells the defender whom the assassins came for.
func (g *game) nameTarget() {
	if g.Secret == 0 {
		return
	}
	target := &g.Models[g.target]
	g.Secret, target.Conditions = 0, target.Conditions&^Target
	g.privately(Defender, func() { g.Set(target, Target) })
}

// Over reports whether every assassin is off the table or out of action.
func (g *game) Over() bool {
	if g.Turn == 0 {
		return false
	}
	for _, id := range g.assassins() {
		if m := &g.Models[id]; m.OnTable() || m.Status == rules.Reserve {
			return false
		}
	}
	g.conclude()
	return true
}

// conclude gives up the secrets that are left, and rolls for exploration.
func (g *game) conclude() {
	g.nameTarget()
	chits := g.chits()
	for i := range chits {
		if chits[i].OnTable() {
			g.showLink(&chits[i])
		}
	}
	if !g.slain() {
		g.awarded[Defender]++
	}
	// The attacker's heroes who stayed at home are Absent, and so they count.
	for seat, side := range [...][]rules.Model{g.attackers(), g.defenders()} {
		dice := 0
		if rules.Seat(seat) == g.winner() {
			dice++
		}
		for i := range side {
			if side[i].Is(rules.Hero) && side[i].Status != rules.OutOfAction {
				dice++
			}
		}
		g.explored[seat] = g.Explore(rules.Seat(seat), dice)
	}
}

// winner is Nobody if the target is dead and no assassin got away.
func (g *game) winner() rules.Seat {
	switch {
	case !g.slain():
		return Defender
	case g.escaped != 0:
		return Attacker
	}
	return rules.Nobody
}

func (g *game) Result() rules.Result {
	if g.Phase != rules.Over {
		return rules.Result{}
	}
	r := rules.Result{Winners: rules.Only(g.winner())}
	prize := pointWorth * min(max(g.awarded[Attacker]-g.awarded[Defender], -mostPoints), mostPoints)
	switch g.winner() {
	case Attacker:
		prize += winWorth[bounty(&g.Models[g.target])]
	case Defender:
		prize += lossWorth
	default:
		r.Winners = rules.Only(Attacker) | rules.Only(Defender)
	}
	r.Returns[Attacker], r.Returns[Defender] = prize, -prize
	return r
}

func (g *game) Outcome() rules.Outcome {
	words, wyrdstone := "defender wins: the target lives", 0
	if g.slain() {
		words, wyrdstone = "draw: the target is dead, but no assassin escapes", int(bounty(&g.Models[g.target]))
	}
	if g.winner() == Attacker {
		words = fmt.Sprintf("attacker wins: the target is dead, and %d of %d assassins escape", bits.OnesCount64(g.escaped), g.partySize)
	}
	var assassins []any
	for _, id := range g.assassins() {
		assassins = append(assassins, map[string]any{"model": int(id), "name": g.Models[id].Name, "status": g.Models[id].Status.String()})
	}
	awards, experience := g.awards()
	exploration := map[string]any{}
	for seat, e := range g.explored {
		exploration[seats[seat]] = map[string]any{"dice": e.Dice, "total": e.Total, "shards": e.Shards}
	}
	return rules.Outcome{
		Result: g.Result(), Words: words, Turns: g.Turn,
		Details: map[string]any{
			"target": map[string]any{"model": int(g.target), "name": g.Models[g.target].Name}, "target_slain": g.slain(),
			"assassins": assassins, "awards": awards, "experience": experience, "exploration": exploration, "wyrdstone": wyrdstone,
		},
	}
}

// awards lists all the experience earned, and adds it up for each seat.
func (g *game) awards() (list []any, totals map[string]any) {
	list = []any{}
	var sums [2]int
	award := func(m *rules.Model, points int, reason string) {
		if points > 0 {
			sums[m.Seat] += points
			list = append(list, map[string]any{"model": int(m.ID), "name": m.Name, "seat": seats[m.Seat], "points": points, "for": reason})
		}
	}
	for i := range g.Models {
		m := &g.Models[i]
		if g.escaped>>m.ID&1 != 0 {
			award(m, 1, "escaping")
		}
		if m.Status != rules.OutOfAction {
			continue
		}
		slayer := &g.Models[g.slayers[m.ID]]
		if slayer.Seat == m.Seat {
			continue // a stray spell earns nothing
		}
		if m.Seat == Attacker {
			award(slayer, 1, "killing an assassin")
		} else if m.ID == g.target {
			award(slayer, int(bounty(m)), "the assassination")
		}
		if slayer.Is(rules.Hero) {
			award(slayer, 1, "an enemy out of action")
		}
	}
	if survivor := &g.Models[g.target]; !g.slain() {
		if !survivor.Is(rules.Hero) {
			survivor = g.Leader(Defender)
		}
		award(survivor, 1, "preventing the assassination")
	}
	return list, map[string]any{seats[Attacker]: sums[Attacker], seats[Defender]: sums[Defender]}
}
