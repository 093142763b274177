package policy_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents/policy"
)

func linear(rng *rand.Rand, in, out int) policy.Linear {
	l := policy.Linear{In: in, Out: out, Weight: make([]float32, in*out), Bias: make([]float32, out)}
	for _, numbers := range [][]float32{l.Weight, l.Bias} {
		for i := range numbers {
			numbers[i] = float32(rng.NormFloat64() * math.Sqrt(2/float64(in)))
		}
	}
	return l
}

// mlp has random weights. Its widths are the observation, the hidden layers and the actions.
func mlp(seed uint64, widths ...int) policy.MLP {
	rng, last := rand.New(rand.NewPCG(seed, 0)), len(widths)-2
	net := policy.MLP{Logits: linear(rng, widths[last], widths[last+1]), Value: linear(rng, widths[last], 1)}
	for i := range last {
		net.Body = append(net.Body, linear(rng, widths[i], widths[i+1]))
	}
	return net
}

func small() *policy.Policy {
	return &policy.Policy{
		Scenario:   "assassin-v1",
		Roles:      map[string]policy.MLP{"attacker": mlp(1, 5, 4, 2, 3), "defender": mlp(2, 5, 6, 3)},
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

func TestASavedPolicyLoadsUnchanged(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.safetensors")
	if err := small().Save(path); err != nil {
		t.Fatal(err)
	}
	got, err := policy.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(small(), got); diff != "" {
		t.Error(diff)
	}
}

func TestAFailedSaveLeavesTheOldFileAlone(t *testing.T) {
	dir := t.TempDir()
	path, broken := filepath.Join(dir, "p.safetensors"), small()
	if err := broken.Save(path); err != nil {
		t.Fatal(err)
	}
	broken.Roles["attacker"].Value.Bias[0] = float32(math.NaN())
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
	good := encode(tb, small())
	return map[string]damage{
		"empty":            {nil, "does not start with a safetensors header"},
		"a zip file":       {[]byte("PK\x03\x04 as torch.save writes"), "does not start with a safetensors header"},
		"huge header":      {[]byte("\xff\xff\xff\xff\xff\xff\xff\xff{}"), "header claims"},
		"cut in header":    {good[:40], "cut short"},
		"cut in numbers":   {good[:len(good)-1], "cut short"},
		"trailing bytes":   {append(slices.Clone(good), 0), "1 bytes follow"},
		"infinity":         {append(slices.Clone(good[:len(good)-4]), 0, 0, 0x80, 0x7f), `"defender": value holds a NaN or an infinity`},
		"broken JSON":      {edited(good, `"shape":`, `"shape"`), "not JSON"},
		"newer format":     {edited(good, `"format":"1"`, `"format":"2"`), `format "2"`},
		"numeric metadata": {edited(good, `"format":"1"`, `"format":1`), "strings"},
		"other arch":       {edited(good, `"mlp"`, `"lstm"`), `arch "lstm"`},
		"no scenario":      {edited(good, `"scenario"`, `"game"`), "versioned name"},
		"half precision":   {edited(good, "F32", "F16"), `dtype "F16"`},
		"repeated tensor":  {edited(good, "attacker.value.bias", "attacker.logits.bias"), "appears twice"},
		"missing tensor":   {edited(good, "attacker.value.bias", "attacker.worth.bias"), `"attacker.value.bias" is missing`},
		"stray tensor":     {edited(good, "attacker.body.2", "attacker.body.1"), `unexpected tensor "attacker.body.1.bias"`},
		"transposed":       {edited(good, "[2,4]", "[4,2]"), "body.2 has 8 weights and 2 biases"},
		"flattened":        {edited(good, "[2,4]", "[8]"), "1 dimensions, want 2"},
		"vast shape":       {edited(good, "[2,4]", "[2147483647,2147483647,4]"), "cut short"},
		"negative shape":   {edited(good, "[2,4]", "[-2,-4]"), "dimension of -2"},
		"gap":              {edited(good, "[0,16]", "[4,16]"), "starts at byte 4"},
		"wrong end":        {edited(good, "[0,16]", "[0,12]"), "needs 16 bytes"},
		"escape in a role": {edited(good, "attacker", `\u001b[2J`), `"\x1b[2J"`},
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

func TestLayersMustFitTogether(t *testing.T) {
	p, net := small(), mlp(1, 5, 4, 3)
	net.Logits = mlp(1, 5, 7, 3).Logits
	p.Roles["attacker"] = net
	if _, err := p.Encode(); err == nil || !strings.Contains(err.Error(), "logits takes 7 inputs, but the layer before it gives 4") {
		t.Errorf("err = %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encode(f, small()))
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
