package snatch

import (
	"math/bits"
	"slices"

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
	e.observeFriends(&b, obs)
	e.observeObjectives(&b, obs)
	e.observeHeadings(&b, obs, menu)
	e.observeTerrain(&b, obs)

	var p prospects
	goals := flat.Slots[goalRow](e.goals, obs, toAttack)
	if b.self != nil {
		p.foresee(&b, menu, goals)
	}
	e.observeEnemies(&b, &p, obs, menu)
	if b.self != nil {
		e.observeSelf(&b, obs)
		p.appraise(&b, goals)
	}
}

func (e *encoder) observeGame(b *battle, obs []int8) {
	v := b.v
	if i := slices.Index(snatchQuestions[:], v.Decision.Question); b.deciding && i >= 0 {
		e.question.At(obs, 0)[i] = flat.Full
	}
	playOn := flat.Full
	switch {
	case v.Turn >= v.TurnLimit:
		playOn = 0
	case v.PlayOn != 0:
		playOn = flat.Full * int(7-v.PlayOn) / 6
	}
	own, enemy := int(v.Score[b.seat]), int(v.Score[1-b.seat])
	ours, theirs := &b.armies[b.seat], &b.armies[1-b.seat]
	e.game.Put(obs, 0, flat.Clip(12*v.Turn), flat.Clip(24*b.spare), flat.Flag(b.spare == 0), int8(playOn), flat.Flag(v.Active == b.seat),
		flat.Flag(v.Turn > 0 && v.Second == (v.Active == b.seat)), flat.Clip(12*own), flat.Clip(12*enemy), flat.Clip(20*(own-enemy)),
		capped(ours.points/8), capped(theirs.points/8), capped(32*ours.reserves), capped(32*theirs.reserves))
}

func (e *encoder) observeSelf(b *battle, obs []int8) {
	u, m, me := b.self, b.lead, b.me()
	at := b.mirror(b.origin.Sub(b.v.Table.Bounds().Centre()))
	e.self.Put(obs, 0, flat.Halves(at.X), flat.Halves(at.Y), flat.Quarters(u.Extent.Radius), flat.Clip(6*int(u.Left)),
		flat.Fraction(int(u.Left), int(u.Size)), capped(u.Worth/2), flat.Quarters(me.speed), flat.Quarters(b.reach),
		flat.Stat(m.WS), flat.Stat(m.BS), flat.Stat(m.S), flat.Stat(m.T), flat.Stat(m.I), flat.Stat(m.Ld), saveOdds(m.Save), flat.Clip(9*int(m.Armour[0])),
		flat.Flag(m.Is(rules.Character)), flat.Flag(m.Is(rules.Vehicle)), flat.Flag(flying(m)), flat.Flag(m.Is(rules.Fleet)),
		flat.Flag(m.Is(rules.DeepStriker)), flat.Flag(m.Has(rules.Moved)), flat.Flag(b.braces), flat.Flag(me.controls), flat.Flag(me.sole),
		capped(32*me.hostages), saveOdds(coverAt(b.v.Table, b.origin)))
}

// saveOdds gives the chance of making a save.
func saveOdds(need int8) int8 {
	const full = flat.Full
	return [8]int8{0, full, full * 5 / 6, full * 4 / 6, full * 3 / 6, full * 2 / 6, full / 6}[need&7]
}

type (
	unitRow struct {
		present, x, y, models, strength, points, speed, save, character, vehicle, engaged, fleeing, controls, hostages int8
	}
	enemyRow struct {
		unitRow
		canAttack, gap, shot, threat, assault, mauled, attack int8
	}
	friendRow struct {
		unitRow
		acted int8
	}
	hostageRow struct{ present, x, y, gap, loose, own, friend, enemy int8 }
	quarterRow struct{ here, distance, friends, enemies, need int8 }
	headingRow struct{ blocked, cover int8 }
	pieceRow   struct{ x, y, width, depth, blocksMove, blocksSight, save int8 }
)

// observeEnemies also has the prospects clash with each of them.
func (e *encoder) observeEnemies(b *battle, p *prospects, obs []int8, menu []rules.Action) {
	rows := flat.Slots[enemyRow](e.enemies, obs, b.enemies.N)
	for slot := range rows {
		row, enemy, attack := &rows[slot], &b.units[b.enemies.Index(slot)], menu[toAttack+slot].Kind
		d := duel{enemy: enemy, gap: enemy.away - enemy.Extent.Radius}
		b.describe(enemy, &row.unitRow)
		if row.gap = flat.Halves(d.gap); b.self == nil {
			continue
		}
		b.compare(&d, p.area)
		row.canAttack = flat.Flag(attack != 0)
		row.shot = flat.Clip(d.shot)
		row.threat = flat.Clip(d.reply.next(d.gap, closing(enemy.speed)))
		row.assault = flat.Clip(d.assault)
		row.mauled = flat.Clip(d.mauled)
		row.attack = flat.Clip(b.attackWorth(&d, attack))
		p.clash(b, &d)
	}
}

