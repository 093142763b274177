package env

import (
	"fmt"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
	"github.com/skirmish/skirmish/rules/assassination"
	"github.com/skirmish/skirmish/rules/ratrace"
	"github.com/skirmish/skirmish/rules/snatch"
)

// catalogue has a line for each version of each scenario, oldest first. A released line stays for good, so that
// stored policies keep playing. Variants need none: they are files in configs.
var catalogue = []entry{
	{assassin.Name, 1, rolePerSeat, from(assassin.New), encode.Assassin},
	{assassination.Name, 1, rolePerSeat, from(assassination.New), encode.Assassination},
	{ratrace.Name, 1, oneRole, from(ratrace.New), encode.RatRace},
	{snatch.Name, 1, oneRole, from(snatch.New), encode.Snatch},
}

type entry struct {
	name    string
	version int
	roles   roles
	build   builder
	encoder func() encode.Encoder
}

type roles bool

const (
	rolePerSeat roles = false
	oneRole     roles = true
)

type builder func(*configs.Document) (rules.Scenario, any, error)

// from adapts a scenario package's New.
func from[C any](build func(C) (rules.Scenario, error)) builder {
	return func(doc *configs.Document) (rules.Scenario, any, error) {
		var config C
		var built rules.Scenario
		given := doc.Given(config)
		err := doc.Decode(&config, func() (err error) {
			var unused error
			if r, ok := any(&config).(configs.Reconciler); ok {
				unused = r.Reconcile(given)
			}
			built, err = build(config)
			return configs.Join(unused, err)
		})
		return built, config, err
	}
}

// find returns the entry for a version of a scenario, or for its latest if version is 0.
func find(name string, version int) (found entry, ok bool) {
	for _, e := range catalogue {
		if e.name == name && (version == 0 || version == e.version) {
			found, ok = e, true
		}
	}
	return found, ok
}

func versioned(name string, version int) string { return fmt.Sprintf("%s-v%d", name, version) }

// Listing describes a shipped scenario or variant.
type Listing struct {
	// Name is what Load takes, such as "assassin-patrol".
	Name string
	// ID names its latest encoding, such as "assassin-v1".
	ID string
	// About describes it in a line.
	About string
}

// Catalogue lists the shipped scenarios and their variants, in order of name.
func Catalogue() []Listing {
	var list []Listing
	for _, shipped := range configs.List() {
		if e, ok := find(shipped.Scenario, 0); ok {
			list = append(list, Listing{shipped.Name, versioned(e.name, e.version), shipped.About})
		}
	}
	return list
}

// Load returns a shipped scenario by its name ("assassin"), versioned name ("assassin-v1") or variant
// ("assassin-patrol"), changed by settings such as "turn_limit=12". It reads no file. Bad input is a [*configs.Error].
func Load(name string, settings ...string) (*Scenario, error) {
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
func LoadDocument(doc *configs.Document) (*Scenario, error) {
	latest, ok := find(doc.Scenario(), 0)
	if !ok {
		return nil, configs.Errorf("", "scenario %q is not in the catalogue", doc.Scenario())
	}
	e, ok := find(doc.Scenario(), doc.Version())
	if !ok {
		return nil, doc.Locate(configs.Errorf("scenario", "there is no %s (the latest version is %s)",
			versioned(latest.name, doc.Version()), versioned(latest.name, latest.version)))
	}
	built, config, err := e.build(doc)
	if err != nil {
		return nil, err
	}
	s := NewScenario(built, e.encoder(), e.version, e.roles == oneRole)
	s.name, s.config = doc.Name(), config
	return s, nil
}
