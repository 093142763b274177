package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

const (
	// senseRange is how near an enemy out of sight must be to be charged.
	senseRange     = 4 * table.Inch
	interceptRange = 2 * table.Inch
)

// ranges are the tables on which shots are tried out: a bare one, and one that is all cover.
var ranges = func() (t [2]table.Table) {
	for i := range t {
		t[i].Clear(table.MaxSide, table.MaxSide)
	}
	t[1].Add(table.Piece{Box: t[1].Bounds().Grow(table.Far / 2), Effects: table.Cover})
	return t
}()

var rangeViews = [...]rules.View{{Table: &ranges[0]}, {Table: &ranges[1]}}

// oneWound is the unit of harm.
const oneWound = warband.OneWound

func inWounds(o warband.Odds) int32 { return int32(o.Wounds()) }

// observeSpell describes the choice of a spell, or of its target, by its chance and its harm to each side.
func (s *Scene) observeSpell(o *Option, row *optionRow) {
	option, _ := s.View.Decision.Allows(o.Action)
	p := warband.SpellOdds(s.View, option)
	if e := s.entityOf(p.Target); e != nil {
		row.entity = e.row
	}
	row.arrives, row.dealt, row.taken = Share(p.Cast, warband.Certain), harm(inWounds(p.Foes)), harm(inWounds(p.Friends))
	row.attack = Flag(!p.Helps)
}

// ofWarrior asks the rules' own functions, so it counts whatever gear and abilities they do. It moves the models.
func (a *attack) ofWarrior(m, target *rules.Model) {
	m.Conditions |= rules.Engaged
	a.steady = inWounds(warband.MeleeOdds(&rangeViews[0], m, target))
	m.Conditions ^= rules.Engaged | rules.Charged
	a.charging = inWounds(warband.MeleeOdds(&rangeViews[0], m, target))
	m.Conditions &^= rules.Charged
	longest := longestRange(m)
	for band := 0; band < bands && longest > 0; band++ {
		if len(m.Missiles) == 1 && band%(bands/2) != 0 { // a weapon has only a short range and a long one
			a.volley[band] = a.volley[band-1]
			continue
		}
		target.At.X = m.Radius + target.Radius + longest*table.Dist(2*band+1)/(2*bands)
		for moved, condition := range [...]rules.Condition{0, rules.Moved} {
			m.Conditions = m.Conditions&^rules.Moved | condition
			for cover := range ranges {
				a.volley[band][moved][cover] = inWounds(warband.ShotOdds(&rangeViews[cover], m, target))
			}
		}
	}
}

// bandOf takes a gap that is within the range.
func bandOf(gap, longest table.Dist) uint32 {
	return uint32(max(gap-1, 0)) * bands / uint32(longest) % bands
}

func (s *Scene) byCover(p table.Point) bool {
	return s.View.Table.Beside(table.Base{At: p, Radius: s.origin.Radius}, rules.HidingGap, table.Cover)
}

// found reports whether an enemy would find the actor hiding at p: one with a clear view, or within his Initiative.
func (s *Scene) found(p table.Point) bool {
	t, there := s.View.Table, table.Base{At: p, Radius: s.origin.Radius}
	for i := 0; i < s.enemies.n && !s.unseen; i++ {
		site := &s.enemies.sites[i]
		if e := &s.entities[site.entity]; e.model.Status == rules.Standing &&
			(site.At.Within(p, table.Inches(e.model.Stats().I)+site.Radius+there.Radius) || t.Sees(site.At, p) && !t.Covered(site.At, there)) {
			return true
		}
	}
	return false
}

// chargeChance is that of having a way through, of sensing a target who is out of sight, and of facing one who causes fear.
func (s *Scene) chargeChance(target *entity) int8 {
	v, m := s.View, s.actor.model
	if !v.CanCharge(m, target.model) {
		return 0
	}
	sixths, ways, stats := 6, 36, m.Stats()
	if !v.Table.Sees(m.At, target.At) {
		sixths = min(int(stats.I), 5)
	}
	if warband.Fears(m, target.model) {
		for _, site := range s.friends.all() {
			if o := s.entities[site.entity].model; o.Is(rules.Leader) && o.Status == rules.Standing && !o.Has(rules.Fleeing) && m.Within(o, leadRange) {
				stats.Ld = max(stats.Ld, o.Stats().Ld)
			}
		}
		ways = waysUpTo(stats.Ld)
	}
	return Share(sixths*ways, 6*36)
}

