package training

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/training/internal/tensorboard"
)

const metricsFormat = 1

// logSizes says how much of the logs a checkpoint accounts for.
type logSizes struct {
	Metrics int64 `json:"metrics"`
}

// logs are a run's metrics, as JSON lines and for TensorBoard. They stay as they were until there is a record to add.
type logs struct {
	dir             string
	metrics, events *os.File
	// What lies beyond size bytes, or beyond resumedAt steps, came after the checkpoint and will be run again.
	size      int64
	resumedAt int
}

func (l *logs) open(dir string, kept logSizes, steps int) (err error) {
	if l.metrics, err = os.OpenFile(filepath.Join(dir, metricsFile), os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return configs.Errorf("", "cannot %v", err)
	}
	size, err := l.metrics.Seek(0, io.SeekEnd)
	l.dir, l.size, l.resumedAt = dir, min(kept.Metrics, size), steps
	return err
}

// begin starts a new event file, since an open TensorBoard never reads an old one again.
func (l *logs) begin() error {
	entries, err := os.ReadDir(l.dir)
	if err != nil {
		return err
	}
	name, header, last := eventsFile, tensorboard.Header(time.Now()), -1
	for _, entry := range entries {
		var n int
		if _, err := fmt.Sscanf(entry.Name(), eventsFile+".%d", &n); err == nil || entry.Name() == eventsFile {
			last = max(last, n)
		}
	}
	if last >= 0 { // TensorBoard reads them in order of name
		name = fmt.Sprintf("%s.%06d", eventsFile, last+1)
		header = append(header, tensorboard.Restart(time.Now(), l.resumedAt+1)...)
	}
	if l.events, err = os.OpenFile(filepath.Join(l.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return err
	}
	if _, err := l.events.Write(header); err != nil {
		return err
	}
	return l.metrics.Truncate(l.size)
}

func (l *logs) add(step int, stage string, m metrics) error {
	record := map[string]any{"format": metricsFormat, "step": step, "stage": stage}
	for name, value := range m {
		record[name] = value
	}
	line, err := json.Marshal(record)
	if err == nil && l.events == nil {
		err = l.begin()
	}
	if err != nil {
		return err
	}
	n, err := l.metrics.WriteAt(append(line, '\n'), l.size)
	if err != nil {
		return errors.Join(err, l.metrics.Truncate(l.size))
	}
	l.size += int64(n)
	_, err = l.events.Write(tensorboard.Scalars(time.Now(), step, m))
	return err
}

// close has nothing to report, since the logs are not buffered.
func (l *logs) close() { _ = errors.Join(l.metrics.Close(), l.events.Close()) }
