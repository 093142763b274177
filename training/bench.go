package training

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training/internal/ppo"
)

// UpdateSpeed compares the PPO update with the same graph built from Gorgonia's stock operations.
type UpdateSpeed struct {
	Kernel string  // the instruction set in use
	Fused  float64 // samples a second through the forward pass, the backward pass and Adam
	Stock  float64
	// GradientError is the largest difference between the two gradients, over the largest element of either.
	GradientError float64
}

// BenchUpdate times both graphs for about d each, on an MLP with the widths and minibatch of c. Each has the same Adam and
// a graph for each worker. The cost follows the zeros, so the observations are real ones, from whole games of random play.
func BenchUpdate(s *env.Scenario, c Config, workers int, d time.Duration) (UpdateSpeed, error) {
	if err := c.Validate(); err != nil {
		return UpdateSpeed{}, err
	}
	speed, spec := UpdateSpeed{Kernel: kernel.Current()}, s.Spec()
	design := network.Design{Arch: network.MLP, Hidden: c.Hidden, Inputs: spec.ObsSize, Actions: spec.Actions}
	samples, err := randomPlay(s, c.Minibatch)
	if err != nil {
		return UpdateSpeed{}, err
	}
	var fused, stock []float32
	if fused, speed.Fused, err = timeUpdate(ppo.Fused, design, spec, samples, workers, d); err != nil {
		return UpdateSpeed{}, err
	}
	if stock, speed.Stock, err = timeUpdate(ppo.Stock, design, spec, samples, workers, d); err != nil {
		return UpdateSpeed{}, err
	}
	var largest, gap float64
	for i := range stock {
		a, b := float64(fused[i]), float64(stock[i])
		largest, gap = max(largest, math.Abs(a), math.Abs(b)), max(gap, math.Abs(a-b))
	}
	speed.GradientError = gap / largest
	return speed, nil
}

// EntitySpeed is that of an entity network's PPO update.
type EntitySpeed struct {
	Kernel string
	Hidden []int
	// Samples is how many a second go through the forward pass, the backward pass and Adam.
	Samples float64
}

// BenchEntityUpdate times the update for about d, on observations from random play. The widths are those of c if that
// asks for an entity network, and otherwise the default.
func BenchEntityUpdate(s *env.Scenario, c Config, workers int, d time.Duration) (EntitySpeed, error) {
	speed := EntitySpeed{Kernel: kernel.Current(), Hidden: entityHidden}
	if err := c.Validate(); err != nil {
		return speed, err
	}
	if c.Network == network.Entity && !slices.Equal(c.Hidden, DefaultConfig().Hidden) {
		speed.Hidden = c.Hidden
	}
	s, err := s.WithEncoding(env.Entities)
	if err != nil {
		return speed, err
	}
	design, err := network.NewDesign(network.Entity, speed.Hidden, s.Spec())
	if err != nil {
		return speed, configs.Errorf("training.hidden", "the network is entity: %v", err)
	}
	samples, err := randomPlay(s, c.Minibatch)
	if err == nil {
		_, speed.Samples, err = timeUpdate(ppo.Fused, design, s.Spec(), samples, workers, d)
	}
	return speed, err
}

// randomPlay returns n samples, drawn from many times as many so that they are not all from a few games.
func randomPlay(s *env.Scenario, n int) (samples []ppo.Sample, err error) {
	const oneIn = 8
	e, rng := env.New(s), rand.New(rand.NewPCG(0, 0))
	for len(samples) < n && err == nil {
		if e.Over() {
			if e.Reset(rng.Uint64()); e.Over() {
				return nil, configs.Errorf("", "there is nothing to learn: a game ended without a decision")
			}
		}
		sample := ppo.MadeUp(e.Obs(), e.Mask(), rng)
		if rng.IntN(oneIn) == 0 {
			sample.Obs, sample.Mask = slices.Clone(sample.Obs), slices.Clone(sample.Mask)
			samples = append(samples, sample)
		}
		err = e.Step(int(sample.Action))
	}
	return samples, err
}

// timeUpdate also returns the first gradient, whose computation warms the graph up.
func timeUpdate(
	build ppo.Builder, design network.Design, spec env.Spec, samples []ppo.Sample, workers int, d time.Duration,
) (grad []float32, rate float64, err error) {
	program, err := design.Bind(spec)
	if err != nil {
		return nil, 0, err
	}
	rng := rand.New(rand.NewPCG(0, 0))
	update := ppo.Update{
		Loss:   ppo.Loss{Policy: 1, Value: 0.5, Entropy: 0.01, Clone: 0.1, Clip: 0.2},
		Epochs: 1, LearningRate: 1e-5, MaxGradNorm: 1,
	}
	net := ppo.NewNet(program, rng)
	net.Standardise(samples)
	learner, err := ppo.NewLearner(net, build, len(samples), workers)
	if err != nil {
		return nil, 0, err
	}
	if grad, _, err = learner.Gradient(samples, update.Loss); err != nil {
		return nil, 0, err
	}
	grad = slices.Clone(grad)
	start, done := time.Now(), 0
	for ; done == 0 || time.Since(start) < d; done += len(samples) {
		if _, err := learner.Learn(samples, update, rng); err != nil {
			return nil, 0, err
		}
	}
	return grad, float64(done) / time.Since(start).Seconds(), nil
}