// warriorAttack returns the harm that an option would do to the enemy that it concerns, and would bring back.
func (s *Scene) warriorAttack(o *Option, e *entity, row *optionRow) (dealt, taken int32) {
	m := s.actor.model
	dealt, taken = e.dealt.charging, e.taken.steady
	switch {
	case m.Is(rules.Token):
	case o.Kind == rules.Shoot:
		return inWounds(warband.ShotOdds(s.View, m, e.model)), 0
	case o.Kind == rules.Fight:
		dealt, taken = inWounds(warband.MeleeOdds(s.View, m, e.model)), inWounds(warband.MeleeOdds(s.View, e.model, m))
	case o.Kind == rules.Charge && !s.unseen:
		for _, site := range s.enemies.all() {
			guard := table.Base{At: site.At, Radius: site.Radius + m.Radius + interceptRange}
			row.interceptors += int8(one(site.reach > 0 && site.At != e.At && guard.Crosses(m.At, o.End)))
		}
		row.interceptors = Count(int(row.interceptors))
	}
	if e.model.Status == rules.KnockedDown || e.model.Status == rules.Stunned { // he strikes no blow, and is easier to finish
		return inWounds(warband.MeleeOdds(s.View, m, e.model)), 0
	}
	return dealt, taken
}

// exposeWarrior fills in the prospects, an enemy at a time.
func (s *Scene) exposeWarrior() {
	for _, g := range [...]*group{&s.enemies, &s.neutrals} {
		for _, site := range g.all() {
			s.exposeTo(site.entity)
		}
	}
	self, t := s.self, s.View.Table
	for i := 0; self.gun > 0 && i < len(s.spots); i++ {
		p, spot := &s.prospects[i], &s.spots[i]
		if p.mark == 0 {
			continue
		}
		e := &s.entities[p.mark-1]
		shots := &s.attackOf(&s.dealing, s.fighterOf(self.model), s.fighterOf(e.model)).volley[bandOf(p.markGap, self.gun)]
		cover := one(t.Covered(spot.at, e.Base))
		if p.nextShot = shots[0][cover]; !spot.silent {
			p.shot = shots[spot.moved&1][cover]
		}
	}
}

func (s *Scene) exposeTo(index int32) {
	// These are the gaps across which each could charge and shoot, or far below 0.
	const never = -table.Far
	self, e := s.self, &s.entities[index]
	theirCharge, theirGun, ownCharge, ownGun := never, never, never, never
	if e.free() && e.seat != rules.Nobody {
		if theirCharge = e.charge; e.gun > 0 {
			theirGun = e.gun
		}
	}
	if !e.model.Has(rules.Hiding) {
		if ownCharge = self.charge; self.gun > 0 && (e.seat != rules.Nobody || !e.model.Has(rules.Engaged)) && s.fighting(&s.friends, e) == 0 {
			ownGun = self.gun
		}
	}
	bases := e.Radius + self.Radius
	farthest := max(theirCharge, theirGun, ownCharge, ownGun) + bases
	limit := int64(farthest) * int64(farthest)
	if farthest < 0 || squared(s.spread.Clamp(e.At), e.At) > limit {
		return
	}
	var shots *volley
	if theirGun > 0 {
		shots = &s.attackOf(&s.taking, s.fighterOf(e.model), s.fighterOf(self.model)).volley
	}
	t, n := s.View.Table, len(s.spots)
	if n == 1 {
		s.seen[0] = t.Sees(e.At, s.ends[0])
	} else {
		t.SeesEach(e.At, s.ends[:n], s.seen[:n])
	}
	for i := range s.spots {
		apart := squared(s.ends[i], e.At)
		if apart > limit {
			continue
		}
		p, spot, gap, seen := &s.prospects[i], &s.spots[i], root(apart)-bases, s.seen[i]
		sensed := seen || gap <= senseRange
		if gap <= theirCharge && !(spot.locked && gap <= table.Touch) {
			if sensed && !spot.hidden {
				p.chargers, p.chargeRisk = p.chargers+1, p.chargeRisk+e.taken.charging
			} else {
				p.screenedRisk += e.taken.charging
			}
		}
		if spot.locked {
			continue
		}
		if gap <= theirGun {
			if band := &shots[bandOf(gap, theirGun)][0]; seen && !spot.hidden {
				p.shooters, p.shotRisk = p.shooters+1, p.shotRisk+band[one(p.cover != 0 && t.Covered(e.At, table.Base{At: spot.at, Radius: self.Radius}))]
			} else {
				p.screenedRisk += band[0]
			}
		}
		if gap <= ownCharge && sensed {
			if p.charges++; e.dealt.charging > p.chargeGain {
				p.chargeGain, p.chargeCost = e.dealt.charging, e.taken.steady
			}
		}
		// A warrior must as a rule shoot at the nearest.
		if gap <= ownGun && seen && (p.mark == 0 || gap < p.markGap) {
			p.mark, p.markGap = index+1, gap
		}
	}
}
