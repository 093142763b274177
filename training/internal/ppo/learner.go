package ppo

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/network"
)

// A Graph computes the gradient of the loss for a fixed number of samples.
type Graph interface {
	Run(samples []Sample, loss Loss) (Stats, error)
}

// A Builder makes a Graph of so many rows, which reads net's parameters as they stand at each run, and leaves
// in grad the gradient of weight times the summed loss.
type Builder func(net *Net, grad []float32, rows int, weight float32) (Graph, error)

const (
	// minRows is the smallest share of a minibatch that pays for another graph's gradient to be added in.
	minRows = 64

	beta1, beta2, epsilon = 0.9, 0.99, 1e-7
)

// ErrDiverged reports a gradient that is not finite. The step that met it is not taken.
var ErrDiverged = errors.New("the gradient is not finite")

// A Learner improves one Net. Each minibatch is shared among its graphs, which run on a core each.
type Learner struct {
	net       *Net
	minibatch []Sample
	shards    []shard
	heads     []layer // which Muon leaves to Adam
	crew      *crew   // of the Learn or Gradient in progress
}

type shard struct {
	graph   Graph
	samples []Sample // its part of the minibatch
	grad    []float32
	// It also adds up, and applies, the gradient of the parameters from first up to end.
	first, end int
	// muons are the hidden layers that it steps when an update asks for Muon.
	muons []*muon

	stats   Stats
	squares float32
	err     error
}

// NewLearner builds up to one graph for each worker.
func NewLearner(net *Net, build Builder, minibatch, workers int) (*Learner, error) {
	l := &Learner{net: net, minibatch: make([]Sample, minibatch)}
	n, size := max(1, min(workers, minibatch/minRows)), len(net.Params)
	for i := range n {
		s := shard{
			samples: l.minibatch[i*minibatch/n : (i+1)*minibatch/n],
			grad:    make([]float32, size), first: i * size / n, end: (i + 1) * size / n,
		}
		var err error
		if s.graph, err = build(net, s.grad, len(s.samples), 1/float32(minibatch)); err != nil {
			return nil, err
		}
		l.shards = append(l.shards, s)
	}
	for i, node := range net.nodes(network.Dense) {
		if s := &l.shards[i%n]; net.isHead(node) {
			l.heads = append(l.heads, net.layer(node))
		} else {
			s.muons = append(s.muons, newMuon(net.layer(node)))
		}
	}
	return l, nil
}

// Update says how to learn from one batch of samples.
type Update struct {
	Loss
	Epochs       int
	LearningRate float64
	MaxGradNorm  float64
	// Muon takes over the hidden layers' weights from Adam.
	Muon bool
}

// Learn makes shuffled passes over samples, with a step for each minibatch. A graph's size is fixed,
// so the last minibatch is filled from the start of another pass.
func (l *Learner) Learn(samples []Sample, u Update, rng *rand.Rand) (Stats, error) {
	l.crew = muster(l.shards)
	defer l.crew.dismiss()
	var stats Stats
	var order []int
	for used := 0; used < u.Epochs*len(samples); used += len(l.minibatch) {
		for i := range l.minibatch {
			if len(order) == 0 {
				order = rng.Perm(len(samples))
			}
			l.minibatch[i], order = samples[order[0]], order[1:]
		}
		norm, err := l.gradient(u.Loss, &stats)
		if err != nil {
			return stats, err
		}
		l.step(u, min(1, u.MaxGradNorm/norm))
		stats.Steps++
		stats.GradNorm += norm
	}
	return stats, nil
}

// Gradient is the gradient of the mean loss of one minibatch. It is valid until the learner is used again.
func (l *Learner) Gradient(minibatch []Sample, loss Loss) ([]float32, Stats, error) {
	l.crew = muster(l.shards)
	defer l.crew.dismiss()
	var stats Stats
	copy(l.minibatch, minibatch)
	_, err := l.gradient(loss, &stats)
	return l.shards[0].grad, stats, err
}

// gradient leaves the minibatch's gradient in the first shard, and returns its length. Sums are taken in a
// fixed order, so the result does not depend on which core finishes first.
func (l *Learner) gradient(loss Loss, stats *Stats) (float64, error) {
	l.crew.each(func(s *shard) { s.stats, s.err = s.graph.Run(s.samples, loss) })
	l.crew.each(func(s *shard) {
		total := l.shards[0].grad[s.first:s.end]
		for i := 1; i < len(l.shards); i++ {
			kernel.Add(total, l.shards[i].grad[s.first:s.end])
		}
		s.squares = kernel.SumSquares(total)
	})
	var squares float64
	for _, s := range l.shards {
		if s.err != nil {
			return 0, s.err
		}
		stats.add(s.stats)
		squares += float64(s.squares)
	}
	if math.IsNaN(squares) || math.IsInf(squares, 0) {
		return 0, ErrDiverged
	}
	return math.Sqrt(squares), nil
}

// step follows the gradient times scale. Gorgonia's own Adam can neither clip by the global norm nor give up its
// moments for a checkpoint.
func (l *Learner) step(u Update, scale float64) {
	net, grad := l.net, l.shards[0].grad
	net.Steps++
	t := float64(net.Steps)
	step := kernel.AdamStep{
		Scale: float32(scale), Beta1: beta1, Beta2: beta2, Epsilon: epsilon,
		Rate: float32(u.LearningRate * math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t))),
	}
	adam := func(first, end int) {
		kernel.Adam(net.Params[first:end], grad[first:], net.Mean[first:], net.Variance[first:], step)
	}
	if !u.Muon {
		l.crew.each(func(s *shard) { adam(s.first, s.end) })
		return
	}
	l.crew.each(func(s *shard) {
		for _, m := range s.muons {
			m.step(net, grad, float32(u.LearningRate), step.Scale)
			adam(m.offset+m.in*m.out, m.offset+m.size())
		}
	})
	for _, head := range l.heads {
		adam(head.offset, head.offset+head.size())
	}
}
