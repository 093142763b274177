package configs

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func differ(want, got raid) string {
	return cmp.Diff(want, got, cmp.AllowUnexported(raid{}), cmpopts.EquateEmpty())
}

func TestMarshalledConfigIsCommentedAndLoadsBack(t *testing.T) {
	useFixtures(t)
	_, want := mustLoad(t, cleanFile)
	wantTraining := trainer{Steps: 5, Rate: 0.0003, Time: 90 * time.Second}
	text, err := Marshal("raid", want, &wantTraining)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range []string{
		"# Turns before the game ends. From 1 to 99.\nturn_limit: 16\n",
		"- {type: captain, save: 4, gear: [sword], at: [12, 6.5]}\n",
		"night: false\n", "first: null\n", "# One of north, south.\nwind: null\n", "rate: 0.0003\n",
	} {
		if !strings.Contains(string(text), part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
	doc, got := mustLoad(t, string(text))
	if diff := differ(want, got); diff != "" {
		t.Error(diff)
	}
	var training trainer
	if err := doc.DecodeTraining(&training); err != nil || training != wantTraining {
		t.Errorf("training = %+v, %v, want %+v", training, err, wantTraining)
	}
}

func TestMapSurvivesJSON(t *testing.T) {
	useFixtures(t)
	_, want := mustLoad(t, cleanFile)
	text, err := json.Marshal(Map(&want))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(text), `"at":[12,6.5]`) {
		t.Errorf("distances are not plain numbers in %s", text)
	}
	var overrides map[string]any
	if err := json.Unmarshal(text, &overrides); err != nil {
		t.Fatal(err)
	}
	doc, _ := mustLoad(t, "scenario: raid")
	if doc, err = doc.WithMap("config", overrides); err != nil {
		t.Fatal(err)
	}
	var got raid
	if err := doc.Decode(&got); err != nil {
		t.Fatal(err)
	}
	if diff := differ(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTextThatOlderReadersWouldMisreadIsQuoted(t *testing.T) {
	for _, name := range []string{"no", "Yes", "OFF", "y", "1:30", "=", "2001-1-2 3:04:05 -5", "1.", "null"} {
		out, err := Marshal("raid", raid{common: common{Forces: []force{{Name: name}}}}, nil)
		if want := `{name: "` + name + `"}`; err != nil || !strings.Contains(string(out), want) {
			t.Errorf("%v: no %s in\n%s", err, want, out)
		}
	}
}
