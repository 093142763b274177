package render

import (
	"fmt"
	"strings"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

var statusWords = map[rules.Status]string{
	rules.KnockedDown: "is knocked down", rules.Stunned: "is stunned", rules.Asleep: "sleeps", rules.Fallen: "is killed",
	rules.Carried: "is picked up", rules.Reserve: "waits in reserve", rules.Absent: "stays away",
	rules.OutOfAction: "is out of action", rules.Escaped: "leaves the table", rules.Fled: "flees the field",
	rules.Standing: "stands up", rules.Unknown: "is lost from sight",
}

// change tells an event that changes a model, which is as it was before.
func (a *account) change(e *rules.Event, m *rules.Model) {
	var phrase string
	switch e.Type {
	case rules.Placed, rules.Went:
		if a.marches(e, m) {
			return
		}
		phrase = a.arrival(e, m)
	case rules.Faced:
		if phrase = "turns to face " + compass(e.Facing); a.amend(m, heads+compass(e.Facing), phrase) {
			return
		}
	case rules.Became:
		if e.Status == rules.Fallen && a.amend(m, statusWords[rules.OutOfAction], statusWords[rules.Fallen]) {
			return
		}
		phrase = a.becoming(m, e.Status)
	case rules.Wounded:
		if e.Wounds > 0 && e.Wounds != int(m.Wounds) {
			phrase = fmt.Sprintf("is left with %d of %d wounds", e.Wounds, m.W)
		}
	case rules.Changed:
		phrase = a.conditionChanges(m, e.Conditions)
	case rules.Linked:
		phrase = a.link(m, e.Target)
	}
	if phrase != "" {
		a.deed(m.ID, phrase)
	}
}

// amend rewords what has just been said of a model, and reports whether that was said.
func (a *account) amend(m *rules.Model, said, better string) bool {
	if !a.open || a.subject != m.ID {
		return false
	}
	start, ok := strings.CutSuffix(a.last().end().text, said)
	if ok {
		a.last().end().text, a.last().phrase = start+better, ""
	}
	return ok
}

// leastMove is the shortest that is worth telling.
const leastMove = table.Inch / 10

func (a *account) arrival(e *rules.Event, m *rules.Model) string {
	if e.Type == rules.Went {
		if length(e.Path) < leastMove {
			return ""
		}
		return fmt.Sprintf("moves %v to %s", length(e.Path), spot(e.Path[len(e.Path)-1]))
	}
	switch at := " at " + spot(e.At); {
	case e.Status == m.Status && e.At == m.At:
		return "" // it is being shown to a seat that had not seen it
	case e.Status == rules.Fallen && m.Status == rules.Carried:
		return "is dropped" + at
	case e.Status == rules.Fallen:
		return "lies dead" + at
	case e.Status == rules.OutOfAction:
		return "is found to be out of action"
	case e.Status == rules.Standing && m.Status == rules.Asleep:
		return "wakes" + at
	case e.Status == rules.Standing && m.OnTable():
		return "is shifted to " + spot(e.At)
	case e.Status == rules.Standing && e.Turn > 0:
		return "appears" + at
	case e.Status == rules.Standing:
		return "is placed" + at
	case e.Status < rules.Fallen:
		return statusWords[e.Status] + at
	}
	return statusWords[e.Status]
}

func (a *account) becoming(m *rules.Model, status rules.Status) string {
	switch {
	case m.Status == rules.Stunned && status == rules.KnockedDown:
		return "comes round"
	case m.Status == rules.OutOfAction && status == rules.Fallen:
		return "lies dead"
	case m.Status == rules.Carried && status == rules.Escaped:
		return "is carried off"
	case status == rules.Carried && m.Holder != rules.None, status == rules.Absent && (m.Is(rules.Token) && a.concerns(m.ID) || m.Seat == rules.Nobody && !m.OnTable()):
		return "" // it has been said, or was never there
	case m.OnTable() && status == rules.Absent:
		return "is taken off"
	}
	return statusWords[status]
}

// march is the move or placement of a unit that the last sentence tells. Its events are for one model at a time.
type march struct {
	kind     rules.EventType
	unit     rules.ID
	farthest table.Dist
}

// marches tells a model's move or placement as its unit's, and reports whether it has a unit to tell it of.
func (a *account) marches(e *rules.Event, m *rules.Model) bool {
	if m.Unit < 0 || int(m.Unit) >= len(a.view.Units) || a.view.Units[m.Unit].Left < 2 || e.Type == rules.Placed && e.Status != rules.Standing {
		return false
	}
	if a.march.kind != e.Type || a.march.unit != m.Unit {
		if e.Type == rules.Went && length(e.Path) < leastMove {
			return true
		}
		a.sentence(rules.None, rules.None, "")
		a.march = march{kind: e.Type, unit: m.Unit}
	}
	u, sum, n, verb := &a.view.Units[m.Unit], e.At, table.Dist(1), "is placed at"
	if e.Type == rules.Went {
		a.march.farthest = max(a.march.farthest, length(e.Path))
		sum, verb = e.Path[len(e.Path)-1], fmt.Sprintf("moves %v to", a.march.farthest)
	}
	for _, o := range u.Of(a.view.Models) {
		if o.ID != m.ID && o.OnTable() {
			sum, n = sum.Add(o.At), n+1
		}
	}
	a.last().end().text = fmt.Sprintf("The unit of %s %s %s", a.name(u.Lead), verb, spot(table.Point{X: sum.X / n, Y: sum.Y / n}))
	return true
}

func length(path []table.Point) table.Dist { return (&rules.Preview{Path: path}).Length() }

var conditionWords = map[rules.Condition]rules.ConditionWords{
	rules.Hiding:      {Gained: "hides", Lost: "comes out of hiding"},
	rules.Fleeing:     {Gained: "flees", Lost: "rallies"},
	rules.Dazed:       {Gained: "is dazed", Lost: "is no longer dazed"},
	rules.Immobilised: {Gained: "can no longer move"},
}

func (a *account) conditionChanges(m *rules.Model, after rules.Condition) string {
	changed := m.Conditions ^ after
	if len(a.view.Units) > 0 { // the unit's own events tell these
		changed &^= rules.Fleeing | rules.Immobilised
	}
	if a.open && a.object == m.ID { // he is found, or attacked
		changed &^= m.Conditions & rules.Hiding
	}
	if m.Status >= rules.OutOfAction { // he has no more use for any
		return ""
	}
	var phrases []string
	for ; changed != 0; changed &= changed - 1 {
		c := changed & -changed
		words := append(a.view.Vocabulary.Own(c), conditionWords[c])[0]
		phrase := words.Gained
		if after&c == 0 {
			phrase = words.Lost
		} else if a.announced[m.ID]&c != 0 {
			continue
		} else if words.Lost == "" {
			a.announced[m.ID] |= c
		}
		if phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return strings.Join(phrases, " and ")
}

func (a *account) link(m *rules.Model, to rules.ID) string {
	switch tie := m.Tie(); {
	case tie == &m.Hides && m.OnTable() && to != rules.None:
		return "hides " + a.name(to)
	case tie != &m.Holder || to == m.Holder:
	case to == rules.None && m.Status != rules.Carried && !a.concerns(m.ID):
		return "is let go"
	case to != rules.None && m.Status == rules.Fallen:
		a.sentence(to, m.ID, a.name(to)+" picks up "+a.name(m.ID))
	case to == rules.None || a.concerns(m.ID) && a.concerns(to):
		// Another event says so.
	default:
		return "passes to " + a.name(to)
	}
	return ""
}
