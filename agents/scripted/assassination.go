package scripted

import (
	"slices"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/table"
)

var A [40]int

// Assassination plays either seat of the assassination scenario.
func Assassination(v *rules.View, menu []rules.Action, luck uint64) int {
	p := plot{v: v, menu: menu, luck: luck, self: v.Actor(), quarry: assassination.Target(v)}
	if v.Seat == assassination.Attacker {
		return p.attack()
	}
	return p.defend()
}

// plot is one decision in an assassination.
type plot struct {
	v    *rules.View
	menu []rules.Action
	luck uint64
	// quarry is nil until the seat knows the target.
	self, quarry, suspect *rules.Model
}

// span is a run of actions in a menu.
type span struct{ from, to int }

// plotActions locates the goal actions that the script plays by, which an action's kind and destination do not tell
// apart from plain moves.
var plotActions = func() (a struct{ stalk, investigate, closeRanks, exit, approach, cover, hide, retreat span }) {
	names := encode.Assassination().Actions()
	find := func(name string) span {
		s := span{from: slices.IndexFunc(names, func(n string) bool { return n == name || n == name+"_0" })}
		for s.to = s.from + 1; s.to < len(names) && len(names[s.to]) > len(name) && names[s.to][:len(name)+1] == name+"_"; {
			s.to++
		}
		return s
	}
	a.stalk, a.investigate, a.closeRanks = find("stalk"), find("investigate"), find("close_ranks")
	a.exit, a.approach, a.cover = find("exit"), find("approach"), find("take_cover")
	a.hide, a.retreat = find("hide"), find("retreat")
	return a
}()

// bestOf returns the action in a span that scores highest, and false if all score never.
func (p *plot) bestOf(s span, score func(a rules.Action) int) (int, bool) {
	found := false
	i := best(p.menu[s.from:s.to], func(a rules.Action) int {
		n := score(a)
		found = found || n != never
		return n
	})
	if !found {
		return 0, false
	}
	return s.from + i, true
}

// whim draws a number below n from the decision's luck.
func (p *plot) whim(n int) int {
	p.luck = p.luck*6364136223846793005 + 1442695040888963407
	return int((p.luck >> 32) * uint64(n) >> 32)
}

func (p *plot) attack() int {
	v := p.v
	switch v.Decision.Question {
	case rules.AskAssassins:
		foe := &v.Models[len(v.Models)-assassination.Chits-1]
		return bestTarget(v, p.menu, func(m *rules.Model) int { return 1 + m.MeleeOdds(foe)*int(m.W) + tenths(m.ChargeReach())/4 })
	case rules.AskTarget:
		return p.pickTarget()
	case rules.AskDeploy:
		return p.placeChit()
	case rules.AskChit:
		return bestTarget(v, p.menu, func(chit *rules.Model) int { return 1<<20 - tenths(chit.Gap(p.quarry)) + p.whim(1+A[0]) })
	case rules.AskMove:
		return p.stalk()
	case rules.AskIntercept:
		return 0
	}
	self := v.Unmasked(p.self)
	hidden := p.self.Is(rules.Chit)
	return bestTarget(v, p.menu, func(m *rules.Model) int {
		switch wanted := m == p.quarry; v.Decision.Question {
		case rules.AskCharge:
			return p.chargeWorth(&self, m)
		case rules.AskShoot:
			if wanted {
				return 1 << 20
			}
			if hidden && A[1] == 0 {
				return 0
			}
			return shotOdds(v, &self, m)
		default:
			if wanted {
				return 1 << 20
			}
			return 1 + killOdds(&self, m) + m.MeleeOdds(&self)
		}
	})
}

// pickTarget prefers the soft, but might pick anyone: a target who could be guessed could be guarded.
func (p *plot) pickTarget() int {
	killer := &p.v.Models[0]
	for i := 0; killer.Status == rules.Absent; i++ {
		killer = &p.v.Models[i]
	}
	return best(p.menu[1:], func(a rules.Action) int {
		m := &p.v.Models[a.Target]
		s := killOdds(killer, m) + p.whim(1+A[2])
		if len(m.Missiles) > 0 {
			s += A[3]
		}
		return s
	}) + 1
}

