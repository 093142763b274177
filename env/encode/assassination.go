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
	// advanced counts those of the chits left that are clear of the band where they started.
	chitsLeft, advanced int
	// ranks is the middle of the standing defenders, apart from the actor.
	ranks table.Point
	// moved counts the defenders who have moved in this turn.
	moved int
}

func (e *assassinationEncoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	var h hunting
	h.survey(v)
	var warrior rules.Model
	if h.self != nil {
		warrior = v.Unmasked(h.self)
		h.self = &warrior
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
	h.weighClues(v)
	var chits [assassination.Chits]int64
	ranked, firstChit := 0, len(v.Models)-assassination.Chits
	var sum, threat table.Point
	var standing table.Dist
	assassins, nearest := 0, 4*table.Far
	for i := range v.Models {
		m := &v.Models[i]
		switch {
		case m.Seat == assassination.Defender:
			if m.Has(rules.Target) {
				h.quarry = m
			}
			if m.Has(rules.Moved) {
				h.moved++
			}
			if m.Status == rules.Standing && m.ID != v.Decision.Actor {
				sum, standing = sum.Add(m.At), standing+1
			}
			continue
		case m.Is(rules.Chit):
		case m.Status != rules.Absent && (v.Turn > 0 || m.Has(rules.Acted) || len(v.Clues) > 0):
			h.party[assassins] = m
			assassins++
		}
		if !m.OnTable() {
			continue
		}
		distance := origin.To(m.At)
		if m.Is(rules.Chit) {
			if h.chitsLeft++; v.Seat == assassination.Defender && h.suspicion[i-firstChit] == 0 {
				distance += table.Far
			}
			if assassination.Advanced(v, m) {
				h.advanced++
			}
			if m.ID != v.Decision.Actor {
				chits[ranked] = keyOf(int64(distance), i)
				ranked++
			}
			distance += table.Far
		}
		if distance < nearest {
			nearest, threat = distance, m.At
		}
	}
	h.chits.take(chitSlots, chits[:ranked])
	if h.ranks = origin; standing > 0 {
		h.ranks = table.Point{X: sum.X / standing, Y: sum.Y / standing}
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
	h.look(v, origin, goal, key)
}

// weighClues shares each clue among the chits that fit it. One clue for each hidden assassin comes first, and then
// the shots.
func (h *hunting) weighClues(v *rules.View) {
	firstChit, counted, shots := len(v.Models)-assassination.Chits, uint64(0), false
	for _, c := range v.Clues {
		shot := c.Warriors&counted != 0
		counted, shots = counted|c.Warriors, shots || shot
		share := int8(full / max(bits.OnesCount64(c.Chits), 1))
		for fits := c.Chits >> firstChit; fits != 0; fits &= fits - 1 {
			if k := bits.TrailingZeros64(fits); shot {
				h.shot[k] = max(h.shot[k], share)
			} else if !shots {
				h.suspicion[k] = clip(int(h.suspicion[k]) + int(share))
			}
		}
	}
}

func (e *assassinationEncoder) observePlot(h *hunting, obs []int8) {
	v, actor := h.v, h.v.Actor()
	hidden, revealed := 0, 0
	for slot, m := range h.party {
		if m == nil {
			break
		}
		where := m
		if m.Status == rules.Reserve {
			hidden++
			for i := len(v.Models) - assassination.Chits; i < len(v.Models); i++ {
				if v.Models[i].Link == m.ID {
					where = &v.Models[i]
				}
			}
		} else if m.OnTable() {
			revealed++
		}
		var at table.Point
		var gap table.Dist
		if where.OnTable() {
			if at = h.see(where.At); h.hunted() {
				gap = where.Gap(h.quarry)
			}
		}
		e.party.put(obs, slot, flag(m.Status == rules.Reserve), flag(m.OnTable()), downed(m), flag(m.Has(rules.Engaged)),
			quarters(m.ChargeReach()), missileRange(m), quarters(at.X), quarters(at.Y), quarters(gap))
	}
	var age, cos, sin int8
	if shot := v.Marker(rules.ShotBearing); shot != nil {
		age = clip(full / (1 + v.Turn - int(shot.Turn)))
		cos, sin = h.direction(shot.Facing)
	}
	isChit, ranks := actor != nil && actor.Is(rules.Chit), h.see(h.ranks)
	e.plot.put(obs, 0, flag(v.Seat == assassination.Attacker), flag(v.Decision.Question == rules.AskChit), flag(isChit),
		flag(isChit && actor.Link != rules.None), flag(actor != nil && actor.ID == h.key), clip(10*h.chitsLeft), clip(10*h.advanced), clip(42*hidden), clip(42*revealed),
		clip(42*h.moved), clip(24*int(v.Score[v.Seat])), clip(24*int(v.Score[1-v.Seat])),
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

func (e *assassinationEncoder) observeChits(h *hunting, obs []int8) {
	v := h.v
	guarding := v.Seat == assassination.Defender && v.Decision.Question == rules.AskMove
	reach := max(h.options[rules.Move].Reach, h.options[rules.Run].Reach)
	for slot := range h.chits.n {
		chit := &v.Models[h.chits.index(slot)]
		at, gap, k := h.see(chit.At), h.gap(chit), int(chit.ID)-(len(v.Models)-assassination.Chits)
		w, seen := assassination.Watch{Need: 7}, false
		if guarding && slot < investigateSlots && gap <= h.self.ChargeReach()+h.self.WalkReach()/2 {
			w, seen = assassination.WatchOn(v, chit), v.Table.Sees(h.origin, chit.At)
		}
		e.chits.put(obs, slot, full, quarters(at.X), quarters(at.Y), quarters(gap), flag(chit.Link != rules.None),
			h.suspicion[k], h.shot[k], flag(assassination.Advanced(v, chit)), flag(seen), flag(gap <= reach),
			clip(21*(7-w.Need)), clip(24*w.Shooters))
	}
}
