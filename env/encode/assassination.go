package encode

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// choiceSlots holds the largest warband.
	choiceSlots = 20
	chitSlots   = 6
	// The nearest few chits can be investigated.
	investigateSlots = 4
)

type assassinationEncoder struct {
	warband
	plot, quarry, party, chits, charges, stalks, choices, places rows
	choose, place, stalk, investigate, rally                     int
}

// Assassination returns the encoder of assassination-v1.
func Assassination() Encoder {
	e := new(assassinationEncoder)
	e.declare()
	e.choose, e.place = e.action("choose", choiceSlots), e.action("place", headings)
	e.stalk, e.investigate = e.action("stalk", len(stalkTurns)), e.action("investigate", investigateSlots)
	e.rally = e.action("close_ranks", 1)
	e.plot = e.field("plot", 0, "attacker", "ask_chit", "is_chit", "is_real", "is_key", "chits_left", "chits_advanced", "assassins_hidden", "assassins_revealed",
		"defenders_moved", "own_experience", "foe_experience", "ranks_x", "ranks_y", "ranks_distance", "shot_age", "shot_cos", "shot_sin")
	e.quarry = e.field("quarry", 0, "known", "slain", "on_table", "gap", "in_sight", "guards", "down", "engaged", "hiding", "bounty")
	e.party = e.field("party", assassination.MaxAssassins, "hidden", "revealed", "down", "engaged", "charge_reach", "range",
		"x", "y", "gap_to_quarry")
	e.chits = e.field("chits", chitSlots, "present", "x", "y", "gap", "real", "suspicion", "may_have_shot", "advanced",
		"in_sight", "in_reach", "watched", "shooters")
	e.charges = e.field("charges", targetSlots, "lands", "gap_to_key")
	e.stalks = e.field("stalks", len(stalkTurns), "gap", "in_sight", "guards", "nearest_defender")
	e.choices = e.field("choices", choiceSlots, "legal", "rank", "might", "measure")
	e.places = e.field("places", headings, "goal_distance", "crowding")
	return e
}

// hunting is an assassination view sorted into slots.
type hunting struct {
	scene
	// quarry is nil until the seat knows the target.
	quarry *rules.Model
	party  [assassination.MaxAssassins]*rules.Model
	// chits holds the nearest but the actor. For the defender, those that cannot be real come last.
	chits rank
	// suspicion is the chance, in 127ths, that each chit is real, and shot that it made the hidden shot that fewest
	// could have.
	suspicion, shot [assassination.Chits]int8
	// advanced holds the chits that are clear of the band where they started.
	advanced uint64
	// over has, for each warrior under a chit on the table, that chit. It is 0 for the rest.
	over [rules.MaxModels + 1]rules.ID
	// ranks is the middle of the standing defenders, apart from the actor.
	ranks table.Point
}

func (e *assassinationEncoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	var h hunting
	h.survey(v)
	var warrior rules.Model
	if h.self != nil {
		warrior = v.Unmasked(h.self)
		h.self, h.radius = &warrior, warrior.Radius
	}
	e.offer(&h.scene, menu)
	if v.Decision.Seat == v.Seat {
		e.offerOwn(&h, menu)
	}
	if obs != nil {
		e.observe(&h.scene, obs)
		e.observePlot(&h, obs)
		e.observeChits(&h, obs)
		e.observeOptions(&h, obs, menu)
	}
}

