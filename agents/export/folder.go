package export

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/configs/wholefile"
)

// rename is a variable so that a test can make it fail.
var rename = robustio.Rename

// check finds out whether dir could take the files, and changes nothing.
func check(dir string, files []file) error {
	if dir == "" {
		return configs.Errorf("", "the bundle's folder needs a name")
	}
	first := filepath.Join(dir, files[0].name) // the first thing that would be made
	if _, err := os.Lstat(dir); err == nil {
		lacking, err := missing(dir, files)
		if err != nil || len(lacking) == 0 {
			return err
		}
		first = filepath.Join(dir, lacking[0].name)
	}
	err := wholefile.Check(first)
	for errors.Is(err, fs.ErrNotExist) && first != filepath.Dir(first) {
		first = filepath.Dir(first)
		err = wholefile.Check(first)
	}
	if err != nil {
		return unusable(dir, err)
	}
	return nil
}

// place writes the files to a hidden folder first. A new dir then appears in one step. One that exists may be a
// mount, a link or someone's working directory, so it stays, and the files move into it.
func place(ctx context.Context, dir string, files []file) error {
	dir = filepath.Clean(dir)
	_, err := os.Lstat(dir)
	exists, home := err == nil, dir
	if exists {
		if files, err = missing(dir, files); err != nil || len(files) == 0 {
			return err
		}
	} else {
		home = filepath.Dir(dir)
		if err := os.MkdirAll(home, 0o777); err != nil {
			return unusable(dir, err)
		}
	}
	hidden, err := os.MkdirTemp(home, ".skirmish-export-")
	if err != nil {
		return unusable(dir, err)
	}
	defer os.RemoveAll(hidden)

	staged := filepath.Join(hidden, "bundle") // hidden is private to its owner, as a bundle should not be
	if err := os.Mkdir(staged, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		if err := wholefile.Write(filepath.Join(staged, f.name), f.data); err != nil {
			return &fs.PathError{Op: "write", Path: filepath.Join(dir, f.name), Err: errors.Unwrap(err)}
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if exists {
		return moveAll(staged, dir, files)
	}
	return rename(staged, dir)
}

// missing returns the files that dir lacks. It refuses a dir in which one of the names means something else.
func missing(dir string, files []file) (lacking []file, err error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, unusable(dir, err)
	} else if !info.IsDir() {
		return nil, configs.Errorf("", "%s is a file, and a bundle needs a folder", dir)
	}
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		switch _, err := os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist):
			lacking = append(lacking, f)
		case err != nil:
			return nil, unusable(dir, err)
		case !holds(path, f.data):
			return nil, configs.Errorf("", "exporting would overwrite %s (remove it, or choose another folder)", path)
		}
	}
	return lacking, nil
}

func holds(path string, data []byte) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	found, err := os.ReadFile(path)
	return err == nil && bytes.Equal(found, data)
}

func moveAll(from, to string, files []file) error {
	for i, f := range files {
		if err := rename(filepath.Join(from, f.name), filepath.Join(to, f.name)); err != nil {
			for _, moved := range files[:i] {
				err = errors.Join(err, os.Remove(filepath.Join(to, moved.name)))
			}
			return err
		}
	}
	return nil
}

func unusable(dir string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return configs.Errorf("", "cannot write to %s: %v", dir, err)
}
