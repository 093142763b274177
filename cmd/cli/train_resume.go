package cli

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training"
)

// A source is a SCENARIO argument, as a run remembers it.
type source struct {
	id   string // a shipped name, or a hash of a file; empty for a pipe, which cannot be read again
	text []byte // the file's
}

func sourceOf(s *setup, scenario string) source {
	if _, err := configs.Named(scenario); err == nil {
		return source{id: s.doc.Name()}
	}
	if info, err := os.Stat(scenario); err == nil && info.Mode().IsRegular() {
		if text, err := os.ReadFile(scenario); err == nil {
			return source{fmt.Sprintf("%x", sha256.Sum256(text)), text}
		}
	}
	return source{}
}

func isRunConfig(path string) bool {
	_, err := training.Inspect(filepath.Dir(path))
	return err == nil && filepath.Base(path) == training.ConfigFile
}

func (f *trainFlags) resumeCommand(scenario string) string {
	return shellescape.QuoteCommand(append([]string{"skirmish", "train", scenario, "--out", f.out, "--resume"}, f.children...))
}

// resumed is the run's saved settings, under the flags. Asked is SCENARIO under the same flags. If that is new to the
// run it must agree, since it could as well be a slip as a wish to change the run.
func (f *trainFlags) resumed(cmd *cobra.Command, asked *setup, scenario string) (*setup, error) {
	given, path := cmd.Flags().Changed, filepath.Join(f.out, training.ConfigFile)
	run, err := training.Inspect(f.out)
	if err != nil {
		return nil, err
	}
	if given("seed") && f.seed != run.Seed {
		return nil, badInput("cannot resume the run in %s: its seed is %d, and cannot change to %d", f.out, run.Seed, f.seed)
	}
	if !given("workers") {
		f.workers = run.Workers
	}
	s, err := f.load(path)
	if err != nil {
		return nil, err
	}
	if s.training.Network == "" { // or else the settings that its file lacks might be another network's
		if err := s.withTrainingFlags([][2]string{{"network", run.Network}}); err != nil {
			return nil, err
		}
	}
	if has, want := s.scenario.Spec().ID, asked.scenario.Spec().ID; has != want {
		return nil, badInput("%s holds a run of %s, not of %s", f.out, has, want)
	}
	if err := f.applyTo(s, given); err != nil {
		return nil, err
	}
	if id := f.source.id; id == s.doc.Scenario() || id == sourceOf(s, path).id { // neither adds settings of its own
		f.source = source{}
	} else if id == "" || id != run.Source {
		if err := f.applyTo(asked, given); err != nil {
			return nil, err
		}
		if asked.training.Network == "" { // the run saves what was chosen for it
			asked.training.Network = s.training.Network
		}
		if slices.Equal(asked.training.Hidden, training.DefaultConfig().Hidden) && s.training.Network == network.Entity {
			asked.training.Hidden = s.training.Hidden
		}
		if conflicts := f.source.conflicts(asked, s, run); len(conflicts) > 0 {
			return nil, badInput("%s differs from the run in %s: %s. To change the run, give the same with --set or in %s. To go on as it was: %s",
				scenario, f.out, strings.Join(conflicts, "; "), path, f.resumeCommand(path))
		}
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Resuming with the settings in", printable(path))
	return s, nil
}

// conflicts describes the settings in which asked differs from saved.
func (src source) conflicts(asked, saved *setup, run training.Saved) (all []string) {
	want, has := asked.flatten(), saved.flatten()
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if want[key] != has[key] && (run.Source != "" || src.mayHaveChanged(key, saved, run.Commands)) {
			all = append(all, fmt.Sprintf("%s is %.60s, and the run has %.60s", key, want[key], has[key]))
		}
	}
	return all
}

// mayHaveChanged is for a run that does not know its source. A difference is no sign of an edit if the run's commands
// set the key, or if the file is silent about it, since the defaults may have changed.
func (src source) mayHaveChanged(key string, saved *setup, commands []string) bool {
	// Either flag lifts the other's setting.
	flags := strings.NewReplacer("--steps", "steps time", "--time", "steps time", "--force", "forces").Replace(strings.Join(commands, " "))
	if strings.Contains(configs.Fold(flags), configs.Fold(key[strings.LastIndex(key, ".")+1:])) {
		return false
	}
	doc, err := saved.doc.WithText("", src.text)
	if err != nil || src.text == nil {
		return true
	}
	laid := &setup{doc: doc}
	if laid.scenario, err = env.LoadDocument(doc); err != nil || laid.decodeTraining() != nil {
		return true
	}
	return laid.flatten()[key] != saved.flatten()[key]
}

// flatten gives each setting's value as text, by its path.
func (s *setup) flatten() map[string]string {
	flat := map[string]string{}
	var add func(prefix string, settings map[string]any)
	add = func(prefix string, settings map[string]any) {
		for key, value := range settings {
			if inner, ok := value.(map[string]any); ok {
				add(prefix+key+".", inner)
			} else {
				text, _ := json.Marshal(value) // configs.Map gives only what JSON carries
				flat[prefix+key] = string(text)
			}
		}
	}
	add("", configs.Map(s.scenario.Config()))
	add("training.", configs.Map(s.training))
	return flat
}
