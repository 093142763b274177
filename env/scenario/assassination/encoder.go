package assassination

import (
	"math/bits"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/scan"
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
	flat.Warband
	choose, place, stalk, investigate, rally int
}

// newEncoder returns the encoder of assassination-v1.
func newEncoder() encode.Encoder {
	e := new(assassinationEncoder)
	e.Declare()
	e.choose, e.place = e.Action("choose", choiceSlots), e.Action("place", flat.Headings)
	e.stalk, e.investigate = e.Action("stalk", len(stalkTurns)), e.Action("investigate", investigateSlots)
	e.rally = e.Action("close_ranks", 1)
	e.Field("plot", 0, "attacker", "ask_chit", "is_chit", "is_real", "is_key", "chits_left", "chits_advanced", "assassins_hidden", "assassins_revealed",
		"defenders_moved", "own_experience", "foe_experience", "ranks_x", "ranks_y", "ranks_distance", "shot_age", "shot_cos", "shot_sin")
	e.Field("quarry", 0, "known", "slain", "on_table", "gap", "in_sight", "guards", "down", "engaged", "hiding", "bounty")
	e.Field("party", assassination.MaxAssassins, "hidden", "revealed", "down", "engaged", "charge_reach", "range",
		"x", "y", "gap_to_quarry")
	e.Field("chits", chitSlots, "present", "x", "y", "gap", "real", "suspicion", "may_have_shot", "advanced",
		"in_sight", "in_reach", "watched", "shooters")
	e.Field("charges", flat.TargetSlots, "lands", "gap_to_key")
	e.Field("stalks", len(stalkTurns), "gap", "in_sight", "guards", "nearest_defender")
	e.Field("choices", choiceSlots, "legal", "rank", "might", "measure")
	e.Field("places", flat.Headings, "goal_distance", "crowding")
	flat.Check[observation](&e.Sheet)
	return e
}

type observation struct {
	flat.Observation
	plot    plotRow
	quarry  quarryRow
	party   [assassination.MaxAssassins]partyRow
	chits   [chitSlots]chitRow
	charges [flat.TargetSlots][2]int8
	stalks  [len(stalkTurns)][4]int8
	choices [choiceSlots][4]int8
	places  [flat.Headings][2]int8
}

// hunting is an assassination view sorted into slots.
type hunting struct {
	flat.Scene
	// quarry is nil until the seat knows the target.
	quarry *rules.Model
	party  [assassination.MaxAssassins]*rules.Model
	// chits holds the nearest but the actor. For the defender, those that cannot be real come last.
	chits scan.Rank
	hunches
	// advanced holds the chits that are clear of the band where they started.
	advanced uint64
	// over has, for each warrior under a chit on the table, that chit. It is 0 for the rest.
	over [rules.MaxModels + 1]rules.ID
	// ranks is the middle of the standing defenders, apart from the actor.
	ranks table.Point
	// cordon is set when the quarry is observed, if he is on the table.
	cordon assassination.Cordon
}

func (e *assassinationEncoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	var h hunting
	h.survey(v)
	var warrior rules.Model
	if h.Self != nil {
		warrior = v.Unmasked(h.Self)
		h.Self, h.Radius = &warrior, warrior.Radius
	}
	h.Offer(menu)
	if v.Decision.Seat == v.Seat {
		e.offerOwn(&h, menu)
	}
	if obs != nil {
		clear(obs)
		o := flat.As[observation](obs)
		e.Observe(&h.Scene, &o.Observation)
		h.observeParty(o)
		h.observePlot(&o.plot)
		h.observeQuarry(&o.quarry)
		h.observeChits(&o.chits)
		e.observeOptions(&h, o, menu)
	}
}

