package encode

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// warband is the part of an encoder that the three warband scenarios share. A scenario embeds it, declares it, and
// appends fields and actions of its own.
type warband struct {
	sheet
	warbandActions
	question, game, self, targets, friends, terrain rows
	book                                            kinBook
}

// warbandQuestions are those that get a flag. The list is part of the encoding, so it is not derived from the enum.
var warbandQuestions = [...]rules.Question{
	rules.AskDeploy, rules.AskCharge, rules.AskMove, rules.AskShoot, rules.AskFight, rules.AskIntercept, rules.AskRout,
	rules.AskPatrol, rules.AskEnter, rules.AskSentry, rules.AskAssassins, rules.AskTarget,
}

func (w *warband) declare() {
	w.warbandActions.declare(&w.sheet)
	var questions []string
	for _, q := range warbandQuestions {
		questions = append(questions, q.String())
	}
	w.question = w.field("question", 0, questions...)
	w.game = w.field("game", 0, "own_turn", "turn", "turns_left", "own_standing", "own_down", "own_lost", "foes_standing",
		"foes_down", "foes_lost", "goal_distance", "edge_x", "edge_y", "edge_distance", "east_cos", "east_sin",
		"centre_x", "centre_y", "nearest_foe_gap", "subject_is_key", "subject_is_leader")
	w.self = w.field("self", 0, "present", "own", "m", "ws", "bs", "s", "t", "wounds", "i", "a", "ld", "save", "range",
		"leader", "hero", "animal", "fear", "down", "hiding", "dazed", "engaged", "moved", "stood_up", "in_cover",
		"walk_reach", "run_reach", "may_hide", "may_leave")
	w.targets = w.field("targets", targetSlots, "present", "legal", "key", "x", "y", "gap", "in_sight", "in_charge_reach",
		"threatens", "odds", "odds_against", "down", "engaged", "hiding", "fleeing", "leader", "hero", "fear", "m", "ws",
		"t", "wounds", "i", "range")
	w.friends = w.field("friends", friendSlots, "present", "key", "x", "y", "gap", "down", "engaged", "leader", "acted", "wounds")
	w.terrain = w.field("terrain", terrainSlots, "x", "y", "centre_x", "centre_y", "blocks_move", "blocks_sight", "cover", "difficult")
}

// observe clears obs and fills in the shared fields.
func (w *warband) observe(s *scene, obs []int8) {
	clear(obs)
	if i := slices.Index(warbandQuestions[:], s.v.Decision.Question); i >= 0 {
		w.question.at(obs, 0)[i] = full
	}
	w.observeGame(s, obs)
	if s.self != nil {
		w.observeSelf(s, obs)
	}
	w.observeTargets(s, obs)
	w.observeFriends(s, obs)
	w.observeTerrain(s, obs)
}

type friendRow struct {
	present, key                              int8
	at                                        [2]int8
	gap, down, engaged, leader, acted, wounds int8
}

func (w *warband) observeFriends(s *scene, obs []int8) {
	var seen sighting
	s.spot(&seen, &s.friends, friendSlots)
	models, rows := s.v.Models, slots[friendRow](w.friends, obs, friendSlots)
	for slot := range min(s.friends.n, friendSlots) {
		m, row := &models[s.friends.index(slot)], &rows[slot]
		row.present = full
		row.key = flag(m.ID == s.key)
		row.at = seen.place[slot]
		row.gap = seen.away[slot]
		row.down = flag(m.Status != rules.Standing)
		row.engaged = flag(m.Has(rules.Engaged))
		row.leader = flag(m.Is(rules.Leader))
		row.acted = flag(m.Has(rules.Acted))
		row.wounds = stat(m.Wounds)
	}
}

type terrainRow struct {
	nearest, centre [2]int8
	effects         [4]int8
}

func (w *warband) observeTerrain(s *scene, obs []int8) {
	var seen sighting
	origin, pieces, rows := s.origin, s.v.Table.Pieces(), slots[terrainRow](w.terrain, obs, terrainSlots)
	n := min(s.terrain.n, terrainSlots)
	for slot := range n {
		p := &pieces[s.terrain.index(slot)]
		box := p.Box
		seen.at[2*slot] = box.Clamp(origin)
		seen.at[2*slot+1] = box.Centre()
		rows[slot].effects = effectFlags[p.Effects&15]
	}
	s.sight(&seen, 2*terrainSlots, inQuarters)
	for slot := range n {
		rows[slot].nearest = seen.place[2*slot]
		rows[slot].centre = seen.place[2*slot+1]
	}
}

// effectFlags spreads each mix of effects into a flag for each.
var effectFlags = func() (flags [16][4]int8) {
	for mix := range flags {
		for bit := range flags[mix] {
			flags[mix][bit] = flag(mix>>bit&1 != 0)
		}
	}
	return flags
}()