func (h *hunting) survey(v *rules.View) {
	origin, centre := standpoint(v), v.Table.Bounds().Centre()
	if v.Turn == 0 {
		origin = centre
	}
	h.stand(v, origin)
	h.weighClues(v)
	defenders := h.of(assassination.Defender)
	h.counters = upTo(len(v.Models)).without(upTo(len(v.Models) - assassination.Chits))
	for i := range h.marked.and(defenders).all() {
		h.quarry = &v.Models[i]
	}
	var sum table.Point
	standing := defenders.and(h.statuses[rules.Standing]).without(only(v.Decision.Actor))
	for i := range standing.all() {
		sum = sum.Add(v.Models[i].At)
	}
	h.ranks = origin
	if n := table.Dist(standing.len()); n > 0 {
		h.ranks = table.Point{X: sum.X / n, Y: sum.Y / n}
	}
	var threat table.Point
	if nearest := max(h.findParty(), h.rankChits()); nearest != 0 {
		threat = v.Models[indexOf(nearest)].At
	}

	// Set-up faces east. Then the defender faces the nearest assassin or chit, and the attacker the target or the way out.
	goal, key := origin, rules.None
	if h.quarry != nil {
		key = h.quarry.ID
	} else if m := assassination.Threatened(v); m != nil {
		key = m.ID
	}
	switch {
	case v.Turn == 0:
	case v.Seat == assassination.Defender:
		goal = threat
	case h.quarry.OnTable():
		goal = h.quarry.At
	default:
		goal = v.Table.Bounds().Rim(origin)
	}
	h.look(goal, key)
}

// findParty lists the assassins, and returns the key of the nearest on the table, or 0.
func (h *hunting) findParty() (nearest int64) {
	v, n := h.v, 0
	for i := range h.of(assassination.Attacker).without(h.counters).without(h.statuses[rules.Absent]).all() {
		m := &v.Models[i]
		if v.Turn > 0 || m.Has(rules.Acted) || len(v.Clues) > 0 {
			h.party[n] = m
			n++
		}
		if m.OnTable() {
			nearest = max(nearest, keyOf(int64(h.origin.To(m.At)), i))
		}
	}
	return nearest
}

// rankChits fills the chits' slots, and returns the key of the first, or 0. Any assassin's key comes before it.
func (h *hunting) rankChits() (nearest int64) {
	v, origin, firstChit := h.v, h.origin, len(h.v.Models)-assassination.Chits
	var keys [64]int64 // a Clue has a bit for every model
	present, doubting := h.counters.and(h.onTable()), flag(v.Seat == assassination.Defender)
	for i := range present.all() {
		chit := &v.Models[i]
		doubted := table.Dist(doubting & flag(h.suspicion[i-firstChit] == 0) & 1)
		keys[i] = keyOf(int64(origin.To(chit.At)+(1+doubted)*table.Far), i)
		nearest = max(nearest, keys[i])
		h.over[chit.Link&rules.MaxModels] = chit.ID
		h.advanced |= uint64(flag(assassination.Advanced(v, chit))&1) << (i & 63)
	}
	h.chits.take(chitSlots, keys[:], present.without(only(v.Decision.Actor)))
	return nearest
}

// weighClues shares each clue among the chits that fit it. One clue for each hidden assassin comes first, and then
// the shots.
func (h *hunting) weighClues(v *rules.View) {
	firstChit, counted, shots := len(v.Models)-assassination.Chits, uint64(0), false
	for _, c := range v.Clues {
		shot := c.Warriors&counted != 0
		counted, shots = counted|c.Warriors, shots || shot
		share := full / uint8(max(bits.OnesCount64(c.Chits), 1))
		switch fits := c.Chits >> firstChit; {
		case shot:
			for ; fits != 0; fits &= fits - 1 {
				k := bits.TrailingZeros64(fits)
				h.shot[k] = max(h.shot[k], int8(share))
			}
		case !shots:
			for ; fits != 0; fits &= fits - 1 {
				k := bits.TrailingZeros64(fits)
				h.suspicion[k] = int8(min(int(h.suspicion[k])+int(share), full))
			}
		}
	}
}

type partyRow struct{ hidden, revealed, down, engaged, chargeReach, missileRange, x, y, gapToQuarry int8 }

