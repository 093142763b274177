package training

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/network/networktest"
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

// BenchUpdate times both graphs for about d each, on made-up samples and on an MLP with the widths and minibatch of c.
// Each has the same Adam and a graph for each worker.
func BenchUpdate(c Config, obsSize, actions, workers int, d time.Duration) (UpdateSpeed, error) {
	if err := c.Validate(); err != nil {
		return UpdateSpeed{}, err
	}
	if min(obsSize, actions) < 1 {
		return UpdateSpeed{}, fmt.Errorf("a network cannot have %d inputs and %d actions", obsSize, actions)
	}
	speed := UpdateSpeed{Kernel: kernel.Current()}
	var fused, stock []float32
	var err error
	if fused, speed.Fused, err = timeUpdate(ppo.Fused, c, obsSize, actions, workers, d); err != nil {
		return UpdateSpeed{}, err
	}
	if stock, speed.Stock, err = timeUpdate(ppo.Stock, c, obsSize, actions, workers, d); err != nil {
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

// timeUpdate also returns the first gradient, whose computation warms the graph up.
func timeUpdate(build ppo.Builder, c Config, obsSize, actions, workers int, d time.Duration) (grad []float32, rate float64, err error) {
	rng := rand.New(rand.NewPCG(0, 0))
	spec := networktest.Flat(obsSize, actions)
	program, err := network.Design{Arch: network.MLP, Hidden: c.Hidden, Inputs: obsSize, Actions: actions}.Bind(spec)
	if err != nil {
		return nil, 0, err
	}
	net, samples := ppo.NewNet(program, rng), ppo.Synthetic(spec, c.Minibatch, rng)
	update := ppo.Update{
		Loss:   ppo.Loss{Policy: 1, Value: 0.5, Entropy: 0.01, Clone: 0.1, Clip: 0.2},
		Epochs: 1, LearningRate: 1e-5, MaxGradNorm: 1,
	}
	learner, err := ppo.NewLearner(net, build, c.Minibatch, workers)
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