func (w *warband) observeGame(s *scene, obs []int8) {
	v := s.v
	own := s.of(v.Seat).without(s.counters)
	standing, down, lost := s.fortunes(own)
	foesStanding, foesDown, foesLost := s.fortunes(upTo(len(v.Models)).without(own.or(s.counters).or(s.of(rules.Nobody))))
	count := func(n int) int8 { return int8(min(6*n, full)) }
	bounds := v.Table.Bounds()
	edge, centre := s.see(bounds.Rim(s.origin)), s.see(bounds.Centre())
	eastCos, eastSin := s.direction(table.East)
	foeGap := int8(full)
	if s.nearestFoe != nil {
		foeGap = quarters(s.gap(s.nearestFoe))
	}
	subject := v.Decision.Subject
	w.game.put(obs, 0, flag(v.Active == v.Seat), clip(6*v.Turn), clip(6*(v.TurnLimit-v.Turn)),
		count(standing), count(down), count(lost), count(foesStanding), count(foesDown), count(foesLost),
		quarters(s.origin.To(s.goal)), quarters(edge.X), quarters(edge.Y), quarters(edge.Len()), eastCos, eastSin,
		halves(centre.X), halves(centre.Y), foeGap,
		flag(subject != rules.None && subject == s.key), flag(subject != rules.None && v.Models[subject].Is(rules.Leader)))
}

func (w *warband) observeSelf(s *scene, obs []int8) {
	m := s.self
	p := m.Stats()
	plain := rules.Weapon{Range: table.Inch}
	w.self.put(obs, 0, full, flag(m.Seat == s.v.Seat), stat(p.M), stat(p.WS), stat(p.BS), stat(p.S), stat(p.T), stat(m.Wounds),
		stat(p.I), stat(p.A), stat(p.Ld), stat(int8(rules.NoSave-m.SaveNeed(&plain, 3))), missileRange(m),
		flag(m.Is(rules.Leader)), flag(m.Is(rules.Hero)), flag(m.Is(rules.Animal)), flag(m.Is(rules.CausesFear)),
		flag(m.Status == rules.KnockedDown), flag(m.Has(rules.Hiding)), flag(m.Has(rules.Dazed)), flag(m.Has(rules.Engaged)),
		flag(m.Has(rules.Moved)), flag(m.Has(rules.StoodUp)), flag(m.OnTable() && s.v.Table.At(m.At)&table.Cover != 0),
		quarters(s.options[rules.Move].Reach), quarters(s.options[rules.Run].Reach), flag(s.offers(rules.Hide)), flag(s.offers(rules.Leave)))
}

type targetRow struct {
	present, legal, key                                                                       int8
	at                                                                                        [2]int8
	gap, inSight, inChargeReach, threatens, odds, oddsAgainst, down, engaged, hiding, fleeing int8
	profile
}

// profile ends a target's row.
type profile struct{ leader, hero, fear, m, ws, t, wounds, i, missileRange int8 }

func (w *warband) observeTargets(s *scene, obs []int8) {
	var seen sighting
	var inSight [targetSlots]bool
	var room [targetSlots]kin
	s.spot(&seen, &s.targets, targetSlots)
	self, reach, ranked := s.self, table.Dist(0), s.targets.keys[:min(s.targets.n, targetSlots)]
	if self != nil && self.OnTable() {
		reach = self.ChargeReach()
		s.v.Table.SeesEach(self.At, seen.at[:len(ranked)], inSight[:])
	} else {
		self = nil
	}
	models, rows := s.v.Models, slots[targetRow](w.targets, obs, targetSlots)
	kins := w.book.lookUp(self, models, ranked, &room)
	for slot, key := range ranked {
		m, k, row := &models[indexOf(key)], kins[slot], &rows[slot]
		row.present = full
		row.legal = flag(slot < s.legal)
		row.key = flag(m.ID == s.key)
		row.engaged = flag(m.Has(rules.Engaged))
		row.hiding = flag(m.Has(rules.Hiding))
		row.fleeing = flag(m.Has(rules.Fleeing))
		row.profile = k.profile
		row.wounds = stat(m.Wounds)
		if !m.OnTable() {
			continue
		}
		row.at = seen.place[slot]
		row.gap = seen.away[slot]
		row.threatens = flag(m.Status == rules.Standing) & flag(seen.gap[slot] <= k.reach)
		row.down = downed(m)
		if self == nil || self.Seat == m.Seat {
			continue
		}
		row.inSight = flag(inSight[slot])
		row.inChargeReach = flag(seen.gap[slot] <= reach)
		row.odds = k.odds
		row.oddsAgainst = k.against
	}
	if self == nil || s.v.Decision.Question != rules.AskShoot {
		return
	}
	for slot := range ranked {
		if m := s.target(slot); m.OnTable() && self.Seat != m.Seat {
			rows[slot].odds = 0
			if shot, ok := self.Aim(s.v.Table, m); ok {
				rows[slot].odds = wounds(shot.Odds(self, m))
			}
		}
	}
}

// wounds gives expected wounds, with 127 for a little over two.
func wounds(odds int) int8 { return clip(odds / 4) }

// downed is half for knocked down, and full for stunned.
func downed(m *rules.Model) int8 {
	return downedBy[m.Status&15]
}

var downedBy = [16]int8{rules.KnockedDown: full / 2, rules.Stunned: full}

func missileRange(m *rules.Model) int8 {
	if len(m.Missiles) == 0 {
		return 0
	}
	return quarters(m.Missiles[0].Range)
}
