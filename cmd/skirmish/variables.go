package main

import (
	"strings"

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
