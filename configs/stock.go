package configs

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

//go:embed *.yaml
var embedded embed.FS

// A library is a folder of stock files, each parsed when first needed.
type library struct {
	files  fs.FS
	parsed sync.Map // file name to layer
}

var stock = &library{files: embedded}

func (lib *library) layer(file string) (layer, error) {
	if l, ok := lib.parsed.Load(file); ok {
		return l.(layer), nil
	}
	text, err := fs.ReadFile(lib.files, file)
	if err != nil {
		return layer{}, fmt.Errorf("stock config: %w", err)
	}
	l, err := textLayer(file, text)
	if err != nil {
		return layer{}, err
	}
	l.stock = true
	lib.parsed.Store(file, l)
	return l, nil
}

// Stock strictly decodes an embedded file, such as "warband.yaml", into the struct that into points to.
// Like [Document.Decode], it passes over the scenario and training keys.
func Stock(file string, into any) error {
	l, err := stock.layer(file)
	if err != nil {
		return err
	}
	return (&Document{layers: []layer{l}}).Decode(into)
}

// A Shipped config is an embedded file that has a scenario key: a scenario's defaults, or a variant of them.
type Shipped struct {
	Name     string // such as "assassin-patrol"
	Scenario string // such as "assassin"; equal to Name for the defaults
	About    string // the file's opening comment line
}

// List returns the shipped configs in order of name.
func List() []Shipped { return slices.Clone(shipped()) }

var shipped = sync.OnceValue(func() []Shipped { return stock.list() })

func (lib *library) list() []Shipped {
	var all []Shipped
	files, _ := fs.Glob(lib.files, "*.yaml") // fails only on a bad pattern
	for _, file := range files {
		// Looking at lines spares every program a parse of all the stock files at start-up.
		text, _ := fs.ReadFile(lib.files, file)
		s := Shipped{Name: strings.TrimSuffix(file, ".yaml")}
		for line := range strings.Lines(string(text)) {
			if about, ok := strings.CutPrefix(line, "#"); ok && s.About == "" {
				s.About = strings.TrimSpace(about)
			}
			if rest, ok := strings.CutPrefix(line, scenarioKey+": "); ok {
				s.Scenario = strings.Fields(rest)[0]
				all = append(all, s)
				break
			}
		}
	}
	slices.SortFunc(all, func(a, b Shipped) int { return strings.Compare(a.Name, b.Name) })
	return all
}
