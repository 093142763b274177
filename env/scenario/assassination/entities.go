package assassination

import (
	"math/bits"

	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/table"
)

// A chit's suspicion is the chance, from the clues, that it is real. For the attacker an option has the sight of the
// target and the guards who could intercept, once he is near, and is telling if the slowest hidden assassin could not
// have gone so far. For the defender it has the assassins that he may expect to spot, and the shooters who see its chit.
var extension = entities.Extension{
	Game:    []string{"attacker", "target_known", "target_slain", "bounty", "assassins_hidden", "assassins_revealed"},
	Entity:  []string{"suspicion", "may_have_shot", "threatened"},
	Option:  []string{"sees_target", "guards", "telling", "spots", "covering"},
	Observe: observe, Goals: suggest,
}

// nearTarget is the farthest off that an assassin could charge.
const nearTarget = 18 * table.Inch

func observe(s *entities.Scene) {
	v, game := s.View, s.Game()
	quarry, chits := assassination.Quarry(v), v.Models[len(v.Models)-assassination.Chits:]
	if game[0] = entities.Flag(v.Seat == assassination.Attacker); quarry != nil {
		game[1], game[2], game[3] = entities.Flag(true), entities.Flag(quarry.Status == rules.OutOfAction), precedence(quarry)
	}
	var hidden, revealed int
	slowest := table.Far
	for _, m := range partyOf(v) {
		switch {
		case m == nil:
		case m.Status == rules.Reserve:
			hidden, slowest = hidden+1, min(slowest, m.ChargeReach())
		case m.OnTable():
			revealed++
		}
	}
	game[4], game[5] = entities.Count(hidden), entities.Count(revealed)
	var h hunches
	h.weighClues(v)
	for k := range chits {
		if h.suspicion[k]|h.shot[k] != 0 {
			row := s.Entity(chits[k].ID)
			row[0], row[1] = h.suspicion[k], h.shot[k]
		}
	}
	if m := assassination.Threatened(v); m != nil {
		s.Entity(m.ID)[2] = entities.Flag(true)
	}
	switch actor := v.Actor(); {
	case v.Decision.Seat != v.Seat || v.Decision.Question != rules.AskMove:
	case v.Seat == assassination.Defender:
		observeWatch(s, actor, chits, &h)
	default:
		options := s.Options()
		for i := range options {
			o, row := &options[i], s.Option(i)
			if quarry.OnTable() && o.End.Within(quarry.At, nearTarget) {
				p := assassination.ProspectAt(v, o.End, quarry)
				row[0], row[1] = entities.Flag(p.Seen), entities.Count(p.Guards)
			}
			row[2] = entities.Flag(actor.Is(rules.Token) && !actor.At.Within(o.End, slowest))
		}
	}
}

func observeWatch(s *entities.Scene, actor *rules.Model, chits []rules.Model, h *hunches) {
	options, farthest := s.Options(), 2*actor.WalkReach()+2*actor.Radius
	var spots [32]int32
	var spotting uint32
	for k := range chits {
		chit := &chits[k]
		if !chit.OnTable() || h.suspicion[k] == 0 || !actor.Within(chit, actor.ChargeReach()+farthest) {
			continue
		}
		near, shooters := s.Near(chit.At, farthest), -1
		for spotting |= near; near != 0; near &= near - 1 {
			i := bits.TrailingZeros32(near)
			gap := options[i].End.To(chit.At) - actor.Radius - chit.Radius
			if spots[i] += int32(h.suspicion[k]) * int32(7-assassination.SpotNeed(actor, gap)); gap > table.Inch {
				continue
			}
			if shooters < 0 {
				shooters = assassination.WatchOn(s.View, chit).Shooters
			}
			s.Option(i)[4] = entities.Count(shooters)
		}
	}
	for ; spotting != 0; spotting &= spotting - 1 {
		i := bits.TrailingZeros32(spotting)
		s.Option(i)[3] = entities.Share(int(spots[i]), 6*127)
	}
}

// partyOf lists the assassins, once they have been chosen.
func partyOf(v *rules.View) (party [assassination.MaxAssassins]*rules.Model) {
	for i, n := 0, 0; v.Models[i].Seat == assassination.Attacker && n < len(party); i++ {
		if m := &v.Models[i]; m.Status != rules.Absent && (v.Turn > 0 || m.Has(rules.Acted) || len(v.Clues) > 0) {
			party[n], n = m, n+1
		}
	}
	return party
}

func suggest(s *entities.Scene) {
	v := s.View
	quarry := assassination.Quarry(v)
	switch {
	case v.Seat == assassination.Defender || !quarry.OnTable():
	case v.Decision.Question == rules.AskMove:
		self, party := v.Unmasked(v.Actor()), partyOf(v)
		for _, to := range stalkingPoints(v, &party, &self, quarry) {
			s.Suggest(to, quarry.ID)
		}
	default:
		for side := range table.Angle(4) {
			s.Suggest(v.Decision.Zone.Hole.Clamp(quarry.At.Step(side*table.North, table.MaxSide)), quarry.ID)
		}
	}
}
