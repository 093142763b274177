package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs/wholefile"
)

func addOverwriteFlag(cmd *cobra.Command, overwrite *bool) {
	cmd.Flags().BoolVar(overwrite, "overwrite", false, "replace an output file that exists")
}

// An output is a file that a flag asks a command to write.
type output struct {
	flag, path string
	overwrite  bool
}

// check finds out, before the work starts, that the file can be written and that doing so destroys nothing unasked.
// Not even --overwrite replaces one of the command's inputs.
func (o output) check(inputs ...string) error {
	if existing, err := os.Stat(o.path); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(existing, info) {
				return badInput("%s: %s is also being read (choose another name)", o.flag, o.path)
			}
		}
	}
	switch err := wholefile.Check(o.path); {
	case errors.Is(err, fs.ErrNotExist):
		return badInput("%s: there is no folder %s", o.flag, filepath.Dir(o.path))
	case err != nil:
		return badInput("%s: cannot %v", o.flag, err)
	}
	return o.vacant()
}

// vacant lets an empty file pass, since scripts make one to reserve a name.
func (o output) vacant() error {
	if info, err := os.Stat(o.path); err == nil && info.Size() > 0 && !o.overwrite {
		return badInput("%s: %s exists already (choose another name, or replace it with --overwrite)", o.flag, o.path)
	}
	return nil
}

// write stores all of data or none.
func (o output) write(data []byte) error {
	if err := o.vacant(); err != nil { // another process may have taken the name since check
		return err
	}
	return wholefile.Write(o.path, data)
}

// A journal is an output that grows by whole records, so that it holds the finished ones however the program ends.
// An old file stays until there is a first record to replace it with.
type recordFile struct {
	output
	file *os.File
	size int64
}

func (j *recordFile) add(record []byte) (err error) {
	if j.file == nil {
		if err := j.write(record); err != nil {
			return err
		}
		j.size = int64(len(record))
		j.file, err = os.OpenFile(j.path, os.O_WRONLY, 0)
		return err
	}
	if _, err := j.file.WriteAt(record, j.size); err != nil {
		return errors.Join(err, j.file.Truncate(j.size))
	}
	j.size += int64(len(record))
	return nil
}

func (j *recordFile) close() error {
	if j.file == nil {
		return nil
	}
	return errors.Join(j.file.Sync(), j.file.Close())
}
