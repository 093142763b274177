package tabletop

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// The script plays the person's seat through the same door as the page, but points anywhere when it places a model.
func TestEveryQuestionHasWordsAndCanBeAnswered(t *testing.T) {
	asked, rng := map[rules.Question]bool{}, rand.New(rand.NewPCG(1, 2))
	for _, scenario := range []string{"assassin", "assassination", "ratrace", "snatch"} {
		table := &open(t, 0, scenario).server.config.Tables[0]
		for seed := range 24 {
			seated := []Agent{table.Agents[0], table.Agents[0]}
			seated[seed%2] = Agent{}
			g := started(table, seated, uint64(seed))
			for must(0, g.advance(t.Context(), g.person)); g.on(); must(0, g.advance(t.Context(), g.person)) {
				if g.live.Seat() != g.person {
					continue
				}
				v, chosen := g.live.Decision().View(), []int32{0}
				if !asked[v.Decision.Question] || len(v.Decision.Options) < 3 {
					if ask := g.ask(g.live.Decision()); ask.Prompt == "" || ask.Only != nil || len(ask.Offers) != len(v.Decision.Options) {
						t.Fatalf("%s, %v: %+v", scenario, v.Decision.Question, ask)
					}
				}
				if asked[v.Decision.Question] = true; v.Vocabulary.Asking(v.Decision.Question).Prompt == "" {
					t.Errorf("%s has no words for %s", scenario, v.Decision.Question)
				}
				must(0, table.Agents[0].Act(t.Context(), []*env.Decision{g.live.Decision()}, chosen))
				action := replay.ActionOf(g.live.Menu()[chosen[0]])
				if _, places := v.Decision.Find(rules.Place); places {
					action = whim(new(replay.ViewOf(v, g.seats)), rng)
				}
				if err := g.play(t.Context(), g.Decided, action); err != nil {
					t.Fatalf("%s, seed %d: %v", scenario, seed, err)
				}
			}
		}
	}
	if len(asked) != 21 {
		t.Errorf("only %v came up", asked)
	}
}

func TestAMoveEndsWhereItsAimSaid(t *testing.T) {
	setUp, rng, checked := &open(t, 0, "ratrace").server.config.Tables[0], rand.New(rand.NewPCG(3, 4)), 0
	g := started(setUp, []Agent{{}, setUp.Agents[0]}, 5)
	for must(0, g.advance(t.Context(), 0)); g.on(); must(0, g.advance(t.Context(), 0)) {
		if g.live.Seat() != g.person {
			continue
		}
		action := whim(new(replay.ViewOf(g.live.Decision().View(), g.seats)), rng)
		way, before := must(g.aim(g.Decided, action)).Path, len(g.live.Events())
		must(0, g.play(t.Context(), g.Decided, action))
		if action.Kind != "charge" && action.Kind != "intercept" && len(way) > 1 && way[0] != way[len(way)-1] { // others move in those
			went := g.live.Events()[before:][slices.IndexFunc(g.live.Events()[before:], isMove)].Path
			if checked++; !slices.EqualFunc(went, way, func(p table.Point, q replay.Point) bool { return replay.PointOf(p) == q }) {
				t.Fatalf("%+v was aimed along %v", action, way)
			}
		}
	}
	if checked < 20 {
		t.Errorf("only %d moves were checked", checked)
	}
}

func isMove(e rules.Event) bool { return e.Type == rules.Went }

func TestAPlacementInsideItsZoneIsLeftAsItIs(t *testing.T) {
	area := table.Box{Max: table.Point{X: 24 * table.Inch, Y: 24 * table.Inch}}
	for _, z := range []rules.Zone{
		{Area: area}, {Area: area, Hole: area.Grow(-table.Inch)}, {Area: area, Circle: table.Base{At: area.Centre(), Radius: 13 * table.Inch}},
	} {
		for x := -3 * table.Inch; x < 27*table.Inch; x += 397 {
			for y := -3 * table.Inch; y < 27*table.Inch; y += 397 {
				p := table.Point{X: x, Y: y}
				if got := nearestIn(&z, p); !z.Holds(got) || z.Holds(p) && got != p {
					t.Fatalf("%+v: %v became %v", z, p, got)
				}
			}
		}
	}
}

func TestReportsAddUpToTheWholeAccount(t *testing.T) {
	p, rng := open(t, 2, "assassin"), rand.New(rand.NewPCG(1, 2))
	var events []replay.Event
	var sentences []render.Sentence
	var standings []guide.Moment
	for r := p.read(p.send("start", fields{"players": []string{"scripted", ""}})); ; {
		events = append(events, r.Events...)
		if len(r.Sentences) > 0 {
			sentences = slices.DeleteFunc(sentences, func(s render.Sentence) bool { return s.Event >= r.Sentences[0].Event })
			sentences = append(sentences, r.Sentences...)
		}
		standings = append(slices.DeleteFunc(standings, func(m guide.Moment) bool { return m.Seen >= r.Standings[0].Seen }), r.Standings...)
		if r.Outcome != nil {
			break
		} else if r.Waiting {
			p.read(p.send("advance", fields{"since": len(events)}))
		} else {
			p.read(p.send("play", fields{"since": len(events), "action": whim(r.View, rng)}))
		}
	}
	whole := p.do("view", nil)
	if diff := cmp.Diff(whole.Events, events) + cmp.Diff(whole.Sentences, sentences) + cmp.Diff(whole.Standings, standings); diff != "" {
		t.Error(diff)
	}
}

