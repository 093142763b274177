package champion_test

import (
	"os"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/training/arena"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var scenarios = []string{"assassin", "assassination", "ratrace", "snatch"}

func TestEveryEncodingHasASmallChampionForEveryRole(t *testing.T) {
	for _, listed := range env.Catalogue() {
		p := must(champion.Policy(listed.ID, champion.Hard))
		must(must(champion.Policy(listed.ID, champion.Easy)).Encode()) // a missing temperature would give infinities
		for _, role := range must(env.Load(listed.Name)).Spec().Roles {
			if _, ok := p.Roles[role]; !ok {
				t.Errorf("%s lacks %s", listed.ID, role)
			}
		}
		if size := len(must(os.ReadFile("policies/" + listed.ID + ".safetensors"))); size > 2e6 {
			t.Errorf("%s has %d bytes", listed.ID, size)
		}
	}
}

func TestEachChampionSaysHowItWasTrained(t *testing.T) {
	for _, name := range scenarios {
		made, preset := must(champion.Policy(name+"-v1", champion.Hard)).Provenance, "configs/champions/"+name+".yaml"
		if !strings.HasPrefix(made["command"], "skirmish train "+preset+" --seed "+made["seed"]) || made["steps"] == "" {
			t.Errorf("%s was made by %q, in %q steps", name, made["command"], made["steps"])
		}
		must(env.LoadDocument(must(configs.ReadFile("../../" + preset))))
		must(env.LoadDocument(must(configs.ReadFile("../../configs/unseen/" + name + ".yaml"))))
	}
}

func TestEachDifficultyBeatsTheOneBelowAndTheChampionBeatsTheScript(t *testing.T) {
	for _, name := range scenarios {
		s := must(env.Load(name))
		for _, pair := range [][2]string{
			{"champion", "scripted"}, {"champion", "champion:medium"}, {"champion:medium", "champion:easy"}, {"champion:easy", "random"},
		} {
			a, b := must(agents.Named(pair[0], s)), must(agents.Named(pair[1], s))
			if m := must(arena.Play(t.Context(), s, a, b, arena.Options{Games: 400, Seed: 1})); m.Score <= 0.5 {
				t.Errorf("in %s, %s scores %.3f against %s", name, pair[0], m.Score, pair[1])
			}
		}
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
