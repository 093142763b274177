package configs

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// checkRaid stands in for a scenario's New.
func checkRaid(c raid) error {
	var errs []error
	warriors := 0
	for i, f := range c.Forces {
		var inForce []error
		for k, w := range f.Warriors {
			warriors += w.Count
			if w.Type == "" {
				inForce = append(inForce, Errorf(index("warriors", k), "needs a type"))
			}
			for g, name := range w.Gear {
				_, err := Choose(index(index("warriors", k)+".gear", g), "gear", name, []string{"sword"})
				inForce = append(inForce, err)
			}
		}
		errs = append(errs, Under(index("forces", i), errors.Join(inForce...)))
	}
	if c.Camp.Fires > warriors {
		errs = append(errs, Errorf("camp.fires", "too many for %d warriors", warriors))
	}
	return errors.Join(errs...)
}

func wantFaults(t *testing.T, text string, want ...string) {
	t.Helper()
	useFixtures(t)
	doc, err := Parse("my.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var cfg raid
	err = Join(doc.DecodeTraining(new(trainer)), doc.Decode(&cfg, func() error { return checkRaid(cfg) }))
	wantError(t, err, "")
	got := strings.Split(fmt.Sprint(err), "\n")
	if len(got) != len(want) {
		t.Fatalf("got %d faults, want %d:\n%v", len(got), len(want), err)
	}
	for i := range got {
		if !strings.HasPrefix(got[i], want[i]) {
			t.Errorf("got %s\nwant %s", got[i], want[i])
		}
	}
}

func TestFaultsOfEveryKindAreReportedTogetherInOrderOfLine(t *testing.T) {
	wantFaults(t, retyped("turn_limit", "turn_limt", "false", "maybe", "[sword]", "[swrod, bwo]", "count: 3", "count: 3, zzz: 1")+
		"camp: {fires: 9}\ntraining: {rate: 2}\nsight: 7",
		`my.yaml:2: unknown key "turn_limt"`,
		"my.yaml:3: night: expected true or false",
		`my.yaml:10: forces[0].warriors[0].gear[0]: unknown gear "swrod"`,
		`my.yaml:10: forces[0].warriors[0].gear[1]: unknown gear "bwo"`,
		`my.yaml:11: forces[0].warriors[1]: unknown key "zzz"`,
		"my.yaml:14: camp.fires: too many",
		"my.yaml:15: training.rate: 2 is too large",
		`my.yaml:16: key "sight" is given twice`)
}

func TestOneMistakeIsOneFault(t *testing.T) {
	wantFaults(t, retyped("type: captain", "tpye: captain"), `my.yaml:10: forces[0].warriors[0]: unknown key "tpye"`)
	wantFaults(t, retyped("[sword]", "[[sword]]"), "my.yaml:10: forces[0].warriors[0].gear[0]: expected a single value")
	wantFaults(t, retyped("count: 3", "count: three")+"camp: {fires: 1}", "my.yaml:11: forces[0].warriors[1].count: expected a number")
}

func TestFaultsPastTwentyAreNotListed(t *testing.T) {
	text, want := "scenario: raid\n", []string{}
	for i := range 1000 {
		text += fmt.Sprintf("key%d: 1\n", i)
		want = append(want, fmt.Sprintf("my.yaml:%d: unknown key", i+2))
	}
	wantFaults(t, text, append(want[:maxFaults], "and more")...)
}
