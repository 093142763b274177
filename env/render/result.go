package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/plain"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// tally follows the score through an account.
type tally struct {
	scenario *env.Scenario
	// scores gives the view's score after so many events.
	scores func(seen int) [rules.MaxSeats]int16
	// told is the score's parts as the last sentence began.
	told, now []rules.ScorePart
}

// change says how the score has changed since the last sentence began, if it has.
func (t *tally) change(v *rules.View, seen int, sides []string) string {
	v.Score = t.scores(seen)
	if t.now = t.scenario.Briefing(v).Score; len(t.now) == 0 {
		t.now = []rules.ScorePart{{Points: v.Score}}
	}
	var changes []string
	for seat, side := range sides {
		total, net := 0, 0
		var causes []string
		for i, part := range t.now {
			gain := int(part.Points[seat])
			if total += gain; i < len(t.told) {
				gain -= int(t.told[i].Points[seat])
			}
			if net += gain; gain != 0 {
				causes = append(causes, strings.TrimSuffix(fmt.Sprintf("%+d for %s", gain, plain.Text(part.Name)), " for "))
			}
		}
		if net != 0 {
			changes = append(changes, fmt.Sprintf("%s %s, making %d", side, List(causes), total))
		}
	}
	if len(changes) == 0 {
		return ""
	}
	return "Score: " + strings.Join(changes, "; ") + "."
}

func (a *account) conclude(text *strings.Builder, g *replay.Game) {
	o := g.Outcome
	if o == nil {
		text.WriteString("The game is not over.\n")
		return
	}
	returns := make([]string, len(g.Seats))
	for i, seat := range g.Seats {
		returns[i] = fmt.Sprintf("%s %+.2f", a.sides[i], o.Returns[seat])
	}
	fmt.Fprintf(text, "Result: %s, in turn %d (%s)\n", Verdict(o, g.Seats, a.sides), o.Turns, strings.Join(returns, ", "))
	for _, d := range Aftermath(g, a.view.Models, a.sides) {
		if len(d.Lines) > 1 {
			fmt.Fprintf(text, "  %s:\n    %s\n", d.Title, strings.Join(d.Lines, "\n    "))
		} else {
			fmt.Fprintf(text, "  %s: %s\n", d.Title, d.Lines[0])
		}
	}
}

// Detail words one of an outcome's details, in one line or more.
type Detail struct {
	Title string   `json:"title"`
	Lines []string `json:"lines"`
}

// Aftermath words the details of a finished game's outcome, with the names of its models and sides.
func Aftermath(g *replay.Game, models []rules.Model, sides []string) (all []Detail) {
	// Going through JSON makes a game read the same before it is saved as after it is loaded.
	details := g.Outcome.Details
	if data, err := json.Marshal(details); err == nil {
		details = nil
		_ = json.Unmarshal(data, &details) // it was a map
	}
	d := detailer{models, g.Seats, sides}
	for _, key := range slices.Sorted(maps.Keys(details)) {
		items, _ := details[key].([]any)
		if !slices.ContainsFunc(items, fillsALine) {
			items = []any{details[key]}
		}
		detail := Detail{Title: spaced(key)}
		for _, item := range items {
			detail.Lines = append(detail.Lines, d.words(key, item, false))
		}
		all = append(all, detail)
	}
	return all
}

// fillsALine reports whether a list's item is a map or a phrase, whose own commas would be confused with the list's.
func fillsALine(item any) bool {
	_, isMap := item.(map[string]any)
	text, _ := item.(string)
	return isMap || strings.Contains(text, " ")
}

type detailer struct {
	models       []rules.Model
	seats, sides []string
}

// words takes a number for a model's ID if its key is "model" or ends in "models".
func (d detailer) words(key string, value any, nested bool) string {
	var parts []string
	switch value := value.(type) {
	case nil:
	case bool:
		return map[bool]string{true: "yes", false: "no"}[value]
	case string:
		return d.word(value)
	case float64:
		if (key == "model" || strings.HasSuffix(key, "models")) && value >= 0 && value < float64(len(d.models)) {
			return nameOf(d.models, rules.ID(value))
		}
		return fmt.Sprint(value)
	case []any:
		for _, item := range value {
			parts = append(parts, d.words(key, item, true))
		}
	case map[string]any:
		model, named := value["model"]
		if named {
			parts = append(parts, d.words("model", model, true))
		}
		for _, field := range slices.Sorted(maps.Keys(value)) {
			if !named || field != "model" && field != "name" && field != "seat" {
				parts = append(parts, d.word(field)+" "+d.words(key, value[field], true))
			}
		}
	default:
		return plain.Text(fmt.Sprint(value))
	}
	switch {
	case len(parts) == 0:
		return "none"
	case nested:
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return strings.Join(parts, ", ")
}

func (d detailer) word(text string) string {
	if seat := slices.Index(d.seats, text); seat >= 0 {
		return d.sides[seat]
	}
	return spaced(text)
}
