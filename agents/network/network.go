package network

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// Limits on a network. They bound the memory that an untrusted one can claim.
const (
	MaxLayers = 8    // widths in Design.Hidden
	MaxWidth  = 8192 // inputs or outputs of a layer
)

// A Network is plain data: the weights of each layer of its graph, by name.
type Network struct {
	Arch     string
	Features Features
	Layers   map[string]Linear
}

// Linear is a fully connected layer, laid out as torch.nn.Linear is.
type Linear struct {
	In, Out int
	Weight  []float32 // Out rows of In numbers
	Bias    []float32
}

// New returns a network of the design whose weights are all zero.
func (d Design) New() Network {
	n := Network{Arch: d.Arch, Features: d.Features, Layers: map[string]Linear{}}
	for _, l := range d.Graph().Layers {
		n.Layers[l.Name] = Linear{In: l.In(), Out: l.Out, Weight: make([]float32, l.In()*l.Out), Bias: make([]float32, l.Out)}
	}
	return n
}

// Random returns a network of the design that has opinions, though no good ones. It is for tests.
func (d Design) Random(seed uint64) Network {
	n, rng := d.New(), rand.New(rand.NewPCG(seed, 0))
	for _, name := range slices.Sorted(maps.Keys(n.Layers)) {
		l := n.Layers[name]
		for _, numbers := range [][]float32{l.Weight, l.Bias} {
			for i := range numbers {
				numbers[i] = float32(rng.NormFloat64() * math.Sqrt(2/float64(l.In)))
			}
		}
	}
	return n
}

// Design is read from the sizes of the layers.
func (n Network) Design() Design {
	d := Design{Arch: n.Arch, Features: n.Features}
	for _, name := range stems[n.Arch] {
		d.Hidden = append(d.Hidden, n.Layers[name].Out)
	}
	for i := 0; n.has(bodyName(i)); i++ {
		d.Hidden = append(d.Hidden, n.Layers[bodyName(i)].Out)
	}
	if n.Arch == MLP {
		d.Inputs, d.Actions = n.Layers[bodyName(0)].In, n.Layers["logits"].Out
	}
	return d
}

func (n Network) has(layer string) bool {
	_, ok := n.Layers[layer]
	return ok
}

// Validate makes sure that the network has the layers of its design and no others, and that all its numbers are finite.
func (n Network) Validate() error {
	d := n.Design()
	if err := d.check(); err != nil {
		return err
	}
	layers := d.Graph().Layers
	for _, name := range slices.Sorted(maps.Keys(n.Layers)) {
		if !slices.ContainsFunc(layers, func(l Layer) bool { return l.Name == name }) {
			return fmt.Errorf("unexpected layer %.80q", name)
		}
	}
	for _, l := range layers {
		if !n.has(l.Name) {
			return fmt.Errorf("layer %s is missing", l.Name)
		}
		if err := n.Layers[l.Name].fits(l); err != nil {
			return fmt.Errorf("%s %w", l.Name, err)
		}
	}
	return nil
}

func (l Linear) fits(want Layer) error {
	switch {
	case min(l.In, l.Out) < 1 || max(l.In, l.Out) > MaxWidth:
		return fmt.Errorf("has %d inputs and %d outputs, want 1 to %d of each", l.In, l.Out, MaxWidth)
	case len(l.Weight) != l.In*l.Out || len(l.Bias) != l.Out:
		return fmt.Errorf("has %d weights and %d biases, want %d and %d", len(l.Weight), len(l.Bias), l.In*l.Out, l.Out)
	case l.In != want.In() && want.Node.In[0].Op == Read:
		return fmt.Errorf("takes %d inputs, but %d features are listed for it", l.In, want.In())
	case l.In != want.In():
		return fmt.Errorf("takes %d inputs, but the layer before it gives %d", l.In, want.In())
	case l.Out != want.Out:
		return fmt.Errorf("has %d outputs, want %d", l.Out, want.Out)
	case slices.ContainsFunc(l.Weight, notFinite) || slices.ContainsFunc(l.Bias, notFinite):
		return errors.New("holds a NaN or an infinity")
	}
	return nil
}

func notFinite(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) }

// Reading returns a copy of a valid entity network that reads other features, and has the same sides. A new feature has
// no weight, and the copy computes what n does when the features that it drops are 0.
func (n Network) Reading(f Features) Network {
	d := n.Design()
	old := d.Graph().Layers
	d.Features, d.Features.Sides = f, n.Features.Sides
	out := d.New()
	for k, l := range d.Graph().Layers {
		from, to, in := n.Layers[l.Name], out.Layers[l.Name], l.Node.In[0]
		copy(to.Bias, from.Bias)
		if in.Op != Read {
			copy(to.Weight, from.Weight)
			continue
		}
		for i, name := range in.Features {
			was := slices.Index(old[k].Node.In[0].Features, name)
			for j := 0; was >= 0 && j < l.Out; j++ {
				to.Weight[j*to.In+i] = from.Weight[j*from.In+was]
			}
		}
	}
	return out
}