func (h *hunting) survey(v *rules.View) {
	origin, centre := flat.Standpoint(v), v.Table.Bounds().Centre()
	if v.Turn == 0 {
		origin = centre
	}
	h.Stand(v, origin)
	h.weighClues(v)
	defenders := h.Of(assassination.Defender)
	h.Counters = scan.UpTo(len(v.Models)).Without(scan.UpTo(len(v.Models) - assassination.Chits))
	for i := range h.Marked.And(defenders).All() {
		h.quarry = &v.Models[i]
	}
	var sum table.Point
	standing := defenders.And(h.Statuses[rules.Standing]).Without(scan.Only(v.Decision.Actor))
	for i := range standing.All() {
		sum = sum.Add(v.Models[i].At)
	}
	h.ranks = origin
	if n := table.Dist(standing.Len()); n > 0 {
		h.ranks = table.Point{X: sum.X / n, Y: sum.Y / n}
	}
	var threat table.Point
	if nearest := max(h.findParty(), h.rankChits()); nearest != 0 {
		threat = v.Models[scan.IndexOf(nearest)].At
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
	h.Look(goal, key)
}

// findParty lists the assassins, and returns the key of the nearest on the table, or 0.
func (h *hunting) findParty() (nearest int64) {
	v, n := h.V, 0
	for i := range h.Of(assassination.Attacker).Without(h.Counters).Without(h.Statuses[rules.Absent]).All() {
		m := &v.Models[i]
		if v.Turn > 0 || m.Has(rules.Acted) || len(v.Clues) > 0 {
			h.party[n] = m
			n++
		}
		if m.OnTable() {
			nearest = max(nearest, scan.KeyOf(int64(h.Origin.To(m.At)), i))
		}
	}
	return nearest
}

// rankChits fills the chits' slots, and returns the key of the first, or 0. Any assassin's key comes before it.
func (h *hunting) rankChits() (nearest int64) {
	v, origin, firstChit := h.V, h.Origin, len(h.V.Models)-assassination.Chits
	var keys [64]int64 // a Clue has a bit for every model
	chits, field, doubt := (*[assassination.Chits]rules.Model)(v.Models[firstChit:]), assassination.Field(v), table.Dist(0)
	if v.Seat == assassination.Defender {
		doubt = table.Far
	}
	for k := range chits {
		chit, i, behind := &chits[k], (firstChit+k)&63, table.Far
		if !chit.OnTable() {
			continue
		}
		if h.suspicion[k] == 0 {
			behind += doubt
		}
		keys[i] = scan.KeyOf(int64(origin.To(chit.At)+behind), i)
		nearest = max(nearest, keys[i])
		h.over[chit.Hides&rules.MaxModels] = chit.ID
		h.advanced |= uint64(flat.Flag(field.Holds(chit.At))&1) << i
	}
	h.chits.Take(chitSlots, keys[:], h.Counters.And(h.OnTable()).Without(scan.Only(v.Decision.Actor)))
	return nearest
}

// hunches has the chance, in 127ths, that each chit is real, and that it made the hidden shot that fewest could have.
type hunches struct{ suspicion, shot [assassination.Chits]int8 }

// weighClues shares each clue among the chits that fit it. One clue for each hidden assassin comes first, and then
// the shots.
func (h *hunches) weighClues(v *rules.View) {
	firstChit, counted, shots := len(v.Models)-assassination.Chits, uint64(0), false
	for _, c := range v.Clues {
		shot := c.Warriors&counted != 0
		counted, shots = counted|c.Warriors, shots || shot
		share := flat.Full / uint8(max(bits.OnesCount64(c.Tokens), 1))
		switch fits := c.Tokens >> firstChit; {
		case shot:
			for ; fits != 0; fits &= fits - 1 {
				k := bits.TrailingZeros64(fits)
				h.shot[k] = max(h.shot[k], int8(share))
			}
		case !shots:
			for ; fits != 0; fits &= fits - 1 {
				k := bits.TrailingZeros64(fits)
				h.suspicion[k] = int8(min(int(h.suspicion[k])+int(share), flat.Full))
			}
		}
	}
}

type partyRow struct{ hidden, revealed, down, engaged, chargeReach, missileRange, x, y, gapToQuarry int8 }

func (h *hunting) observeParty(o *observation) {
	v, hidden, revealed := h.V, 0, 0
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
		row := &o.party[slot]
		row.hidden = flat.Flag(m.Status == rules.Reserve)
		row.revealed = flat.Flag(m.OnTable())
		row.down = flat.Downed(m)
		row.engaged = flat.Flag(m.Has(rules.Engaged))
		row.chargeReach = flat.Quarters(m.ChargeReach())
		row.missileRange = flat.MissileRange(m)
		if !where.OnTable() {
			continue
		}
		at := h.See(where.At)
		if row.x, row.y = flat.Quarters(at.X), flat.Quarters(at.Y); h.hunted() {
			row.gapToQuarry = flat.Quarters(where.Gap(h.quarry))
		}
	}
	o.plot.hidden, o.plot.revealed = flat.Clip(42*hidden), flat.Clip(42*revealed)
}

type plotRow struct {
	attacker, askChit, isChit, isReal, isKey, chitsLeft, chitsAdvanced, hidden, revealed, defendersMoved int8
	ownExperience, foeExperience, ranksX, ranksY, ranksDistance, shotAge, shotCos, shotSin               int8
}

