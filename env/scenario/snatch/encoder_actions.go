package snatch

import (
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/snatch"
	"github.com/skirmish/skirmish/rules/table"
)

// infiltration is how far infiltrators must be from enemies and hostages.
const infiltration = 18 * table.Inch

func (b *battle) offer(menu []rules.Action) {
	clear(menu)
	if !b.deciding {
		return
	}
	d := &b.v.Decision
	for _, o := range d.Options {
		a := rules.Action{Kind: o.Kind, Target: o.Target}
		switch o.Kind {
		case rules.Hold:
			menu[toHold] = a
		case snatch.GoFirst, snatch.Sacrifice:
			menu[toAccept] = a
		case rules.Choose:
			if menu[toQuarter+int(o.Target)] = a; o.Target == 0 {
				menu[toHold] = a
			}
		case rules.Place:
			b.offerPlaces(menu)
		case rules.Move, rules.Run:
			b.offerMoves(menu, o)
		case snatch.Seize:
			for slot := range b.hostages.N {
				if b.hostages.Index(slot) == int(o.Target) {
					menu[toHostage+slot] = a
				}
			}
		default:
		}
	}
	for slot := range b.enemies.N {
		if i := b.enemies.Index(slot); b.attacks[i] != 0 {
			menu[toAttack+slot] = rules.Action{Kind: b.attacks[i], Target: b.v.Units[i].Lead}
		}
	}
}

// fan fills a part of the menu with moves of one length, on headings that are evenly spread. Steps round towards zero, so
// turning one by a right angle is exact.
func (b *battle) fan(part []rules.Action, o rules.Option) {
	quarter := len(part) / 4
	for i := range quarter {
		step := table.Point{}.Step(table.Angle(i*64/quarter), o.Reach)
		ahead, left := b.mirror(step), b.mirror(table.Point{X: -step.Y, Y: step.X})
		part[i] = flat.Going(o.Kind, b.origin.Add(ahead))
		part[i+quarter] = flat.Going(o.Kind, b.origin.Add(left))
		part[i+2*quarter] = flat.Going(o.Kind, b.origin.Sub(ahead))
		part[i+3*quarter] = flat.Going(o.Kind, b.origin.Sub(left))
	}
}

// offerMoves lists the ways to use a move. A vehicle's second, longer one serves for dashes and distant quarters.
func (b *battle) offerMoves(menu []rules.Action, o rules.Option) {
	if o.Reach > b.reach {
		b.fan(menu[toDash:snatchMoves], o)
		away := b.toQuarters(b.origin)
		for slot := range 4 {
			if a := &menu[toQuarter+slot]; away[slot^b.corner] > 0 && !b.origin.Within(a.To, b.reach) {
				a.Kind = o.Kind
			}
		}
		return
	}
	b.fan(menu[toHeading:toDash], o)
	for slot := range 4 {
		menu[toQuarter+slot] = flat.Going(o.Kind, b.postIn(slot^b.corner))
	}
	for slot := range b.hostages.N {
		if h := b.hostage(slot); h.Holder == rules.None {
			menu[toHostage+slot] = flat.Going(o.Kind, h.At)
		}
	}
	for slot := range b.enemies.N {
		i := b.enemies.Index(slot)
		e := b.v.Units[i].Extent
		menu[toEnemy+slot] = flat.Going(o.Kind, e.At.Toward(b.origin, min(e.Radius+b.radius+table.Inch, b.units[i].away)))
	}
	b.offerShelter(menu, o.Kind)
}

// inside returns the part of a quarter where the unit's middle leaves most of its models in the quarter.
func (b *battle) inside(q int) table.Box { return b.quarter(q).Grow(-table.Inch - b.radius/2) }

// postIn returns the nearest place in a quarter or, for a unit already there, its corner at the table's centre.
func (b *battle) postIn(q int) table.Point {
	if int(b.self.Quarter) == q {
		return b.inside(q).Clamp(b.v.Table.Bounds().Centre())
	}
	return b.inside(q).Clamp(b.origin)
}

// offerShelter offers the nearest cover, the far side of the nearest thing that blocks sight, and a retreat from the
// nearest enemy that stays in the quarter.
func (b *battle) offerShelter(menu []rules.Action, kind rules.Kind) {
	threat, least := b.v.Table.Bounds().Centre(), table.Far
	for slot := range b.enemies.N {
		if i := b.enemies.Index(slot); b.origin.Within(b.v.Units[i].Extent.At, least) {
			threat, least = b.v.Units[i].Extent.At, b.units[i].away
		}
	}
	menu[toWithdraw] = flat.Going(kind, b.inside(int(b.self.Quarter)).Clamp(b.origin.Toward(threat, -b.reach)))

	const sought = 14 * table.Inch
	coverAway, screenAway, pieces := sought, sought, b.v.Table.Pieces()
	for near := b.v.Table.Near(table.Box{Min: b.origin, Max: b.origin}.Grow(sought), table.Cover|table.BlocksSight); near != 0; {
		p := &pieces[near.Pop()]
		if away := p.To(b.origin); p.Effects&(table.Cover|table.BlocksMove) == table.Cover && away < coverAway {
			menu[toCover], coverAway = flat.Going(kind, p.Centre()), away
		}
		if p.Effects&table.BlocksSight == 0 {
			continue
		}
		behind := p.Grow(b.radius).Clamp(p.Centre().Toward(threat, -p.Size().Len()))
		if away := b.origin.To(behind); away < screenAway {
			menu[toHide], screenAway = flat.Going(kind, behind), away
		}
	}
}

