package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/ratrace"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	ratSlots  = 6
	exitSlots = 4
	// A warband deploys on a grid of spots, from left to right and from the front back.
	deployFiles, deployRanks = 7, 2
)

type ratRaceEncoder struct {
	warband
	race, rats, quarry, exits     rows
	chase, stalk, makeFor, deploy int
}

// RatRace returns the encoder of ratrace-v1. It shows every seat the same things, with all rivals as one enemy,
// so one policy plays any seat at any player count.
func RatRace() Encoder {
	e := new(ratRaceEncoder)
	e.declare()
	e.chase, e.stalk = e.action("run_to_rat", ratSlots), e.action("walk_to_rat", ratSlots)
	e.makeFor, e.deploy = e.action("run_to_edge", exitSlots), e.action("deploy", deployFiles*deployRanks)
	e.race = e.field("race", 0, "seats", "rivals_left", "turns_before_rats", "own_rats", "best_rival_rats", "own_safe",
		"rivals_safe", "rats_alive", "carcasses", "own_losses", "worst_rival_losses", "carrying", "pace", "standing_shot",
		"subject_is_rat", "subject_carrying")
	e.rats = e.field("rats", ratSlots, "alive", "down", "carcass", "friend_carries", "foe_carries", "x", "y", "gap",
		"in_reach", "edge_distance", "friends_on", "rivals_on", "friends_nearer", "claimed")
	e.quarry = e.field("quarry", targetSlots, "rat", "carrying", "seat_rats", "reachable", "friends_on", "rivals_on")
	e.exits = e.field("exits", exitSlots, "x", "y", "distance", "threats")
	return e
}

// hunt is a rat race view sorted into slots.
type hunt struct {
	scene
	ratrace.Survey
	// rats holds those still on the table: the ones to be had, nearest first, and then those that friends carry.
	rats rank
	// hunter is the acting warrior if he is on the table and the seat's own, and carrying counts his rats.
	hunter   *rules.Model
	carrying int
	// carried counts the rats of each model.
	carried [rules.MaxModels + 1]uint8
	// exits is set for a carrier.
	exits [exitSlots]ratrace.Exit
}

func (e *ratRaceEncoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	var h hunt
	h.survey(v)
	e.offer(&h.scene, menu)
	if v.Decision.Seat == v.Seat {
		e.offerGoals(&h, menu)
		e.offerPlaces(&h, menu)
	}
	if obs != nil {
		h.Take(v)
		e.observe(&h.scene, obs)
		e.observeRace(&h, obs)
		e.observeRats(&h, obs)
		e.observeQuarry(&h, obs)
	}
}

// survey faces a carrier towards the nearest edge, a warrior who is deploying towards the centre, and anyone else
// towards the first rat. The key model is the nearest enemy carrier.
func (h *hunt) survey(v *rules.View) {
	origin, goal, key := standpoint(v), v.Table.Bounds().Centre(), rules.None
	deploying := v.Decision.Question == rules.AskDeploy
	if deploying {
		origin = v.Decision.Zone.Area.Centre()
	}
	h.stand(v, origin)
	keyDistance := table.Far
	for i := range h.of(rules.Nobody).all() {
		rat := &v.Models[i]
		h.carried[rat.Link&rules.MaxModels]++ // None counts in the last place, which is no model's
		if rat.Status == rules.Escaped {
			continue
		}
		holder := holderOf(v, rat.ID)
		distance := origin.To(holder.At)
		if holder.Seat == v.Seat {
			distance += table.Far
		} else if holder.Seat != rules.Nobody && distance < keyDistance {
			key, keyDistance = holder.ID, distance
		}
		h.rats.offer(ratSlots, int64(distance), i)
	}
	if m := h.self; !deploying && m != nil && m.Seat == v.Seat {
		h.hunter, h.carrying = m, int(h.carried[m.ID])
	}
	if h.carrying > 0 {
		h.exits = ratrace.Exits(v, h.hunter)
		goal = h.exits[0].At
	} else if h.rats.n > 0 && !deploying {
		goal = holderOf(v, rules.ID(h.rats.index(0))).At
	}
	h.look(goal, key)
}

