package policy_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
)

// mlp has random weights. Its widths are the observation, the hidden layers and the actions.
func mlp(seed uint64, widths ...int) network.Network {
	last := len(widths) - 1
	return network.Design{Arch: network.MLP, Inputs: widths[0], Hidden: widths[1:last], Actions: widths[last]}.Random(seed)
}

func smallEntity() *policy.Policy {
	d := network.Design{Arch: network.Entity, Hidden: []int{2, 3, 2}, Features: network.Features{
		Game: []string{"turn"}, Entities: []string{"acting", "mine", "wounds"}, Options: []string{"odds"}, Sides: []string{"mine"},
	}}
	return &policy.Policy{
		Scenario:   "assassin-entities",
		Roles:      map[string]network.Network{"attacker": d.Random(1), "defender": d.Random(2)},
		Provenance: map[string]string{"seed": "7"},
	}
}

func small() *policy.Policy {
	return &policy.Policy{
		Scenario:   "assassin-v1",
		Roles:      map[string]network.Network{"attacker": mlp(1, 5, 4, 2, 3), "defender": mlp(2, 5, 6, 3)},
		Provenance: map[string]string{"seed": "7"},
	}
}

func encode(tb testing.TB, p *policy.Policy) []byte {
	tb.Helper()
	data, err := p.Encode()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// edited replaces text in a file's header, and corrects the header's length.
func edited(data []byte, from, to string) []byte {
	end := 8 + binary.LittleEndian.Uint64(data)
	header := bytes.ReplaceAll(data[8:end], []byte(from), []byte(to))
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, data[end:])
}

func TestASavedPolicyLoadsUnchangedAndSavesToTheSameBytes(t *testing.T) {
	path, annotated := filepath.Join(t.TempDir(), "p.safetensors"), small()
	annotated.Provenance["features"] = "only an entity file reserves this key"
	for _, p := range []*policy.Policy{annotated, smallEntity()} {
		if err := p.Save(path); err != nil {
			t.Fatal(err)
		}
		got, err := policy.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(p, got); diff != "" || !bytes.Equal(encode(t, got), encode(t, p)) {
			t.Error("it has changed:", diff)
		}
	}
}

func TestAFailedSaveLeavesTheOldFileAlone(t *testing.T) {
	dir := t.TempDir()
	path, broken := filepath.Join(dir, "p.safetensors"), small()
	if err := broken.Save(path); err != nil {
		t.Fatal(err)
	}
	broken.Roles["attacker"].Layers["value"].Bias[0] = float32(math.NaN())
	if err := broken.Save(path); err == nil || !strings.Contains(err.Error(), "NaN") {
		t.Errorf("err = %v", err)
	}
	data, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); len(files) != 1 || !bytes.Equal(data, encode(t, small())) {
		t.Errorf("the folder changed, and holds %v", files)
	}
}

type damage struct {
	data []byte
	want string
}

func damaged(tb testing.TB) map[string]damage {
	good, entity := encode(tb, small()), encode(tb, smallEntity())
	return map[string]damage{
		"empty":             {nil, "does not start with a safetensors header"},
		"a zip file":        {[]byte("PK\x03\x04 as torch.save writes"), "does not start with a safetensors header"},
		"huge header":       {[]byte("\xff\xff\xff\xff\xff\xff\xff\xff{}"), "header claims"},
		"cut in header":     {good[:40], "cut short"},
		"cut in numbers":    {good[:len(good)-1], "cut short"},
		"trailing bytes":    {append(slices.Clone(good), 0), "1 bytes follow"},
		"infinity":          {append(slices.Clone(good[:len(good)-4]), 0, 0, 0x80, 0x7f), `"defender": value holds a NaN or an infinity`},
		"broken JSON":       {edited(good, `"shape":`, `"shape"`), "not JSON"},
		"newer format":      {edited(good, `"format":"1"`, `"format":"2"`), `format "2"`},
		"numeric metadata":  {edited(good, `"format":"1"`, `"format":1`), "strings"},
		"other arch":        {edited(good, `"mlp"`, `"lstm"`), `arch "lstm"`},
		"no scenario":       {edited(good, `"scenario"`, `"game"`), "versioned name"},
		"half precision":    {edited(good, "F32", "F16"), `dtype "F16"`},
		"repeated tensor":   {edited(good, "attacker.value.bias", "attacker.logits.bias"), "appears twice"},
		"missing tensor":    {edited(good, "attacker.value.bias", "attacker.worth.bias"), `"attacker.value.bias" is missing`},
		"stray tensor":      {edited(good, "attacker.body.2", "attacker.body.1"), `"attacker": unexpected layer "body.1"`},
		"not a layer":       {edited(good, "attacker.body.0.bias", "attacker.body.0.all"), `unexpected tensor "attacker.body.0.all"`},
		"wrong arch":        {edited(entity, `"entity"`, `"mlp"`), "0 hidden layers"},
		"no features":       {edited(entity, `"features"`, `"notes"`), `has features ""`},
		"unknown block":     {edited(entity, `sides`, `zones`), "want JSON with lists"},
		"a feature too few": {edited(entity, `,\"wounds\"`, ``), "entity takes 3 inputs, but 2 features are listed"},
		"repeated feature":  {edited(entity, `wounds`, `acting`), `"acting" twice`},
		"transposed":        {edited(good, "[2,4]", "[4,2]"), "body.2 has 8 weights and 2 biases"},
		"flattened":         {edited(good, "[2,4]", "[8]"), "1 dimensions, want 2"},
		"vast shape":        {edited(good, "[2,4]", "[2147483647,2147483647,4]"), "cut short"},
		"negative shape":    {edited(good, "[2,4]", "[-2,-4]"), "dimension of -2"},
		"gap":               {edited(good, "[0,16]", "[4,16]"), "starts at byte 4"},
		"wrong end":         {edited(good, "[0,16]", "[0,12]"), "needs 16 bytes"},
		"escape in a role":  {edited(good, "attacker", `\u001b[2J`), `"\x1b[2J"`},
	}
}

func TestADamagedFileIsRefusedWithItsCause(t *testing.T) {
	for name, tc := range damaged(t) {
		if _, err := policy.Decode(tc.data); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: err = %v, want %q", name, err, tc.want)
		}
	}
	if _, err := policy.Decode(make([]byte, policy.MaxFileSize+1)); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("too large: err = %v", err)
	}
}

func TestRolesMustReadTheSameFeatures(t *testing.T) {
	p := smallEntity()
	p.Roles["defender"] = p.Roles["defender"].Reading(network.Features{Game: []string{"night"}, Entities: []string{"mine"}, Options: []string{"odds"}})
	if _, err := p.Encode(); err == nil || !strings.Contains(err.Error(), `"defender" differs`) {
		t.Errorf("err = %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encode(f, small()))
	f.Add(encode(f, smallEntity()))
	for _, tc := range damaged(f) {
		f.Add(tc.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := policy.Decode(data)
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("control character in %q", err)
			}
			return
		}
		again, err := policy.Decode(encode(t, p))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(p, again); diff != "" {
			t.Error(diff)
		}
	})
}
