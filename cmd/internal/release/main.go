// Release builds the release archives and their checksums. Run it with "make release"; see docs/releasing.md.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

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

// release writes nothing until everything has been built.
func release(out string, targets []string) error {
	products, err := productsFor(targets, os.Getenv)
	if err != nil {
		return err
	}
	var (
		assets []file
		sums   []byte
		from   commit
	)
	for _, p := range products {
		log.Print("building ", p.name("VERSION"))
		archive, err := p.build(&from)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name("VERSION"), err)
		}
		assets, sums = append(assets, archive), fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	for _, asset := range append(assets, file{"skirmish_" + from.version + "_checksums.txt", asText, sums}) {
		path := filepath.Join(out, asset.name)
		if err := atomicwriter.WriteFile(path, asset.data, asset.mode); err != nil {
			return err
		}
		fmt.Println(path)
	}
	if strings.HasSuffix(from.version, "+dirty") {
		log.Print("the checkout has uncommitted changes, so nobody else can reproduce these archives")
	}
	return nil
}

func goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), settings...), os.Stderr
	return cmd
}