// holderOf returns a rat's carrier, or else the rat.
func holderOf(v *rules.View, rat rules.ID) *rules.Model {
	if carrier := v.Models[rat].Link; carrier != rules.None {
		rat = carrier
	}
	return &v.Models[rat]
}

func (h *hunt) holder(slot int) *rules.Model { return holderOf(h.v, rules.ID(h.rats.index(slot))) }

// offerGoals lets a warrior make for any rat, whatever its state, and a carrier for any edge. Ending a move on a
// carcass is what picks it up.
func (e *ratRaceEncoder) offerGoals(h *hunt, menu []rules.Action) {
	if !h.offers(rules.Move) {
		return
	}
	for slot := range h.rats.n {
		if holder := h.holder(slot); holder != h.self {
			menu[e.chase+slot] = going(h.fastest(), holder.At)
			menu[e.stalk+slot] = going(rules.Move, holder.At)
		}
	}
	if h.carrying > 0 {
		for slot, exit := range h.exits {
			menu[e.makeFor+slot] = going(h.fastest(), exit.At)
		}
	}
}

// offerPlaces lays the grid over the zone. Action 0 forms a line along its front, from the middle outwards.
func (e *ratRaceEncoder) offerPlaces(h *hunt, menu []rules.Action) {
	if !h.offers(rules.Place) {
		return
	}
	area := h.v.Decision.Zone.Area
	size := area.Size().Seen(h.ahead)
	depth, width := max(size.X, -size.X), max(size.Y, -size.Y)
	spot := func(back, right table.Dist) rules.Action {
		return going(rules.Place, area.Clamp(h.toward(0, depth/2-back).Step(h.ahead-table.North, right)))
	}
	for rank := range table.Dist(deployRanks) {
		for file := range table.Dist(deployFiles) {
			menu[e.deploy+int(rank*deployFiles+file)] = spot(depth*rank/(deployRanks-1), width*file/(deployFiles-1)-width/2)
		}
	}
	placed := table.Dist(h.of(h.v.Seat).and(h.onTable()).len())
	menu[0] = spot(0, (placed+1)/2*(1-placed%2*2)*(2*h.self.Radius+rules.Clearance))
}

// few gives a count of up to six.
func few(n int) int8 { return int8(min(21*n, full)) }

func (e *ratRaceEncoder) observeRace(h *hunt, obs []int8) {
	v := h.v
	losses := func(seat rules.Seat) int8 {
		warband := h.of(seat).without(h.statuses[rules.Unknown])
		return fraction(warband.and(h.statuses[rules.OutOfAction]).len(), warband.len())
	}
	rats, left := h.of(rules.Nobody), h.onTable().or(h.statuses[rules.Reserve])
	alive, carcasses := rats.and(h.onTable()).len(), rats.and(h.statuses[rules.Carcass]).len()
	var ownSafe, rivalsSafe int
	for i := range rats.and(h.statuses[rules.Escaped]).all() {
		if v.Models[v.Models[i].Link].Seat == v.Seat {
			ownSafe++
		} else {
			rivalsSafe++
		}
	}
	var rivals, later, best int
	var worst int8
	for _, marker := range v.Markers {
		seat := v.Models[marker.Model].Seat
		if seat == v.Seat {
			later = 0
			continue
		}
		if best = max(best, int(v.Score[seat])); h.of(seat).and(left) != (set{}) {
			rivals, later, worst = rivals+1, later+1, max(worst, losses(seat))
		}
	}
	var pace table.Dist
	var shot, subjectCarrying int
	if h.hunter != nil {
		pace, shot = ratrace.Pace(h.hunter), ratrace.StandingShot(v, h.hunter)
	}
	subject := v.Decision.Subject
	if subject != rules.None {
		subjectCarrying = int(h.carried[subject])
	}
	e.race.put(obs, 0, few(v.Seats), few(rivals), few(later), few(int(v.Score[v.Seat])), few(best), few(ownSafe), few(rivalsSafe),
		few(alive), few(carcasses), losses(v.Seat), worst, few(h.carrying), quarters(pace), clip(shot),
		flag(subject != rules.None && v.Models[subject].Is(rules.Rat)), few(subjectCarrying))
	if h.carrying == 0 {
		return
	}
	for slot, exit := range h.exits {
		at := h.see(exit.At)
		e.exits.put(obs, slot, halves(at.X), halves(at.Y), halves(h.origin.To(exit.At)), few(exit.Threats))
	}
}

