package training

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/training/internal/tensorboard"
)

// The files of a run folder that other programs read.
const (
	PolicyFile = "policy.safetensors"
	ConfigFile = "config.yaml"
)

const (
	checkpointFile = "checkpoint.zip"
	metricsFile    = "metrics.jsonl"
	eventsFile     = "events.out.tfevents.skirmish"
	lockFile       = ".lock"
	// unfinished is what atomicwriter puts before the name of a file that it is still writing.
	unfinished = ".tmp-"

	metricsFormat = 1
)

// A folder is a run folder in use. The logs grow a record at a time; every other file is replaced whole.
type folder struct {
	dir             string
	lock            *flock.Flock
	metrics, events *os.File
}

// claim makes sure that no other process is training in dir, and that dir holds a run only if one is to resume.
// Config is what a new run would write as its ConfigFile.
func claim(dir string, resume bool, config []byte) (*folder, error) {
	f := &folder{dir: dir}
	if resume && !f.has(checkpointFile) {
		return nil, configs.Errorf("", "there is no run to resume in %s", dir)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, configs.Errorf("", "cannot make the run folder: %v", err)
	}
	if err := f.vacant(config); err != nil && !resume {
		return nil, err
	}
	f.lock = flock.New(f.path(lockFile))
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, configs.Errorf("", "cannot use the run folder: %v", err)
	} else if !locked {
		return nil, configs.Errorf("", "another process is training in %s", dir)
	}
	f.sweep()
	return f, nil
}

// sweep removes the files that a killed run was halfway through writing. They do no harm but take room, so a failure
// is let pass.
func (f *folder) sweep() {
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		for _, name := range []string{PolicyFile, ConfigFile, checkpointFile} {
			if strings.HasPrefix(entry.Name(), unfinished+name) {
				_ = os.Remove(f.path(entry.Name()))
			}
		}
	}
}

// stillborn reports whether the folder holds only what this very run leaves if it is killed before its first
// checkpoint. That cannot be resumed, so it must be free to start again.
func (f *folder) stillborn(config []byte) bool {
	if info, err := os.Lstat(f.path(metricsFile)); err == nil && info.Size() > 0 || f.has(PolicyFile) || !f.has(lockFile) {
		return false
	}
	found, err := os.ReadFile(f.path(ConfigFile))
	return err == nil && bytes.Equal(found, config)
}

func (f *folder) vacant(config []byte) error {
	if f.has(checkpointFile) {
		return configs.Errorf("", "%s already holds a run (go on with --resume, or choose another folder with --out)", f.dir)
	}
	if f.stillborn(config) {
		return nil
	}
	for _, name := range []string{PolicyFile, ConfigFile, metricsFile, eventsFile} {
		if f.has(name) {
			return configs.Errorf("", "training would overwrite %s (choose another folder with --out)", f.path(name))
		}
	}
	return nil
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

func (f *folder) write(name string, data []byte) error {
	return atomicwriter.WriteFile(f.path(name), data, 0o644)
}

// logSizes says how much of each log a checkpoint accounts for.
type logSizes struct {
	Metrics int64 `json:"metrics"`
	Events  int64 `json:"events"`
}

// openLogs drops what was logged after the checkpoint, since those iterations will be run again.
func (f *folder) openLogs(sizes logSizes) (err error) {
	if f.metrics, err = openLog(f.path(metricsFile), sizes.Metrics, nil); err != nil {
		return err
	}
	f.events, err = openLog(f.path(eventsFile), sizes.Events, tensorboard.Header(time.Now()))
	return err
}

func openLog(path string, keep int64, header []byte) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if keep = min(keep, size); err == nil && keep < size {
		if err = file.Truncate(keep); err == nil {
			_, err = file.Seek(keep, io.SeekStart)
		}
	}
	if err == nil && keep == 0 {
		_, err = file.Write(header)
	}
	return file, err
}

func (f *folder) logSizes() (sizes logSizes, err error) {
	if sizes.Metrics, err = f.metrics.Seek(0, io.SeekCurrent); err != nil {
		return sizes, err
	}
	sizes.Events, err = f.events.Seek(0, io.SeekCurrent)
	return sizes, err
}

func (f *folder) log(step int, stage string, m metrics) error {
	record := map[string]any{"format": metricsFormat, "step": step, "stage": stage}
	for name, value := range m {
		record[name] = value
	}
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if _, err := f.metrics.Write(append(line, '\n')); err != nil {
		return err
	}
	_, err = f.events.Write(tensorboard.Scalars(time.Now(), step, m))
	return err
}

// close has nothing to report: the logs are not buffered, and a lock ends with its process anyway.
func (f *folder) close() {
	_ = errors.Join(f.metrics.Close(), f.events.Close(), f.lock.Close())
}
