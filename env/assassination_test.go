package env_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/table"
)

// assassinationHolds is the checker's invariant for chits.
func assassinationHolds(before, after *rules.View, _ rules.Action, _ []rules.Event) error {
	first := len(after.Models) - assassination.Chits
	under := map[rules.ID]rules.ID{}
	for _, chit := range after.Models[first:] {
		if chit.OnTable() && before.Turn > 0 && !before.Models[chit.ID].OnTable() {
			return fmt.Errorf("chit %d came back", chit.ID)
		}
		if chit.Hides == rules.None || !chit.OnTable() {
			continue
		}
		if _, twice := under[chit.Hides]; twice || after.Models[chit.Hides].Status != rules.Reserve {
			return fmt.Errorf("model %d is under chit %d, and somewhere else too", chit.Hides, chit.ID)
		}
		under[chit.Hides] = chit.ID
	}
	if after.Turn == 0 {
		return nil
	}
	for _, m := range after.Models[:first] {
		if _, hidden := under[m.ID]; m.Status == rules.Reserve && !hidden {
			return fmt.Errorf("model %d is in reserve, and under no chit", m.ID)
		}
	}
	for _, clue := range after.Clues {
		holds := false
		for warrior, chit := range under {
			holds = holds || (clue.Warriors>>warrior)&(clue.Tokens>>chit)&1 != 0
		}
		if !holds {
			return fmt.Errorf("the clue %b is false", clue)
		}
	}
	if len(under) > assassination.MaxAssassins {
		return errors.New("there are too many assassins")
	}
	return nil
}

// defenderKnows is all that reaches the defender, by every way there is.
type defenderKnows struct {
	View    replay.View
	Models  []rules.Model
	Obs     []int8
	Mask    []uint8
	Events  []replay.Event
	Text    string
	Refusal string
}

func askDefender(t *testing.T, e *env.Env) defenderKnows {
	t.Helper()
	spec := e.Scenario().Spec()
	var v rules.View
	e.View(assassination.Defender, &v)
	recording, err := e.Recording()
	if err != nil {
		t.Fatal(err)
	}
	k := defenderKnows{
		View: replay.ViewOf(&v, spec.Seats), Models: v.Models, Obs: make([]int8, spec.ObsSize), Text: render.Text(&v, spec.Seats),
		Events: replay.EventsOf(recording.Events, assassination.Defender, spec.Seats, assassination.Vocabulary),
	}
	e.Observe(assassination.Defender, k.Obs)
	if e.Seat() == assassination.Defender {
		k.Mask = slices.Clone(e.Mask())
		k.Refusal = e.Play(rules.Action{Kind: rules.Charge, Target: rules.ID(len(v.Models) - 1)}).Error()
	}
	return k
}

// drawForDefender gives the account and both pictures, which cost too much to make at every decision.
func drawForDefender(t *testing.T, e *env.Env) []byte {
	t.Helper()
	var v rules.View
	e.View(assassination.Defender, &v)
	recording, err := e.Recording()
	if err != nil {
		t.Fatal(err)
	}
	game := replay.Record(recording)
	account, accountErr := render.Account(game, assassination.Defender)
	picture, pictureErr := render.GamePicture(game, assassination.Defender)
	if err := errors.Join(accountErr, pictureErr); err != nil {
		t.Fatal(err)
	}
	return slices.Concat([]byte(account), picture.Pix, render.Picture(&v, e.Scenario().Spec().Seats).Pix)
}

// secretsOf returns the target and the chit of each assassin, and whether any of that has come out.
func secretsOf(e *env.Env) (target rules.ID, chits [assassination.MaxAssassins]rules.ID, out bool) {
	var v rules.View
	e.View(rules.Referee, &v)
	if m := assassination.Quarry(&v); m != nil {
		target = m.ID
	}
	for _, chit := range v.Models[len(v.Models)-assassination.Chits:] {
		if chit.Hides != rules.None {
			chits[chit.Hides], out = chit.ID, out || !chit.OnTable()
		}
	}
	return target, chits, out || e.Over()
}

// twinAction returns an action that either twin may take. The attacker takes his first three warriors, and neither
// charges nor shoots. His chits make for the centre at a pace that any of them could keep.
func twinAction(e *env.Env, rng *rand.Rand) rules.Action {
	var v rules.View
	e.View(e.Seat(), &v)
	switch d := &v.Decision; {
	case d.Question == assassination.AskAssassins:
		pick, _ := d.Find(rules.Choose)
		return rules.Action{Kind: rules.Choose, Target: pick.Target}
	case d.Seat == assassination.Defender || d.Question == rules.AskDeploy:
		legal := slices.DeleteFunc(slices.Clone(e.Menu()[1:]), func(a rules.Action) bool { return a.Kind == 0 })
		return legal[rng.IntN(len(legal))]
	case d.Question == rules.AskMove && rng.IntN(4) > 0:
		kind := rules.Move
		if _, ok := d.Find(rules.Run); ok && rng.IntN(2) == 0 {
			kind = rules.Run
		}
		to := v.Actor().At.Toward(v.Table.Bounds().Centre(), table.Inches(1+rng.IntN(7)))
		if route := v.Table.Dash(&table.Mover{Base: v.Actor().Base(), Reach: 7 * table.Inch}, to); route.Arrived {
			return rules.Action{Kind: kind, To: to}
		}
	}
	return rules.Action{Kind: rules.Hold}
}

