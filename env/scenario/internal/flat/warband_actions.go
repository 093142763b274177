package flat

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// stepHeadings is how many directions a half move may take.
	stepHeadings = 8
	// ApproachSlots and coverSlots are how many of the target and terrain slots can be made for.
	ApproachSlots = 4
	CoverSlots    = 4
)

// The first index of each group of actions that all warband scenarios have.
const (
	Walk          = 1
	Run           = Walk + Headings
	sneak         = Run + Headings
	step          = sneak + Headings
	hide          = step + stepHeadings
	Cover         = hide + 1
	Aim           = Cover + CoverSlots
	approach      = Aim + TargetSlots
	walkToGoal    = approach + ApproachSlots
	runToGoal     = walkToGoal + 1
	retreat       = runToGoal + 1
	exit          = retreat + 1
	rout          = exit + 1
	sharedActions = rout + 1
)

func (w *Warband) declareActions() {
	groups := [...]struct {
		name string
		end  int
	}{
		{"hold", Walk}, {"walk", Run}, {"run", sneak}, {"sneak", step}, {"step", hide}, {"hide", Cover}, {"take_cover", Aim},
		{"target", approach}, {"approach", walkToGoal}, {"walk_to_goal", runToGoal}, {"run_to_goal", retreat}, {"retreat", exit},
		{"exit", rout}, {"rout", sharedActions},
	}
	for _, g := range groups {
		w.Action(g.name, g.end-len(w.actions))
	}
}

// Offer clears the menu and fills in the shared actions. Where the first option is a placement, the scenario must
// then give action 0 a destination.
func (s *Scene) Offer(menu []rules.Action) {
	clear(menu)
	d := &s.V.Decision
	if d.Seat != s.V.Seat || len(d.Options) == 0 {
		return
	}
	menu[0] = passive(d)
	for slot := range s.Legal {
		// One decision's targets are all of a kind, and come last.
		menu[Aim+slot] = rules.Action{Kind: d.Options[len(d.Options)-1].Kind, Target: s.Target(slot).ID}
	}
	if s.Offers(rules.Rout) {
		menu[rout] = rules.Action{Kind: rules.Rout, Target: rules.None}
	}
	if s.Offers(rules.Move) {
		s.offerMoves((*[sharedActions]rules.Action)(menu))
	}
	if s.Offers(rules.Hide) {
		s.offerHiding((*[sharedActions]rules.Action)(menu))
	}
}

func (s *Scene) offerMoves(menu *[sharedActions]rules.Action) {
	walk, run := s.Options[rules.Move].Reach, s.Options[rules.Run].Reach
	// The half moves are every other one of a fan, which borrows the place of the whole ones.
	s.Fan((*[Headings]rules.Action)(menu[Walk:]), rules.Move, walk/2)
	for h := range stepHeadings {
		menu[step+h] = menu[Walk+h*(Headings/stepHeadings)]
	}
	s.Fan((*[Headings]rules.Action)(menu[Walk:]), rules.Move, walk)
	menu[walkToGoal] = Going(rules.Move, s.Goal)
	if s.Offers(rules.Run) {
		s.Fan((*[Headings]rules.Action)(menu[Run:]), rules.Run, run)
		menu[runToGoal] = Going(rules.Run, s.Goal)
	}
	fastest := s.Fastest()
	for slot := range min(s.Targets.N, ApproachSlots) {
		menu[approach+slot] = Going(fastest, s.Target(slot).At)
	}
	if menu[exit] = Going(fastest, s.edge); s.Offers(rules.Leave) {
		menu[exit] = rules.Action{Kind: rules.Leave, Target: rules.None}
	}
	if s.nearestFoe != nil {
		menu[retreat] = Going(fastest, s.Origin.Toward(s.nearestFoe.At, -max(walk, run)))
	}
}

func (s *Scene) offerHiding(menu *[sharedActions]rules.Action) {
	walk := s.Options[rules.Move].Reach
	s.Fan((*[Headings]rules.Action)(menu[sneak:]), rules.Hide, walk)
	menu[hide] = Going(rules.Hide, s.Origin)
	// A shelter is within two radii of its piece, and the pieces come nearest first.
	farthest := int64(walk + 2*s.Radius)
	for slot, key := range s.Terrain.Keys()[:min(s.Terrain.N, CoverSlots)] {
		if key < scan.KeyOf(farthest*farthest+1, 0) {
			return
		}
		if piece := s.Piece(slot); piece.Effects&table.Cover != 0 {
			if to := s.shelter(piece); s.Origin.Within(to, walk) {
				menu[Cover+slot] = Going(rules.Hide, to)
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
