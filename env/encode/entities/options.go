package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// leadRange is how near a leader lends his Leadership.
const leadRange = 6 * table.Inch

func (s *Scene) observeOptions() {
	if s.weighed = 0; len(s.options) == 0 {
		return
	}
	if s.listSpots(); s.spots != 0 {
		s.sites.Locate(firstOptionSite, len(s.options), s.View.Table, s.spread, &s.footings)
		if s.self != nil && s.squads {
			s.exposeUnit()
		} else if s.self != nil {
			s.exposeWarrior()
		}
		s.costCharges()
		s.observeSpots()
	}
	options := s.options
	for i := range options {
		o, row := &options[i], s.optionRow(i)
		row.legal, row.arrives = full, o.arrives
		row.kindRow = kindRows[min(o.Kind, rules.Cast+1)]
		if o.Kind >= rules.Intercept && o.Kind != rules.Advance && o.Kind != rules.Cast { // it has no flag
			if code(row.kind[:], hash(o.Kind.String())); o.Kind == rules.Choose || o.about == nil {
				row.number = Count(int(o.Target) + 1)
			}
		}
		if o.about != nil {
			s.observeSubject(o, row)
		}
		if o.Kind == rules.Cast {
			s.observeSpell(o, row)
		}
	}
}

var kindRows = [rules.Cast + 2]kindRow{
	rules.Hold: {hold: full}, rules.Place: {place: full}, rules.Move: {move: full}, rules.Run: {run: full}, rules.Hide: {hide: full},
	rules.Leave: {leave: full}, rules.Charge: {attack: full}, rules.Shoot: {attack: full}, rules.Fight: {attack: full},
	rules.Advance: {attack: full}, rules.Cast: {cast: full},
}

func (s *Scene) optionRow(i int) *optionRow { return rowIn[optionRow](s.obs, s.encoder.options, i) }

func (s *Scene) observeSpots() {
	n, led := len(s.options), uint32(0)
	for r := range s.gaps {
		if role(r) != sleepers {
			s.sites.Sweep(firstOptionSite, n, s.groups[r].all(), &s.gaps[r])
		}
	}
	// These two are from the actor's centre, so they give his radius back.
	s.sweepTo(firstOptionSite, n, centreSite, table.Base{At: s.bounds.Centre(), Radius: -s.origin.Radius}, &s.toCentre)
	s.sweepTo(firstOptionSite, n, originSite, table.Base{At: s.origin.At, Radius: -s.origin.Radius}, &s.toOrigin)
	for _, index := range s.groups[friends].all() {
		if e := &s.room[index]; e.leader != 0 && e.standing {
			led = s.Near(e.At, leadRange+e.Radius+s.origin.Radius)
		}
	}
	s.fillSpotRows(led, s.inZones())
}

// inZones has a bit for each option that ends in a marker's circle or square.
func (s *Scene) inZones() (some uint32) {
	for _, index := range s.groups[markers].all() {
		switch e := &s.entities[index]; s.lookOf(e).Shape {
		case rules.Circle:
			some |= s.Near(e.At, s.lookOf(e).Size)
		case rules.Square:
			square := table.Box{Min: e.At, Max: e.At}.Grow(s.lookOf(e).Size)
			if square.Grow(1).Overlaps(s.spread.Grow(1)) {
				for i, at := range s.ends.Points() {
					some |= uint32(one(square.Holds(at))) << i
				}
			}
		default:
		}
	}
	return some
}

func (s *Scene) fillSpotRows(led, inZone uint32) {
	options, obs, b, p := s.options, s.obs, s.encoder.options, &s.prospects[0]
	for i := range options {
		if !options[i].Placed {
			continue
		}
		row, i := &rowIn[optionRow](obs, b, i).spotRow, uint(i)%maxOptions
		site := firstOptionSite + i
		f := &s.footings[site]
		row.x, row.y, row.edgeGap, row.cover = f.X, f.Y, f.EdgeGap, f.Cover
		row.gone, row.centreGap, row.tokenGap = s.toOrigin[site].Gap, s.toCentre[site].Gap, s.gaps[tokens][site].Gap
		row.hidden, row.led, row.inZone = flagIn(s.hidden, i), flagIn(led, i), flagIn(inZone, i)
		to := &s.gaps[friends][site]
		row.friendGap, row.support = to.Gap, to.InReach
		to = &s.gaps[enemies][site]
		row.enemyGap, row.enemyNearer = to.Gap, to.Nearer
		to = &s.gaps[neutrals][site]
		row.neutralGap, row.neutralNearer = to.Gap, to.Nearer
		to = &s.gaps[fallen][site]
		row.fallenGap, row.fallenNearer = to.Gap, to.Nearer
		to = &s.gaps[markers][site]
		row.markerGap, row.markerNearer = to.Gap, to.Nearer
		to = &s.gaps[keys][site]
		row.keyGap, row.keyNearer = to.Gap, to.Nearer
		if s.spots>>i&1 != 0 {
			p = &s.prospects[i]
		}
		if p.chargers|p.shooters|p.screenedRisk|p.shot|p.nextShot|p.charges != 0 {
			row.chargers = countOf(p.chargers)
			row.chargeRisk = harmIn(p.chargeRisk)
			row.shooters = countOf(p.shooters)
			row.shotRisk = harmIn(p.shotRisk)
			row.screenedRisk = harmIn(p.screenedRisk)
			row.shot = harmIn(p.shot)
			row.nextShot = harmIn(p.nextShot)
			row.charges = countOf(p.charges)
			row.chargeGain = harmIn(p.chargeGain)
			row.chargeCost = harmIn(p.chargeCost)
		}
	}
}

// observeSubject describes an option's bearing on the entity that it concerns.
func (s *Scene) observeSubject(o *Option, row *optionRow) {
	e := o.about
	if row.entity = int8(e.row); e.placed != 0 && o.Placed {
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
	row.allies = countOf(int32(e.allies))
	switch a := s.actor; {
	case a == nil || e.seat == a.seat || a.model.Is(rules.Token) || e.model.Is(rules.Token) || e.model.Status == rules.Fallen:
	case s.squads:
		dealt, taken := s.unitAttack(o, e)
		row.dealt, row.taken = harm(dealt), harm(taken)
	default:
		s.observeBlows(o, e, row)
	}
}
