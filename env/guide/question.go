package guide

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// Question is a decision as a frontend should put it to a person.
type Question struct {
	Prompt string `json:"prompt"`
	// Offers has one for each of the view's options, in the same order.
	Offers []Offer `json:"offers"`
	// Only is set if there is just one real answer, since every other fails. Play it without asking. A pause that
	// other seats can see may still be needed, to keep a secret.
	Only *replay.Action `json:"only,omitempty"`
	// Series is the same for like questions: those that one seat is asked about one thing in one phase. To settle
	// them all, go on answering while it stays the same, with [Repeat] or an agent's choice.
	Series string `json:"series"`
}

// Offer words an option.
type Offer struct {
	// Words suit a button, as "charge Archer #7" and `move up to 4"` do.
	Words string `json:"words"`
	// Fails says why the option would come to nothing, in a clause. Show it as ruled out.
	Fails string `json:"fails,omitempty"`
	// Facts are those of its preview. An option that needs a destination has none: [Foresee] each spot.
	Facts []string `json:"facts"`
	// Spots are destinations with which an order to hide would succeed, about an inch apart and nearest first. Others may too.
	Spots []replay.Point `json:"spots,omitempty"`
}

// QuestionOf puts a decision in words.
func QuestionOf(d *env.Decision) Question {
	v := d.View()
	q := Question{Prompt: render.Prompt(v), Series: fmt.Sprint(v.Turn, " ", v.Active, " ", v.Phase, " ", d.Seat(), " ", v.Decision.Question)}
	var sound []rules.Option
	for _, o := range v.Decision.Options {
		offer := Offer{Words: render.Label(v, o), Facts: []string{}}
		if a := (rules.Action{Kind: o.Kind, Target: o.Target}); !o.Kind.HasDestination() {
			p := d.Scenario().Preview(v, a)
			_, offer.Facts = render.Explain(v, a, &p)
			offer.Fails = plain.Text(p.Fails)
		} else if o.Kind == rules.Hide {
			if offer.Spots = hidingPlaces(d, o); offer.Spots == nil {
				offer.Fails = "he can find no cover within reach that would hide him"
			}
		}
		if q.Offers = append(q.Offers, offer); offer.Fails == "" || len(v.Decision.Options) == 1 {
			sound = append(sound, o)
		}
	}
	if len(sound) == 1 && !sound[0].Kind.HasDestination() {
		q.Only = new(replay.ActionOf(rules.Action{Kind: sound[0].Kind, Target: sound[0].Target}))
	}
	return q
}

// hidingPlaces tries a grid of spots, and those that an agent could pick.
func hidingPlaces(d *env.Decision, o rules.Option) (spots []replay.Point) {
	v := d.View()
	m, steps := v.Actor(), o.Reach/table.Inch+1
	var found []table.Point
	try := func(to table.Point) {
		p := d.Scenario().Preview(v, rules.Action{Kind: rules.Hide, Target: rules.None, To: to})
		if end, _ := p.End(); p.Hidden && (end.Within(to, table.Inch/2) || found == nil) {
			found = append(found, to)
		}
	}
	for x := -steps; x <= steps; x++ {
		for y := -steps; y <= steps; y++ {
			to := m.At.Add(table.Point{X: x * table.Inch, Y: y * table.Inch})
			if !m.At.Within(to, o.Reach) {
				to = m.At.Toward(to, o.Reach)
			}
			base := table.Base{At: to, Radius: m.Radius}
			if v.Table.Fits(base) && v.Table.Beside(base, rules.HidingGap, table.Cover) && !crowded(found, to) {
				try(to)
			}
		}
	}
	for _, a := range d.Menu() {
		if a.Kind == rules.Hide && found == nil {
			try(a.To)
		}
	}
	slices.SortStableFunc(found, func(a, b table.Point) int { return cmp.Compare(m.At.To(a), m.At.To(b)) })
	for _, at := range found {
		spots = append(spots, replay.PointOf(at))
	}
	return spots
}

func crowded(spots []table.Point, p table.Point) bool {
	return slices.ContainsFunc(spots, func(at table.Point) bool { return at.Within(p, 3*table.Inch/4) })
}

// Repeat gives the actor of a decision the order that another had, so that one order settles a [Question.Series]: the
// same target or destination. One who cannot run or hide there walks, and one who cannot do that either declines. It reports
// false if declining is no option, and the person must be asked.
func Repeat(d *env.Decision, order rules.Action) (rules.Action, bool) {
	v := d.View()
	if order.Kind == rules.Place {
		order.To = v.Decision.Zone.Area.Clamp(order.To)
	}
	tries := []rules.Action{order}
	if order.Kind == rules.Run || order.Kind == rules.Hide {
		tries = append(tries, rules.Action{Kind: rules.Move, Target: rules.None, To: order.To})
	}
	for _, a := range append(tries, rules.Action{Kind: rules.Hold}) {
		if _, err := v.Decision.Allows(a); err == nil && d.Scenario().Preview(v, a).Fails == "" {
			return Tidy(v, a), true
		}
	}
	return rules.Action{}, false
}

// A Refusal is an action that a decision does not allow. It wraps [rules.ErrIllegal].
type Refusal struct {
	// Why is in a player's words, as a clause such as "Archer #7 is out of sight".
	Why string
	err error
}

func (r *Refusal) Error() string { return r.err.Error() + ": " + r.Why }

func (r *Refusal) Unwrap() error { return r.err }

// Check returns a [*Refusal] unless the view's decision allows an action.
func Check(v *rules.View, a rules.Action) error {
	_, err := v.Decision.Allows(a)
	if err == nil {
		return nil
	}
	why, whyNot := "that is not what is being asked", warband.WhyNot
	if len(v.Units) > 0 {
		whyNot = squad.WhyNot
	}
	_, offered := v.Decision.Find(a.Kind)
	switch {
	case offered && a.Kind == rules.Place:
		why = "the spot must be in the marked zone"
	case offered && a.Kind.HasDestination():
		why = "that spot is far off the table"
	case (a.Kind == rules.Charge || a.Kind == rules.Shoot) && (a.Target < 0 || int(a.Target) >= len(v.Models)):
		why = "there is no such model"
	case offered:
		why = "that cannot be chosen"
		fallthrough
	default:
		why = cmp.Or(whyNot(v, a), why)
	}
	return &Refusal{plain.Text(why), err}
}
