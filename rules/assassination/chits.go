package assassination

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// chitCard is every chit's, so that all look alike. A real chit Hides its warrior, and a chit that has been
// turned over is Absent.
var chitCard = &rules.Card{Name: "Chit", Profile: rules.Profile{W: 1}, Traits: rules.Token, Radius: warband.Radius}

// spotTest is the roll to spot a chit.
const spotTest rules.Test = "spot"

// contact is the widest gap that counts as touching a chit. A move that would end on one stops this short at most.
const contact = rules.Clearance

// pace is how far something walks and runs. Run is 0 for one who cannot.
type pace struct{ walk, run table.Dist }

func paceOf(m *rules.Model) pace {
	if m.Is(rules.CannotRun) {
		return pace{walk: m.WalkReach()}
	}
	return pace{m.WalkReach(), m.ChargeReach()}
}

// reach returns how far this pace could take a chit in this turn.
func (p pace) reach(chit *rules.Model) table.Dist {
	if chit.Has(rules.Wary) {
		return p.walk
	}
	return max(p.walk, p.run)
}

// paceUnder returns the pace of a chit's warrior, or of a decoy.
func (g *game) paceUnder(chit *rules.Model) pace {
	if chit.Hides == rules.None {
		return g.decoy
	}
	return paceOf(&g.Models[chit.Hides])
}

// chitOf returns the chit that a warrior is or was under, or nil.
func (g *game) chitOf(warrior rules.ID) *rules.Model {
	chits := g.chits()
	for i := range chits {
		if chits[i].Hides == warrior {
			return &chits[i]
		}
	}
	return nil
}

// Extend replaces the moves that a chit's blank card has been offered with those of whatever is under it.
func (g *game) Extend(m *rules.Model) {
	if !m.Is(rules.Token) {
		return
	}
	p := g.paceUnder(m)
	g.Ask(Attacker, rules.AskMove, m.ID)
	g.Offer(rules.Hold, rules.None, 0)
	g.Offer(rules.Move, rules.None, p.walk)
	reach := p.reach(m)
	if reach > p.walk {
		g.Offer(rules.Run, rules.None, reach)
	}
	if m.Hides == rules.None {
		return
	}
	if _, ok := g.WayOff(m, reach); ok {
		g.Offer(rules.Leave, rules.None, reach)
	}
}

func (g *game) moveChit(a warband.Answer) {
	chit := a.Actor
	switch a.Kind {
	case rules.Hold:
	case rules.Leave:
		route, _ := g.WayOff(chit, a.Reach)
		g.Go(chit, &route)
		warrior := &g.Models[chit.Hides]
		g.Say("reveal", chit, "turns out to be", warrior)
		g.lift(chit)
		g.Remove(warrior, rules.Escaped, nil)
	default:
		route := g.Route(chit, a.To, a.Reach)
		if route.End() != chit.At {
			g.noteStride(chit, &route)
			g.Go(chit, &route)
			chit.Conditions |= rules.Moved
		}
	}
}

// SpotNeed returns the roll that a defender needs to spot a chit, in sight or not, with gap between their bases. It
// is 1 where spotting is automatic, and 7 where the chit is too far off.
func SpotNeed(spotter *rules.Model, gap table.Dist) int {
	switch m := table.Inches(spotter.Stats().M); {
	case gap <= contact:
		return 1
	case gap <= m/2:
		return 3
	case gap <= m:
		return 5
	case gap <= 2*m:
		return 6
	}
	return 7
}

// spot gives each standing defender one try at each chit.
func (g *game) spot() {
	chits, defenders := g.chits(), g.defenders()
	var farthest table.Dist
	for k := range defenders {
		farthest = max(farthest, 2*table.Inches(defenders[k].Stats().M)+2*warband.Radius)
	}
	for i := range chits {
		chit := &chits[i]
		for k := range scan.Standing().Near(defenders, chit.At, farthest).All() {
			if spotter := &defenders[k]; chit.OnTable() && g.spots(spotter, chit) {
				g.Say("spot", spotter, "spots", chit)
				if warrior := g.turnOver(chit); warrior != nil {
					g.standClear(warrior)
				}
			}
		}
	}
}

func (g *game) spots(spotter, chit *rules.Model) bool {
	if !spotter.Within(chit, 2*table.Inches(spotter.Stats().M)) {
		return false
	}
	need := SpotNeed(spotter, spotter.Gap(chit))
	if need == 1 {
		return true
	}
	_, passed := g.AtLeast(spotTest, spotter, chit, need)
	return passed
}

// lift takes a chit off the table, and shows the defender its underside.
func (g *game) lift(chit *rules.Model) {
	g.SetStatus(chit, rules.Absent)
	chit.Conditions = 0
	g.showLink(chit)
	g.learn(chit)
}

func (g *game) showLink(chit *rules.Model) {
	if chit.Hides == rules.None {
		return
	}
	g.privately(Defender, func() {
		warrior := chit.Hides
		chit.Hides = rules.None
		g.SetHides(chit, warrior)
	})
}

// turnOver lifts a chit, and stands its warrior in its place for good. It returns him, or nil for a decoy.
func (g *game) turnOver(chit *rules.Model) *rules.Model {
	conditions := chit.Conditions
	if chit.Hides == rules.None {
		g.Say("decoy", chit, "is only a shadow", nil)
		g.lift(chit)
		return nil
	}
	warrior := &g.Models[chit.Hides]
	g.Say("reveal", chit, "turns out to be", warrior)
	g.lift(chit)
	g.Place(warrior, chit.At, rules.Standing)
	warrior.Conditions |= conditions
	g.Search(warrior)
	return warrior
}

// standClear puts a warrior who was revealed in contact an inch away, since only a charge starts a combat.
func (g *game) standClear(warrior *rules.Model) {
	defenders := g.defenders()
	for i := range defenders {
		if o := &defenders[i]; o.OnTable() && o.Gap(warrior) <= contact {
			// Touch absorbs the rounding of a slanted step.
			apart := o.Radius + warrior.Radius + table.Inch
			at, ok := g.Table.Nearest(o.At.Toward(warrior.At, apart), func(p table.Point) bool {
				return !p.Within(o.At, apart-table.Touch) && g.Room(warrior, p)
			})
			if ok {
				g.Place(warrior, at, rules.Standing)
				g.Search(warrior)
			}
			return
		}
	}
}