func (h *hunting) observePlot(row *plotRow) {
	v := h.V
	row.attacker = flat.Flag(v.Seat == assassination.Attacker)
	row.askChit = flat.Flag(v.Decision.Question == assassination.AskChit)
	if actor := v.Actor(); actor != nil {
		row.isChit = flat.Flag(actor.Is(rules.Token))
		row.isReal = row.isChit & flat.Flag(actor.Hides != rules.None)
		row.isKey = flat.Flag(actor.ID == h.Key)
	}
	row.chitsLeft = flat.Clip(10 * h.Counters.And(h.OnTable()).Len())
	row.chitsAdvanced = flat.Clip(10 * bits.OnesCount64(h.advanced))
	row.defendersMoved = flat.Clip(42 * h.HasMoved.And(h.Of(assassination.Defender)).Len())
	row.ownExperience = flat.Clip(24 * int(v.Score[v.Seat]))
	row.foeExperience = flat.Clip(24 * int(v.Score[1-v.Seat]))
	ranks := h.See(h.ranks)
	row.ranksX = flat.Quarters(ranks.X)
	row.ranksY = flat.Quarters(ranks.Y)
	row.ranksDistance = flat.Quarters(ranks.Len())
	if shot := v.Marker(assassination.ShotBearing); shot != nil {
		row.shotAge = flat.Clip(flat.Full / (1 + v.Turn - int(shot.Turn)))
		row.shotCos, row.shotSin = h.Direction(shot.Facing)
	}
}

type quarryRow struct{ known, slain, onTable, gap, inSight, guards, down, engaged, hiding, bounty int8 }

func (h *hunting) observeQuarry(row *quarryRow) {
	m := h.quarry
	if m == nil {
		return
	}
	row.known = flat.Full
	row.slain = flat.Flag(m.Status == rules.OutOfAction)
	row.onTable = flat.Flag(m.OnTable())
	row.down = flat.Downed(m)
	row.engaged = flat.Flag(m.Has(rules.Engaged))
	row.hiding = flat.Flag(m.Has(rules.Hiding))
	row.bounty = precedence(m)
	if m.OnTable() && h.V.Turn > 0 {
		h.cordon.Take(h.V, m)
		p := h.cordon.From(h.Origin)
		row.gap, row.inSight, row.guards = flat.Quarters(h.Gap(m)), flat.Flag(p.Seen), flat.Clip(24*p.Guards)
	}
}

// hunted reports whether the target is known, and is on the table.
func (h *hunting) hunted() bool { return h.quarry != nil && h.quarry.OnTable() }

// precedence is half for a hero, and full for a leader.
func precedence(m *rules.Model) int8 {
	if m.Is(rules.Leader) {
		return flat.Full
	}
	return flat.Flag(m.Is(rules.Hero)) / 2
}

type chitRow struct {
	present                                                                            int8
	at                                                                                 [2]int8
	gap, isReal, suspicion, mayHaveShot, advanced, inSight, inReach, watched, shooters int8
}

func (h *hunting) observeChits(rows *[chitSlots]chitRow) {
	v, seen := h.V, &h.Seen
	h.Spot(&h.chits, 0)
	h.Sight(seen, chitSlots, scan.InQuarters)
	reach := max(h.Options[rules.Move].Reach, h.Options[rules.Run].Reach)
	models := v.Models
	for slot := range min(h.chits.N, chitSlots) {
		i, row := h.chits.Index(slot), &rows[slot]
		k := i - (len(models) - assassination.Chits)
		row.present = flat.Full
		row.at = seen.Place[slot]
		row.gap = seen.Away[slot]
		row.isReal = flat.Flag(models[i].Hides != rules.None)
		row.suspicion = h.suspicion[k]
		row.mayHaveShot = h.shot[k]
		row.advanced = flat.Flag(h.advanced>>(i&63)&1 != 0)
		row.inReach = flat.Flag(seen.Gap[slot] <= reach)
	}
	if v.Seat != assassination.Defender || v.Decision.Question != rules.AskMove {
		return
	}
	concern := h.Self.ChargeReach() + h.Self.WalkReach()/2
	for slot := range min(h.chits.N, investigateSlots) {
		if chit, row := &models[h.chits.Index(slot)], &rows[slot]; seen.Gap[slot] <= concern {
			w := assassination.WatchOn(v, chit)
			row.inSight, row.watched, row.shooters = flat.Flag(v.Table.Sees(h.Origin, chit.At)), flat.Clip(21*(7-w.Need)), flat.Clip(24*w.Shooters)
		}
	}
}
