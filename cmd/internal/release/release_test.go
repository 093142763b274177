package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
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

func TestALibraryIsBuiltWhereverThereIsACompiler(t *testing.T) {
	targets := slices.DeleteFunc(slices.Clone(platforms), func(p string) bool { return p == runtime.GOOS+"/"+runtime.GOARCH })
	other := strings.Replace(targets[0], "/", "_", 1)
	compilers := map[string]string{"CC": "go", "CC_FOR_" + other: "go with flags"} // any program that is there will do
	products, err := productsFor([]string{runtime.GOOS + "/" + runtime.GOARCH, targets[0], targets[1]}, func(key string) string { return compilers[key] })
	var names []string
	for _, p := range products {
		names = append(names, p.name("v"))
	}
	host := runtime.GOOS + "_" + runtime.GOARCH
	want := []string{
		"skirmish_v_" + host, "libskirmish_v_" + host, "skirmish_v_" + other, "libskirmish_v_" + other,
		"skirmish_v_" + strings.Replace(targets[1], "/", "_", 1), "skirmish_v_wasm",
	}
	if err != nil || !slices.Equal(names, want) || !slices.Contains(products[3].env, "CC=go with flags") {
		t.Errorf("got %q, with error %v", names, err)
	}
	if _, err := productsFor(targets[:1], func(string) string { return "no-such-compiler" }); err == nil || !strings.Contains(err.Error(), "CC_FOR_"+other) {
		t.Errorf("without the compiler, got %v", err)
	}
}

func TestTheWasmPackageHasAllItsScriptsAndAVersion(t *testing.T) {
	products, _ := productsFor(nil, os.Getenv)
	scripts, err := os.ReadDir("../../skirmish-wasm/js")
	if err != nil || len(scripts) != len(products[0].extras) {
		t.Errorf("the package has %q of %v, with error %v", products[0].extras, scripts, err)
	}
	manifest, _ := os.ReadFile("../../skirmish-wasm/js/package.json")
	var read struct{ Name, Version string }
	if err := json.Unmarshal(withVersion(manifest, "v1.2.3"), &read); err != nil || read.Name == "" || read.Version != "1.2.3" {
		t.Errorf("got %+v, with error %v", read, err)
	}
}
