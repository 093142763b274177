package assassination

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// streets is the mix of terrain in a ruined city.
var streets = []table.Kind{table.Ruin, table.Ruin, table.Building, table.Building, table.Wall, table.Rubble, table.Barricade}

// lane is wider than a base, so that drawn terrain leaves no dead end.
const lane = 3 * table.Inch / 2

// enlist adds the warbands and the chits, and sets down the defenders whose places are fixed.
func (g *game) enlist() {
	if g.s.drawn() {
		g.Deal(g.s.dealer)
	} else {
		g.Enlist(g.s.rosters[Attacker], Attacker)
		g.Pose(g.Enlist(g.s.rosters[Defender], Defender), g.s.rosters[Defender])
	}
	for g.Models[g.firstDefender].Seat == Attacker {
		g.firstDefender++
	}
	for range Chits {
		g.Add(chitCard, Attacker)
	}
}

func (g *game) layTable() {
	if g.Table = *g.s.ground; len(g.Table.Pieces()) == 0 {
		g.Scatter(board.Scatter{Count: g.s.scatter, Kinds: streets, Area: g.Table.Bounds().Grow(-chitDepth), Clear: g.s.keepClear, Lane: lane})
	}
}

// pose sets down the chits that the config has given a place. They are shuffled, so that an ID tells nothing.
func (g *game) pose() {
	var room [Chits]start
	starts := append(room[:0], g.s.starts...)
	for i := range starts {
		if starts[i].warrior != rules.None {
			g.enrol(starts[i].warrior)
		}
		k := g.Dice.Below(i + 1)
		starts[i], starts[k] = starts[k], starts[i]
	}
	for i, s := range starts {
		g.Place(&g.chits()[i], s.at, rules.Standing)
		g.mark(&g.chits()[i], s.warrior)
	}
}

// offerAssassins asks for one more assassin, until the party is full or the attacker is content. The cursor counts
// his picks, and Hold takes it to the limit. A party that the config has posed is complete.
func (g *game) offerAssassins() {
	if g.partySize != g.Cursor || g.partySize == min(MaxAssassins, len(g.attackers())) {
		g.setOut()
		return
	}
	g.Ask(Attacker, AskAssassins, rules.None)
	if g.partySize > 0 {
		g.Offer(rules.Hold, rules.None, 0)
	}
	for i := range g.attackers() {
		if id := rules.ID(i); !slices.Contains(g.assassins(), id) {
			g.Offer(rules.Choose, id, 0)
		}
	}
}

func (g *game) pick(a warband.Answer) {
	if g.Cursor++; a.Kind == rules.Choose {
		g.enrol(a.Target)
	}
}

// enrol adds a warrior to the party. Until the rest are sent home, Acted is what marks him as chosen.
func (g *game) enrol(id rules.ID) {
	m := &g.Models[id]
	m.Conditions |= rules.Acted
	g.party[g.partySize] = id
	g.partySize++
	own := paceOf(m)
	g.decoy = pace{max(g.decoy.walk, own.walk), max(g.decoy.run, own.run)}
	g.Say("assassin", m, "joins the assassins", nil)
}

// setOut leaves the rest of the warband at home.
func (g *game) setOut() {
	for i := range g.attackers() {
		m := &g.Models[i]
		if !m.Has(rules.Acted) {
			g.SetStatus(m, rules.Absent)
		}
		m.Conditions = 0
	}
	for i := range g.assassins() {
		g.suspects[i] = (1<<Chits - 1) << g.chits()[0].ID
	}
}

func (g *game) offerTargets() {
	if g.target != rules.None {
		return
	}
	g.Ask(Attacker, AskTarget, rules.None)
	for _, m := range g.defenders() {
		g.Offer(rules.Choose, m.ID, 0)
	}
}

func (g *game) designate(target rules.ID) {
	g.target = target
	g.Set(&g.Models[target], Target)
}

// offerPlace asks where the next of some models goes.
func (g *game) offerPlace(models []rules.Model, zone rules.Zone) {
	for i := range models {
		if m := &models[i]; m.Status == rules.Reserve {
			g.AskPlace(m, zone)
			return
		}
	}
}

// offerMark asks which chit the next assassin is under.
func (g *game) offerMark() {
	for _, id := range g.assassins() {
		if g.chitOf(id) == nil {
			g.offerChits(id)
			return
		}
	}
}

func (g *game) offerChits(warrior rules.ID) {
	g.Ask(Attacker, AskChit, warrior)
	for _, chit := range g.chits() {
		if chit.Hides == rules.None {
			g.Offer(rules.Choose, chit.ID, 0)
		}
	}
}

func (g *game) mark(chit *rules.Model, warrior rules.ID) {
	g.privately(Attacker, func() { g.SetHides(chit, warrior) })
}
