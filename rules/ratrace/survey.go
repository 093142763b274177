package ratrace

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// This file does the sums that a player would do over a view. The encoder shows them and the script decides on
// them, so a policy sees all that the script does.

// Rats returns the rats among a view's models.
func Rats(v *rules.View) []rules.Model {
	first := len(v.Models)
	for first > 0 && v.Models[first-1].Is(rules.Rat) {
		first--
	}
	return v.Models[first:]
}

// Carried counts the dead rats that a warrior has.
func Carried(v *rules.View, m *rules.Model) int {
	n := 0
	for i := len(v.Models) - 1; i >= 0 && v.Models[i].Is(rules.Rat); i-- {
		if v.Models[i].Link == m.ID {
			n++
		}
	}
	return n
}

// Pace returns how far a standing warrior could go in this turn's move.
func Pace(m *rules.Model) table.Dist {
	switch {
	case m.Has(rules.StoodUp):
		return m.WalkReach() / 2
	case m.Has(rules.Wary) || m.Is(rules.CannotRun):
		return m.WalkReach()
	}
	return m.ChargeReach()
}

// Contest is how a seat stands in the race for one model: a rat, alive or dead, or a warrior.
type Contest struct {
	// Friends and Foes count the standing warriors who touch it. For a carcass they must be able to pick it up.
	Friends, Foes int
	// FriendsNearer and FoesNearer count those who are free to go for it, and nearer than a given point.
	FriendsNearer, FoesNearer int
}

// ContestFor counts the warriors round a prize, for the viewing seat and a warrior of its own at from.
func ContestFor(v *rules.View, prize *rules.Model, from table.Point) (c Contest) {
	step, dead := from.Sub(prize.At), prize.Status == rules.Carcass
	own, contact := step.Dot(step), int64(2*prize.Radius+table.Touch)
	for i := range v.Models {
		m := &v.Models[i]
		step = m.At.Sub(prize.At)
		distance := step.Dot(step)
		if distance >= own && distance > contact*contact || m.Status != rules.Standing || m.Seat == prize.Seat ||
			m.Seat == rules.Nobody || m.At == from || dead && !mayPickUp(m) {
			continue
		}
		touching, nearer := &c.Foes, &c.FoesNearer
		if m.Seat == v.Seat {
			touching, nearer = &c.Friends, &c.FriendsNearer
		}
		if distance <= contact*contact {
			*touching++
		} else if !m.Has(rules.Engaged | rules.Fleeing) {
			*nearer++
		}
	}
	return c
}

// Exit is a way off the table.
type Exit struct {
	// At is the nearest point of one edge.
	At table.Point
	// Threats counts the enemy warriors who could charge after one straight move towards it.
	Threats int
}

// Exits returns a warrior's ways to the four edges, the nearest first.
func Exits(v *rules.View, m *rules.Model) (exits [4]Exit) {
	far := v.Table.Bounds().Max
	for n, at := range [...]table.Point{{X: m.At.X}, {X: far.X, Y: m.At.Y}, {X: m.At.X, Y: far.Y}, {Y: m.At.Y}} {
		exit, end := Exit{At: at}, m.At.Toward(at, min(Pace(m), m.At.To(at)))
		for i := range v.Models {
			o := &v.Models[i]
			if o.Status == rules.Standing && o.Seat != m.Seat && !o.Is(rules.Rat) && !o.Has(rules.Engaged|rules.Fleeing) &&
				o.At.Within(end, o.ChargeReach()+o.Radius+m.Radius) {
				exit.Threats++
			}
		}
		for ; n > 0 && m.At.To(exits[n-1].At) > m.At.To(at); n-- {
			exits[n] = exits[n-1]
		}
		exits[n] = exit
	}
	return exits
}

// StandingShot returns the wounds, in 216ths, that a warrior could expect from staying put and shooting at the
// nearest enemy who is neither hiding nor in combat.
func StandingShot(v *rules.View, m *rules.Model) int {
	if len(m.Missiles) == 0 {
		return 0
	}
	var target *rules.Model
	nearest := table.Far
	for i := range v.Models {
		if o := &v.Models[i]; m.Opposes(o) && !o.Has(rules.Hiding|rules.Engaged) && m.At.Within(o.At, nearest) {
			target, nearest = o, m.At.To(o.At)
		}
	}
	if target == nil {
		return 0
	}
	if shot, ok := m.Aim(v.Table, target); ok {
		return shot.Odds(m, target)
	}
	return 0
}
