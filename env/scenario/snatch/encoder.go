package snatch

import (
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/snatch"
	"github.com/skirmish/skirmish/rules/table"
)

// Slots of the snatch encoding.
const (
	unitSlots    = 6
	hostageSlots = 6
	scenerySlots = 6
	dashes       = 8
)

// The actions of snatch. Those before toAttack are goals, which the observation appraises one by one.
const (
	toHold = iota
	toCover
	toHide
	toWithdraw
	toQuarter
	toHostage   = toQuarter + 4
	toEnemy     = toHostage + hostageSlots
	toAttack    = toEnemy + unitSlots
	toAccept    = toAttack + unitSlots
	toHeading   = toAccept + 1
	toDash      = toHeading + flat.Headings
	snatchMoves = toDash + dashes
)

var snatchQuestions = [...]rules.Question{
	snatch.AskDeployOrder, snatch.AskCorner, rules.AskDeploy, snatch.AskHostage, rules.AskInfiltrate, snatch.AskTurnOrder,
	rules.AskDeepStrike, rules.AskMove, rules.AskShoot, snatch.AskSacrifice, rules.AskCharge, rules.AskPursue,
}

type encoder struct {
	flat.Sheet
	question, game, self, goals, enemies, friends, hostages, quarters, ways, scenery flat.Rows
}

// newEncoder returns the encoder of snatch-v1.
func newEncoder() encode.Encoder { return snatchV1 }

var snatchV1 = func() *encoder {
	e := new(encoder)
	for _, name := range []string{"hold", "cover", "hide", "withdraw"} {
		e.Action(name, 1)
	}
	e.Action("quarter", 4)
	e.Action("hostage", hostageSlots)
	e.Action("approach", unitSlots)
	e.Action("attack", unitSlots)
	e.Action("accept", 1)
	e.Action("heading", flat.Headings)
	e.Action("dash", dashes)

	var questions []string
	for _, q := range snatchQuestions {
		questions = append(questions, string(q))
	}
	e.question = e.Field("question", 0, questions...)
	e.game = e.Field("game", 0, "turn", "sure_turns_left", "may_end", "play_on", "own_turn", "second",
		"own_score", "enemy_score", "lead", "own_points", "enemy_points", "own_reserves", "enemy_reserves")
	e.self = e.Field("self", 0, "x", "y", "radius", "models", "strength", "points", "speed", "reach",
		"ws", "bs", "s", "t", "i", "ld", "save", "armour", "character", "vehicle", "flies", "fleet", "deep_strike",
		"moved", "braces", "controls", "sole_controller", "hostages", "cover")
	e.goals = e.Field("goals", toAttack, "legal", "quarter", "scores", "hostage", "seizes", "relieves",
		"fire", "fire_next", "assault", "hunt", "danger", "mauled")
	e.enemies = e.Field("enemies", unitSlots, append(unitFeatures(), "can_attack", "gap", "shot", "threat", "assault", "mauled", "attack")...)
	e.friends = e.Field("friends", unitSlots, append(unitFeatures(), "acted")...)
	e.hostages = e.Field("hostages", hostageSlots, "present", "x", "y", "gap", "loose", "own", "friend", "enemy")
	e.quarters = e.Field("quarters", 4, "here", "distance", "friends", "enemies", "need")
	e.ways = e.Field("headings", flat.Headings, "blocked", "cover")
	e.scenery = e.Field("terrain", scenerySlots, "x", "y", "width", "depth", "blocks_move", "blocks_sight", "save")
	return e
}()

func unitFeatures() []string {
	return []string{
		"present", "x", "y", "models", "strength", "points", "speed", "save", "character", "vehicle", "engaged",
		"fleeing", "controls", "hostages",
	}
}

func (e *encoder) Encode(v *rules.View, obs []int8, menu []rules.Action) {
	var b battle
	b.survey(v)
	b.offer(menu)
	if obs == nil {
		return
	}
	clear(obs)
	b.weigh()
	e.observeGame(&b, obs)
	e.observeUnits(&b, obs, menu)
	e.observeObjectives(&b, obs)
	e.observeTerrain(&b, obs, menu)
	if b.self == nil {
		return
	}
	e.observeSelf(&b, obs)
	e.appraise(&b, obs, menu)
}

func (e *encoder) observeGame(b *battle, obs []int8) {
	v := b.v
	for i, q := range snatchQuestions {
		e.question.At(obs, 0)[i] = flat.Flag(b.deciding && v.Decision.Question == q)
	}
	var points, reserves [2]int
	for i := range v.Units {
		u, side := &v.Units[i], 0
		if u.Seat != b.seat {
			side = 1
		}
		if points[side] += b.units[i].points; u.Left > 0 && !u.OnTable() {
			reserves[side]++
		}
	}
	playOn := flat.Full
	switch {
	case v.Turn >= v.TurnLimit:
		playOn = 0
	case v.PlayOn != 0:
		playOn = flat.Full * int(7-v.PlayOn) / 6
	}
	own, enemy := int(v.Score[b.seat]), int(v.Score[1-b.seat])
	e.game.Put(obs, 0, flat.Clip(12*v.Turn), flat.Clip(24*b.spare), flat.Flag(b.spare == 0), int8(playOn), flat.Flag(v.Active == b.seat),
		flat.Flag(v.Turn > 0 && v.Second == (v.Active == b.seat)), flat.Clip(12*own), flat.Clip(12*enemy), flat.Clip(20*(own-enemy)),
		flat.Clip(points[0]/8), flat.Clip(points[1]/8), flat.Clip(32*reserves[0]), flat.Clip(32*reserves[1]))
}

