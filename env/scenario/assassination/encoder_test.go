package assassination_test

import (
	"slices"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

func TestEveryWarriorOfTheLargestWarbandsAndEveryChitCanBeChosen(t *testing.T) {
	s, err := env.Load("assassination", "forces=[{warriors: [{type: verminkin, count: 20}]}, {warriors: [{type: champion, count: 20}]}]")
	if err != nil {
		t.Fatal(err)
	}
	e, asked := env.New(s), 0
	for e.Reset(1); e.Decision().View().Turn == 0; {
		for _, o := range e.Decision().View().Decision.Options {
			if o.Kind != rules.Choose {
				continue
			}
			if asked++; !slices.Contains(e.Menu()[1:], rules.Action{Kind: rules.Choose, Target: o.Target}) {
				t.Errorf("model %d is on no choose action", o.Target)
			}
		}
		if err := e.Step(0); err != nil {
			t.Fatal(err)
		}
	}
	if want := 20 + 19 + 20 + 12; asked != want {
		t.Errorf("%d choices were offered, want %d", asked, want)
	}
}
