package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/table"
)

// stalkTurns are the sides from which a target can be stalked, as turns from the side that the stalker is on.
var stalkTurns = [...]table.Angle{0, 16, 256 - 16, 40, 256 - 40}

// A stalker waits at most stalkingGap from his target, and stalkingSlack within his charge, in case the target stirs.
const stalkingGap, stalkingSlack = 10 * table.Inch, 2 * table.Inch

// Defenders are placed on two rings round the table's centre: shoulder to shoulder, and as pickets.
const innerRing, outerRing = 3 * table.Inch, 9 * table.Inch

func (e *assassinationEncoder) offerOwn(h *hunting, menu []rules.Action) {
	switch d := &h.v.Decision; {
	case d.Question == rules.AskDeploy:
		e.offerPlaces(h, menu)
	case h.v.Turn == 0:
		e.offerChoices(h, menu)
	case d.Question != rules.AskMove:
	case d.Seat == assassination.Defender:
		for slot := range min(h.chits.n, investigateSlots) {
			menu[e.investigate+slot] = h.hasten(h.v.Models[h.chits.index(slot)].At)
		}
		menu[e.rally] = h.hasten(h.ranks)
	case h.hunted():
		e.offerStalks(h, menu)
	}
}

// hasten walks to a point that is near enough, which leaves the actor his shot, and otherwise runs if it may.
func (h *hunting) hasten(to table.Point) rules.Action {
	if h.origin.Within(to, h.options[rules.Move].Reach) {
		return going(rules.Move, to)
	}
	return going(h.fastest(), to)
}

// offerChoices lists warriors in the order of their warband, and chits by their distance from the target. The
// target slots would not hold them all.
func (e *assassinationEncoder) offerChoices(h *hunting, menu []rules.Action) {
	clear(menu[e.aim : e.aim+targetSlots])
	v := h.v
	var chits rank
	for _, o := range v.Decision.Options {
		switch {
		case o.Kind != rules.Choose:
		case v.Decision.Question == rules.AskChit:
			chits.offer(assassination.Chits, int64(v.Models[o.Target].Gap(h.quarry)), int(o.Target))
		case v.Decision.Question == rules.AskTarget:
			menu[e.choose+int(o.Target-v.Decision.Options[0].Target)] = rules.Action{Kind: rules.Choose, Target: o.Target}
		default:
			menu[e.choose+int(o.Target)] = rules.Action{Kind: rules.Choose, Target: o.Target}
		}
	}
	for slot := range chits.n {
		menu[e.choose+slot] = rules.Action{Kind: rules.Choose, Target: rules.ID(chits.index(slot))}
	}
}

func (e *assassinationEncoder) offerPlaces(h *hunting, menu []rules.Action) {
	zone := &h.v.Decision.Zone
	if h.v.Seat == assassination.Attacker {
		for heading := range headings {
			far := h.toward(heading, table.MaxSide)
			_, leave := zone.Hole.Clip(h.origin, far)
			menu[e.place+heading] = going(rules.Place, zone.Hole.Rim(h.origin.Toward(far, leave)))
		}
		menu[0] = going(rules.Place, zone.Hole.Rim(h.quarry.At))
		return
	}
	menu[0] = going(rules.Place, zone.Area.Clamp(h.ranks))
	for i := range headings / 2 {
		menu[e.place+i] = going(rules.Place, zone.Area.Clamp(h.toward(2*i, innerRing)))
		menu[e.place+headings/2+i] = going(rules.Place, zone.Area.Clamp(h.toward(2*i, outerRing)))
	}
	for slot := range min(h.terrain.n, coverSlots) {
		if piece := h.piece(slot); piece.Effects&(table.Cover|table.BlocksMove) == table.Cover {
			menu[e.cover+slot] = going(rules.Place, zone.Area.Clamp(piece.Centre()))
		}
	}
}

