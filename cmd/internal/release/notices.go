package main

import (
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// noticeFile matches the paths at which modules keep their terms.
var noticeFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)([-_.]\w+)?$|^licenses/`)

// gatherNotices returns the licences of Go and of each module in a binary, most of which must go wherever it goes.
func gatherNotices(info *buildinfo.BuildInfo) ([]byte, error) {
	var paths []string
	for _, module := range info.Deps {
		paths = append(paths, module.Path)
	}
	return noticesOf(info.GoVersion, paths)
}

// packageNotices is gatherNotices for what a package imports. Build information cannot be read from WebAssembly.
func packageNotices(pkg string, env ...string) ([]byte, error) {
	list := goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", pkg)
	list.Env = append(list.Env, env...)
	paths, err := list.Output()
	if err != nil {
		return nil, err
	}
	return noticesOf(runtime.Version(), slices.Compact(slices.Sorted(strings.FieldsSeq(string(paths)))))
}

func noticesOf(goVersion string, paths []string) ([]byte, error) {
	root, err := goCommand("env", "GOROOT").Output()
	if err == nil {
		root, err = goTerms(root)
	}
	if err != nil {
		return nil, err
	}
	list := []string{"list", "-m", "-f", "{{.Path}} {{.Version}}\t{{.Dir}}"}
	modules, err := goCommand(append(list, paths...)...).Output()
	if err != nil {
		return nil, err
	}
	var text []byte
	for line := range strings.Lines(goVersion + "\t" + string(root) + string(modules)) {
		name, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if text, err = appendNotices(text, name, os.DirFS(dir)); err != nil {
			return nil, err
		}
	}
	return text, nil
}

// goTerms returns a line with the folder that holds Go's licence. Package managers may move that out of GOROOT, and
// golang.org/x/text has the same files.
func goTerms(root []byte) ([]byte, error) {
	if _, err := os.Stat(filepath.Join(strings.TrimSpace(string(root)), "LICENSE")); err == nil {
		return root, nil
	}
	return goCommand("list", "-m", "-f", "{{.Dir}}", "golang.org/x/text").Output()
}

func appendNotices(text []byte, name string, module fs.FS) ([]byte, error) {
	before := len(text)
	err := fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && path != "licenses":
			return fs.SkipDir
		case entry.IsDir() || !noticeFile.MatchString(path):
			return nil
		}
		terms, err := fs.ReadFile(module, path)
		text = fmt.Appendf(text, "======== %s: %s\n\n%s\n", name, path, terms)
		return err
	})
	if err == nil && len(text) == before {
		err = fmt.Errorf("found no licence for %s", name)
	}
	return text, err
}
