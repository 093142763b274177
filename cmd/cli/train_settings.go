package cli

import (
	"errors"
	"fmt"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/training"
)

// shippedTraining is the training section before any file or flag. A file that repeats one of its values, as those
// from skirmish config do, is not taken to ask for it.
func (s *setup) shippedTraining() (training.Config, error) {
	c := s.training.Defaults(s.scenario)
	doc, err := configs.Named(s.doc.Name())
	if err == nil {
		err = doc.DecodeTraining(&c)
	}
	return c, err
}

// typed reports whether a flag or a variable gave a training setting, or a part of it.
func (s *setup) typed(key string) bool {
	// Locate falls back on the latest layer to give any of the setting's neighbours, which is then this one.
	const neighbour = "a neighbour"
	doc, err := s.doc.WithSetting(neighbour, "training."+key+"_neighbour=0")
	if err != nil {
		return false
	}
	at, ok := errors.AsType[*configs.Error](doc.Locate(configs.Errorf("training."+key, "")))
	return ok && at.Source != neighbour && at.Line == 0
}

// variedOpponents returns the key of each variation's own opponents.
func (s *setup) variedOpponents() (keys []string) {
	for i, v := range s.training.Variations {
		if v.Opponents != (training.Opponents{}) {
			keys = append(keys, fmt.Sprintf("variations[%d].opponents", i))
		}
	}
	return keys
}

// refuseReplaced refuses a setting that another would leave with no effect. What is typed may replace what a file says,
// as it always does, and a file that a run wrote has every setting whether or not it was used.
func (s *setup) refuseReplaced(fileIsARuns bool) error {
	shipped, err := s.shippedTraining()
	if err != nil {
		return err
	}
	c, mlp := s.training, training.DefaultConfig() // a file from skirmish config may have the defaults of either network
	type replacement struct {
		key, by, value    string
		replaced, changed bool
	}
	replacements := []replacement{
		{"clone.share", "start", c.Start, c.Start != "" && c.Clone.Share > 0, c.Clone.Share != shipped.Clone.Share && c.Clone.Share != mlp.Clone.Share},
		{"clone.learning_rate", "start", c.Start, c.Start != "", c.Clone.LearningRate != shipped.Clone.LearningRate && c.Clone.LearningRate != mlp.Clone.LearningRate},
		{"opponents", "against", c.Against, c.Against != "", c.Opponents != shipped.Opponents},
		{"pool", "against", c.Against, c.Against != "", len(c.Pool) > 0},
		{"league", "against", c.Against, c.Against != "", c.League != shipped.League},
	}
	for _, key := range s.variedOpponents() {
		replacements = append(replacements, replacement{key, "against", c.Against, c.Against != "", true})
	}
	for _, r := range replacements {
		if r.replaced && (s.typed(r.key) || r.changed && !fileIsARuns && !s.typed(r.by)) {
			return s.doc.Locate(configs.Errorf("training."+r.key, `it has no effect while %s is %s (leave it out, or make %[1]s "")`, r.by, r.value))
		}
	}
	return nil
}
