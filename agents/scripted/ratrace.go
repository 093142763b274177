package scripted

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/ratrace"
	"github.com/skirmish/skirmish/rules/table"
)

type raceWeights struct {
	carcass, carcassNow, carcassQueue, carcassRivals, liveRat, ratQueue, ratRivals, ratHelp, foeCarrier, carrierQueue, carrierEdge, escort, brawl                                             int
	threat, holdShot, walkShot, secondLoad                                                                                                                                                    int
	chargeRat, chargeRatDown, chargeRatHelp, chargeRatCrowd, chargeRatSteal, chargeCarrier, chargeFoe, chargeKill, chargeRisk, chargeHelp, chargeLeader, chargeFear, chargeGap, chargeEngaged int
	shootRat, shootCarrier, shootLeader, shootDown, fightRat, fightCarrier                                                                                                                    int
	interceptRat, interceptCarrier, interceptAny                                                                                                                                              int
}

var raceW = raceWeights{
	carcass: 100, carcassNow: 200, carcassQueue: 80, carcassRivals: 0, liveRat: 0, ratQueue: 10, ratRivals: 0, ratHelp: 0, foeCarrier: 20, carrierQueue: 5, carrierEdge: 0, escort: -200, brawl: -150,
	threat: 30, holdShot: 45, walkShot: 30, secondLoad: 0,
	chargeRat: 100, chargeRatDown: 50, chargeRatHelp: 30, chargeRatCrowd: 100, chargeRatSteal: 0, chargeCarrier: 200, chargeFoe: 10, chargeKill: 16, chargeRisk: 8, chargeHelp: 30, chargeLeader: 20, chargeFear: 20, chargeGap: 0, chargeEngaged: 0,
	shootRat: 24, shootCarrier: 64, shootLeader: 20, shootDown: 12, fightRat: 32, fightCarrier: 64,
	interceptRat: 50, interceptCarrier: 500, interceptAny: -20,
}

// RatRace plays any seat of the ratrace scenario, at any player count.
func RatRace(v *rules.View, menu []rules.Action, _ uint64) int { return raceW.play(v, menu) }

func (w *raceWeights) play(v *rules.View, menu []rules.Action) int {
	r := race{w, v, menu, v.Actor()}
	switch v.Decision.Question {
	case rules.AskCharge:
		return r.charge()
	case rules.AskMove:
		return r.move()
	case rules.AskShoot:
		return bestTarget(v, menu, r.worthShooting)
	case rules.AskFight:
		return bestTarget(v, menu, r.worthStriking)
	case rules.AskIntercept:
		return bestTarget(v, menu, r.worthIntercepting)
	}
	// The passive choice deploys in line at the front, and never routs.
	return 0
}

// race is one decision in a rat race.
type race struct {
	*raceWeights
	v    *rules.View
	menu []rules.Action
	self *rules.Model
}

func (r *race) carries(m *rules.Model) bool { return ratrace.Carried(r.v, m) > 0 }

// fetches reports whether there is a carcass that the actor can reach this turn, and no friend is nearer to.
func (r *race) fetches() *rules.Model {
	rats := ratrace.Rats(r.v)
	for i := range rats {
		rat := &rats[i]
		if rat.Status != rules.Carcass || r.self.Is(rules.Animal) || !r.self.Within(rat, ratrace.Pace(r.self)) {
			continue
		}
		if c := ratrace.ContestFor(r.v, rat, r.self.At); c.Friends+c.FriendsNearer == 0 {
			return rat
		}
	}
	return nil
}

func (r *race) charge() int {
	if r.carries(r.self) || r.fetches() != nil {
		return 0
	}
	// Finding a route costs more than all else, so it is tried only for a target that would lead.
	highest := 0
	return bestTarget(r.v, r.menu, func(target *rules.Model) int {
		worth := r.worthCharging(target)
		if worth <= highest || !canReach(r.v, r.self, target) {
			return never
		}
		highest = worth
		return worth
	})
}

func (r *race) worthCharging(target *rules.Model) int {
	var c ratrace.Contest
	if target.Has(rules.Engaged) {
		c = ratrace.ContestFor(r.v, target, target.At)
	}
	worth := killOdds(r.self, target)*r.chargeKill/16 - tenths(r.self.Gap(target))*r.chargeGap/64
	if target.Is(rules.Rat) {
		worth += r.chargeRat + r.chargeRatHelp*min(c.Friends, 1) - r.chargeRatCrowd*max(c.Friends-1, 0) + r.chargeRatSteal*min(c.Foes, 1)
		if target.Status != rules.Standing {
			worth += r.chargeRatDown
		}
		return worth
	}
	worth += r.chargeFoe + r.chargeHelp*min(c.Friends, 1) - r.chargeEngaged*max(c.Friends-1, 0) + r.chargeCarrier*ratrace.Carried(r.v, target)
	if target.Status == rules.Standing {
		worth -= target.MeleeOdds(r.self) * r.chargeRisk / 16
	}
	if target.Is(rules.Leader) {
		worth += r.chargeLeader
	}
	if target.Is(rules.CausesFear) && !r.self.Is(rules.CausesFear) {
		worth -= r.chargeFear
	}
	return worth
}

