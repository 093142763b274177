package tabletop

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/env/protocol"
)

// underWay has a saved game in which the person has given a few orders.
func underWay(t *testing.T) (*page, string) {
	p, rng := open(t, hiddenSeed, "assassination").saving(), rand.New(rand.NewPCG(1, 2))
	for p.do("start", fields{"players": []string{"scripted", ""}}); p.last.Decision < 3; {
		p.do("play", fields{"action": whim(p.last.View, rng)})
	}
	return p, must(p.server.saves.path(p.last.Game))
}

func (p *page) listed() []listing {
	return decoded[map[string][]listing](p.send("saved", nil))["games"]
}

func (p *page) anyOrder() fields {
	return fields{"action": whim(p.last.View, rand.New(rand.NewPCG(3, 4)))}
}

func TestAGameGoesOnAfterARestartAsItWouldHave(t *testing.T) {
	p, _ := underWay(t)
	twin, _ := underWay(t)
	before, restarted := p.last, p.another()
	if diff := cmp.Diff(before, *restarted.do("view", nil)); diff != "" {
		t.Fatal(diff)
	}
	for _, p := range []*page{restarted, twin} {
		p.do("undo", nil)
		p.do("settle", fields{"way": byDeputy})
		p.do("settle", fields{"way": byDeputy})
	}
	if diff := cmp.Diff(twin.last.Events, restarted.last.Events); diff != "" || twin.last.View.Turn == 0 {
		t.Error(diff)
	}
	if restarted.do("stop", nil); p.another().do("view", nil).Secret || p.listed()[0].Result == "" {
		t.Error("a game that was ended to see its secrets can go on")
	}
}

func TestASavedGameIsPrivateAndItsSecretsAreOutOfThePagesReach(t *testing.T) {
	p, path := underWay(t)
	for file, want := range map[string]os.FileMode{path: 0o600, filepath.Dir(path): 0o700} {
		if got := must(os.Stat(file)).Mode().Perm(); got != want && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", file, got)
		}
	}
	p = p.another()
	if reply := p.send("saved", nil); len(p.listed()) != 1 || bytes.Contains(reply, []byte(strconv.Itoa(hiddenSeed))) || bytes.Contains(reply, []byte("orders")) {
		t.Errorf("the list is %s", reply)
	}
	if refusalIn(p.send("record", nil)).Code != protocol.Unauthorized {
		t.Error("a game from a file gave up its secrets")
	}
	outside := filepath.Join(filepath.Dir(path), "..", "outside")
	must(0, os.Rename(path, outside+saveSuffix))
	for _, name := range []string{"../outside", outside, "\x00"} {
		if refusalIn(p.send("view", fields{"game": name})).Code != protocol.NotFound || refusalIn(p.send("delete", fields{"game": name})).Code != protocol.NotFound {
			t.Errorf("%q was looked at", name)
		}
	}
	must(os.Stat(outside + saveSuffix))
}

func TestARequestThatIsSentAgainIsObeyedOnceEvenAcrossARestart(t *testing.T) {
	p := open(t, 1, "ratrace").saving()
	start := fields{"players": []string{"", "scripted"}, "ticket": "start"}
	if first := p.do("start", start).Game; p.another().do("start", start).Game != first || len(p.listed()) != 1 {
		t.Fatal("two games were started")
	}
	p.do("play", p.anyOrder())
	for _, op := range []string{"play", "undo"} {
		request := p.anyOrder()
		request["ticket"], request["decision"] = op, p.last.Decision
		want := *p.do(op, request)
		if diff := cmp.Diff(want, *p.another().do(op, request)) + cmp.Diff(want, *p.do(op, request)); diff != "" {
			t.Errorf("%s: %s", op, diff)
		}
	}
}

