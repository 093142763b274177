package assassination

import (
	"slices"
	"strings"
	"sync"

	"github.com/skirmish/skirmish/env/scenario/internal/tactics"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// script plays either seat of the assassination scenario.
func script(v *rules.View, menu []rules.Action, luck uint64) int {
	p := plot{v: v, menu: menu, goals: plotGoals(), luck: luck, self: v.Actor(), quarry: assassination.Quarry(v)}
	if v.Seat == assassination.Attacker {
		return p.attack()
	}
	return p.defend()
}

// plot is one decision in an assassination.
type plot struct {
	v     *rules.View
	menu  []rules.Action
	goals *goalActions
	luck  uint64
	// quarry is nil until the seat knows the target.
	self, quarry *rules.Model
}

// goalActions holds the indices of the actions that the script moves by. Kind and destination do not tell these
// from plain moves.
type goalActions struct {
	stalk, investigate, cover                 []int
	closeRanks, exit, approach, hide, retreat int
}

var plotGoals = sync.OnceValue(func() *goalActions {
	names := newEncoder().Actions()
	group := func(prefix string) (indices []int) {
		for i, name := range names {
			if strings.HasPrefix(name, prefix) {
				indices = append(indices, i)
			}
		}
		return indices
	}
	return &goalActions{
		stalk: group("stalk_"), investigate: group("investigate_"), cover: group("take_cover_"),
		closeRanks: slices.Index(names, "close_ranks"), exit: slices.Index(names, "exit"),
		approach: slices.Index(names, "approach_0"), hide: slices.Index(names, "hide"), retreat: slices.Index(names, "retreat"),
	}
})

// bestOf returns the action of a group whose destination scores highest, or 0 if all score never.
func (p *plot) bestOf(group []int, score func(to table.Point) int) int {
	choice := tactics.Best(p.menu[group[0]:][:len(group)], func(a rules.Action) int { return score(a.To) })
	if a := p.menu[group[choice]]; a.Kind == 0 || choice == 0 && score(a.To) == tactics.Never {
		return 0
	}
	return group[choice]
}

// whim draws a number below n from the decision's luck.
func (p *plot) whim(n int) int {
	p.luck = p.luck*6364136223846793005 + 1442695040888963407
	return int((p.luck >> 32) * uint64(n) >> 32)
}

func (p *plot) chits() []rules.Model { return p.v.Models[len(p.v.Models)-assassination.Chits:] }

// foremost outweighs any odds.
const foremost = 1 << 20

func (p *plot) attack() int {
	v := p.v
	switch v.Decision.Question {
	case assassination.AskAssassins:
		foe := &v.Models[len(v.Models)-assassination.Chits-1]
		return tactics.BestTarget(v, p.menu, func(m *rules.Model) int { return tactics.Blows(v, m, foe)*int(m.W) + tactics.Tenths(m.ChargeReach())/4 })
	case assassination.AskTarget:
		return tactics.Best(p.menu[1:], func(a rules.Action) int { return p.fancy(&v.Models[a.Target]) }) + 1
	case rules.AskDeploy:
		return p.placeChit()
	case assassination.AskChit:
		// Any chit will do that is not much farther off than the rest.
		const leeway = 60
		return tactics.Best(p.menu[1:], func(a rules.Action) int { return p.whim(leeway) - tactics.Tenths(v.Models[a.Target].Gap(p.quarry)) }) + 1
	case rules.AskMove:
		return p.stalk()
	case rules.AskIntercept:
		return 0
	case rules.AskCast, rules.AskAim:
		return p.cast()
	}
	self := v.Unmasked(p.self)
	return tactics.BestTarget(v, p.menu, func(m *rules.Model) int {
		switch question := v.Decision.Question; {
		case question == rules.AskCharge && !p.worthCharging(&self, m):
			return 0
		case m == p.quarry:
			return foremost
		case question == rules.AskShoot && !p.quarry.OnTable() && p.self.Is(rules.Token):
			return 0
		case question == rules.AskShoot:
			return tactics.ShotOdds(v, &self, m)
		}
		return 1 + tactics.KillOdds(v, &self, m) + tactics.Blows(v, m, &self)
	})
}

// cast aims at the target above all. To cast turns a chit over, so from under one it takes a fair chance at him.
func (p *plot) cast() int {
	choice := tactics.Cast(p.v, p.menu, func(m *rules.Model) int {
		if m == p.quarry {
			return 1000
		}
		return 100
	})
	if o, _ := p.v.Decision.Allows(p.menu[choice]); o.Kind == rules.Cast && p.self.Is(rules.Token) {
		if odds := warband.SpellOdds(p.v, o); !p.quarry.OnTable() || odds.Foes.Harm() < warband.Certain/8 || !p.self.Within(p.quarry, o.Reach) {
			return 0
		}
	}
	return choice
}

// fancy draws lots for a target, since one who could be guessed could be kept out of harm's way. A hero is worth
// more, so he has more lots.
func (p *plot) fancy(m *rules.Model) int {
	lot := p.whim(foremost)
	if m.Is(rules.Hero) {
		lot = max(lot, p.whim(foremost), p.whim(foremost), p.whim(foremost))
	}
	return lot
}

// placeChit spreads the chits over the stretches of edge that are nearest the target.
func (p *plot) placeChit() int {
	const crowding = 30
	chits := p.chits()
	return tactics.Best(p.menu[1:], func(a rules.Action) int {
		score := -tactics.Tenths(a.To.To(p.quarry.At))
		for i := range chits {
			if chits[i].OnTable() && chits[i].At.Within(a.To, 2*table.Inch) {
				score -= crowding
			}
		}
		return score
	}) + 1
}

// worthCharging holds for the target and, since he may be walled in by them, for those who stand by him.
func (p *plot) worthCharging(self, m *rules.Model) bool {
	return p.quarry.OnTable() && m.Within(p.quarry, 3*table.Inch) && !p.keptBack(self) && warband.CanCharge(p.v, self, m)
}

// keptBack holds for the last assassin who is free, once the others have the target: it takes an escape to win.
func (p *plot) keptBack(self *rules.Model) bool {
	for i := range p.v.Models {
		o := &p.v.Models[i]
		if o.Seat == self.Seat && o.ID != self.ID && !o.Is(rules.Token) && !o.Has(rules.Engaged) && (o.Status == rules.Reserve || o.Status == rules.Standing) {
			return false
		}
	}
	return p.quarry.Has(rules.Engaged)
}

// stalk moves an assassin or a chit to where he can charge the target, and as few as may be can spot him or step in.
// A chit's order never depends on what is under it, so decoys behave just like the real thing.
func (p *plot) stalk() int {
	if !p.quarry.OnTable() && p.self.Is(rules.Token) {
		return p.goals.exit
	} else if !p.quarry.OnTable() {
		return tactics.Escape(p.v, p.menu)
	}
	// Distances are in tenths of an inch: beyond the first no guard can spot, and beyond the second few can charge.
	const unspotted, striking = 90, 110
	return p.bestOf(p.goals.stalk, func(to table.Point) int {
		prospect := assassination.ProspectAt(p.v, to, p.quarry)
		score := 2*min(tactics.Tenths(prospect.Nearest), unspotted) - 3*max(0, tactics.Tenths(to.To(p.quarry.At))-striking) - 10*prospect.Guards
		if prospect.Seen {
			score += 50
		}
		return score
	})
}
