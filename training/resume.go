package training

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
)

// maxWorkers bounds the memory that a damaged checkpoint can claim.
const maxWorkers = 4096

// Saved is what a run remembers of its [Options].
type Saved struct {
	Seed    uint64
	Workers int
	Source  string
	// Network is the architecture, which the config of a run from the first release does not name.
	Network string
	// Commands has the one that started the run, and each that resumed it with other settings.
	Commands []string
}

// Inspect reads the run in a folder. A missing or damaged one is a [*configs.Error].
func Inspect(dir string) (saved Saved, err error) {
	err = readCheckpoint(dir, func(s state, _ *zip.ReadCloser) error {
		saved = Saved{s.Seed, s.Workers, s.Source, s.Arch, s.Commands}
		return nil
	})
	return saved, err
}

func readCheckpoint(dir string, use func(state, *zip.ReadCloser) error) error {
	path := filepath.Join(dir, checkpointFile)
	archive, err := zip.OpenReader(path)
	if errors.Is(err, fs.ErrNotExist) {
		return configs.Errorf("", "there is no run to resume in %s", dir)
	} else if err == nil {
		defer archive.Close()
		var s state
		if s, err = readState(archive); err == nil {
			err = use(s, archive)
		}
	}
	if err != nil {
		return configs.Errorf("", "cannot resume from %s: %v", path, err)
	}
	return nil
}

func (t *trainer) restore(s state, archive *zip.ReadCloser) error {
	switch {
	case s.Scenario != t.Scenario:
		return fmt.Errorf("it is a run of %.80q, not of %s", s.Scenario, t.Scenario)
	case t.Seed != 0 && t.Seed != s.Seed:
		return fmt.Errorf("its seed is %d, and cannot change to %d", s.Seed, t.Seed)
	case s.Origin != t.Start:
		return fmt.Errorf("its start is %.200q, and cannot change to %.200q", s.Origin, t.Start)
	case s.Muon && t.Optimiser != "muon":
		return fmt.Errorf("its optimiser is muon, and cannot change to %s", t.Optimiser)
	case t.Network != "" && t.Network != s.Arch:
		return fmt.Errorf("its network is %s, and cannot change to %s", s.Arch, t.Network)
	case !t.allowsHidden(s.Arch, s.Widths):
		return fmt.Errorf("its hidden layers are %d, and cannot change to %d", s.Widths, t.Hidden)
	}
	t.state = s
	t.options.Workers = cmp.Or(t.options.Workers, s.Workers)
	if err := t.makeRoles(nil); err != nil {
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
	var err error
	if t.Selected {
		t.best, err = readBest(archive)
	}
	return err
}

func readBest(archive *zip.ReadCloser) (*policy.Policy, error) {
	data, err := readEntry(archive, bestEntry, policy.MaxFileSize)
	if err != nil {
		return nil, err
	}
	return policy.Decode(data)
}

func readState(archive *zip.ReadCloser) (s state, err error) {
	data, err := readEntry(archive, stateEntry, configs.MaxSize)
	if err != nil {
		return s, err
	}
	switch err := json.Unmarshal(data, &s); {
	case s.Format != checkpointFormat:
		return s, fmt.Errorf("it has format %d, and this version of Skirmish reads only %d", s.Format, checkpointFormat)
	case err != nil:
		return s, fmt.Errorf("%s: %w", stateEntry, err)
	}
	s.Arch = cmp.Or(s.Arch, network.MLP)
	if s.Workers == 0 { // then only the policy says
		best, err := readBest(archive)
		if err != nil {
			return s, err
		}
		s.Workers, _ = strconv.Atoi(best.Provenance["workers"])
	}
	return s, s.check()
}

func (s *state) check() error {
	switch {
	case s.Arch != network.MLP && s.Arch != network.Entity:
		return fmt.Errorf("its network is %.80q, which this version of Skirmish lacks", s.Arch)
	case len(s.Widths) < 1 || len(s.Widths) > network.MaxLayers || slices.ContainsFunc(s.Widths, unfitWidth):
		return errors.New("its hidden layers are damaged")
	case min(s.Iterations, s.Taken, s.Games) < 0 || s.Logs.Metrics < 0:
		return errors.New("it holds a negative count")
	case s.Workers < 1 || s.Workers > maxWorkers:
		return fmt.Errorf("it claims %d workers", s.Workers)
	case s.Selected && !(s.BestTemperature > 0):
		return errors.New("its best policy has no temperature")
	case len(s.Standings.Past) > maxLeague || slices.ContainsFunc(s.Standings.Past, func(v *version) bool { return v == nil || v.Games < 0 }):
		return errors.New("its league is damaged")
	}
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
