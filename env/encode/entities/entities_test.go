package entities_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	warbandGames = []string{"assassin", "assassination random_forces=true", "ratrace random_forces=true warbands=4"}
	allGames     = append([]string{"snatch random_forces=true"}, warbandGames...)
)

func load(game string) *env.Scenario {
	words := strings.Fields(game)
	return must(env.Load(words[0]+"-entities", words[1:]...))
}

// eachDecision plays some games at random, and calls visit before each decision.
func eachDecision(t *testing.T, s *env.Scenario, games int, visit func(e *env.Env)) {
	t.Helper()
	e, random := env.New(s), agents.Random()
	spy := env.AgentFunc(func(d *env.Decision) int {
		choice := []int32{0}
		visit(e)
		must(0, random.Act(t.Context(), []*env.Decision{d}, choice))
		return int(choice[0])
	})
	for seed := range uint64(games) {
		e.Reset(seed)
		must(0, e.Run(t.Context(), spy, spy, spy, spy))
	}
}

// A sheet is an observation and its menu, read by name.
type sheet struct {
	layout []encode.Field
	obs    []int8
	menu   []rules.Action
}

const game, entity, option = 0, 1, 2

func read(encoder encode.Encoder, v *rules.View) sheet {
	s := sheet{layout: encoder.Layout(), menu: make([]rules.Action, len(encoder.Actions()))}
	s.obs = make([]int8, encode.Size(s.layout))
	encoder.Encode(v, s.obs, s.menu)
	return s
}

func (s sheet) row(block, i int) []int8 {
	f := s.layout[block]
	return s.obs[f.Offset+i*len(f.Features):][:len(f.Features)]
}

func (s sheet) at(block, i int, feature string) int {
	return int(s.row(block, i)[slices.Index(s.layout[block].Features, feature)])
}

// rows counts those that are in use.
func (s sheet) rows(block int) (n int) {
	for n < s.layout[block].Shape[0] && s.row(block, n)[0] != 0 {
		n++
	}
	return n
}

func (s sheet) find(t *testing.T, kind rules.Kind, target rules.ID) int {
	t.Helper()
	i := slices.IndexFunc(s.menu, func(a rules.Action) bool { return a.Kind == kind && a.Target == target })
	if i < 0 {
		t.Fatalf("the menu has no %v of %d: %v", kind, target, s.menu)
	}
	return i
}

func TestRowsArePackedAndOptionsPointAtThem(t *testing.T) {
	for _, name := range allGames {
		s := load(name)
		eachDecision(t, s, 2, func(e *env.Env) {
			v := e.Decision().View()
			sh := read(s.Encoder(), v)
			present, legal, acting := sh.rows(entity), sh.rows(option), 0
			for _, block := range []int{entity, option} {
				for i := sh.rows(block); i < sh.layout[block].Shape[0]; i++ {
					if slices.ContainsFunc(sh.row(block, i), func(n int8) bool { return n != 0 }) {
						t.Fatalf("%s: the unused row %d of %s is not empty", name, i, sh.layout[block].Name)
					}
				}
			}
			for i, a := range sh.menu {
				if about := sh.at(option, i, "entity"); (a.Kind != 0) != (i < legal) || about < 0 || about > present || a.Kind != 0 && slices.Index(sh.menu, a) != i {
					t.Fatalf("%s: option %d of %d is %v, and concerns %d of %d", name, i, legal, a, about, present)
				}
			}
			for i := range present {
				acting += sh.at(entity, i, "acting") / 127
			}
			if (acting == 1) != (v.Actor() != nil) || acting > 1 {
				t.Fatalf("%s: %d rows are acting for model %d", name, acting, v.Decision.Actor)
			}
			for _, o := range v.Decision.Options {
				if !o.Kind.HasDestination() {
					if i := sh.find(t, o.Kind, o.Target); o.Target != rules.None && o.On <= rules.OnUnit && sh.at(option, i, "entity") == 0 {
						t.Fatalf("%s: %+v concerns no row", name, o)
					}
				}
			}
		})
	}
}

func TestOnlyTheFeaturesThatSaySoDependOnWhoActs(t *testing.T) {
	for _, name := range []string{"assassin", "assassination", "ratrace", "snatch"} {
		s := load(name)
		eachDecision(t, s, 1, func(e *env.Env) {
			v := *e.Decision().View()
			other := slices.IndexFunc(v.Models, func(m rules.Model) bool { return m.Seat == v.Seat && m.OnTable() && m.ID != v.Decision.Actor })
			if v.Decision.Question != rules.AskMove || other < 0 {
				return
			}
			first := read(s.Encoder(), &v)
			v.Decision.Actor, v.Decision.Options = rules.ID(other), v.Decision.Options[:1]
			second := read(s.Encoder(), &v)
			for block, rows := range []int{1, first.rows(entity)} {
				for _, feature := range first.layout[block].Features {
					for i := 0; i < rows && feature != "acting" && !strings.HasPrefix(feature, "actor_"); i++ {
						if first.at(block, i, feature) != second.at(block, i, feature) {
							t.Fatalf("%s: %s of row %d depends on the actor", name, feature, i)
						}
					}
				}
			}
		})
	}
}

