package flat

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// stepHeadings is how many directions a half move may take.
	stepHeadings = 8
	// ApproachSlots and coverSlots are how many of the target and terrain slots can be made for.
	ApproachSlots = 4
	CoverSlots    = 4
)

// warbandActions holds the first index of each group of actions that all warband scenarios have.
type warbandActions struct {
	Walk, Run, sneak, step, hide, Cover, Aim, approach, walkToGoal, runToGoal, retreat, exit, rout int
}

func (a *warbandActions) declare(s *Sheet) {
	s.Action("hold", 1)
	a.Walk, a.Run, a.sneak = s.Action("walk", Headings), s.Action("run", Headings), s.Action("sneak", Headings)
	a.step = s.Action("step", stepHeadings)
	a.hide, a.Cover = s.Action("hide", 1), s.Action("take_cover", CoverSlots)
	a.Aim, a.approach = s.Action("target", TargetSlots), s.Action("approach", ApproachSlots)
	a.walkToGoal, a.runToGoal = s.Action("walk_to_goal", 1), s.Action("run_to_goal", 1)
	a.retreat, a.exit, a.rout = s.Action("retreat", 1), s.Action("exit", 1), s.Action("rout", 1)
}

// Offer clears the menu and fills in the shared actions. Where the first option is a placement, the scenario must
// then give action 0 a destination.
func (a *warbandActions) Offer(s *Scene, menu []rules.Action) {
	clear(menu)
	d := &s.V.Decision
	if d.Seat != s.V.Seat || len(d.Options) == 0 {
		return
	}
	menu[0] = passive(d)
	for slot := range s.Legal {
		// One decision's targets are all of a kind, and come last.
		menu[a.Aim+slot] = rules.Action{Kind: d.Options[len(d.Options)-1].Kind, Target: s.Target(slot).ID}
	}
	if s.Offers(rules.Rout) {
		menu[a.rout] = rules.Action{Kind: rules.Rout, Target: rules.None}
	}
	if s.Offers(rules.Move) {
		a.offerMoves(s, menu)
	}
}

func (a *warbandActions) offerMoves(s *Scene, menu []rules.Action) {
	walk, run := s.Options[rules.Move].Reach, s.Options[rules.Run].Reach
	mayHide, mayRun := s.Offers(rules.Hide), s.Offers(rules.Run)
	s.Fan((*[Headings]rules.Action)(menu[a.Walk:]), rules.Move, walk)
	var halfway [Headings]rules.Action
	s.Fan(&halfway, rules.Move, walk/2)
	steps := (*[stepHeadings]rules.Action)(menu[a.step:])
	for h := range steps {
		steps[h] = halfway[h*(Headings/stepHeadings)]
	}
	if mayHide {
		s.Fan((*[Headings]rules.Action)(menu[a.sneak:]), rules.Hide, walk)
	}
	if mayRun {
		s.Fan((*[Headings]rules.Action)(menu[a.Run:]), rules.Run, run)
	}
	menu[a.walkToGoal] = Going(rules.Move, s.Goal)
	if mayRun {
		menu[a.runToGoal] = Going(rules.Run, s.Goal)
	}
	fastest := s.Fastest()
	for slot := range min(s.Targets.N, ApproachSlots) {
		menu[a.approach+slot] = Going(fastest, s.Target(slot).At)
	}
	if s.nearestFoe != nil {
		menu[a.retreat] = Going(fastest, s.Origin.Toward(s.nearestFoe.At, -max(walk, run)))
	}
	menu[a.exit] = Going(fastest, s.V.Table.Bounds().Rim(s.Origin))
	if s.Offers(rules.Leave) {
		menu[a.exit] = rules.Action{Kind: rules.Leave, Target: rules.None}
	}
	if !mayHide {
		return
	}
	menu[a.hide] = Going(rules.Hide, s.Origin)
	for slot := range min(s.Terrain.N, CoverSlots) {
		if piece := s.Piece(slot); piece.Effects&table.Cover != 0 {
			if to := s.shelter(piece); s.Origin.Within(to, walk) {
				menu[a.Cover+slot] = Going(rules.Hide, to)
			}
		}
	}
}

// shelter returns where to hide by a piece: just inside it if it can be entered, and else on the side away from the
// nearest enemy.
func (s *Scene) shelter(piece *table.Piece) table.Point {
	if piece.Effects&table.BlocksMove == 0 {
		return piece.Grow(-table.Inch / 16).Clamp(s.Origin)
	}
	danger, centre := s.Goal, piece.Centre()
	if s.nearestFoe != nil {
		danger = s.nearestFoe.At
	}
	return piece.Grow(s.Self.Radius).Rim(centre.Add(centre.Sub(danger)))
}