func TestTwinAssassinationsLookAlikeToTheDefenderUntilASecretIsOut(t *testing.T) {
	s, err := env.Load("assassination")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name          string
		target, chits bool
	}{{"target", true, false}, {"chits", false, true}, {"both", true, true}} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			asked := map[rules.Question]int{}
			for seed := range uint64(5) {
				a, b := playTwins(t, s, seed, map[rules.Question]bool{assassination.AskTarget: c.target, assassination.AskChit: c.chits}, asked)
				targetA, chitsA, _ := secretsOf(a)
				targetB, chitsB, _ := secretsOf(b)
				if (targetA != targetB) != c.target || (chitsA != chitsB) != c.chits {
					t.Errorf("seed %d: the targets are %d and %d, and the real chits %v and %v", seed, targetA, targetB, chitsA, chitsB)
				}
			}
			if asked[rules.AskMove] < 150 || asked[rules.AskCharge] == 0 || asked[rules.AskShoot] == 0 {
				t.Errorf("the twins did not get far enough to prove much: they were asked %v", asked)
			}
		})
	}
}

// playTwins plays two games in step, with other answers to some questions, until a real chit is turned over in either.
func playTwins(t *testing.T, s *env.Scenario, seed uint64, differ map[rules.Question]bool, asked map[rules.Question]int) (a, b *env.Env) {
	t.Helper()
	a, b = env.NewRecorded(s), env.NewRecorded(s)
	a.Reset(seed)
	b.Reset(seed)
	rng := rand.New(rand.NewPCG(seed, 0))
	for decision := 0; ; decision++ {
		if knowsA, knowsB := askDefender(t, a), askDefender(t, b); !reflect.DeepEqual(knowsA, knowsB) {
			t.Fatalf("seed %d, decision %d: the defender can tell the twins apart:\n%+v\n%+v", seed, decision, knowsA, knowsB)
		}
		var viewA, viewB rules.View
		a.View(a.Seat(), &viewA)
		b.View(b.Seat(), &viewB)
		question := viewA.Decision.Question
		asked[question]++
		actA := twinAction(a, rng)
		actB := actA
		if question == assassination.AskTarget || question == assassination.AskChit {
			pick := rng.IntN(len(viewA.Decision.Options) - 1)
			actA = rules.Action{Kind: rules.Choose, Target: viewA.Decision.Options[pick].Target}
			if actB = actA; differ[question] {
				actB.Target = viewB.Decision.Options[pick+1].Target
			}
		}
		lastA, lastB := a.Clone(), b.Clone()
		if err := errors.Join(a.Play(actA), b.Play(actB)); err != nil {
			t.Fatalf("seed %d, decision %d: %v", seed, decision, err)
		}
		_, _, outA := secretsOf(a)
		if _, _, outB := secretsOf(b); outA || outB {
			if !bytes.Equal(drawForDefender(t, lastA), drawForDefender(t, lastB)) {
				t.Errorf("seed %d, decision %d: the defender's account or pictures tell the twins apart", seed, decision)
			}
			return a, b
		}
	}
}

func TestAHiddenShotLooksTheSameFromAnyChitOnItsBearing(t *testing.T) {
	s, err := env.Load("assassination", "table.scatter=0", "chits=[[23, 12], [25, 8]]",
		"forces=[{warriors: [{type: marksman, gear: [long bow]}]}, {warriors: [{type: captain, profile: {t: 10}, at: [24, 23]}]}]")
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for seed := range uint64(12) {
		var twins [2]*env.Env
		for i := range twins {
			twins[i] = shootFrom(t, s, seed, i)
		}
		_, chitsA, outA := secretsOf(twins[0])
		_, chitsB, outB := secretsOf(twins[1])
		if outA || outB {
			continue
		}
		a, b := askDefender(t, twins[0]), askDefender(t, twins[1])
		if compared++; chitsA == chitsB || len(a.View.Markers) != 1 {
			t.Fatalf("seed %d: the shooters were %v and %v, and left the markers %v", seed, chitsA, chitsB, a.View.Markers)
		}
		if !reflect.DeepEqual(a, b) || compared == 1 && !bytes.Equal(drawForDefender(t, twins[0]), drawForDefender(t, twins[1])) {
			t.Errorf("seed %d: the defender can tell which chit shot:\n%+v\n%+v", seed, a, b)
		}
	}
	if compared == 0 {
		t.Error("no shot stayed hidden")
	}
}

// shootFrom puts a lone assassin under one of the first chits, and plays until he has shot.
func shootFrom(t *testing.T, s *env.Scenario, seed uint64, chit int) *env.Env {
	t.Helper()
	e := env.NewRecorded(s)
	e.Reset(seed)
	for {
		var v rules.View
		e.View(e.Seat(), &v)
		a := e.Menu()[0]
		if v.Decision.Question == assassination.AskChit {
			a.Target = v.Decision.Options[chit].Target
		} else if o, ok := v.Decision.Find(rules.Shoot); ok {
			a = rules.Action{Kind: rules.Shoot, Target: o.Target}
		}
		if err := e.Play(a); err != nil {
			t.Fatal(err)
		}
		if a.Kind == rules.Shoot {
			return e
		}
	}
}
