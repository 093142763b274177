package warband

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// Preview returns what a legal action would lead to under the base rules. Unseen is what [Hooks.Unseen] says of the actor.
func Preview(v *rules.View, a rules.Action, unseen bool) rules.Preview {
	o, err := v.Decision.Allows(a)
	if err != nil {
		return rules.Preview{}
	}
	r := rehearse(v, unseen)
	if v.Decision.Question == rules.AskRout {
		r.rout(o.Kind == rules.Rout)
	} else if v.Actor() != nil {
		r.play(r.view.Actor(), o, a.To)
	}
	return r.preview
}

func rehearse(v *rules.View, unseen bool) *rehearsal {
	r := &rehearsal{view: *v, unseen: unseen}
	r.Start(r, 0, v.Seats, v.TurnLimit, nil)
	r.Table, r.Models, r.Active = *v.Table, slices.Clone(v.Models), v.Active
	r.view.Models = r.Models
	return r
}

// A rehearsal is a game made from a view, so that the rules themselves say where an action leads. It rolls no dice.
type rehearsal struct {
	Game
	Plain
	// view shares the game's models.
	view    rules.View
	unseen  bool
	preview rules.Preview
}

func (r *rehearsal) Plan()      {}
func (r *rehearsal) Over() bool { return false }

func (r *rehearsal) Unseen(m *rules.Model) bool { return r.unseen && m.ID == r.view.Decision.Actor }

func (r *rehearsal) play(m *rules.Model, o rules.Option, to table.Point) {
	p, d := &r.preview, &r.view.Decision
	switch o.Kind {
	case rules.Hold:
		r.decline(m)
	case rules.Place:
		r.Deploy(m, to, d.Zone)
		p.Path, p.Estimated = []table.Point{m.At}, r.view.Turn == 0 && m.Is(rules.Infiltrator)
		r.lookRound(m)
	case rules.Move, rules.Run, rules.Hide:
		r.walk(m, o, to)
	case rules.Leave:
		route, _ := r.WayOff(m, o.Reach)
		p.Path = route.Points()
		p.Notef("he is safe, but cannot come back")
	case rules.Charge:
		r.charge(r.unmask(m), &r.Models[o.Target], o)
	case rules.Intercept:
		r.intercept(m, &r.Models[o.Target])
	case rules.Fight:
		r.trade(m, &r.Models[o.Target])
	case rules.Shoot:
		r.shoot(new(r.view.Unmasked(m)), &r.Models[o.Target])
	case rules.Cast:
		spell := SpellOdds(&r.view, o)
		p.Odds = rules.Odds{Casts: new(fraction(spell.Cast)), Dealt: spell.Foes.fractions(), Taken: spell.Friends.fractions()}
	}
}

func (r *rehearsal) walk(m *rules.Model, o rules.Option, to table.Point) {
	p, from, hid := &r.preview, m.At, m.Has(rules.Hiding)
	route := MoveRoute(&r.Table, r.Models, m, o, to)
	p.Path = route.Points()
	r.move(Answer{Actor: m, Option: o, To: to})
	switch {
	case o.Kind == rules.Hide && !m.Has(rules.Hiding):
		p.Fails = r.whyExposed(m)
	case o.Kind != rules.Hide && m.At == from && !from.Within(to, table.Touch):
		p.Fails = "he can get no nearer to that spot"
	case p.Length()+table.Inch < min(o.Reach, from.To(r.Table.Bounds().Clamp(to))):
		p.Notef("slow ground or something in his way cuts the move short")
	}
	if hid && !m.Has(rules.Hiding) {
		p.Notef("he comes out of hiding")
	}
	if o.Kind == rules.Run && len(m.Missiles) > 0 {
		p.Notef("he cannot shoot after running")
	}
	r.lookRound(m)
}

func (r *rehearsal) whyExposed(m *rules.Model) string {
	for i := range r.Models {
		if o := &r.Models[i]; r.Table.Beside(m.Base(), rules.HidingGap, table.Cover) && r.finds(o, m) {
			if o.Within(m, Senses(o)) {
				return "he cannot hide so near to " + r.view.Name(o)
			}
			return "he cannot hide in clear view of " + r.view.Name(o)
		}
	}
	return fmt.Sprintf("he cannot hide there, with no cover within %v", rules.HidingGap)
}

// decline says what comes of doing nothing.
func (r *rehearsal) decline(m *rules.Model) {
	p, d := &r.preview, &r.view.Decision
	switch _, moves := d.Find(rules.Move); {
	case d.Question == rules.AskIntercept:
		target := &r.Models[d.Subject]
		if route := r.chargeRoute(m, target); route.Arrived {
			p.Notef("the charge goes on at %s", r.view.Name(target))
			r.Travel(m, &route)
			m.Conditions |= rules.Charged
			r.Engage(m, target)
			r.trade(target, m)
		} else {
			p.Notef("the charge falls short of %s anyway", r.view.Name(target))
		}
	case d.Question == rules.AskCharge && r.view.Phase == rules.Movement:
		p.Notef("he is still free to move")
		fallthrough
	case moves:
		r.lookRound(m)
	case d.Question == rules.AskShoot || d.Question == rules.AskCast:
		p.Hidden = m.Has(rules.Hiding)
	}
}

func (r *rehearsal) rout(quits bool) {
	left := scan.OnTable().Of(r.Active).Among(r.Models).Len()
	if quits {
		r.preview.Notef("the %d still on the table leave it unharmed", left)
	} else if commander := r.commander(); commander != nil {
		r.preview.Notef("the %d on the table stay if %s passes a Leadership test, and otherwise rout", left, r.view.Name(commander))
	}
}