func (e *encoder) observeSelf(b *battle, obs []int8) {
	u, m, me := b.self, b.lead, &b.units[b.index]
	at := b.mirror(b.origin.Sub(b.v.Table.Bounds().Centre()))
	e.self.Put(obs, 0, flat.Halves(at.X), flat.Halves(at.Y), flat.Quarters(u.Extent.Radius), flat.Clip(6*int(u.Left)),
		flat.Fraction(int(u.Left), int(u.Size)), flat.Clip(me.points/2), flat.Quarters(me.speed), flat.Quarters(b.reach),
		flat.Stat(m.WS), flat.Stat(m.BS), flat.Stat(m.S), flat.Stat(m.T), flat.Stat(m.I), flat.Stat(m.Ld), saveOdds(m.Save), flat.Clip(9*int(m.Armour[0])),
		flat.Flag(m.Is(rules.Character)), flat.Flag(m.Is(rules.Vehicle)), flat.Flag(flying(m)), flat.Flag(m.Is(rules.Fleet)),
		flat.Flag(m.Is(rules.DeepStriker)), flat.Flag(m.Has(rules.Moved)), flat.Flag(b.braces), flat.Flag(me.controls), flat.Flag(b.sole(b.index)),
		flat.Clip(32*me.hostages), saveOdds(b.coverAt(b.origin)))
}

// saveOdds gives the chance of making a save.
func saveOdds(need int8) int8 {
	if need == 0 {
		return 0
	}
	return flat.Fraction(int(7-need), 6)
}

func (e *encoder) observeUnits(b *battle, obs []int8, menu []rules.Action) {
	for slot := range b.enemies.N {
		d, attack := &b.duels[slot], menu[toAttack+slot]
		rest := b.describe(b.enemies.Index(slot), e.enemies.At(obs, slot))
		shot := d.fire.at(d.gap, b.lead != nil && b.lead.Has(rules.Moved))
		copy(rest, []int8{
			flat.Flag(attack.Kind != 0), flat.Halves(d.gap), flat.Clip(shot), flat.Clip(d.reply.next(d.gap, closing(d.speed))), flat.Clip(d.assault), flat.Clip(d.mauled),
			flat.Clip(b.attackWorth(slot, attack.Kind, shot)),
		})
	}
	for slot := range b.friends.N {
		i := b.friends.Index(slot)
		b.describe(i, e.friends.At(obs, slot))[0] = flat.Flag(b.leadOf(i).Has(rules.Acted))
	}
}

// describe writes the features that friends and enemies share, and returns the rest of the row.
func (b *battle) describe(i int, row []int8) []int8 {
	u, m, s := &b.v.Units[i], b.leadOf(i), &b.units[i]
	at := b.see(u.Extent.At)
	return row[copy(row, []int8{
		flat.Full, flat.Halves(at.X), flat.Halves(at.Y), flat.Clip(6 * int(u.Left)), flat.Fraction(int(u.Left), int(u.Size)), flat.Clip(s.points / 2),
		flat.Quarters(s.speed), saveOdds(m.Save), flat.Flag(m.Is(rules.Character)), flat.Flag(m.Is(rules.Vehicle)), flat.Flag(u.Foes != 0),
		flat.Flag(m.Has(rules.Fleeing)), flat.Flag(s.controls), flat.Clip(32 * s.hostages),
	}):]
}

func (e *encoder) observeObjectives(b *battle, obs []int8) {
	for slot := range b.hostages.N {
		h := &b.v.Models[b.hostages.Index(slot)]
		at, holder := b.see(h.At), b.holder(h)
		own := holder != nil && int(holder.Unit) == b.index
		e.hostages.Put(obs, slot, flat.Full, flat.Halves(at.X), flat.Halves(at.Y), flat.Halves(b.gapTo(h.Base())), flat.Flag(holder == nil), flat.Flag(own),
			flat.Flag(holder != nil && holder.Seat == b.seat && !own), flat.Flag(holder != nil && holder.Seat != b.seat))
	}
	for slot := range 4 {
		q := slot ^ b.corner
		away := b.quarter(q).To(b.origin)
		e.quarters.Put(obs, slot, flat.Flag(away == 0), flat.Halves(away), flat.Clip(40*b.otherControllers(q)),
			flat.Clip(40*b.controllers[1-b.seat][q]), flat.Clip(b.need[q]))
	}
}

func (e *encoder) observeTerrain(b *battle, obs []int8, menu []rules.Action) {
	t := b.v.Table
	for slot, a := range menu[toHeading:toDash] {
		if a.Kind != 0 {
			effects := t.At(a.To)
			blocked := effects&table.BlocksMove != 0 || !t.Bounds().Holds(a.To) ||
				b.v.Decision.Question == rules.AskInfiltrate && b.clearance(a.To) <= infiltration
			e.ways.Put(obs, slot, flat.Flag(blocked), flat.Flag(effects&table.Cover != 0))
		}
	}
	var near scan.Rank
	pieces := t.Pieces()
	for i := range pieces {
		v := pieces[i].Clamp(b.origin).Sub(b.origin)
		near.Offer(scenerySlots, v.Dot(v), i)
	}
	for slot := range near.N {
		p := &pieces[near.Index(slot)]
		at, size := b.see(p.Centre()), p.Size()
		e.scenery.Put(obs, slot, flat.Halves(at.X), flat.Halves(at.Y), flat.Quarters(size.X), flat.Quarters(size.Y),
			flat.Flag(p.Effects&table.BlocksMove != 0), flat.Flag(p.Effects&table.BlocksSight != 0), saveOdds(p.Save))
	}
}
