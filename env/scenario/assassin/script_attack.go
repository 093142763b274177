package assassin

import (
	"github.com/skirmish/skirmish/env/scenario/internal/tactics"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// attack goes for the General and nobody else, since he is all that counts; after the kill it gets the Assassin out.
func (n *night) attack() int {
	v, self := n.v, n.self
	switch v.Decision.Question {
	case rules.AskDeploy:
		return n.chooseEdge()
	case assassin.AskPatrol:
		return n.mislead()
	case assassin.AskEnter:
		return n.enter()
	case rules.AskCharge:
		return tactics.BestTarget(v, n.menu, n.chargeWorth)
	case rules.AskShoot:
		return tactics.BestTarget(v, n.menu, func(t *rules.Model) int {
			if n.quiet {
				return 0 // a star seldom kills outright, and anything less raises the alarm
			}
			return n.victimWorth(t) * tactics.ShotOdds(v, self, t)
		})
	case rules.AskFight:
		return tactics.BestTarget(v, n.menu, func(t *rules.Model) int { return n.victimWorth(t) * (1 + tactics.KillOdds(v, self, t)) })
	case rules.AskCast, rules.AskAim:
		if n.quiet {
			return 0 // it would raise the alarm
		}
		return tactics.Cast(v, n.menu, func(t *rules.Model) int { return 100 * n.victimWorth(t) })
	case rules.AskIntercept:
		if v.Decision.Subject != n.assassin.ID && !tactics.Fights(&v.Models[v.Decision.Subject], n.general) {
			return 0
		}
		return tactics.BestTarget(v, n.menu, func(t *rules.Model) int {
			if t == n.assassin {
				return 0
			}
			return 1
		})
	}
	switch {
	case n.quiet:
		return n.creep()
	case n.generalLives():
		return n.stalk()
	case self == n.assassin:
		return tactics.Escape(v, n.menu)
	}
	return tactics.HeadFor(v, n.menu, n.assassin.At, true)
}

func (n *night) victimWorth(t *rules.Model) int {
	switch {
	case t == n.general:
		return 100
	case tactics.Fights(n.assassin, t):
		return 3
	}
	return 1
}

// chargeWorth puts the General first, and then whoever is nearest the Assassin. The Assassin himself charges nobody
// while he is unseen, or once the General is dead.
func (n *night) chargeWorth(t *rules.Model) int {
	if n.quiet || n.self == n.assassin && !n.generalLives() || !warband.CanCharge(n.v, n.self, t) {
		return 0
	}
	return n.victimWorth(t)*100 - tactics.Tenths(t.Gap(n.assassin))/4
}

// chooseEdge starts near the General, and far enough from the sentries to run.
func (n *night) chooseEdge() int {
	return tactics.Best(n.menu, func(a rules.Action) int {
		score := -tactics.Tenths(a.To.To(n.general.At))
		nearest := table.Far
		for i := range n.v.Models {
			if m := &n.v.Models[i]; m.Has(assassin.Sentry) {
				nearest = min(nearest, a.To.To(m.At))
			}
		}
		return score + min(tactics.Tenths(nearest), 90)/2
	})
}

// mislead walks a sentry off the table if it can, and else away from the Assassin.
func (n *night) mislead() int {
	area := n.v.Table.Bounds().Grow(-n.self.Radius)
	walk, _ := n.v.Decision.Find(rules.Move)
	var room warband.Obstacles
	mover := room.Mover(n.v.Models, n.self, walk.Reach, nil)
	mover.Bars = nil
	return tactics.Best(n.menu, func(a rules.Action) int {
		end := n.self.At
		if a.Kind == rules.Move && a.To != end {
			goal := end.Toward(a.To, walk.Reach)
			route := n.v.Table.Dash(&mover, goal)
			if end = route.End(); route.Cost < walk.Reach && !area.Holds(end.Toward(goal, table.Touch)) {
				return 1 << 20
			}
		}
		return min(tactics.Tenths(end.To(n.assassin.At)), 140)
	})
}

// enter brings a trainee on where he can charge the General, or failing that as near to him as may be.
func (n *night) enter() int {
	target := n.general
	if !n.generalLives() {
		target = n.assassin
	}
	trainee := *n.self
	return tactics.Best(n.menu, func(a rules.Action) int {
		if a.Kind != rules.Place {
			return tactics.Never
		}
		score := -tactics.Tenths(a.To.To(target.At))
		trainee.At, trainee.Status = a.To, rules.Standing
		if target == n.general && target.OnTable() && trainee.Within(target, trainee.ChargeReach()) &&
			n.v.Table.Sees(a.To, target.At) && warband.CanCharge(n.v, &trainee, target) {
			score += 1000
		}
		return score
	})
}

// creep trades the risk of being seen against the turns that it will take to get into the General's tent.
func (n *night) creep() int {
	v, self := n.v, n.self
	tent := v.Table.Pieces()[n.general.Bed].Grow(self.Radius)
	turnsLeft, guards := v.TurnLimit-v.Turn, tactics.DangersTo(v, n.assassin)
	for i, a := range n.menu {
		if a.Kind == assassin.Raid && a.Target == n.general.Bed && (turnsLeft < 6 || guards.At(tent.Rim(self.At)) <= 200) {
			return i
		}
	}
	var room warband.Obstacles
	w := tactics.NewWalker(v, &room)
	// What an inch is worth grows as time runs short.
	urgency := 6 + tactics.Tenths(tent.To(self.At))*6/(10*max(turnsLeft-4, 1))
	return tactics.Best(n.menu, func(a rules.Action) int {
		if !tactics.Moves(a) {
			return tactics.Never
		}
		there := table.Base{At: w.End(a), Radius: self.Radius}
		hides := a.Kind == rules.Hide && v.Table.Beside(there, rules.HidingGap, table.Cover)
		left := tent.To(there.At)
		score := -assassin.Exposure(v, there, hides) - urgency*tactics.Tenths(max(left, self.WalkReach()))/10 - tactics.Tenths(left)/20
		if left <= self.WalkReach() && n.canRaidFrom(there, tent) {
			// In the middle of a side, the General comes out where the trainees can see him.
			door := tent.Rim(there.At)
			score += 60 + v.Turn*20 - guards.At(door)/4 - tactics.Tenths(door.To(n.general.At))*3
		}
		if hides {
			score += 12 // the sentries move before they look
		}
		return score
	})
}

func (n *night) canRaidFrom(b table.Base, tent table.Box) bool {
	mover := table.Mover{Base: b, Reach: n.self.WalkReach()}
	return n.v.Table.Walk(&mover, tent.Rim(b.At)).Arrived
}

// stalk looks for a place from which to charge the General next turn, out of reach of his guards.
func (n *night) stalk() int {
	v, self := n.v, n.self
	if self != n.assassin {
		return tactics.HeadFor(v, n.menu, n.general.At, true)
	}
	prey := n.general.At
	if n.general.Status == rules.Asleep {
		// He will come out on the side away from the alarm.
		tent := v.Table.Pieces()[n.general.Bed].Grow(n.general.Radius)
		prey = tent.Rim(prey.Add(prey.Sub(v.Marker(assassin.Alarm).At)))
	}
	var room warband.Obstacles
	w, dangers := tactics.NewWalker(v, &room), tactics.DangersTo(v, self)
	return tactics.Best(n.menu, func(a rules.Action) int {
		if !tactics.Moves(a) && a.Kind != rules.Hold {
			return tactics.Never
		}
		end := w.End(a)
		gap := end.To(prey) - self.Radius - n.general.Radius
		score := -tactics.Tenths(gap)*8 - dangers.At(end) - n.sleepersNear(end)*10
		if v.Table.Sees(end, prey) {
			score += 30
		}
		return score
	})
}

// sleepersNear counts the troops who could charge p as they wake.
func (n *night) sleepersNear(p table.Point) int {
	count := 0
	for i := range n.v.Models {
		if m := &n.v.Models[i]; m.Status == rules.Asleep && m != n.general && m.At.Within(p, m.WalkReach()+2*table.Inch) {
			count++
		}
	}
	return count
}
