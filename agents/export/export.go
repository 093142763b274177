// Package export writes a policy as a bundle that other programs can run: an ONNX model for each role, a description
// of their inputs and outputs, test vectors from real games, and the policy file itself. See docs/export.md.
//
// One version of Skirmish makes the same bundle of a policy on every platform, byte for byte.
package export

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

const (
	format = 1 // of spec.json and vectors.json

	defaultVectors = 32
	maxVectors     = 10_000 // a role's vectors then take about 50 MB, or several times that with the entities encoding

	// maskedLogit is what a model gives for an illegal action. It is finite, so that an entropy is not NaN, and exact
	// in float32 and float64 alike, so that a check of the vectors needs no special case.
	maskedLogit = -1e9
)

// Options adjust a bundle. The zero value is the default for each.
type Options struct {
	// Vectors is the number of test vectors for each role, up to 10,000. 0 stands for 32.
	Vectors int
}

// Write puts a policy's bundle in the folder dir, which it makes if need be, and returns the names of the files.
//
// It writes all of them or none, and never changes a file that exists: one that has a bundle file's name and other
// contents is an error. Bad input is a [*configs.Error].
func Write(ctx context.Context, dir string, p *policy.Policy, o Options) ([]string, error) {
	if o.Vectors < 0 || o.Vectors > maxVectors {
		return nil, configs.Errorf("vectors", "expected 1 to %d, found %d", maxVectors, o.Vectors)
	}
	files, err := bundle(ctx, dir, p, cmp.Or(o.Vectors, defaultVectors))
	if err != nil {
		return nil, err
	}
	if err := place(ctx, dir, files); err != nil {
		return nil, err
	}
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.name
	}
	return names, nil
}

type file struct {
	name string
	data []byte
}

// bundle lists spec.json last, so that it appears only once all that it describes is there.
func bundle(ctx context.Context, dir string, p *policy.Policy, count int) ([]file, error) {
	stored, err := p.Encode()
	if err != nil {
		return nil, configs.Errorf("", "%v", err)
	}
	_, scenario, err := agents.Decode(stored)
	if err != nil {
		return nil, configs.Errorf("", "%v", err)
	}
	var files []file
	spec := describe(scenario.Spec(), p.Provenance)
	for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
		program, err := p.Roles[role].Design().Bind(scenario.Spec())
		if err != nil {
			return nil, err
		}
		spec.Models[role] = role + ".onnx"
		files = append(files, file{spec.Models[role], model(p.Scenario, role, program, p.Roles[role])})
	}
	files = append(files, file{"policy.safetensors", stored})
	if err := check(dir, files); err != nil { // before the vectors, which can take seconds
		return nil, err
	}
	vectors, err := testVectors(ctx, p, scenario, count)
	if err != nil {
		return nil, err
	}
	specText, err := json.MarshalIndent(spec, "", "  ")
	if err != nil {
		return nil, err
	}
	return append(files, file{"vectors.json", append(vectors, '\n')}, file{"spec.json", append(specText, '\n')}), nil
}

// specFile is spec.json. From id to action_names it is the protocol's spec.
type specFile struct {
	Format        int               `json:"format"`
	ID            string            `json:"id"`
	Encoding      string            `json:"encoding"`
	RulesRevision int               `json:"rules_revision"`
	Seats         []string          `json:"seats"`
	Roles         []string          `json:"roles"`
	ObsSize       int               `json:"obs_size"`
	ObsScale      float64           `json:"obs_scale"`
	ObsLayout     []field           `json:"obs_layout"`
	Actions       int               `json:"actions"`
	ActionNames   []string          `json:"action_names"`
	Models        map[string]string `json:"models"`
	MaskedLogit   float32           `json:"masked_logit"`
	Provenance    map[string]string `json:"provenance"`
}

type field struct {
	Name     string   `json:"name"`
	Offset   int      `json:"offset"`
	Shape    []int    `json:"shape"`
	Features []string `json:"features"`
}

func describe(s env.Spec, provenance map[string]string) specFile {
	spec := specFile{
		Format: format, ID: s.ID, Encoding: s.Encoding, RulesRevision: s.RulesRevision, Seats: s.Seats, Roles: s.Roles,
		ObsSize: s.ObsSize, ObsScale: float64(s.ObsScale), Actions: s.Actions, ActionNames: s.ActionNames,
		Models: map[string]string{}, MaskedLogit: maskedLogit, Provenance: map[string]string{},
	}
	maps.Copy(spec.Provenance, provenance)
	for _, f := range s.ObsLayout {
		spec.ObsLayout = append(spec.ObsLayout, field{f.Name, f.Offset, f.Shape, f.Features})
	}
	return spec
}
