package assassin

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/warband"
)

// The scenario's own steps.
const (
	postSentries = warband.Own + iota
	deployAssassin
	enterTrainees
	// checkKill raises the alarm if the Assassin's victims outlived his attack.
	checkKill
	endAttack
	patrol
	spot
	wake
	endDaze
)

type game struct {
	warband.Game
	warband.Plain
	s *scenario
	state
}

type state struct {
	assassinID, generalID rules.ID
	// secret holds while the Assassin's doings are kept from the defender.
	secret bool
	// cause is why the alarm sounded, or empty.
	cause cause
	// called is whether the trainees have had their first chance to enter.
	called bool
	// surprised is whether the General is in the round of combat that began in his tent.
	surprised bool
	// gotAway is whether the Assassin left the table after the General fell.
	gotAway bool
}

func (g *game) assassin() *rules.Model { return &g.Models[g.assassinID] }
func (g *game) general() *rules.Model  { return &g.Models[g.generalID] }
func (g *game) quiet() bool            { return g.cause == "" }

// alarm marks where and when the alarm sounded. It is zero until then.
func (g *game) alarm() (m rules.Marker) {
	if !g.quiet() {
		m = g.Markers[0]
	}
	return m
}

func (g *game) Reset(seed uint64, log *rules.Log) {
	g.Start(g, seed, len(seats), g.s.TurnLimit, log)
	if g.Table = *g.s.ground; !g.s.fixedCamp() {
		g.makeCamp()
	}
	g.state = state{secret: !g.s.OpenTable}
	g.enlist()
	g.assassinID, g.generalID = g.Leader(Attacker).ID, g.Leader(Defender).ID
	g.Queue(postSentries, deployAssassin)
	g.Advance()
}

// enlist adds both forces, and posts the sentries whose places are fixed.
func (g *game) enlist() {
	if g.s.RandomForces {
		g.Deal(g.s.dealer)
		return
	}
	g.Enlist(g.s.rosters[Attacker], Attacker)
	first := g.Enlist(g.s.rosters[Defender], Defender)
	for i, member := range g.s.rosters[Defender].Members {
		if member.Posed {
			m := &g.Models[int(first)+i]
			g.Place(m, member.At, rules.Standing)
			g.standWatch(m)
		}
	}
}

// Footprint tells a batch what to prefetch.
func (g *game) Footprint() [4][]byte { return board.Footprint(g, &g.Board) }

func (g *game) CopyFrom(other rules.Game) {
	o := other.(*game) //nolint:forcetypeassert // the contract asks for a game of this package
	g.Copy(g, &o.Game)
	g.s, g.state = o.s, o.state
}

// Plan lays out the next turn. The Assassin goes first.
func (g *game) Plan() {
	switch {
	case g.Active == Attacker:
		g.planDefence()
	case g.Turn == g.TurnLimit:
		g.reveal()
		g.Finish()
	default:
		if g.Turn++; g.Turn == g.s.AlarmTurn {
			g.soundAlarm(forced, g.general().At)
		}
		g.planAttack(warband.Recover, enterTrainees, warband.Charges, warband.Flights)
	}
}

// planAttack lays out the attacker's turn, with the given steps before the moves.
func (g *game) planAttack(opening ...warband.Step) {
	g.Audience = g.witnesses()
	g.BeginTurn(Attacker)
	g.Queue(opening...)
	g.Queue(warband.Moves, warband.Shots, warband.LineUp, warband.Strikes, checkKill, warband.AllAlone, endAttack)
}

func (g *game) planDefence() {
	g.Audience = rules.Everyone
	g.BeginTurn(Defender)
	if g.quiet() {
		g.Queue(patrol, spot)
		return
	}
	// Those who are up move first. Then any sleepers wake, and have their own chance to charge and move.
	g.Queue(warband.Recover, warband.Charges, warband.Flights, warband.Moves, wake, warband.Charges, warband.Moves,
		warband.Shots, warband.LineUp, warband.Strikes, warband.AllAlone, endDaze)
}

func (g *game) Run(step warband.Step) {
	switch step {
	case postSentries:
		g.offerPost()
	case deployAssassin:
		g.offerEdge()
	case enterTrainees:
		g.offerEntry()
	case checkKill:
		if g.assassin().Has(rules.Engaged) {
			g.soundAlarm(botched, g.assassin().At)
		}
		for i := 0; i < len(g.Models) && g.quiet(); i++ { // a blast hurts more than its target
			if m := &g.Models[i]; m.Seat == Defender && m.OnTable() && m.Wounds < m.W {
				g.soundAlarm(botched, m.At)
			}
		}
	case endAttack:
		g.endAttack()
	case patrol:
		g.offerPatrol()
	case spot:
		g.spot()
	case wake:
		g.wake()
	case endDaze:
		for m := g.Next(); m != nil; m = g.Next() {
			g.Clear(m, rules.Dazed)
		}
	}
}

func (g *game) Answer(a warband.Answer) bool {
	switch {
	case a.Question == AskSentry:
		g.AskPlace(&g.Models[a.Target], warband.Anywhere(&g.Table))
	case a.Question == rules.AskDeploy && a.Seat == Defender:
		g.Resolve(a)
		g.standWatch(a.Actor)
	case a.Question == AskPatrol:
		g.walkSentry(a)
	case a.Question == AskEnter:
		g.enter(a)
	case a.Kind == Raid:
		g.raid(a.Target, a.Reach)
	case a.Kind == rules.Cast:
		g.soundAlarm(chanted, a.Actor.At)
		return false
	case a.Kind == rules.Shoot:
		g.Resolve(a)
		if victim := &g.Models[a.Target]; victim.OnTable() {
			g.soundAlarm(botched, victim.At)
		}
	default:
		return false
	}
	return true
}

// offerEdge has the Assassin pick his way in, unless the config has posed him.
func (g *game) offerEdge() {
	g.Audience = g.witnesses()
	at, posed := g.s.assassinsPose()
	switch m := g.assassin(); {
	case m.Status != rules.Reserve:
	case posed:
		g.Deploy(m, at, warband.Anywhere(&g.Table))
	default:
		g.AskPlace(m, warband.ByEdge(&g.Table, edgeDepth))
	}
}

func (g *game) MayLeave(m *rules.Model) bool { return m.Seat == Attacker }

func (g *game) Unseen(m *rules.Model) bool { return m.Seat == Attacker && g.quiet() }

func (g *game) Removed(m, by *rules.Model) {
	switch {
	case m.ID == g.assassinID && m.Status == rules.OutOfAction:
		g.soundAlarm(botched, m.At)
	case m.ID == g.assassinID:
		g.gotAway = g.general().Status == rules.OutOfAction
	case g.secret && by != nil && !sleeper(m):
		// A missing sentry cannot be hidden from the player who moves him, though how he died can.
		g.tellDefender(m)
	}
}
