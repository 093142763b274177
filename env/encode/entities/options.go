package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// leadRange is how near a leader lends his Leadership.
const leadRange = 6 * table.Inch

// A spot is a place where options end, with the state that they leave the actor in.
type spot struct {
	at table.Point
	stance
	// option is the first that ends there.
	option uint8
}

// A stance is a set of the states below.
type stance uint8

const (
	moved stance = 1 << iota
	hidden
	// A silent actor has no shot left this turn, a locked one is in combat, and a braced one cannot charge.
	silent
	locked
	braced
)

func (s stance) is(state stance) bool { return s&state != 0 }

func (s stance) when(b bool) stance { return s & stance(-one(b)) }

// A prospect adds up what the actor could do and suffer at a spot.
type prospect struct {
	chargers, chargeRisk, shooters, shotRisk, screenedRisk int32
	shot, nextShot, charges, chargeGain, chargeCost        int32
	// mark is 1 plus the entity that a warrior would have to shoot at, and markGap how far off that is.
	mark    int32
	markGap table.Dist
}

// outlook is the distinct spots of a scene's options.
type outlook struct {
	spots     []spot
	spotRoom  [maxOptions]spot
	ends      scan.Targets
	prospects [maxOptions]prospect
	apart     [maxOptions]table.Dist // from one enemy
	// spread is the smallest box round the spots.
	spread table.Box
	// duels has, for each enemy unit, the acting unit's attack on it and its own on that unit.
	duels [maxUnits]struct{ dealt, taken attack }
}

func (s *Scene) observeOptions() {
	s.listSpots()
	if s.squads {
		s.weighUnits()
	}
	if len(s.spots) > 0 {
		s.probes.locate(s.View.Table, s.spread, &s.footings)
		if s.self != nil && s.squads {
			s.exposeUnit()
		} else if s.self != nil {
			s.exposeWarrior()
		}
		s.observeSpots()
	}
	for i := range s.options {
		o, row := &s.options[i], s.optionRow(i)
		row.legal = full
		if row.name(o); o.Placed && int(o.like) != i {
			row.spotRow = s.optionRow(int(o.like)).spotRow
		}
		if row.arrives = o.arrives; o.about != nil {
			s.observeSubject(o, row)
		}
		if o.Kind == rules.Cast {
			s.observeSpell(o, row)
		}
	}
}

func (s *Scene) optionRow(i int) *optionRow { return rowIn[optionRow](s.obs, s.encoder.options, i) }

// listSpots gives each option that has a place a spot, which it shares with the one before if they are alike.
func (s *Scene) listSpots() {
	// What the actor is in already, and what a shot would put him in.
	var now, shooting stance
	if s.self != nil {
		m := s.self.model
		now = moved.when(m.Has(rules.Moved)) | locked.when(m.Has(rules.Engaged)) | braced.when(m.Has(rules.Braced)) |
			silent.when(m.Has(rules.Ran|rules.Reloading) || m.Status == rules.KnockedDown || s.View.Phase > rules.Shooting)
		shooting = braced.when(s.self.braces)
	}
	s.spots, s.probes.n = s.spotRoom[:0], 0
	s.ends.Clear()
	for i := range s.options {
		o := &s.options[i]
		if !o.Placed {
			continue
		}
		const silencing = uint64(1<<rules.Run | 1<<rules.Charge | 1<<rules.Leave | 1<<rules.Cast)
		then := now&^locked.when(o.moved) | moved.when(o.moved) | hidden.when(o.Hidden) | shooting.when(o.Kind == rules.Shoot) |
			locked.when(o.Kind == rules.Charge).when(o.arrives > 0) | silent.when(silencing>>o.Kind&1 != 0)
		then |= silent.when(then.is(locked))
		n := len(s.spots)
		if n > 0 && s.spots[n-1].at == o.End && s.spots[n-1].stance == then {
			o.like = s.spots[n-1].option
			continue
		} else if n == 0 {
			s.spread = table.Box{Min: o.End, Max: o.End}
		}
		o.like, s.spots, s.spread = uint8(i), append(s.spots, spot{o.End, then, uint8(i)}), s.spread.Including(o.End)
		s.ends.Add(o.End)
		s.probes.add(grainOf(o.End), s.origin.Radius, -1)
	}
	clear(s.prospects[:len(s.spots)])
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

func (s *Scene) observeSpots() {
	p, room, leader, gone := &s.probes, &s.soundings, table.Base{At: table.Point{X: -table.Far}}, &soundings{}
	for i := range s.friends.all() {
		if e := &s.entities[s.friends.sites[i].entity]; e.leader != 0 && e.model.Status == rules.Standing {
			leader = table.Base{At: e.At, Radius: leadRange + e.Radius + s.origin.Radius}
		}
	}
	// These two are from the actor's centre, so they give his radius back.
	centre := p.sweepTo(table.Base{At: s.bounds.Centre(), Radius: -s.origin.Radius}, &room[0])
	if s.afoot() {
		gone = p.sweepTo(table.Base{At: s.origin.At, Radius: -s.origin.Radius}, &room[1])
	}
	friends, enemies, neutrals := p.sweep(s.friends.all(), &room[2]), p.sweep(s.enemies.all(), &room[3]), p.sweep(s.neutrals.all(), &room[4])
	fallen, markers := p.sweep(s.fallen.all(), &room[5]), p.sweep(s.markers.all(), &room[6])
	keys, tokens := p.sweep(s.keys.all(), &room[7]), p.sweep(s.tokens.all(), &room[8])
	for i := range min(len(s.spots), maxOptions) {
		spot, f, p := &s.spots[i], &s.footings[i], &s.prospects[i]
		row := s.optionRow(int(spot.option))
		row.x, row.y, row.edgeGap, row.cover = f.x, f.y, f.edgeGap, f.cover
		row.gone, row.centreGap, row.hidden = gone[i].gap, centre[i].gap, Flag(spot.is(hidden))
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
		row.friendGap, row.support = friends[i].gap, friends[i].inReach
		row.led = Flag(leader.At.Within(spot.at, leader.Radius))
		row.enemyGap, row.enemyNearer = enemies[i].gap, enemies[i].nearer
		row.neutralGap, row.neutralNearer = neutrals[i].gap, neutrals[i].nearer
		row.fallenGap, row.fallenNearer = fallen[i].gap, fallen[i].nearer
		row.markerGap, row.markerNearer = markers[i].gap, markers[i].nearer
		row.keyGap, row.keyNearer, row.tokenGap = keys[i].gap, keys[i].nearer, tokens[i].gap
	}
	for _, site := range s.markers.all() {
		look := s.lookOf(&s.entities[site.entity])
		circle, square := look.Shape == rules.Circle, look.Shape == rules.Square
		for i := 0; i < len(s.spots) && (circle || square); i++ {
			at := s.spots[i].at
			s.optionRow(int(s.spots[i].option)).inZone |= Flag(circle && site.At.Within(at, look.Size) ||
				square && table.Box{Min: site.At, Max: site.At}.Grow(look.Size).Holds(at))
		}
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
	row.allies = Count(s.allies(e))
	switch a := s.actor; {
	case a == nil || e.seat == a.seat || a.model.Is(rules.Token) || e.model.Is(rules.Token) || e.model.Status == rules.Fallen:
	case s.squads:
		dealt, taken := s.unitAttack(o, e)
		row.dealt, row.taken = harm(dealt), harm(taken)
	default:
		s.observeBlows(o, e, row)
	}
}
