package ratrace

import (
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/ratrace"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

const (
	ratSlots  = 6
	exitSlots = 4
	// A warband deploys on a grid of spots, from left to right and from the front back.
	deployFiles, deployRanks = 7, 2
)

type ratRaceEncoder struct {
	flat.Warband
	chase, stalk, makeFor, deploy int
}

// newEncoder returns the encoder of ratrace-v1. It shows every seat the same things, with all rivals as one enemy,
// so one policy plays any seat at any player count.
func newEncoder() encode.Encoder {
	e := new(ratRaceEncoder)
	e.Declare()
	e.chase, e.stalk = e.Action("run_to_rat", ratSlots), e.Action("walk_to_rat", ratSlots)
	e.makeFor, e.deploy = e.Action("run_to_edge", exitSlots), e.Action("deploy", deployFiles*deployRanks)
	e.Field("race", 0, "seats", "rivals_left", "turns_before_rats", "own_rats", "best_rival_rats", "own_safe",
		"rivals_safe", "rats_alive", "carcasses", "own_losses", "worst_rival_losses", "carrying", "pace", "standing_shot",
		"subject_is_rat", "subject_carrying")
	e.Field("rats", ratSlots, "alive", "down", "carcass", "friend_carries", "foe_carries", "x", "y", "gap",
		"in_reach", "edge_distance", "friends_on", "rivals_on", "friends_nearer", "claimed")
	e.Field("quarry", flat.TargetSlots, "rat", "carrying", "seat_rats", "reachable", "friends_on", "rivals_on")
	e.Field("exits", exitSlots, "x", "y", "distance", "threats")
	flat.Check[observation](&e.Sheet)
	return e
}

type observation struct {
	flat.Observation
	race   raceRow
	rats   [ratSlots]ratRow
	quarry [flat.TargetSlots]quarryRow
	exits  [exitSlots][4]int8
}

// hunt is a rat race view sorted into slots.
type hunt struct {
	flat.Scene
	ratrace.Survey
	// rats holds those still on the table: the ones to be had, nearest first, and then those that friends carry.
	rats scan.Rank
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
	h.Offer(menu)
	if v.Decision.Seat == v.Seat {
		e.offerGoals(&h, menu)
		e.offerPlaces(&h, menu)
	}
	if obs != nil {
		clear(obs)
		o := flat.As[observation](obs)
		h.Take(v)
		e.Observe(&h.Scene, &o.Observation)
		h.observeRace(&o.race)
		h.observeRats(&o.rats)
		h.observeQuarry(&o.quarry)
		h.observeExits(&o.exits)
	}
}

// survey faces a carrier towards the nearest edge, a warrior who is deploying towards the centre, and anyone else
// towards the first rat. The key model is the nearest enemy carrier.
func (h *hunt) survey(v *rules.View) {
	origin, goal, key := flat.Standpoint(v), v.Table.Bounds().Centre(), rules.None
	deploying := v.Decision.Question == rules.AskDeploy
	if deploying {
		origin = v.Decision.Zone.Area.Centre()
	}
	h.Stand(v, origin)
	keyDistance := table.Far
	for i := range h.Of(rules.Nobody).All() {
		rat := &v.Models[i]
		h.carried[rat.Holder&rules.MaxModels]++ // None counts in the last place, which is no model's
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
		h.rats.Offer(ratSlots, int64(distance), i)
	}
	if m := h.Self; !deploying && m != nil && m.Seat == v.Seat {
		h.hunter, h.carrying = m, int(h.carried[m.ID])
	}
	if h.carrying > 0 {
		h.exits = ratrace.Exits(v, h.hunter)
		goal = h.exits[0].At
	} else if h.rats.N > 0 && !deploying {
		goal = holderOf(v, rules.ID(h.rats.Index(0))).At
	}
	h.Look(goal, key)
}

// holderOf returns a rat's carrier, or else the rat.
func holderOf(v *rules.View, rat rules.ID) *rules.Model {
	if carrier := v.Models[rat].Holder; carrier != rules.None {
		rat = carrier
	}
	return &v.Models[rat]
}

func (h *hunt) holder(slot int) *rules.Model { return holderOf(h.V, rules.ID(h.rats.Index(slot))) }

// offerGoals lets a warrior make for any rat, whatever its state, and a carrier for any edge. Ending a move on a
// carcass is what picks it up.
func (e *ratRaceEncoder) offerGoals(h *hunt, menu []rules.Action) {
	if !h.Offers(rules.Move) {
		return
	}
	for slot := range h.rats.N {
		if holder := h.holder(slot); holder != h.Self {
			menu[e.chase+slot] = flat.Going(h.Fastest(), holder.At)
			menu[e.stalk+slot] = flat.Going(rules.Move, holder.At)
		}
	}
	if h.carrying > 0 {
		for slot, exit := range h.exits {
			menu[e.makeFor+slot] = flat.Going(h.Fastest(), exit.At)
		}
	}
}

// offerPlaces lays the grid over the zone. Action 0 forms a line along its front, from the middle outwards.
func (e *ratRaceEncoder) offerPlaces(h *hunt, menu []rules.Action) {
	if !h.Offers(rules.Place) {
		return
	}
	area := h.V.Decision.Zone.Area
	size := area.Size().Seen(h.Ahead)
	depth, width := max(size.X, -size.X), max(size.Y, -size.Y)
	spot := func(back, right table.Dist) rules.Action {
		return flat.Going(rules.Place, area.Clamp(h.Toward(0, depth/2-back).Step(h.Ahead-table.North, right)))
	}
	for rank := range table.Dist(deployRanks) {
		for file := range table.Dist(deployFiles) {
			menu[e.deploy+int(rank*deployFiles+file)] = spot(depth*rank/(deployRanks-1), width*file/(deployFiles-1)-width/2)
		}
	}
	placed := table.Dist(h.Of(h.V.Seat).And(h.OnTable()).Len())
	menu[0] = spot(0, (placed+1)/2*(1-placed%2*2)*(2*h.Self.Radius+rules.Clearance))
}

// few gives a count of up to six.
func few(n int) int8 { return int8(min(21*n, flat.Full)) }

type raceRow struct {
	seats, rivalsLeft, turnsBeforeRats, ownRats, bestRivalRats, ownSafe, rivalsSafe, ratsAlive, carcasses int8
	ownLosses, worstRivalLosses, carrying, pace, standingShot, subjectIsRat, subjectCarrying              int8
}

func (h *hunt) observeRace(row *raceRow) {
	v := h.V
	losses := func(seat rules.Seat) int8 {
		warband := h.Of(seat).Without(h.Statuses[rules.Unknown])
		return flat.Fraction(warband.And(h.Statuses[rules.OutOfAction]).Len(), warband.Len())
	}
	rats, left := h.Of(rules.Nobody), h.OnTable().Or(h.Statuses[rules.Reserve])
	row.seats = few(v.Seats)
	row.ownRats = few(int(v.Score[v.Seat]))
	row.ratsAlive = few(rats.And(h.OnTable()).Len())
	row.carcasses = few(rats.And(h.Statuses[rules.Fallen]).Len())
	row.ownLosses = losses(v.Seat)
	row.carrying = few(h.carrying)
	var ownSafe, rivalsSafe int
	for i := range rats.And(h.Statuses[rules.Escaped]).All() {
		if v.Models[v.Models[i].Holder].Seat == v.Seat {
			ownSafe++
		} else {
			rivalsSafe++
		}
	}
	row.ownSafe, row.rivalsSafe = few(ownSafe), few(rivalsSafe)
	var rivals, later, best int
	var worst int8
	for i := range v.Markers {
		seat := v.Models[v.Markers[i].Model].Seat
		if seat == v.Seat {
			later = 0
			continue
		}
		if best = max(best, int(v.Score[seat])); h.Of(seat).And(left) != (scan.Set{}) {
			rivals, later, worst = rivals+1, later+1, max(worst, losses(seat))
		}
	}
	row.rivalsLeft, row.turnsBeforeRats, row.bestRivalRats, row.worstRivalLosses = few(rivals), few(later), few(best), worst
	if h.hunter != nil {
		row.pace = flat.Quarters(ratrace.Pace(h.hunter))
		row.standingShot = flat.Clip(flat.RoughShot(v, h.hunter, ratrace.Mark(v, h.hunter)))
	}
	if subject := v.Decision.Subject; subject != rules.None {
		row.subjectIsRat = flat.Flag(v.Models[subject].Seat == rules.Nobody)
		row.subjectCarrying = few(int(h.carried[subject]))
	}
}

func (h *hunt) observeExits(rows *[exitSlots][4]int8) {
	if h.carrying == 0 {
		return
	}
	for slot, exit := range h.exits {
		at := h.See(exit.At)
		rows[slot] = [4]int8{flat.Halves(at.X), flat.Halves(at.Y), flat.Halves(h.Origin.To(exit.At)), few(exit.Threats)}
	}
}

type ratRow struct {
	alive, down, carcass, friendCarries, foeCarries                         int8
	at                                                                      [2]int8
	gap, inReach, edgeDistance, friendsOn, rivalsOn, friendsNearer, claimed int8
}

func (h *hunt) observeRats(rows *[ratSlots]ratRow) {
	seen := &h.Seen
	var holders [ratSlots]*rules.Model
	n := min(h.rats.N, ratSlots)
	for slot := range n {
		m := h.holder(slot)
		holders[slot] = m
		seen.At[slot] = m.At
		seen.Gap[slot] = m.Radius + h.Radius
	}
	h.Sight(seen, n, scan.InHalves)
	pace := -table.Far
	if h.hunter != nil {
		pace = ratrace.Pace(h.hunter)
	}
	for slot, m := range holders[:n] {
		h.describe(&rows[slot], slot, m, pace)
	}
}

// describe fills the row of a rat, for which m stands.
func (h *hunt) describe(row *ratRow, slot int, m *rules.Model, pace table.Dist) {
	wild, own := flat.Flag(m.Seat == rules.Nobody), flat.Flag(m.Seat == h.V.Seat)
	row.alive = wild & flat.Flag(m.OnTable())
	row.down = flat.Downed(m)
	row.carcass = flat.Flag(m.Status == rules.Fallen)
	row.friendCarries = own
	row.foeCarries = flat.Full &^ wild &^ own
	row.at = h.Seen.Place[slot]
	row.gap = h.Seen.Away[slot]
	row.inReach = flat.Flag(h.Seen.Gap[slot] <= pace)
	row.edgeDistance = flat.Quarters(toRim(h.V.Table.Bounds(), m.At))
	nearer, touching := h.Nearer(m, h.Origin)
	row.friendsNearer = few(nearer)
	row.claimed = flat.Flag(touching > 0)
	if m.Has(rules.Engaged) {
		friends, rivals := h.Attackers(m)
		row.friendsOn, row.rivalsOn = few(friends), few(rivals)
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
func (h *hunt) observeQuarry(rows *[flat.TargetSlots]quarryRow) {
	v := h.V
	var scores [rules.MaxSeats + 1]int8 // by seat plus 1
	for seat, score := range v.Score[:v.Seats] {
		scores[seat+1] = few(int(score))
	}
	models := v.Models
	for slot := range min(h.Targets.N, flat.TargetSlots) {
		m, row := &models[h.Targets.Index(slot)], &rows[slot]
		row.rat = flat.Flag(m.Seat == rules.Nobody)
		row.carrying = few(int(h.carried[m.ID&rules.MaxModels]))
		row.seatRats = scores[m.Seat+1]
		if m.Has(rules.Engaged) {
			friends, rivals := h.Attackers(m)
			row.friendsOn, row.rivalsOn = few(friends), few(rivals)
		}
	}
	if v.Decision.Question == rules.AskCharge {
		for slot := range h.Legal {
			rows[slot].reachable = flat.Flag(warband.CanCharge(v, h.Self, h.Target(slot)))
		}
	}
}