func (r *race) worthShooting(target *rules.Model) int {
	weight := 16
	switch {
	case target.Is(rules.Rat):
		weight = r.shootRat
	case r.carries(target):
		weight = r.shootCarrier
	case target.Is(rules.Leader):
		weight = r.shootLeader
	}
	if target.Status != rules.Standing {
		weight = weight * r.shootDown / 16
	}
	return weight * shotOdds(r.v, r.self, target)
}

func (r *race) worthStriking(target *rules.Model) int {
	weight := 16
	if target.Is(rules.Rat) {
		weight = r.fightRat
	} else if r.carries(target) {
		weight = r.fightCarrier
	}
	return 1 + weight*killOdds(r.self, target)
}

// worthIntercepting rates a friend for stepping into the actor's charge.
func (r *race) worthIntercepting(friend *rules.Model) int {
	if r.carries(friend) {
		return never
	}
	worth := r.interceptAny + (friend.MeleeOdds(r.self)-r.self.MeleeOdds(friend))/2
	switch subject := &r.v.Models[r.v.Decision.Subject]; {
	case subject.Is(rules.Rat):
		worth += r.interceptRat
	case subject.Seat == r.v.Seat && r.carries(subject):
		worth += r.interceptCarrier
	}
	return worth
}

func (r *race) move() int {
	if leave, ok := first(r.menu, rules.Leave); ok {
		return leave
	}
	if r.carries(r.self) {
		if rat := r.fetches(); rat != nil && r.secondLoad >= 0 {
			return r.goTo(rat.At, true)
		}
		return r.goTo(r.safestExit(), true)
	}
	goal, highest := r.self, never
	rats := ratrace.Rats(r.v)
	for i := range rats {
		prize := &rats[i]
		if prize.Status == rules.Carried {
			prize = &r.v.Models[prize.Link]
		} else if prize.Status == rules.Escaped {
			continue
		}
		if worth := r.worthChasing(prize); worth > highest {
			goal, highest = prize, worth
		}
	}
	if foe := nearestFoe(r.v, r.self); foe != nil && r.brawl-tenths(r.self.Gap(foe)) > highest {
		goal = foe
	}
	hurry := true
	if shot := ratrace.StandingShot(r.v, r.self); goal.Status != rules.Carcass && shot > 0 {
		if shot >= r.holdShot {
			return 0
		}
		hurry = shot < r.walkShot
	}
	return r.goTo(goal.At, hurry)
}

// worthChasing rates a rat or its carrier as a goal, in tenths of an inch that it is worth going out of the way.
func (r *race) worthChasing(prize *rules.Model) int {
	gap, c := r.self.Gap(prize), ratrace.ContestFor(r.v, prize, r.self.At)
	worth, queue := -tenths(gap), c.Friends+c.FriendsNearer
	switch {
	case prize.Seat == r.v.Seat, prize.Status == rules.Carcass && (c.Friends > 0 || r.self.Is(rules.Animal)):
		return worth + r.escort
	case prize.Status == rules.Carcass:
		if gap <= ratrace.Pace(r.self) {
			return worth + r.carcass + r.carcassNow
		}
		return worth + r.carcass - r.carcassQueue*queue - r.carcassRivals*min(c.Foes+c.FoesNearer, 4)
	case prize.Is(rules.Rat):
		return worth + r.liveRat - r.ratQueue*queue - r.ratRivals*min(c.Foes+c.FoesNearer, 6) + r.ratHelp*min(c.Friends, 1)
	}
	return worth + r.foeCarrier - r.carrierQueue*queue + r.carrierEdge*tenths(prize.At.To(r.v.Table.Bounds().Rim(prize.At)))/64
}

func (r *race) safestExit() (at table.Point) {
	lowest := int(table.Far)
	for _, exit := range ratrace.Exits(r.v, r.self) {
		if cost := tenths(r.self.At.To(exit.At)) + r.threat*min(exit.Threats, 4); cost < lowest {
			at, lowest = exit.At, cost
		}
	}
	return at
}

// goTo returns the last action that names the goal, since the scenario's own come last and mean the same from one
// decision to the next. It runs only if that is allowed, wanted and needed.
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
		return headFor(r.v, r.menu, goal, hurry)
	}
	return choice
}
