package cli

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skirmish/skirmish/configs"
)

// flagKinds holds the types of flag, by pflag's names, that are read as settings are. Left to pflag, 010 would be
// eight, and yes an error.
var flagKinds = map[string]flagKind{
	"bool":     {reflect.TypeFor[bool](), "true or false"},
	"duration": {reflect.TypeFor[time.Duration](), "a length of time such as 90s or 5m"},
	"float64":  {reflect.TypeFor[float64](), "a number"},
	"int":      {reflect.TypeFor[int](), "a whole number"},
	"int64":    {reflect.TypeFor[int64](), "a whole number"},
	"uint64":   {reflect.TypeFor[uint64](), "a whole number from 0 to 2^64-1"},
}

type flagKind struct {
	holds    reflect.Type
	expected string
}

// A settingValue hands a flag its value in the one spelling that pflag is sure to read rightly.
type settingValue struct {
	pflag.Value
	flagKind
}

func (v settingValue) Set(text string) error {
	value := reflect.New(v.holds)
	if configs.Scan(text, value.Interface()) != nil {
		return fmt.Errorf("expected %s, found %q", v.expected, text)
	}
	return v.Value.Set(fmt.Sprint(value.Elem()))
}

// readFlagsAsSettings covers cmd and the commands below it.
func readFlagsAsSettings(cmd *cobra.Command) {
	for _, flags := range []*pflag.FlagSet{cmd.Flags(), cmd.PersistentFlags()} {
		flags.VisitAll(func(f *pflag.Flag) {
			if kind, ok := flagKinds[f.Value.Type()]; ok {
				f.Value = settingValue{f.Value, kind}
			}
			if f.DefValue == "0s" {
				f.DefValue = "0" // help leaves out a default of zero, but knows 0s for one only in pflag's own type
			}
		})
	}
	for _, sub := range cmd.Commands() {
		readFlagsAsSettings(sub)
	}
}

// refuseEmptyPaths catches --record "$UNSET", which would otherwise pass for no --record at all.
func refuseEmptyPaths(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(f *pflag.Flag) {
		if takes, _ := pflag.UnquoteUsage(f); slices.Contains([]string{"FILE", "DIR"}, takes) && f.Value.String() == "" {
			err = badInput("--%s: the name is empty", f.Name)
		}
	})
	return err
}

// refuseIdle refuses a flag that was typed where it can have no effect. Its variable passes, since that may have been
// set for other commands.
func refuseIdle(cmd *cobra.Command, name, because string) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) { // only the typed ones
		if f.Name == name {
			err = badInput("--%s would have no effect, since %s (leave it out)", name, because)
		}
	})
	return err
}