func (e *assassinationEncoder) observePlot(h *hunting, obs []int8) {
	v, actor := h.v, h.v.Actor()
	hidden, revealed, rows := 0, 0, slots[partyRow](e.party, obs, len(h.party))
	for slot, m := range &h.party {
		if m == nil {
			break
		}
		where := m
		if m.Status == rules.Reserve {
			hidden++
			if chit := h.over[m.ID]; chit != 0 {
				where = &v.Models[chit]
			}
		} else if m.OnTable() {
			revealed++
		}
		row := &rows[slot]
		row.hidden = flag(m.Status == rules.Reserve)
		row.revealed = flag(m.OnTable())
		row.down = downed(m)
		row.engaged = flag(m.Has(rules.Engaged))
		row.chargeReach = quarters(m.ChargeReach())
		row.missileRange = missileRange(m)
		if !where.OnTable() {
			continue
		}
		at := h.see(where.At)
		if row.x, row.y = quarters(at.X), quarters(at.Y); h.hunted() {
			row.gapToQuarry = quarters(where.Gap(h.quarry))
		}
	}
	var age, cos, sin int8
	if shot := v.Marker(rules.ShotBearing); shot != nil {
		age = clip(full / (1 + v.Turn - int(shot.Turn)))
		cos, sin = h.direction(shot.Facing)
	}
	chitsLeft, moved := h.counters.and(h.onTable()).len(), h.hasMoved.and(h.of(assassination.Defender)).len()
	isChit, ranks := actor != nil && actor.Is(rules.Chit), h.see(h.ranks)
	e.plot.put(obs, 0, flag(v.Seat == assassination.Attacker), flag(v.Decision.Question == rules.AskChit), flag(isChit),
		flag(isChit && actor.Link != rules.None), flag(actor != nil && actor.ID == h.key), clip(10*chitsLeft), clip(10*bits.OnesCount64(h.advanced)), clip(42*hidden), clip(42*revealed),
		clip(42*moved), clip(24*int(v.Score[v.Seat])), clip(24*int(v.Score[1-v.Seat])),
		quarters(ranks.X), quarters(ranks.Y), quarters(ranks.Len()), age, cos, sin)

	m := h.quarry
	if m == nil {
		return
	}
	var gap table.Dist
	var p assassination.Prospect
	if m.OnTable() && v.Turn > 0 {
		gap, p = h.gap(m), assassination.ProspectAt(v, h.origin, m)
	}
	e.quarry.put(obs, 0, full, flag(m.Status == rules.OutOfAction), flag(m.OnTable()), quarters(gap), flag(p.Seen), clip(24*p.Guards),
		downed(m), flag(m.Has(rules.Engaged)), flag(m.Has(rules.Hiding)), precedence(m))
}

// hunted reports whether the target is known, and is on the table.
func (h *hunting) hunted() bool { return h.quarry != nil && h.quarry.OnTable() }

// precedence is half for a hero, and full for a leader.
func precedence(m *rules.Model) int8 {
	if m.Is(rules.Leader) {
		return full
	}
	return flag(m.Is(rules.Hero)) / 2
}

type chitRow struct {
	present                                                                            int8
	at                                                                                 [2]int8
	gap, isReal, suspicion, mayHaveShot, advanced, inSight, inReach, watched, shooters int8
}

func (e *assassinationEncoder) observeChits(h *hunting, obs []int8) {
	v := h.v
	var seen sighting
	h.spot(&seen, &h.chits, chitSlots)
	reach := max(h.options[rules.Move].Reach, h.options[rules.Run].Reach)
	models, rows := v.Models, slots[chitRow](e.chits, obs, chitSlots)
	for slot := range min(h.chits.n, chitSlots) {
		i, row := h.chits.index(slot), &rows[slot]
		k := i - (len(models) - assassination.Chits)
		row.present = full
		row.at = seen.place[slot]
		row.gap = seen.away[slot]
		row.isReal = flag(models[i].Link != rules.None)
		row.suspicion = h.suspicion[k]
		row.mayHaveShot = h.shot[k]
		row.advanced = flag(h.advanced>>(i&63)&1 != 0)
		row.inReach = flag(seen.gap[slot] <= reach)
	}
	if v.Seat != assassination.Defender || v.Decision.Question != rules.AskMove {
		return
	}
	concern := h.self.ChargeReach() + h.self.WalkReach()/2
	for slot := range min(h.chits.n, investigateSlots) {
		if chit, row := &models[h.chits.index(slot)], &rows[slot]; seen.gap[slot] <= concern {
			w := assassination.WatchOn(v, chit)
			row.inSight, row.watched, row.shooters = flag(v.Table.Sees(h.origin, chit.At)), clip(21*(7-w.Need)), clip(24*w.Shooters)
		}
	}
}
