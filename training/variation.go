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
}

// varied returns the scenarios of the training games and the share of each, with the run's own first.
func varied(own *env.Scenario, variations []Variation) (scenarios []*env.Scenario, shares []float64, err error) {
	scenarios, shares = []*env.Scenario{own}, []float64{1}
	for i, v := range variations {
		s, err := v.of(own)
		if err != nil {
			if bad, ok := errors.AsType[*configs.Error](err); ok {
				err = &configs.Error{Path: bad.Path, Cause: bad.Cause} // its line is in no file of the user's
			}
			return nil, nil, configs.Errorf(fmt.Sprintf("training.variations[%d]", i), "%v", err)
		}
		scenarios, shares = append(scenarios, s), append(shares, v.Share)
		shares[0] = max(0, shares[0]-v.Share)
	}
	return scenarios, shares, nil
}

func (v Variation) of(own *env.Scenario) (*env.Scenario, error) {
	doc, err := v.base(own)
	if err != nil {
		return nil, err
	}
	for _, setting := range v.Set {
		if end := strings.IndexAny(setting, ".="); end >= 0 && configs.Fold(setting[:end]) == "training" {
			return nil, fmt.Errorf("it can change only the game, and %.60q is about the training", setting)
		}
		if doc, err = doc.WithSetting(setting, setting); err != nil {
			return nil, err
		}
	}
	s, err := env.LoadDocument(doc)
	if err == nil && s.Spec().ID != own.Spec().ID {
		return nil, fmt.Errorf("it is a game of %s, not of %s", s.Spec().ID, own.Spec().ID)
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
	text, err := configs.Marshal(own.Spec().ID, own.Config(), nil)
	if err != nil {
		return nil, err
	}
	return configs.Parse("config", text)
}
