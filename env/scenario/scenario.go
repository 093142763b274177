// Package scenario is the registry of scenarios. A scenario registers itself, as a database/sql driver does, and every
// command, the server and the table then know it. The shipped ones, in the folders below this one, do the same.
//
//	func init() {
//		scenario.Register(scenario.Definition{Name: "shrine", Defaults: defaults, New: scenario.From(newRules)})
//	}
//
// docs/new-scenario.md shows how to write one.
package scenario

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
)

// Definition is all of a scenario. Only Name, Defaults and New are needed.
type Definition struct {
	// Name is made of lower-case letters, digits and underscores, and begins with a letter.
	Name string
	// Defaults is YAML that sets every setting. Its opening comment line describes the scenario.
	Defaults string
	// New builds the rules from a config. Make it with [From].
	New Builder

	// Vocabulary words and draws what the scenario adds to its base game.
	Vocabulary *rules.Vocabulary
	// Briefing tells a view's seat its goal. It is given the rules that New built, and must read nothing else but the view.
	Briefing func(rules.Scenario, *rules.View) rules.Briefing
	// Preview says what a legal action would lead to, where the scenario changes that. It starts from its base game's Preview.
	Preview func(*rules.View, rules.Action) rules.Preview
	// SharedRole says that the seats are alike, so that one network plays them all.
	SharedRole bool
	// Variants holds YAML to lay over the defaults, by the variant's name.
	Variants map[string]string
	// Seatings holds a setting for each further number of seats that the browser table should offer.
	Seatings []string
	// Flat holds each version of a hand-written encoding, from v1 on. Stored policies need a released one to stay as it is.
	Flat []func() encode.Encoder
	// Entities adds features and goals to the general encoding.
	Entities entities.Extension
	// Script is the agent called "scripted".
	Script Script
}

// Script returns the index of its choice in menu, where illegal entries are the zero Action. It sees its seat's view and
// nothing more, keeps no memory, and takes all its chance from luck, which is drawn anew for each decision. The menu is
// that of the scenario's flat encoding, if it has one.
type Script func(v *rules.View, menu []rules.Action, luck uint64) int

// Builder returns the rules that a document describes, and the config that it decoded.
type Builder func(*configs.Document) (rules.Scenario, any, error)

// From makes a Builder of a function that takes a config struct, whose tags package configs describes. Its errors should
// come from [configs.Errorf], which gives them the user's file and line. A *C may be a [configs.Reconciler].
func From[C any](build func(C) (rules.Scenario, error)) Builder {
	return func(doc *configs.Document) (rules.Scenario, any, error) {
		var config C
		var built rules.Scenario
		given := doc.Given(config)
		err := doc.Decode(&config, func() (err error) {
			if err := unset(reflect.ValueOf(config)); err != nil {
				return err
			}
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

// unset finds a number that must be above 0 and was never given. The loader holds only given values to their bounds.
func unset(config reflect.Value) error {
	for field, value := range config.Fields() {
		if least, _ := strconv.ParseFloat(field.Tag.Get("min"), 64); least > 0 && (value.CanInt() || value.CanFloat()) && value.IsZero() {
			return configs.Errorf("", "the scenario's Defaults must set %q", field.Tag.Get("yaml"))
		}
	}
	return nil
}

var (
	definitions = map[string]*Definition{}
	faults      error
	// A name becomes part of file names, variables and Gymnasium's IDs. A variant's may have hyphens too.
	validName    = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)
	validVariant = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,59}$`)
	versioned    = regexp.MustCompile(`[-_]v\d+$|-entities$`)
)

// Register adds a scenario. Call it from an init function. If the definition is at fault, no scenario loads, and
// the error says why.
func Register(d Definition) {
	if err := d.ship(); err != nil {
		faults = errors.Join(faults, fmt.Errorf("scenario %q cannot be registered: %w", d.Name, err))
		return
	}
	definitions[d.Name] = &d
}

func (d *Definition) ship() error {
	switch {
	case !validName.MatchString(d.Name) || versioned.MatchString(d.Name):
		return errors.New("a name is up to 40 lower-case letters, digits and underscores, begins with a letter and ends in no version")
	case d.New == nil:
		return errors.New("it needs New")
	case len(d.Vocabulary.OrEmpty().Conditions) > rules.MaxOwnConditions:
		return fmt.Errorf("it may have %d conditions of its own", rules.MaxOwnConditions)
	}
	if err := d.Entities.Check(); err != nil {
		return err
	}
	err := configs.Ship(d.Name, d.Name, d.Defaults)
	for _, name := range slices.Sorted(maps.Keys(d.Variants)) {
		if err != nil {
			break
		} else if !validVariant.MatchString(name) || versioned.MatchString(name) {
			return fmt.Errorf("the variant %q needs a name like a scenario's, though it may have hyphens", name)
		}
		err = configs.Ship(name, d.Name, d.Variants[name])
	}
	return err
}

// Faults returns what was wrong with any definition.
func Faults() error { return faults }

// Find returns the definition of a scenario or of one of its variants, or an empty one. It must not be changed.
func Find(name string) (d *Definition, ok bool) {
	for _, shipped := range configs.List() {
		if d, ok = definitions[shipped.Scenario]; ok && shipped.Name == name {
			return d, true
		}
	}
	return new(Definition), false
}
