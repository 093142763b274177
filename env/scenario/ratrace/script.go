package ratrace

import (
	"math/bits"

	"github.com/skirmish/skirmish/env/scenario/internal/tactics"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/ratrace"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// What the rat race script thinks things are worth, in tenths of an inch that it would go out of its way for them.
// They come from self-play, which favours a fight: a rival who routs drops all that he carries.
const (
	carcassWorth  = 220
	inReachWorth  = 200 // more, for a carcass that can be had this turn
	carrierWorth  = 180
	downedRat     = 60
	carcassQueue  = 120 // less, for each friend who is nearer
	ratQueue      = 15
	exitThreat    = 45 // for each enemy who could catch a carrier on his way
	nothingToGain = -1000

	chargeRat     = 100
	chargeWarrior = 110
	chargeCarrier = 100
	chargeLeader  = 55
	joinFight     = 110 // a second attacker finishes whom the first one fells
	crowdFight    = 40  // less, for each attacker after that
	rivalsRat     = 50  // less, for a rat that a rival would be first to pick up

	// goodShot is the chance of a wound, in 216ths, that is worth standing still for.
	goodShot = 70
	// patience is how many rounds to hang back and shoot, when there are rivals enough to fight each other.
	patience = 4
)

// script plays any seat of the ratrace scenario, at any player count. It gangs up on whatever it can charge, sends
// the nearest warrior for each carcass, and takes carriers off by the safest edge.
func script(v *rules.View, menu []rules.Action, _ uint64) int {
	r := race{v: v, menu: menu, self: v.Actor()}
	r.survey.Take(v)
	switch v.Decision.Question {
	case rules.AskDeploy:
		if centre := v.Table.Bounds().Centre(); r.self.Is(rules.Infiltrator) { // he starts as near to the rats as he may
			return tactics.Best(menu, func(a rules.Action) int { return -tactics.Tenths(a.To.To(centre)) })
		}
	case rules.AskCharge:
		return r.charge()
	case rules.AskMove:
		return r.move()
	case rules.AskShoot:
		return tactics.BestTarget(v, menu, func(m *rules.Model) int { return r.priority(m) * tactics.ShotOdds(v, r.self, m) })
	case rules.AskFight:
		return tactics.BestTarget(v, menu, func(m *rules.Model) int { return r.priority(m) * tactics.KillOdds(v, r.self, m) })
	case rules.AskCast, rules.AskAim:
		return tactics.Cast(v, menu, func(m *rules.Model) int { return 50 * r.priority(m) })
	case rules.AskIntercept:
		return tactics.BestTarget(v, menu, r.worthIntercepting)
	}
	// The passive choice deploys in line at the front, and never routs.
	return 0
}

// race is one decision in a rat race.
type race struct {
	survey ratrace.Survey
	v      *rules.View
	menu   []rules.Action
	self   *rules.Model
}

func (r *race) carries(m *rules.Model) bool { return ratrace.Carried(r.v, m) > 0 }

// crowded reports whether two or more rivals are on the table.
func (r *race) crowded() bool {
	var present rules.Seats
	for i := 0; r.v.Seats > 2 && i < len(r.v.Models); i++ {
		if m := &r.v.Models[i]; m.OnTable() {
			present |= rules.Only(m.Seat)
		}
	}
	return bits.OnesCount8(uint8(present)) > 2
}

// priority weighs a target for a shot or a blow.
func (r *race) priority(target *rules.Model) int {
	switch {
	case r.carries(target):
		return 8
	case target.Seat == rules.Nobody:
		return 3
	}
	return 2
}

// errand returns a carcass that the actor can reach this turn and no friend is nearer to, or nil.
func (r *race) errand() *rules.Model {
	rats := ratrace.Rats(r.v)
	for i := range rats {
		rat := &rats[i]
		if rat.Status != rules.Fallen || r.self.Is(rules.Animal) || !r.self.Within(rat, ratrace.Pace(r.self)) {
			continue
		}
		if nearer, _ := r.survey.Nearer(rat, r.self.At); nearer == 0 {
			return rat
		}
	}
	return nil
}

func (r *race) charge() int {
	if r.carries(r.self) || r.errand() != nil {
		return 0
	}
	// Finding a route costs more than all else, so it is tried only for a target that would lead.
	highest := 0
	return tactics.BestTarget(r.v, r.menu, func(target *rules.Model) int {
		worth := r.worthCharging(target)
		if worth <= highest || !warband.CanCharge(r.v, r.self, target) {
			return tactics.Never
		}
		highest = worth
		return worth
	})
}

func (r *race) worthCharging(target *rules.Model) int {
	friends, rivals := r.survey.Attackers(target)
	worth := tactics.KillOdds(r.v, r.self, target) - tactics.Tenths(r.self.Gap(target))*3/4 + joinFight*min(friends, 1) - crowdFight*max(friends-1, 0)
	if target.Seat == rules.Nobody {
		return worth + chargeRat - rivalsRat*min(rivals, 1)
	}
	if r.crowded() {
		worth -= tactics.Blows(r.v, target, r.self) // the last warband standing takes all that is left
	}
	if target.Is(rules.Leader) {
		worth += chargeLeader
	}
	return worth + chargeWarrior + chargeCarrier*ratrace.Carried(r.v, target)
}

// worthIntercepting rates a friend for stepping into the actor's charge. Anyone will do to shield a carrier.
func (r *race) worthIntercepting(friend *rules.Model) int {
	if r.carries(friend) {
		return tactics.Never
	}
	worth := tactics.Blows(r.v, friend, r.self) - tactics.Blows(r.v, r.self, friend) + warband.OneWound/4
	if subject := &r.v.Models[r.v.Decision.Subject]; subject.Seat == r.v.Seat && r.carries(subject) {
		worth += 5 * warband.OneWound
	}
	return worth
}

func (r *race) move() int {
	if leave, ok := tactics.First(r.menu, rules.Leave); ok {
		return leave
	}
	if rat := r.errand(); rat != nil {
		return r.goTo(rat.At, true)
	}
	if r.carries(r.self) {
		return r.goTo(r.safestExit(), true)
	}
	goal := r.quarry()
	switch {
	case goal == nil:
		// An animal with nothing to hunt clears off, since friends cannot reach a carcass that it stands on.
		return r.goTo(r.v.Table.Bounds().Rim(r.self.At), true)
	case goal.Status == rules.Fallen:
		return r.goTo(goal.At, true)
	case r.v.Turn <= patience && r.crowded():
		return 0
	}
	shot := 0
	if mark := ratrace.Mark(r.v, r.self); mark != nil {
		shot = tactics.ShotOdds(r.v, r.self, mark)
	}
	if shot >= goodShot || shot > 0 && r.self.Missiles[0].Has(rules.MoveOrFire) {
		return 0
	}
	// A walk keeps the shot. In the first round it also keeps the warband together, and out of the rival's charge.
	return r.goTo(goal.At, shot == 0 && r.v.Turn > 1)
}

// quarry returns what the actor should make for: a rat, its carrier or the nearest enemy. It may be nil.
func (r *race) quarry() (goal *rules.Model) {
	highest := tactics.Never
	rats := ratrace.Rats(r.v)
	for i := range rats {
		prize := &rats[i]
		if prize.Status == rules.Escaped || prize.Status == rules.Fallen && r.self.Is(rules.Animal) {
			continue
		}
		if prize.Status == rules.Carried {
			prize = &r.v.Models[prize.Holder]
		}
		if worth := r.worthChasing(prize) - tactics.Tenths(r.self.Gap(prize)); worth > highest {
			goal, highest = prize, worth
		}
	}
	if foe := tactics.NearestFoe(r.v, r.self); foe != nil && -tactics.Tenths(r.self.Gap(foe)) > highest {
		return foe
	}
	return goal
}

func (r *race) worthChasing(prize *rules.Model) int {
	if prize.Seat == r.v.Seat {
		return nothingToGain
	}
	if prize.Seat != rules.Nobody {
		return carrierWorth
	}
	nearer, touching := r.survey.Nearer(prize, r.self.At)
	if prize.Status != rules.Fallen {
		friends, _ := r.survey.Attackers(prize)
		return downedRat*min(int(prize.Status), 1) - ratQueue*(nearer+friends)
	}
	switch {
	case touching > 0:
		return nothingToGain
	case r.self.Within(prize, ratrace.Pace(r.self)):
		return carcassWorth + inReachWorth
	}
	return carcassWorth - carcassQueue*nearer
}

func (r *race) safestExit() (at table.Point) {
	lowest := int(table.Far)
	for _, exit := range ratrace.Exits(r.v, r.self) {
		if cost := tactics.Tenths(r.self.At.To(exit.At)) + exitThreat*min(exit.Threats, 4); cost < lowest {
			at, lowest = exit.At, cost
		}
	}
	return at
}

// goTo returns the last action that names the goal: the scenario's own come last, and a policy learns more easily
// from a teacher that always picks the same of two equals. It runs only if that is wanted and costs no shot in vain.
func (r *race) goTo(goal table.Point, hurry bool) int {
	walk, _ := r.v.Decision.Find(rules.Move)
	hurry = hurry && (len(r.self.Missiles) == 0 || !r.self.At.Within(goal, walk.Reach))
	choice := 0
	for i, a := range r.menu {
		if a.To == goal && (a.Kind == rules.Run && hurry || a.Kind == rules.Move && r.menu[choice].Kind != rules.Run) {
			choice = i
		}
	}
	if choice == 0 {
		return tactics.HeadFor(r.v, r.menu, goal, hurry)
	}
	return choice
}
