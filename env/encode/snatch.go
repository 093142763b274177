package encode

import (
	"github.com/skirmish/skirmish/rules"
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
	toDash      = toHeading + headings
	snatchMoves = toDash + dashes
)

var snatchQuestions = [...]rules.Question{
	rules.AskDeployOrder, rules.AskCorner, rules.AskDeploy, rules.AskHostage, rules.AskInfiltrate, rules.AskTurnOrder,
	rules.AskDeepStrike, rules.AskMove, rules.AskShoot, rules.AskSacrifice, rules.AskCharge, rules.AskPursue,
}

type snatch struct {
	sheet
	question, game, self, goals, enemies, friends, hostages, quarters, ways, scenery rows
}

// Snatch returns the encoder of snatch-v1.
func Snatch() Encoder { return snatchV1 }

var snatchV1 = func() *snatch {
	e := new(snatch)
	for _, name := range []string{"hold", "cover", "hide", "withdraw"} {
		e.action(name, 1)
	}
	e.action("quarter", 4)
	e.action("hostage", hostageSlots)
	e.action("approach", unitSlots)
	e.action("attack", unitSlots)
	e.action("accept", 1)
	e.action("heading", headings)
	e.action("dash", dashes)

	var questions []string
	for _, q := range snatchQuestions {
		questions = append(questions, q.String())
	}
	e.question = e.field("question", 0, questions...)
	e.game = e.field("game", 0, "turn", "sure_turns_left", "may_end", "play_on", "own_turn", "second",
		"own_score", "enemy_score", "lead", "own_points", "enemy_points", "own_reserves", "enemy_reserves")
	e.self = e.field("self", 0, "x", "y", "radius", "models", "strength", "points", "speed", "reach",
		"ws", "bs", "s", "t", "i", "ld", "save", "armour", "character", "vehicle", "flies", "fleet", "deep_strike",
		"moved", "braces", "controls", "sole_controller", "hostages", "cover")
	e.goals = e.field("goals", toAttack, "legal", "quarter", "scores", "hostage", "seizes", "relieves",
		"fire", "fire_next", "assault", "hunt", "danger", "mauled")
	e.enemies = e.field("enemies", unitSlots, append(unitFeatures(), "can_attack", "gap", "shot", "threat", "assault", "mauled", "attack")...)
	e.friends = e.field("friends", unitSlots, append(unitFeatures(), "acted")...)
	e.hostages = e.field("hostages", hostageSlots, "present", "x", "y", "gap", "loose", "own", "friend", "enemy")
	e.quarters = e.field("quarters", 4, "here", "distance", "friends", "enemies", "need")
	e.ways = e.field("headings", headings, "blocked", "cover")
	e.scenery = e.field("terrain", scenerySlots, "x", "y", "width", "depth", "blocks_move", "blocks_sight", "save")
	return e
}()

func unitFeatures() []string {
	return []string{
		"present", "x", "y", "models", "strength", "points", "speed", "save", "character", "vehicle", "engaged",
		"fleeing", "controls", "hostages",
	}
}

