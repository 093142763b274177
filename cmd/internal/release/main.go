// Release builds the release archives and their checksums. Run it with "make release"; see docs/releasing.md.
package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/moby/sys/atomicwriter"
)

var platforms = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

// settings replace whatever the caller's Go is set up to do, so that only the commit and Go's version shape a binary.
var settings = []string{"CGO_ENABLED=0", "GOFLAGS=-mod=readonly", "GOWORK=off", "GOAMD64=v1", "GOARM64=v8.0", "GOEXPERIMENT=", "GOFIPS140=off"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	out := flag.String("out", "dist", "write to the folder `DIR`")
	noticesFor := flag.String("notices", "", "write only THIRD_PARTY_NOTICES, for the `PACKAGE`")
	flag.Parse()
	if *noticesFor != "" {
		if err := writeNotices(*out, *noticesFor); err != nil {
			log.Fatal(err)
		}
		return
	}
	targets := platforms
	if flag.NArg() > 0 {
		targets = slices.Compact(slices.Sorted(slices.Values(flag.Args())))
	}
	if err := release(*out, targets); err != nil {
		log.Fatal(err)
	}
}

func writeNotices(out, pkg string) error {
	notices, err := packageNotices(pkg)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	return atomicwriter.WriteFile(filepath.Join(out, "THIRD_PARTY_NOTICES"), notices, asText)
}

// release writes nothing until every target has been built.
func release(out string, targets []string) error {
	for _, target := range targets {
		if !slices.Contains(platforms, target) {
			return fmt.Errorf("unknown platform %q (choose from %s)", target, strings.Join(platforms, ", "))
		}
	}
	var (
		assets  []file
		sums    []byte
		version string
	)
	for _, target := range targets {
		log.Print("building ", target)
		archive, built, err := build(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if version != "" && built != version {
			return fmt.Errorf("the checkout changed from %s to %s during the build", version, built)
		}
		version, assets = built, append(assets, archive)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	for _, asset := range append(assets, file{"skirmish_" + version + "_checksums.txt", asText, sums}) {
		path := filepath.Join(out, asset.name)
		if err := atomicwriter.WriteFile(path, asset.data, asset.mode); err != nil {
			return err
		}
		fmt.Println(path)
	}
	if strings.HasSuffix(version, "+dirty") {
		log.Print("the checkout has uncommitted changes, so nobody else can reproduce these archives")
	}
	return nil
}

// build returns a platform's archive, and the version that Go took from git and stamped on its binary.
func build(target string) (archive file, version string, err error) {
	system, processor, _ := strings.Cut(target, "/")
	program, suffix, pack := "skirmish", ".tar.gz", tarball
	if system == "windows" {
		program, suffix, pack = "skirmish.exe", ".zip", zipball
	}
	binary, err := compile(system, processor)
	if err != nil {
		return file{}, "", err
	}
	info, err := buildinfo.Read(bytes.NewReader(binary))
	if err != nil {
		return file{}, "", err
	}
	committed, err := commitTime(info)
	if err != nil {
		return file{}, "", err
	}
	notices, err := gatherNotices(info)
	if err != nil {
		return file{}, "", err
	}
	files := []file{{program, asProgram, binary}, {"THIRD_PARTY_NOTICES", asText, notices}}
	for _, name := range []string{"LICENSE", "README.md"} {
		data, err := os.ReadFile(name)
		if err != nil {
			return file{}, "", err
		}
		files = append(files, file{name, asText, data})
	}
	folder := strings.Join([]string{"skirmish", info.Main.Version, system, processor}, "_")
	data, err := pack(folder, files, committed)
	return file{folder + suffix, asText, data}, info.Main.Version, err
}

func compile(system, processor string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "skirmish-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "program")
	cmd := goCommand("build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", path, "./cmd/skirmish")
	cmd.Env = append(cmd.Env, "GOOS="+system, "GOARCH="+processor)
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), settings...), os.Stderr
	return cmd
}

func commitTime(info *buildinfo.BuildInfo) (time.Time, error) {
	for _, s := range info.Settings {
		if s.Key == "vcs.time" {
			return time.Parse(time.RFC3339, s.Value)
		}
	}
	return time.Time{}, errors.New("the binary has no version: build a release from a git clone")
}
