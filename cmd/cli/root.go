package cli

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skirmish/skirmish/cmd/internal/host"
	"github.com/skirmish/skirmish/configs"
)

const exitWithStdin = "exit-with-stdin"

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false // help lists them in the order that a newcomer needs them
	root := &cobra.Command{
		Use:   "skirmish",
		Short: "Reinforcement-learning environments for tabletop wargame scenarios",
		Long: `Skirmish plays, serves and trains agents on tabletop wargame scenarios.

SCENARIO is a name from "skirmish list", a versioned name such as NAME-v1, or a YAML file.
Any flag can also be given as a variable: SKIRMISH_SEED=7 stands for --seed 7.`,
		Example: `  skirmish list
  skirmish play NAME --agents scripted,random
  skirmish train NAME`,
		Version:           host.Version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		Args:              cobra.ArbitraryArgs,
		PersistentPreRunE: prepare,
		RunE:              suggestCommand,
	}
	root.SetHelpCommand(&cobra.Command{Use: "help [COMMAND]", Short: "Explain a command", RunE: help})
	root.PersistentFlags().Bool(exitWithStdin, false, "stop when standard input closes, as it does when a parent process dies")
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(
		newListCommand(),
		newConfigCommand(),
		newImportCommand(),
		newPlayCommand(),
		newReplayCommand(),
		newViewCommand(),
		newTrainCommand(),
		newEvalCommand(),
		newGauntletCommand(),
		newExploitCommand(),
		newExportCommand(),
		newServeCommand(),
		newBenchCommand(),
	)
	for _, cmd := range append(root.Commands(), root) { // so that each example can be run as it stands
		cmd.Example = strings.ReplaceAll(cmd.Example, "NAME", configs.List()[0].Name)
	}
	readFlagsAsSettings(root)
	return root
}

// prepare runs before every command.
func prepare(cmd *cobra.Command, _ []string) error {
	if err := configs.Join(refuseEmptyPaths(cmd.Flags()), fillFlagsFromVariables(cmd.Flags())); err != nil {
		return err
	}
	if cmd.Flag("set") == nil && !cmd.Hidden { // the others warn once they know their scenario's keys
		warnOfStrayVariables(cmd, nil)
	}
	tied, err := cmd.Flags().GetBool(exitWithStdin)
	if tied {
		ctx, cancel := context.WithCancel(cmd.Context())
		cmd.SetContext(ctx)
		go func() {
			defer cancel()
			_, _ = io.Copy(io.Discard, cmd.InOrStdin()) // an error means that it has closed too
		}()
	}
	return err
}

func help(cmd *cobra.Command, args []string) error {
	topic, rest, err := cmd.Root().Find(args)
	if err != nil || topic == cmd.Root() {
		return suggestCommand(cmd.Root(), rest)
	}
	topic.InitDefaultHelpFlag()
	return topic.Help()
}

func suggestCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return root.Help()
	}
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	i, err := configs.Choose("", "command", args[0], names)
	if err != nil {
		return err
	}
	return badInput("unknown command %q (did you mean %q?)", args[0], names[i])
}

// arguments checks that a command is given from least to most arguments.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return badInput("%s needs %s (usage: %s)", cmd.Name(), withArticle(strings.Fields(cmd.Use)[1+len(args)]), cmd.UseLine())
		case len(args) > most && cmd.Flags().Changed("agents"):
			return badInput("unexpected argument %q (write --agents A,B with a comma and no space)", args[most])
		case len(args) > most:
			return badInput("unexpected argument %q (usage: %s)", args[most], cmd.UseLine())
		}
		return nil
	}
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if args := cmd.Flags().Args(); cmd == cmd.Root() && len(args) > 0 {
		return suggestCommand(cmd, args) // a mistyped command matters more than the flags after it
	}
	switch e := err.(type) { //nolint:errorlint // pflag does not wrap its own errors
	case *pflag.NotExistError:
		if e.GetSpecifiedShortnames() != "" {
			return badInput("unknown flag -%s (flags start with two dashes: see %s --help)", e.GetSpecifiedShortnames(), cmd.CommandPath())
		}
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		i, err := configs.Choose("", "flag", "--"+e.GetSpecifiedName(), names)
		if err != nil {
			return err
		}
		return badInput("unknown flag --%s (did you mean %q?)", e.GetSpecifiedName(), names[i])
	case *pflag.InvalidValueError:
		return badInput("--%s: %v", e.GetFlag().Name, e.Unwrap())
	}
	return badInput("%v", err)
}
