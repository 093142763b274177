package main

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

// fillFlagsFromVariables gives each flag that was not typed the value of its variable, if that is set.
func fillFlagsFromVariables(flags *pflag.FlagSet) error {
	v := newViper()
	err := v.BindPFlags(flags)
	flags.VisitAll(func(f *pflag.Flag) {
		if err != nil || f.Changed || !v.IsSet(f.Name) || f.Name == "help" || f.Name == "version" {
			return
		}
		value := v.GetString(f.Name)
		if cause := f.Value.Set(value); cause != nil {
			err = badFlagValue(variableName(f.Name), f, value, cause)
		}
		f.Changed = true
	})
	return err
}

// withVariables lays over doc the variable of each of the keys, such as SKIRMISH_TRAINING_STEPS for training.steps.
func withVariables(doc *configs.Document, keys []string) (*configs.Document, error) {
	v := newViper()
	for _, key := range keys {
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
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		rest, ours := strings.CutPrefix(strings.ToUpper(name), variablePrefix+"_")
		if !ours || slices.Contains(known, name) {
			continue
		}
		slip := func(k string) bool {
			return levenshtein.ComputeDistance(strings.ToUpper(name), k) <= min(2, len(rest)/3)
		}
		if i := slices.IndexFunc(known, slip); i >= 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "skirmish: ignoring %s (did you mean %s?)\n", printable(name), known[i])
		}
	}
}
