package snatch

import (
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/snatch"
	"github.com/skirmish/skirmish/rules/table"
)

// slowMove is the mean of the higher of two dice.
const slowMove = 9 * table.Inch / 2

// prospect is where an action is expected to leave the acting unit.
type prospect struct {
	at    table.Point
	moved bool
	gone  table.Dist
	// touches is the chance, out of 127, of reaching the hostage that it goes for.
	touches int
	goal    int
	// quarter, scores and hostage are the features of those names.
	quarter, scores, hostage int
	clash
}

// foresee finds where an action leads. Bogged says that the unit starts in difficult terrain.
func (b *battle) foresee(a rules.Action, bogged bool, p *prospect) {
	switch a.Kind {
	case rules.Place:
		p.at, p.moved = a.To, b.v.Turn > 0
		return
	case rules.Hold:
		p.at, p.moved = b.origin, b.lead.Has(rules.Moved)
		return
	default:
	}
	to, reach := a.To, b.reach
	switch {
	case b.v.Decision.Question == rules.AskShoot:
		reach = fleetMove
	case a.Kind == snatch.Seize, a.Kind == rules.Run:
		reach = table.Inches(b.lead.M)
	}
	gap := table.Far
	if a.Kind == snatch.Seize {
		h := &b.v.Models[a.Target]
		gap = b.gapTo(h.Base())
		to = b.origin.Toward(h.At, gap)
	}
	if gap <= reach {
		p.touches = flat.Full
	}
	p.gone = min(reach, b.origin.To(to))
	p.at, p.moved = b.origin.Toward(to, p.gone), true
	if p.gone > slowMove && !flying(b.lead) && (bogged || b.difficult(p.at)) {
		p.at, p.gone, p.touches = b.origin.Toward(to, slowMove), slowMove, p.touches/2
	}
}

func (b *battle) difficult(p table.Point) bool {
	t := b.v.Table
	for near := t.Near(table.Box{Min: p, Max: p}, table.Difficult); near != 0; {
		if t.Pieces()[near.Pop()].Holds(p) {
			return true
		}
	}
	return false
}

// appraise fills the row of each legal goal with what the unit would gain and risk by it. Each quarter, hostage and
// enemy is weighed for all goals at once, in a loop with no branch to mispredict.
func (e *encoder) appraise(b *battle, obs []int8, menu []rules.Action) {
	var all [toAttack]prospect
	n, bogged := 0, b.difficult(b.origin)
	for goal, a := range menu[:toAttack] {
		if a.Kind == 0 {
			continue
		}
		if e.goals.At(obs, goal)[0] = flat.Full; a.Kind != rules.Hold || b.self.OnTable() {
			all[n].goal = goal
			b.foresee(a, bogged, &all[n])
			n++
		}
	}
	prospects := all[:n]
	if n == 0 {
		return
	}
	b.quarterPull(prospects)
	b.hostagePull(prospects)
	b.clash(prospects)
	for i := range prospects {
		p := &prospects[i]
		var seizes, relieves int
		if a := &menu[p.goal]; a.Kind == snatch.Seize {
			if holder := b.holder(&b.v.Models[a.Target]); holder == nil {
				seizes = p.touches
			} else {
				relieves = p.touches * (b.sturdiness(b.index) - b.sturdiness(int(holder.Unit))) / 16
			}
		}
		row := (*[11]int8)(e.goals.At(obs, p.goal)[1:])
		row[0], row[1], row[2], row[3], row[4] = flat.Clip(p.quarter), int8(p.scores), flat.Clip(p.hostage), int8(seizes), flat.Clip(relieves)
		row[5], row[6], row[7], row[8] = flat.Clip(p.fire), flat.Clip(p.fireNext), flat.Clip(p.assault), flat.Clip(p.hunt)
		row[9], row[10] = flat.Clip(p.danger/2), flat.Clip(p.mauled)
	}
}

// sturdiness rates a unit, up to 16, as a keeper of hostages. A vehicle cannot shield them, and falls to one shot.
func (b *battle) sturdiness(unit int) int {
	if m := b.leadOf(unit); !m.Is(rules.Vehicle) && m.Save != 0 {
		return min(b.units[unit].wounds*6/int(m.Save), 16)
	}
	return 1
}

// quarterPull rates each prospect by the best quarter that the unit could get to in time. It scores if the unit would be
// the only one of its army to count in the quarter that it is in.
func (b *battle) quarterPull(prospects []prospect) {
	centre, spare := b.v.Table.Bounds().Centre(), 16*b.spare
	speed := divisorOf(max(b.units[b.index].speed, table.Inch))
	for q, need := range b.need {
		if need == 0 {
			continue
		}
		out := table.Point{X: table.Dist(1 - q&1*2), Y: table.Dist(1 - q&2)}
		scores := int(flat.Flag(b.otherControllers(q) == 0))
		for i := range prospects {
			// The way into a quarter is the way across the two lines that bound it, and a little further.
			p := &prospects[i]
			way := int(table.Point{
				X: max((p.at.X-centre.X)*out.X+table.Inch/2, 0), Y: max((p.at.Y-centre.Y)*out.Y+table.Inch/2, 0),
			}.Len())
			turns := speed.into(16 * way)
			p.scores |= scores & below(way, 1)
			p.quarter = max(p.quarter, need*(flat.Full-turns*3>>2-max(turns-spare, 0)))
		}
	}
	for i := range prospects {
		prospects[i].quarter /= flat.Full
	}
}

// hostagePull rates each prospect by the loose hostages that will be within a move or two.
func (b *battle) hostagePull(prospects []prospect) {
	span := 2*assaultMove + 2*table.Inches(b.lead.M)
	twoSpans := divisorOf(2 * span)
	for slot := range b.hostages.N {
		claim, at := b.claim[slot], b.v.Models[b.hostages.Index(slot)].At
		if claim == 0 {
			continue
		}
		for i := range prospects {
			p := &prospects[i]
			p.hostage += twoSpans.into(claim * int(max(span-p.at.To(at), 0)))
		}
	}
}

// divisor divides by multiplying, which is several times quicker. It is exact for quotients below 2^17, if the
// product of the two numbers is below 2^46.
type divisor uint64

func divisorOf(d table.Dist) divisor { return 1<<46/divisor(d) + 1 }

func (d divisor) into(n int) int { return int(divisor(n) * d >> 46) }

// below returns all ones if a < b, and otherwise 0. It stands in for a branch that would often be mispredicted.
func below(a, b int) int { return int(int64(a-b) >> 63) }