// placeChit spreads the chits round the edges that are nearest the target.
func (p *plot) placeChit() int {
	chits := p.v.Models[len(p.v.Models)-assassination.Chits:]
	return best(p.menu[1:], func(a rules.Action) int {
		score := -tenths(a.To.To(p.quarry.At))
		for i := range chits {
			if chits[i].OnTable() && chits[i].At.Within(a.To, 2*table.Inch) {
				score -= A[4]
			}
		}
		return score
	}) + 1
}

func (p *plot) chargeWorth(self, m *rules.Model) int {
	if !p.quarry.OnTable() {
		return 0
	}
	ready, committed, left := 0, 0, 0
	for i := range p.v.Models {
		o := p.v.Unmasked(&p.v.Models[i])
		if o.Seat != assassination.Attacker || o.Is(rules.Chit) || !o.OnTable() {
			continue
		}
		left++
		if o.Has(rules.Engaged) {
			committed++
		} else if o.Status == rules.Standing && o.Within(p.quarry, o.ChargeReach()) && (A[14] == 0 || p.v.Table.Sees(o.At, p.quarry.At)) {
			ready++
		}
	}
	pressed := p.v.Turn >= A[13] || committed > 0 || !p.self.Is(rules.Chit) && A[15] == 1
	guards := assassination.ProspectAt(p.v, self.At, p.quarry).Guards
	if !pressed && (guards > A[5] || ready < min(left, guards+1, A[12])) {
		return 0
	}
	switch {
	case !canReach(p.v, self, m):
		return 0
	case m == p.quarry:
		return 1 << 20
	case m.Has(rules.Engaged) && A[16] == 1:
		return 500 + killOdds(self, m)
	case A[6] == 1 && (pressed || self.Within(p.quarry, self.ChargeReach())) && m.Within(p.quarry, 3*table.Inch),
		A[6] == 2 && !p.self.Is(rules.Chit),
		A[6] == 3 && pressed:
		return killOdds(self, m)
	}
	return 0
}

// stalk moves an assassin or a chit. A chit's move does not depend on what is under it, so decoys cannot be told
// from the real thing.
func (p *plot) stalk() int {
	if A[39] == 1 && p.self.Is(rules.Chit) && p.self.Link == rules.None {
		return 0
	}
	if !p.quarry.OnTable() {
		if p.self.Is(rules.Chit) && p.self.Link == rules.None {
			return 0
		}
		return plotActions.exit.from
	}
	if self := p.v.Unmasked(p.self); A[17] > 0 && shotOdds(p.v, &self, p.quarry) >= A[17] && !p.quarry.Has(rules.Hiding|rules.Engaged) {
		return 0
	}
	i, _ := p.bestOf(plotActions.stalk, func(a rules.Action) int {
		prospect := assassination.ProspectAt(p.v, a.To, p.quarry)
		score := -A[7]*prospect.Guards + A[8]*min(tenths(prospect.Nearest), 90)/10 - A[9]*max(0, tenths(a.To.To(p.quarry.At))-110)/10
		if prospect.Seen {
			score += A[10]
		}
		return score
	})
	return i
}

func (p *plot) defend() int {
	v, self := p.v, p.self
	if p.quarry == nil {
		p.suspect = assassination.Threatened(v)
	}
	switch v.Decision.Question {
	case rules.AskDeploy:
		if A[20] == 1 {
			if i, ok := p.bestOf(plotActions.cover, func(a rules.Action) int {
				if A[38] == 1 && v.Table.At(a.To)&table.BlocksSight == 0 {
					return never
				}
				return 0
			}); ok {
				return i
			}
		}
		return 0
	case rules.AskMove:
		return p.guard()
	case rules.AskIntercept:
		return bestTarget(v, p.menu, func(m *rules.Model) int {
			if A[36] > 0 && m == p.suspect {
				return 0
			}
			return max(1, 1000+A[37]*m.MeleeOdds(self)-killOdds(self, m))
		})
	case rules.AskShoot:
		return bestTarget(v, p.menu, func(m *rules.Model) int { return shotOdds(v, self, m) })
	case rules.AskCharge:
		return bestTarget(v, p.menu, func(m *rules.Model) int {
			if A[36] > 0 && self == p.suspect || !canReach(v, self, m) || A[21] == 1 && len(self.Missiles) > 0 && m.Status == rules.Standing && !m.Has(rules.Engaged) {
				return 0
			}
			s := 1 + killOdds(self, m)
			if m.Has(rules.Engaged) {
				s += A[22]
			}
			return s
		})
	}
	return bestTarget(v, p.menu, func(m *rules.Model) int { return 1 + killOdds(self, m) })
}

