package env

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
)

// versioned returns the ID of a version of a flat encoding or, for version 0, of the entities encoding.
func versioned(name string, version int) string {
	if version == 0 {
		return name + "-" + Entities
	}
	return fmt.Sprintf("%s-v%d", name, version)
}

// Listing describes a shipped scenario or variant.
type Listing struct {
	// Name is what Load takes.
	Name string
	// ID is the [Spec.ID] of its default encoding.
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

// Load returns a registered scenario by its name, an ID (NAME-v1, NAME-entities) or a variant's name,
// changed by settings such as "turn_limit=12". It reads no file. Bad input is a [*configs.Error].
func Load(name string, settings ...string) (*Scenario, error) {
	if err := scenario.Faults(); err != nil {
		return nil, err
	}
	name, general := strings.CutSuffix(name, "-"+Entities)
	doc, err := configs.Named(name)
	if err != nil {
		return nil, err
	}
	for _, setting := range settings {
		if doc, err = doc.WithSetting(setting, setting); err != nil {
			return nil, err
		}
	}
	s, err := LoadDocument(doc)
	if err != nil || !general {
		return s, err
	}
	return s.WithEncoding(Entities)
}

// LoadDocument returns the scenario that a config describes, under its flat encoding if it has one.
// Bad input is a [*configs.Error].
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
	bare := unencoded(built, d.SharedRole)
	bare.name, bare.config, bare.vocabulary, bare.script = doc.Name(), config, d.Vocabulary, d.Script
	bare.briefing, bare.preview = d.Briefing, d.Preview
	if version == 0 {
		return bare.encoded(Entities, 0, entities.New(d.Entities)), nil
	}
	return bare.pair(d.Flat[version-1](), version, d.Entities), nil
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