func TestTwoServersNeverBothAnswerOneDecision(t *testing.T) {
	p, _ := underWay(t)
	pages := []*page{p, p.another()}
	for range 3 {
		var both sync.WaitGroup
		var refusals [2]protocol.Code
		decision := pages[0].do("view", nil).Decision
		pages[1].do("view", nil)
		for i, p := range pages {
			both.Go(func() { refusals[i] = refusalIn(p.send("play", p.anyOrder())).Code })
		}
		both.Wait()
		if refusals[0]+refusals[1] != protocol.IllegalAction || pages[0].do("view", nil).Decision != decision+1 ||
			!cmp.Equal(pages[0].last, *pages[1].do("view", nil)) {
			t.Fatalf("the refusals were %q", refusals)
		}
	}
}

func TestADamagedSaveIsReportedAndKeptUntilItIsDeleted(t *testing.T) {
	p, path := underWay(t)
	sound := string(must(os.ReadFile(path)))
	for text, want := range map[string]string{
		"":                    "damaged",
		sound[:40]:            "damaged",
		sound[:len(sound)-99]: "damaged",
		strings.Replace(sound, `"orders":[`, `"orders":[-1,`, 1):       "does not fit",
		strings.Replace(sound, `"format":1`, `"format":2`, 1):          "reads format 1",
		strings.ReplaceAll(sound, `"scripted"`, `"exec:touch x"`):      "no agent called",
		strings.ReplaceAll(sound, `"assassination"`, `"../elsewhere"`): "elsewhere",
	} {
		must(0, os.WriteFile(path, []byte(text), 0o600))
		q := p.another()
		if got := refusalIn(q.send("view", nil)); !strings.Contains(got.Message, want) || len(q.listed()) != 1 || string(must(os.ReadFile(path))) != text {
			t.Errorf("got %v, want %q", got, want)
		}
	}
	if p.send("delete", nil); len(p.listed()) != 0 || refusalIn(p.send("view", nil)).Code != protocol.NotFound {
		t.Error("it was not deleted")
	}
}

func TestASaveFromOtherRulesOpensAsAReplay(t *testing.T) {
	p, path := underWay(t)
	must(0, os.WriteFile(path, bytes.Replace(must(os.ReadFile(path)), []byte(strconv.Itoa(hiddenSeed)), []byte("1"), 1), 0o600))
	if r := p.another().do("view", nil); r.Source.Differs == "" || len(r.Events) < len(p.last.Events) {
		t.Errorf("got %+v", r.Source)
	}
}

func TestAGameThatCannotBeSavedSaysSoAndStaysInMemory(t *testing.T) {
	p := open(t, 1, "assassin").saving()
	must(0, os.WriteFile(p.server.config.Saves, nil, 0o600))
	first := *p.do("start", fields{"players": []string{"", "scripted"}})
	for range maxGames {
		p.send("start", fields{"players": []string{"scripted", "scripted"}})
	}
	must(0, os.Remove(p.server.config.Saves))
	if p.do("play", p.anyOrder()); first.Unsaved == nil || p.last.Unsaved != nil || len(p.listed()) != 1 {
		t.Errorf("it said %v, and then %v", first.Unsaved, p.last.Unsaved)
	}
}

// The samples stand for files on users' disks, and never change.
func TestAStoredGameOpensWhole(t *testing.T) {
	must(os.Stat("../../testdata/stored/game-" + strconv.Itoa(saveFormat)))
	for _, folder := range must(filepath.Glob("../../testdata/stored/game-*")) {
		p := open(t, 1, "assassin").saving()
		must(0, os.CopyFS(p.server.config.Saves, os.DirFS(folder)))
		l := p.listed()[0]
		c, stored, err := p.server.saves.read(l.Game, true)
		if r := p.do("view", fields{"game": l.Game}); err != nil || l.Fault != "" || len(c.Orders) == 0 {
			t.Fatalf("%v, %+v", err, l)
		} else if r.Source != nil { // only a corrected rule may stop it
			if stored.RulesRevision == p.server.config.Tables[0].Scenario.Spec().RulesRevision || len(r.Events) != len(stored.Events) {
				t.Error(r.Source.Differs)
			}
			continue
		}
		if r := p.last; r.TakeBacks != 1 || r.View.Turn != l.Turn || r.Decision != c.Decided || r.Undo == "" {
			t.Errorf("got %+v", r)
		}
		p.do("play", p.anyOrder())
	}
}