// offerStalks makes for points from which the target could be charged in the next turn. A chit goes by the slowest
// and dullest of the hidden assassins, whatever is under it, so that only a detour can give it away.
func (e *assassinationEncoder) offerStalks(h *hunting, menu []rules.Action) {
	pace := max(h.options[rules.Move].Reach, h.options[rules.Run].Reach)
	charge, senses, isChit := table.Far, table.Far, h.v.Actor().Is(rules.Chit)
	for _, m := range h.party {
		if m == nil || isChit && m.Status != rules.Reserve || !isChit && m.ID != h.self.ID {
			continue
		}
		charge, senses = min(charge, m.ChargeReach()), min(senses, table.Inches(m.I))
		if isChit && h.offers(rules.Run) && !m.Is(rules.CannotRun) {
			pace = min(pace, m.ChargeReach())
		} else if isChit {
			pace = min(pace, m.WalkReach())
		}
	}
	apart := max(min(charge-stalkingSlack, stalkingGap), table.Inch)
	if h.quarry.Has(rules.Hiding) {
		apart = min(apart, senses-table.Inch/2)
	}
	outward := table.Mover{Base: h.quarry.Base(), Reach: apart + h.quarry.Radius + h.self.Radius}
	side := h.quarry.At.Bearing(h.origin)
	for i, turn := range stalkTurns {
		route := h.v.Table.Dash(&outward, h.quarry.At.Step(side+turn, outward.Reach))
		to := route.End()
		if !h.origin.Within(to, pace) {
			to = h.origin.Toward(to, pace)
		}
		if menu[e.stalk+i] = h.hasten(to); isChit {
			menu[e.stalk+i].Kind = h.fastest() // a chit that goes no farther than a walk has not run
		}
	}
}

// observeOptions describes what the charge, stalk, place and choose actions lead to.
func (e *assassinationEncoder) observeOptions(h *hunting, obs []int8, menu []rules.Action) {
	v := h.v
	switch {
	case v.Decision.Question == rules.AskCharge:
		for slot := range h.legal {
			target, gap := h.target(slot), table.Dist(0)
			if h.key != rules.None {
				gap = max(target.Gap(&v.Models[h.key]), 0)
			}
			e.charges.put(obs, slot, flag(v.CanCharge(h.self, target)), quarters(gap))
		}
	case menu[e.stalk].Kind != 0:
		for i, a := range menu[e.stalk:][:len(stalkTurns)] {
			p := assassination.ProspectAt(v, a.To, h.quarry)
			e.stalks.put(obs, i, quarters(a.To.To(h.quarry.At)-h.quarry.Radius-h.self.Radius), flag(p.Seen), clip(24*p.Guards), quarters(p.Nearest))
		}
	case menu[e.place].Kind != 0:
		goal := h.ranks
		if h.hunted() {
			goal = h.quarry.At
		}
		places, rows := (*[headings]rules.Action)(menu[e.place:]), slots[[2]int8](e.places, obs, headings)
		var crowd [headings]int64
		for k := range h.of(v.Seat).and(h.onTable()).all() {
			crowdAt(v.Models[k].At, places, &crowd)
		}
		for i := range places {
			rows[i] = [2]int8{halves(places[i].To.To(goal)), clip(32 * int(crowd[i]))}
		}
	case v.Turn == 0:
		for i, a := range menu[e.choose:][:choiceSlots] {
			if a.Kind == 0 {
				continue
			}
			m := &v.Models[a.Target]
			switch v.Decision.Question {
			case rules.AskChit:
				e.choices.put(obs, i, full, 0, 0, halves(m.Gap(h.quarry)))
			case rules.AskTarget:
				e.choices.put(obs, i, full, precedence(m), wounds(m.MeleeOdds(h.party[0])), wounds(h.party[0].MeleeOdds(m)/int(m.W)))
			default:
				e.choices.put(obs, i, full, precedence(m), wounds(m.MeleeOdds(&v.Models[len(v.Models)-assassination.Chits-1])), quarters(m.ChargeReach()))
			}
		}
	}
}

// crowdAt counts a model at p towards the crowd of each place within two inches.
func crowdAt(p table.Point, places *[headings]rules.Action, crowd *[headings]int64) {
	const beyond = int64(2*table.Inch)*int64(2*table.Inch) + 1
	for i := range places {
		step := places[i].To.Sub(p)
		crowd[i] -= (step.Dot(step) - beyond) >> 63
	}
}
