package network_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/network/networktest"
	"github.com/skirmish/skirmish/env"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

const slots, actions, features = 7, 9, 23

// untrained has widths that fill no tile.
func untrained(arch string, spec env.Spec) network.Network {
	return must(network.NewDesign(arch, []int{21, 40, 19, 11}, spec)).Random(1)
}

// outputs are the logits and then the value.
func outputs(net network.Network, spec env.Spec, obs []int8) []float32 {
	r, out := must(net.Pack(spec)).NewRunner(), make([]float32, spec.Actions)
	r.Append(obs)
	r.Run(true, true)
	r.LogitsOf(0, out)
	return append(out, r.ValueOf(0))
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }

func TestTheKernelsGiveWhatThePlainSumsDoAloneOrInABatch(t *testing.T) {
	for arch, spec := range map[string]env.Spec{
		network.MLP: networktest.Flat(45, actions), network.Entity: networktest.Entities(slots, actions, features),
	} {
		net, rng := untrained(arch, spec), rand.New(rand.NewPCG(1, 2))
		r, logits := must(net.Pack(spec)).NewRunner(), make([]float32, actions)
		for range 2 { // the second time over what the first left behind
			var all [][]int8
			var masks [][]uint8
			for r.Clear(); !r.Full(); {
				obs, mask := networktest.Observation(spec, rng)
				if len(all) == 3 {
					clear(obs) // no entity and no option, as when a game is over
					clear(mask)
				}
				all, masks = append(all, obs), append(masks, mask)
				r.Append(obs)
			}
			r.Run(true, false)
			r.Run(false, true)
			for i, obs := range all {
				want, value := r.Exact(net, obs)
				r.LogitsOf(i, logits)
				if !slices.Equal(append(logits, r.ValueOf(i)), outputs(net, spec, obs)) || !near(r.ValueOf(i), float32(value)) {
					t.Fatalf("%s, row %d: the value is %g and should be %g, or the row differs when alone", arch, i, r.ValueOf(i), value)
				}
				for a, legal := range masks[i] {
					if legal == 1 && !near(logits[a], float32(want[a])) {
						t.Fatalf("%s, row %d: logit %d is %g, want %g", arch, i, a, logits[a], want[a])
					}
				}
			}
		}
	}
}

func TestReorderingTheRowsOnlyReordersTheLogits(t *testing.T) {
	spec, rng := networktest.Entities(slots, actions, features), rand.New(rand.NewPCG(1, 2))
	net := untrained(network.Entity, spec)
	row := func(obs []int8, rows network.Rows, slot int) []int8 {
		return obs[spec.ObsLayout[rows].Offset+slot*features:][:features]
	}
	for range 50 {
		obs, _ := networktest.Observation(spec, rng)
		moved, entities, options := slices.Clone(obs), rng.Perm(slots), rng.Perm(actions)
		for from, to := range entities {
			copy(row(moved, network.Entities, to), row(obs, network.Entities, from))
		}
		for from, to := range options {
			option := row(moved, network.Options, to)
			if copy(option, row(obs, network.Options, from)); option[network.EntityColumn] > 0 {
				option[network.EntityColumn] = int8(1 + entities[option[network.EntityColumn]-1])
			}
		}
		want, got := outputs(net, spec, obs), outputs(net, spec, moved)
		for from, to := range append(options, actions) {
			if !near(got[to], want[from]) {
				t.Fatalf("output %d was %g, and is %g as output %d", from, want[from], got[to], to)
			}
		}
	}
}

func TestWhoActsChangesTheLogitsAndNeverTheValue(t *testing.T) {
	spec := networktest.Entities(slots, actions, features)
	net := untrained(network.Entity, spec)
	obs, _ := networktest.Observation(spec, rand.New(rand.NewPCG(1, 3)))
	before := outputs(net, spec, obs)
	for rows, field := range spec.ObsLayout {
		for column, name := range field.Features {
			changed := slices.Clone(obs)
			for at := field.Offset + column; at < field.Offset+[]int{1, slots, actions}[rows]*features; at += features {
				changed[at] = ^changed[at]
			}
			after := outputs(net, spec, changed)
			partial := name == "acting" || strings.HasPrefix(name, "actor_") || field.Name == "options"
			if slices.Equal(before[:actions], after[:actions]) || (before[actions] == after[actions]) != partial {
				t.Errorf("%s of %s takes the outputs from %g to %g", name, field.Name, before, after)
			}
		}
	}
}

