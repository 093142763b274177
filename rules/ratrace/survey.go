package ratrace

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/internal/warband"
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

// Survey sorts a view's standing warriors once, for the questions that are asked about every rat and target.
type Survey struct {
	v *rules.View
	// free holds where the viewing seat's unengaged warriors are, and pickers has a bit for each who could lift a rat.
	free            [warband.MaxWarriors]table.Point
	fighting        [rules.MaxModels]rules.ID
	frees, fighters int
	pickers         uint32
}

// Take makes s the survey of a view.
func (s *Survey) Take(v *rules.View) {
	s.v, s.frees, s.fighters, s.pickers = v, 0, 0, 0
	for i := range v.Models {
		switch m := &v.Models[i]; {
		case m.Status != rules.Standing || m.Seat == rules.Nobody:
		case m.Has(rules.Engaged):
			s.fighting[s.fighters] = m.ID
			s.fighters++
		case m.Seat == v.Seat:
			if mayPickUp(m) {
				s.pickers |= 1 << s.frees
			}
			s.free[s.frees] = m.At
			s.frees++
		}
	}
}

// Ahead counts the viewing seat's warriors who are free to go for a prize and nearer to it than from, and those of
// them who touch it. For a carcass they must be able to pick it up.
func (s *Survey) Ahead(prize *rules.Model, from table.Point) (nearer, touching int) {
	at, contact := prize.At, int64(warband.Radius+prize.Radius+table.Touch)
	step := from.Sub(at)
	own, beyondContact := step.Dot(step), contact*contact+1
	// Sign bits stand for the comparisons, which no processor could predict.
	var near, touch uint32
	for i := s.frees - 1; i >= 0; i-- {
		step = s.free[i].Sub(at)
		distance := step.Dot(step)
		near, touch = near<<1|uint32(uint64(distance-own)>>63), touch<<1|uint32(uint64(distance-beyondContact)>>63)
	}
	if prize.Status == rules.Carcass {
		near &= s.pickers
	}
	return bits.OnesCount32(near), bits.OnesCount32(near & touch)
}

// Attackers counts the standing warriors in combat with a model: the viewing seat's, and its rivals'.
func (s *Survey) Attackers(target *rules.Model) (friends, rivals int) {
	if !target.Has(rules.Engaged) {
		return 0, 0
	}
	for _, id := range s.fighting[:s.fighters] {
		switch m := &s.v.Models[id]; {
		case !m.Touches(target) || m.Seat == target.Seat:
		case m.Seat == s.v.Seat:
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
