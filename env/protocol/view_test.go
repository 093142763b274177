package protocol_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func TestAViewListsTheLegalActionsOnlyForTheSeatToAct(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		g := c.started(1, scenario)
		for range 10 {
			step := g.advance("random", 5)[4]
			toAct := g.seats[step.bytes("seat")[0]]
			for _, seat := range append([]string{"all"}, g.seats...) {
				reply := g.do("view", m{"env": 0, "seat": seat})
				mask, want := make([]byte, g.spec.int("actions")), step.bytes("mask")
				for _, legal := range reply.maps("legal") {
					mask[legal.int("index")] = 1
					differs(c, "an action's words", legal["words"], "")
				}
				if seat != toAct && seat != "all" {
					want = make([]byte, len(mask))
					same(c, "another seat's decision", reply.at("view").at("decision"), m{"seat": toAct})
				}
				same(c, "the legal actions", mask, want)
				same(c, "the view's seat", reply.at("view")["seat"], seat)
				differs(c, "the text", reply["text"], "")
			}
		}
	})
}

func TestAViewHasTheSameFieldsAsItsJSON(t *testing.T) {
	view := connect(t).started(1, nil).do("view", m{"env": 0, "seat": "all"}).at("view")
	model := view.maps("models")[0]
	same(t, "the first model", []any{model.int("id"), model["Card"], model.at("profile").int("w") > 0}, []any{0, nil, true})
	same(t, "a corner's length", len(view.maps("terrain")[0]["min"].([]any)), 2)
}

func TestAViewsPictureIsTheSameAsPNGAndAsRGB(t *testing.T) {
	g := connect(t).started(1, nil)
	g.advance("scripted", 10)
	image := func(format string) m {
		return g.do("view", m{"env": 0, "seat": "attacker", "image": format}).at("image")
	}
	file, raw := image("png"), image("rgb")
	picture, err := png.Decode(bytes.NewReader(file.bytes("data")))
	if err != nil {
		t.Fatal(err)
	}
	var want []byte
	for y := range raw.int("height") {
		for x := range raw.int("width") {
			red, green, blue, _ := picture.At(x, y).RGBA()
			want = append(want, byte(red), byte(green), byte(blue))
		}
	}
	same(t, "the sizes", []int{raw.int("width"), raw.int("height")}, []int{picture.Bounds().Dx(), picture.Bounds().Dy()})
	if !bytes.Equal(raw.bytes("data"), want) {
		t.Error("the pixels differ")
	}
	g.refuses("bad_request", `unknown image "gif"`, "view", m{"env": 0, "seat": "all", "image": "gif"})
}

func TestPlayTakesAnyDestination(t *testing.T) {
	g := connect(t).started(1, m{"record": true})
	decision := func() m { return g.do("view", m{"env": 0, "seat": "all"}).at("view").at("decision") }
	for !slices.ContainsFunc(decision().maps("options"), func(o m) bool { return o["kind"] == "move" }) {
		g.advance("random", 1)
	}
	g.do("play", m{"env": 0, "action": m{"kind": "move", "to": []any{3.125, 17}}})
	if line := g.do("record", m{"env": 0})["replay"].(string); !strings.Contains(line, `{"kind":"move","to":[3.125,17]}]`) {
		t.Error("the move is not the replay's last action")
	}
}

func TestAViewOfARecordedGameHasTheEventsThatItsSeatHasSeen(t *testing.T) {
	g := connect(t).started(1, m{"record": true, "autoreset": "off"})
	g.finish()
	events := func(seat string, since int) []m {
		return g.do("view", m{"env": 0, "seat": seat, "since": since}).maps("events")
	}
	all := events("all", 0)
	seen := slices.DeleteFunc(slices.Clone(all), func(e m) bool { return !slices.Contains(e.strings("audience"), "defender") })
	differs(t, "the number of events", len(seen), len(all))
	same(t, "the defender's events", events("defender", 0), seen)
	same(t, "the later ones", events("defender", 5), seen[5:])
	same(t, "those after the end", len(events("defender", 1<<40)), 0)
}

func TestABatchThatDoesNotRecordHasNoEventsOrReplay(t *testing.T) {
	g := connect(t).started(1, nil)
	same(t, "events", g.do("view", m{"env": 0, "seat": "all"})["events"], nil)
	g.refuses("bad_request", "not recorded", "view", m{"env": 0, "seat": "all", "since": 3})
	g.refuses("bad_request", "record: true", "record", m{"env": 0})
}

func TestAGameGoesOnFromItsReplayOnAnotherConnection(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		options := scenario.and(m{"record": true, "autoreset": "off"})
		g, resumed := c.started(1, options), connect(c).make(1, options)
		g.advance("scripted", 8)
		same(c, "the step", resumed.do("reset", g.do("record", m{"env": 0})), g.now())
		same(c, "the end", resumed.finish(), g.finish())

		whole := g.do("record", m{"env": 0})
		same(c, "the whole replay", resumed.do("record", m{"env": 0}), whole)
		if line := whole["replay"].(string); !json.Valid([]byte(line)) || strings.Contains(line, "\n") {
			c.Error("the replay is not one line of JSON")
		}
		resumed.refuses("bad_config", "over", "reset", whole)
	})
}

