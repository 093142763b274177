package replay

import (
	"cmp"

	"github.com/skirmish/skirmish/rules"
)

// Vocabulary tells a frontend how to word and draw what a scenario adds to its base game. It is keyed by the names
// that views and events use, and has no nil map or list.
type Vocabulary struct {
	Title  string `json:"title,omitempty"`
	Ground string `json:"ground"`
	// Quarters draws the borders of the table's quarters.
	Quarters   bool              `json:"quarters"`
	Questions  map[string]Asking `json:"questions"`
	Conditions map[string]Look   `json:"conditions"`
	// Markers lacks the kinds that the scenario does not describe, which are pennants.
	Markers map[string]Look `json:"markers"`
	// Figures is keyed by one of a model's traits.
	Figures map[string]string `json:"figures"`
	// Alerts are the types of event to stress.
	Alerts []string `json:"alerts"`
}

// Asking words a question. Decline is what holding means there.
type Asking struct {
	Prompt  string `json:"prompt,omitempty"`
	Decline string `json:"decline,omitempty"`
}

// Look is how a marker or a condition is shown.
type Look struct {
	Shape string  `json:"shape"`
	Size  float64 `json:"size,omitempty"`
	Words string  `json:"words,omitempty"`
}

// VocabularyOf converts a vocabulary, which may be nil.
func VocabularyOf(v *rules.Vocabulary) Vocabulary {
	v = v.OrEmpty()
	out := Vocabulary{
		Title: v.Title, Ground: string(cmp.Or(v.Ground, rules.City)), Quarters: v.Quarters,
		Questions: map[string]Asking{}, Conditions: map[string]Look{}, Markers: map[string]Look{}, Figures: map[string]string{},
		Alerts: convert(v.Alerts, func(t rules.EventType) string { return string(t) }),
	}
	for question, asking := range v.Questions {
		out.Questions[string(question)] = Asking{asking.Prompt, asking.Decline}
	}
	for _, condition := range v.Conditions {
		out.Conditions[condition.Name] = lookOf(condition.Look)
	}
	for kind := range v.Markers {
		out.Markers[string(kind)] = lookOf(v.Look(kind))
	}
	for tag, figure := range v.Figures {
		out.Figures[tag] = string(figure)
	}
	return out
}

func lookOf(l rules.Look) Look {
	return Look{string(cmp.Or(l.Shape, rules.Undrawn)), inches(l.Size), l.Words}
}