// guard moves a defender.
func (p *plot) guard() int {
	v, self := p.v, p.self
	foe := nearestFoe(v, self)
	if self.Status != rules.Standing {
		if foe != nil && A[33] == 0 {
			return plotActions.retreat.from
		}
		return 0
	}
	if self == p.suspect && foe != nil && A[36] > 1 {
		if A[36] == 2 {
			return plotActions.retreat.from
		}
		return plotActions.closeRanks.from
	}
	if self == p.suspect && A[36] > 0 {
		return 0
	}
	shooter := len(self.Missiles) > 0 && self.Missiles[0].Range > 12*table.Inch
	if shooter && foe != nil && shotOdds(v, self, foe) > 0 {
		return 0
	}
	if foe != nil && (foe.Has(rules.Engaged) && A[34] == 0 || p.quarry != nil || tenths(self.Gap(foe)) < A[25]) {
		return plotActions.approach.from
	}
	chits := v.Models[len(v.Models)-assassination.Chits:]
	advanced, hidden, scouts := 0, 0, 0
	var sum table.Point
	for i := range v.Models {
		switch m := &v.Models[i]; {
		case m.Is(rules.Chit):
			if m.OnTable() && v.Table.Bounds().Grow(-3*table.Inch).Holds(m.At) {
				advanced++
				sum = sum.Add(m.At)
			}
		case m.Seat == assassination.Attacker && m.Status == rules.Reserve:
			hidden++
		case m.Has(rules.Moved):
			scouts++
		}
	}
	_ = sum
	sheltered := A[30] == 0 && v.Table.At(self.At)&table.Cover != 0 && A[23] > 0 && (A[38] == 0 || v.Table.At(self.At)&table.BlocksSight != 0)
	if !shooter && !sheltered && (hidden*100 >= A[31]*advanced && scouts < A[35] || scouts < A[32]) {
		if i, ok := p.bestOf(plotActions.investigate, func(a rules.Action) int {
			chit := &chits[slices.IndexFunc(chits, func(m rules.Model) bool { return m.OnTable() && m.At == a.To })]
			gap := tenths(self.Gap(chit))
			if gap > tenths(self.ChargeReach())+A[26] || !slices.ContainsFunc(v.Clues, func(c rules.Clue) bool { return c.Chits>>chit.ID&1 != 0 }) {
				return never
			}
			w := assassination.WatchOn(v, chit)
			if w.Need <= 3 || w.Shooters < A[27] {
				return never
			}
			return A[28]*w.Shooters - gap
		}); ok {
			return i
		}
	}
	if ranks := p.menu[plotActions.closeRanks.from]; !self.At.Within(ranks.To, table.Inches(A[29])) && !(shooter && A[24] == 0) {
		return plotActions.closeRanks.from
	}
	if p.menu[plotActions.hide.from].Kind != 0 && (A[23] == 1 && foe == nil || A[23] == 2) {
		return plotActions.hide.from
	}
	return 0
}

func init() {
	A[0], A[2], A[4], A[5], A[7], A[8], A[9], A[10] = 60, 100, 100, 9, 10, 5, 10, 50
	A[32], A[13], A[12], A[36], A[37] = 9, 8, 1, 1, 1
	A[25], A[26], A[27], A[28], A[29] = 0, 20, 1, 10, 3
}
