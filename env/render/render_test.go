package render_test

import (
	"bytes"
	"errors"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sample has an event of each type, some of which only the attacker sees.
func sample() *replay.Game {
	g := must(replay.Parse(must(os.ReadFile("../replay/testdata/format1.jsonl"))))
	g.Scenario = "sample"
	return g
}

var raid = rules.NewKind("raid")

func init() {
	scenario.Register(scenario.Definition{
		Name: "sample", New: scenario.From(func(struct{}) (rules.Scenario, error) { return nil, errors.ErrUnsupported }),
		Vocabulary: &rules.Vocabulary{
			Conditions: []rules.ConditionWords{{Name: "marked", Look: rules.Look{Shape: rules.Crosshair}}},
			Markers:    map[rules.MarkerKind]rules.Look{"shot_bearing": {Shape: rules.Arrow, Words: "The shot came from the"}},
			Figures:    map[string]rules.Figure{"rat": rules.Vermin},
		},
	})
}

// scene is the sample's end, with a decision.
func scene(g *replay.Game) *rules.View {
	v, events, _ := g.Start()
	for i := range events {
		replay.Apply(v, &events[i])
	}
	v.Decision = rules.Decision{Question: rules.AskMove, Subject: rules.None, Options: []rules.Option{
		{Kind: rules.Hold, Target: rules.None}, {Kind: rules.Move, Target: rules.None, Reach: 5 * table.Inch},
		{Kind: rules.Hide, Target: rules.None, Reach: table.Inch}, {Kind: rules.Charge, Target: 1}, {Kind: raid, On: rules.OnPiece},
	}}
	return v
}

func TestAnAccountTellsEachSeatOnlyWhatItSaw(t *testing.T) {
	const head = `sample, seed 7, on a 24" by 24" table
  Attacker (random): Assassin
  Defender (scripted): Sentry
Set-up
`
	const tail = `Result: Minor victory for Attacker, in turn 1 (Attacker +0.50, Defender -0.50)
  dice: 1, 2
  slain: yes
  victory: minor
`
	for seat, want := range map[rules.Seat]string{
		rules.Referee: `  Assassin is placed at (1, 4).
  Sentry is placed at (9, 9).
  Rat lies dead at (6, 5).
Turn 1, Attacker
  Assassin moves 5.5" to (6.5, 4), turns to face north and hides.
  Assassin shoots at Sentry: wounds (5, needing 4); Sentry is left with 1 of 2 wounds and is stunned.
  The shot came from the south-west.
  Rat is picked up and passes to Assassin.
`,
		1: `  Sentry is placed at (9, 9).
  Rat lies dead at (6, 5).
Turn 1, Attacker
  Sentry is left with 1 of 2 wounds and is stunned.
  The shot came from the south-west.
  Rat is picked up.
`,
	} {
		if diff := cmp.Diff(head+want+tail, must(render.Account(sample(), seat))); diff != "" {
			t.Errorf("seat %d:\n%s", seat, diff)
		}
	}
}

func TestActionsReadAsAPlayerWouldSayThem(t *testing.T) {
	v := scene(sample())
	north := table.Point{X: v.Models[0].At.X, Y: 20 * table.Inch}
	for want, action := range map[string]rules.Action{
		"hold":                             {Kind: rules.Hold},
		`move 5" north, towards (6.5, 20)`: {Kind: rules.Move, To: north},
		`move 1" north, towards (6.5, 20), and hide`: {Kind: rules.Hide, To: north},
		"hide on the spot":                           {Kind: rules.Hide, To: v.Models[0].At},
		"charge Sentry":                              {Kind: rules.Charge, Target: 1},
		"raid the tent at (11, 11)":                  {Kind: raid},
	} {
		if got := render.Describe(v, action); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTextHasAMapTheModelsAndTheDecision(t *testing.T) {
	text := render.Text(scene(sample()), sample().Seats)
	for _, want := range []string{
		"Turn 1, attacker: movement", ".####.", ".b.", ".@.", "Assassin  (6.5, 4)  standing, hiding", "stunned, 1 of 2 wounds",
		"with Assassin", "shot bearing at (9, 9), turn 1. The shot came from the south-west.",
		`attacker is to decide (move, Assassin): hold; move up to 5"; move up to 1" and hide; charge Sentry; raid the tent at (11, 11).`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestNoControlCharacterInAReplayReachesATerminal(t *testing.T) {
	const junk = "\x1b[2J\r\n\t\u009b\u202e"
	g := sample()
	g.Scenario, g.Agents[0], g.Outcome.Result, g.Outcome.Details = junk, junk, junk, map[string]any{junk: map[string]any{junk: junk}}
	g.Models[0].Name, g.Models[1].Name = junk, junk
	g.Events[7].Text, g.Events[8].Test = junk, junk
	g.Events = append(g.Events, replay.Event{Type: junk, Audience: g.Seats})
	v := scene(g)
	for _, text := range []string{
		must(render.Account(g, rules.Referee)), render.Text(v, []string{junk, junk}),
		render.Describe(v, rules.Action{Kind: rules.Charge, Target: 1}),
	} {
		lines := strings.ReplaceAll(text, "\n", "")
		if strings.ContainsFunc(lines, unicode.IsControl) || strings.Contains(text, "\u202e") || !strings.Contains(text, `[2J\u000d\u000a`) {
			t.Errorf("got %q", text)
		}
	}
}

// changed returns the smallest rectangle that holds every pixel, above the legend, in which two pictures differ.
func changed(a, b *image.RGBA) (area image.Rectangle) {
	const legend = 110
	for i := 0; i < len(a.Pix)-legend*a.Stride; i += 4 {
		if !bytes.Equal(a.Pix[i:i+4], b.Pix[i:i+4]) {
			x, y := i%a.Stride/4, i/a.Stride
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return area
}

func TestEachStateOfAModelLooksDifferentAndIsDrawnWhereItStands(t *testing.T) {
	v, seats := scene(sample()), sample().Seats
	v.Decision, v.Markers = rules.Decision{Seat: rules.Nobody, Actor: rules.None}, nil
	m := &v.Models[1]
	m.At, m.Status = table.Point{X: 18 * table.Inch, Y: 18 * table.Inch}, rules.Unknown
	pictures := []*image.RGBA{render.Picture(v, seats)}
	northEast := image.Rect(620, 235, 725, 340)
	for _, state := range []rules.Model{
		{}, {Status: rules.KnockedDown}, {Status: rules.Stunned}, {Status: rules.Asleep}, {Status: rules.OutOfAction},
		{Status: rules.Escaped}, {Conditions: rules.Hiding}, {Conditions: rules.Fleeing}, {Conditions: rules.Dazed},
		{Conditions: rules.OwnCondition},
	} {
		m.Status, m.Conditions = state.Status, state.Conditions
		picture := render.Picture(v, seats)
		if area := changed(pictures[0], picture); !area.In(northEast) {
			t.Errorf("%v %v is drawn in %v", m.Status, m.Conditions, area)
		}
		if slices.ContainsFunc(pictures, func(p *image.RGBA) bool { return bytes.Equal(p.Pix, picture.Pix) }) {
			t.Errorf("%v %v looks like another state", m.Status, m.Conditions)
		}
		pictures = append(pictures, picture)
	}
}

func TestPicturesShowASeatNoSecret(t *testing.T) {
	e, seats := env.New(envtest.Toy(2)), envtest.Toy(2).Spec().Seats
	picture := func(seat rules.Seat) []byte {
		var v rules.View
		e.View(seat, &v)
		return render.Picture(&v, seats).Pix
	}
	own, all := picture(0), picture(rules.Referee)
	must(0, e.Resample(0, 3))
	if !bytes.Equal(own, picture(0)) || bytes.Equal(all, picture(rules.Referee)) {
		t.Error("the secret should show in the referee's picture and not in the seat's")
	}

	g, twin := sample(), sample()
	twin.Events[4].Path[1] = replay.Point{20, 20}
	for seat, want := range []bool{false, true} {
		a, b := must(render.GamePicture(g, rules.Seat(seat))), must(render.GamePicture(twin, rules.Seat(seat)))
		if got := bytes.Equal(a.Pix, b.Pix); got != want {
			t.Errorf("to seat %d, games that differ in the attacker's secret path look alike: %t", seat, got)
		}
	}
}

func TestEveryFrameOfEveryScenarioHasOneEvenSize(t *testing.T) {
	for _, listing := range env.Catalogue() {
		if listing.Name == "sample" { // it has words, but no rules
			continue
		}
		s := must(env.Load(listing.Name))
		e, agent, sizes := env.NewRecorded(s), must(agents.Scripted(s)), map[image.Point]bool{}
		asked := map[rules.Question]bool{}
		drawing := env.AgentFunc(func(d *env.Decision) int {
			if v := d.View(); !asked[v.Decision.Question] {
				asked[v.Decision.Question] = true
				sizes[render.Picture(v, s.Spec().Seats).Rect.Size()] = true
			}
			action := []int32{0}
			must(0, agent.Act(t.Context(), []*env.Decision{d}, action))
			return int(action[0])
		})
		must(0, e.Run(t.Context(), drawing, drawing))
		size := must(render.GamePicture(replay.Record(must(e.Recording())), rules.Referee)).Rect.Size()
		if len(sizes) != 1 || !sizes[size] || size.X%2+size.Y%2 != 0 {
			t.Errorf("%s: the views are %v and the game is %v", listing.Name, sizes, size)
		}
	}
}

func TestAnOutlandishReplayIsStillDrawn(t *testing.T) {
	for _, size := range []replay.Size{{Width: 1, Depth: 1}, {Width: 144, Depth: 1}} {
		g := sample()
		g.Table, g.Models[0].Radius, g.Models[0].Name = size, 12, strings.Repeat("W", 100_000)
		g.Events[4].Path = []replay.Point{{-1000, 1000}, {1000, -1000}}
		g.Events[13].Target = new(127)
		for _, kind := range table.KindNames() {
			g.Terrain = append(g.Terrain, replay.Piece{Kind: kind}, replay.Piece{Kind: kind, Min: replay.Point{-999, 0}, Max: replay.Point{999, 0.1}})
		}
		if got := must(render.GamePicture(g, rules.Referee)).Rect.Size(); got.X > 1400 || got.Y > 1200 {
			t.Errorf("a table of %v gave a picture of %v", size, got)
		}
	}
}

func TestSentencesAreTheAccountsAndPointAtTheirEvents(t *testing.T) {
	g := sample()
	for _, seat := range []rules.Seat{rules.Referee, 1} {
		_, events, _ := g.Start()
		seen, body, heading := replay.EventsOf(events, seat, g.Seats, nil), "", ""
		for _, s := range must(render.Sentences(g, seat)) {
			if s.Heading != heading {
				heading, body = s.Heading, body+s.Heading+"\n"
			}
			body += "  " + s.Text + "\n"
			if model := seen[s.Event].Model; model != nil && seen[s.Event].Type != "marker" && !strings.HasPrefix(s.Text, g.Models[*model].Name) {
				t.Errorf("%q begins at %+v", s.Text, seen[s.Event])
			}
		}
		if account := strings.ReplaceAll(must(render.Account(g, seat)), "\n      ", " "); body == "" || !strings.Contains(account, "\n"+body+"Result") {
			t.Errorf("got\n%sbut the account is\n%s", body, account)
		}
	}
}

func TestWoundsToExpectAreNeverToldAsNone(t *testing.T) {
	v := &rules.View{Models: []rules.Model{{Card: &rules.Card{}}, {Card: &rules.Card{Traits: rules.Vehicle}}}}
	for _, c := range []struct {
		target       rules.ID
		dealt, taken float64
		want         string
	}{
		{0, 0.04, 0.04, "is unlikely to do any harm"},
		{0, 1.26, 0.5, "deals about 1.3 wounds; takes about 0.5 wounds in return"},
		{1, 0.6, 0, "deals about 0.6 wounds, counting a wreck as one"},
	} {
		p := rules.Preview{Odds: rules.Odds{WoundsDealt: &c.dealt, WoundsTaken: &c.taken}}
		if _, facts := render.Explain(v, rules.Action{Kind: rules.Shoot, Target: c.target}, &p); strings.Join(facts, "; ") != c.want {
			t.Errorf("got %q, want %q", facts, c.want)
		}
	}
}