func TestAGameCannotEnterABatchOfOtherTensors(t *testing.T) {
	c := connect(t)
	two := c.started(1, m{"scenario": "ratrace"})
	for _, options := range []m{{"scenario": "assassin"}, {"scenario": "ratrace", "config": m{"warbands": 3}}} {
		other := c.started(1, options.and(m{"record": true}))
		two.refuses("bad_request", "plays ratrace-v1 with 2 seats", "clone", m{"from": m{"batch": other.id, "env": 0}})
		two.refuses("bad_config", "plays ratrace-v1 with 2 seats", "reset", other.do("record", m{"env": 0}))
	}
	two.refuses("bad_config", "plays ratrace-v1 with 2 seats", "configure", m{"config": m{"warbands": 3}})
}

func TestPlainClonesShareTheComingDice(t *testing.T) {
	c := connect(t)
	g, copies := c.started(1, m{"autoreset": "off"}), c.make(2, m{"autoreset": "off"})
	g.advance("random", 6)
	copies.do("clone", m{"from": m{"batch": g.id, "env": 0}})
	want := g.finish().maps("final")[0]
	same(t, "the copies' ends", copies.finish().maps("final"), []m{want, want.and(m{"env": int8(1)})})
	copies.refuses("bad_request", "over", "clone", m{"from": m{"batch": g.id, "env": 0}})
}

func TestResampledClonesKeepTheSeatsViewAndVaryTheSecretsAndDice(t *testing.T) {
	const n = 8
	c := connect(t)
	g, samples := c.started(1, nil), c.make(n, m{"autoreset": "off"})
	view := func(g games, env int, seat string) m { return g.do("view", m{"env": env, "seat": seat}) }
	hidden := func(model m) bool { return model["status"] == "unknown" }
	for known := view(g, 0, "defender").at("view"); known.int("turn") == 0 || !slices.ContainsFunc(known.maps("models"), hidden); {
		g.advance("scripted", 1)
		known = view(g, 0, "defender").at("view")
	}
	request := m{"from": m{"batch": g.id, "env": 0}, "as_seat": "defender", "seed": 3}
	first := samples.do("clone", request)
	for i := range n {
		same(t, "the defender's view", view(samples, i, "defender"), view(g, 0, "defender"))
	}
	pictured := m{"env": 0, "seat": "defender", "image": "png"}
	same(t, "the defender's picture", samples.do("view", pictured), g.do("view", pictured))
	differs(t, "two samples' secrets", view(samples, 0, "all"), view(samples, 1, "all"))
	differs(t, "a sample and the truth", view(samples, 0, "all"), view(g, 0, "all"))
	if ended := len(samples.finish().maps("final")); ended == n {
		t.Error("every sample ended at the same step")
	}
	same(t, "the samples of the same seed", samples.do("clone", request), first)
}

func TestCopiesResampledForAllKeepTheSecretsAndVaryTheDice(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		options := scenario.and(m{"record": true, "autoreset": "off"})
		g, samples := c.started(1, options), c.make(2, options)
		g.advance("scripted", 10)
		view := func(g games, env int) m { return g.do("view", m{"env": env, "seat": "all"}) }
		samples.do("clone", m{"from": m{"batch": g.id, "env": 0}, "as_seat": "all", "seed": 3})
		same(c, "the whole game so far", view(samples, 1), view(g, 0))
		samples.finish()
		differs(c, "the rest", view(samples, 0).maps("events"), view(samples, 1).maps("events"))
	})
}

func TestAResampledCopyKeepsTheEventsThatItsSeatHasSeenAndNoOthers(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		options := scenario.and(m{"record": true, "autoreset": "off"})
		g, sample := c.started(1, options), c.make(1, options)
		g.advance("scripted", 20)
		events := func(g games, seat string) []m { return g.do("view", m{"env": 0, "seat": seat}).maps("events") }
		for _, seat := range g.seats {
			sample.do("clone", m{"from": m{"batch": g.id, "env": 0}, "as_seat": seat, "seed": 3})
			seen := events(g, seat)
			same(c, "the seat's events", events(sample, seat), seen)
			same(c, "all that the copy holds", events(sample, "all"), seen)
			sample.finish()
			later := sample.do("view", m{"env": 0, "seat": seat, "since": len(seen)}).maps("events")
			if len(later) == 0 {
				c.Error("the copy has no events of its own")
			}
			same(c, "the whole game", events(sample, seat), append(seen, later...))
			sample.refuses("bad_request", "resampled", "record", m{"env": 0})
		}
	})
}

func TestACopyOfAnUnrecordedGameHasEventsFromThenOn(t *testing.T) {
	c := connect(t)
	g, recorded := c.started(1, nil), c.make(1, m{"record": true})
	recorded.do("clone", m{"from": m{"batch": g.id, "env": 0}})
	recorded.advance("scripted", 5)
	if len(recorded.do("view", m{"env": 0, "seat": "all", "since": 0}).maps("events")) == 0 {
		t.Error("five moves made no events")
	}
}
