package ratrace

import (
	"sort"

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

// warbandOf returns the viewing seat's models. As a byte, the rats' seat sorts last.
func warbandOf(v *rules.View) []rules.Model {
	from := func(seat rules.Seat) int {
		return sort.Search(len(v.Models), func(i int) bool { return uint8(v.Models[i].Seat) >= uint8(seat) })
	}
	if v.Seat < 0 {
		return nil
	}
	return v.Models[from(v.Seat):from(v.Seat+1)]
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

// Ahead counts the viewing seat's warriors who are free to go for a prize and nearer to it than from, and those of
// them who touch it. For a carcass they must be able to pick it up.
func Ahead(v *rules.View, prize *rules.Model, from table.Point) (nearer, touching int) {
	step, dead := from.Sub(prize.At), prize.Status == rules.Carcass
	own := step.Dot(step)
	friends := warbandOf(v)
	for i := range friends {
		m := &friends[i]
		if m.Status != rules.Standing || m.Has(rules.Engaged) {
			continue
		}
		if step = m.At.Sub(prize.At); step.Dot(step) < own && (!dead || mayPickUp(m)) {
			if nearer++; m.Touches(prize) {
				touching++
			}
		}
	}
	return nearer, touching
}

// Attackers counts the standing warriors in combat with a model: the viewing seat's, and its rivals'.
func Attackers(v *rules.View, target *rules.Model) (friends, rivals int) {
	if !target.Has(rules.Engaged) {
		return 0, 0
	}
	for i := range v.Models {
		switch m := &v.Models[i]; {
		case !m.Has(rules.Engaged) || !m.Touches(target):
		case m.Status != rules.Standing || m.Seat == target.Seat || m.Seat == rules.Nobody:
		case m.Seat == v.Seat:
			friends++
		default:
			rivals++
		}
	}
	return friends, rivals
}

// CanCharge reports whether a warrior's charge has a way to a target, round terrain and enemies.
func CanCharge(v *rules.View, m, target *rules.Model) bool {
	var room rules.Obstacles
	mover := room.Mover(v.Models, m, m.ChargeReach()+table.Touch/2, target)
	mover.AllOrNothing = true
	return v.Table.Approach(&mover, target.Base()).Arrived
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
