package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/training"
)

const variablePrefix = "SKIRMISH"

var keyToVariable = strings.NewReplacer(".", "_", "-", "_")

func variableName(key string) string {
	return variablePrefix + "_" + strings.ToUpper(keyToVariable.Replace(key))
}

// newViper reads SKIRMISH_* variables. Files do not go through viper, which would lose their line numbers.
func newViper() *viper.Viper {
	v := viper.NewWithOptions(viper.EnvKeyReplacer(keyToVariable))
	v.SetEnvPrefix(variablePrefix)
	v.AutomaticEnv()
	return v
}

// fillFlagsFromVariables gives each flag that was not typed the value of its variable, if that is set. The variable
// of a repeatable flag counts as its first use.
func fillFlagsFromVariables(flags *pflag.FlagSet) error {
	v := newViper()
	var faults []error
	flags.VisitAll(func(f *pflag.Flag) {
		if !v.IsSet(f.Name) || f.Name == "help" || f.Name == "version" {
			return
		}
		var err error
		if list, ok := f.Value.(pflag.SliceValue); ok && f.Changed && f.Value.Type() == "stringArray" {
			err = list.Replace(slices.Insert(list.GetSlice(), 0, v.GetString(f.Name)))
		} else if !f.Changed {
			err, f.Changed = f.Value.Set(v.GetString(f.Name)), true
		}
		if err != nil {
			faults = append(faults, badInput("%s: %v", variableName(f.Name), err))
		}
	})
	return configs.Join(faults...)
}

// settingKeys returns the path of each setting that has a variable. A section comes before the keys in it.
func settingKeys(config any) (keys []string) {
	leaves := configs.Keys(config)
	for _, key := range configs.Keys(training.Config{}) {
		leaves = append(leaves, "training."+key)
	}
	for _, leaf := range leaves {
		for i, r := range leaf + "." {
			if r == '.' && !slices.Contains(keys, leaf[:i]) {
				keys = append(keys, leaf[:i])
			}
		}
	}
	return keys
}

// withVariables lays over doc the variable of each of the keys, such as SKIRMISH_TRAINING_STEPS for training.steps.
func withVariables(doc *configs.Document, keys []string) (*configs.Document, error) {
	v, given := newViper(), ourVariables()
	for _, key := range keys {
		for _, name := range given {
			if entry, ok := strings.CutPrefix(name, variableName(key)+"_"); ok && strings.IndexAny(entry, "0123456789") == 0 {
				return nil, badInput("%s: an entry of a list has no variable (use --set, or give all of %s)", name, variableName(key))
			}
		}
		if !v.IsSet(key) {
			continue
		}
		var err error
		if doc, err = doc.WithSetting(variableName(key), key+"="+v.GetString(key)); err != nil {
			return nil, err
		}
	}
	return doc, nil
}

// ourVariables returns the names that have our prefix, in any case.
func ourVariables() (names []string) {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value != "" && strings.HasPrefix(strings.ToUpper(name), variablePrefix+"_") {
			names = append(names, name)
		}
	}
	return names
}

// warnOfStrayVariables points out a variable that looks like a slip for a flag's or a key's. It cannot be an error,
// because a variable that means nothing here may be meant for another scenario or program.
func warnOfStrayVariables(cmd *cobra.Command, keys []string) {
	var known []string
	for _, key := range keys {
		known = append(known, variableName(key))
	}
	for _, sibling := range cmd.Root().Commands() {
		sibling.Flags().VisitAll(func(f *pflag.Flag) { known = append(known, variableName(f.Name)) })
	}
	for _, name := range ourVariables() {
		if slices.Contains(known, name) {
			continue
		}
		rest := strings.ToUpper(name[len(variablePrefix):])
		slip := func(k string) bool {
			return levenshtein.ComputeDistance(variablePrefix+rest, k) <= min(2, (len(rest)-1)/3)
		}
		inside := func(key string) bool { return strings.HasPrefix(name, variableName(key)+"_") }
		sectionLeftOut := func(key string) bool { return strings.HasSuffix(variableName(key), rest) }
		if i := max(slices.IndexFunc(known, slip), slices.IndexFunc(keys, sectionLeftOut)); i >= 0 { // known starts with the keys
			fmt.Fprintf(cmd.ErrOrStderr(), "skirmish: ignoring %s (did you mean %s?)\n", printable(name), known[i])
		} else if i := slices.IndexFunc(keys, inside); i >= 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "skirmish: ignoring %s (%s has no such key)\n", printable(name), keys[i])
		}
	}
}
