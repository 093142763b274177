package training

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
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
	// Muon says that the hidden layers' weights lack the variances that Adam would divide by.
	Muon bool `json:"muon"`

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

// openFolder starts a run, or takes one up again. Either way the folder can be resumed from then on.
func (t *trainer) openFolder() (err error) {
	if err := t.marshalConfig(); err != nil {
		return err
	}
	if t.folder, err = claim(t.options.Dir, t.options.Resume, t.configText); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			t.folder.close()
		}
	}()
	if t.options.Resume {
		path := t.folder.path(checkpointFile)
		if err := t.restore(path); err != nil {
			return configs.Errorf("", "cannot resume from %s: %v", path, err)
		}
		if err := t.marshalConfig(); err != nil { // the hidden layers may be the checkpoint's
			return err
		}
	}
	t.Muon = t.Optimiser == "muon"
	t.started = time.Now().Add(-time.Duration(t.Seconds * float64(time.Second)))
	if t.Iterations > 0 {
		t.Done = t.measureDone()
		t.SelectionDue = t.SelectionDue || t.Done == 1 && t.ScoredSteps != t.Taken
	}

	if settings := crc32.ChecksumIEEE(fmt.Append(t.configText, t.options.Workers)); settings != t.Settings {
		if t.Settings = settings; t.options.Command != "" {
			t.Commands = append(t.Commands, t.options.Command)
		}
	}
	if err := t.folder.write(ConfigFile, t.configText); err != nil {
		return err
	}
	if err := t.folder.openLogs(t.Logs); err != nil {
		return err
	}
	return t.save()
}

func (t *trainer) marshalConfig() (err error) {
	var config any = struct{}{}
	if t.options.Scenario.Config() != nil {
		config = t.options.Scenario.Config()
	}
	t.configText, err = configs.Marshal(t.spec.ID, config, t.Config)
	return err
}

// save writes the checkpoint, and the best policy so far. Until one has been chosen, that is the latest.
func (t *trainer) save() (err error) {
	t.saved, t.AdamSteps = time.Now(), map[string]int{}
	t.Seconds = t.saved.Sub(t.started).Seconds()
	if t.Logs, err = t.folder.logSizes(); err != nil {
		return err
	}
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

func (t *trainer) restore(path string) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	if err := t.restoreState(archive); err != nil {
		return err
	}
	if err := t.makeRoles(); err != nil {
		return err
	}
	for _, r := range t.roles {
		r.net.Steps = t.AdamSteps[r.name]
		for name, numbers := range r.arrays() {
			data, err := readEntry(archive, name, 4*len(numbers))
			if err != nil {
				return err
			}
			if _, err := binary.Decode(data, binary.LittleEndian, numbers); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	for _, v := range t.Standings.Past {
		data, err := readEntry(archive, v.entry(), policy.MaxFileSize)
		if err != nil {
			return err
		}
		if err := v.seat(data, t.spec); err != nil {
			return fmt.Errorf("%s: %w", v.entry(), err)
		}
	}
	if !t.Selected {
		return nil
	}
	data, err := readEntry(archive, bestEntry, policy.MaxFileSize)
	if err != nil {
		return err
	}
	t.best, err = policy.Decode(data)
	return err
}

func (t *trainer) restoreState(archive *zip.ReadCloser) error {
	data, err := readEntry(archive, stateEntry, configs.MaxSize)
	if err != nil {
		return err
	}
	var s state
	switch err := json.Unmarshal(data, &s); {
	case s.Format != checkpointFormat:
		return fmt.Errorf("it has format %d, and this version of Skirmish reads only %d", s.Format, checkpointFormat)
	case err != nil:
		return fmt.Errorf("%s: %w", stateEntry, err)
	case s.Scenario != t.spec.ID:
		return fmt.Errorf("it is a run of %.80q, not of %s", s.Scenario, t.spec.ID)
	case t.Seed != 0 && t.Seed != s.Seed:
		return fmt.Errorf("its seed is %d, and cannot change to %d", s.Seed, t.Seed)
	case s.Origin != t.Start:
		return fmt.Errorf("its start is %.200q, and cannot change to %.200q", s.Origin, t.Start)
	case s.Muon && t.Optimiser != "muon":
		return fmt.Errorf("its optimiser is muon, and cannot change to %s", t.Optimiser)
	case len(s.Widths) < 1 || len(s.Widths) > policy.MaxLayers || slices.ContainsFunc(s.Widths, unfitWidth):
		return errors.New("its hidden layers are damaged")
	case t.Start == "" && !slices.Equal(s.Widths, t.Hidden):
		return fmt.Errorf("its hidden layers are %d, and cannot change to %d", s.Widths, t.Hidden)
	case min(s.Iterations, s.Taken, s.Games) < 0 || min(s.Logs.Metrics, s.Logs.Events) < 0:
		return errors.New("it holds a negative count")
	case s.Selected && !(s.BestTemperature > 0):
		return errors.New("its best policy has no temperature")
	case len(s.Standings.Past) > maxLeague || slices.ContainsFunc(s.Standings.Past, func(v *version) bool { return v == nil || v.Games < 0 }):
		return errors.New("its league is damaged")
	}
	t.state, t.Hidden = s, s.Widths
	return nil
}

func readEntry(archive *zip.ReadCloser, name string, limit int) ([]byte, error) {
	entry, err := archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer entry.Close()
	data, err := io.ReadAll(io.LimitReader(entry, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%s is larger than %d bytes", name, limit)
	}
	return data, nil
}
