package export

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

const (
	// stride passes over most decisions, so that even a few vectors span whole games. It is prime, so as not to fall
	// into step with a turn's order of models.
	stride = 13
	// maxOutput keeps every legal action's logit far above the masked ones.
	maxOutput = -maskedLogit / 10
)

// vectorsFile is vectors.json.
type vectorsFile struct {
	Format int                 `json:"format"`
	ID     string              `json:"id"`
	Roles  map[string]*vectors `json:"roles"`
}

// vectors are a model's inputs and outputs, with a row for each decision.
type vectors struct {
	Obs    [][]float32 `json:"obs"`
	Mask   [][]float32 `json:"mask"`
	Logits [][]float32 `json:"logits"`
	Value  [][]float32 `json:"value"`
}

func testVectors(ctx context.Context, p *policy.Policy, s *env.Scenario, count int) ([]byte, error) {
	out := vectorsFile{Format: format, ID: p.Scenario, Roles: map[string]*vectors{}}
	for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
		program, err := p.Roles[role].Design().Bind(s.Spec())
		if err != nil {
			return nil, err
		}
		v := new(vectors)
		if err := sample(ctx, s, role, count, func(d *env.Decision) { v.add(program, p.Roles[role], d) }); err != nil {
			return nil, err
		}
		if !v.inRange() {
			return nil, configs.Errorf("", "role %q gives outputs beyond ±%g in real games, too large to mask", role, maxOutput)
		}
		out.Roles[role] = v
	}
	return json.Marshal(out)
}

// sample visits count of a role's decisions. The scripted agent plays the games, or else the random one. They use only
// integers, so the games are the same on every processor, as a network's would not be.
func sample(ctx context.Context, s *env.Scenario, role string, count int, visit func(*env.Decision)) error {
	script, err := agents.Scripted(s)
	if err != nil {
		script = agents.Random()
	}
	game, roles, action := env.New(s), s.Spec().Roles, []int32{0}
	var interpreter env.Interpreter
	for games, seen := 0, 0; count > 0; games++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		for game.Reset(env.GameSeed(0, games)); !game.Over() && count > 0; {
			d := game.Decision()
			if roles[d.Seat()] == role {
				if seen%stride == 0 {
					visit(d)
					count--
				}
				seen++
			}
			if err := interpreter.Act(ctx, script, []*env.Decision{d}, action); err != nil {
				return err
			}
			if err := game.Step(int(action[0])); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *vectors) add(program *network.Program, net network.Network, d *env.Decision) {
	obs, mask := scaled(d.Obs(), program.ObsScale), scaled(d.Mask(), 1)
	exact, value := program.Exact(net, d.Obs())
	logits := make([]float32, len(mask))
	for action, legal := range mask {
		if logits[action] = float32(exact[action]); legal == 0 {
			logits[action] = maskedLogit
		}
	}
	v.Obs, v.Mask = append(v.Obs, obs), append(v.Mask, mask)
	v.Logits, v.Value = append(v.Logits, logits), append(v.Value, []float32{float32(value)})
}

func (v *vectors) inRange() bool {
	within := func(x float32) bool { return math.Abs(float64(x)) <= maxOutput } // false for NaN
	for row, logits := range v.Logits {
		for action, x := range logits {
			if v.Mask[row][action] == 1 && !within(x) {
				return false
			}
		}
		if !within(v.Value[row][0]) {
			return false
		}
	}
	return true
}

func scaled[T int8 | uint8](row []T, scale float32) []float32 {
	out := make([]float32, len(row))
	for i, x := range row {
		out[i] = float32(x) * scale
	}
	return out
}
