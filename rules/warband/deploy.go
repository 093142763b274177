package warband

import (
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// Enlist adds a roster's warriors to the game, in reserve, and returns the ID of the first.
func (g *Game) Enlist(r *Roster, seat rules.Seat) rules.ID {
	first := rules.ID(len(g.Models))
	for i, card := range r.Cards {
		g.Add(card, seat).Unit = rules.ID(r.Members[i].Group)
	}
	return first
}

// Pose sets down those of an enlisted roster whose places the config fixes. First is what Enlist returned.
func (g *Game) Pose(first rules.ID, r *Roster) {
	for i, member := range r.Members {
		if member.Posed {
			g.Place(&g.Models[int(first)+i], member.At, rules.Standing)
		}
	}
}

// Anywhere is the zone of the whole table.
func Anywhere(t *table.Table) rules.Zone { return rules.Zone{Area: t.Bounds().Grow(-Radius)} }

// ByEdge is the zone in which a base lies wholly within depth of some table edge.
func ByEdge(t *table.Table, depth table.Dist) rules.Zone {
	return rules.Zone{Area: t.Bounds().Grow(-Radius), Hole: t.Bounds().Grow(Radius - depth)}
}

// AskPlace opens the decision of where in a zone a model goes.
func (g *Game) AskPlace(m *rules.Model, zone rules.Zone) {
	g.Ask(m.Seat, rules.AskDeploy, m.ID)
	g.Offer(rules.Place, rules.None, 0)
	g.Decision.Zone = zone
}

// infiltrationGap is how far from every enemy an infiltrator starts.
const infiltrationGap = 12 * table.Inch

// AskInfiltrate is AskPlace for one who may start anywhere that is out of his enemies' sight and over 12 inches from
// them. If there is no such place, he starts in the zone.
func (g *Game) AskInfiltrate(m *rules.Model, zone rules.Zone) {
	if g.refuge, g.infiltrating = g.lair(m, zone.Area.Centre()); g.infiltrating {
		zone = Anywhere(&g.Table)
	}
	g.AskPlace(m, zone)
}

// lair returns the nearest place to p where m may infiltrate.
func (g *Game) lair(m *rules.Model, p table.Point) (table.Point, bool) {
	enemies := scan.OnTable().Against(m.Seat).Among(g.Models)
	return g.Table.Nearest(p, func(q table.Point) bool {
		for i := range enemies.All() {
			if o := &g.Models[i]; o.Seat != rules.Nobody && (q.Within(o.At, infiltrationGap+2*Radius) || g.Table.Sees(o.At, q)) {
				return false
			}
		}
		return g.Room(m, q)
	})
}

func (g *Game) place(a Answer) {
	if g.infiltrating {
		var found bool
		if a.To, found = g.lair(a.Actor, a.To); !found {
			a.To = g.refuge
		}
		g.infiltrating = false
	}
	g.Deploy(a.Actor, a.To, a.Zone)
}

// MaxSummoned is how many models [Game.Prepare] may add to a warband.
const MaxSummoned = 3

// Prepare readies the enlisted warbands for a pitched battle. An old wound may keep one who is in reserve away, and
// those whom a spell will summon are added, absent for now.
func (g *Game) Prepare() {
	var summoning rules.Seats
	for i := range g.Models {
		m := &g.Models[i]
		if sheetOf(m.Card).has(oldWound) && m.Status == rules.Reserve && !g.passes("old_wound", m, test{need: 2}) {
			g.SetStatus(m, rules.Absent)
		} else if sheetOf(m.Card).has(summon) {
			summoning |= rules.Only(m.Seat)
		}
	}
	for seat := range rules.Seat(g.Seats) {
		for range MaxSummoned * one(summoning.Has(seat)) {
			g.SetStatus(g.Add(summonedCard(), seat), rules.Absent)
		}
	}
}

var summonedCard = sync.OnceValue(func() *rules.Card {
	return must(newCard(stockData().Summoned, Mordheim))
})

// Deploy stands a model at the free spot in the zone that is nearest to p. If the zone is full, it takes the
// nearest free spot outside.
func (g *Game) Deploy(m *rules.Model, p table.Point, zone rules.Zone) {
	at, ok := g.Table.Nearest(p, func(q table.Point) bool { return zone.Holds(q) && g.Room(m, q) })
	if !ok {
		at, _ = g.Table.Nearest(p, func(q table.Point) bool { return g.Room(m, q) })
	}
	g.Place(m, at, rules.Standing)
}

// Room reports whether m could stand at p, overlapping nobody and touching no enemy.
func (g *Game) Room(m *rules.Model, p table.Point) bool {
	here := table.Base{At: p, Radius: m.Radius}
	if !g.Table.Fits(here) {
		return false
	}
	for i := range scan.OnTable().Near(g.Models, p, 2*Radius+rules.Clearance).All() {
		o := &g.Models[i]
		if o == m {
			continue
		}
		base := o.Base()
		if o.Seat != m.Seat {
			base.Radius += rules.Clearance
		}
		if here.Overlaps(base) {
			return false
		}
	}
	return true
}

// CheckPoses refuses starting positions that are off the table, in a wall, on one another or touching an enemy. It
// returns the ground that they take, which drawn terrain must keep off.
func CheckPoses(t *table.Table, rosters ...*Roster) ([]table.Box, error) {
	var taken []table.Box
	var owners []*Roster
	var faults []error
	for _, r := range rosters {
		for i, member := range r.Members {
			if !member.Posed {
				continue
			}
			at, name := member.At, r.Cards[i].Name
			refuse := func(format string, args ...any) {
				faults = append(faults, configs.Errorf(member.Path, format, args...))
			}
			if !Anywhere(t).Area.Holds(at) {
				refuse("%s's base at (%v, %v) is not wholly on the %v by %v table", name, at.X, at.Y, t.Bounds().Max.X, t.Bounds().Max.Y)
			} else if !t.Fits(table.Base{At: at, Radius: Radius}) {
				refuse("%s at (%v, %v) stands in terrain that blocks movement", name, at.X, at.Y)
			}
			for k, other := range taken {
				least := 2 * Radius
				if owners[k] != r {
					least += rules.Clearance
				}
				if other.Centre().To(at) < least {
					refuse("%s at (%v, %v) is too close to another model (keep centres at least %v apart)", name, at.X, at.Y, least+table.Inch/20)
				}
			}
			taken, owners = append(taken, table.BoxAt(at, 2*Radius, 2*Radius)), append(owners, r)
		}
	}
	return taken, configs.Join(faults...)
}

// Capacity counts the bases that surely fit in a zone, however they are placed, up to limit.
func Capacity(t *table.Table, zone rules.Zone, limit int) int {
	// A base blocks the spots within an inch and a bit of it. At this spacing that is never two of them.
	const spacing = 4*Radius + 2*rules.Clearance
	n := 0
	for x := zone.Area.Min.X; x <= zone.Area.Max.X && n < limit; x += spacing {
		for y := zone.Area.Min.Y; y <= zone.Area.Max.Y && n < limit; y += spacing {
			if p := (table.Point{X: x, Y: y}); zone.Holds(p) && t.Fits(table.Base{At: p, Radius: Radius}) {
				n++
			}
		}
	}
	return n
}