func TestFeaturesAreFoundByNameInALayoutWithMoreOfEverything(t *testing.T) {
	small, large := networktest.Entities(slots, actions, features), networktest.Entities(slots+2, actions+3, features+5)
	for _, field := range large.ObsLayout {
		slices.Reverse(field.Features[4:12])
	}
	net, rng := untrained(network.Entity, small), rand.New(rand.NewPCG(1, 2))
	obs, _ := networktest.Observation(small, rng)
	wide, _ := networktest.Observation(large, rng)
	for rows, from := range small.ObsLayout {
		to := large.ObsLayout[rows]
		for slot := range []int{1, slots + 2, actions + 3}[rows] {
			row := wide[to.Offset+slot*len(to.Features):]
			row[network.FlagColumn] = 0
			for column := 0; column < features && slot < []int{1, slots, actions}[rows]; column++ {
				row[slices.Index(to.Features, from.Features[column])] = obs[from.Offset+slot*features+column]
			}
		}
	}
	grown := net.Reading(untrained(network.Entity, large).Features)
	if err := grown.Validate(); err != nil || len(grown.Features.Game) != features+5 {
		t.Fatalf("the grown network reads %v (%v)", grown.Features, err)
	}
	want := slices.Insert(outputs(net, small, obs), actions, 0, 0, 0)
	for _, got := range [][]float32{outputs(net, large, wide), outputs(grown, large, wide), outputs(grown.Reading(net.Features), large, wide)} {
		if !slices.EqualFunc(got, want, near) {
			t.Errorf("got %g, want %g", got, want)
		}
	}
}

func TestAFeatureThatTheSpecLacksIsRefusedByName(t *testing.T) {
	net := untrained(network.Entity, networktest.Entities(slots, actions, features))
	for rows, name := range []string{"feature_7", "enemy", "actor_9"} {
		spec := networktest.Entities(slots, actions, features)
		field := spec.ObsLayout[rows]
		field.Features[slices.Index(field.Features, name)] = "other"
		if _, err := net.Pack(spec); err == nil || !strings.Contains(err.Error(), `"`+name+`" of `+field.Name) {
			t.Errorf("without %s: err = %v", name, err)
		}
	}
	blind := net.Design()
	blind.Features.Game = []string{"actor_4"}
	if _, err := blind.Bind(networktest.Entities(slots, actions, features)); err == nil || !strings.Contains(err.Error(), "no feature of game") {
		t.Errorf("with nothing for the critic: err = %v", err)
	}
	if _, err := net.Pack(networktest.Flat(9, 9)); err == nil || !strings.Contains(err.Error(), "reads the entities encoding") {
		t.Errorf("with a flat spec: err = %v", err)
	}
}

func TestLayersMustFitTogether(t *testing.T) {
	for want, damage := range map[string]func(*network.Network){
		"logits takes 19 inputs, but the layer before it gives 11": func(n *network.Network) { n.Layers["logits"] = n.Layers["body.0"] },
		"game takes 23 inputs, but 22 features are listed":         func(n *network.Network) { n.Features.Game = n.Features.Game[1:] },
		"value has 40 outputs, want 1":                             func(n *network.Network) { n.Layers["value"] = n.Layers["critic_body"] },
		`the feature "feature_0" twice`:                            func(n *network.Network) { n.Features.Game[1] = "feature_0" },
		"layer pooled is missing":                                  func(n *network.Network) { delete(n.Layers, "pooled") },
		`unexpected layer "body.4"`:                                func(n *network.Network) { n.Layers["body.4"] = n.Layers["body.0"] },
		`its arch is ""`:                                           func(n *network.Network) { n.Arch = "" },
	} {
		net := untrained(network.Entity, networktest.Entities(slots, actions, features))
		damage(&net)
		if err := net.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}

func TestRunningDoesNotAllocate(t *testing.T) {
	spec, rng := networktest.Entities(slots, actions, features), rand.New(rand.NewPCG(1, 2))
	r := must(untrained(network.Entity, spec).Pack(spec)).NewRunner()
	obs, _ := networktest.Observation(spec, rng)
	if n := testing.AllocsPerRun(1, func() {
		for r.Clear(); !r.Full(); {
			r.Append(obs)
		}
		r.Run(true, true)
		_ = r.ValueOf(0)
	}); n != 0 {
		t.Errorf("%g allocations", n)
	}
}
