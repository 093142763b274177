package training

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/skirmish/skirmish/agents/network"
)

// A checkpoint is a zip archive, for its checksums, of the state, the best policy, each role's arrays and the
// league's past versions.
const (
	checkpointFormat = 1
	stateEntry       = "state.json"
	bestEntry        = "best.safetensors"
)

// state is all that a run has to remember, apart from its networks.
type state struct {
	Format   int    `json:"format"`
	Scenario string `json:"scenario"`
	Seed     uint64 `json:"seed,string"`
	Widths   []int  `json:"hidden"`
	Origin   string `json:"start"` // Config.Start
	// Arch is empty in the checkpoints of the first release, which are of MLPs.
	Arch     string           `json:"network"`
	Features network.Features `json:"features,omitzero"`
	// Muon says that the hidden layers' weights lack the variances that Adam would divide by.
	Muon bool `json:"muon"`
	// Workers, Source and Game are 0 or empty in the checkpoints of the first release.
	Workers int    `json:"workers"`
	Source  string `json:"source"`
	// Game is a hash of the rules and settings under which StepsPerGame and the league's records were measured.
	Game uint32 `json:"game"`

	Iterations   int            `json:"iterations"`
	Taken        int            `json:"steps"`
	Games        int            `json:"games"`
	StepsPerGame float64        `json:"steps_per_game"`
	AdamSteps    map[string]int `json:"adam_steps"`

	Done    float64 `json:"-"` // it follows from the budget, which may have changed
	Seconds float64 `json:"seconds"`
	Cloned  bool    `json:"cloned"` // so that a larger budget does not bring cloning back
	Hurried bool    `json:"hurried"`

	Selected        bool    `json:"selected"`
	SelectionDue    bool    `json:"selection_due"`
	SecondsPerGame  float64 `json:"seconds_per_game"`
	ScoredSteps     int     `json:"scored_steps"` // when the last selection was
	BestSteps       int     `json:"best_steps"`
	BestScore       float64 `json:"best_score"`
	BestTemperature float64 `json:"best_temperature"`

	Standings league `json:"league"`

	// Commands has the one that started the run, and each that resumed it with other settings. Settings is a hash
	// of the latest ones.
	Commands []string `json:"commands"`
	Settings uint32   `json:"settings"`

	Logs logSizes `json:"logs"`
}

// arrays names the parts of a role's network in a checkpoint.
func (r *role) arrays() map[string][]float32 {
	return map[string][]float32{
		r.name + "/params": r.net.Params, r.name + "/adam_mean": r.net.Mean, r.name + "/adam_variance": r.net.Variance,
		r.name + "/input_scale": r.net.Scale, r.name + "/input_shift": r.net.Shift,
	}
}

// checkpoint writes the run, its settings, and the best policy so far. Until one has been chosen, that is the latest.
func (t *trainer) checkpoint() (err error) {
	t.Seconds, t.AdamSteps = time.Since(t.started).Seconds(), map[string]int{}
	t.Logs.Metrics = t.folder.logs.size
	entries, p := map[string][]byte{}, t.best
	for _, r := range t.roles {
		t.AdamSteps[r.name] = r.net.Steps
		for name, numbers := range r.arrays() {
			if entries[name], err = binary.Append(nil, binary.LittleEndian, numbers); err != nil {
				return err
			}
		}
	}
	for _, v := range t.Standings.Past {
		entries[v.entry()] = v.file
	}
	if entries[stateEntry], err = json.Marshal(t.state); err != nil {
		return err
	}
	if p == nil {
		p = t.snapshot()
	}
	if entries[bestEntry], err = p.Encode(); err != nil {
		return err
	}
	archive, err := zipped(entries)
	if err != nil {
		return err
	}
	if err := t.folder.write(checkpointFile, archive); err != nil {
		return err
	}
	if !t.folder.holds(ConfigFile, t.configText) {
		if err := t.folder.write(ConfigFile, t.configText); err != nil {
			return err
		}
	}
	return t.folder.write(PolicyFile, entries[bestEntry])
}

func zipped(entries map[string][]byte) ([]byte, error) {
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(entries[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return buf.Bytes(), err
}
