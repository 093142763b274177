// Package wholefile writes files so that a reader, a crash or a full disk never meets half of one.
package wholefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// Unfinished comes before the name of a file that is still being written. Only a killed process leaves one behind.
const Unfinished = ".tmp-"

// maxStem keeps an unfinished file's name within the 255 bytes that file systems allow.
const maxStem = 200

// Write makes data the contents of path, or leaves path as it was. A new file gets the permissions that the umask
// allows. An old one keeps its own, and links to it stay links. Errors are of type [*fs.PathError], and name path.
func Write(path string, data []byte) error {
	return stage(path, data, 0o666, robustio.Rename) // it retries on Windows, which refuses while a reader has the target open
}

// WritePrivate is [Write], except that only its owner may read a new file.
func WritePrivate(path string, data []byte) error { return stage(path, data, 0o600, robustio.Rename) }

// Check finds out whether Write could store a little at path, and changes nothing.
func Check(path string) error {
	return stage(path, make([]byte, 4096), 0o666, func(string, string) error { return nil })
}

// stage writes data beside path, and has finish decide what becomes of it.
func stage(path string, data []byte, mode fs.FileMode, finish func(staged, target string) error) (err error) {
	defer func() {
		if err != nil {
			err = &fs.PathError{Op: "write", Path: path, Err: cmp.Or(errors.Unwrap(err), err)}
		}
	}()
	target := path
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && path != "":
		if _, err := os.Lstat(path); err == nil {
			return errors.New("is a link that leads nowhere")
		}
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("is a folder")
	case !old.Mode().IsRegular():
		return errors.New("is not an ordinary file")
	case old.Mode().Perm()&0o200 == 0: // a rename would take no notice
		return errors.New("is read-only")
	default:
		mode = old.Mode().Perm()
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	dir, name := filepath.Split(target)
	staged := dir + Unfinished + strings.ToValidUTF8(name[:min(len(name), maxStem)], "") + rand.Text()
	file, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	if old != nil {
		_ = file.Chmod(mode) // gives back what the umask took; some file systems have no permissions to set
	}
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return finish(staged, target)
}
