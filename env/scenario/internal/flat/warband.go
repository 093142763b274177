package flat

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// Warband is the part of an encoder that the three warband scenarios share. A scenario embeds it, declares it, and
// appends fields and actions of its own.
type Warband struct {
	// matchUps comes first, so that each of its entries is one line of the processor's cache.
	matchUps matchUpCache
	Sheet
}

// warbandQuestions are those that get a flag. The list is part of the encoding.
var warbandQuestions = [...]rules.Question{
	rules.AskDeploy, rules.AskCharge, rules.AskMove, rules.AskShoot, rules.AskFight, rules.AskIntercept, rules.AskRout,
	assassin.AskPatrol, assassin.AskEnter, assassin.AskSentry, assassination.AskAssassins, assassination.AskTarget,
}

func (w *Warband) Declare() {
	w.declareActions()
	var questions []string
	for _, q := range warbandQuestions {
		questions = append(questions, string(q))
	}
	w.Field("question", 0, questions...)
	w.Field("game", 0, "own_turn", "turn", "turns_left", "own_standing", "own_down", "own_lost", "foes_standing",
		"foes_down", "foes_lost", "goal_distance", "edge_x", "edge_y", "edge_distance", "east_cos", "east_sin",
		"centre_x", "centre_y", "nearest_foe_gap", "subject_is_key", "subject_is_leader")
	w.Field("self", 0, "present", "own", "m", "ws", "bs", "s", "t", "wounds", "i", "a", "ld", "save", "range",
		"leader", "hero", "animal", "fear", "down", "hiding", "dazed", "engaged", "moved", "stood_up", "in_cover",
		"walk_reach", "run_reach", "may_hide", "may_leave")
	w.Field("targets", TargetSlots, "present", "legal", "key", "x", "y", "gap", "in_sight", "in_charge_reach",
		"threatens", "odds", "odds_against", "down", "engaged", "hiding", "fleeing", "leader", "hero", "fear", "m", "ws",
		"t", "wounds", "i", "range")
	w.Field("friends", friendSlots, "present", "key", "x", "y", "gap", "down", "engaged", "leader", "acted", "wounds")
	w.Field("terrain", terrainSlots, "x", "y", "centre_x", "centre_y", "blocks_move", "blocks_sight", "cover", "difficult")
}

// Observation is how that of every warband scenario begins.
type Observation struct {
	question [len(warbandQuestions)]int8
	game     gameRow
	self     selfRow
	targets  [TargetSlots]targetRow
	friends  [friendSlots]friendRow
	terrain  [terrainSlots]terrainRow
}

// Where each kind of slot begins in the one sighting that serves them all. A piece of terrain takes two places.
const (
	firstFriend = TargetSlots
	firstPiece  = firstFriend + friendSlots
	allSighted  = firstPiece + 2*terrainSlots
)

// Observe fills in a zero observation.
func (w *Warband) Observe(s *Scene, o *Observation) {
	s.Spot(&s.Targets, 0)
	s.Spot(&s.friends, firstFriend)
	s.spotTerrain(&o.terrain)
	if i := slices.Index(warbandQuestions[:], s.V.Decision.Question); i >= 0 {
		o.question[i] = Full
	}
	s.observeGame(&o.game)
	s.Sight(&s.Seen, allSighted, scan.InQuarters)
	if s.Self != nil {
		s.observeSelf(&o.self, &w.matchUps)
	}
	s.observeTargets(&o.targets, &w.matchUps)
	s.observeFriends(&o.friends)
	for slot := range min(s.Terrain.N, terrainSlots) {
		o.terrain[slot].places = [2][2]int8(s.Seen.Place[firstPiece+2*slot:])
	}
}

type friendRow struct {
	present, key                              int8
	at                                        [2]int8
	gap, down, engaged, leader, acted, wounds int8
}

func (s *Scene) observeFriends(rows *[friendSlots]friendRow) {
	models := s.V.Models
	for slot := range min(s.friends.N, friendSlots) {
		m, row := &models[s.friends.Index(slot)], &rows[slot]
		row.present = Full
		row.key = Flag(m.ID == s.Key)
		row.at = s.Seen.Place[firstFriend+slot]
		row.gap = s.Seen.Away[firstFriend+slot]
		row.down = Flag(m.Status != rules.Standing)
		row.engaged = Flag(m.Has(rules.Engaged))
		row.leader = Flag(m.Is(rules.Leader))
		row.acted = Flag(m.Has(rules.Acted))
		row.wounds = Stat(m.Wounds)
	}
}

type terrainRow struct {
	// places are the nearest point and the centre.
	places  [2][2]int8
	effects [4]int8
}

