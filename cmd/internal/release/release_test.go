package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func TestAnArchiveHoldsAProgramThatCanRunAndNothingOfTheMachine(t *testing.T) {
	committed := time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC)
	files := []file{{"skirmish", asProgram, []byte("code")}}
	for _, kind := range []struct {
		pack  func(string, []file, time.Time) ([]byte, error)
		first func([]byte) (io.Reader, fs.FileInfo, error)
	}{{tarball, firstOfTarball}, {zipball, firstOfZipball}} {
		here, err := kind.pack("v1", files, committed)
		if err != nil {
			t.Fatal(err)
		}
		if abroad, _ := kind.pack("v1", files, committed.In(time.FixedZone("", 3600))); !bytes.Equal(here, abroad) {
			t.Error("the time zone changes the archive")
		}
		entry, info, err := kind.first(here)
		if err != nil {
			t.Fatal(err)
		}
		if data, err := io.ReadAll(entry); err != nil || string(data) != "code" || info.Mode() != 0o755 || !info.ModTime().Equal(committed) {
			t.Errorf("got %q in %s, with error %v", data, fs.FormatFileInfo(info), err)
		}
	}
}

func firstOfTarball(data []byte) (io.Reader, fs.FileInfo, error) {
	plain, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	archive := tar.NewReader(plain)
	header, err := archive.Next()
	return archive, header.FileInfo(), err
}

func firstOfZipball(data []byte) (io.Reader, fs.FileInfo, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}
	entry, err := archive.Open("v1/skirmish")
	return entry, archive.File[0].FileInfo(), err
}

func TestEveryModuleNeedsALicence(t *testing.T) {
	module := fstest.MapFS{"main.go": {Data: []byte("code")}, "vendor/LICENSE": {Data: []byte("another's")}}
	if _, err := appendNotices(nil, "lib", module); err == nil || !strings.Contains(err.Error(), "no licence for lib") {
		t.Errorf("without a licence, got %v", err)
	}
	module["LICENCE.md"] = &fstest.MapFile{Data: []byte("terms")}
	if text, err := appendNotices(nil, "lib", module); err != nil || string(text) != "======== lib: LICENCE.md\n\nterms\n" {
		t.Errorf("got %q, with error %v", text, err)
	}
}

func TestTheEmbeddedBuildsNoticesNameWhatTheyLinkAndNoMore(t *testing.T) {
	notices, err := packageNotices("../host")
	if err != nil {
		t.Fatal(err)
	}
	for module, linked := range map[string]bool{"go1.": true, "go.yaml.in/yaml": true, "gorgonia.org": false, "github.com/spf13": false} {
		if bytes.Contains(notices, []byte("======== "+module)) != linked {
			t.Errorf("%s is linked: %v, but the notices say otherwise", module, linked)
		}
	}
}

func TestGosLicenceIsFoundEvenIfItsInstallerMovedIt(t *testing.T) {
	dir, err := goTerms([]byte(t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := appendNotices(nil, "go", os.DirFS(string(bytes.TrimSpace(dir)))); !bytes.Contains(text, []byte("The Go Authors")) {
		t.Errorf("got %q, with error %v", text, err)
	}
}
