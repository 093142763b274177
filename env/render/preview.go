package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Explain puts a legal action in words, by what it would really do, and gives the facts of its preview as clauses. If it
// fails, the first says why.
func Explain(v *rules.View, a rules.Action, p *rules.Preview) (words string, facts []string) {
	if facts = oddsFacts(p, atVehicle(v, a)); p.Fails != "" {
		facts = []string{plain.Text(p.Fails)}
	}
	note := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	for _, text := range p.Notes {
		note(true, plain.Text(text))
	}
	note(p.Hidden, "ends in hiding")
	note(p.InCover, "ends in cover")
	note(len(p.Interceptors) > 0, few(v, p.Interceptors)+" may intercept")
	note(len(p.Targets) > 0, "can then shoot at "+few(v, p.Targets))
	note(len(p.Chargers) > 0, "can be charged by "+few(v, p.Chargers))
	note(len(p.Watchers) > 0, "in line of sight of "+few(v, p.Watchers))
	return doing(v, a, p), facts
}

// doing tells a move by where it ends, and an order that fails by what is left of it.
func doing(v *rules.View, a rules.Action, p *rules.Preview) string {
	end, goes := p.End()
	length, short := p.Length().String(), p.Fails != "" && a.Kind.Own() && a.Target != rules.None
	if p.Estimated {
		length = "up to " + length
	}
	switch {
	case a.Kind == rules.Charge && p.Fails != "":
		return Describe(v, a) + ", and fall short"
	case goes && short:
		return moveWords(rules.Move, length, "to", p.Path[0], end) + ", making for " + nameOf(v.Models, a.Target)
	case !goes || !a.Kind.HasDestination():
		return Describe(v, a)
	case a.Kind == rules.Place && p.Estimated:
		return "place near " + spot(end)
	case a.Kind == rules.Place:
		return "place at " + spot(end)
	case a.Kind == rules.Hide && !p.Hidden, a.Kind == rules.Run && v.Decision.Question == rules.AskShoot:
		return moveWords(rules.Move, length, "to", p.Path[0], end)
	}
	return moveWords(a.Kind, length, "to", p.Path[0], end)
}

// few names up to three models, and counts any more.
func few(v *rules.View, ids []rules.ID) string {
	const most = 3
	if len(ids) > most {
		return fmt.Sprintf("%s and %d others", nameOf(v.Models, ids[0]), len(ids)-1)
	}
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = nameOf(v.Models, id)
	}
	return List(names)
}

func atVehicle(v *rules.View, a rules.Action) bool {
	return (a.Kind == rules.Shoot || a.Kind == rules.Charge) && a.Target >= 0 && int(a.Target) < len(v.Models) && v.Models[a.Target].Is(rules.Vehicle)
}

func oddsFacts(p *rules.Preview, atVehicle bool) []string {
	o, facts, about := &p.Odds, []string{}, ""
	if p.Estimated {
		about = "about "
	}
	if o.Arrives != nil {
		facts = append(facts, about+percent(*o.Arrives)+" to arrive")
	}
	dealt, taken, amount := "chances against the enemy: ", "his own risk from that enemy: ", percent
	if o.Casts != nil {
		facts = append(facts, percent(*o.Casts)+" to cast")
		dealt, taken, amount = "enemies to expect: ", "friends to expect: ", func(n float64) string { return fmt.Sprintf("%.2f", n) }
	}
	if o.Dealt != nil {
		facts = append(facts, dealt+harmWords(o.Dealt, amount))
	}
	if o.Taken != nil {
		facts = append(facts, taken+harmWords(o.Taken, amount))
	}
	const least = 0.05 // which would round to none
	switch {
	case o.WoundsDealt == nil:
	case *o.WoundsDealt < least:
		facts = append(facts, "is unlikely to do any harm")
	case atVehicle:
		facts = append(facts, fmt.Sprintf("deals about %.1f wounds, counting a wreck as one", *o.WoundsDealt))
	default:
		facts = append(facts, fmt.Sprintf("deals about %.1f wounds", *o.WoundsDealt))
	}
	if o.WoundsTaken != nil && *o.WoundsTaken >= least {
		facts = append(facts, fmt.Sprintf("takes about %.1f wounds in return", *o.WoundsTaken))
	}
	return facts
}