// unmask turns a token over.
func (r *rehearsal) unmask(m *rules.Model) *rules.Model {
	if m.Hides == rules.None {
		return m
	}
	warrior := &r.Models[m.Hides]
	warrior.At, warrior.Status, m.Status = m.At, rules.Standing, rules.Absent
	return warrior
}

func (r *rehearsal) charge(m, target *rules.Model, o rules.Option) {
	p, route := &r.preview, r.chargeRoute(m, target)
	if r.view.Phase == rules.Shooting { // a spell's charge always arrives, takes no test and is not intercepted
		r.spurred = o
		if route = r.spurRoute(m, target); !route.Arrived {
			r.spurred.Gait = rules.Flying
			route = r.spurRoute(m, target)
		}
		p.Odds.Arrives = new(1.0)
	} else {
		p.Odds.Arrives = new(fraction(ChargeOdds(&r.view, m, target)))
		for i := range r.free().Against(m.Seat).Among(r.Models).All() {
			guard := &r.Models[i]
			if guard == target || guard.Seat == rules.Nobody || guard.Is(rules.Token) || r.unseen {
				continue
			}
			if _, _, ok := r.interception(m, guard, &route); ok {
				p.Interceptors = append(p.Interceptors, guard.ID)
			}
		}
	}
	p.Path = route.Points()
	r.Clear(m, rules.Hiding)
	if r.Travel(m, &route); !route.Arrived {
		p.Fails = fmt.Sprintf("he has no way to %s within %v, and would stop %v short", r.view.Name(target), o.Reach, m.Gap(target))
	}
	if m.Conditions |= rules.FailedCharge; route.Arrived {
		m.Conditions ^= rules.FailedCharge | rules.Charged
		r.Engage(m, target)
		r.trade(m, target)
	}
	r.lookRound(m)
}

// free admits those who are at liberty to charge or intercept.
func (r *rehearsal) free() scan.Filter {
	return scan.Standing().Without(rules.Engaged | rules.Fleeing | rules.Stupefied | rules.Snared)
}

func (r *rehearsal) intercept(charger, guard *rules.Model) {
	route := r.chargeRoute(charger, &r.Models[r.view.Decision.Subject])
	charge, step, _ := r.interception(charger, guard, &route)
	r.preview.Path = step.Points()
	r.Travel(charger, &charge)
	r.Go(guard, &step)
	charger.Conditions |= rules.Charged
	r.Engage(charger, guard)
	r.trade(guard, charger)
}

// trade gives the odds of a round of melee, each way.
func (r *rehearsal) trade(m, foe *rules.Model) {
	odds := &r.preview.Odds
	if odds.Dealt = MeleeOdds(&r.view, m, foe).fractions(); odds.Dealt == nil {
		r.preview.Notef("%s cannot harm %s", r.view.Name(m), r.view.Name(foe))
	}
	if foe.Status == rules.Standing {
		odds.Taken = MeleeOdds(&r.view, foe, m).fractions()
	}
}

func (r *rehearsal) shoot(m, target *rules.Model) {
	p := &r.preview
	p.Odds.Dealt = ShotOdds(&r.view, m, target).fractions()
	if shot, ok := Aim(&r.Table, m, target); ok && shot.Need > 0 {
		p.Notef("hits on %d+ with %s, at %v", shot.Need, shot.Weapon.Name, m.Gap(target))
		if p.Odds.Dealt == nil && !target.Has(rules.Engaged) {
			p.Fails = fmt.Sprintf("his %s cannot harm %s", shot.Weapon.Name, r.view.Name(target))
		}
	}
	if p.Estimated = target.Has(rules.Engaged); p.Estimated {
		p.Notef("a hit may strike anyone in that melee")
	}
}

// lookRound notes how the actor stands to its enemies. Neutral models neither choose to charge nor keep watch.
func (r *rehearsal) lookRound(m *rules.Model) {
	p := &r.preview
	if !m.OnTable() || m.Seat != r.view.Decision.Seat {
		return
	}
	p.Hidden, p.InCover = m.Has(rules.Hiding), r.Table.At(m.At)&table.Cover != 0
	free := r.free().Among(r.Models)
	for i := range scan.Standing().Against(m.Seat).Among(r.Models).All() {
		if o := &r.Models[i]; o.Seat != rules.Nobody && !o.Is(rules.Token) && !p.Hidden && r.Table.Sees(o.At, m.At) {
			p.Watchers = append(p.Watchers, o.ID)
		}
	}
	for i := range free.All() {
		o := &r.Models[i]
		if o.Seat == rules.Nobody || o.Is(rules.Token) || !o.Opposes(m) || p.Hidden || !o.Within(m, o.ChargeReach()) {
			continue
		}
		if (o.Within(m, senseRange) || slices.Contains(p.Watchers, o.ID)) && CanCharge(&r.view, o, m) {
			p.Chargers = append(p.Chargers, o.ID)
		}
	}
	if shooter := r.view.Unmasked(m); r.view.Phase == rules.Movement && MayShoot(&shooter) {
		r.OfferShots(&shooter)
		for _, o := range r.Decision.Options {
			if o.Kind == rules.Shoot {
				p.Targets = append(p.Targets, o.Target)
			}
		}
	}
}

// InitiativeOdds returns the chance, out of [Certain], that a warrior passes an Initiative test.
func InitiativeOdds(m *rules.Model) int { return passesInitiative(m).rounded() }

func fraction(n int) float64 { return float64(n) / Certain }

// fractions is nil for odds of nothing.
func (o Odds) fractions() *rules.Harm {
	if o == (Odds{}) {
		return nil
	}
	return &rules.Harm{
		Wounded: fraction(o.Wounded), KnockedDown: fraction(o.KnockedDown), Stunned: fraction(o.Stunned),
		OutOfAction: fraction(o.OutOfAction), Hindered: fraction(o.Hindered),
	}
}
