//go:build unix

package wholefile_test

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/skirmish/skirmish/configs/wholefile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, text string, mode fs.FileMode, files int) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Stat(path)
	must(t, err)
	if string(data) != text || info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", path, data, info.Mode(), text, mode)
	}
	if found, _ := os.ReadDir("."); len(found) != files {
		t.Errorf("the folder holds %v, want %d files", found, files)
	}
}

func TestNewFileObeysTheUmask(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	longest := strings.Repeat("é", 127)
	must(t, wholefile.Write(longest, []byte("new")))
	expect(t, longest, "new", 0o640, 1)
}

func TestOldFileKeepsItsPermissionsAndLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o077))
	must(t, errors.Join(os.WriteFile("file", nil, 0o600), os.Chmod("file", 0o664), os.Symlink("file", "link")))
	must(t, wholefile.Write("link", []byte("new")))
	expect(t, "file", "new", 0o664, 2)
}

func TestCheckChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("old", []byte("old"), 0o600))
	must(t, errors.Join(wholefile.Check("old"), wholefile.Check("new")))
	expect(t, "old", "old", 0o600, 1)
}

func TestFailureNamesTheFileAndLeavesItAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.WriteFile("locked", []byte("old"), 0o400), os.Symlink("gone", "link")))
	for path, cause := range map[string]string{
		"locked": "is read-only", ".": "is a folder", os.DevNull: "is not an ordinary file", "no/file": "no such file or directory",
		"link": "is a link that leads nowhere",
	} {
		for _, err := range []error{wholefile.Check(path), wholefile.Write(path, []byte("new"))} {
			if want := "write " + path + ": " + cause; err == nil || err.Error() != want {
				t.Errorf("error = %v, want %s", err, want)
			}
		}
	}
	expect(t, "locked", "old", 0o400, 2)
}
