package champion_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/training/arena"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// In assassin itself the dice weigh too much for so few games to tell.
var scenarios = []string{"assassin-patrol", "assassination", "ratrace", "snatch"}

func TestEveryEncodingHasASmallChampionForEveryRole(t *testing.T) {
	for _, listed := range env.Catalogue() {
		for encoding, most := range map[string]int{env.Flat: 2e6, env.Entities: 5e5} {
			spec := must(must(env.Load(listed.Name)).WithEncoding(encoding)).Spec()
			p := must(champion.Policy(spec.ID, champion.Hard))
			must(must(champion.Policy(spec.ID, champion.Easy)).Encode()) // a missing temperature would give infinities
			for _, role := range spec.Roles {
				if _, ok := p.Roles[role]; !ok {
					t.Errorf("%s lacks %s", spec.ID, role)
				}
			}
			if encoding == env.Entities {
				most *= len(p.Roles)
			}
			if size := len(must(os.ReadFile("policies/" + spec.ID + ".safetensors"))); size > most {
				t.Errorf("%s has %d bytes", spec.ID, size)
			}
		}
	}
}

func TestTheUnseenMatchUpsLoad(t *testing.T) {
	files := must(filepath.Glob("../../configs/unseen/*.yaml"))
	for _, file := range files {
		must(env.LoadDocument(must(configs.ReadFile(file))))
	}
	if len(files) != len(scenarios) {
		t.Errorf("the files are %q", files)
	}
}

func TestEachDifficultyBeatsTheOneBelowAndTheChampionBeatsTheScript(t *testing.T) {
	for _, name := range scenarios {
		s := must(env.Load(name, "random_forces=true"))
		for pair, games := range map[[2]string]int{
			{"champion", "scripted"}: 400, {"champion", "champion:medium"}: 100, {"champion:medium", "champion:easy"}: 100, {"champion:easy", "random"}: 60,
		} {
			a, b := must(agents.Named(pair[0], s)), must(agents.Named(pair[1], s))
			if m := must(arena.Play(t.Context(), s, a, b, arena.Options{Games: games, Seed: 1})); m.Score <= 0.5 {
				t.Errorf("in %s, %s scores %.3f against %s", name, pair[0], m.Score, pair[1])
			}
		}
	}
}

func TestTheAssassinationChampionKeepsItsTargetHardToGuess(t *testing.T) {
	const games = 200
	s := must(must(env.Load("assassination")).WithEncoding(env.Entities))
	a, e, named := must(champion.Agent(s, champion.Hard)), env.New(s), map[int32]int{}
	for seed := range uint64(games) {
		e.Reset(seed)
		action := []int32{0}
		for last := false; !last; must(0, e.Step(int(action[0]))) {
			last = e.Decision().View().Decision.Question == assassination.AskTarget
			must(0, a.Act(t.Context(), []*env.Decision{e.Decision()}, action))
		}
		named[action[0]]++
	}
	if len(named) < 5 || slices.Max(slices.Collect(maps.Values(named))) > games*3/5 {
		t.Errorf("in %d games it named %v", games, named)
	}
}

func TestAChampionThatDoesNotExistIsNamed(t *testing.T) {
	if _, err := champion.Agent(envtest.Toy(2), champion.Hard); err == nil || !strings.Contains(err.Error(), "no champion of toy-v1") {
		t.Errorf("err = %v", err)
	}
	if _, err := champion.Policy("snatch-v1", "eesy"); err == nil || !strings.Contains(err.Error(), `did you mean "easy"`) {
		t.Errorf("err = %v", err)
	}
}
