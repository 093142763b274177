// Package rulestest serves the tests of a scenario's rules, which cannot import its definition.
package rulestest

import "github.com/skirmish/skirmish/configs"

// Ship lets configs name a scenario, and returns a function that decodes a fresh copy of its defaults.
func Ship[C any](name, defaults string) func() C {
	if err := configs.Ship(name, name, defaults); err != nil {
		panic(err)
	}
	return func() (config C) {
		doc, err := configs.Named(name)
		if err == nil {
			err = doc.Decode(&config)
		}
		if err != nil {
			panic(err)
		}
		return config
	}
}
