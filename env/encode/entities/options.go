package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// leadRange is how near a leader lends his Leadership.
const leadRange = 6 * table.Inch

// A spot is a place where options end, with the state that they leave the actor in.
type spot struct {
	at table.Point
	// moved is 1 or 0. A silent actor has no shot left this turn, a locked one is in combat, and a braced one cannot charge.
	moved                          uint8
	hidden, silent, locked, braced bool
}

// A prospect adds up what the actor could do and suffer at a spot.
type prospect struct {
	chargers, chargeRisk, shooters, shotRisk, screenedRisk int32
	shot, nextShot, charges, chargeGain, chargeCost        int32
	// mark is 1 plus the entity that a warrior would have to shoot at, and markGap how far off that is.
	mark    int32
	markGap table.Dist
	cover   int8
}

// outlook is the distinct spots of a scene's options.
type outlook struct {
	spots     []spot
	spotRoom  [maxOptions]spot
	ends      [maxOptions]table.Point
	prospects [maxOptions]prospect
	seen      [maxOptions]bool
	// spread is the smallest box round the spots.
	spread table.Box
	// duels has, for each enemy unit, the acting unit's attack on it and its own on that unit.
	duels [maxUnits]struct{ dealt, taken attack }
}

func (s *Scene) observeOptions() {
	var spotOf [maxOptions]uint8
	s.spots, s.probes.n = s.spotRoom[:0], 0
	for i := range s.options {
		if o := &s.options[i]; o.Placed {
			if next := s.spotOf(o); len(s.spots) == 0 || next != s.spots[len(s.spots)-1] {
				s.addSpot(next)
			}
			spotOf[i] = uint8(len(s.spots))
		}
	}
	if s.squads {
		s.weighUnits()
	}
	switch {
	case s.self == nil || len(s.spots) == 0:
	case s.squads:
		s.exposeUnit()
	default:
		s.exposeWarrior()
	}
	var rows [maxOptions]spotRow
	s.observeSpots(rows[:len(s.spots)])
	for i := range s.options {
		o, row := &s.options[i], rowIn[optionRow](s.obs, s.encoder.options, i)
		row.legal = full
		if row.name(o); o.Placed {
			row.spotRow = rows[spotOf[i]-1]
		}
		if row.arrives = o.arrives; o.about != nil {
			s.observeSubject(o, row)
		}
		if o.Kind == rules.Cast {
			s.observeSpell(o, row)
		}
	}
}

func (s *Scene) spotOf(o *Option) spot {
	p := spot{at: o.End, moved: uint8(one(o.moved)), hidden: o.Hidden, locked: o.Kind == rules.Charge && o.arrives > 0}
	if s.self != nil {
		m := s.self.model
		p.moved |= uint8(one(m.Has(rules.Moved)))
		p.locked = p.locked || m.Has(rules.Engaged) && !o.moved
		p.silent = p.locked || o.Kind == rules.Run || o.Kind == rules.Charge || o.Kind == rules.Leave || o.Kind == rules.Cast ||
			m.Has(rules.Ran|rules.Reloading) || m.Status == rules.KnockedDown || s.View.Phase > rules.Shooting
		p.braced = m.Has(rules.Braced) || o.Kind == rules.Shoot && s.self.braces
	}
	return p
}

func (s *Scene) addSpot(p spot) {
	n := len(s.spots)
	if n == 0 {
		s.spread = table.Box{Min: p.at, Max: p.at}
	}
	s.spread.Min = table.Point{X: min(s.spread.Min.X, p.at.X), Y: min(s.spread.Min.Y, p.at.Y)}
	s.spread.Max = table.Point{X: max(s.spread.Max.X, p.at.X), Y: max(s.spread.Max.Y, p.at.Y)}
	s.spots, s.ends[n], s.prospects[n] = append(s.spots, p), p.at, prospect{cover: s.coverAt(p.at)}
	s.probes.add(table.Base{At: p.at, Radius: s.origin.Radius}, -1)
}

func (row *optionRow) name(o *Option) {
	switch a := o.Action; a.Kind {
	case rules.Hold:
		row.hold = full
	case rules.Place:
		row.place = full
	case rules.Move:
		row.move = full
	case rules.Run:
		row.run = full
	case rules.Hide:
		row.hide = full
	case rules.Leave:
		row.leave = full
	case rules.Charge, rules.Shoot, rules.Fight, rules.Advance:
		row.attack = full
	case rules.Cast:
		row.cast = full
	default:
		if code(row.kind[:], hash(a.Kind.String())); a.Kind == rules.Choose || o.about == nil {
			row.number = Count(int(a.Target) + 1)
		}
	}
}

