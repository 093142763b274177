package assassin

import (
	"github.com/skirmish/skirmish/env/scenario/internal/tactics"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// defend keeps the sentries close to the General, the General away from knives, and everyone else on the attackers.
func (n *night) defend(luck uint64) int {
	v, self := n.v, n.self
	switch v.Decision.Question {
	case assassin.AskSentry:
		// Sentries keep their armour and their wits, so the best fighter is worth most there.
		return tactics.BestTarget(v, n.menu, func(t *rules.Model) int { return 1 + tactics.Blows(v, t, n.assassin) })
	case rules.AskDeploy:
		return n.post(luck)
	case assassin.AskPatrol:
		return n.patrol()
	case rules.AskCharge:
		return tactics.BestTarget(v, n.menu, n.guardCharge)
	case rules.AskShoot:
		return tactics.BestTarget(v, n.menu, func(t *rules.Model) int { return n.menace(t) * tactics.ShotOdds(v, self, t) })
	case rules.AskFight:
		return tactics.BestTarget(v, n.menu, func(t *rules.Model) int { return n.menace(t) * (1 + tactics.KillOdds(v, self, t)) })
	case rules.AskCast, rules.AskAim:
		return tactics.Cast(v, n.menu, func(t *rules.Model) int { return 100 * n.menace(t) })
	case rules.AskIntercept:
		if v.Decision.Subject != n.general.ID {
			return 0
		}
		return tactics.BestTarget(v, n.menu, func(t *rules.Model) int {
			if t == n.general {
				return 0
			}
			return 1 + tactics.Blows(v, t, self)
		})
	}
	if self == n.general {
		return n.shelterGeneral()
	}
	return n.muster()
}

// menace weighs an attacker.
func (n *night) menace(t *rules.Model) int {
	weight := 1
	if t == n.assassin {
		weight = 6
	}
	if tactics.Fights(n.general, t) {
		weight *= 2
	}
	return weight
}

func (n *night) guardCharge(t *rules.Model) int {
	if n.self == n.general && (n.assassin.Status == rules.Standing || t != n.assassin && n.assassin.OnTable()) {
		return 0
	}
	if !warband.CanCharge(n.v, n.self, t) {
		return 0
	}
	return n.menace(t)*100 - tactics.Tenths(t.Gap(n.general))/4
}

// watchScore rates a sentry's place: near the General's tent, and apart from the other sentries.
func (n *night) watchScore(p, tent table.Point) int {
	const beat = 3 * table.Inch
	apart := 8 * table.Inch
	for i := range n.v.Models {
		if m := &n.v.Models[i]; m.Has(assassin.Sentry) && m != n.self {
			apart = min(apart, p.To(m.At))
		}
	}
	return tactics.Tenths(apart) - tactics.Tenths(max(p.To(tent)-beat, beat-p.To(tent)))
}

func (n *night) post(luck uint64) int {
	tent := n.v.Table.Bounds().Centre()
	for _, piece := range n.v.Table.Pieces() {
		if piece.Kind == table.Tent {
			tent = piece.Centre()
			break
		}
	}
	return tactics.Best(n.menu, func(a rules.Action) int {
		luck = luck>>1 | luck<<63
		return 2*n.watchScore(a.To, tent) + int(luck&1)
	})
}

func (n *night) patrol() int {
	var room warband.Obstacles
	w := tactics.NewWalker(n.v, &room)
	return tactics.Best(n.menu, func(a rules.Action) int { return n.watchScore(w.End(a), n.general.At) })
}

// shelterGeneral keeps him as far from the attackers as he can, and out of their charge reach or sight.
func (n *night) shelterGeneral() int {
	v, self := n.v, n.self
	var room warband.Obstacles
	w, dangers := tactics.NewWalker(v, &room), tactics.DangersTo(v, self)
	return tactics.Best(n.menu, func(a rules.Action) int {
		end := w.End(a)
		score := -dangers.At(end)
		if a.Kind == rules.Hide && n.couldHide(end) {
			score = 50
		}
		nearest := 16 * table.Inch
		for i := range v.Models {
			if o := &v.Models[i]; self.Opposes(o) {
				nearest = min(nearest, end.To(o.At))
			}
		}
		return score + tactics.Tenths(nearest)*3
	})
}

func (n *night) couldHide(p table.Point) bool {
	there := table.Base{At: p, Radius: n.self.Radius}
	for i := range n.v.Models {
		if o := &n.v.Models[i]; n.self.Opposes(o) && o.Status == rules.Standing &&
			(there.Gap(o.Base()) <= table.Inches(o.Stats().I) || n.v.Table.Sees(o.At, p) && !n.v.Table.Covered(o.At, there)) {
			return false
		}
	}
	return n.v.Table.Beside(there, rules.HidingGap, table.Cover)
}

// muster closes round the General while he is free and hunted, and otherwise goes after the attackers.
func (n *night) muster() int {
	v, self := n.v, n.self
	prey := n.assassin
	if !prey.OnTable() {
		if prey = tactics.NearestFoe(v, self); prey == nil {
			return 0
		}
	}
	if len(self.Missiles) > 0 && !prey.Has(rules.Engaged|rules.Hiding) && tactics.ShotOdds(v, self, prey) > 0 {
		return 0
	}
	if n.generalLives() && !n.general.Has(rules.Engaged) && !n.assassin.Has(rules.Engaged) {
		return tactics.HeadFor(v, n.menu, n.general.At.Toward(prey.At, 2*table.Inch), true)
	}
	return tactics.HeadFor(v, n.menu, prey.At, true)
}
