package replay_test

import (
	"encoding/json"
	"testing"

	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAVocabularyIsWrittenInInchesWithItsDefaultsFilledIn(t *testing.T) {
	own := &rules.Vocabulary{
		Title: "Well", Ground: rules.Field, Quarters: true,
		Questions:  map[rules.Question]rules.Asking{"wish": {Prompt: "Wish?", Decline: "pass by"}},
		Conditions: []rules.ConditionWords{{Name: "wet"}, {Name: "lucky", Look: rules.Look{Shape: rules.Halo}}},
		Markers:    map[rules.MarkerKind]rules.Look{"well": {Shape: rules.Circle, Size: 5 * table.Inch / 2}, "coin": {Words: "A coin"}},
		Figures:    map[string]rules.Figure{"frog": rules.Vermin},
		Alerts:     []rules.EventType{"splash"},
	}
	for v, want := range map[*rules.Vocabulary]string{
		nil: `{"ground":"city","quarters":false,"questions":{},"conditions":{},"markers":{},"figures":{},"alerts":[]}`,
		own: `{"title":"Well","ground":"field","quarters":true,"questions":{"wish":{"prompt":"Wish?","decline":"pass by"}},` +
			`"conditions":{"lucky":{"shape":"halo"},"wet":{"shape":"undrawn"}},` +
			`"markers":{"coin":{"shape":"pennant","words":"A coin"},"well":{"shape":"circle","size":2.5}},` +
			`"figures":{"frog":"vermin"},"alerts":["splash"]}`,
	} {
		if got, err := json.Marshal(replay.VocabularyOf(v)); err != nil || string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}
