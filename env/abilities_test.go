package env_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/check"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

// wildForce writes a warband that no list would allow, in which anyone may have anything.
func wildForce(r *rand.Rand, size int) string {
	stock := warband.Armoury()
	var gear, skills, spells []string
	for _, g := range stock.Gear {
		gear = append(gear, g.Name)
	}
	for _, a := range stock.Abilities {
		if a.Kind != "skill" {
			spells = append(spells, a.Name)
		} else if a.Name != "animal" && a.Name != "leader" {
			skills = append(skills, a.Name)
		}
	}
	some := func(names []string, most int) string {
		var picked []string
		for range r.IntN(most + 1) {
			picked = append(picked, fmt.Sprintf("%q", names[r.IntN(len(names))]))
		}
		return strings.Join(picked, ", ")
	}
	warriors := []string{"{type: zombie, count: 2}"}
	for range size {
		warriors = append(warriors, fmt.Sprintf("{type: champion, experience: %d, profile: {w: 2}, gear: [%s], skills: [warrior wizard, %s], spells: [%s]}",
			10*size, some(gear[:70], 5), some(skills, 8), some(spells, 3)))
	}
	return "{warriors: [" + strings.Join(warriors, ", ") + "]}"
}

func TestAnyMixOfAbilitiesKeepsTheContract(t *testing.T) {
	for _, name := range []string{"assassin", "assassination", "ratrace"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for game := range uint64(*games) {
				r := rand.New(rand.NewPCG(*firstSeed, game))
				s := must(env.Load(name, fmt.Sprintf("forces=[%s, %s]", wildForce(r, 4), wildForce(r, 7))))
				if game%2 == 1 {
					s = must(s.WithEncoding(env.Entities))
				}
				all := players(s)
				o := check.Options{Games: 3, Seed: game, Invariant: invariants[name]}
				for _, name := range slices.Sorted(maps.Keys(all)) {
					o.Agents = append(o.Agents, all[name])
				}
				if err := check.Scenario(s, o); err != nil {
					t.Fatalf("forces %d: %v", game, err)
				}
			}
		})
	}
}

func TestWhatNeedsAPitchedBattleIsToldWhereThereIsNone(t *testing.T) {
	const force = "{warriors: [{type: dreg, count: 3, experience: %d, skills: [infiltration, old battle wound], spells: [children of the horned rat]}]}"
	for name, want := range map[string]int{"assassin": 3, "assassination": 3, "ratrace": 0} {
		s := must(env.Load(name, fmt.Sprintf("forces=["+force+", "+force+"]", 0, 1)))
		same(t, "notes in "+name, want, strings.Count(fmt.Sprint(s.Notes()), "needs a pitched battle"))
	}
}

// duelOfWizards poses a caster of a spell of the config's own before two enemies.
func duelOfWizards() *env.Scenario {
	return must(env.Load("ratrace", "turn_order=[0, 1]", "rats=[[4, 44]]", "table.scatter=0",
		"define=[{name: frost, kind: spell, difficulty: 3, range: 20, target: enemy, hits: D3, strength: 4}]",
		`forces=[{warriors: [{type: warlock, spells: [death vision, frost], at: [24, 10]}]},
			{warriors: [{type: warrior, count: 2, at: [[24, 26], [28, 26]]}]}]`))
}

func TestStructuredPlayPicksTheSpellAndItsTarget(t *testing.T) {
	e := env.NewRecorded(duelOfWizards())
	ok(t, e.Play(rules.Action{Kind: rules.Hold}))
	v := e.Decision().View()
	frost := rules.Action{Kind: rules.Cast, Target: 1}
	same(t, "the words", "cast frost", render.Describe(v, frost))
	same(t, "the option", replay.Option{Kind: "cast", Target: new(1), On: "spell", Reach: 20, Spell: "frost"}, replay.ViewOf(v, e.Scenario().Spec().Seats).Decision.Options[2])
	ok(t, e.Play(frost))
	aim := rules.Action{Kind: rules.Cast, Target: 2}
	same(t, "the words", "cast frost on Warrior #2", render.Describe(e.Decision().View(), aim))
	ok(t, e.Play(aim))
	game := must(replay.Parse(must(replay.Record(must(e.Recording())).Line())))
	ok(t, game.Verify(t.Context()))
	same(t, "the replay's spells", []string{"death vision", "frost"}, game.Models[0].Spells)
	if account := must(render.Account(game, rules.Referee)); !strings.Contains(account, "Warlock casts frost on Warrior #2") {
		t.Errorf("the account is:\n%s", account)
	}
}

func cast(events []rules.Event) bool {
	return slices.ContainsFunc(events, func(e rules.Event) bool { return e.Type == "cast" })
}

func TestTheScriptCastsForASeatThatReadsAFlatEncoding(t *testing.T) {
	s := duelOfWizards()
	e := env.NewRecorded(s)
	if ok(t, e.Step(0)); e.Seat() != 1 || !cast(e.Events()) {
		t.Errorf("seat %d is asked %q", e.Seat(), e.Decision().View().Decision.Question)
	}
	b, _ := started(t, s, 1, env.Options{Record: true})
	if step := must(b.Step(t.Context(), []int32{0})); step.Seat[0] != 1 || !cast(must(b.Game(0)).Events()) {
		t.Errorf("in a batch, seat %d is to act", step.Seat[0])
	}
	e = env.NewRecorded(must(s.WithEncoding(env.Entities)))
	if ok(t, e.Step(0)); e.Decision().View().Decision.Question != rules.AskCast || !slices.Equal(e.Mask()[:4], []uint8{1, 1, 1, 0}) {
		t.Errorf("a seat that reads entities has the mask %v", e.Mask())
	}
}

func TestCastingDoesNotAllocate(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, encoding := range []string{env.Flat, env.Entities} {
		s := must(must(env.Load("ratrace", fmt.Sprintf("forces=[%s, %s]", wildForce(r, 12), wildForce(r, 12)))).WithEncoding(encoding))
		e, seats := env.New(s), []env.Agent{agents.Random(), must(agents.Scripted(s))}
		decisions, actions, interpreter := []*env.Decision{e.Decision()}, []rules.Action{{}}, new(env.Interpreter)
		play := func() {
			for e.Reset(3); !e.Over(); {
				e.Obs()
				must(0, interpreter.Ask(t.Context(), seats[e.Seat()], decisions, actions))
				must(0, e.Play(actions[0]))
			}
		}
		if n := testing.AllocsPerRun(3, play); n != 0 {
			t.Errorf("under %s a game allocates %v times", encoding, n)
		}
	}
}

func TestTheRulesPageNamesTheWholeVocabularyAndItsExampleLoads(t *testing.T) {
	page := string(must(os.ReadFile("../docs/warband-rules.md")))
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(page)[1]
	captain := must(env.LoadDocument(must(configs.Parse("example", []byte(example))))).Rules().Forces()[0].Cards[0]
	same(t, "his spells", []string{"frost"}, captain.Spells)
	for _, a := range warband.Armoury().Abilities {
		for _, e := range a.Effects {
			for _, word := range slices.Concat([]string{e.Moment}, e.In, e.When, strings.Fields(a.Until+" "+a.Target)) {
				if !strings.Contains(page, "`"+word+"`") {
					t.Errorf("the page lacks %s", word)
				}
			}
		}
	}
}
