package ratrace

import (
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/ratrace"
	"github.com/skirmish/skirmish/rules/table"
)

// Safe rats have been carried off. An option picks_up the carcasses that it ends touching, is homeward if a carrier
// could then walk off the table, and catches with the chance that a charged rat does not slip away.
var extension = entities.Extension{
	Game:    []string{"own_safe", "rivals_safe", "rats_alive", "carcasses", "turns_before_rats"},
	Entity:  []string{"actor_friends_nearer", "actor_claimed"},
	Option:  []string{"picks_up", "homeward", "catches"},
	Observe: observe,
	Omit:    []rules.MarkerKind{ratrace.EdgeMarker}, // any edge is a way out, so where a side began does not matter
}

func observe(s *entities.Scene) {
	v, actor := s.View, s.View.Actor()
	if actor != nil && (actor.Seat != v.Seat || !actor.OnTable()) {
		actor = nil
	}
	var survey ratrace.Survey
	var ownSafe, rivalsSafe, alive, carcasses, later int
	var pickUp uint32
	survey.Take(v)
	rats, options := ratrace.Rats(v), s.Options()
	for k := range rats {
		switch rat := &rats[k]; {
		case rat.Status == rules.Escaped && v.Models[rat.Holder].Seat == v.Seat:
			ownSafe++
		case rat.Status == rules.Escaped:
			rivalsSafe++
		case rat.OnTable():
			alive++
			queue(s, &survey, rat, actor)
		case rat.Status == rules.Fallen:
			carcasses++
			queue(s, &survey, rat, actor)
			pickUp |= touching(s, rat, actor)
		}
	}
	for _, marker := range v.Markers {
		if later++; v.Models[marker.Model].Seat == v.Seat {
			later = 0
		}
	}
	game := s.Game()
	for i, n := range [...]int{ownSafe, rivalsSafe, alive, carcasses, later} {
		game[i] = entities.Count(n)
	}
	if actor == nil {
		return
	}
	carries := ratrace.Carried(v, actor) > 0
	inland := v.Table.Bounds().Grow(-actor.WalkReach() - actor.Radius)
	for i := range options {
		switch o := &options[i]; {
		case o.Kind != rules.Charge:
			if picksUp := pickUp>>i&1 != 0 && o.Kind <= rules.Hide; carries || picksUp {
				row := s.Option(i)
				row[0], row[1] = entities.Flag(picksUp), entities.Flag(!inland.Encloses(o.End))
			}
		case v.Models[o.Target].Seat == rules.Nobody && v.Models[o.Target].Status == rules.Standing && !v.Models[o.Target].Has(rules.Engaged):
			s.Option(i)[2] = entities.Share(min(int(actor.Stats().I), 5), 6)
		default:
			s.Option(i)[2] = entities.Flag(true)
		}
	}
}

// touching has a bit for each option that ends touching a carcass, if the actor could pick it up.
func touching(s *entities.Scene, carcass, actor *rules.Model) uint32 {
	if actor == nil || actor.Status != rules.Standing || actor.Is(rules.Animal) {
		return 0
	}
	return s.Near(carcass.At, actor.Radius+carcass.Radius+table.Touch)
}

// queue notes how many friends are nearer to a rat than the actor is, and whether one is at it already.
func queue(s *entities.Scene, survey *ratrace.Survey, rat, actor *rules.Model) {
	if actor != nil {
		nearer, there := survey.Nearer(rat, actor.At)
		row := s.Entity(rat.ID)
		row[0], row[1] = entities.Count(nearer), entities.Flag(there > 0)
	}
}
