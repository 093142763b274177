package assassination

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// The scenario's own steps.
const (
	pickAssassins = warband.Own + iota
	pickTarget
	deployDefenders
	placeChits
	markChits
	hiddenCharges
	hiddenSpells
	hiddenShots
	spotChits
)

type game struct {
	warband.Game
	warband.Plain
	s *scenario
	state
	// standIn is scratch: a hidden assassin as the base rules need him, standing where his chit lies.
	standIn rules.Model
}

type state struct {
	firstDefender int
	// party holds the assassins, of whom there are partySize. One who is under a chit is in reserve.
	party     [MaxAssassins]rules.ID
	partySize int
	// decoy is how a chit moves with nobody under it.
	decoy  pace
	target rules.ID
	evidence
	aftermath
}

func (g *game) assassins() []rules.ID    { return g.party[:g.partySize] }
func (g *game) attackers() []rules.Model { return g.Models[:g.firstDefender] }
func (g *game) chits() []rules.Model     { return g.Models[len(g.Models)-Chits:] }

func (g *game) defenders() []rules.Model {
	return g.Models[g.firstDefender : len(g.Models)-Chits]
}

func (g *game) Reset(seed uint64, log *rules.Log) {
	g.Start(g, seed, len(seats), g.s.turnLimit, log)
	g.Secret, g.Lasting, g.Keepers = Target, Target, rules.Only(Attacker)
	g.state = state{target: rules.None}
	g.layTable()
	g.enlist()
	g.pose()
	g.Queue(pickAssassins, pickTarget, deployDefenders, placeChits, markChits)
	g.Advance()
}

// Footprint tells a batch what to prefetch.
func (g *game) Footprint() [4][]byte { return board.Footprint(g, &g.Board) }

func (g *game) CopyFrom(other rules.Game) {
	o := other.(*game) //nolint:forcetypeassert // the contract asks for a game of this package
	g.Copy(g, &o.Game)
	g.s, g.state = o.s, o.state
}

// Plan lays out the next turn. The assassins go first, and nobody tests for rout.
func (g *game) Plan() {
	switch {
	case g.Active == Attacker:
		g.BeginTurn(Defender)
		g.Queue(warband.Recover, warband.Charges, warband.Flights, warband.Moves, spotChits, warband.Shots)
	case g.Turn == g.TurnLimit:
		g.conclude()
		g.Finish()
		return
	default:
		g.Turn++
		g.strides = [Chits]table.Dist{}
		g.BeginTurn(Attacker)
		g.Queue(warband.Recover, warband.Charges, hiddenCharges, warband.Flights, warband.Moves, warband.Shots, hiddenSpells, hiddenShots)
	}
	g.Queue(warband.LineUp, warband.Strikes, warband.AllAlone)
}

func (g *game) Run(step warband.Step) {
	switch step {
	case pickAssassins:
		g.offerAssassins()
	case pickTarget:
		g.offerTargets()
	case deployDefenders:
		g.offerPlace(g.defenders(), defenderZone(&g.Table))
	case placeChits:
		g.offerPlace(g.chits(), warband.ByEdge(&g.Table, chitDepth))
	case markChits:
		g.offerMark()
	case hiddenCharges:
		g.offerAmbush(rules.AskCharge)
	case hiddenSpells:
		g.offerAmbush(rules.AskCast)
	case hiddenShots:
		g.offerAmbush(rules.AskShoot)
	case spotChits:
		g.spot()
	}
}

func (g *game) Answer(a warband.Answer) bool {
	if a.Kind == rules.Charge && a.Seat == Attacker {
		g.noteAttempt(&g.Models[a.Target])
	}
	switch {
	case a.Question == AskAssassins:
		g.pick(a)
	case a.Question == AskTarget:
		g.designate(a.Target)
	case a.Question == AskChit:
		g.mark(&g.Models[a.Target], a.Actor.ID)
	case a.Actor == nil || !a.Actor.Is(rules.Token) || a.Question == rules.AskDeploy:
		return false
	case a.Question == rules.AskMove:
		g.moveChit(a)
	case a.Question == rules.AskShoot:
		g.fire(a)
	case a.Kind == rules.Cast:
		warrior := g.turnOver(a.Actor)
		g.BeginCasting(warrior, a.Target)
		g.standClear(warrior)
	case a.Kind == rules.Charge:
		warrior := g.turnOver(a.Actor)
		g.standClear(warrior)
		g.Charge(warrior, &g.Models[a.Target])
	}
	return true
}

// MayLeave lets revealed assassins go. Extend sees to those under chits.
func (g *game) MayLeave(m *rules.Model) bool { return m.Seat == Attacker && !m.Is(rules.Token) }

// privately tells one seat alone of what f does.
func (g *game) privately(seat rules.Seat, f func()) {
	g.Audience = rules.Only(seat)
	f()
	g.Audience = rules.Everyone
}
