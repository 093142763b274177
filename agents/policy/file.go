package policy

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/agents/policy/internal/safetensors"
	"github.com/skirmish/skirmish/configs/wholefile"
)

// The metadata that every policy file has. All other keys are provenance.
const (
	keyFormat   = "format"
	keyScenario = "scenario"
	keyArch     = "arch"

	format = "1"
	arch   = "mlp"
)

// Load reads a policy file.
func Load(path string) (*Policy, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	p, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// Save writes a policy file, whole or not at all.
func (p *Policy) Save(path string) error {
	data, err := p.Encode()
	if err != nil {
		return err
	}
	return wholefile.Write(path, data)
}

// Encode gives the bytes of a policy file. Equal policies give equal bytes.
func (p *Policy) Encode() ([]byte, error) {
	if err := p.validate(); err != nil {
		return nil, fmt.Errorf("invalid policy: %w", err)
	}
	file := safetensors.File{
		Metadata: map[string]string{keyFormat: format, keyScenario: p.Scenario, keyArch: arch},
		Tensors:  map[string]safetensors.Tensor{},
	}
	maps.Copy(file.Metadata, p.Provenance)
	for role, net := range p.Roles {
		for _, l := range net.layers() {
			file.Tensors[role+"."+l.name+".weight"] = safetensors.Tensor{Shape: []int{l.Out, l.In}, Data: l.Weight}
			file.Tensors[role+"."+l.name+".bias"] = safetensors.Tensor{Shape: []int{l.Out}, Data: l.Bias}
		}
	}
	data, err := file.Encode()
	if err == nil && len(data) > MaxFileSize {
		return nil, errTooLarge
	}
	return data, err
}

var errTooLarge = fmt.Errorf("a policy file is limited to %d MiB", MaxFileSize>>20)

// Decode reads the bytes of a policy file. It is safe on untrusted input, and keeps no reference to data.
func Decode(data []byte) (*Policy, error) {
	if len(data) > MaxFileSize {
		return nil, errTooLarge
	}
	file, err := safetensors.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("not a policy file: %w", err)
	}
	p, err := fromFile(file)
	if err != nil {
		return nil, fmt.Errorf("invalid policy: %w", err)
	}
	return p, nil
}

func fromFile(file safetensors.File) (*Policy, error) {
	for _, tag := range [][2]string{{keyFormat, format}, {keyArch, arch}} {
		if got := file.Metadata[tag[0]]; got != tag[1] {
			return nil, fmt.Errorf("its metadata has %s %.80q, and this version of Skirmish reads only %q", tag[0], got, tag[1])
		}
		delete(file.Metadata, tag[0])
	}
	p := &Policy{Scenario: file.Metadata[keyScenario], Roles: map[string]MLP{}, Provenance: file.Metadata}
	delete(p.Provenance, keyScenario)

	// Reading a role takes its tensors out of the file, so any that remain belong to no layer.
	for _, name := range slices.Sorted(maps.Keys(file.Tensors)) {
		if _, remains := file.Tensors[name]; !remains {
			continue
		}
		role, _, _ := strings.Cut(name, ".")
		if _, read := p.Roles[role]; !read {
			net, err := takeMLP(file.Tensors, role+".")
			if err != nil {
				return nil, err
			}
			p.Roles[role] = net
		}
		if _, remains := file.Tensors[name]; remains {
			return nil, fmt.Errorf("unexpected tensor %.80q", name)
		}
	}
	return p, p.validate()
}

func takeMLP(tensors map[string]safetensors.Tensor, prefix string) (net MLP, err error) {
	for more := true; more; {
		l, err := takeLinear(tensors, prefix+bodyName(len(net.Body)))
		if err != nil {
			return MLP{}, err
		}
		net.Body = append(net.Body, l)
		_, more = tensors[prefix+bodyName(len(net.Body))+".weight"]
	}
	if net.Logits, err = takeLinear(tensors, prefix+"logits"); err != nil {
		return MLP{}, err
	}
	net.Value, err = takeLinear(tensors, prefix+"value")
	return net, err
}

func takeLinear(tensors map[string]safetensors.Tensor, name string) (Linear, error) {
	var pair [2]safetensors.Tensor
	for i, part := range []string{name + ".weight", name + ".bias"} {
		t, ok := tensors[part]
		if !ok {
			return Linear{}, fmt.Errorf("tensor %.80q is missing", part)
		}
		if len(t.Shape) != 2-i {
			return Linear{}, fmt.Errorf("tensor %.80q has %d dimensions, want %d", part, len(t.Shape), 2-i)
		}
		pair[i] = t
		delete(tensors, part)
	}
	return Linear{Out: pair[0].Shape[0], In: pair[0].Shape[1], Weight: pair[0].Data, Bias: pair[1].Data}, nil
}
