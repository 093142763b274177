package scripted

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/ratrace"
	"github.com/skirmish/skirmish/rules/table"
)

type raceWeights struct {
	carcass, carcassQueue, ratQueue, ratDown, foeCarrier, brawl, threat, holdShot, walkShot                                                        int
	chargeRat, chargeCarrier, chargeFoe, chargeKill, chargeRisk, chargeHelp, chargeLeader, chargeGap, chargeEngaged, chargeRatSteal, chargeRatHelp int
	shootRat, shootCarrier, fightRat, interceptAny, exact, fetch, wary, carrierCharges, hunt                                                       int
}

var raceW = raceWeights{
	carcass: 160, carcassQueue: 70, ratQueue: 12, ratDown: 60, foeCarrier: 80, brawl: -100, threat: 30, holdShot: 90, walkShot: 0,
	chargeRat: 160, chargeCarrier: 150, chargeFoe: 130, chargeKill: 16, chargeRisk: 0, chargeHelp: 60, chargeLeader: 40, chargeGap: 32, chargeEngaged: 60, chargeRatSteal: 0, chargeRatHelp: 40,
	shootRat: 32, shootCarrier: 64, fightRat: 16, interceptAny: 50,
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
		if nearer, _ := ratrace.Ahead(r.v, rat, r.self.At); nearer == 0 {
			return rat
		}
	}
	return nil
}

func (r *race) charge() int {
	if r.carries(r.self) && r.carrierCharges == 0 || r.fetch == 0 && r.fetches() != nil {
		return 0
	}
	// Finding a route costs more than all else, so it is tried only for a target that would lead.
	highest := 0
	return bestTarget(r.v, r.menu, func(target *rules.Model) int {
		worth := r.worthCharging(target)
		if worth <= highest || r.exact == 0 && !ratrace.CanCharge(r.v, r.self, target) || r.exact > 0 && !canReach(r.v, r.self, target) {
			return never
		}
		highest = worth
		return worth
	})
}

func (r *race) worthCharging(target *rules.Model) int {
	friends, rivals := ratrace.Attackers(r.v, target)
	worth := killOdds(r.self, target)*r.chargeKill/16 - tenths(r.self.Gap(target))*r.chargeGap/64 - r.chargeEngaged*max(friends-1, 0)
	if target.Is(rules.Rat) {
		return worth + r.chargeRat + r.chargeRatHelp*min(friends, 1) + r.chargeRatSteal*min(rivals, 1)
	}
	worth += r.chargeFoe + r.chargeHelp*min(friends, 1) + r.chargeCarrier*ratrace.Carried(r.v, target)
	if target.Status == rules.Standing {
		worth -= target.MeleeOdds(r.self) * r.chargeRisk / 16
	}
	if target.Is(rules.Leader) {
		worth += r.chargeLeader
	}
	return worth
}

func (r *race) worthShooting(target *rules.Model) int {
	weight := 16
	if target.Is(rules.Rat) {
		weight = r.shootRat
	} else if r.carries(target) {
		weight = r.shootCarrier
	}
	return weight * shotOdds(r.v, r.self, target)
}

func (r *race) worthStriking(target *rules.Model) int {
	weight := 16
	if target.Is(rules.Rat) {
		weight = r.fightRat
	} else if r.carries(target) {
		weight = 64
	}
	return 1 + max(weight, 0)*killOdds(r.self, target)
}

// worthIntercepting rates a friend for stepping into the actor's charge.
func (r *race) worthIntercepting(friend *rules.Model) int {
	if r.carries(friend) {
		return never
	}
	worth := r.interceptAny + (friend.MeleeOdds(r.self)-r.self.MeleeOdds(friend))/2
	if subject := &r.v.Models[r.v.Decision.Subject]; subject.Seat == r.v.Seat && r.carries(subject) {
		worth += 500
	}
	return worth
}

func (r *race) move() int {
	if leave, ok := first(r.menu, rules.Leave); ok {
		return leave
	}
	if rat := r.fetches(); rat != nil {
		return r.goTo(rat.At, true)
	}
	if r.carries(r.self) {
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
		if shot >= r.holdShot || r.self.Missiles[0].Has(rules.MoveOrFire) {
			return 0
		}
		hurry = shot < r.walkShot
	}
	if r.wary > 0 && goal.Status != rules.Carcass || r.hunt > 0 {
		return r.careful(goal, hurry)
	}
	return r.goTo(goal.At, hurry)
}

func (r *race) careful(goal *rules.Model, hurry bool) int {
	var room rules.Obstacles
	w := newWalker(r.v, &room)
	direct := r.goTo(goal.At, hurry)
	if goal.Status == rules.Carcass && w.end(r.menu[direct]).Within(goal.At, table.Inch) {
		return direct
	}
	return best(r.menu, func(a rules.Action) int {
		if a.Kind == rules.Hide || a.Kind == rules.Run && !hurry || a != r.menu[direct] && a.Kind != rules.Hold && a.To.Sub(r.self.At).Dot(goal.At.Sub(r.self.At)) <= 0 {
			return never
		}
		end := w.end(a)
		n := 0
		for i := range r.v.Models {
			if o := &r.v.Models[i]; r.wary > 0 && r.self.Opposes(o) && !o.Is(rules.Rat) && o.Status == rules.Standing && !o.Has(rules.Engaged) && o.At.Within(end, o.ChargeReach()+table.Inch) && r.v.Table.Sees(o.At, end) {
				n++
			}
		}
		s := -tenths(end.To(goal.At)) - r.wary*min(n, 2)
		if a == r.menu[direct] {
			s += 3
		}
		return s
	})
}

// worthChasing rates a rat or its carrier as a goal, in tenths of an inch that it is worth going out of the way.
func (r *race) worthChasing(prize *rules.Model) int {
	worth := -tenths(r.self.Gap(prize))
	nearer, touching := ratrace.Ahead(r.v, prize, r.self.At)
	switch {
	case prize.Seat == r.v.Seat, prize.Status == rules.Carcass && (touching > 0 || r.self.Is(rules.Animal)):
		return worth - 1000
	case prize.Status == rules.Carcass:
		if r.self.Within(prize, ratrace.Pace(r.self)) {
			return worth + 400
		}
		return worth + r.carcass - r.carcassQueue*nearer
	case prize.Is(rules.Rat):
		if prize.Status != rules.Standing {
			worth += r.ratDown
		}
		friends, _ := ratrace.Attackers(r.v, prize)
		return worth - r.ratQueue*(nearer+friends)
	}
	return worth + r.foeCarrier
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
