package tabletop

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/rules/roster"
)

func TestARosterForOneSeatIsToldBackAndPlayedAndKept(t *testing.T) {
	p := open(t, 1, "ratrace").saving()
	text := strings.Replace(string(must(os.ReadFile("../../../../rules/roster/testdata/typed.yml"))), "Anselm", "<b>Anselm</b>", 1)
	forces := []forceChoice{{}, {File: "mine.yml", Data: []byte(text)}}
	own, m := decoded[muster](p.send("muster", nil)), decoded[muster](p.send("muster", fields{"forces": forces}))
	if m.Forces[0].Cost != own.Forces[0].Cost || m.Forces[1].Groups[1].Name != "<b>Anselm</b>" || !strings.HasPrefix(m.Notes[0], "mine.yml:") {
		t.Errorf("got %+v", m)
	}
	p.do("start", fields{"forces": forces, "players": []string{"scripted", ""}})
	if got := p.another().do("view", nil).Sides[1].Force; got != m.Forces[1].Name {
		t.Errorf("after a restart the force is %q", got)
	}
}

func TestEveryTableTakesThePresetsOfItsBaseGame(t *testing.T) {
	for _, listing := range env.Catalogue() {
		table, taken := &open(t, 1, listing.Name).server.config.Tables[0], 0
		for _, preset := range table.presets() {
			if _, err := table.muster([]forceChoice{{}, {Preset: preset}}); err == nil {
				taken++
			} else {
				t.Log(listing.Name, err)
			}
		}
		if taken < 2 || taken < len(table.presets())/2 {
			t.Errorf("%s took %d of %v", listing.Name, taken, table.presets())
		}
	}
}

func TestBadForcesAreRefusedWithTheirCause(t *testing.T) {
	p := open(t, 1, "ratrace")
	for want, forces := range map[string][]forceChoice{
		`did you mean "undead"`:          {{Preset: "undaed"}},
		"go.mod: the file is empty":      {{File: "go.mod"}},
		"larger than the limit of 4 MiB": {{File: "big.ros", Data: make([]byte, roster.MaxSize+1)}},
		"no room for 3 forces":           {{}, {}, {Preset: "undead"}},
	} {
		if got := refusalIn(p.send("muster", fields{"forces": forces})); !strings.Contains(got.Message, want) || got.Code == protocol.Internal {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestTheOddsAreTheSameHoweverTheyAreSplitAndFavourTheStrongerForce(t *testing.T) {
	p := open(t, 1, "ratrace")
	forces := []forceChoice{{File: "weak.yaml", Data: []byte("warriors: [{type: youngblood}]")}}
	shares := func(step int) (sums [2]float64) {
		for played := 0; played < 12; {
			trial := decoded[trial](p.send("odds", fields{"forces": forces, "number": played, "end": min(played+step, 12)}))
			played, sums = played+trial.Games, [2]float64{sums[0] + trial.Shares[0], sums[1] + trial.Shares[1]}
		}
		return sums
	}
	if got := shares(12); got != shares(5) || math.Abs(got[0]+got[1]-12) > 1e-9 || got[1] < 8 {
		t.Errorf("got %v, and in parts %v", got, shares(5))
	}
}
