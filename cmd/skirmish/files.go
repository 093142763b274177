package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// createOutput returns a file that takes the place of path only when it is closed, and then only if something was
// written and no write failed. It refuses to replace one of the command's inputs.
func createOutput(flag, path string, inputs ...string) (io.WriteCloser, error) {
	target, mode := path, fs.FileMode(0o644)
	if existing, err := os.Stat(path); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(existing, info) {
				return nil, badInput("%s: %s is also being read (choose another name)", flag, path)
			}
		}
		mode = existing.Mode().Perm()
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			target = resolved
		}
	}
	file, err := atomicwriter.New(target, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, badInput("%s: there is no folder %s", flag, filepath.Dir(path))
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, badInput("%s: %s: %v", flag, path, pathErr.Err)
	} else if err != nil {
		return nil, badInput("%s: %s: %v", flag, path, err)
	}
	return file, nil
}

func writeOutput(flag, path string, data []byte, inputs ...string) error {
	file, err := createOutput(flag, path, inputs...)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
