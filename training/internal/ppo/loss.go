package ppo

import (
	"math"

	"github.com/skirmish/skirmish/agents/kernel"
)

// NoTeacher marks a sample that has no action to clone.
const NoTeacher = -1

// A Sample is one decision, as the policy met it.
type Sample struct {
	Obs  []int8
	Mask []uint8

	Action  int32
	Teacher int32   // what the script would have done, or NoTeacher
	LogP    float32 // of Action, when it was chosen

	Advantage float32
	Return    float32 // the value's target
}

// Loss weighs the terms of what an update minimises, the mean over samples of
//
//	Policy*surrogate + Value*(value-return)²/2 - Entropy*entropy - Clone*log p(teacher's action) + Z*log²(Σ exp logit)
//
// where the surrogate is -min(r*A, clip(r, 1-Clip, 1+Clip)*A), r is the action's probability over its old
// one, and A is the advantage. The last term is the z-loss (Chowdhery et al., 2022). Nothing else holds down what all of a
// decision's logits share, which drifts into the hundreds in a long run, where float32 is coarse.
type Loss struct {
	Policy, Value, Entropy, Clone, Z float32
	Clip                             float32
}

// Stats are the terms of the loss and some diagnostics, summed over samples.
type Stats struct {
	Samples, Taught float64 // all samples, and those with a teacher

	Loss                      float64
	Surrogate, Value, Entropy float64
	KL, Clipped               float64
	Clone, Agreed             float64

	Steps, GradNorm float64 // steps of Adam, and the sum of their gradients' lengths
}

func (s *Stats) add(o Stats) {
	s.Samples += o.Samples
	s.Taught += o.Taught
	s.Loss += o.Loss
	s.Surrogate += o.Surrogate
	s.Value += o.Value
	s.Entropy += o.Entropy
	s.KL += o.KL
	s.Clipped += o.Clipped
	s.Clone += o.Clone
	s.Agreed += o.Agreed
}

// maxLogRatio keeps a ratio of probabilities finite and normal, however far the policy has moved.
const maxLogRatio = 20

// softmax is the distribution over the legal actions of one sample.
type softmax struct {
	legal   []int32
	p       []float32 // for each of legal, its probability times sum
	sum     float32
	best    int32
	logSum  float32 // log p is logit - logSum
	entropy float32
}

func (d *softmax) set(logits []float32, mask []uint8) {
	legal, n := d.legal[:len(mask)], 0
	for a, allowed := range mask { // with no branch, which a mask would defeat
		legal[n] = int32(a)
		n += int(allowed)
	}
	legal, p := legal[:n], d.p[:n]
	best, top := legal[0], logits[legal[0]]
	for i, a := range legal {
		if p[i] = logits[a]; p[i] > top {
			best, top = a, p[i]
		}
	}
	kernel.Exp(p, top)
	var sum, moment float32
	for i, e := range p {
		sum += e
		moment += e * (logits[legal[i]] - top)
	}
	d.legal, d.p, d.best, d.sum = legal, p, best, sum
	logSum := float32(math.Log(float64(sum)))
	d.logSum, d.entropy = top+logSum, logSum-moment/sum
}

// fusedLoss works out the loss and its gradient in one pass, touching only the legal actions.
type fusedLoss struct {
	Loss
	stats Stats
	dist  softmax
}

// row takes one sample's logits and then its value, and sets grad to weight times the gradient of its loss.
func (f *fusedLoss) row(grad, head []float32, s *Sample, weight float32) {
	d, value := &f.dist, len(s.Mask)
	d.set(head, s.Mask)

	logRatio := min(max(head[s.Action]-d.logSum-s.LogP, -maxLogRatio), maxLogRatio)
	ratio := float32(math.Exp(float64(logRatio)))
	bounded := min(max(ratio, 1-f.Clip), 1+f.Clip)
	surrogate := -min(ratio*s.Advantage, bounded*s.Advantage)
	miss := head[value] - s.Return

	// The loss falls at these rates as the log-probabilities of the action and the teacher's action rise.
	var byAction, byTeacher, cloning float32
	if ratio*s.Advantage <= bounded*s.Advantage {
		byAction = f.Policy * ratio * s.Advantage
	}
	if s.Teacher != NoTeacher {
		byTeacher, cloning = f.Clone, d.logSum-head[s.Teacher]
	}

	clear(grad)
	scale, shared := weight/d.sum, byAction+byTeacher+f.Entropy*d.entropy+2*f.Z*d.logSum
	for i, a := range d.legal {
		grad[a] = scale * d.p[i] * (shared + f.Entropy*(head[a]-d.logSum))
	}
	grad[s.Action] -= weight * byAction
	grad[value] = weight * f.Value * miss
	if s.Teacher != NoTeacher {
		grad[s.Teacher] -= weight * byTeacher
	}

	f.stats.add(Stats{
		Samples:   1,
		Loss:      float64(f.Policy*surrogate + f.Value*miss*miss/2 - f.Entropy*d.entropy + f.Clone*cloning + f.Z*d.logSum*d.logSum),
		Surrogate: float64(surrogate),
		Value:     float64(miss * miss / 2),
		Entropy:   float64(d.entropy),
		KL:        float64(ratio - 1 - logRatio),
		Clipped:   count(ratio != bounded),
		Taught:    count(s.Teacher != NoTeacher),
		Clone:     float64(cloning),
		Agreed:    count(s.Teacher == d.best),
	})
}

func count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