type ratRow struct {
	alive, down, carcass, friendCarries, foeCarries                         int8
	at                                                                      [2]int8
	gap, inReach, edgeDistance, friendsOn, rivalsOn, friendsNearer, claimed int8
}

func (e *ratRaceEncoder) observeRats(h *hunt, obs []int8) {
	v := h.v
	var seen sighting
	var holders [ratSlots]*rules.Model
	n, rows := min(h.rats.n, ratSlots), slots[ratRow](e.rats, obs, ratSlots)
	for slot := range n {
		m := h.holder(slot)
		holders[slot] = m
		seen.at[slot] = m.At
		seen.gap[slot] = m.Radius + h.radius
	}
	h.sight(&seen, ratSlots, inHalves)
	pace := -table.Far
	if h.hunter != nil {
		pace = ratrace.Pace(h.hunter)
	}
	for slot, m := range holders[:n] {
		row, wild, own := &rows[slot], flag(m.Seat == rules.Nobody), flag(m.Seat == v.Seat)
		row.alive = wild & flag(m.OnTable())
		row.down = downed(m)
		row.carcass = flag(m.Status == rules.Carcass)
		row.friendCarries = own
		row.foeCarries = full &^ wild &^ own
		row.at = seen.place[slot]
		row.gap = seen.away[slot]
		row.inReach = flag(seen.gap[slot] <= pace)
		row.edgeDistance = quarters(toRim(v.Table.Bounds(), m.At))
		nearer, touching := h.Ahead(m, h.origin)
		row.friendsNearer = few(nearer)
		row.claimed = flag(touching > 0)
		if m.Has(rules.Engaged) {
			friends, rivals := h.Attackers(m)
			row.friendsOn, row.rivalsOn = few(friends), few(rivals)
		}
	}
}

// toRim is the distance from p to b.Rim(p).
func toRim(b table.Box, p table.Point) table.Dist {
	if !b.Holds(p) {
		return b.To(p)
	}
	return min(p.X-b.Min.X, b.Max.X-p.X, p.Y-b.Min.Y, b.Max.Y-p.Y)
}

type quarryRow struct{ rat, carrying, seatRats, reachable, friendsOn, rivalsOn int8 }

// observeQuarry adds to each target slot what matters in the race.
func (e *ratRaceEncoder) observeQuarry(h *hunt, obs []int8) {
	v := h.v
	var scores [rules.MaxSeats + 1]int8 // by seat plus 1
	for seat, score := range v.Score[:v.Seats] {
		scores[seat+1] = few(int(score))
	}
	models, rows := v.Models, slots[quarryRow](e.quarry, obs, targetSlots)
	for slot := range min(h.targets.n, targetSlots) {
		m, row := &models[h.targets.index(slot)], &rows[slot]
		row.rat = flag(m.Is(rules.Rat))
		row.carrying = few(int(h.carried[m.ID&rules.MaxModels]))
		row.seatRats = scores[m.Seat+1]
		if m.Has(rules.Engaged) {
			friends, rivals := h.Attackers(m)
			row.friendsOn, row.rivalsOn = few(friends), few(rivals)
		}
	}
	if v.Decision.Question == rules.AskCharge {
		for slot := range h.legal {
			rows[slot].reachable = flag(v.CanCharge(h.self, h.target(slot)))
		}
	}
}
