package env

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
)

func versioned(name string, version int) string { return fmt.Sprintf("%s-v%d", name, version) }

// Listing describes a shipped scenario or variant.
type Listing struct {
	// Name is what Load takes.
	Name string
	// ID names its latest encoding, as NAME-v1.
	ID string
	// About describes it in a line.
	About string
}

// Catalogue lists the shipped scenarios and their variants, in order of name.
func Catalogue() []Listing {
	var list []Listing
	for _, shipped := range configs.List() {
		if d, ok := scenario.Find(shipped.Name); ok {
			list = append(list, Listing{shipped.Name, versioned(d.Name, len(d.Flat)), shipped.About})
		}
	}
	return list
}

// Load returns a registered scenario by its name, its versioned name (NAME-v1) or a variant's name,
// changed by settings such as "turn_limit=12". It reads no file. Bad input is a [*configs.Error].
func Load(name string, settings ...string) (*Scenario, error) {
	if err := scenario.Faults(); err != nil {
		return nil, err
	}
	doc, err := configs.Named(name)
	if err != nil {
		return nil, err
	}
	for _, setting := range settings {
		if doc, err = doc.WithSetting(setting, setting); err != nil {
			return nil, err
		}
	}
	return LoadDocument(doc)
}

// LoadDocument returns the scenario that a config describes. Bad input is a [*configs.Error].
func LoadDocument(doc *configs.Document) (s *Scenario, err error) {
	if err := scenario.Faults(); err != nil {
		return nil, err
	}
	d, ok := scenario.Find(doc.Scenario())
	if !ok {
		return nil, configs.Errorf("", "scenario %q is not registered", doc.Scenario())
	}
	version := cmp.Or(doc.Version(), len(d.Flat))
	if version > len(d.Flat) {
		return nil, doc.Locate(configs.Errorf("scenario", "there is no %s (the latest version is %s)",
			versioned(d.Name, version), versioned(d.Name, len(d.Flat))))
	}
	defer catch(d.Name, &err)
	built, config, err := d.New(doc)
	if err != nil {
		return nil, err
	}
	if err := checkRules(d.Name, built); err != nil {
		return nil, fmt.Errorf("scenario %s breaks the contract: %w", d.Name, err)
	}
	s = NewScenario(built, d.Flat[version-1](), version, d.SharedRole)
	s.name, s.config, s.vocabulary = doc.Name(), config, d.Vocabulary
	return s, nil
}

func checkRules(name string, r rules.Scenario) error {
	seats := r.Seats()
	switch {
	case r.Name() != name:
		return fmt.Errorf("its rules must have its name, not %q", r.Name())
	case len(seats) < 2 || len(seats) > rules.MaxSeats:
		return fmt.Errorf("it must have 2 to %d seats, not %d", rules.MaxSeats, len(seats))
	case len(slices.Compact(slices.Sorted(slices.Values(append([]string{"", "all"}, seats...))))) != len(seats)+2:
		return fmt.Errorf(`each seat needs a name of its own, other than "all", but they are %q`, seats)
	case len(r.Forces()) != len(seats):
		return fmt.Errorf("it must have a force for each of its %d seats, not %d", len(seats), len(r.Forces()))
	}
	return nil
}
