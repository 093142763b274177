package training

import (
	"errors"
	"fmt"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// A Variation is another config of the scenario, under which some of the training games are played.
type Variation struct {
	Share    float64  `yaml:"share" min:"0" max:"1" doc:"Part of the games that are played this way"`
	Scenario string   `yaml:"scenario,omitempty" doc:"A shipped config to start from, in place of this file's"`
	Set      []string `yaml:"set,omitempty" doc:"Settings to change, as key=value"`

	Opponents Opponents `yaml:"opponents,omitempty" doc:"Weights that replace the run's in these games; one that is left out is 0"`
}

// ValidateFor is [Config.Validate], and also finds out whether each variation of s can be played, unless s is nil.
func (c Config) ValidateFor(s *env.Scenario) error {
	if s == nil {
		return c.Validate()
	}
	_, _, err := varied(s, c.Variations)
	return configs.Join(c.Validate(), err)
}

// varied returns the scenarios of the training games and the share of each, with the run's own first.
func varied(own *env.Scenario, variations []Variation) (scenarios []*env.Scenario, shares []float64, err error) {
	scenarios, shares = []*env.Scenario{own}, []float64{1}
	for i, v := range variations {
		s, fault := v.of(own)
		err = configs.Join(err, inVariation(i, fault))
		scenarios, shares = append(scenarios, s), append(shares, v.Share)
		shares[0] = max(0, shares[0]-v.Share)
	}
	return scenarios, shares, err
}

// inVariation blames the ith variation for each fault, whose own line is in no file of the user's.
func inVariation(i int, err error) (all error) {
	if err == nil {
		return nil
	}
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		for _, fault := range several.Unwrap() {
			all = configs.Join(all, inVariation(i, fault))
		}
		return all
	}
	if bad, ok := errors.AsType[*configs.Error](err); ok {
		err = &configs.Error{Path: bad.Path, Cause: bad.Cause}
	}
	return configs.Errorf(fmt.Sprintf("training.variations[%d]", i), "%v", err)
}

func (v Variation) of(own *env.Scenario) (*env.Scenario, error) {
	doc, err := v.base(own)
	if err != nil {
		return nil, err
	}
	for _, setting := range v.Set {
		keys := strings.FieldsFunc(setting, func(r rune) bool { return strings.ContainsRune(".[]=", r) })
		if len(keys) > 0 && configs.Fold(keys[0]) == "training" {
			return nil, fmt.Errorf("it can change only the game, and %.60q is about the training", setting)
		}
		if doc, err = doc.WithSetting(setting, setting); err != nil {
			return nil, err
		}
	}
	s, err := env.LoadDocument(doc)
	if err == nil && configName(s) != configName(own) {
		return nil, fmt.Errorf("it is a game of %s, not of %s", configName(s), configName(own))
	}
	return s, err
}

func (v Variation) base(own *env.Scenario) (*configs.Document, error) {
	if v.Scenario != "" {
		return configs.Named(v.Scenario)
	}
	if own.Config() == nil {
		return nil, fmt.Errorf("%s has no settings to vary", own.Spec().ID)
	}
	text, err := configs.Marshal(configName(own), own.Config(), nil)
	if err != nil {
		return nil, err
	}
	return configs.Parse("config", text)
}
