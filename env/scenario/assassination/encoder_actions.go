package assassination

import (
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// stalkTurns are the sides from which a target can be stalked, as turns from the side that the stalker is on.
var stalkTurns = [...]table.Angle{0, 16, 256 - 16, 40, 256 - 40}

// A stalker waits at most stalkingGap from his target, and stalkingSlack within his charge, in case the target stirs.
const stalkingGap, stalkingSlack = 10 * table.Inch, 2 * table.Inch

// Defenders are placed on two rings round the table's centre: shoulder to shoulder, and as pickets.
const innerRing, outerRing = 3 * table.Inch, 9 * table.Inch

func (e *assassinationEncoder) offerOwn(h *hunting, menu []rules.Action) {
	switch d := &h.V.Decision; {
	case d.Question == rules.AskDeploy:
		e.offerPlaces(h, menu)
	case h.V.Turn == 0:
		e.offerChoices(h, menu)
	case d.Question != rules.AskMove:
	case d.Seat == assassination.Defender:
		for slot := range min(h.chits.N, investigateSlots) {
			menu[e.investigate+slot] = h.hasten(h.V.Models[h.chits.Index(slot)].At)
		}
		menu[e.rally] = h.hasten(h.ranks)
	case h.hunted():
		e.offerStalks(h, menu)
	}
}

// hasten walks to a point that is near enough, which leaves the actor his shot, and otherwise runs if it may.
func (h *hunting) hasten(to table.Point) rules.Action {
	if h.Origin.Within(to, h.Options[rules.Move].Reach) {
		return flat.Going(rules.Move, to)
	}
	return flat.Going(h.Fastest(), to)
}

// offerChoices lists warriors in the order of their warband, and chits by their distance from the target. The
// target slots would not hold them all.
func (e *assassinationEncoder) offerChoices(h *hunting, menu []rules.Action) {
	clear(menu[flat.Aim : flat.Aim+flat.TargetSlots])
	v := h.V
	var chits scan.Rank
	for _, o := range v.Decision.Options {
		switch {
		case o.Kind != rules.Choose:
		case v.Decision.Question == assassination.AskChit:
			chits.Offer(assassination.Chits, int64(v.Models[o.Target].Gap(h.quarry)), int(o.Target))
		case v.Decision.Question == assassination.AskTarget:
			menu[e.choose+int(o.Target-v.Decision.Options[0].Target)] = rules.Action{Kind: rules.Choose, Target: o.Target}
		default:
			menu[e.choose+int(o.Target)] = rules.Action{Kind: rules.Choose, Target: o.Target}
		}
	}
	for slot := range chits.N {
		menu[e.choose+slot] = rules.Action{Kind: rules.Choose, Target: rules.ID(chits.Index(slot))}
	}
}

func (e *assassinationEncoder) offerPlaces(h *hunting, menu []rules.Action) {
	zone := &h.V.Decision.Zone
	if h.V.Seat == assassination.Attacker {
		for heading := range flat.Headings {
			far := h.Toward(heading, table.MaxSide)
			_, leave := zone.Hole.Clip(h.Origin, far)
			menu[e.place+heading] = flat.Going(rules.Place, zone.Hole.Rim(h.Origin.Toward(far, leave)))
		}
		menu[0] = flat.Going(rules.Place, zone.Hole.Rim(h.quarry.At))
		return
	}
	menu[0] = flat.Going(rules.Place, zone.Area.Clamp(h.ranks))
	for i := range flat.Headings / 2 {
		menu[e.place+i] = flat.Going(rules.Place, zone.Area.Clamp(h.Toward(2*i, innerRing)))
		menu[e.place+flat.Headings/2+i] = flat.Going(rules.Place, zone.Area.Clamp(h.Toward(2*i, outerRing)))
	}
	for slot := range min(h.Terrain.N, flat.CoverSlots) {
		if piece := h.Piece(slot); piece.Effects&(table.Cover|table.BlocksMove) == table.Cover {
			menu[flat.Cover+slot] = flat.Going(rules.Place, zone.Area.Clamp(piece.Centre()))
		}
	}
}

func (e *assassinationEncoder) offerStalks(h *hunting, menu []rules.Action) {
	for i, to := range stalkingPoints(h.V, &h.party, h.Self, h.quarry) {
		if menu[e.stalk+i] = h.hasten(to); h.V.Actor().Is(rules.Token) {
			menu[e.stalk+i].Kind = h.Fastest() // a chit that goes no farther than a walk has not run
		}
	}
}

// stalkingPoints makes for points from which the target could be charged in the next turn. A chit goes by the slowest
// and dullest of the hidden assassins, whatever is under it, so that only a detour can give it away.
func stalkingPoints(v *rules.View, party *[assassination.MaxAssassins]*rules.Model, self, quarry *rules.Model) (points [len(stalkTurns)]table.Point) {
	walk, _ := v.Decision.Find(rules.Move)
	run, mayRun := v.Decision.Find(rules.Run)
	pace, charge, senses, isChit := max(walk.Reach, run.Reach), table.Far, table.Far, v.Actor().Is(rules.Token)
	for _, m := range party {
		if m == nil || isChit && m.Status != rules.Reserve || !isChit && m.ID != self.ID {
			continue
		}
		charge, senses = min(charge, m.ChargeReach()), min(senses, table.Inches(m.I))
		if isChit && mayRun && !m.Is(rules.CannotRun) {
			pace = min(pace, m.ChargeReach())
		} else if isChit {
			pace = min(pace, m.WalkReach())
		}
	}
	apart := max(min(charge-stalkingSlack, stalkingGap), table.Inch)
	if quarry.Has(rules.Hiding) {
		apart = min(apart, senses-table.Inch/2)
	}
	outward := table.Mover{Base: quarry.Base(), Reach: apart + quarry.Radius + self.Radius}
	side := quarry.At.Bearing(self.At)
	for i, turn := range stalkTurns {
		route := v.Table.Dash(&outward, quarry.At.Step(side+turn, outward.Reach))
		if points[i] = route.End(); !self.At.Within(points[i], pace) {
			points[i] = self.At.Toward(points[i], pace)
		}
	}
	return points
}

// observeOptions describes what the charge, stalk, place and choose actions lead to.
func (e *assassinationEncoder) observeOptions(h *hunting, o *observation, menu []rules.Action) {
	v := h.V
	switch {
	case v.Decision.Question == rules.AskCharge:
		for slot := range h.Legal {
			target, gap := h.Target(slot), table.Dist(0)
			if h.Key != rules.None {
				gap = max(target.Gap(&v.Models[h.Key]), 0)
			}
			o.charges[slot] = [...]int8{flat.Flag(warband.CanCharge(v, h.Self, target)), flat.Quarters(gap)}
		}
	case menu[e.stalk].Kind != 0:
		for i, a := range menu[e.stalk:][:len(stalkTurns)] {
			p := h.cordon.From(a.To)
			o.stalks[i] = [...]int8{flat.Quarters(a.To.To(h.quarry.At) - h.quarry.Radius - h.Self.Radius), flat.Flag(p.Seen), flat.Clip(24 * p.Guards), flat.Quarters(p.Nearest)}
		}
	case menu[e.place].Kind != 0:
		goal := h.ranks
		if h.hunted() {
			goal = h.quarry.At
		}
		places := (*[flat.Headings]rules.Action)(menu[e.place:])
		var crowd [flat.Headings]int64
		for k := range h.Of(v.Seat).And(h.OnTable()).All() {
			crowdAt(v.Models[k].At, places, &crowd)
		}
		for i := range places {
			o.places[i] = [2]int8{flat.Halves(places[i].To.To(goal)), flat.Clip(32 * int(crowd[i]))}
		}
	case v.Turn == 0:
		for i, a := range menu[e.choose:][:choiceSlots] {
			if a.Kind == 0 {
				continue
			}
			m := &v.Models[a.Target]
			switch v.Decision.Question {
			case assassination.AskChit:
				o.choices[i] = [...]int8{flat.Full, 0, 0, flat.Halves(m.Gap(h.quarry))}
			case assassination.AskTarget:
				o.choices[i] = [...]int8{flat.Full, precedence(m), flat.Wounds(flat.RoughMelee(m, h.party[0])), flat.Wounds(flat.RoughMelee(h.party[0], m) / int(m.W))}
			default:
				o.choices[i] = [...]int8{flat.Full, precedence(m), flat.Wounds(flat.RoughMelee(m, &v.Models[len(v.Models)-assassination.Chits-1])), flat.Quarters(m.ChargeReach())}
			}
		}
	}
}

// crowdAt counts a model at p towards the crowd of each place within two inches.
func crowdAt(p table.Point, places *[flat.Headings]rules.Action, crowd *[flat.Headings]int64) {
	const beyond = int64(2*table.Inch)*int64(2*table.Inch) + 1
	for i := range places {
		step := places[i].To.Sub(p)
		crowd[i] -= (step.Dot(step) - beyond) >> 63
	}
}
