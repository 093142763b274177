package main

import (
	"bytes"
	"cmp"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A product is what one archive holds: a binary, and the files that go with it.
type product struct {
	// family and platform make the archive's name.
	family, platform string
	// pkg is built into binary, with these flags and environment.
	pkg, binary string
	flags, env  []string
	// extras are paths in the checkout.
	extras []string
}

// embedded holds the flags that the Makefile gives the same builds, so that they share compiled packages.
var embedded = []string{"-buildmode=c-shared", "-gcflags=all=-dwarf=false"}

const (
	stripped = "-ldflags=-s -w"
	wasm     = "wasm"
)

// productsFor lists each platform's program, its C library if it is the host or has a compiler in CC_FOR_os_arch, and last
// the WebAssembly package.
func productsFor(targets []string, getenv func(string) string) (products []product, err error) {
	for _, target := range targets {
		if !slices.Contains(platforms, target) {
			return nil, fmt.Errorf("unknown platform %q (choose from %s)", target, strings.Join(platforms, ", "))
		}
		system, processor, _ := strings.Cut(target, "/")
		platform, env := system+"_"+processor, []string{"GOOS=" + system, "GOARCH=" + processor}
		program := product{"skirmish", platform, "./cmd/skirmish", "skirmish", []string{stripped}, env, []string{"README.md"}}
		if system == "windows" {
			program.binary += ".exe"
		}
		products = append(products, program)

		compiler := getenv("CC_FOR_" + platform)
		if target == runtime.GOOS+"/"+runtime.GOARCH {
			compiler = cmp.Or(compiler, getenv("CC"), "cc")
		}
		if words := strings.Fields(compiler); len(words) > 0 {
			if _, err := exec.LookPath(words[0]); err != nil {
				return nil, fmt.Errorf("the C library for %s needs a C compiler (name one in CC_FOR_%s): %w", target, platform, err)
			}
			products = append(products, library(system, platform, slices.Concat(env, []string{"CGO_ENABLED=1", "CC=" + compiler})))
		}
	}
	scripts := []string{"package.json", "skirmish.js", "skirmish.d.ts"}
	for i, name := range scripts {
		scripts[i] = "cmd/skirmish-wasm/js/" + name
	}
	return append(products, product{
		"skirmish", wasm, "./cmd/skirmish-wasm", "skirmish.wasm", append(slices.Clip(embedded), stripped), []string{"GOOS=wasip1", "GOARCH=wasm"}, scripts,
	}), nil
}

// library records its own name, so that a program finds it wherever it is installed.
func library(system, platform string, env []string) product {
	binary, link := "libskirmish.so", stripped+" -extldflags=-Wl,-soname,libskirmish.so"
	switch system {
	case "darwin":
		binary, link = "libskirmish.dylib", stripped+" -extldflags=-Wl,-install_name,@rpath/libskirmish.dylib"
	case "windows":
		binary, link = "skirmish.dll", stripped
	}
	return product{"libskirmish", platform, "./cmd/libskirmish", binary, append(slices.Clip(embedded), link), env, []string{"cmd/libskirmish/skirmish.h"}}
}

func (p *product) name(version string) string { return p.family + "_" + version + "_" + p.platform }

// commit is what Go took from git and stamped on a binary.
type commit struct {
	version string
	time    time.Time
}

// build returns the archive. The first product sets the commit, and the rest must have the same.
func (p *product) build(from *commit) (file, error) {
	binary, err := p.compile()
	if err != nil {
		return file{}, err
	}
	notices, err := p.inspect(binary, from)
	if err != nil {
		return file{}, err
	}
	files := []file{{p.binary, asProgram, binary}, {"THIRD_PARTY_NOTICES", asText, notices}}
	for _, path := range append([]string{"LICENSE"}, p.extras...) {
		data, err := os.ReadFile(path)
		if err != nil {
			return file{}, err
		}
		if filepath.Base(path) == "package.json" {
			data = withVersion(data, from.version)
		}
		files = append(files, file{filepath.Base(path), asText, data})
	}
	suffix, pack := ".tar.gz", tarball
	if strings.HasPrefix(p.platform, "windows") {
		suffix, pack = ".zip", zipball
	}
	data, err := pack(p.name(from.version), files, from.time)
	return file{p.name(from.version) + suffix, asText, data}, err
}

// withVersion gives a package.json the version that npm needs to install it.
func withVersion(manifest []byte, version string) []byte {
	return bytes.Replace(manifest, []byte("{"), fmt.Appendf(nil, "{\n  \"version\": %q,", strings.TrimPrefix(version, "v")), 1)
}

func (p *product) compile() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "skirmish-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, p.binary)
	cmd := goCommand(slices.Concat([]string{"build", "-trimpath", "-buildvcs=true", "-o", path}, p.flags, []string{p.pkg})...)
	cmd.Env = append(cmd.Env, p.env...)
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

var errChanged = errors.New("the checkout changed during the build")

// inspect holds a binary to the commit, and returns its notices.
func (p *product) inspect(binary []byte, from *commit) ([]byte, error) {
	if p.platform == wasm { // whose build information Go cannot read
		if !bytes.Contains(binary, []byte("\t"+from.version+"\t")) {
			return nil, errChanged
		}
		return packageNotices(p.pkg, p.env...)
	}
	info, err := buildinfo.Read(bytes.NewReader(binary))
	if err != nil {
		return nil, err
	}
	if from.version != "" && from.version != info.Main.Version {
		return nil, errChanged
	}
	from.version = info.Main.Version
	if from.time, err = commitTime(info); err != nil {
		return nil, err
	}
	return gatherNotices(info)
}

func commitTime(info *buildinfo.BuildInfo) (time.Time, error) {
	for _, s := range info.Settings {
		if s.Key == "vcs.time" {
			return time.Parse(time.RFC3339, s.Value)
		}
	}
	return time.Time{}, errors.New("the binary has no version: build a release from a git clone")
}