func (s *Scene) observeSpots(rows []spotRow) {
	var leader *site
	for i := range s.friends.all() {
		if e := &s.entities[s.friends.sites[i].entity]; e.leader != 0 && e.model.Status == rules.Standing {
			leader = &s.friends.sites[i]
		}
	}
	centre, friends := s.bounds.Centre(), &s.soundings[0]
	s.probes.sweep(&s.friends, friends)
	for i := range rows {
		row, p, b := &rows[i], &s.prospects[i], table.Base{At: s.ends[i], Radius: s.origin.Radius}
		row.x, row.y = s.position(b.At)
		if s.afoot() {
			row.gone = Length(b.At.To(s.origin.At))
		}
		row.edgeGap = Length(s.edgeGap(b))
		row.centreGap = Length(b.At.To(centre))
		row.cover = p.cover
		row.hidden = Flag(s.spots[i].hidden)
		if p.chargers|p.shooters|p.screenedRisk != 0 {
			row.chargers = Count(int(p.chargers))
			row.chargeRisk = harm(p.chargeRisk)
			row.shooters = Count(int(p.shooters))
			row.shotRisk = harm(p.shotRisk)
			row.screenedRisk = harm(p.screenedRisk)
		}
		if p.shot|p.nextShot|p.charges != 0 {
			row.shot = harm(p.shot)
			row.nextShot = harm(p.nextShot)
			row.charges = Count(int(p.charges))
			row.chargeGain = harm(p.chargeGain)
			row.chargeCost = harm(p.chargeCost)
		}
		row.friendGap = Length(friends.gap[i])
		row.support = Count(int(friends.inReach[i]))
		row.led = Flag(leader != nil && leader.At.Within(b.At, leadRange+leader.Radius+b.Radius))
		row.enemyGap, row.neutralGap, row.fallenGap, row.markerGap, row.keyGap, row.tokenGap = full, full, full, full, full, full
	}
	s.measure(&s.enemies, func(i int, gap, nearer int8) { rows[i].enemyGap, rows[i].enemyNearer = gap, nearer })
	s.measure(&s.neutrals, func(i int, gap, nearer int8) { rows[i].neutralGap, rows[i].neutralNearer = gap, nearer })
	s.measure(&s.fallen, func(i int, gap, nearer int8) { rows[i].fallenGap, rows[i].fallenNearer = gap, nearer })
	s.measure(&s.markers, func(i int, gap, nearer int8) { rows[i].markerGap, rows[i].markerNearer = gap, nearer })
	s.measure(&s.keys, func(i int, gap, nearer int8) { rows[i].keyGap, rows[i].keyNearer = gap, nearer })
	s.measure(&s.tokens, func(i int, gap, _ int8) { rows[i].tokenGap = gap })
	for _, site := range s.markers.all() {
		look := s.lookOf(&s.entities[site.entity])
		for i := range rows {
			rows[i].inZone |= Flag(look.Shape == rules.Circle && site.At.Within(s.ends[i], look.Size) ||
				look.Shape == rules.Square && table.Box{Min: site.At, Max: site.At}.Grow(look.Size).Holds(s.ends[i]))
		}
	}
}

// measure gives each spot's gap to the nearest of a group, and how much less that is than the first spot's.
func (s *Scene) measure(g *group, note func(i int, gap, nearer int8)) {
	if g.n == 0 {
		return
	}
	found := &s.soundings[1]
	s.probes.sweep(g, found)
	for i, gap := range found.gap[:len(s.spots)] {
		note(i, Length(gap), Change(found.gap[0]-gap))
	}
}

// observeSubject describes an option's bearing on the entity that it concerns.
func (s *Scene) observeSubject(o *Option, row *optionRow) {
	e := o.about
	if row.entity = e.row; e.placed && o.Placed {
		gap := e.Gap(table.Base{At: o.End, Radius: s.origin.Radius})
		if row.gap = Length(gap); s.afoot() {
			row.nearer = Change(e.Gap(s.origin) - gap)
		}
		if o.Kind.HasDestination() {
			row.arrives = Flag(gap <= table.Inch/4)
		}
	}
	if e.model == nil {
		return
	}
	if e.model.Has(rules.Engaged) {
		row.allies = Count(s.fighting(&s.friends, e))
	}
	switch a := s.actor; {
	case a == nil || e.seat == a.seat || a.model.Is(rules.Token) || e.model.Is(rules.Token) || e.model.Status == rules.Fallen:
	case s.squads:
		dealt, taken := s.unitAttack(o, e)
		row.dealt, row.taken = harm(dealt), harm(taken)
	default:
		s.observeBlows(o, e, row)
	}
}