// spying returns a scenario's encoder, which also copies out its options.
func spying(s *env.Scenario, options *[]entities.Option) *entities.Encoder {
	d, _ := scenario.Find(s.Name())
	x := d.Entities
	x.Observe = func(s *entities.Scene) { *options = slices.Clone(s.Options()) }
	return entities.New(x)
}

func TestAWarriorsMovesEndAndHideWhereTheySayAndNoTwoEndAlike(t *testing.T) {
	for _, name := range warbandGames {
		var options []entities.Option
		s := load(name)
		encoder, trial, moves, astray, misjudged := spying(s, &options), env.NewRecorded(s), 0, 0, 0
		eachDecision(t, s, 6, func(e *env.Env) {
			v := e.Decision().View()
			if v.Decision.Question != rules.AskMove {
				return
			}
			read(encoder, v)
			for i, o := range options {
				if !o.Kind.HasDestination() {
					continue
				}
				if slices.ContainsFunc(options[:i], func(p entities.Option) bool { return p.Kind <= rules.Hide && p.End == o.End && p.Hidden == o.Hidden }) {
					t.Fatalf("%s: option %d is as an earlier one: %+v", name, i, options)
				}
				trial.CopyFrom(e)
				must(0, trial.Play(o.Action))
				var after rules.View
				// The last to move may be moved or struck by what follows.
				if trial.View(v.Seat, &after); after.Decision.Question != rules.AskMove || after.Turn != v.Turn {
					continue
				}
				m := &after.Models[v.Decision.Actor]
				if moves++; !m.At.Within(o.End, table.Inch/4) {
					astray++
				} else if m.Has(rules.Hiding) != o.Hidden {
					misjudged++
				}
			}
		})
		if moves < 300 || 100*astray > moves || 500*misjudged > moves {
			t.Errorf("%s: of %d moves, %d ended elsewhere and %d hid otherwise", name, moves, astray, misjudged)
		}
	}
}

// staged returns a view of a bare table, in which model 0 must decide.
func staged(question rules.Question, models []rules.Model, options ...rules.Option) *rules.View {
	v := &rules.View{Seats: 2, Table: new(table.Table), Models: models, Turn: 1, TurnLimit: 6, Phase: rules.Movement}
	v.Table.Clear(48*table.Inch, 48*table.Inch)
	v.Decision = rules.Decision{Question: question, Subject: rules.None, Options: append([]rules.Option{{Kind: rules.Hold, Target: rules.None}}, options...)}
	return v
}

var (
	swordsman = &rules.Card{
		Profile: rules.Profile{M: 4, WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 7}, Radius: table.Inch / 2, Melee: []rules.Weapon{{}},
	}
	archer = changed(func(c *rules.Card) { c.Missiles = []rules.Weapon{{Range: 24 * table.Inch, Strength: 3}} })
	plain  = entities.New(entities.Extension{})
)

func changed(change func(*rules.Card)) *rules.Card {
	c := *swordsman
	change(&c)
	return &c
}

func stand(models []rules.Model, card *rules.Card, seat rules.Seat, x, y int) []rules.Model {
	m := rules.NewModel(card, rules.ID(len(models)), seat, rules.None)
	m.Status, m.At = rules.Standing, table.Point{X: table.Inches(x), Y: table.Inches(y)}
	return append(models, m)
}

func walk(inches int) rules.Option {
	return rules.Option{Kind: rules.Move, Target: rules.None, Reach: table.Inches(inches)}
}

