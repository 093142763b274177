package render

import (
	"fmt"
	"strings"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

var statusWords = map[rules.Status]string{
	rules.KnockedDown: "is knocked down", rules.Stunned: "is stunned", rules.Asleep: "sleeps", rules.Fallen: "is killed",
	rules.Carried: "is picked up", rules.Reserve: "waits in reserve", rules.Absent: "takes no part",
	rules.OutOfAction: "is out of action", rules.Escaped: "leaves the table", rules.Fled: "flees the field",
	rules.Standing: "stands", rules.Unknown: "is lost from sight",
}

// change words an event that changes a model, which is as it was before.
func (a *account) change(e *rules.Event, m *rules.Model) string {
	switch e.Type {
	case rules.Placed:
		switch {
		case e.Status == m.Status && e.At == m.At:
			return "" // it is being shown to a seat that had not seen it
		case e.Status == rules.Fallen:
			return "lies dead at " + spot(e.At)
		case e.Status == rules.Standing && m.Status == rules.Asleep:
			return "wakes, and stands at " + spot(e.At)
		case e.Status == rules.Standing && m.OnTable():
			return "is shifted to " + spot(e.At)
		case e.Status == rules.Standing:
			return "is placed at " + spot(e.At)
		case e.Status < rules.Fallen:
			return statusWords[e.Status] + " at " + spot(e.At)
		}
		return statusWords[e.Status]
	case rules.Went:
		return fmt.Sprintf("moves %v to %s", length(e.Path), spot(e.Path[len(e.Path)-1]))
	case rules.Faced:
		return "faces " + compass(e.Facing)
	case rules.Became:
		switch {
		case m.Status == rules.Stunned && e.Status == rules.KnockedDown:
			return "comes round"
		case m.Status == rules.OutOfAction && e.Status == rules.Fallen:
			return "lies dead"
		case m.OnTable() && e.Status == rules.Absent:
			return "is taken off"
		}
		return statusWords[e.Status]
	case rules.Wounded:
		if e.Wounds > 0 && e.Wounds != int(m.Wounds) {
			return fmt.Sprintf("has %d of %d wounds left", e.Wounds, m.W)
		}
	case rules.Changed:
		return a.conditionChanges(m.Conditions, e.Conditions)
	case rules.Linked:
		return a.link(m, e.Target)
	}
	return ""
}

func length(path []table.Point) (total table.Dist) {
	for i := 1; i < len(path); i++ {
		total += path[i-1].To(path[i])
	}
	return total
}

var conditionWords = map[rules.Condition]rules.ConditionWords{
	rules.Hiding:      {Gained: "hides", Lost: "is no longer hidden"},
	rules.Fleeing:     {Gained: "flees", Lost: "rallies"},
	rules.Dazed:       {Gained: "is dazed", Lost: "is no longer dazed"},
	rules.Immobilised: {Gained: "can no longer move"},
}

func (a *account) conditionChanges(before, after rules.Condition) string {
	var phrases []string
	for changed := before ^ after; changed != 0; changed &= changed - 1 {
		c := changed & -changed
		words := append(a.view.Vocabulary.Own(c), conditionWords[c])[0]
		phrase := words.Gained
		if after&c == 0 {
			phrase = words.Lost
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
		return "stands for " + a.name(to)
	case tie != &m.Holder || to == m.Holder:
		return ""
	case to == rules.None:
		return "is let go"
	case a.concerns(m.ID) && a.concerns(to):
		return "" // the sentence has said so
	}
	return "is taken by " + a.name(to)
}
