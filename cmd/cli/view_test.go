package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/configs"
)

func TestViewOffersNoTableThatIgnoresAVariable(t *testing.T) {
	t.Setenv("SKIRMISH_TURN_LIMIT", "11")
	for _, args := range [][]string{nil, {"ratrace"}} {
		config, err := (&viewCommand{scenarioFlags: &scenarioFlags{cmd: newViewCommand()}, game: 1}).configure(args)
		if err != nil {
			t.Fatal(err)
		}
		for _, table := range config.Tables {
			if limit := configs.Map(table.Scenario.Config())["turn_limit"]; limit != 11 && (args == nil || table.Name == args[0]) {
				t.Errorf("view %v: %s has a turn_limit of %v", args, table.Name, limit)
			}
		}
	}
}

func TestViewOffersTheScenarioArgumentFirstAndAPolicyWhereItFits(t *testing.T) {
	mine := filepath.Join(t.TempDir(), "mine.safetensors")
	p, err := champion.Policy("ratrace-v1", champion.Hard)
	if err == nil {
		err = p.Save(mine)
	}
	if err != nil {
		t.Fatal(err)
	}
	const others = "assassin/2 assassin-patrol/2 assassination/2"
	for _, c := range []struct {
		args, settings []string
		want           string
	}{
		{nil, nil, others + " ratrace/2* ratrace/3* ratrace/4* snatch/2"},
		{[]string{"ratrace-v1"}, nil, "ratrace/2* " + others + " ratrace/3* ratrace/4* snatch/2"},
		{[]string{"ratrace"}, []string{"warbands=3"}, "ratrace/3* " + others + " snatch/2"},
	} {
		v := &viewCommand{scenarioFlags: &scenarioFlags{cmd: newViewCommand(), settings: c.settings}, names: []string{mine}, game: 1}
		config, err := v.configure(c.args)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, table := range config.Tables {
			offered := fmt.Sprintf("%s/%d", table.Name, len(table.Scenario.Spec().Seats))
			if table.Agents[0].Name == mine {
				offered += "*"
			}
			if got = append(got, offered); table.Adviser == nil {
				t.Errorf("%s gives no hints", offered)
			}
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%v %v: got %v, want %s", c.args, c.settings, got, c.want)
		}
	}
}
