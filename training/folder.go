package training

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/configs/wholefile"
)

// The files of a run folder that other programs read.
const (
	PolicyFile = "policy.safetensors"
	ConfigFile = "config.yaml"
)

const (
	checkpointFile = "checkpoint.zip"
	metricsFile    = "metrics.jsonl"
	eventsFile     = "events.out.tfevents.skirmish" // each resumption adds one with a number
	lockFile       = ".lock"
)

// wholeFiles are replaced whole or not at all. The logs grow a record at a time.
var wholeFiles = []string{PolicyFile, ConfigFile, checkpointFile}

// A folder is a run folder in use.
type folder struct {
	dir  string
	lock *flock.Flock
	logs logs
}

// claim makes sure that no other process is training in dir, and that dir holds a run only if one is to resume.
// Config is what a new run would write as its ConfigFile.
func claim(dir string, resume bool, config []byte) (*folder, error) {
	f := &folder{dir: dir}
	if resume && !f.has(checkpointFile) {
		return nil, configs.Errorf("", "there is no run to resume in %s", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, configs.Errorf("", "cannot make the run folder: %v", err)
	}
	if err := f.vacant(config); err != nil && !resume {
		return nil, err
	}
	f.lock = flock.New(f.path(lockFile), flock.SetPermissions(0o666))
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
		for _, name := range wholeFiles {
			if strings.HasPrefix(entry.Name(), wholefile.Unfinished+name) {
				_ = os.Remove(f.path(entry.Name()))
			}
		}
	}
}

// killedBeforeSaving reports whether the folder holds only what this very run leaves if it is killed before its first
// checkpoint. That cannot be resumed, so it must be free to start again.
func (f *folder) killedBeforeSaving(config []byte) bool {
	if info, err := os.Lstat(f.path(metricsFile)); err == nil && info.Size() > 0 {
		return false
	}
	return f.has(lockFile) && !f.has(PolicyFile) && f.holds(ConfigFile, config)
}

func (f *folder) vacant(config []byte) error {
	if f.has(checkpointFile) {
		return configs.Errorf("", "%s already holds a run (go on with --resume, or choose another folder with --out)", f.dir)
	}
	if f.killedBeforeSaving(config) {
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

func (f *folder) holds(name string, data []byte) bool {
	found, err := os.ReadFile(f.path(name))
	return err == nil && bytes.Equal(found, data)
}

func (f *folder) write(name string, data []byte) error { return wholefile.Write(f.path(name), data) }

// checkWritable changes nothing.
func (f *folder) checkWritable() error {
	for _, name := range wholeFiles {
		if err := wholefile.Check(f.path(name)); err != nil {
			return configs.Errorf("", "cannot %v", err)
		}
	}
	return nil
}

func (f *folder) close() {
	f.logs.close()
	_ = f.lock.Close() // a lock ends with its process anyway
}