func (s *Scene) spotTerrain(rows *[terrainSlots]terrainRow) {
	origin, pieces := s.Origin, s.V.Table.Pieces()
	for slot := range min(s.Terrain.N, terrainSlots) {
		p := &pieces[s.Terrain.Index(slot)]
		s.Seen.At[firstPiece+2*slot] = p.Clamp(origin)
		s.Seen.At[firstPiece+2*slot+1] = p.Centre()
		rows[slot].effects = effectFlags[p.Effects&15]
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

type gameRow struct {
	ownTurn, turn, turnsLeft                                       int8
	own, foes                                                      fortunes
	goalDistance, edgeX, edgeY, edgeDistance, eastCos, eastSin     int8
	centreX, centreY, nearestFoeGap, subjectIsKey, subjectIsLeader int8
}

type fortunes struct{ standing, down, lost int8 }

func (f *fortunes) count(s *Scene, warriors scan.Set) {
	f.standing = int8(min(6*warriors.And(s.Statuses[rules.Standing]).Len(), Full))
	f.down = int8(min(6*warriors.And(s.Down()).Len(), Full))
	f.lost = int8(min(6*warriors.And(s.Statuses[rules.OutOfAction]).Len(), Full))
}

func (s *Scene) observeGame(row *gameRow) {
	v := s.V
	row.ownTurn = Flag(v.Active == v.Seat)
	row.turn = Clip(6 * v.Turn)
	row.turnsLeft = Clip(6 * (v.TurnLimit - v.Turn))
	own := s.Of(v.Seat).Without(s.Counters)
	row.own.count(s, own)
	row.foes.count(s, scan.UpTo(len(v.Models)).Without(own.Or(s.Counters).Or(s.Of(rules.Nobody))))
	row.goalDistance = Quarters(s.Origin.To(s.Goal))
	edge := s.See(s.edge)
	row.edgeX = Quarters(edge.X)
	row.edgeY = Quarters(edge.Y)
	row.edgeDistance = Quarters(edge.Len())
	row.eastCos, row.eastSin = s.Direction(table.East)
	centre := s.See(v.Table.Bounds().Centre())
	row.centreX = Halves(centre.X)
	row.centreY = Halves(centre.Y)
	if row.nearestFoeGap = Full; s.nearestFoe != nil {
		row.nearestFoeGap = Quarters(s.Gap(s.nearestFoe))
	}
	if subject := v.Decision.Subject; subject != rules.None {
		row.subjectIsKey = Flag(subject == s.Key)
		row.subjectIsLeader = Flag(v.Models[subject].Is(rules.Leader))
	}
}

type selfRow struct {
	present, own int8
	ownProfile
	down, hiding, dazed, engaged, moved, stoodUp, inCover, walkReach, runReach, mayHide, mayLeave int8
}

type ownProfile struct{ m, ws, bs, s, t, wounds, i, a, ld, save, missileRange, leader, hero, animal, fear int8 }

func (s *Scene) observeSelf(row *selfRow, matchUps *matchUpCache) {
	var room matchUp
	m := s.Self
	row.ownProfile = matchUps.of(m, m, &room).own
	row.present = Full
	row.own = Flag(m.Seat == s.V.Seat)
	row.wounds = Stat(m.Wounds)
	row.down = Flag(m.Status == rules.KnockedDown)
	row.hiding = Flag(m.Has(rules.Hiding))
	row.dazed = Flag(m.Has(rules.Dazed))
	row.engaged = Flag(m.Has(rules.Engaged))
	row.moved = Flag(m.Has(rules.Moved))
	row.stoodUp = Flag(m.Has(rules.StoodUp))
	row.walkReach = Quarters(s.Options[rules.Move].Reach)
	row.runReach = Quarters(s.Options[rules.Run].Reach)
	row.mayHide = Flag(s.Offers(rules.Hide))
	row.mayLeave = Flag(s.Offers(rules.Leave))
	row.inCover = Flag(m.OnTable() && s.V.Table.Beside(table.Base{At: m.At}, 0, table.Cover))
}

type targetRow struct {
	present, legal, key                    int8
	at                                     [2]int8
	gap, inSight, inChargeReach, threatens int8
	odds                                   [2]int8
	down, engaged, hiding, fleeing         int8
	profile
}

// profile ends a target's row.
type profile struct{ leader, hero, fear, m, ws, t, wounds, i, missileRange int8 }

// viewpoint is the actor as he regards his targets. It is zero unless he is on the table.
type viewpoint struct {
	present bool
	seat    rules.Seat
	// sees has a bit for each slot.
	sees  uint8
	reach table.Dist
}

func (row *targetRow) describe(s *Scene, slot uint, m *rules.Model, k *matchUp, eye *viewpoint) {
	slot %= TargetSlots
	row.present = Full
	row.key = Flag(m.ID == s.Key)
	row.engaged = Flag(m.Has(rules.Engaged))
	row.hiding = Flag(m.Has(rules.Hiding))
	row.fleeing = Flag(m.Has(rules.Fleeing))
	row.profile = k.profile
	row.wounds = Stat(m.Wounds)
	if !m.OnTable() {
		return
	}
	gap := s.Seen.Gap[slot]
	row.at = s.Seen.Place[slot]
	row.gap = s.Seen.Away[slot]
	if m.Status == rules.Standing {
		row.threatens = Flag(gap <= k.reach)
	} else {
		row.down = Downed(m)
	}
	if eye.present && eye.seat != m.Seat {
		row.inSight = Flag(eye.sees>>slot&1 != 0)
		row.inChargeReach = Flag(gap <= eye.reach)
		row.odds = k.odds
	}
}

func (s *Scene) observeTargets(rows *[TargetSlots]targetRow, matchUps *matchUpCache) {
	var room matchUp
	var eye viewpoint
	self, models, n := s.Self, s.V.Models, min(s.Targets.N, TargetSlots)
	if self != nil && self.OnTable() {
		eye = viewpoint{true, self.Seat, scan.SeesEach(s.V.Table, self.At, (*[TargetSlots]table.Point)(s.Seen.At[:]), n), self.ChargeReach()}
	} else {
		self = nil
	}
	own := kindOf(self)
	for slot := range n {
		m := &models[s.Targets.Index(slot)]
		k := matchUps.usual(own, kindOf(m))
		if k == nil {
			k = matchUps.of(self, m, &room)
		}
		rows[slot].describe(s, uint(slot), m, k, &eye)
	}
	for slot := range s.Legal {
		rows[slot].legal = Full
	}
	if self == nil || s.V.Decision.Question != rules.AskShoot {
		return
	}
	for slot := range n {
		if m := s.Target(slot); m.OnTable() && self.Seat != m.Seat {
			rows[slot].odds[0] = Wounds(RoughShot(s.V, self, m))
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
