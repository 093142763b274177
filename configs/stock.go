package configs

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

//go:embed squad.yaml warband
var armouries embed.FS

// Stock strictly decodes a base game's data, such as "squad.yaml", into the struct that into points to.
func Stock(file string, into any) error {
	text, err := armouries.ReadFile(file)
	if err != nil {
		return err
	}
	l, err := textLayer(file, text)
	if err != nil {
		return err
	}
	return (&Document{layers: []layer{l}}).Decode(into)
}

// A Shipped config comes with the program: a scenario's defaults, or a variant of them.
type Shipped struct {
	Name string
	// Scenario is equal to Name for the defaults.
	Scenario string
	// About is the text's opening comment line.
	About string
}

type shipment struct {
	Shipped
	// layer parses the text when it is first needed, which spares a program's start-up.
	layer func() (layer, error)
}

// shipments is in order of name.
var shipments []shipment

// Ship adds a config that [Named] and a file's scenario key can then name. It is for registering a scenario, and must
// not run beside any other function of this package.
func Ship(name, scenario, text string) error {
	if slices.ContainsFunc(shipments, func(s shipment) bool { return Fold(s.Name) == Fold(name) }) {
		return fmt.Errorf("the name %q is taken", name)
	}
	s := shipment{Shipped{Name: name, Scenario: scenario}, sync.OnceValues(func() (layer, error) {
		l, err := textLayer(name+".yaml", []byte(text))
		l.stock = true
		return l, err
	})}
	if opening, ok := strings.CutPrefix(strings.TrimSpace(text), "#"); ok {
		about, _, _ := strings.Cut(opening, "\n")
		s.About = strings.TrimSpace(about)
	}
	shipments = append(shipments, s)
	slices.SortFunc(shipments, func(a, b shipment) int { return strings.Compare(a.Name, b.Name) })
	return nil
}

// List returns the shipped configs in order of name.
func List() []Shipped {
	list := make([]Shipped, len(shipments))
	for i, s := range shipments {
		list[i] = s.Shipped
	}
	return list
}
