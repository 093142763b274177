package assassination

import (
	"slices"

	"github.com/skirmish/skirmish/env/scenario/internal/tactics"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// defend keeps the warband shoulder to shoulder, so that every charge is intercepted, while scouts run out to turn
// over chits that the shooters can see. Whoever the assassins last went for stays out of the fight.
func (p *plot) defend() int {
	v, self := p.v, p.self
	var ward *rules.Model
	if p.quarry == nil {
		ward = assassination.Threatened(v)
	}
	switch v.Decision.Question {
	case rules.AskDeploy:
		return p.post()
	case rules.AskCast, rules.AskAim:
		return tactics.Cast(v, p.menu, nil)
	case rules.AskMove:
		return p.guard(self == ward)
	}
	return tactics.BestTarget(v, p.menu, func(m *rules.Model) int {
		switch question := v.Decision.Question; {
		case question == rules.AskIntercept && m == ward:
			return 0
		case question == rules.AskIntercept:
			return 1 + warband.OneWound + tactics.Blows(v, m, self) - tactics.KillOdds(v, self, m)
		case question == rules.AskShoot:
			return tactics.ShotOdds(v, self, m)
		case question == rules.AskFight:
			return 1 + tactics.KillOdds(v, self, m)
		case self == ward || shooter(self) && m.Status == rules.Standing && !m.Has(rules.Engaged) || !warband.CanCharge(v, self, m):
			return 0
		case m.Has(rules.Engaged):
			return warband.OneWound/2 + tactics.KillOdds(v, self, m)
		}
		return 1 + tactics.KillOdds(v, self, m)
	})
}

// shooter reports whether a warrior outranges most charges.
func shooter(m *rules.Model) bool { return len(m.Missiles) > 0 && m.Missiles[0].Range > 12*table.Inch }

// scout reports whether a defender can run to a chit that is poised to charge, and has nothing better to do.
func scout(m *rules.Model) bool {
	return m.Seat == assassination.Defender && m.M >= 6 && !m.Is(rules.CannotRun) && !shooter(m)
}

// post closes ranks in the open, where scouts can run. A warband without any does better to hide in a ruin.
func (p *plot) post() int {
	for i := range p.v.Models {
		if scout(&p.v.Models[i]) {
			return 0
		}
	}
	return p.bestOf(p.goals.cover, func(to table.Point) int {
		if p.v.Table.At(to)&table.BlocksSight == 0 {
			return tactics.Never
		}
		return 0
	})
}

func (p *plot) guard(threatened bool) int {
	self := p.self
	foe := tactics.NearestFoe(p.v, self)
	switch {
	case foe != nil && self.Status != rules.Standing:
		return p.goals.retreat
	case threatened, self.Status != rules.Standing, foe != nil && shooter(self) && tactics.ShotOdds(p.v, self, foe) > 0:
		return 0
	case foe != nil && (foe.Has(rules.Engaged) || p.quarry != nil):
		return p.goals.approach
	}
	if scout(self) && p.worthScouting() {
		if choice := p.bestOf(p.goals.investigate, p.lead); choice != 0 {
			return choice
		}
	}
	if !shooter(self) && !self.At.Within(p.menu[p.goals.closeRanks].To, 2*table.Inch) {
		return p.goals.closeRanks
	}
	if foe == nil && p.menu[p.goals.hide].Kind != 0 {
		return p.goals.hide
	}
	return 0
}

// worthScouting holds once half the chits that have come forward must be real. On longer odds a scout risks more
// than he gains, since he may himself be the target.
func (p *plot) worthScouting() bool {
	hidden := 0
	for i := range p.v.Models {
		if p.v.Models[i].Status == rules.Reserve {
			hidden++
		}
	}
	advanced, chits := 0, p.chits()
	for i := range chits {
		if assassination.Advanced(p.v, &chits[i]) {
			advanced++
		}
	}
	return 2*hidden >= advanced
}

// lead scores the chit at a point: it must be near, perhaps real, in a shooter's sights, and not yet seen to.
func (p *plot) lead(at table.Point) int {
	chits := p.chits()
	chit := &chits[slices.IndexFunc(chits, func(m rules.Model) bool { return m.OnTable() && m.At == at })]
	if !p.self.Within(chit, p.self.ChargeReach()+2*table.Inch) ||
		!slices.ContainsFunc(p.v.Clues, func(c rules.Clue) bool { return c.Tokens>>chit.ID&1 != 0 }) {
		return tactics.Never
	}
	if watch := assassination.WatchOn(p.v, chit); watch.Need > 3 && watch.Shooters > 0 {
		return 10*watch.Shooters - tactics.Tenths(p.self.Gap(chit))
	}
	return tactics.Never
}