func TestAChangeOfSeatsKeepsTheMoment(t *testing.T) {
	p := open(t, 1, "assassin")
	all := p.do("start", fields{"players": []string{"scripted", "scripted"}}).Events
	alarm := slices.IndexFunc(all, func(e replay.Event) bool { return e.Type == "alarm" })
	r := p.do("view", fields{"seat": "defender", "from": vantage{"all", alarm}})
	if r.Position >= alarm || r.Events[r.Position].Type != "alarm" {
		t.Errorf("event %d of all became the defender's event %d", alarm, r.Position)
	}
}

func TestAHintIsALegalActionWithTheNextBest(t *testing.T) {
	for _, scenario := range []string{"assassin", "assassination", "ratrace", "snatch"} {
		p := open(t, 1, scenario)
		p.do("start", fields{"players": []string{"", "scripted"}})
		for i := 0; i < 25 && p.last.Ask != nil; i++ {
			advice := decoded[guide.Advice](p.send("hint", nil))
			best, last := advice.Options[0], advice.Options[len(advice.Options)-1]
			if aim := decoded[guide.Preview](p.send("aim", fields{"action": best.Action})); aim.Words != best.Words ||
				best.Action.Kind == "hide" && aim.Fails != "" ||
				slices.ContainsFunc(advice.Options[1:], func(o guide.Choice) bool { return o.Words == best.Words }) ||
				len(advice.Options) > mostHints || best.Probability < last.Probability {
				t.Fatalf("%s: got %+v, which would %s", scenario, advice, aim.Words)
			}
			p.do("play", fields{"action": best.Action})
		}
	}
}

func TestLikeQuestionsAreSettledByOneOrderThatOneUndoTakesBack(t *testing.T) {
	p := open(t, 1, "ratrace")
	p.do("start", fields{"players": []string{"", "scripted"}})
	for _, c := range []struct {
		question string
		order    fields
	}{
		{"deploy", fields{"way": byRepeating, "action": replay.Action{Kind: "place", To: &replay.Point{24, 24}}}},
		{"move", fields{"way": byDeputy}},
		{"move", fields{"way": byRepeating, "action": replay.Action{Kind: "hold"}}},
	} {
		for p.last.View.Decision.Question != c.question {
			p.do("settle", fields{"way": byDeputy})
		}
		before, played := p.last, p.game().played()
		if now := p.do("settle", c.order).View; now.Decision.Question == c.question && now.Turn == before.View.Turn || p.game().played() < played+5 {
			t.Errorf("%v left the question open", c.order)
		}
		if undone := p.do("undo", fields{"price": takeBack}); !cmp.Equal(undone.View, before.View) {
			t.Errorf("%v was not undone whole", c.order)
		}
		p.do("settle", c.order)
	}
}

func TestASecondClickDoesNotAnswerTheNextDecision(t *testing.T) {
	p := open(t, 1, "ratrace")
	p.do("start", fields{"players": []string{"", "scripted"}})
	click := fields{"decision": 0, "action": replay.Action{Kind: "place", To: &replay.Point{24, 24}}}
	if p.do("play", click); refusalIn(p.send("play", click)).Code != protocol.IllegalAction {
		t.Error("it was played twice")
	}
}

// thinker takes a second over each decision.
type thinker struct{ env.Agent }

func (a thinker) Act(ctx context.Context, decisions []*env.Decision, actions []int32) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Second):
		return a.Agent.Act(ctx, decisions, actions)
	}
}

func TestASlowAgentIsReportedMoveByMoveAndStopsWhenThePageGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, 1, "ratrace")
		agent := &p.server.config.Tables[0].Agents[0]
		agent.Agent = thinker{agent.Agent}
		before := len(p.read(p.send("start", fields{"players": []string{"scripted", "scripted"}})).Events)
		start := time.Now()
		after := len(p.read(p.send("advance", nil)).Events)
		if after <= before || time.Since(start) != time.Second {
			t.Errorf("%d events came in %v", after-before, time.Since(start))
		}

		ctx, leave := context.WithCancel(t.Context())
		time.AfterFunc(time.Millisecond, leave)
		reply := p.post(ctx, "/request", "application/json", must(json.Marshal(fields{"op": "advance", "game": p.last.Game})))
		time.Sleep(time.Minute)
		if refusalIn(reply).Code != protocol.Cancelled || len(p.read(p.send("view", nil)).Events) != after {
			t.Errorf("the game went on: %.100s", reply)
		}
	})
}
