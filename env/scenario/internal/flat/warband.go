package flat

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// Warband is the part of an encoder that the three warband scenarios share. A scenario embeds it, declares it, and
// appends fields and actions of its own.
type Warband struct {
	Sheet
	warbandActions
	question, game, self, targets, friends, terrain Rows
	book                                            matchUpCache
}

// warbandQuestions are those that get a flag. The list is part of the encoding.
var warbandQuestions = [...]rules.Question{
	rules.AskDeploy, rules.AskCharge, rules.AskMove, rules.AskShoot, rules.AskFight, rules.AskIntercept, rules.AskRout,
	assassin.AskPatrol, assassin.AskEnter, assassin.AskSentry, assassination.AskAssassins, assassination.AskTarget,
}

func (w *Warband) Declare() {
	w.declare(&w.Sheet)
	var questions []string
	for _, q := range warbandQuestions {
		questions = append(questions, string(q))
	}
	w.question = w.Field("question", 0, questions...)
	w.game = w.Field("game", 0, "own_turn", "turn", "turns_left", "own_standing", "own_down", "own_lost", "foes_standing",
		"foes_down", "foes_lost", "goal_distance", "edge_x", "edge_y", "edge_distance", "east_cos", "east_sin",
		"centre_x", "centre_y", "nearest_foe_gap", "subject_is_key", "subject_is_leader")
	w.self = w.Field("self", 0, "present", "own", "m", "ws", "bs", "s", "t", "wounds", "i", "a", "ld", "save", "range",
		"leader", "hero", "animal", "fear", "down", "hiding", "dazed", "engaged", "moved", "stood_up", "in_cover",
		"walk_reach", "run_reach", "may_hide", "may_leave")
	w.targets = w.Field("targets", TargetSlots, "present", "legal", "key", "x", "y", "gap", "in_sight", "in_charge_reach",
		"threatens", "odds", "odds_against", "down", "engaged", "hiding", "fleeing", "leader", "hero", "fear", "m", "ws",
		"t", "wounds", "i", "range")
	w.friends = w.Field("friends", friendSlots, "present", "key", "x", "y", "gap", "down", "engaged", "leader", "acted", "wounds")
	w.terrain = w.Field("terrain", terrainSlots, "x", "y", "centre_x", "centre_y", "blocks_move", "blocks_sight", "cover", "difficult")
}