func (e *encoder) observeFriends(b *battle, obs []int8) {
	rows := flat.Slots[friendRow](e.friends, obs, b.friends.N)
	for slot := range rows {
		friend := &b.units[b.friends.Index(slot)]
		b.describe(friend, &rows[slot].unitRow)
		rows[slot].acted = flat.Flag(friend.lead.Has(rules.Acted))
	}
}

func (b *battle) describe(s *standing, row *unitRow) {
	u, m := s.Unit, s.lead
	at := b.see(u.Extent.At)
	row.present = flat.Full
	row.x = flat.Halves(at.X)
	row.y = flat.Halves(at.Y)
	row.models = 6 * u.Left
	row.strength = int8(uint32(u.Left) * flat.Full / uint32(u.Size))
	row.points = capped(u.Worth >> 1)
	row.speed = int8(uint32(s.speed) / uint32(table.Inch/4))
	row.save = saveOdds(m.Save)
	row.character = flat.Flag(m.Is(rules.Character))
	row.vehicle = flat.Flag(m.Is(rules.Vehicle))
	row.engaged = flat.Flag(u.Foes != 0)
	row.fleeing = flat.Flag(m.Has(rules.Fleeing))
	row.controls = flat.Flag(s.controls)
	row.hostages = capped(32 * s.hostages)
}

func (e *encoder) observeObjectives(b *battle, obs []int8) {
	hostages := flat.Slots[hostageRow](e.hostages, obs, b.hostages.N)
	for slot := range hostages {
		row, h := &hostages[slot], b.hostage(slot)
		at := b.see(h.At)
		row.present = flat.Full
		row.x = flat.Halves(at.X)
		row.y = flat.Halves(at.Y)
		row.gap = flat.Halves(b.hostageGaps[slot])
		switch holder := b.holder(h); {
		case holder == nil:
			row.loose = flat.Full
		case int(holder.Unit) == b.index:
			row.own = flat.Full
		case holder.Seat == b.seat:
			row.friend = flat.Full
		default:
			row.enemy = flat.Full
		}
	}
	quarters, away := flat.Slots[quarterRow](e.quarters, obs, 4), b.toQuarters(b.origin)
	for slot := range quarters {
		row, q := &quarters[slot], (slot^b.corner)&3
		row.here = flat.Flag(away[q] == 0)
		row.distance = flat.Halves(away[q])
		row.friends = capped(40 * b.otherControllers(q))
		row.enemies = capped(40 * b.controllers[1-b.seat&1][q])
		row.need = int8(b.need[q])
	}
}

// observeHeadings tells of the ground where each heading leads. Either all of them are on offer, or none.
func (e *encoder) observeHeadings(b *battle, obs []int8, menu []rules.Action) {
	if menu[toHeading].Kind == 0 {
		return
	}
	var ends scan.Places
	t, area := b.v.Table, spot(b.origin).Grow(b.reach)
	if menu[toHeading].Kind == rules.Place {
		area = t.Bounds()
	}
	for i := range menu[toHeading:toDash] {
		ends.Add(menu[toHeading+i].To)
	}
	blocked, cover := ends.All()&^ends.In(t.Bounds()), uint32(0)
	for near := t.Near(area, table.BlocksMove|table.Cover); near != 0; {
		piece := &t.Pieces()[near.Pop()]
		in := ends.In(piece.Box)
		blocked |= in & -only(0, piece.Effects&table.BlocksMove != 0)
		cover |= in & -only(0, piece.Effects&table.Cover != 0)
	}
	for i := 0; b.v.Decision.Question == rules.AskInfiltrate && i < ends.Len(); i++ {
		blocked |= only(i, b.clearance(ends.At(i)) <= infiltration)
	}
	rows := flat.Slots[headingRow](e.ways, obs, flat.Headings)
	for ; blocked != 0; blocked &= blocked - 1 {
		rows[bits.TrailingZeros32(blocked)].blocked = flat.Full
	}
	for ; cover != 0; cover &= cover - 1 {
		rows[bits.TrailingZeros32(cover)].cover = flat.Full
	}
}

func (e *encoder) observeTerrain(b *battle, obs []int8) {
	var keys [table.MaxPieces]int64
	pieces := b.v.Table.Pieces()
	all := scan.UpTo(len(pieces))
	for i := range all.Without(scan.KeyPieces(&keys, b.v.Table, b.origin, table.Far)).All() { // those with no effect
		step := pieces[i].Clamp(b.origin).Sub(b.origin)
		keys[i] = scan.KeyOf(step.Dot(step), i)
	}
	var near scan.Rank
	near.Take(scenerySlots, keys[:], all)
	rows := flat.Slots[pieceRow](e.scenery, obs, near.N)
	for slot := range rows {
		row, p := &rows[slot], &pieces[near.Index(slot)]
		at, size := b.see(p.Centre()), p.Size()
		row.x = flat.Halves(at.X)
		row.y = flat.Halves(at.Y)
		row.width = flat.Quarters(size.X)
		row.depth = flat.Quarters(size.Y)
		row.blocksMove = flat.Flag(p.Effects&table.BlocksMove != 0)
		row.blocksSight = flat.Flag(p.Effects&table.BlocksSight != 0)
		row.save = saveOdds(p.Save)
	}
}