func (e *snatch) Encode(v *rules.View, obs []int8, menu []rules.Action) {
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

func (e *snatch) observeGame(b *battle, obs []int8) {
	v := b.v
	for i, q := range snatchQuestions {
		e.question.at(obs, 0)[i] = flag(b.deciding && v.Decision.Question == q)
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
	playOn := full
	switch {
	case v.Turn >= v.TurnLimit:
		playOn = 0
	case v.PlayOn != 0:
		playOn = full * int(7-v.PlayOn) / 6
	}
	own, enemy := int(v.Score[b.seat]), int(v.Score[1-b.seat])
	e.game.put(obs, 0, clip(12*v.Turn), clip(24*b.spare), flag(b.spare == 0), int8(playOn), flag(v.Active == b.seat),
		flag(v.Turn > 0 && v.Second == (v.Active == b.seat)), clip(12*own), clip(12*enemy), clip(20*(own-enemy)),
		clip(points[0]/8), clip(points[1]/8), clip(32*reserves[0]), clip(32*reserves[1]))
}

func (e *snatch) observeSelf(b *battle, obs []int8) {
	u, m, me := b.self, b.lead, &b.units[b.index]
	at := b.mirror(b.origin.Sub(b.v.Table.Bounds().Centre()))
	e.self.put(obs, 0, halves(at.X), halves(at.Y), quarters(u.Extent.Radius), clip(6*int(u.Left)),
		fraction(int(u.Left), int(u.Size)), clip(me.points/2), quarters(me.speed), quarters(b.reach),
		stat(m.WS), stat(m.BS), stat(m.S), stat(m.T), stat(m.I), stat(m.Ld), saveOdds(m.Save), clip(9*int(m.Armour[0])),
		flag(m.Is(rules.Character)), flag(m.Is(rules.Vehicle)), flag(flying(m)), flag(m.Is(rules.Fleet)),
		flag(m.Is(rules.DeepStriker)), flag(m.Has(rules.Moved)), flag(b.braces), flag(me.controls), flag(b.sole(b.index)),
		clip(32*me.hostages), saveOdds(b.coverAt(b.origin)))
}

// saveOdds gives the chance of making a save.
func saveOdds(need int8) int8 {
	if need == 0 {
		return 0
	}
	return fraction(int(7-need), 6)
}

func (e *snatch) observeUnits(b *battle, obs []int8, menu []rules.Action) {
	for slot := range b.enemies.n {
		d, attack := &b.duels[slot], menu[toAttack+slot]
		rest := b.describe(b.enemies.index(slot), e.enemies.at(obs, slot))
		shot := d.fire.at(d.gap, b.lead != nil && b.lead.Has(rules.Moved))
		copy(rest, []int8{
			flag(attack.Kind != 0), halves(d.gap), clip(shot), clip(d.reply.next(d.gap, closing(d.speed))), clip(d.assault), clip(d.mauled),
			clip(b.attackWorth(slot, attack.Kind, shot)),
		})
	}
	for slot := range b.friends.n {
		i := b.friends.index(slot)
		b.describe(i, e.friends.at(obs, slot))[0] = flag(b.leadOf(i).Has(rules.Acted))
	}
}

// describe writes the features that friends and enemies share, and returns the rest of the row.
func (b *battle) describe(i int, row []int8) []int8 {
	u, m, s := &b.v.Units[i], b.leadOf(i), &b.units[i]
	at := b.see(u.Extent.At)
	return row[copy(row, []int8{
		full, halves(at.X), halves(at.Y), clip(6 * int(u.Left)), fraction(int(u.Left), int(u.Size)), clip(s.points / 2),
		quarters(s.speed), saveOdds(m.Save), flag(m.Is(rules.Character)), flag(m.Is(rules.Vehicle)), flag(u.Foes != 0),
		flag(m.Has(rules.Fleeing)), flag(s.controls), clip(32 * s.hostages),
	}):]
}

func (e *snatch) observeObjectives(b *battle, obs []int8) {
	for slot := range b.hostages.n {
		h := &b.v.Models[b.hostages.index(slot)]
		at, holder := b.see(h.At), b.holder(h)
		own := holder != nil && int(holder.Unit) == b.index
		e.hostages.put(obs, slot, full, halves(at.X), halves(at.Y), halves(b.gapTo(h.Base())), flag(holder == nil), flag(own),
			flag(holder != nil && holder.Seat == b.seat && !own), flag(holder != nil && holder.Seat != b.seat))
	}
	for slot := range 4 {
		q := slot ^ b.corner
		away := b.quarter(q).To(b.origin)
		e.quarters.put(obs, slot, flag(away == 0), halves(away), clip(40*b.otherControllers(q)),
			clip(40*b.controllers[1-b.seat][q]), clip(b.need[q]))
	}
}

func (e *snatch) observeTerrain(b *battle, obs []int8, menu []rules.Action) {
	t := b.v.Table
	for slot, a := range menu[toHeading:toDash] {
		if a.Kind != 0 {
			effects := t.At(a.To)
			blocked := effects&table.BlocksMove != 0 || !t.Bounds().Holds(a.To) ||
				b.v.Decision.Question == rules.AskInfiltrate && b.clearance(a.To) <= infiltration
			e.ways.put(obs, slot, flag(blocked), flag(effects&table.Cover != 0))
		}
	}
	var near rank
	pieces := t.Pieces()
	for i := range pieces {
		v := pieces[i].Clamp(b.origin).Sub(b.origin)
		near.offer(scenerySlots, v.Dot(v), i)
	}
	for slot := range near.n {
		p := &pieces[near.index(slot)]
		at, size := b.see(p.Centre()), p.Size()
		e.scenery.put(obs, slot, halves(at.X), halves(at.Y), quarters(size.X), quarters(size.Y),
			flag(p.Effects&table.BlocksMove != 0), flag(p.Effects&table.BlocksSight != 0), saveOdds(p.Save))
	}
}
