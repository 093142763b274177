package assassin

import (
	"math"
	"math/bits"

	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// The principals are the Assassin and the General. An option's exposure is the chance that the sentries spot the
// Assassin once it is taken, raid_next that he could then walk to the General's tent, and strays that it loses a sentry.
var extension = entities.Extension{
	Game:   []string{"attacker", "alarm", "alarm_age", "general_slain", "assassin_slain", "assassin_escaped", "exposure"},
	Entity: []string{"principal"},
	Option: []string{
		"exposure", "general_gap", "general_nearer", "sees_general", "assassin_gap", "assassin_nearer", "raid_next", "sleepers_near", "strays",
	},
	Observe: observe, Goals: suggest,
	Unseen: func(v *rules.View) bool { return v.Seat == assassin.Attacker && v.Marker(assassin.Alarm) == nil },
}

func observe(s *entities.Scene) {
	v, game := s.View, s.Game()
	killer, general := assassin.Principals(v)
	alarm := v.Marker(assassin.Alarm)
	creeping := alarm == nil && (killer.OnTable() || v.Actor() == killer)
	game[0], game[1] = entities.Flag(v.Seat == assassin.Attacker), entities.Flag(alarm != nil)
	game[3], game[4] = entities.Flag(general.Status == rules.OutOfAction), entities.Flag(killer.Status == rules.OutOfAction)
	game[5] = entities.Flag(killer.Status == rules.Escaped)
	if alarm != nil {
		game[2] = entities.Count(v.Turn - int(alarm.Turn))
	} else if killer.OnTable() {
		game[6] = exposure(assassin.Exposure(v, killer.Base(), killer.Has(rules.Hiding)))
	}
	s.Entity(killer.ID)[0], s.Entity(general.ID)[0] = entities.Flag(true), entities.Flag(true)

	actor, options := v.Actor(), s.Options()
	if actor == nil || len(options) == 0 {
		return
	}
	if located(general) && actor != general {
		observeGeneral(s, actor, general, creeping && actor == killer)
	}
	switch {
	case actor != killer:
		observeKiller(s, actor, killer)
	case creeping:
		for i := range options {
			if o := &options[i]; o.Placed {
				s.Option(i)[0] = exposure(assassin.Exposure(v, table.Base{At: o.End, Radius: actor.Radius}, o.Hidden))
			}
		}
	default:
		observeSleepers(s)
	}
}

func observeGeneral(s *entities.Scene, actor, general *rules.Model, raiding bool) {
	ground, radii, seeing := table.Box{Min: general.At, Max: general.At}, actor.Radius+general.Radius, uint32(0)
	if general.Status == rules.Asleep {
		ground, radii = s.View.Table.Pieces()[general.Bed].Box, actor.Radius
	} else if general.OnTable() {
		seeing = s.Seeing(general.At, math.MaxUint32)
	}
	options, walk := s.Options(), actor.WalkReach()
	first := ground.To(options[0].End) - radii
	for i := range options {
		if o := &options[i]; o.Placed {
			row, gap := s.Option(i)[:7], ground.Clamp(o.End).To(o.End)-radii
			row[1], row[2] = entities.Length(gap), entities.Change(first-gap)
			row[3], row[6] = entities.Flag(seeing>>i&1 != 0), entities.Flag(raiding && gap <= walk)
		}
	}
}

// observeKiller describes the options of anyone but the Assassin.
func observeKiller(s *entities.Scene, actor, killer *rules.Model) {
	v, options := s.View, s.Options()
	first, astray := options[0].End.To(killer.At), v.Decision.Question == assassin.AskPatrol && v.Seat == assassin.Attacker
	for i := 0; i < len(options) && (killer.OnTable() || astray); i++ {
		o, row := &options[i], s.Option(i)
		if gap := o.End.To(killer.At); o.Placed && killer.OnTable() {
			row[4], row[5] = entities.Length(gap-killer.Radius-actor.Radius), entities.Change(first-gap)
		}
		if astray && o.Placed {
			row[8] = entities.Flag(o.Kind == rules.Move && strays(v, actor, o))
		}
	}
}

// strays reports whether a sentry is sent to an edge with some of his move left.
func strays(v *rules.View, sentry *rules.Model, o *entities.Option) bool {
	move, _ := v.Decision.Find(rules.Move)
	return !v.Table.Bounds().Grow(-sentry.Radius).Holds(o.End.Toward(sentry.At.Toward(o.To, move.Reach), table.Touch)) &&
		warband.MoveRoute(v.Table, v.Models, sentry, move, o.To).Cost < move.Reach
}

// observeSleepers counts, for each option, the sleepers who could walk to its end as they wake.
func observeSleepers(s *entities.Scene) {
	var waking [32]int8
	for i := range s.View.Models {
		if m := &s.View.Models[i]; m.Status == rules.Asleep {
			for near := s.Near(m.At, m.WalkReach()+2*table.Inch); near != 0; near &= near - 1 {
				waking[bits.TrailingZeros32(near)]++
			}
		}
	}
	for i, options := 0, s.Options(); i < len(options); i++ {
		if waking[i] > 0 && options[i].Placed {
			s.Option(i)[7] = entities.Count(int(waking[i]))
		}
	}
}

// beat is how far from the middle of the General's tent a sentry can keep close watch.
const beat = 3 * table.Inch

func suggest(s *entities.Scene) {
	v := s.View
	killer, general := assassin.Principals(v)
	switch actor, quiet := v.Actor(), v.Marker(assassin.Alarm) == nil; {
	case quiet && v.Seat == assassin.Defender:
		suggestWatch(s, actor)
	case v.Decision.Question == rules.AskDeploy || v.Decision.Question == assassin.AskEnter:
		if !located(general) {
			general = killer
		}
		suggestEntries(s, general)
	case quiet && actor == killer:
		suggestApproaches(s, killer, general)
	case quiet:
		s.Suggest(actor.At.Toward(killer.At, -beat), rules.None)
	default:
		if located(general) && actor != general {
			s.Suggest(general.At, general.ID)
		}
		if killer.OnTable() && actor != killer {
			s.Suggest(killer.At, killer.ID)
		}
		if located(general) && killer.OnTable() && v.Seat == assassin.Defender && actor != general {
			s.Suggest(general.At.Toward(killer.At, 2*table.Inch), general.ID)
		}
	}
}

// suggestWatch offers places round the General's tent, which is the first.
func suggestWatch(s *entities.Scene, sentry *rules.Model) {
	t := s.View.Table
	tent := t.Bounds().Centre()
	for _, piece := range t.Pieces() {
		if piece.Kind == table.Tent {
			tent = piece.Centre()
			break
		}
	}
	if sentry.OnTable() {
		s.Suggest(tent.Toward(sentry.At, beat), rules.None)
		return
	}
	for side := range table.Angle(8) {
		s.Suggest(tent.Step(32*side, beat), rules.None)
	}
}

// suggestEntries offers the point of each edge that is nearest to a model, and some to either side of the very nearest.
func suggestEntries(s *entities.Scene, m *rules.Model) {
	area := s.View.Decision.Zone.Area
	door := area.Rim(m.At)
	for _, aside := range [...]table.Dist{0, 2, -2, 4, -4} {
		s.Suggest(door.Step(m.At.Bearing(door)+table.North, aside*table.Inch), m.ID)
	}
	for side := range table.Angle(4) {
		s.Suggest(m.At.Step(side*table.North, table.MaxSide), m.ID)
	}
}

// suggestApproaches offers the middle of each near side of the General's tent, a place a short walk off it, and walks
// that bear towards the tent.
func suggestApproaches(s *entities.Scene, killer, general *rules.Model) {
	tent, walk := s.View.Table.Pieces()[general.Bed].Grow(killer.Radius+table.Touch), killer.WalkReach()
	for side := range table.Angle(4) {
		if door := tent.Clamp(tent.Centre().Step(side*table.North, table.MaxSide)); killer.At.Within(door, walk+killer.ChargeReach()) &&
			killer.At.Sub(tent.Centre()).Dot(door.Sub(tent.Centre())) > 0 {
			s.Suggest(door, general.ID)
			s.Suggest(door.Step(side*table.North, walk-table.Inch/2), general.ID)
		}
	}
	ahead := killer.At.Bearing(tent.Centre())
	for _, turn := range [...]table.Angle{0, 20, 256 - 20, 40, 256 - 40} {
		s.Suggest(killer.At.Step(ahead+turn, walk-table.Touch), general.ID)
		s.Suggest(killer.At.Step(ahead+turn, killer.ChargeReach()), general.ID)
	}
}