// Observe clears obs and fills in the shared fields.
func (w *Warband) Observe(s *Scene, obs []int8) {
	clear(obs)
	if i := slices.Index(warbandQuestions[:], s.V.Decision.Question); i >= 0 {
		w.question.At(obs, 0)[i] = Full
	}
	w.observeGame(s, obs)
	if s.Self != nil {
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

func (w *Warband) observeFriends(s *Scene, obs []int8) {
	var seen scan.Sighting
	s.Spot(&seen, &s.friends, friendSlots)
	models, rows := s.V.Models, Slots[friendRow](w.friends, obs, friendSlots)
	for slot := range min(s.friends.N, friendSlots) {
		m, row := &models[s.friends.Index(slot)], &rows[slot]
		row.present = Full
		row.key = Flag(m.ID == s.Key)
		row.at = seen.Place[slot]
		row.gap = seen.Away[slot]
		row.down = Flag(m.Status != rules.Standing)
		row.engaged = Flag(m.Has(rules.Engaged))
		row.leader = Flag(m.Is(rules.Leader))
		row.acted = Flag(m.Has(rules.Acted))
		row.wounds = Stat(m.Wounds)
	}
}

type terrainRow struct {
	nearest, centre [2]int8
	effects         [4]int8
}

func (w *Warband) observeTerrain(s *Scene, obs []int8) {
	var seen scan.Sighting
	origin, pieces, rows := s.Origin, s.V.Table.Pieces(), Slots[terrainRow](w.terrain, obs, terrainSlots)
	n := min(s.Terrain.N, terrainSlots)
	for slot := range n {
		p := &pieces[s.Terrain.Index(slot)]
		box := p.Box
		seen.At[2*slot] = box.Clamp(origin)
		seen.At[2*slot+1] = box.Centre()
		rows[slot].effects = effectFlags[p.Effects&15]
	}
	s.Sight(&seen, 2*terrainSlots, scan.InQuarters)
	for slot := range n {
		rows[slot].nearest = seen.Place[2*slot]
		rows[slot].centre = seen.Place[2*slot+1]
	}
}

// effectFlags spreads each mix of effects into a flag for each.
var effectFlags = func() (flags [16][4]int8) {
	for mix := range flags {
		for bit := range flags[mix] {
			flags[mix][bit] = Flag(mix>>bit&1 != 0)
		}
	}
	return flags
}()

func (w *Warband) observeGame(s *Scene, obs []int8) {
	v := s.V
	own := s.Of(v.Seat).Without(s.Counters)
	standing, down, lost := s.fortunes(own)
	foesStanding, foesDown, foesLost := s.fortunes(scan.UpTo(len(v.Models)).Without(own.Or(s.Counters).Or(s.Of(rules.Nobody))))
	count := func(n int) int8 { return int8(min(6*n, Full)) }
	bounds := v.Table.Bounds()
	edge, centre := s.See(bounds.Rim(s.Origin)), s.See(bounds.Centre())
	eastCos, eastSin := s.Direction(table.East)
	foeGap := int8(Full)
	if s.nearestFoe != nil {
		foeGap = Quarters(s.Gap(s.nearestFoe))
	}
	subject := v.Decision.Subject
	w.game.Put(obs, 0, Flag(v.Active == v.Seat), Clip(6*v.Turn), Clip(6*(v.TurnLimit-v.Turn)),
		count(standing), count(down), count(lost), count(foesStanding), count(foesDown), count(foesLost),
		Quarters(s.Origin.To(s.Goal)), Quarters(edge.X), Quarters(edge.Y), Quarters(edge.Len()), eastCos, eastSin,
		Halves(centre.X), Halves(centre.Y), foeGap,
		Flag(subject != rules.None && subject == s.Key), Flag(subject != rules.None && v.Models[subject].Is(rules.Leader)))
}

func (w *Warband) observeSelf(s *Scene, obs []int8) {
	m := s.Self
	p := m.Stats()
	plain := rules.Weapon{Range: table.Inch}
	w.self.Put(obs, 0, Full, Flag(m.Seat == s.V.Seat), Stat(p.M), Stat(p.WS), Stat(p.BS), Stat(p.S), Stat(p.T), Stat(m.Wounds),
		Stat(p.I), Stat(p.A), Stat(p.Ld), Stat(int8(rules.NoSave-warband.SaveNeed(m, &plain, 3))), MissileRange(m),
		Flag(m.Is(rules.Leader)), Flag(m.Is(rules.Hero)), Flag(m.Is(rules.Animal)), Flag(m.Is(rules.CausesFear)),
		Flag(m.Status == rules.KnockedDown), Flag(m.Has(rules.Hiding)), Flag(m.Has(rules.Dazed)), Flag(m.Has(rules.Engaged)),
		Flag(m.Has(rules.Moved)), Flag(m.Has(rules.StoodUp)), Flag(m.OnTable() && s.V.Table.At(m.At)&table.Cover != 0),
		Quarters(s.Options[rules.Move].Reach), Quarters(s.Options[rules.Run].Reach), Flag(s.Offers(rules.Hide)), Flag(s.Offers(rules.Leave)))
}

type targetRow struct {
	present, legal, key                                                                       int8
	at                                                                                        [2]int8
	gap, inSight, inChargeReach, threatens, odds, oddsAgainst, down, engaged, hiding, fleeing int8
	profile
}

// profile ends a target's row.
type profile struct{ leader, hero, fear, m, ws, t, wounds, i, missileRange int8 }

func (w *Warband) observeTargets(s *Scene, obs []int8) {
	var seen scan.Sighting
	var inSight [TargetSlots]bool
	var room [TargetSlots]matchUp
	s.Spot(&seen, &s.Targets, TargetSlots)
	self, reach, ranked := s.Self, table.Dist(0), s.Targets.Keys()
	if self != nil && self.OnTable() {
		reach = self.ChargeReach()
		scan.SeesEach(s.V.Table, self.At, seen.At[:len(ranked)], inSight[:])
	} else {
		self = nil
	}
	models, rows := s.V.Models, Slots[targetRow](w.targets, obs, TargetSlots)
	kins := w.book.lookUp(self, models, ranked, &room)
	for slot, key := range ranked {
		m, k, row := &models[scan.IndexOf(key)], kins[slot], &rows[slot]
		row.present = Full
		row.legal = Flag(slot < s.Legal)
		row.key = Flag(m.ID == s.Key)
		row.engaged = Flag(m.Has(rules.Engaged))
		row.hiding = Flag(m.Has(rules.Hiding))
		row.fleeing = Flag(m.Has(rules.Fleeing))
		row.profile = k.profile
		row.wounds = Stat(m.Wounds)
		if !m.OnTable() {
			continue
		}
		row.at = seen.Place[slot]
		row.gap = seen.Away[slot]
		row.threatens = Flag(m.Status == rules.Standing) & Flag(seen.Gap[slot] <= k.reach)
		row.down = Downed(m)
		if self == nil || self.Seat == m.Seat {
			continue
		}
		row.inSight = Flag(inSight[slot])
		row.inChargeReach = Flag(seen.Gap[slot] <= reach)
		row.odds = k.odds
		row.oddsAgainst = k.against
	}
	if self == nil || s.V.Decision.Question != rules.AskShoot {
		return
	}
	for slot := range ranked {
		if m := s.Target(slot); m.OnTable() && self.Seat != m.Seat {
			rows[slot].odds = Wounds(RoughShot(s.V, self, m))
		}
	}
}

// Wounds gives expected wounds, with 127 for a little over two.
func Wounds(odds int) int8 { return Clip(odds / 4) }

// Downed is half for knocked down, and full for stunned.
func Downed(m *rules.Model) int8 {
	return downedBy[m.Status&15]
}

var downedBy = [16]int8{rules.KnockedDown: Full / 2, rules.Stunned: Full}

func MissileRange(m *rules.Model) int8 {
	if len(m.Missiles) == 0 {
		return 0
	}
	return Quarters(m.Missiles[0].Range)
}