func TestAMoveSaysWhoCouldChargeAndShootThereAndWhatShotIsLeft(t *testing.T) {
	// The enemy swordsman charges 8 inches, and stands 10 from base to base.
	v := staged(rules.AskMove, stand(stand(stand(nil, archer, 0, 20, 24), swordsman, 1, 31, 24), archer, 1, 20, 44), walk(4))
	s := read(plain, v)
	closer := slices.IndexFunc(s.menu, func(a rules.Action) bool { return a.To == table.Point{X: 24 * table.Inch, Y: 24 * table.Inch} })
	for feature, want := range map[string][2]int{
		"chargers": {0, 32}, "charges": {0, 32}, "shooters": {32, 32}, "enemy_gap": {60, 36}, "enemy_nearer": {0, 48}, "gone": {0, 24}, "entity": {0, 2},
	} {
		if got := [2]int{s.at(option, 0, feature), s.at(option, closer, feature)}; got != want {
			t.Errorf("%s is %v for holding and closing, want %v", feature, got, want)
		}
	}
	if still, moving := s.at(option, 0, "shot"), s.at(option, closer, "shot"); still <= moving || moving == 0 || s.at(option, closer, "next_shot") != still {
		t.Errorf("the shot is %d standing, and %d after a move", still, moving)
	}

	v.Table.Add(table.Piece{Box: table.BoxAt(table.Point{X: 20 * table.Inch, Y: 36 * table.Inch}, 20*table.Inch, table.Inch), Effects: table.BlocksSight})
	if screened := read(plain, v); screened.at(option, 0, "shooters") != 0 || screened.at(option, 0, "screened_risk") != s.at(option, 0, "shot_risk") {
		t.Error("a screen should turn the archer's risk into a screened one")
	}
}

func TestAChargeSaysItsChanceItsInterceptorsAndItsOddsBothWays(t *testing.T) {
	ogre := changed(func(c *rules.Card) { c.S, c.T, c.A, c.Traits = 5, 4, 2, rules.CausesFear })
	models := stand(stand(stand(stand(nil, swordsman, 0, 20, 24), swordsman, 1, 27, 24), ogre, 1, 20, 18), swordsman, 1, 24, 26)
	charge := func(id rules.ID) rules.Option {
		return rules.Option{Kind: rules.Charge, Target: id, Reach: 8 * table.Inch}
	}
	s := read(plain, staged(rules.AskCharge, models, charge(1), charge(2)))
	for feature, want := range map[string][2]int{"arrives": {127, 127 * 21 / 36}, "interceptors": {32, 0}, "entity": {2, 3}, "attack": {127, 127}} {
		if got := [2]int{s.at(option, 1, feature), s.at(option, 2, feature)}; got != want {
			t.Errorf("%s is %v for a man and an ogre, want %v", feature, got, want)
		}
	}
	if s.at(option, 1, "dealt") != s.at(option, 1, "taken") || s.at(option, 2, "dealt") >= s.at(option, 1, "dealt") || s.at(option, 2, "taken") <= s.at(option, 1, "taken") {
		t.Errorf("equals should trade evenly, and an ogre better: %v and %v", s.row(option, 1), s.row(option, 2))
	}
}

func TestInACrowdTheRowsGoToTheTargetsTheNeutralsAndTheNearest(t *testing.T) {
	models := stand(nil, swordsman, 0, 2, 2)
	for i := range 60 {
		models = stand(models, swordsman, 1, 4+i%10*4, 4+i/10*4)
	}
	models = stand(models, swordsman, rules.Nobody, 46, 46)
	s := read(plain, staged(rules.AskShoot, models, rules.Option{Kind: rules.Shoot, Target: 60}))
	last := s.rows(entity) - 1
	if s.at(game, 0, "left_out") == 0 || s.at(entity, 0, "acting") == 0 || s.at(entity, last, "enemy") != 0 || s.at(option, 1, "entity") != last {
		t.Fatal("the actor, the farthest enemy and the neutral should each have a row")
	}
	for i := range last - 1 {
		if gap := s.at(entity, i, "actor_gap"); gap > int(entities.Length(28*table.Inch)) {
			t.Errorf("row %d is %d away, and nearer ones were left out", i, gap)
		}
	}
}

var pray, curse = rules.NewKind("test_pray"), rules.NewKind("test_curse")

func TestAStrangersQuestionKindsAndMarkersAreOfferedAndToldApart(t *testing.T) {
	models, options := stand(nil, swordsman, 0, 2, 2), []rules.Option{}
	for i := range 50 {
		models = stand(models, swordsman, 1, 46-i%10*4, 46-i/10*4)
		options = append(options, rules.Option{Kind: curse, Target: rules.ID(i + 1)})
	}
	v := staged("omen", models, append(options, rules.Option{Kind: pray, Target: rules.None}, rules.Option{Kind: rules.Choose, Target: 99}, walk(4))...)
	altar := table.Point{X: 4 * table.Inch, Y: 4 * table.Inch}
	v.Markers = []rules.Marker{{Kind: "altar", Model: rules.None, At: altar}}
	s := read(plain, v)
	s.find(t, rules.Choose, 99)
	a, b := s.find(t, pray, rules.None), s.find(t, curse, 50)
	code := func(i int) [3]int {
		return [3]int{s.at(option, i, "kind_0"), s.at(option, i, "kind_1"), s.at(option, i, "kind_2")}
	}
	if code(a) == code(b) || code(a) == code(0) || s.at(game, 0, "question_0") == 0 {
		t.Errorf("the kinds have the codes %v and %v", code(a), code(b))
	}
	i := slices.Index(s.menu, rules.Action{Kind: rules.Move, Target: rules.None, To: altar})
	if i < 0 || s.at(entity, s.at(option, i, "entity")-1, "marker") == 0 || s.at(option, i, "arrives") == 0 {
		t.Errorf("no move leads to the altar: %v", s.menu)
	}
}