// grid returns the middle of cell i of an area that is cut n by n, counting from the seat's own corner.
func (b *battle) grid(area table.Box, i, n int) table.Point {
	size, cells := area.Size(), table.Dist(2*n)
	step := table.Point{X: size.X * table.Dist(2*(i%n)+1-n) / cells, Y: size.Y * table.Dist(2*(i/n)+1-n) / cells}
	return area.Centre().Add(b.mirror(step))
}

// offerPlaces offers a 4 by 4 grid in place of the headings, and the goals that a placement can serve.
func (b *battle) offerPlaces(menu []rules.Action) {
	zone := &b.v.Decision.Zone
	if circle := zone.Circle; circle.Radius > 0 {
		b.offerHostagePlaces(menu, circle)
		return
	}
	for i := range flat.Headings {
		menu[toHeading+i] = flat.Going(rules.Place, b.grid(zone.Area, i, 4))
	}
	room := zone.Area.Grow(-b.radius)
	if menu[toHold].Kind == 0 {
		menu[toHold] = flat.Going(rules.Place, b.quarter(b.corner).Centre())
		menu[toHold].To = room.Clamp(menu[toHold].To)
	}
	question := b.v.Decision.Question
	for slot := range 4 {
		q := slot ^ b.corner
		if question == rules.AskDeploy {
			menu[toQuarter+slot] = flat.Going(rules.Place, room.Clamp(b.quarter(q).Centre()))
		} else if at, ok := b.landingIn(q); ok {
			menu[toQuarter+slot] = flat.Going(rules.Place, at)
		}
	}
	if question == rules.AskDeepStrike {
		b.offerDrops(menu, room)
	}
}

// offerHostagePlaces offers twelve places round the circle and four inside it, beginning towards the seat's corner.
func (b *battle) offerHostagePlaces(menu []rules.Action, circle table.Base) {
	const outer = 12
	home := table.Point{}.Bearing(table.Point{}.Sub(b.v.Table.Bounds().Max))
	for i := range flat.Headings {
		step := table.Point{}.Step(home+table.Angle(i*256/outer), circle.Radius-table.Inch/2)
		if i >= outer {
			step = table.Point{}.Step(home+table.Angle(i*256/(flat.Headings-outer)), circle.Radius/3)
		}
		menu[toHeading+i] = flat.Going(rules.Place, circle.At.Add(b.mirror(step)))
	}
	menu[toHold] = menu[toHeading]
}

// offerDrops offers a Deep Strike on each loose hostage, and within a short shot of each enemy.
func (b *battle) offerDrops(menu []rules.Action, room table.Box) {
	const standOff = 9 * table.Inch
	room = room.Grow(-standOff / 2)
	for slot := range b.hostages.N {
		if h := b.hostage(slot); h.Holder == rules.None {
			menu[toHostage+slot] = flat.Going(rules.Place, room.Clamp(h.At))
		}
	}
	for slot := range b.enemies.N {
		e := b.v.Units[b.enemies.Index(slot)].Extent
		menu[toEnemy+slot] = flat.Going(rules.Place, room.Clamp(e.At.Toward(room.Centre(), e.Radius+standOff)))
	}
}

// landingIn picks a place in a quarter for infiltrators or a Deep Strike: legal, safe from a scatter, and near the
// centre of the table.
func (b *battle) landingIn(q int) (best table.Point, found bool) {
	const cells, safe = 5, 9 * table.Inch
	bounds, area, most := b.v.Table.Bounds(), b.quarter(q), -table.Far
	for i := range cells * cells {
		at := b.grid(area, i, cells)
		merit := -at.To(bounds.Centre()) / 4
		// Clearance costs the most, so it is measured only where it could decide.
		if b.v.Decision.Question == rules.AskDeepStrike {
			if merit += min(at.To(bounds.Rim(at)), safe) + min(at.To(area.Rim(at)), safe)/2; merit+safe <= most {
				continue
			}
			merit += min(b.clearance(at), safe)
		} else if merit+table.Inch <= most || b.clearance(at) <= infiltration+table.Inch {
			continue
		} else if coverAt(b.v.Table, at) != 0 {
			merit += table.Inch
		}
		if merit > most {
			best, most, found = at, merit, true
		}
	}
	return best, found
}
