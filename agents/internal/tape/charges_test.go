package tape

import (
	"flag"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

var failures = flag.Int("failures", 150, "how many charges that fall short to measure in each scenario")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// eachCharge has the flat champion, which charges rashly, play itself, and shows every charge that it declares until visit has seen enough.
func eachCharge(t *testing.T, s *env.Scenario, visit func(v *rules.View, m, target *rules.Model) (more bool)) {
	player, e, action := must(must(champion.Policy(s.Spec().ID, champion.Hard)).Agent(s.Spec())), env.New(s), []int32{0}
	for {
		d := e.Decision()
		must(0, player.Act(t.Context(), []*env.Decision{d}, action))
		if a, v := d.Menu()[action[0]], d.View(); a.Kind == rules.Charge {
			if m := v.Unmasked(v.Actor()); !visit(v, &m, &v.Models[a.Target]) {
				return
			}
		}
		if must(0, e.Step(int(action[0]))); e.Over() {
			e.Reset(e.Seed() + 1)
		}
	}
}

func TestAChargeArrivesJustWhenATapeMeasureAllowsIt(t *testing.T) {
	short, wrong := 0, 0
	for _, game := range []string{"assassin", "assassination", "ratrace", "ratrace warbands=4"} {
		words, enough := strings.Fields(game), short+*failures
		eachCharge(t, must(env.Load(words[0], words[1:]...)), func(v *rules.View, m, target *rules.Model) bool {
			if route := warband.ChargeRoute(v.Table, v.Models, m, target); route.Arrived {
				wantLegal(t, v, m, target, route.Points())
				return true
			}
			contact := disc{point(target.At), (m.Radius + target.Radius).Inches()}
			if short++; newOracle(v, m, target, 0).reaches(point(m.At), contact, m.ChargeReach().Inches()) {
				wrong++
			}
			return short < enough
		})
		t.Logf("up to %s, the oracle allows %d of %d charges that fall short", game, wrong, short)
	}
	if 100*wrong > short {
		t.Error("that is more than 1%")
	}
}

func wantLegal(t *testing.T, v *rules.View, m, target *rules.Model, path []table.Point) {
	t.Helper()
	const rounding = 4.0 / 1024
	o, cost, end := newOracle(v, m, target, rounding), 0.0, point(path[len(path)-1])
	for i := 1; i < len(path); i++ {
		if cost += o.cost(point(path[i-1]), point(path[i])); !o.open(point(path[i-1]), point(path[i])) {
			t.Errorf("the charge along %v passes through something", path)
		}
	}
	if path[0] != m.At || !o.mayEnd(end) || length(end-point(target.At)) > (m.Radius+target.Radius+table.Touch).Inches() {
		t.Errorf("the charge along %v does not lead from the charger to a free place in contact", path)
	}
	if cost > (m.ChargeReach() + table.Touch).Inches() {
		t.Errorf("the charge along %v costs %.3f inches, of %v", path, cost, m.ChargeReach())
	}
}