func harmWords(h *rules.Harm, amount func(float64) string) string {
	var parts []string
	names := [...]string{"out of action", "stunned", "knocked down", "wounded", "hindered"}
	for i, chance := range [...]float64{h.OutOfAction, h.Stunned, h.KnockedDown, h.Wounded, h.Hindered} {
		if chance > 0 {
			parts = append(parts, amount(chance)+" "+names[i])
		}
	}
	return strings.Join(parts, ", ")
}

// percent never rounds a chance to a certainty.
func percent(chance float64) string {
	n := math.Round(100 * chance)
	if chance > 0 && chance < 1 {
		n = min(max(n, 1), 99)
	}
	return fmt.Sprintf("%.0f%%", n)
}

// Reasons gives the facts of a legal action that bear on choosing it, as clauses: those of [Explain], and how it leaves
// the actor. Stay is the preview of holding, if that is an option.
func Reasons(v *rules.View, a rules.Action, p, stay *rules.Preview) []string {
	_, facts := Explain(v, a, p)
	o, _ := v.Decision.Allows(a)
	end, goes := p.End()
	switch actor := v.Actor(); {
	case a.Kind == rules.Choose && o.On == rules.OnModel && o.Target != rules.None && !v.Models[o.Target].Is(rules.Token):
		return append(facts, "he has "+cardWords(v.Models[o.Target].Card))
	case goes && (a.Kind.HasDestination() || p.Fails != "") && p.Length() > table.Touch:
		facts = slices.Insert(facts, min(len(p.Fails), 1), changes(v, p, stay)...)
	case goes && a.Kind.HasDestination():
		facts = append(facts, nearness(v, "ends", end)...)
	case a.Kind == rules.Hold && actor != nil && actor.OnTable() && len(facts) == 0:
		end, facts = actor.At, nearness(v, "stays", actor.At)
	default:
		return facts
	}
	if len(facts) == 0 {
		return []string{fmt.Sprintf("ends %v from the middle of the table", v.Table.Bounds().Centre().To(end))}
	}
	return facts
}

func nearness(v *rules.View, verb string, p table.Point) []string {
	if name, at, ok := landmark(v, p); ok {
		return []string{fmt.Sprintf("%s %v from %s", verb, at.To(p), name)}
	}
	return nil
}

// changes says how a move differs from staying.
func changes(v *rules.View, move, stay *rules.Preview) (facts []string) {
	gone := func(before, after []rules.ID) []rules.ID {
		return slices.DeleteFunc(slices.Clone(before), func(id rules.ID) bool { return slices.Contains(after, id) })
	}
	if ids := gone(stay.Chargers, move.Chargers); len(ids) > 0 {
		facts = append(facts, "avoids a charge by "+few(v, ids))
	}
	if ids := gone(stay.Watchers, move.Watchers); len(ids) > 0 {
		facts = append(facts, "gets out of sight of "+few(v, ids))
	}
	from, to := move.Path[0], move.Path[len(move.Path)-1]
	if name, at, ok := landmark(v, to); ok && at.To(to) < at.To(from) {
		return append(facts, fmt.Sprintf("closes on %s, from %v to %v", name, at.To(from), at.To(to)))
	}
	return append(facts, nearness(v, "ends", to)...)
}

// landmark returns the nearest to p of the zones, and of the models that are not the deciding seat's.
func landmark(v *rules.View, p table.Point) (name string, at table.Point, ok bool) {
	for i := range v.Models {
		m := &v.Models[i]
		if (m.OnTable() || m.Status == rules.Fallen) && m.Seat != v.Decision.Seat && m.ID != v.Decision.Actor && m.Holder == rules.None && (!ok || m.At.To(p) < at.To(p)) {
			name, at, ok = nameOf(v.Models, m.ID), m.At, true
		}
	}
	for _, m := range v.Markers {
		if v.Vocabulary.Look(m.Kind).Shape == rules.Circle && (!ok || m.At.To(p) < at.To(p)) {
			name, at, ok = "the "+spaced(string(m.Kind)), m.At, true
		}
	}
	return name, at, ok
}
