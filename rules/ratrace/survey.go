package ratrace

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// This file does the sums that a player would do over a view. The encoder shows them and the script decides on
// them, so a policy sees all that the script does.

// Rats returns the rats among a view's models.
func Rats(v *rules.View) []rules.Model {
	first := len(v.Models)
	for first > 0 && v.Models[first-1].Seat == rules.Nobody {
		first--
	}
	return v.Models[first:]
}

// Carried counts the dead rats that a warrior has.
func Carried(v *rules.View, m *rules.Model) int {
	n := 0
	for i := len(v.Models) - 1; i >= 0 && v.Models[i].Seat == rules.Nobody; i-- {
		if v.Models[i].Holder == m.ID {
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

// Survey answers the questions that are asked about every rat and target in a view.
type Survey struct {
	v *rules.View
	// free holds those of the viewing seat's warband who are standing and not in combat, and hands has a bit for each
	// of them who can pick things up.
	free  scan.Targets
	hands uint32
}

// Take makes s the survey of a view.
func (s *Survey) Take(v *rules.View) {
	models, seat, first := v.Models, v.Seat, 0
	for first < len(models) && models[first].Seat != seat {
		first++
	}
	s.v, s.hands = v, 0
	s.free.Clear()
	for i := first; i < len(models) && models[i].Seat == seat; i++ {
		if m := &models[i]; m.Status == rules.Standing && !m.Has(rules.Engaged) {
			if mayPickUp(m) {
				s.hands |= 1 << len(s.free.Points())
			}
			s.free.Add(m.At)
		}
	}
}

// Nearer counts the viewing seat's warriors who are free to go for a prize and nearer to it than from, and those of
// them who touch it. For a carcass they must be able to pick it up.
func (s *Survey) Nearer(prize *rules.Model, from table.Point) (nearer, touching int) {
	step := from.Sub(prize.At)
	ahead := s.free.Closer(prize.At, step.Dot(step))
	if prize.Status == rules.Fallen {
		ahead &= s.hands
	}
	return bits.OnesCount32(ahead), bits.OnesCount32(ahead & s.free.Closer(prize.At, int64(contact)*int64(contact)+1))
}

// Attackers counts the standing warriors in combat with a model: the viewing seat's, and its rivals'.
func (s *Survey) Attackers(target *rules.Model) (friends, rivals int) {
	if !target.Has(rules.Engaged) {
		return 0, 0
	}
	for i := range scan.Standing().With(rules.Engaged).Against(target.Seat).Near(s.v.Models, target.At, contact).All() {
		switch s.v.Models[i].Seat {
		case rules.Nobody:
		case s.v.Seat:
			friends++
		default:
			rivals++
		}
	}
	return friends, rivals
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
	far, enemies := v.Table.Bounds().Max, scan.Standing().Without(rules.Engaged|rules.Fleeing).Against(m.Seat).Among(v.Models)
	for n, at := range [...]table.Point{{X: m.At.X}, {X: far.X, Y: m.At.Y}, {X: m.At.X, Y: far.Y}, {Y: m.At.Y}} {
		exit, end := Exit{At: at}, m.At.Toward(at, min(Pace(m), m.At.To(at)))
		for i := range enemies.All() {
			if o := &v.Models[i]; o.Seat != rules.Nobody && o.At.Within(end, o.ChargeReach()+o.Radius+m.Radius) {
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

// Mark returns whom a warrior would shoot at if he stayed put: the nearest enemy who is neither hiding nor in combat.
// It is nil if there is none, or he has nothing to shoot with.
func Mark(v *rules.View, m *rules.Model) (target *rules.Model) {
	if len(m.Missiles) == 0 {
		return nil
	}
	nearest := table.Far
	for i := range scan.OnTable().Without(rules.Hiding | rules.Engaged).Against(m.Seat).Among(v.Models).All() {
		if o := &v.Models[i]; m.At.Within(o.At, nearest) {
			target, nearest = o, m.At.To(o.At)
		}
	}
	return target
}