// allDiffer fails if two of some views have the same observation.
func allDiffer(t *testing.T, views map[string]*rules.View) {
	t.Helper()
	seen := map[string]string{}
	for name, v := range views {
		obs := fmt.Sprint(read(plain, v).obs)
		if other, ok := seen[obs]; ok {
			t.Errorf("%s looks just like %s", name, other)
		}
		seen[obs] = name
	}
}

func TestEachThingThatAStrangerAddsChangesTheObservation(t *testing.T) {
	views := map[string]*rules.View{}
	scene := func(name ...any) *rules.View {
		v := staged("omen", stand(stand(nil, swordsman, 0, 2, 2), swordsman, 1, 9, 9), rules.Option{Kind: pray, Target: rules.None})
		views[fmt.Sprint(name...)] = v
		return v
	}
	scene("nothing")
	scene("another question").Decision.Question = "portent"
	scene("another kind").Decision.Options[1].Kind = curse
	for own := rules.OwnCondition; own < rules.OwnCondition<<rules.MaxOwnConditions; own++ {
		scene("the actor's conditions ", int(own)).Models[0].Conditions = own
		scene("the enemy's conditions ", int(own)).Models[1].Conditions = own
	}
	for _, shape := range []rules.Shape{rules.Pennant, rules.Circle, rules.Square, rules.Edge, rules.Burst, rules.Arrow, rules.Undrawn} {
		for _, at := range []table.Point{{X: 24 * table.Inch}, {Y: 24 * table.Inch}} {
			v, kind := scene("a marker ", shape, at), rules.MarkerKind("my_"+shape)
			v.Vocabulary = &rules.Vocabulary{Markers: map[rules.MarkerKind]rules.Look{kind: {Shape: shape}}}
			v.Markers = []rules.Marker{{Kind: kind, Model: rules.None, At: at}}
		}
	}
	allDiffer(t, views)
}

func TestAUnitShowsTheConditionOfAnyOfItsModels(t *testing.T) {
	e := env.New(load("snatch"))
	v := e.Decision().View()
	marked := *v
	marked.Models = slices.Clone(v.Models)
	follower := slices.IndexFunc(v.Models, func(m rules.Model) bool { return m.Unit != rules.None && v.Units[m.Unit].Lead != m.ID })
	marked.Models[follower].Conditions |= rules.OwnCondition
	allDiffer(t, map[string]*rules.View{"a unit": v, "one with a marked follower": &marked})
}

func TestASecretMarkerShowsOnlyToTheSeatThatKnowsOfIt(t *testing.T) {
	var b board.Board
	b.Start(1, 2, 1, nil)
	b.Models, b.Audience = stand(stand(nil, swordsman, 0, 2, 2), swordsman, 1, 9, 9), rules.Only(1)
	b.Table.Clear(48*table.Inch, 48*table.Inch)
	observe := func(seat rules.Seat) []int8 {
		var v rules.View
		b.View(seat, &v)
		return read(plain, &v).obs
	}
	stranger, keeper := observe(0), observe(1)
	b.Lay("cache", rules.None, table.Point{X: 5 * table.Inch, Y: 5 * table.Inch}, 0)
	if !slices.Equal(stranger, observe(0)) || slices.Equal(keeper, observe(1)) {
		t.Error("the marker should change its keeper's observation alone")
	}
	if b.Reveal(0); slices.Equal(stranger, observe(0)) {
		t.Error("the marker should show once it is revealed")
	}
}

func TestAnExtensionsNamesAreChecked(t *testing.T) {
	fill := func(*entities.Scene) {}
	for want, x := range map[string]entities.Extension{
		`"turn" is not`:   {Game: []string{"turn"}, Observe: fill},
		`"twice" is not`:  {Option: []string{"twice", "twice"}, Observe: fill},
		"has no Observe":  {Entity: []string{"holy"}},
		"may add 64 feat": {Entity: make([]string, 65), Observe: fill},
	} {
		if err := x.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
