package policy

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy/internal/safetensors"
	"github.com/skirmish/skirmish/configs/wholefile"
)

const (
	keyFormat   = "format"
	keyScenario = "scenario"
	keyArch     = "arch"
	keyFeatures = "features"

	format = "1"
)

// reserved lists the metadata that a file must have. All other keys are provenance.
func reserved(arch string) []string {
	if arch == network.Entity {
		return []string{keyFormat, keyScenario, keyArch, keyFeatures}
	}
	return []string{keyFormat, keyScenario, keyArch}
}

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
	common := p.common()
	file := safetensors.File{
		Metadata: map[string]string{keyFormat: format, keyScenario: p.Scenario, keyArch: common.Arch},
		Tensors:  map[string]safetensors.Tensor{},
	}
	if common.Arch == network.Entity {
		features, err := json.Marshal(common.Features)
		if err != nil {
			return nil, err
		}
		file.Metadata[keyFeatures] = string(features)
	}
	maps.Copy(file.Metadata, p.Provenance)
	for role, net := range p.Roles {
		for name, l := range net.Layers {
			file.Tensors[role+"."+name+".weight"] = safetensors.Tensor{Shape: []int{l.Out, l.In}, Data: l.Weight}
			file.Tensors[role+"."+name+".bias"] = safetensors.Tensor{Shape: []int{l.Out}, Data: l.Bias}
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
	arch := file.Metadata[keyArch]
	if got := file.Metadata[keyFormat]; got != format {
		return nil, fmt.Errorf("its metadata has format %.80q, and this version of Skirmish reads only %q", got, format)
	}
	var features network.Features
	switch arch {
	case network.MLP:
	case network.Entity:
		text := file.Metadata[keyFeatures]
		decoder := json.NewDecoder(strings.NewReader(text))
		if decoder.DisallowUnknownFields(); !json.Valid([]byte(text)) || decoder.Decode(&features) != nil {
			return nil, fmt.Errorf("its metadata has features %.80q, want JSON with lists of names under game, entities, options and sides", text)
		}
	default:
		return nil, fmt.Errorf("its metadata has arch %.80q, and this version of Skirmish reads only %q and %q", arch, network.MLP, network.Entity)
	}
	p := &Policy{Scenario: file.Metadata[keyScenario], Roles: map[string]network.Network{}, Provenance: file.Metadata}
	for _, key := range reserved(arch) {
		delete(p.Provenance, key)
	}
	for _, name := range slices.Sorted(maps.Keys(file.Tensors)) {
		if _, remains := file.Tensors[name]; !remains { // a layer takes both of its tensors
			continue
		}
		path, isLayer := strings.CutSuffix(name, ".bias")
		if !isLayer {
			path, isLayer = strings.CutSuffix(name, ".weight")
		}
		role, layer, hasRole := strings.Cut(path, ".")
		if !isLayer || !hasRole {
			return nil, fmt.Errorf("unexpected tensor %.80q", name)
		}
		l, err := takeLinear(file.Tensors, path)
		if err != nil {
			return nil, err
		}
		if _, known := p.Roles[role]; !known {
			p.Roles[role] = network.Network{Arch: arch, Features: features, Layers: map[string]network.Linear{}}
		}
		p.Roles[role].Layers[layer] = l
	}
	return p, p.validate()
}

func takeLinear(tensors map[string]safetensors.Tensor, name string) (network.Linear, error) {
	var pair [2]safetensors.Tensor
	for i, part := range []string{name + ".weight", name + ".bias"} {
		t, ok := tensors[part]
		if !ok {
			return network.Linear{}, fmt.Errorf("tensor %.80q is missing", part)
		}
		if len(t.Shape) != 2-i {
			return network.Linear{}, fmt.Errorf("tensor %.80q has %d dimensions, want %d", part, len(t.Shape), 2-i)
		}
		pair[i] = t
		delete(tensors, part)
	}
	return network.Linear{Out: pair[0].Shape[0], In: pair[0].Shape[1], Weight: pair[0].Data, Bias: pair[1].Data}, nil
}
