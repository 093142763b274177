package entities

import (
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// An Option is an action on the menu, with what it leads to.
type Option struct {
	rules.Action
	// End is where it leaves the actor's centre or, with no actor on the table, where its target is.
	End table.Point
	// Placed is whether there is such a place. Hidden is whether the actor would be hiding there.
	Placed, Hidden bool

	// about is the entity that it concerns, or nil.
	about *entity
	// arrives is the chance, in 127ths, of reaching that entity.
	arrives int8
	moved   bool
}

// menu is a scene's options.
type menu struct {
	options []Option
	// These are the decision's first options of each kind with a destination, or zero.
	place, walk, run, hide rules.Option
	movers                 movers
	journey
	// ends are the options'. Stops has a bit for each that only goes somewhere, and hides for each of those that also hides.
	ends         scan.Targets
	stops, hides uint32
	// watch is where each standing enemy would sense the actor, and taken where the actor's centre has no room.
	watch, taken circles
	optionRoom   [maxOptions + 1]Option // the last is only ever a draft
	// outcomes is room for another encoding's menu.
	outcomes []Option
}

// keptForPlaces is how many rows targets must leave, where there is also somewhere to go.
const keptForPlaces = 8

// offer lists the passive choice, then every other that has no destination to pick, and then the places to go.
func (s *Scene) offer() {
	if s.readOptions(); !s.deciding {
		return
	}
	options, room := s.View.Decision.Options, maxOptions
	if s.place.Kind|s.walk.Kind|s.run.Kind|s.hide.Kind != 0 {
		room -= keptForPlaces
	}
	last := int64(math.MaxInt64)
	if len(options) > room {
		last = s.lastToFit(room)
	}
	for i := range options {
		switch o := &options[i]; {
		case len(options) > room && s.precedence(i) > last:
		case i > 0 && o.Target == rules.None && (*o == s.place || *o == s.walk || *o == s.run || *o == s.hide):
		default:
			f := s.draft()
			if s.foresee(f, o, s.usualPlace(o)); f.about != nil {
				f.about.targeted = true
			}
			s.keep()
		}
	}
	s.offerMoves()
	s.offerPlaces()
}

// copyMenu gives the menu of a decision whose options all fit and go nowhere, which needs no scene. It reports whether
// the decision was such a one.
func copyMenu(v *rules.View, menu []rules.Action) bool {
	options := v.Decision.Options
	if v.Decision.Seat != v.Seat || len(options) > maxOptions {
		return false
	}
	for i, o := range options {
		if menu[i] = (rules.Action{Kind: o.Kind, Target: o.Target}); o.Kind.HasDestination() {
			return false
		}
	}
	clear(menu[len(options):])
	return true
}

// draft returns room for the next option, which is not on the menu until it is kept.
func (s *Scene) draft() *Option { return &s.optionRoom[len(s.options)] }

func (s *Scene) keep() {
	f, n := s.draft(), len(s.options)
	stop := uint32(one(f.Placed)&one(f.Kind <= rules.Hide)) << (n % maxOptions)
	s.options, s.stops, s.hides = s.options[:n+1], s.stops|stop, s.hides|stop&-uint32(one(f.Hidden))
	s.ends.Add(f.End)
}

// admit keeps the draft, unless the menu is full or has an option that ends within some distance and is as well hidden.
func (s *Scene) admit(apart table.Dist) {
	f, rivals := s.draft(), s.stops
	if f.Hidden {
		rivals = s.hides
	}
	if len(s.options) < maxOptions && s.Near(f.End, apart)&rivals == 0 {
		s.keep()
	}
}

func (s *Scene) clearMenu() {
	s.options, s.stops, s.hides = s.optionRoom[:0], 0, 0
	s.ends.Clear()
}

func (s *Scene) readOptions() {
	s.clearMenu()
	s.clearJourney()
	s.movers.ready, s.watch.ready, s.taken.ready = 0, false, false
	s.place, s.walk, s.run, s.hide = rules.Option{}, rules.Option{}, rules.Option{}, rules.Option{}
	for i := len(s.View.Decision.Options) - 1; i >= 0 && s.deciding; i-- {
		switch o := s.View.Decision.Options[i]; o.Kind {
		case rules.Place:
			s.place = o
		case rules.Move:
			s.walk = o
		case rules.Run:
			s.run = o
		case rules.Hide:
			s.hide = o
		default:
		}
	}
}

// precedence ranks a decision's options, where they are too many: the first of each kind, and then the nearest targets.
func (s *Scene) precedence(i int) int64 {
	d, away := &s.View.Decision, int64(0)
	if first, _ := d.Find(d.Options[i].Kind); first != d.Options[i] {
		away = int64(table.Far)
		if e := s.subjectOf(&d.Options[i]); e != nil && e.placed != 0 {
			away = 1 + int64(e.At.To(s.origin.At))
		}
	}
	return away<<24 | int64(i)
}

// lastToFit returns the precedence of the last option that there is room for.
func (s *Scene) lastToFit(room int) int64 {
	var best [maxOptions]int64
	kept := best[:0]
	for i := range s.View.Decision.Options {
		kept = insert(kept, room, s.precedence(i))
	}
	return kept[len(kept)-1]
}

// insert adds a key to a rising list, and keeps the lowest few.
func insert(kept []int64, limit int, key int64) []int64 {
	for i, other := range kept {
		kept[i], key = min(other, key), max(other, key)
	}
	if len(kept) < limit {
		kept = append(kept, key)
	}
	return kept
}

// subjectOf returns the entity that an option's target stands for. A piece of terrain stands for its first sleeper.
func (s *Scene) subjectOf(o *rules.Option) *entity {
	switch {
	case o.Target == rules.None:
	case o.On <= rules.OnUnit:
		return s.entityOf(o.Target)
	case o.On == rules.OnPiece:
		for i := range s.entities {
			if m := s.entities[i].model; m != nil && m.Status == rules.Asleep && m.Bed == o.Target {
				return &s.entities[i]
			}
		}
	}
	return nil
}

// usualPlace is the destination of an option that is listed only once.
func (s *Scene) usualPlace(o *rules.Option) table.Point {
	switch e := s.subjectOf(o); {
	case o.Kind == rules.Place:
		return s.firstPlace()
	case !o.Kind.HasDestination():
		return table.Point{}
	case e != nil && e.placed != 0:
		return e.At
	}
	return s.origin.At
}

func (s *Scene) afoot() bool { return s.actor != nil && s.actor.placed != 0 }

// foresee works out what comes of taking up an option.
func (s *Scene) foresee(f *Option, o *rules.Option, to table.Point) {
	*f = Option{}
	f.Kind, f.Target, f.To, f.End, f.Placed, f.about = o.Kind, o.Target, to, s.origin.At, s.afoot(), s.subjectOf(o)
	there, located := s.whereIs(o, f.about)
	switch {
	case o.Kind == rules.Place:
		f.End, f.Placed, f.moved = s.roomNear(to), true, s.View.Turn > 0
	case o.Kind.HasDestination() && !s.afoot():
		f.End, f.Placed = to, true
	case o.Kind.HasDestination():
		f.End, _ = s.route(o, to)
		s.settle(f)
	case !s.afoot():
		f.End, f.Placed = there.At, located
	case o.Kind == rules.Leave:
		f.End, f.moved = s.bounds.Grow(-s.origin.Radius).Rim(f.End), true
	case o.Reach > 0 && located:
		s.closeIn(f, o, there)
	case o.Kind == rules.Hold:
		f.Hidden, f.about = s.actor.model.Has(rules.Hiding), s.subject
	}
}

// settle notes what follows from a move's end.
func (s *Scene) settle(f *Option) {
	f.moved = f.End != s.origin.At
	f.Hidden = f.Kind == rules.Hide && s.byCover(f.End) && !s.found(f.End)
}

// whereIs returns the ground of an option's target, if it has any.
func (s *Scene) whereIs(o *rules.Option, e *entity) (table.Base, bool) {
	switch pieces := s.View.Table.Pieces(); {
	case o.Target < 0:
	case o.On == rules.OnPiece && int(o.Target) < len(pieces):
		return table.Base{At: pieces[o.Target].Clamp(s.origin.At)}, true
	case o.On == rules.OnQuarter:
		size := s.bounds.Max
		return table.Base{At: table.Point{X: size.X / 4 * table.Dist(1+o.Target&1*2), Y: size.Y / 4 * table.Dist(1+o.Target&2)}}, true
	case e != nil && e.placed != 0:
		return e.Base, true
	}
	return table.Base{}, false
}

// closeIn foresees an option that goes for its target, as a charge does.
func (s *Scene) closeIn(f *Option, o *rules.Option, there table.Base) {
	gap, reach := s.origin.Gap(there), o.Reach
	switch {
	case s.squads:
		gap, reach = s.unitCloses(f, o, there)
	case o.Kind == rules.Charge && f.about != nil:
		if f.arrives = Share(warband.ChargeOdds(s.View, s.actor.model, f.about.model), warband.Certain); f.arrives == 0 {
			reach = s.actor.model.WalkReach()
		}
	default:
		f.arrives = Flag(gap <= reach+table.Touch)
	}
	f.End, f.moved = s.origin.At.Toward(there.At, max(min(gap, reach), 0)), true
}
