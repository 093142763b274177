package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// stepHeadings is how many directions a half move may take.
	stepHeadings = 8
	// approachSlots and coverSlots are how many of the target and terrain slots can be made for.
	approachSlots = 4
	coverSlots    = 4
)

// warbandActions holds the first index of each group of actions that all warband scenarios have.
type warbandActions struct {
	walk, run, sneak, step, hide, cover, aim, approach, walkToGoal, runToGoal, retreat, exit, rout int
}

func (a *warbandActions) declare(s *sheet) {
	s.action("hold", 1)
	a.walk, a.run, a.sneak = s.action("walk", headings), s.action("run", headings), s.action("sneak", headings)
	a.step = s.action("step", stepHeadings)
	a.hide, a.cover = s.action("hide", 1), s.action("take_cover", coverSlots)
	a.aim, a.approach = s.action("target", targetSlots), s.action("approach", approachSlots)
	a.walkToGoal, a.runToGoal = s.action("walk_to_goal", 1), s.action("run_to_goal", 1)
	a.retreat, a.exit, a.rout = s.action("retreat", 1), s.action("exit", 1), s.action("rout", 1)
}

// offer clears the menu and fills in the shared actions. Where the first option is a placement, the scenario must
// then give action 0 a destination.
func (a *warbandActions) offer(s *scene, menu []rules.Action) {
	clear(menu)
	d := &s.v.Decision
	if d.Seat != s.v.Seat || len(d.Options) == 0 {
		return
	}
	menu[0] = passive(d)
	for slot := range s.legal {
		// One decision's targets are all of a kind, and come last.
		menu[a.aim+slot] = rules.Action{Kind: d.Options[len(d.Options)-1].Kind, Target: s.target(slot).ID}
	}
	if s.offers(rules.Rout) {
		menu[a.rout] = rules.Action{Kind: rules.Rout, Target: rules.None}
	}
	if s.offers(rules.Move) {
		a.offerMoves(s, menu)
	}
}

func (a *warbandActions) offerMoves(s *scene, menu []rules.Action) {
	walk, run := s.options[rules.Move].Reach, s.options[rules.Run].Reach
	mayHide, mayRun := s.offers(rules.Hide), s.offers(rules.Run)
	s.fan((*[headings]rules.Action)(menu[a.walk:]), rules.Move, walk)
	var halfway [headings]rules.Action
	s.fan(&halfway, rules.Move, walk/2)
	steps := (*[stepHeadings]rules.Action)(menu[a.step:])
	for h := range steps {
		steps[h] = halfway[h*(headings/stepHeadings)]
	}
	if mayHide {
		s.fan((*[headings]rules.Action)(menu[a.sneak:]), rules.Hide, walk)
	}
	if mayRun {
		s.fan((*[headings]rules.Action)(menu[a.run:]), rules.Run, run)
	}
	menu[a.walkToGoal] = going(rules.Move, s.goal)
	if mayRun {
		menu[a.runToGoal] = going(rules.Run, s.goal)
	}
	fastest := s.fastest()
	for slot := range min(s.targets.n, approachSlots) {
		menu[a.approach+slot] = going(fastest, s.target(slot).At)
	}
	if s.nearestFoe != nil {
		menu[a.retreat] = going(fastest, s.origin.Toward(s.nearestFoe.At, -max(walk, run)))
	}
	menu[a.exit] = going(fastest, s.v.Table.Bounds().Rim(s.origin))
	if s.offers(rules.Leave) {
		menu[a.exit] = rules.Action{Kind: rules.Leave, Target: rules.None}
	}
	if !mayHide {
		return
	}
	menu[a.hide] = going(rules.Hide, s.origin)
	for slot := range min(s.terrain.n, coverSlots) {
		if piece := s.piece(slot); piece.Effects&table.Cover != 0 {
			if to := s.shelter(piece); s.origin.Within(to, walk) {
				menu[a.cover+slot] = going(rules.Hide, to)
			}
		}
	}
}

// shelter returns where to hide by a piece: just inside it if it can be entered, and else on the side away from the
// nearest enemy.
func (s *scene) shelter(piece *table.Piece) table.Point {
	if piece.Effects&table.BlocksMove == 0 {
		return piece.Grow(-table.Inch / 16).Clamp(s.origin)
	}
	danger, centre := s.goal, piece.Centre()
	if s.nearestFoe != nil {
		danger = s.nearestFoe.At
	}
	return piece.Grow(s.self.Radius).Rim(centre.Add(centre.Sub(danger)))
}
