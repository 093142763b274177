package warband

import (
	"iter"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// victimTest is the test that picks whom a shot into a melee strikes. Its die counts the models in that melee from 1.
const victimTest rules.Test = "victim"

// strengthTest is the roll to get free of a net, or to withstand a spell.
const strengthTest rules.Test = "strength"

func (g *Game) offerShot() {
	if g.Cursor == 0 {
		g.critical = party{}
	}
	for m := g.Next(); m != nil; m = g.Next() {
		if g.unusual && g.pauseToCast(m) {
			return
		}
		if !m.Is(rules.Token) && MayShoot(m) && g.chanted != m.ID+1 {
			if g.OfferShots(m); g.Decision.Seat != rules.Nobody {
				return
			}
		}
		m.Conditions &^= rules.Reloading
	}
	g.chanted = 0
}

// MayShoot reports whether m is armed and in a state to shoot.
func MayShoot(m *rules.Model) bool {
	return len(m.Missiles) > 0 && m.Status == rules.Standing &&
		!m.Has(rules.Engaged|rules.Ran|rules.Charged|rules.FailedCharge|rules.Rallied|rules.Fleeing|rules.Stupefied|rules.Snared)
}

// Shot is how a warrior would shoot at a target.
type Shot struct {
	Weapon *rules.Weapon
	// Need is the roll that hits, or 0 if none is made. Count is the number of shots.
	Need, Count int
	arm         *arm
	// anyone is set if he need not shoot at the closest enemy.
	anyone bool
}

// Aim returns the shot that a warrior has from where he stands: with a weapon that works once if he can, and else with
// the strongest that can hit. It leaves aside whether he may shoot at all, and at whom.
func Aim(t *table.Table, m, target *rules.Model) (Shot, bool) {
	k, g := sheetOf(m.Card), ground{table: t}
	looked, covered := false, false
	for turn := range m.Missiles {
		i := turn + k.lastResorts
		if i >= len(m.Missiles) {
			i %= len(m.Missiles)
		}
		w, a := &m.Missiles[i], k.missile(i)
		if !m.Within(target, w.Range) || w.Has(rules.MoveOrFire) && m.Has(rules.Moved) || w.Has(rules.Reloads) && m.Has(rules.Reloading) ||
			m.Spent&a.spent != 0 || !a.suits(target.Card) || a.hook == snare && (target.Status != rules.Standing || target.Has(rules.Snared)) {
			continue
		}
		if !looked {
			if !t.Sees(m.At, target.At) {
				break
			}
			looked, covered = true, t.Covered(m.At, target.Base())
		}
		n := g.read(&a.chart, m, target, w.Range)
		if a.hook == blast {
			return Shot{w, 0, 1, a, n.ignored(toClosest)}, true
		}
		need := 7 - m.Stats().BS - n.add[toHit] - g.read(sheetOf(target.Card).guard(inShooting), target, m, w.Range).add[toHit] -
			one(target.Is(rules.Large)) + one(covered && !n.ignored(toCover)) +
			one(!m.Within(target, w.Range/2) && !n.ignored(toLongRange)) + one(m.Has(rules.Moved) && !n.ignored(toMoving))
		count := max(1, 1+n.add[toShots]*one(!a.Once))
		if rapid := n.add[toRapidFire]; rapid >= count && need < 6 {
			need, count = need+1, 1+rapid
		}
		if need <= 6 {
			return Shot{w, max(2, int(need)), int(count), a, n.ignored(toClosest)}, true
		}
	}
	return Shot{}, false
}

// OfferShots opens a shooting decision for m if it has a target. It must be the closest enemy, unless it is easier
// to hit than every closer one that is standing its ground.
func (g *Game) OfferShots(m *rules.Model) {
	var longest table.Dist
	for i := range m.Missiles {
		longest = max(longest, m.Missiles[i].Range)
	}
	// Each key is a distance above an ID, kept in order.
	var keys [rules.MaxModels]int32
	n := 0
	for i := range g.within(m, longest, scan.OnTable().Without(rules.Hiding).Against(m.Seat)).All() {
		o := &g.Models[i]
		if o.Is(rules.Token) {
			continue
		}
		key, k := int32(m.Gap(o))<<8|int32(i), n
		for ; k > 0 && keys[k-1] > key; k-- {
			keys[k] = keys[k-1]
		}
		keys[k] = key
		n++
	}
	easiest, closer, lastGap := 7, 7, int32(-1)
	for _, key := range keys[:n] {
		if gap := key >> 8; gap != lastGap {
			closer, lastGap = easiest, gap
		}
		o := &g.Models[key&255]
		shot, ok := Aim(&g.Table, m, o)
		if !ok || shot.Need >= closer && !shot.anyone || o.Has(rules.Engaged) && g.holdsFriend(o, m.Seat) ||
			shot.arm.hook == blast && g.blastsFriend(m, o, shot.Weapon.Range) {
			continue
		}
		if g.Decision.Seat == rules.Nobody {
			g.Ask(m.Seat, rules.AskShoot, m.ID)
			g.Offer(rules.Hold, rules.None, 0)
		}
		g.Offer(rules.Shoot, o.ID, 0)
		if o.Status == rules.Standing && !o.Has(rules.Fleeing) {
			easiest = min(easiest, shot.Need)
		}
	}
}

// meleeOf lists everyone who is joined to m by a chain of combats, m first.
func (g *Game) meleeOf(m *rules.Model, into *[rules.MaxModels]rules.ID) []rules.ID {
	var seen party
	seen.add(m.ID)
	into[0] = m.ID
	members := into[:1]
	for k := 0; k < len(members); k++ {
		for i := range g.foes(&g.Models[members[k]]).All() {
			if o := &g.Models[i]; !seen.has(o.ID) {
				seen.add(o.ID)
				members = append(members, o.ID)
			}
		}
	}
	return members
}

func (g *Game) holdsFriend(m *rules.Model, seat rules.Seat) bool {
	var room [rules.MaxModels]rules.ID
	for _, id := range g.meleeOf(m, &room) {
		if g.Models[id].Seat == seat {
			return true
		}
	}
	return false
}

func (g *Game) answerShot(a Answer) {
	if a.Kind == rules.Shoot {
		g.Shoot(a.Actor, &g.Models[a.Target])
	} else {
		a.Actor.Conditions &^= rules.Reloading
	}
}

// Shoot resolves a shot that OfferShots allowed.
func (g *Game) Shoot(m, target *rules.Model) {
	shot, _ := Aim(&g.Table, m, target)
	if m.Conditions &^= rules.Reloading; shot.Weapon.Has(rules.Reloads) {
		m.Conditions |= rules.Reloading
	}
	m.Spent |= shot.arm.spent
	g.Say("shoot", m, "shoots at", target)
	if shot.arm.hook != stealthy || m.Has(rules.Hiding) && g.TestInitiative(target) {
		g.Clear(m, rules.Hiding)
	}
	var a attack
	if shot.arm.hook == blast {
		for o := range g.ground().inLine(m, m.At.Toward(target.At, shot.Weapon.Range+Radius), blastWidth/2) {
			g.ground().shot(&a, m, o, shot)
			g.takeHit(m, o, &a, 0)
		}
		return
	}
	g.ground().shot(&a, m, target, shot)
	for range shot.Count {
		if !target.OnTable() {
			return
		}
		roll, hit := g.rollToHit(rules.ShootHit, m, target, &a, &a.blows[0])
		if !hit {
			continue
		}
		victim, on := target, a
		if target.Has(rules.Engaged) {
			var room [rules.MaxModels]rules.ID
			members := g.meleeOf(target, &room)
			pick := g.Dice.Below(len(members))
			victim = &g.Models[members[pick]]
			g.TellRoll(victimTest, m, victim, 0, false, pick+1)
			g.ground().shot(&on, m, victim, shot)
		}
		if shot.arm.hook != snare {
			g.takeHit(m, victim, &on, roll)
		} else if !g.testAgainst(victim.Stats().S, strengthTest, victim, nil) {
			g.Say("snared", victim, "is caught in the net", nil)
			victim.Conditions |= rules.Snared
		}
	}
}

// blastWidth is that of a blunderbuss's line.
const blastWidth = table.Inch

func (g *Game) blastsFriend(m, target *rules.Model, reach table.Dist) bool {
	for o := range g.ground().inLine(m, m.At.Toward(target.At, reach+Radius), blastWidth/2) {
		if o.Seat == m.Seat {
			return true
		}
	}
	return false
}

// inLine yields the warriors in m's sight whose bases come within slack of the line from him to a point.
func (g ground) inLine(m *rules.Model, to table.Point, slack table.Dist) iter.Seq[*rules.Model] {
	return func(yield func(*rules.Model) bool) {
		line := table.Line(m.At, to)
		for i := range g.models {
			o := &g.models[i]
			if o.ID == m.ID || !o.OnTable() || o.Is(rules.Token) || o.At.Sub(m.At).Dot(to.Sub(m.At)) <= 0 {
				continue
			}
			if passing := line.Until(o.At); passing.End().Within(o.At, o.Radius+slack) && g.table.Sees(m.At, o.At) && !yield(o) {
				return
			}
		}
	}
}
